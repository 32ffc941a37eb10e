// Evaluates operations on constants, in the operands' own width, to what the emitted instruction would give.
#pragma once

#include "glslang/AST/Expr.h"

namespace shale::core {

using Constants = std::span<const Constant* const>;

// The value of `node` if its operands had these values. Null if the operation is not one that folds.
const Constant* fold(ConstantTable& constants, const Expr& node, Constants operands);

// The parts of `fold` that its two files share.
const Constant* foldInstruction(ConstantTable& constants, const Expr& node, Constants arguments);
const Constant* foldBitcast(ConstantTable& constants, const Constant* operand, const Type* to);
const Constant* foldProduct(ConstantTable& constants, const Constant* left, const Constant* right,
                            const Type* result);
ScalarBits foldScalars(Op op, Scalar scalar, ScalarBits left, ScalarBits right);

// Component `index`, where a scalar stands for every component.
inline ScalarBits componentOf(const Constant* constant, uint32_t index) {
    return constant->components()[constant->components().size() == 1 ? 0 : index];
}

// A primitive whose component i is compute(i).
template <class Compute>
const Constant* generate(ConstantTable& constants, const Type* type, Compute compute) {
    constexpr uint32_t LargestMatrix = 16;
    ScalarBits few[LargestMatrix];
    std::vector<ScalarBits> many(type->components() > LargestMatrix ? type->components() : 0);
    const std::span<ScalarBits> components(many.empty() ? few : many.data(), type->components());
    for (uint32_t i = 0; i < components.size(); ++i)
        components[i] = compute(i);
    return constants.primitive(type, components);
}

} // namespace shale::core
