// The one constant folder, under both the front ends and the optimizer. It works in the operands' own width,
// to what the instruction would give, and knows neither the tree nor the SSA form.
#pragma once

#include "glslang/Scalar/Scalar.h"
#include "glslang/Support/Spirv.h"

#include <span>

namespace shale::core {

// clang-format off
enum class ScalarOp : uint8_t {
    Add, Subtract, Multiply, Divide,
    Modulo,    // With the sign of the divisor.
    Remainder, // With the sign of the dividend.
    ShiftLeft, ShiftRight, And, Or, Xor,
    Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual,
};
// clang-format on

// What SPIR-V leaves undefined, such as a division by zero, gives a fixed value.
ScalarBits foldScalars(ScalarOp op, Scalar scalar, ScalarBits left, ScalarBits right);
ScalarBits negateScalar(Scalar scalar, ScalarBits bits);
// Rounds a computed value. Processors disagree on the sign of a NaN that they make, so it is always positive.
ScalarBits encodeResult(Scalar scalar, double value);

// A scalar, vector or matrix whose components lie elsewhere, column by column.
template <class Bits>
struct PrimitiveView {
    Scalar scalar = Scalar::None;
    uint32_t rows = 1;
    std::span<Bits> components;

    uint32_t count() const { return static_cast<uint32_t>(components.size()); }
    uint32_t columns() const { return count() / rows; }
    // A scalar stands for every component.
    ScalarBits operator[](uint32_t index) const { return components[count() == 1 ? 0 : index]; }
};
using FoldOperand = PrimitiveView<const ScalarBits>;
using FoldResult = PrimitiveView<ScalarBits>;
using FoldOperands = std::span<const FoldOperand>;

// Each fills in the result's components, or returns false for an opcode that it does not fold. The operands
// are those of a valid instruction, at least one.
bool foldCore(spv::Op opcode, FoldOperands operands, FoldResult result);
bool foldExtended(spv::GlslStd450 opcode, FoldOperands operands, FoldResult result);
bool foldTrinaryMinMax(uint32_t opcode, FoldOperands operands, FoldResult result);

void foldBitcast(FoldOperand operand, FoldResult result);
// A matrix with a matrix or a vector, or the dot product of two vectors.
void foldProduct(FoldOperand left, FoldOperand right, FoldResult result);

} // namespace shale::core
