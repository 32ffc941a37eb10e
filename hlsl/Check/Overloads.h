// Choosing among the functions and operators that the source declares.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

struct Candidate {
    FunctionInfo* function = nullptr;
    Cost cost = 0;
    // Breaks ties: a plain function before a template, the more specific template, then the one with a body.
    int64_t preference = 0;

    auto order() const { return std::pair(cost, -preference); }
};

std::string spellArguments(Arguments arguments);
// The viable functions, best first.
std::vector<Candidate> rankOverloads(Checker& checker, const NameRef& callee, const OverloadSet& set,
                                     Arguments arguments);
// `object` is null for a call that names none.
Expr* checkOverloadedCall(Checker& checker, const NameRef& callee, const OverloadSet& set, Expr* object,
                          Arguments arguments);
Expr* callBestOverload(Checker& checker, const NameRef& callee, const OverloadSet& set,
                       std::span<const Candidate> viable, Expr* object, Arguments arguments);
// Argument-dependent lookup: a call also finds the functions that are declared beside its arguments' structs.
Entity* withNamespacesOf(Checker& checker, Arguments arguments, Name* name, Entity* visible);
bool isMethodTemplate(Checker& checker, Expr* object, Name* name);
Expr* checkObjectCall(Checker& checker, SourceLoc loc, Expr* object, Arguments arguments);
// Null if the operands have no such operator.
Expr* checkOverloadedOperator(Checker& checker, SourceLoc loc, std::string_view symbol, Arguments operands);
Name* conversionOperatorName(Checker& checker, const Type* to);
Expr* checkConversionOperator(Checker& checker, Expr* object, const Type* to);

} // namespace shale::core::hlsl
