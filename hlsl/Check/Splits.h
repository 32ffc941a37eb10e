// Values that live in several variables.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

Expr* readSplit(Checker& checker, SourceLoc loc, const Split& split, Expr* vertex);
bool canSplitFurther(const Split& leaf);
Split& partOfLeaf(Checker& checker, const Split& leaf, uint32_t index);
Split& swizzleOfLeaf(Checker& checker, const Split& leaf, Swizzle swizzle);
// `value` and `vertex` are free of effects.
void writeSplit(Checker& checker, SourceLoc loc, const Split& split, Expr* vertex, Expr* value, Steps& steps);

} // namespace shale::core::hlsl
