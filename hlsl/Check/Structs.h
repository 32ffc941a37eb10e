// Structs and enums.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

StructInfo* newStruct(Checker& checker, Name* name, SourceLoc loc);
const Type* typeStandingFor(Checker& checker, Template& pattern);
// Instantiates a struct template's members, if `type` is an instance that has only been named so far.
void completeType(Checker& checker, const Type* type);
StructInfo* declareStruct(Checker& checker, Name* name, SourceLoc loc, bool isDefinition);
void addBase(Checker& checker, StructInfo& record, const DeclaredType& base, SourceLoc loc);
bool checkObjectHasSize(Checker& checker, const Declaration& declaration);
Qualifiers memberQualifiers(Checker& checker, const Declaration& declaration);
void declareField(Checker& checker, StructInfo& record, Declaration declaration);
void finishStruct(Checker& checker, StructInfo& record);
DeclaredType declareEnum(Checker& checker, Name* name, SourceLoc loc, const DeclaredType& underlying);
// Returns the enumerator's value.
int64_t declareEnumerator(Checker& checker, const DeclaredType& type, bool isScoped, const Token& name,
                          Expr* value, int64_t implied);

} // namespace shale::core::hlsl
