// The order in which statics get their computed values.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Puts each initializer of a template's static among the module's, before the first that can reach it.
void orderInitializers(Checker& checker);

} // namespace shale::core::hlsl
