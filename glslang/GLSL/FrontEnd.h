// The GLSL and ESSL front end, as the pipeline calls it.
#pragma once

#include "glslang/Support/SourceInput.h"

#include <string>

namespace shale::core {
struct Context;
struct Module;
struct Options;
} // namespace shale::core

namespace shale::core::glsl {

// Parses and checks one unit. The module is complete only if no error was reported.
Module* parse(Context& context, const SourceInput& input, const Options& options);

// Applies the link-time rules for one stage to its merged units: gives implicitly sized arrays their sizes,
// adds default layouts, and reports required ones that are missing and limits that are passed.
void finishStage(Context& context, Module& module, const Options& options);

void preprocess(Context& context, const SourceInput& input, const Options& options, std::string& out);

// Lists the built-in functions and variables that the unit's version and stage offer.
void listBuiltIns(const SourceInput& input, const Options& options, std::string& out);

} // namespace shale::core::glsl
