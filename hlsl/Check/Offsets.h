// Checks the offsets of a buffer's members.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

void checkOffsets(Checker& checker, Struct& block);

} // namespace shale::core::hlsl
