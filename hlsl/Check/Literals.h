// Literals, and the places that need a constant.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Expr* checkNumber(Checker& checker, const Token& token);
// A literal, or a choice between literals such as 'on ? 1.0 : 0.5'.
bool isLiteralTyped(const Expr* expr);
Expr* checkCharacter(Checker& checker, const Token& token);
std::optional<int64_t> checkIntegerConstant(Checker& checker, Expr* expr, std::string_view what);
void checkStaticAssert(Checker& checker, Expr* condition, Name* message);

} // namespace shale::core::hlsl
