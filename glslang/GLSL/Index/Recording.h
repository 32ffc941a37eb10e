// Fills the SourceIndex. Scopes records what it declares by itself; the rules call the rest through
// `ifIndexing`.
#pragma once

#include "glslang/GLSL/Unit.h"

namespace shale::core::glsl {

template <class... Parameters>
void ifIndexing(Unit& unit, void (*record)(Unit&, Parameters...),
                std::type_identity_t<Parameters>... arguments) {
    if (unit.context.index) [[unlikely]]
        record(unit, arguments...);
}

// ---- Recording.cpp
void recordMembers(Unit& unit, const Struct& record);
// A block's variable has the location of the block's name, and not that of its own.
void recordInstance(Unit& unit, SourceLoc loc, const Variable& variable);
// `declared` is the function as it is written here, and `earlier` null or what it declares again.
void recordFunction(Unit& unit, const Function& declared, const Function* earlier);
// A name that is looked up in the scopes.
void recordName(Unit& unit, SourceLoc loc, const Name* name);
void recordBuiltInValue(Unit& unit, SourceLoc loc, const Name* name, const Expr* value);
void recordField(Unit& unit, SourceLoc loc, const Type* base, const Name* field);
// Before an overload is chosen, and after.
void recordCallee(Unit& unit, SourceLoc loc, Name* name);
void recordCall(Unit& unit, SourceLoc loc, const Function& function);
void recordBuiltInCall(Unit& unit, SourceLoc loc, const Signature& signature);
void finishIndex(Unit& unit);

// ---- Offers.cpp. Each of the first three does nothing unless `word` is the cursor's marker.
void offerVisibleNames(Unit& unit, const Name* word);
void offerNothing(Unit& unit, const Name* word);
void offerMembers(Unit& unit, const Name* word, const Type* base);
// For a marker that the parser has not met, or that stands outside code.
void finishOffers(Unit& unit);

} // namespace shale::core::glsl
