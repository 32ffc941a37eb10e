// A call by name, which may mean a function of the source's or an intrinsic.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Expr* checkCall(Checker& checker, const NameRef& callee, Arguments arguments);
Expr* checkMethodCall(Checker& checker, Expr* object, const NameRef& method, Arguments arguments);

} // namespace shale::core::hlsl
