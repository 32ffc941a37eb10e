// The execution modes that follow from what an entry point does, rather than from its attributes alone.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// A derivative group for a workgroup that uses quads, and the modes that make helper lanes join wave
// operations.
void addImpliedModes(Checker& checker, EntryPoint& entry, FunctionInfo& function);

// How finely a pixel shader that uses rasterizer-ordered resources is serialized. Its inputs have been
// declared.
spv::ExecutionMode interlockModeOf(const Checker& checker);

} // namespace shale::core::hlsl
