// What an application needs to know to use a module. It lists exactly what the module declares.
#pragma once

#include "Options.h"

#include <array>

namespace shale {

// A block, or a member of one at any depth.
struct BlockMember {
    std::string name;
    std::string type;                 // Without arrays, as GLSL spells it.
    std::vector<uint32_t> arraySizes; // Outermost first; 0 for a size that is set at run time.
    uint64_t offset = 0;              // From the start of the enclosing struct.
    uint64_t size = 0;
    uint64_t arrayStride = 0;
    uint64_t matrixStride = 0;
    bool isRowMajor = false;
    std::vector<BlockMember> members;
};

// The values are those of VkDescriptorType.
enum class DescriptorType : uint32_t {
    Sampler = 0,
    CombinedImageSampler = 1,
    SampledImage = 2,
    StorageImage = 3,
    UniformTexelBuffer = 4,
    StorageTexelBuffer = 5,
    UniformBuffer = 6,
    StorageBuffer = 7,
    InputAttachment = 10,
    AccelerationStructure = 1000150000,
    Tensor = 1000460000,
};

struct Descriptor {
    std::string name; // The variable's, or the block's if it has no instance name.
    DescriptorType type = DescriptorType::Sampler;
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t count = 1; // 0 for an array whose size is set at run time.
    std::optional<BlockMember> block;
};

struct SpecializationConstant {
    std::string name;
    std::string type;
    uint32_t id = 0;
    uint32_t size = 0;        // In bytes, for VkSpecializationMapEntry.
    uint64_t defaultBits = 0; // The default value's bit pattern.
};

// An input or output that has a location; built-ins are not listed.
struct StageVariable {
    std::string name;
    std::string type;
    std::vector<uint32_t> arraySizes;
    uint32_t location = 0;
    uint32_t component = 0;
};

struct EntryPoint {
    std::string name;
    Stage stage = Stage::Vertex;
    // For stages with workgroups: the size, and the specialization constant that replaces each dimension.
    std::optional<std::array<uint32_t, 3>> workgroupSize;
    std::array<std::optional<uint32_t>, 3> workgroupSizeIds;
};

struct Reflection {
    std::vector<EntryPoint> entryPoints;
    std::vector<Descriptor> descriptors;
    std::vector<BlockMember> pushConstants;
    std::vector<SpecializationConstant> specializationConstants;
    std::vector<StageVariable> inputs;
    std::vector<StageVariable> outputs;
};

} // namespace shale
