// Members, swizzles and subscripts.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// A block that stands for a struct becomes that struct once it is used whole.
Expr* asValue(Checker& checker, Expr* expr);
// Sema::makePart, for proxies too.
Expr* partOf(Checker& checker, SourceLoc loc, Expr* base, uint32_t index);
Expr* makeField(Checker& checker, SourceLoc loc, Expr* object, const Field& field);
Expr* makeBitField(Checker& checker, SourceLoc loc, Expr* word, const Field& field);
Expr* checkMember(Checker& checker, Expr* base, const NameRef& name);
Expr* makeCell(Checker& checker, SourceLoc loc, Expr* matrix, uint8_t cell);
Expr* makeMatrixSwizzle(Checker& checker, SourceLoc loc, Expr* matrix, Swizzle cells);
// Notes that `corner`, which a cast has cut out of `matrix`, can be written.
Expr* noteCorner(Checker& checker, Expr* corner, Expr* matrix);
Expr* makeBufferData(Checker& checker, SourceLoc loc, Expr* buffer);
Expr* checkSubscript(Checker& checker, SourceLoc loc, Expr* base, Expr* index);
// 'texture.mips[slice][position]' and 'texture.sample[slice][position]'.
bool isTextureSlice(const Expr* base, const Name* member);
Expr* checkTexel(Checker& checker, SourceLoc loc, Expr* texture, Expr* position, Expr* slice);

} // namespace shale::core::hlsl
