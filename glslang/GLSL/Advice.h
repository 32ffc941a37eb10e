// The notes that tell an author what to write instead. Each attaches to the error reported just before it.
#pragma once

#include "glslang/GLSL/Unit.h"

namespace shale::core::glsl {

void advise(Unit& unit, SourceLoc loc, Text advice);
// Points at an earlier declaration, if it has a location.
void noteDeclaration(Unit& unit, SourceLoc loc, const Name* name);
// Spells out the '#version' and '#extension' lines to write.
void adviseDirectives(Unit& unit, SourceLoc loc, const Remedy& remedy);
// For a word of HLSL's or of an older GLSL, says what takes its place. False if it is neither.
bool adviseReplacement(Unit& unit, SourceLoc loc, Text word);

enum class NameKind : uint8_t { Value, Function, Type, Layout };
// Adds "did you mean" and returns that name, if one of this kind is close.
Name* suggestName(Unit& unit, SourceLoc loc, const Name* misspelt, NameKind kind);
void suggestMember(Unit& unit, SourceLoc loc, const Name* misspelt, const Struct& record);
void suggestExtension(Unit& unit, SourceLoc loc, const Name* misspelt);

void adviseOnOperands(Unit& unit, SourceLoc loc, Op op, const Type* left, const Type* right);
void adviseOnConversion(Unit& unit, SourceLoc loc, const Type* from, const Type* to);
void adviseOnCondition(Unit& unit, SourceLoc loc, const Type* type);

} // namespace shale::core::glsl
