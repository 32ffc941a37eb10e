// The execution modes that an entry point's attributes and parameters ask for.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Adds a mode unless the entry point has it already.
void addMode(Checker& checker, EntryPoint& entry, spv::ExecutionMode mode, SourceLoc loc,
             Arguments operands = {});

// Also reports the attributes that the stage cannot do without.
void addDeclaredModes(Checker& checker, EntryPoint& entry, FunctionInfo& function);

} // namespace shale::core::hlsl
