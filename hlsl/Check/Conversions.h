// Implicit conversions, casts and constructors.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// The part of a struct value that is its base `base`.
Expr* upcast(Checker& checker, Expr* object, const StructInfo& base);
Expr* makeConversion(Checker& checker, Expr* expr, const Type* to);
// The type that `operand` counts as beside `other`: a literal may take the other's.
const Type* typeBeside(Checker& checker, const Expr* operand, const Expr* other);
// What it costs an overload to take the argument as an input.
Cost argumentCost(const Checker& checker, const Expr* argument, const DeclaredType& parameter);
// Whether one aggregate implicitly becomes another, a scalar at a time.
bool convertsFlatly(const Checker& checker, const Type* from, const Type* to);
// Gives a new node the minimum-precision type that its operands, before their conversion, have in common.
// Literals have no say, and neither have integers beside floats.
Expr* withPrecisionOf(const Checker& checker, Expr* result, Arguments operands);
// Implicitly, with a warning when components are lost.
Expr* convert(Checker& checker, Expr* expr, const Type* to);
Expr* convert(Checker& checker, Expr* expr, const DeclaredType& to);
Expr* checkCondition(Checker& checker, Expr* expr);
Expr* castExplicitly(Checker& checker, SourceLoc loc, const Type* to, Expr* operand);
Expr* checkCast(Checker& checker, SourceLoc loc, const DeclaredType& to, Expr* operand);
Expr* checkConstruction(Checker& checker, SourceLoc loc, const DeclaredType& type, Arguments arguments);

} // namespace shale::core::hlsl
