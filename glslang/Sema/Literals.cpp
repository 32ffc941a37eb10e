// Numbers without a suffix. Such a literal has a provisional type, 'float' or the first of 'int', 'uint' and
// 'int64' that holds it, and remembers its exact value. So in
//
//     double third = -1.0 / 3.0;
//
// the negation and the quotient are literals too, worked out in 64 bits, and the conversion to 'double' has
// all the digits. Any other operation on a literal gives an ordinary constant.
#include "glslang/Sema/Fold.h"
#include "glslang/Sema/Sema.h"

#include <bit>

namespace shale::core {
namespace {

// Every node with Op::Literal and a float's type is one of these.
struct FloatLiteral : Expr {
    double exact = 0;
};

} // namespace

Expr* Sema::makeFloatLiteral(SourceLoc loc, float value, double exact) {
    const Constant* constant = constants.scalar(Scalar::Float, std::bit_cast<uint32_t>(value));
    auto* literal = new (context.arena.allocate(sizeof(FloatLiteral))) FloatLiteral{
        {.kind = ExprKind::Constant, .op = Op::Literal, .loc = loc, .type = constant->type}, exact};
    literal->constant = constant;
    return literal;
}

Expr* Sema::makeIntegerLiteral(SourceLoc loc, int64_t value) {
    Scalar scalar = Scalar::Int64;
    if (value >= INT32_MIN && value <= UINT32_MAX)
        scalar = value <= INT32_MAX ? Scalar::Int : Scalar::Uint;
    Expr* literal = makeInteger(loc, scalar, value);
    literal->op = Op::Literal;
    return literal;
}

double exactValueOf(const Expr& literal) {
    assert(literal.isLiteral());
    return isFloat(literal.type->scalar) ? static_cast<const FloatLiteral&>(literal).exact
                                         : literal.constant->asDouble();
}

Expr* tryLiteralUnary(Sema& sema, SourceLoc loc, Op op, const Expr* operand) {
    if (!operand->isLiteral() || (op != Op::Negate && op != Op::BitNot))
        return nullptr;
    if (isFloat(operand->type->scalar))
        return sema.makeFloatLiteral(loc, -static_cast<float>(operand->constant->asDouble()),
                                     -exactValueOf(*operand));
    const ScalarBits bits = operand->constant->components()[0];
    return sema.makeIntegerLiteral(loc, static_cast<int64_t>(op == Op::Negate ? 0 - bits : ~bits));
}

Expr* Sema::tryLiteralBinary(SourceLoc loc, Op op, const Expr* left, const Expr* right) {
    if (!left->isLiteral() || !right->isLiteral())
        return nullptr;
    const bool areIntegers = isInteger(left->type->scalar) && isInteger(right->type->scalar);
    const Scalar wide = areIntegers ? Scalar::Int64 : Scalar::Double;
    const auto widened = [areIntegers](const Expr* literal) {
        return areIntegers ? literal->constant->components()[0]
                           : encodeFloat(Scalar::Double, exactValueOf(*literal));
    };
    const auto result = [&] { return foldScalars(scalarOpOf(op), wide, widened(left), widened(right)); };
    switch (op) {
    case Op::Less:
    case Op::Greater:
    case Op::LessEqual:
    case Op::GreaterEqual:
    case Op::Equal:
    case Op::NotEqual: return makeBool(loc, result() != 0);
    case Op::Divide:
    case Op::Remainder:
        if (areIntegers && right->constant->isZero)
            return nullptr;
        break;
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
        if (!areIntegers)
            return nullptr;
        break;
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply: break;
    default: return nullptr;
    }
    if (areIntegers)
        return makeIntegerLiteral(loc, static_cast<int64_t>(result()));
    const double exact = toDouble(Scalar::Double, result());
    return makeFloatLiteral(
        loc, static_cast<float>(toDouble(Scalar::Float, encodeFloat(Scalar::Float, exact))), exact);
}

} // namespace shale::core
