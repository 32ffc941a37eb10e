// Folds arithmetic, comparisons and bit casts.
#include "glslang/Scalar/Folding.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shale::core {
namespace {

template <class T>
bool compare(ScalarOp op, T left, T right) {
    switch (op) {
    case ScalarOp::Less: return left < right;
    case ScalarOp::Greater: return left > right;
    case ScalarOp::LessEqual: return left <= right;
    case ScalarOp::GreaterEqual: return left >= right;
    case ScalarOp::Equal: return left == right;
    default: return left != right;
    }
}

// A double holds the result of these operations on any narrower float closely enough to round correctly.
double foldFloats(ScalarOp op, double left, double right) {
    switch (op) {
    case ScalarOp::Add: return left + right;
    case ScalarOp::Subtract: return left - right;
    case ScalarOp::Multiply: return left * right;
    case ScalarOp::Divide: return left / right;
    case ScalarOp::Modulo: return left - right * std::floor(left / right);
    default: return std::fmod(left, right);
    }
}

// Division by zero is undefined. It gives the type's extreme, and the dividend as the remainder.
uint64_t foldDivision(ScalarOp op, Scalar scalar, uint64_t left, uint64_t right) {
    if (right == 0 && op != ScalarOp::Divide)
        return left;
    if (!isSignedInteger(scalar) && right == 0)
        return UINT64_MAX;
    if (!isSignedInteger(scalar))
        return op == ScalarOp::Divide ? left / right : left % right;
    const auto dividend = static_cast<int64_t>(left);
    const auto divisor = static_cast<int64_t>(right);
    if (divisor == 0)
        return (uint64_t{1} << (bitWidth(scalar) - 1)) - (dividend < 0 ? 0 : 1);
    if (divisor == -1)
        return op == ScalarOp::Divide ? 0 - left : 0;
    if (op == ScalarOp::Divide)
        return static_cast<uint64_t>(dividend / divisor);
    const int64_t remainder = dividend % divisor;
    const bool takesDivisorSign =
        op == ScalarOp::Modulo && remainder != 0 && (remainder < 0) != (divisor < 0);
    return static_cast<uint64_t>(takesDivisorSign ? remainder + divisor : remainder);
}

uint64_t foldIntegers(ScalarOp op, Scalar scalar, uint64_t left, uint64_t right) {
    const uint64_t shift = right & (std::max(bitWidth(scalar), 32U) - 1);
    switch (op) {
    case ScalarOp::Add: return left + right;
    case ScalarOp::Subtract: return left - right;
    case ScalarOp::Multiply: return left * right;
    case ScalarOp::ShiftLeft: return left << shift;
    case ScalarOp::ShiftRight:
        return isSignedInteger(scalar) ? static_cast<uint64_t>(static_cast<int64_t>(left) >> shift)
                                       : left >> shift;
    case ScalarOp::And: return left & right;
    case ScalarOp::Or: return left | right;
    case ScalarOp::Xor: return left ^ right;
    default: return foldDivision(op, scalar, left, right);
    }
}

bool isComparison(ScalarOp op) {
    using enum ScalarOp;
    return op == Less || op == Greater || op == LessEqual || op == GreaterEqual || op == Equal ||
           op == NotEqual;
}

bool compareScalars(ScalarOp op, Scalar scalar, ScalarBits left, ScalarBits right) {
    if (isFloat(scalar))
        return compare(op, toDouble(scalar, left), toDouble(scalar, right));
    if (isSignedInteger(scalar))
        return compare(op, static_cast<int64_t>(left), static_cast<int64_t>(right));
    return compare(op, left, right);
}

} // namespace

ScalarBits encodeResult(Scalar scalar, double value) {
    const double canonical = std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
    return convertScalar(Scalar::Double, scalar, encodeFloat(Scalar::Double, canonical));
}

ScalarBits foldScalars(ScalarOp op, Scalar scalar, ScalarBits left, ScalarBits right) {
    if (isComparison(op))
        return compareScalars(op, scalar, left, right) ? 1 : 0;
    if (isFloat(scalar))
        return encodeResult(scalar, foldFloats(op, toDouble(scalar, left), toDouble(scalar, right)));
    return wrapInteger(scalar, foldIntegers(op, scalar, left, right));
}

ScalarBits negateScalar(Scalar scalar, ScalarBits bits) {
    const ScalarBits sign = ScalarBits{1} << (bitWidth(scalar) - 1);
    return isFloat(scalar) ? bits ^ sign : wrapInteger(scalar, 0 - bits);
}

void foldBitcast(FoldOperand operand, FoldResult result) {
    const unsigned fromWidth = bitWidth(operand.scalar);
    const unsigned toWidth = bitWidth(result.scalar);
    for (uint32_t i = 0; i < result.count(); ++i) {
        uint64_t bits = 0;
        for (unsigned bit = 0; bit < toWidth; ++bit) {
            const unsigned source = i * toWidth + bit;
            bits |= (operand[source / fromWidth] >> source % fromWidth & 1) << bit;
        }
        result.components[i] = isInteger(result.scalar) ? wrapInteger(result.scalar, bits) : bits;
    }
}

void foldProduct(FoldOperand left, FoldOperand right, FoldResult result) {
    // A vector on the left is one row; on the right it is one column.
    const uint32_t inner = right.rows;
    const uint32_t rows = left.count() / inner;
    for (uint32_t i = 0; i < result.count(); ++i) {
        ScalarBits sum = 0;
        for (uint32_t k = 0; k < inner; ++k) {
            const ScalarBits term = foldScalars(ScalarOp::Multiply, result.scalar, left[k * rows + i % rows],
                                                right[i / rows * inner + k]);
            sum = k == 0 ? term : foldScalars(ScalarOp::Add, result.scalar, sum, term);
        }
        result.components[i] = sum;
    }
}

} // namespace shale::core
