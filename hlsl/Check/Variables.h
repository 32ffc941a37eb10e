// Declaring variables.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Stmt* declareVariable(Checker& checker, Declaration& declaration, const Initializer* initializer);
// For a local that its own initializer names, as in 'float x = x = 1'. The first gives null if it cannot be.
const Entity* declareBeforeInitializer(Checker& checker, Initialized& variable);
Stmt* initializeDeclared(Checker& checker, const Initialized& variable, const Initializer& initializer);
void bindVariable(Checker& checker, const Declaration& declaration, Variable* variable);
void declareConstant(Checker& checker, const Declaration& declaration, Expr* value);
void leakLoopVariables(Checker& checker, std::span<const LoopVariable> variables);
Variable* addGlobal(Checker& checker, Name* name, const Type* type, SourceLoc loc,
                    const Qualifiers& qualifiers);
Variable* addPrivate(Checker& checker, std::string_view name, const Type* type, SourceLoc loc);

} // namespace shale::core::hlsl
