// What can be assigned, and storing to it.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

bool checkWritable(Checker& checker, Expr* target);
// An assignment or a prefix increment stands for its target, and a comma for its right side.
Expr* asTarget(Checker& checker, Expr* expr);
// Steps::place, for proxies too.
Expr* pinTarget(Checker& checker, Expr* target, Steps& steps);
// The same chain of members, elements and texels, with its indices evaluated now.
Expr* pinPath(Checker& checker, Expr* path, Steps& steps);
Expr* insertBits(Checker& checker, SourceLoc loc, Expr* word, const Field& field, Expr* value);
// Assigns a value of the right type to any target, proxies and counters included.
Expr* storeTo(Checker& checker, SourceLoc loc, Expr* target, Expr* value);
// `symbol` is the binary operator of a compound assignment, or Equal.
Expr* checkAssignment(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* target, Expr* value);
Expr* checkIncrement(Checker& checker, SourceLoc loc, TokenKind symbol, Expr* target, bool isPostfix);
bool isWritable(const Checker& checker, Expr* target);

} // namespace shale::core::hlsl
