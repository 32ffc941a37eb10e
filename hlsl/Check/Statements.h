// 'return', jumps and switches.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Stmt* checkReturn(Checker& checker, SourceLoc loc, const Initializer* value);
Stmt* checkJump(Checker& checker, SourceLoc loc, StmtKind kind);
Expr* checkSelector(Checker& checker, Expr* selector);
Stmt* checkCase(Checker& checker, SourceLoc loc, Expr* value);

} // namespace shale::core::hlsl
