// Fills the SourceIndex. The parser and the rules call these through `ifIndexing`.
#pragma once

#include "glslang/Builtins/Overloads.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

template <class... Parameters>
void ifIndexing(Checker& checker, void (*record)(Checker&, Parameters...),
                std::type_identity_t<Parameters>... arguments) {
    if (checker.context.index) [[unlikely]]
        record(checker, arguments...);
}

// ---- Recording.cpp
// The entity need not have its meaning yet.
void recordEntity(Checker& checker, const Name* name, const Entity& entity);
// A name at `loc` for what uses know by the place `known`.
void recordBuffer(Checker& checker, const Name* name, SourceLoc loc, SourceLoc known);
void recordTemplateParameter(Checker& checker, const Name* name, SourceLoc loc, SourceLoc known);
void recordStruct(Checker& checker, const Name* name, SourceLoc loc, const StructInfo& record);
void recordFunction(Checker& checker, const Declaration& declaration, const FunctionInfo& function);
void recordFunctionTemplate(Checker& checker, const Template& pattern);
// Only a body declares them.
void recordPrototypeParameters(Checker& checker, std::span<const Parameter> parameters);
// `entity` is what lookup has found, if anything.
void recordName(Checker& checker, const NameRef& name, const Entity* entity);
void recordMember(Checker& checker, const Type* base, const NameRef& member);
void recordCall(Checker& checker, SourceLoc loc, const FunctionInfo& function);
void recordIntrinsicCall(Checker& checker, const NameRef& callee, const Signature& signature,
                         const Type* object, size_t hiddenArguments);
void finishIndex(Checker& checker);

// ---- Offers.cpp. All but the last do nothing unless `word` is the cursor's marker.
void offerVisibleNames(Checker& checker, const Name* word, Scope* qualifier);
void offerMembers(Checker& checker, const Name* word, const Type* base);
void offerSemantics(Checker& checker, const Name* word);
void offerNothing(Checker& checker, const Name* word);
// For a marker that the parser has not met, or that stands outside code.
void finishOffers(Checker& checker);

} // namespace shale::core::hlsl
