// A program's active resources as OpenGL's program interface queries name them, in glslang's variant of
// those rules. This is what '-q' prints and what TProgram's reflection answers from.
#pragma once

#include "glslang/Link/Merge/GatheredBlocks.h"

#include <string>
#include <vector>

namespace shale::core {

struct Member;

// The values are the bit positions of glslang's EShReflectionOptions.
enum class ListingRule : uint8_t {
    StrictArraySuffix,
    BasicArraySuffix,
    IntermediateIo,
    SeparateBuffers,
    AllBlockVariables,
    UnwrapIoBlocks,
    AllIoVariables,
    SharedStd140Ssbo,
    SharedStd140Ubo,
};

struct ActiveResource {
    std::string name;
    int offset = -1;
    int glType = -1;
    int size = 1;   // A variable's array length, or a block's bytes.
    int index = -1; // Of the block that holds it, or a block's own.
    int binding = -1;
    int location = -1;
    int counterIndex = -1;
    int memberCount = -1;
    int arrayStride = 0;
    int topLevelArraySize = 0;
    int topLevelArrayStride = 0;
    uint32_t stages = 0; // A bit for each Stage.

    // What it was read from: the variable, and the innermost member on the way down from it.
    const Type* type = nullptr;
    const Variable* root = nullptr;
    const Member* member = nullptr;
    bool isRowMajor = false;
};

struct ActiveResources {
    using List = std::vector<ActiveResource>;

    List uniforms;
    List uniformBlocks;
    List bufferVariables;
    List bufferBlocks;
    List inputs;
    List outputs;
    uint32_t localSize[3] = {};
};

// Too many resources are reported into the first stage's context.
ActiveResources findActiveResources(std::span<const LinkedStage> stages, Flags<ListingRule> rules);

inline constexpr int GlAtomicCounter = 0x92DB;

// OpenGL's number for a type without its arrays, such as GL_FLOAT_VEC4; 0 if it has none.
int glTypeOf(const Type* type);

std::string describe(const ActiveResource& resource);
std::string describe(const ActiveResources& resources);

} // namespace shale::core
