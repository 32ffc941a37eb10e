// The HLSL front end, as the pipeline calls it.
#pragma once

#include "glslang/Support/SourceInput.h"

#include <string>

namespace shale::core {
struct Context;
struct Module;
struct Options;
} // namespace shale::core

namespace shale::core::hlsl {

// Parses and checks one unit and wraps its entry points. The module is complete only if no error was
// reported.
Module* parse(Context& context, const SourceInput& input, const Options& options);

void preprocess(Context& context, const SourceInput& input, const Options& options, std::string& out);

} // namespace shale::core::hlsl
