// Gives bodies to the calls of EvaluateAttribute* and GetAttributeAtVertex, once the input variables exist.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// `inputs` has an entry for each of the entry point's parameters, null unless it is an input.
void resolveAttributeReads(Checker& checker, const FunctionInfo& entry, std::span<Split* const> inputs);

} // namespace shale::core::hlsl
