// Folds operators, conversions, constructors and accesses.
#include "glslang/Sema/Fold.h"

#include <algorithm>
#include <cmath>

namespace shale::core {
namespace {

template <class T>
bool compare(Op op, T left, T right) {
    switch (op) {
    case Op::Less: return left < right;
    case Op::Greater: return left > right;
    case Op::LessEqual: return left <= right;
    case Op::GreaterEqual: return left >= right;
    case Op::Equal: return left == right;
    default: return left != right;
    }
}

// A double holds the result of these operations on any narrower float closely enough to round correctly.
double foldFloats(Op op, double left, double right) {
    switch (op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::Divide: return left / right;
    case Op::Modulo: return left - right * std::floor(left / right);
    default: return std::fmod(left, right);
    }
}

// Division by zero is undefined. It gives the type's extreme, and the dividend as the remainder.
uint64_t foldDivision(Op op, Scalar scalar, uint64_t left, uint64_t right) {
    if (!isSignedInteger(scalar))
        return op == Op::Divide ? (right == 0 ? UINT64_MAX : left / right)
                                : (right == 0 ? left : left % right);
    const auto dividend = static_cast<int64_t>(left);
    const auto divisor = static_cast<int64_t>(right);
    if (divisor == 0)
        return op != Op::Divide ? left : (uint64_t{1} << (bitWidth(scalar) - 1)) - (dividend < 0 ? 0 : 1);
    if (divisor == -1)
        return op == Op::Divide ? 0 - left : 0;
    if (op == Op::Divide)
        return static_cast<uint64_t>(dividend / divisor);
    const int64_t remainder = dividend % divisor;
    const bool takesDivisorSign = op == Op::Modulo && remainder != 0 && (remainder < 0) != (divisor < 0);
    return static_cast<uint64_t>(takesDivisorSign ? remainder + divisor : remainder);
}

uint64_t foldIntegers(Op op, Scalar scalar, uint64_t left, uint64_t right) {
    const uint64_t shift = right & (std::max(bitWidth(scalar), 32U) - 1);
    switch (op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::ShiftLeft: return left << shift;
    case Op::ShiftRight:
        return isSignedInteger(scalar) ? static_cast<uint64_t>(static_cast<int64_t>(left) >> shift)
                                       : left >> shift;
    case Op::BitAnd:
    case Op::LogicalAnd: return left & right;
    case Op::BitOr:
    case Op::LogicalOr: return left | right;
    case Op::BitXor: return left ^ right;
    default: return foldDivision(op, scalar, left, right);
    }
}

// Not a comparison of addresses: -0.0 equals 0.0, and a NaN equals nothing.
bool allEqual(ConstantTable& constants, const Constant* left, const Constant* right) {
    if (left->type->isAggregate()) {
        for (uint32_t i = 0; i < left->type->partCount(); ++i)
            if (!allEqual(constants, constants.part(left, i), constants.part(right, i)))
                return false;
        return true;
    }
    return std::ranges::equal(left->components(), right->components(),
                              [left](ScalarBits one, ScalarBits other) {
                                  return foldScalars(Op::Equal, left->type->scalar, one, other) != 0;
                              });
}

const Constant* foldUnary(ConstantTable& constants, const Expr& node, const Constant* operand) {
    if (!node.type->isPrimitive() && !(node.op == Op::Splat && node.type->isCooperative()))
        return nullptr;
    const Scalar from = operand->type->scalar;
    const auto each = [&](auto compute) {
        return generate(constants, node.type, [&](uint32_t i) { return compute(componentOf(operand, i)); });
    };
    switch (node.op) {
    case Op::Negate:
        return each([from](ScalarBits bits) {
            return isFloat(from) ? bits ^ uint64_t { 1 } << (bitWidth(from) - 1)
                                 : wrapInteger(from, 0 - bits);
        });
    case Op::LogicalNot: return each([](ScalarBits bits) { return bits ^ 1; });
    case Op::BitNot: return each([from](ScalarBits bits) { return wrapInteger(from, ~bits); });
    case Op::Convert:
        return each([&](ScalarBits bits) { return convertScalar(from, node.type->scalar, bits); });
    case Op::Splat: return each([](ScalarBits bits) { return bits; });
    case Op::Bitcast: return foldBitcast(constants, operand, node.type);
    default: return nullptr;
    }
}

const Constant* foldBinary(ConstantTable& constants, const Expr& node, const Constant* left,
                           const Constant* right) {
    if (node.op == Op::Comma ||
        left->type->holds.hasAny({Holds::Cooperative, Holds::Reference, Holds::Opaque}) ||
        right->type->isCooperative())
        return nullptr;
    if (node.op == Op::AllEqual || node.op == Op::AnyNotEqual)
        return constants.scalar(Scalar::Bool,
                                allEqual(constants, left, right) == (node.op == Op::AllEqual) ? 1 : 0);
    if (node.op == Op::Product)
        return foldProduct(constants, left, right, node.type);
    return generate(constants, node.type, [&](uint32_t i) {
        return foldScalars(node.op, left->type->scalar, componentOf(left, i), componentOf(right, i));
    });
}

} // namespace

ScalarBits foldScalars(Op op, Scalar scalar, ScalarBits left, ScalarBits right) {
    if (op >= Op::Less && op <= Op::NotEqual) {
        const bool holds = isFloat(scalar) ? compare(op, toDouble(scalar, left), toDouble(scalar, right))
                           : isSignedInteger(scalar)
                               ? compare(op, static_cast<int64_t>(left), static_cast<int64_t>(right))
                               : compare(op, left, right);
        return holds ? 1 : 0;
    }
    if (isFloat(scalar))
        return encodeFloat(scalar, foldFloats(op, toDouble(scalar, left), toDouble(scalar, right)));
    return wrapInteger(scalar, foldIntegers(op, scalar, left, right));
}

const Constant* foldBitcast(ConstantTable& constants, const Constant* operand, const Type* to) {
    if (!operand->type->isPrimitive() || !to->isPrimitive())
        return nullptr;
    const unsigned fromWidth = bitWidth(operand->type->scalar);
    const unsigned toWidth = bitWidth(to->scalar);
    return generate(constants, to, [&](uint32_t i) {
        uint64_t bits = 0;
        for (unsigned bit = 0; bit < toWidth; ++bit) {
            const unsigned source = i * toWidth + bit;
            bits |= (operand->components()[source / fromWidth] >> source % fromWidth & 1) << bit;
        }
        return isInteger(to->scalar) ? wrapInteger(to->scalar, bits) : bits;
    });
}

const Constant* foldProduct(ConstantTable& constants, const Constant* left, const Constant* right,
                            const Type* result) {
    // A vector on the left is one row; on the right it is one column.
    const uint32_t rows = left->type->isMatrix() ? left->type->size : 1;
    const uint32_t inner = right->type->size;
    const Scalar scalar = result->scalar;
    return generate(constants, result, [&](uint32_t i) {
        ScalarBits sum = 0;
        for (uint32_t k = 0; k < inner; ++k) {
            const ScalarBits term = foldScalars(Op::Multiply, scalar, left->components()[k * rows + i % rows],
                                                right->components()[i / rows * inner + k]);
            sum = k == 0 ? term : foldScalars(Op::Add, scalar, sum, term);
        }
        return sum;
    });
}

const Constant* fold(ConstantTable& constants, const Expr& node, Constants operands) {
    // A specialization constant decides how many parts such a value has, so they cannot be listed.
    if (node.type->sizeExpr || (node.kind == ExprKind::Construct && node.type->isCooperative()))
        return nullptr;
    switch (node.kind) {
    case ExprKind::Member: return constants.part(operands[0], node.index);
    case ExprKind::Index: {
        const ScalarBits index = operands[1]->components()[0];
        return index < operands[0]->type->partCount()
                   ? constants.part(operands[0], static_cast<uint32_t>(index))
                   : nullptr;
    }
    case ExprKind::Swizzle:
        return generate(constants, node.type,
                        [&](uint32_t i) { return operands[0]->components()[node.swizzle.components[i]]; });
    case ExprKind::Unary: return foldUnary(constants, node, operands[0]);
    case ExprKind::Binary: return foldBinary(constants, node, operands[0], operands[1]);
    case ExprKind::Conditional:
    case ExprKind::Select:
        if (operands[0]->components().size() == 1)
            return operands[operands[0]->asBool() ? 1 : 2];
        return generate(constants, node.type,
                        [&](uint32_t i) { return componentOf(operands[operands[0]->asBool(i) ? 1 : 2], i); });
    case ExprKind::Construct: return constants.composite(node.type, operands);
    case ExprKind::Instruction: return foldInstruction(constants, node, operands);
    default: return nullptr;
    }
}

} // namespace shale::core
