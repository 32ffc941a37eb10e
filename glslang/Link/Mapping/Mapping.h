// Gives resources their sets and bindings, and inputs, outputs and uniforms their locations.
// The numbers are those that glslang gives, because applications hard-code them.
#pragma once

#include "glslang/AST/Options.h"

#include <optional>
#include <vector>

namespace shale::core {

struct Context;
struct Module;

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
        std::optional<uint32_t> space; // Nothing means that register in every space.
    };
    struct UniformLocation {
        std::string_view name;
        uint32_t location;
    };

    bool countsPerResourceKind = false;
    bool usesHlslRegisterKinds = false;
    bool shiftsUnnumberedResources = false; // '-fvk-auto-shift-bindings'.
    bool requiresRegisterBindings = false;  // '-fvk-bind-register': a resource that none moves is an error.
    std::optional<uint32_t> defaultSet;
    uint32_t uniformLocationBase = 0;
    std::vector<Shift> shifts;
    std::vector<RegisterShift> registerShifts;
    std::vector<RegisterBinding> registerBindings;
    std::vector<UniformLocation> uniformLocations;
};

struct MappedStage {
    Context* context;
    Module* module;
    Options options;
    MappingRules rules;
};

// Each maps the stages together, so that what they share gets the same numbers in all. glslang's command
// maps each stage by itself.
// Fills in missing locations if Options::mapsLocations is set. Their order depends on which bindings the
// source gave, so this comes first.
void mapLocations(std::span<const MappedStage> stages);
// Applies the rules, and fills in missing bindings if Options::mapsBindings is set.
void mapBindings(std::span<const MappedStage> stages);

} // namespace shale::core
