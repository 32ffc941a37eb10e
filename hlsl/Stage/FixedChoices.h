// Settles the branches whose conditions never change, though the language does not call them constant.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Shaders switch features off with plain variables and arguments, and expect the resources of those features
// to leave the interface. Run it on a module without errors, once its entry points are wrapped.
void settleFixedChoices(Checker& checker);

} // namespace shale::core::hlsl
