// Checks the offsets of a buffer's members.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Where some loose uniforms have 'register(cN)', the others follow the last of those.
void placeAfterRegisters(Checker& checker, Struct& block);
void checkOffsets(Checker& checker, Struct& block);

} // namespace shale::core::hlsl
