// Declaring names, and the values that they stand for.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Entity* declareName(Checker& checker, Name* name, Entity::Kind kind, SourceLoc loc);
void declareAlias(Checker& checker, Name* name, SourceLoc loc, const DeclaredType& type);
Scope* declareNamespace(Checker& checker, Name* name, SourceLoc loc);
void declareUsing(Checker& checker, const NameRef& name);
void declareUsingNamespace(Checker& checker, const NameRef& name);
// Makes the built-in names of `qualifier`, which may be null, the available ones.
void selectBuiltIns(Checker& checker, const Scope* qualifier);
// The scope that 'name::' opens; reports and returns null if there is none.
Scope* checkQualifier(Checker& checker, const NameRef& name);
void reportUnknown(Checker& checker, const NameRef& name, std::string_view what);
Expr* checkName(Checker& checker, const NameRef& name);
Expr* checkThis(Checker& checker, SourceLoc loc);
Expr* readEntity(Checker& checker, SourceLoc loc, const Entity& entity);

} // namespace shale::core::hlsl
