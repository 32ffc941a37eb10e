// Initializers, and filling a type from a list of values.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

bool checkExpandable(Checker& checker, SourceLoc loc, const Type* type);
Expr* makeFromLeaves(Checker& checker, SourceLoc loc, const Type* type, Arguments values);
Expr* makeSplatted(Checker& checker, SourceLoc loc, const Type* type, Expr* value);
// An unsized array or 'auto' takes its type from the initializer.
Expr* checkInitializer(Checker& checker, DeclaredType& declared, const Initializer& initializer);

} // namespace shale::core::hlsl
