// The last steps for one stage: the walker, the optimizer and the validator.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"

#include <shale/Options.h>

namespace shale::pipeline {

// The options that glslang's interface gives only at this point.
struct Generation {
    DebugInfo debugInfo = DebugInfo::Names;
    Optimization optimization = Optimization::Default;
    bool validates = false;
    bool embedsSource = true;
};

// The words mean nothing if an error has been reported.
std::vector<uint32_t> generateWords(core::Context& context, core::Module& module, core::Options coreOptions,
                                    const Options& options, const Generation& settings);

} // namespace shale::pipeline
