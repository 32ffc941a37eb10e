// The hidden counters of structured buffers.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Name* counterName(Checker& checker, const Name* buffer);
const Type* counterTypeFor(Checker& checker, const Type* buffer);
// The counter of a structured buffer or of an array of them; null if it cannot be traced.
Expr* counterOf(Checker& checker, Expr* buffer);

} // namespace shale::core::hlsl
