// The mathematical intrinsics that SPIR-V has no single instruction for.
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Operators.h"
#include <cfloat>
#include <numbers>

namespace shale::core::hlsl {

namespace {

class ArithmeticLowerer : Lowerer {
public:
    explicit ArithmeticLowerer(const Lowerer& call) : Lowerer(call) {}

    Expr* lower();

private:
    Expr* lowerMultiply();
    Expr* lowerReduce();
    Expr* lowerFrexp();
    Expr* lowerIsNormal();
    Expr* lowerLighting();
    Expr* lowerColorToBytes();
    Expr* transposed(Expr* matrix);
};

Expr* ArithmeticLowerer::lower() {
    const Type* result = signature_.result;
    switch (static_cast<Lowering>(signature_.row->lowering)) {
    case Lowering::Multiply: return lowerMultiply();
    case Lowering::Reduce: return lowerReduce();
    case Lowering::Frexp: return lowerFrexp();
    case Lowering::IsNormal: return lowerIsNormal();
    case Lowering::Lighting: return lowerLighting();
    case Lowering::ColorToBytes: return lowerColorToBytes();
    case Lowering::Transpose: return transposed(argument(0));
    case Lowering::Saturate: return instruction(result, {argument(0), filled(result, 0), filled(result, 1)});
    case Lowering::Reciprocal: return binary(Op::Divide, filled(result, 1), argument(0));
    case Lowering::MultiplyAdd:
        return binary(Op::Add, binary(Op::Multiply, argument(0), argument(1)), argument(2));
    case Lowering::ToInteger: return as(Scalar::Int, instruction(argument(0)->type, {argument(0)}));
    case Lowering::IsNonZero: return as(Scalar::Int, as(Scalar::Bool, argument(0)));
    case Lowering::Select:
        return checkConditional(checker_, loc_, argument(0), argument(1), argument(2), false);
    case Lowering::Ldexp: return binary(Op::Multiply, argument(0), instruction(result, {argument(1)}));
    case Lowering::Log10:
        return binary(Op::Multiply, instruction(result, {argument(0)}),
                      filled(result, std::numbers::ln2 / std::numbers::ln10));
    case Lowering::InFloat: {
        Expr* wide = as(Scalar::Float, argument(0));
        return as(result->scalar, instruction(wide->type, {wide}));
    }
    case Lowering::SinCos:
        assign(argument(1), call("sin", {shared(0)}));
        assign(argument(2), call("cos", {argument(0)}));
        return done();
    case Lowering::Modf: {
        Expr* whole = steps_.value(call("trunc", {shared(0)}));
        assign(argument(1), whole);
        return binary(Op::Subtract, argument(0), whole);
    }
    case Lowering::IsFinite: {
        Expr* value = shared(0);
        return sema_.makeUnary(loc_, Op::LogicalNot,
                               binary(Op::BitOr, call("isnan", {value}), call("isinf", {value})));
    }
    case Lowering::DistanceVector: {
        Expr* first = shared(0);
        Expr* second = shared(1);
        return assemble(result, std::array{filled(result->element, 1),
                                           binary(Op::Multiply, part(first, 1), part(second, 1)),
                                           part(first, 2), part(second, 3)});
    }
    case Lowering::DotAdd:
        return binary(Op::Add,
                      binary(Op::Product, as(Scalar::Float, argument(0)), as(Scalar::Float, argument(1))),
                      argument(2));
    default: return nullptr;
    }
}

// Each HLSL matrix is held as its transpose, so a product takes its operands in the other order. Sizes that
// do not meet are cut to the smaller.
Expr* ArithmeticLowerer::lowerMultiply() {
    const Type* left = argument(0)->type;
    const Type* right = argument(1)->type;
    if (!left->isPrimitive() || !right->isPrimitive())
        return reportMismatch();
    const auto isLone = [](const Type* type, const Type* other) {
        return type->isScalar() || (type->components() == 1 && type->isVector() && !other->isMatrix());
    };
    if (isLone(left, right) || isLone(right, left))
        return checkBinary(checker_, loc_, TokenKind::Star, argument(0), argument(1));

    Scalar scalar = commonScalar(left->scalar, right->scalar);
    scalar = scalar == Scalar::Bool ? Scalar::Int : scalar;
    const uint32_t inner = std::min(left->size, right->isMatrix() ? uint32_t{right->columns} : right->size);
    const Type* vector = types_.vector(scalar, inner);
    Expr* first = convert(checker_, argument(0),
                          left->isMatrix() ? types_.matrix(scalar, left->columns, inner) : vector);
    Expr* second = convert(checker_, argument(1),
                           right->isMatrix() ? types_.matrix(scalar, inner, right->size) : vector);
    if (!left->isMatrix() && !right->isMatrix())
        return binary(Op::Product, first, second);
    return binary(Op::Product, second, first);
}

// all() has the tag 1, any() 0.
Expr* ArithmeticLowerer::lowerReduce() {
    const Type* boolean = signature_.result;
    const auto reduce = [&](Expr* vector) {
        return vector->type->size == 1 ? sema_.makeCast(loc_, vector, boolean)
                                       : instruction(boolean, {vector});
    };
    Expr* flags = as(Scalar::Bool, argument(0));
    if (!flags->type->isMatrix())
        return reduce(flags);
    flags = steps_.value(flags);
    Expr* result = reduce(part(flags, 0));
    for (uint32_t row = 1; row < flags->type->columns; ++row)
        result = binary(signature_.row->tag == 1 ? Op::BitAnd : Op::BitOr, result, reduce(part(flags, row)));
    return result;
}

// HLSL's exponent is a float.
Expr* ArithmeticLowerer::lowerFrexp() {
    Expr* value = shared(0);
    const Type* type = value->type;
    Expr* exponent = steps_.temporary(types_.withScalar(type, Scalar::Int));
    std::vector<Expr*> mantissas;
    for (uint32_t row = 0; row < type->columns; ++row) {
        Expr* source = type->isMatrix() ? part(value, row) : value;
        mantissas.push_back(steps_.value(
            instruction(source->type, {source, type->isMatrix() ? part(exponent, row) : exponent})));
    }
    assign(argument(1), exponent);
    return assemble(type, mantissas);
}

Expr* ArithmeticLowerer::lowerIsNormal() {
    constexpr double LeastNormalHalf = 0x1p-14;
    Expr* value = shared(0);
    const Scalar scalar = value->type->scalar;
    double least = scalar == Scalar::Float ? FLT_MIN : DBL_MIN;
    if (scalar == Scalar::Half)
        least = LeastNormalHalf;
    Expr* isLargeEnough = binary(Op::GreaterEqual, call("abs", {value}), filled(value->type, least));
    return binary(Op::BitAnd, isLargeEnough, sema_.makeUnary(loc_, Op::LogicalNot, call("isinf", {value})));
}

// lit(n.l, n.h, m) is (1, diffuse, specular, 1).
Expr* ArithmeticLowerer::lowerLighting() {
    Expr* light = shared(0);
    Expr* halfway = shared(1);
    Expr* zero = filled(light->type, 0);
    Expr* one = filled(light->type, 1);
    Expr* isUnlit = binary(Op::Less, call("min", {light, halfway}), zero);
    Expr* specular = sema_.makeSelect(loc_, isUnlit, zero, call("pow", {halfway, argument(2)}));
    return assemble(signature_.result, std::array{one, call("max", {light, zero}), specular, one});
}

Expr* ArithmeticLowerer::lowerColorToBytes() {
    // Direct3D's own factor, which keeps 1.0 from rounding down to 254. DXC's has fewer digits.
    const double scale = checker_.dialect().usesDxcTables ? 255.002 : 255.001953;
    Expr* swapped = sema_.makeSwizzle(loc_, argument(0), {4, {2, 1, 0, 3}});
    return as(Scalar::Int, binary(Op::Multiply, swapped, filled(swapped->type->element, scale)));
}

Expr* ArithmeticLowerer::transposed(Expr* matrix) {
    const Type* from = matrix->type;
    const Type* to = types_.matrix(from->scalar, from->size, from->columns);
    if (isFloat(from->scalar) && from->columns > 1 && from->size > 1)
        return instruction(to, {matrix});
    matrix = steps_.value(matrix);
    return perComponent(to, [&](uint32_t i) { return part(part(matrix, i % to->size), i / to->size); });
}

} // namespace

Expr* lowerArithmetic(const Lowerer& call) {
    return ArithmeticLowerer(call).lower();
}

} // namespace shale::core::hlsl
