// Turns a linked module into SPIR-V.
#pragma once

#include "glslang/Support/Source.h"

#include <string>

namespace shale::core {
struct Context;
struct Module;
struct Options;
} // namespace shale::core

namespace shale::core::spirv {

struct EmittedModule {
    std::vector<uint32_t> words;
    // The first place that holds a resource in a variable, struct or result. When set, the words are legal
    // only after SPIRV-Tools has resolved that, and this is the place to blame if it cannot.
    SourceLoc needsLegalizationAt;
};

// Runs after markLive, propagatePrecise and mapping. What the target cannot express is reported as an error,
// and the words are then empty. `processes` become OpModuleProcessed when there is debug information.
EmittedModule glslangToSpv(Context& context, const Module& module, const Options& options,
                           std::span<const std::string> processes = {});

} // namespace shale::core::spirv
