// Conversions and constructors, reduced to three nodes: Convert, Splat and Construct.
#include "glslang/Sema/Sema.h"

#include "glslang/Support/SmallVector.h"

#include <algorithm>

namespace shale::core {
namespace {

using ScalarList = SmallVector<Expr*, 16>;

void appendScalars(Sema& sema, SourceLoc loc, Expr* value, size_t wanted, ScalarList& scalars) {
    const Type* type = value->type;
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix()) {
        scalars.push(value);
        return;
    }
    for (uint32_t i = 0; i < type->partCount() && scalars.size() < wanted; ++i)
        appendScalars(sema, loc, sema.makePart(loc, value, i), wanted, scalars);
}

Expr* assemble(Sema& sema, SourceLoc loc, const Type* type, Arguments& scalars) {
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix()) {
        assert(!scalars.empty());
        Expr* next = scalars.front();
        scalars = scalars.subspan(1);
        return sema.makeCast(loc, next, type);
    }
    SmallVector<Expr*, 4> parts;
    for (uint32_t i = 0; i < type->partCount(); ++i)
        parts.push(assemble(sema, loc, type->part(i), scalars));
    return sema.makeComposite(loc, type, parts);
}

Expr* castParts(Sema& sema, SourceLoc loc, Expr* operand, const Type* to) {
    Steps steps(sema, loc);
    Expr* whole = steps.value(operand);
    std::vector<Expr*> parts(to->partCount());
    for (uint32_t i = 0; i < parts.size(); ++i)
        parts[i] = sema.makeCast(loc, sema.makePart(loc, whole, i), to->part(i));
    return steps.finish(sema.makeComposite(loc, to, parts));
}

Expr* makeVectorFromScalars(Sema& sema, SourceLoc loc, const Type* type, Arguments arguments) {
    SmallVector<Expr*, 4> parts;
    uint32_t missing = type->size;
    for (Expr* part : arguments) {
        const uint32_t count = std::min(missing, part->type->size);
        parts.push(sema.makeConvert(loc, sema.makeSlice(loc, part, 0, count), type->scalar));
        missing -= count;
    }
    // Around a lone argument that could be assigned, the node stays, because a constructor cannot be.
    if (parts.size() == 1 && parts[0]->type == type && !parts[0]->isAccess() &&
        !parts[0]->is(ExprKind::Variable))
        return parts[0];
    return sema.makeComposite(loc, type, parts);
}

} // namespace

Expr* Sema::convertToOther(SourceLoc loc, Expr* operand, Scalar to) {
    if (operand->isInvalid())
        return operand;
    if (operand->isLiteral() && to == Scalar::Double)
        return makeFilled(loc, types.scalar(to), exactValueOf(*operand));
    if (clampsToUnsigned && operand->isConstant() && isFloat(operand->type->scalar) &&
        isUnsignedInteger(to)) {
        Expr* zero = makeZero(loc, operand->type);
        operand = makeSelect(loc, makeBinary(loc, Op::Less, operand, zero), zero, operand);
    }
    // As for most literals in HLSL, which would otherwise each take a node only to have it folded.
    if (operand->isConstant() && operand->type->isScalar())
        return makeConstant(loc,
                            constants.scalar(to, convertScalar(operand->type->scalar, to,
                                                               operand->constant->components()[0])),
                            to == Scalar::Bool ? Precision::None : operand->precision);
    return simplify(
        makeNode(ExprKind::Unary, Op::Convert, loc, types.withScalar(operand->type, to), operand));
}

Expr* Sema::makeBitcast(SourceLoc loc, Expr* operand, const Type* to) {
    return operand->type == to ? operand : simplify(makeNode(ExprKind::Unary, Op::Bitcast, loc, to, operand));
}

Expr* Sema::makeSplat(SourceLoc loc, Expr* scalar, const Type* type) {
    scalar = makeConvert(loc, scalar, type->scalar);
    return type->isScalar() ? scalar : simplify(makeNode(ExprKind::Unary, Op::Splat, loc, type, scalar));
}

Expr* Sema::makeComposite(SourceLoc loc, const Type* type, Arguments parts) {
    return simplify(makeNode(ExprKind::Construct, Op::None, loc, type, parts));
}

Expr* Sema::castPrimitive(SourceLoc loc, Expr* operand, const Type* to) {
    const Type* from = operand->type;
    if (from->kind == to->kind && from->columns == to->columns && from->size == to->size)
        return makeConvert(loc, operand, to->scalar);
    if (from->components() == 1 || to->components() == 1) {
        Expr* column = from->isMatrix() ? makePart(loc, operand, 0) : operand;
        return makeSplat(loc, makeSlice(loc, column, 0, 1), to);
    }
    if (from->isMatrix() && to->isMatrix() && to->columns <= from->columns && to->size <= from->size)
        return castParts(*this, loc, operand, to);
    if (from->isVector() && to->isVector())
        return makeConvert(loc, makeSlice(loc, operand, 0, to->size), to->scalar);
    return makeFromScalars(loc, to, {&operand, 1});
}

Expr* Sema::castToOther(SourceLoc loc, Expr* operand, const Type* to) {
    const Type* from = operand->type;
    if (from->isInvalid() || to->isInvalid())
        return makeInvalid();
    if (from->isPrimitive() && to->isPrimitive())
        return castPrimitive(loc, operand, to);
    if (from->isScalar() && to->isCooperative())
        return makeSplat(loc, operand, to);
    if (from->isAggregate() && to->isAggregate())
        return canExpand(context, loc, to) ? castParts(*this, loc, operand, to) : makeInvalid();
    return makeNode(ExprKind::Unary, Op::Convert, loc, to, operand);
}

Expr* Sema::tryConstantVector(SourceLoc loc, const Type* type, Arguments arguments) {
    std::array<ScalarBits, 4> components{};
    if (!type->isVector() || type->sizeExpr || type->size > components.size() ||
        (arguments.size() != type->size && arguments.size() != 1))
        return nullptr;
    Precision precision = Precision::None;
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i]->isConstant() || arguments[i]->type != type->element)
            return nullptr;
        components[i] = arguments[i]->constant->components()[0];
        precision = std::max(precision, arguments[i]->precision);
    }
    if (arguments.size() == 1)
        components.fill(components[0]);
    return makeConstant(loc, constants.primitive(type, std::span(components).first(type->size)),
                        type->scalar == Scalar::Bool ? Precision::None : precision);
}

// The common constructor: a vector from scalars and vectors, none of them left over.
Expr* Sema::makeFromScalars(SourceLoc loc, const Type* type, Arguments arguments) {
    if (Expr* constant = tryConstantVector(loc, type, arguments))
        return constant;
    if (type->isInvalid() || anyInvalid(arguments) || !canExpand(context, loc, type))
        return makeInvalid();
    const auto all = [arguments](auto test) { return std::ranges::all_of(arguments, test); };
    uint64_t beforeLast = 0;
    for (size_t i = 0; i + 1 < arguments.size(); ++i)
        beforeLast += arguments[i]->type->scalarCount;
    const bool usesEveryArgument = beforeLast < type->scalarCount;

    if (type->isScalar() && arguments.size() == 1 && arguments[0]->type->isPrimitive())
        return makeCast(loc, arguments[0], type);
    if (type->isVector() && usesEveryArgument &&
        all([](const Expr* part) { return part->type->isScalarOrVector(); }))
        return makeVectorFromScalars(*this, loc, type, arguments);
    if (type->isMatrix() && arguments.size() == type->columns &&
        all([type](const Expr* part) { return part->type->isVector() && part->type->size == type->size; })) {
        const std::span<Expr*> columns = context.arena.copy(arguments);
        for (Expr*& column : columns)
            column = makeConvert(loc, column, type->scalar);
        return makeComposite(loc, type, columns);
    }

    Steps steps(*this, loc);
    const bool usesEachOnce =
        usesEveryArgument && all([](const Expr* part) { return part->type->isScalar(); });
    ScalarList scalars;
    for (Expr* argument : arguments)
        appendScalars(*this, loc, usesEachOnce ? argument : steps.value(argument), type->scalarCount,
                      scalars);
    Arguments remaining = scalars;
    return steps.finish(assemble(*this, loc, type, remaining));
}

Expr* Sema::makeMatrixOnIdentity(SourceLoc loc, const Type* type, Expr* operand) {
    const Type* from = operand->type;
    if (from->isInvalid() || (from->isMatrix() && type->columns <= from->columns && type->size <= from->size))
        return makeCast(loc, operand, type);
    Steps steps(*this, loc);
    Expr* source = steps.value(makeConvert(loc, operand, type->scalar));
    const Type* scalar = types.scalar(type->scalar);
    Expr* zero = makeFilled(loc, scalar, 0);
    ScalarList scalars;
    for (uint32_t column = 0; column < type->columns; ++column) {
        for (uint32_t row = 0; row < type->size; ++row) {
            if (from->isMatrix() && column < from->columns && row < from->size)
                scalars.push(makePart(loc, makePart(loc, source, column), row));
            else if (!from->isMatrix() && row == column)
                scalars.push(source);
            else
                scalars.push(row == column ? makeFilled(loc, scalar, 1) : zero);
        }
    }
    return steps.finish(makeFromScalars(loc, type, scalars));
}

} // namespace shale::core
