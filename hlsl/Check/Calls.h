// Calling a function that has been chosen.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Checks an argument for an output. If the callee cannot write it directly, gives a stand-in, which is
// filled in `before` and copied out when `call` finishes.
Expr* prepareOutput(Checker& checker, Expr* argument, const Type* type, bool isRead, Steps& before,
                    Steps& call);
// If `target` lies in an 'out' or 'inout' parameter, makes that the caller's memory instead of a copy.
void bindToCallersMemory(Expr* target);
Expr* callFunction(Checker& checker, SourceLoc loc, FunctionInfo& function, Expr* object,
                   Arguments arguments);

} // namespace shale::core::hlsl
