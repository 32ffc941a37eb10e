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

// The functions that a call considers.
struct Overloads {
    const OverloadSet* named = nullptr; // What its name means. Only those declared before the call count.
    std::vector<const OverloadSet*> associated; // Declared beside its arguments' types, before or after it.
    // The fallback when nothing fits: every named function counts, and deduction may mix types.
    bool isLenient = false;

    bool empty() const { return !named && associated.empty(); }
};

// Adds argument-dependent lookup to `named`, which may be null.
Overloads findOverloads(Checker& checker, Name* name, const Entity* named, Arguments arguments);
// The viable functions, best first.
std::vector<Candidate> rankOverloads(Checker& checker, const NameRef& callee, const Overloads& overloads,
                                     Arguments arguments);
// `object` is null for a call that names none.
Expr* callBestOverload(Checker& checker, const NameRef& callee, Overloads overloads,
                       std::vector<Candidate> viable, Expr* object, Arguments arguments);
Expr* checkMemberCall(Checker& checker, const NameRef& callee, const OverloadSet& set, Expr* object,
                      Arguments arguments);
std::string spellArguments(Arguments arguments);
bool isMethodTemplate(Checker& checker, Expr* object, Name* name);
Expr* checkObjectCall(Checker& checker, SourceLoc loc, Expr* object, Arguments arguments);
// Null if the operands have no such operator.
Expr* checkOverloadedOperator(Checker& checker, SourceLoc loc, std::string_view symbol, Arguments operands);
Name* conversionOperatorName(Checker& checker, const Type* to);
Expr* checkConversionOperator(Checker& checker, Expr* object, const Type* to);

} // namespace shale::core::hlsl
