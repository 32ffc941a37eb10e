// Turns a linked module into SPIR-V.
#pragma once

#include "SPIRV/Module/Requirements.h"

#include <string>

namespace shale::core {
class Diagnostics;
struct Context;
struct Module;
struct Options;
} // namespace shale::core

namespace shale::core::spirv {

struct EmittedModule {
    std::vector<uint32_t> words;
    // They keep a resource in a variable, struct or result, and are legal only once that is resolved.
    SourceLoc holdsResourceAt;
    Shortfalls shortfalls;
};

// Whether Shale's optimizer is going to read the words. They then have its notes, and the errors that dead
// code does not have are left to it: the number of a refusal is an index into Module::foreignUses.
enum class Audience : uint8_t { Anyone, Optimizer };

// Runs after followCalls, propagatePrecise and mapping. What the target cannot express is reported as an
// error, and the words are then empty. `processes` become OpModuleProcessed when there is debug information.
EmittedModule glslangToSpv(Context& context, const Module& module, const Options& options,
                           Audience audience = Audience::Anyone, std::span<const std::string> processes = {});

void reportForeignUse(Diagnostics& diagnostics, const Module& module, uint32_t number);

} // namespace shale::core::spirv
