// SPIR-V cannot copy a ray query. So a variable that is initialized from another names the same one, and a
// function that returns one builds it in memory that its caller provides, as C++'s copy elision does.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// `call` was given `query`, a new temporary, as its hidden parameter. The result designates that.
Expr* makeQueryResult(Checker& checker, Expr* call, Variable* query);
// If `value` is such a result, the same call building it in `target` instead. Otherwise null.
Expr* buildQueryIn(Checker& checker, Expr* target, Expr* value);

Stmt* declareQuery(Checker& checker, Variable* variable, Expr* value);
Stmt* checkQueryReturn(Checker& checker, SourceLoc loc, Expr* value);
// At the end of a body: makes the local that it returns the hidden parameter itself.
void bindReturnedQuery(Checker& checker, FunctionInfo& function);

// If the value is a query that a call returns, the call becomes a step, and the variable it fills is left.
Expr* pinReturnedQuery(Checker& checker, Expr* value, Steps& steps);

} // namespace shale::core::hlsl
