// The notes that say what an unknown name was most likely meant to be.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Among the names that are visible, or in the name's qualifier.
void suggestName(Checker& checker, const NameRef& name, bool isCalled);
// Among a struct's members, or the methods of the built-in type that the checker's environment selects.
void suggestMember(Checker& checker, const Type* object, const NameRef& name);
void suggestSystemValue(Checker& checker, SourceLoc loc, std::string_view misspelt);

} // namespace shale::core::hlsl
