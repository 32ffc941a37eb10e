// Implicit conversions, casts and constructors.
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

namespace {

// Made of numbers alone, so that a cast may take it apart.
bool isPlainData(const Type* type) {
    return type->isPrimitive() ||
           (type->isAggregate() &&
            !type->holds.hasAny({Holds::Opaque, Holds::Reference, Holds::UnsizedArray}));
}

// Structs that differ only in their names.
bool areAlike(const Type* left, const Type* right) {
    if (!isUserStruct(left) || !isUserStruct(right) || infoOf(left).isIrregular || infoOf(right).isIrregular)
        return false;
    return std::ranges::equal(left->record->members, right->record->members, {}, &Member::type,
                              &Member::type);
}

bool isAddress(const Type* type) {
    return type->is(TypeKind::Reference) || (type->isScalar() && isInteger(type->scalar));
}

} // namespace

Expr* Checker::upcast(Expr* object, const StructInfo& base) {
    for (int32_t steps = distanceToBase(object->type, base.record->type); steps > 0; --steps)
        object = makePart(object->loc, object, 0);
    return object;
}

// A conversion that conversionCost allows.
Expr* Checker::makeConversion(Expr* expr, const Type* to) {
    const Type* from = expr->type;
    if (from == to)
        return expr;
    if (familyOf(from) == Family::HeapEntry)
        return readHeap(expr, {to});
    if (from->isStruct())
        return asValue(upcast(expr, infoOf(to)));
    return sema.makeCast(expr->loc, expr, to);
}

const Type* Checker::typeBeside(const Expr* operand, const Expr* other) {
    const Scalar own = operand->type->scalar;
    const Scalar theirs = other->type->scalar;
    if (!operand->isLiteral() || other->isLiteral() || !other->type->isPrimitive() || theirs == Scalar::Bool)
        return operand->type;
    if (dialect().literalsAdapt && (isInteger(own) || isFloat(theirs)))
        return types.scalar(theirs);
    // A literal is a 'uint' only to hold its value, and does not make the other operand unsigned.
    return own == Scalar::Uint && isSignedInteger(theirs) && theirs != Scalar::Int64
               ? types.scalar(Scalar::Int)
               : operand->type;
}

Expr* Checker::convert(Expr* expr, const Type* to) {
    const Type* from = expr->type;
    if (from == to)
        return expr;
    if (from->isInvalid() || to->isInvalid())
        return sema.makeInvalid();
    if (conversionCost(from, to) == NoConversion || to->isUnsizedArray()) {
        Expr* converted = checkConversionOperator(expr, to);
        if (!converted && areAlike(from, to))
            converted = sema.makeCast(expr->loc, expr, to);
        return converted ? converted : fail(expr->loc, diag::CannotConvert, from, to);
    }
    if (isTruncation(from, to))
        report(expr->loc, diag::ImplicitTruncation, from, to);
    return makeConversion(expr, to);
}

Expr* Checker::convert(Expr* expr, const DeclaredType& to) {
    const bool isBlock = to.wrapper == Family::ConstantBuffer || to.wrapper == Family::TextureBuffer;
    if (familyOf(expr->type) == Family::HeapEntry &&
        (isBlock ? to.type->isStruct()
                 : conversionCost(expr->type, to.type) != NoConversion && to.type->isOpaque()))
        return readHeap(expr, to);
    // SPIR-V has coherence on the global, so one that is used as coherent anywhere is so everywhere.
    Variable* source =
        to.isCoherent && expr->type->withoutArrays()->isOpaque() ? rootVariable(expr) : nullptr;
    if (source && (source->storage() == Storage::Uniform || source->storage() == Storage::Buffer))
        source->qualifiers.flags.add(Qualifier::Coherent);
    return convert(expr, to.type);
}

Expr* Checker::checkCondition(Expr* expr) {
    const Type* type = expr->type;
    if (type->isPrimitive() && type->components() > 1)
        return fail(expr->loc, diag::ConditionNotScalar, type);
    return convert(expr, types.scalar(Scalar::Bool));
}

Expr* Checker::makeCast(SourceLoc loc, const Type* to, Expr* operand) {
    const Type* from = operand->type;
    if (to->isVoid())
        return sema.makeSequence(loc, std::array{operand, sema.makeSequence(loc, {})});
    if (conversionCost(from, to) != NoConversion && !to->isUnsizedArray())
        return makeConversion(operand, to);
    if (Expr* converted = checkConversionOperator(operand, to))
        return converted;
    if (isAddress(from) && isAddress(to)) {
        Expr* address = sema.makeCast(loc, operand, types.scalar(Scalar::Uint64));
        return sema.makeCast(loc, address, to);
    }
    if (from->is(TypeKind::Reference) && to->isScalarOf(Scalar::Bool))
        return sema.makeCast(loc, sema.makeCast(loc, operand, types.scalar(Scalar::Uint64)), to);

    const bool isSplat = from->isPrimitive() && from->components() == 1;
    if (isSplat && operand->isConstant() && operand->constant->isZero && to->isAggregate() &&
        !to->holds.hasAny({Holds::Opaque, Holds::Reference, Holds::UnsizedArray}))
        return sema.makeZero(loc, to);
    const bool keepsRows = !(from->isMatrix() && to->isMatrix());
    if (isSplat && to->isAggregate() && !to->holds.has(Holds::UnsizedArray))
        return makeSplatted(loc, to, operand);
    if (isPlainData(from) && isPlainData(to) && keepsRows && leafCount(from) >= leafCount(to))
        return makeFromLeaves(loc, to, {&operand, 1});
    return fail(loc, diag::CannotCast, from, to);
}

Expr* Checker::checkCast(SourceLoc loc, const DeclaredType& to, Expr* operand) {
    if (operand->isInvalid() || to.type->isInvalid() ||
        (!to.type->isVoid() && !checkObjectHasSize({.loc = loc, .type = to})))
        return sema.makeInvalid();
    const bool readsHeap = familyOf(operand->type) == Family::HeapEntry;
    Expr* result = readsHeap ? convert(operand, to) : makeCast(loc, to.type, operand);
    if (result->isConstant())
        result = sema.makeConstant(loc, result->constant, to.precision);
    return withDeclaredType(result, to);
}

Expr* Checker::checkConstruction(SourceLoc loc, const DeclaredType& type, Arguments arguments) {
    if (type.type->isInvalid() || anyInvalid(arguments))
        return sema.makeInvalid();
    const bool isTooShort = arguments.size() == 1 && type.type->isVector() &&
                            arguments[0]->type->isVector() &&
                            conversionCost(arguments[0]->type, type.type) == NoConversion;
    if (arguments.size() == 1 && !isTooShort)
        return checkCast(loc, type, arguments[0]);
    if (!checkObjectHasSize({.loc = loc, .type = type}))
        return sema.makeInvalid();
    if (arguments.empty() && isPlainData(type.type))
        return sema.makeZero(loc, type.type);
    if (arguments.empty() && type.type->is(TypeKind::RayQuery)) {
        Steps steps(sema, loc);
        return steps.finish(steps.temporary(type.type));
    }

    uint64_t given = 0;
    for (const Expr* argument : arguments)
        given += leafCount(argument->type);
    // glslang lets the last argument be too long, as GLSL does.
    const uint64_t needed = leafCount(type.type);
    if (given < needed || arguments.empty() || given - leafCount(arguments.back()->type) >= needed)
        return fail(loc, diag::WrongElementCount, type.type, static_cast<int64_t>(needed),
                    static_cast<int64_t>(given));
    return makeFromLeaves(loc, type.type, arguments);
}

} // namespace shale::core::hlsl
