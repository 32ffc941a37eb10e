// Attributes, and the qualifiers that they give.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Null, after a warning, for an unknown attribute.
const AttributeRow* lookUpAttribute(Checker& checker, Name* scope, Name* name, SourceLoc loc);
void addAttribute(Checker& checker, Attributes& attributes, KnownAttribute attribute);
std::optional<uint16_t> checkAttributeValue(Checker& checker, const KnownAttribute& attribute);
void applyHints(Checker& checker, Stmt* statement, const Attributes& attributes);
const Decoration* decorationsOf(Checker& checker, const Attributes& attributes);
// What a declaration's modifiers and attributes say, apart from storage and bindings.
Qualifiers qualifiersOf(Checker& checker, const Declaration& declaration);

} // namespace shale::core::hlsl
