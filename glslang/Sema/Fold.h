// Evaluates operations on constants, in the operands' own width, to what the emitted instruction would give.
#pragma once

#include "glslang/AST/Expr.h"
#include "glslang/Scalar/Folding.h"

namespace shale::core {

using Constants = std::span<const Constant* const>;

// The value of `node` if its operands had these values. Null if the operation is not one that folds.
const Constant* fold(ConstantTable& constants, const Expr& node, Constants operands);

// Of an operator that works per component.
ScalarOp scalarOpOf(Op op);

} // namespace shale::core
