// What the glslc command and libshaderc agree on.
#pragma once

#include <shale/Options.h>

namespace shale::cli {

Options glslcDefaults();

// The line after the messages, or nothing if there were none.
std::string describeCounts(ptrdiff_t warnings, ptrdiff_t errors);

// Optimizing removes names, unless there is to be debug information.
inline void settleGlslcNames(Options& options) {
    const bool optimizes =
        options.optimization == Optimization::Performance || options.optimization == Optimization::Size;
    if (optimizes && options.debugInfo == DebugInfo::Names)
        options.debugInfo = DebugInfo::Stripped;
}

} // namespace shale::cli
