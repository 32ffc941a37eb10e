// Gives one stage's resources their sets and bindings, and its inputs, outputs and uniforms their locations.
// The numbers are those that glslang gives, because applications hard-code them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace shale::core {

struct Context;
struct Module;
struct Options;

// clang-format off
enum class ResourceKind : uint8_t {
    Sampler, Texture, Image, UniformBuffer, StorageBuffer, Uav, CombinedSampler, AccelerationStructure, Tensor,
};
// clang-format on

// Where several entries apply, the last wins, and one for a single set wins over one for all.
struct MappingRules {
    struct Shift {
        ResourceKind kind;
        uint32_t amount;
        std::optional<uint32_t> set;
    };
    struct RegisterShift {
        char registerClass;
        uint32_t amount;
        std::optional<uint32_t> set;
    };
    struct RegisterBinding {
        std::string_view name; // As "t3".
        uint32_t set;
        uint32_t binding;
    };
    struct UniformLocation {
        std::string_view name;
        uint32_t location;
    };

    bool countsPerResourceKind = false;
    bool usesHlslRegisterKinds = false;
    std::optional<uint32_t> defaultSet;
    uint32_t uniformLocationBase = 0;
    std::vector<Shift> shifts;
    std::vector<RegisterShift> registerShifts;
    std::vector<RegisterBinding> registerBindings;
    std::vector<UniformLocation> uniformLocations;
};

// Applies the rules, and fills in missing bindings if Options::mapsBindings is set.
void mapBindings(Context& context, Module& module, const Options& options, const MappingRules& rules);
// Fills in missing locations.
void mapLocations(Context& context, Module& module, const Options& options, const MappingRules& rules);

} // namespace shale::core
