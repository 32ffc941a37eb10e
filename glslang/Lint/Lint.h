// The warnings of -Wall, for both languages. docs/command-line.md says what each one finds and overlooks.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"

namespace shale::core {

// Visits each statement and expression once. The unit must have no errors.
void lint(Context& context, const Module& unit);

} // namespace shale::core
