// The rules between the stages of a GLSL program. Stages come in the order of Stage, each with its own
// context, and a fault is reported into the context of the later one.
#pragma once

#include "glslang/Link/Merge/GatheredBlocks.h"

namespace shale::core {

// Before the stages are finished: unites the gathered blocks, and gives matching implicitly sized arrays one
// size.
void shareUniforms(std::span<const LinkedStage> stages, const Options& options);

// After: uniforms must agree between all stages, and inputs with the outputs of the stage before.
// With `requiresOutputs`, every input that is used must also have an output.
void checkStages(std::span<const LinkedStage> stages, bool requiresOutputs);

// Makes private each output that the next stage does not read, and each input that its own stage does not.
void privatizeUnreadOutputs(std::span<const LinkedStage> stages);

} // namespace shale::core
