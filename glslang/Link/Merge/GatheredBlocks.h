// The blocks into which relaxed Vulkan rules gather loose uniforms and atomic counters. Each shader has only
// its own members in them; a program needs one layout, with the members of all.
#pragma once

#include "glslang/AST/Module.h"

namespace shale::core {

struct Context;

struct LinkedStage {
    Context* context;
    Module* module;
};

// Gives each such block the members of all its namesakes, in order of first appearance. The modules may
// share a context or not.
void uniteGatheredBlocks(std::span<const LinkedStage> shaders, const Options& options);

} // namespace shale::core
