// Unary, binary and conditional operators.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// An operator, and the types that its operands are converted to.
struct Operation {
    Op op;
    const Type* left;
    const Type* right;
};

Expr* checkUnary(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* operand);
// Reports operands that the operator does not take.
std::optional<Operation> resolveOperation(Checker& checker, SourceLoc loc, TokenKind symbol, const Expr* left,
                                          const Expr* right);
Expr* convertRight(Checker& checker, const Operation& operation, Expr* right);
Expr* checkBinary(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* left, Expr* right);
Expr* checkConditional(Checker& checker, SourceLoc loc, Expr* condition, Expr* ifTrue, Expr* ifFalse,
                       bool isLazy);
Expr* checkSizeof(Checker& checker, SourceLoc loc, const Type* type);

} // namespace shale::core::hlsl
