// Gives each entry point a function without parameters that copies the stage's inputs in, calls the source's
// function, and copies the results out.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// `end` is where a missing entry point is reported.
void addEntryPoints(Checker& checker, SourceLoc end);

// Makes the variables behind a function's 'vertices', 'primitives' and 'indices' parameters, if it has any.
void declareMeshOutputs(Checker& checker, FunctionInfo& function);

} // namespace shale::core::hlsl
