// Implicit conversions, casts and constructors.
#include "hlsl/Check/Conversions.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/Structs.h"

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

// A cast that only drops rows and columns still names memory, as a vector's does by becoming a swizzle.
bool cutsCorner(const Checker& checker, Expr* operand, const Type* to) {
    const Type* from = operand->type;
    if (!from->isMatrix() || !to->isMatrix() || from->scalar != to->scalar || !isTruncation(from, to))
        return false;
    return !checker.notes.isProxy(operand) && isWritable(checker, operand);
}

} // namespace

Expr* upcast(Checker& checker, Expr* object, const StructInfo& base) {
    for (int32_t steps = distanceToBase(object->type, base.record->type); steps > 0; --steps)
        object = partOf(checker, object->loc, object, 0);
    return object;
}

// A conversion that conversionCost allows.
Expr* makeConversion(Checker& checker, Expr* expr, const Type* to) {
    const Type* from = expr->type;
    if (from == to)
        return expr;
    if (!expr->isLiteral() && to->isScalar() && checker.hasAdaptingLiterals() && isLiteralTyped(expr))
        return checker.sema.makeSelect(expr->loc, expr->operand(0),
                                       makeConversion(checker, expr->operand(1), to),
                                       makeConversion(checker, expr->operand(2), to));
    if (familyOf(from) == Family::HeapEntry)
        return readHeap(checker, expr, {to});
    if (from->isStruct())
        return asValue(checker, upcast(checker, expr, infoOf(to)));
    return checker.sema.makeCast(expr->loc, expr, to);
}

const Type* typeBeside(Checker& checker, const Expr* operand, const Expr* other) {
    const Scalar own = operand->type->scalar;
    const Scalar theirs = other->type->scalar;
    const bool isLiteral = checker.hasAdaptingLiterals() ? isLiteralTyped(operand) : operand->isLiteral();
    if (!isLiteral || isLiteralTyped(other) || !other->type->isPrimitive() || theirs == Scalar::Bool)
        return operand->type;
    if (checker.hasAdaptingLiterals() && (isInteger(own) || isFloat(theirs)))
        return checker.types.scalar(theirs);
    // A literal is a 'uint' only to hold its value, and does not make the other operand unsigned.
    return own == Scalar::Uint && isSignedInteger(theirs) && theirs != Scalar::Int64
               ? checker.types.scalar(Scalar::Int)
               : operand->type;
}

Cost argumentCost(const Checker& checker, const Expr* argument, const DeclaredType& parameter) {
    const DeclaredType given = checker.notes.typeOf(argument);
    Cost cost = 0;
    if (checker.hasAdaptingLiterals() && isLiteralTyped(argument))
        cost = literalCost(given.type, parameter);
    else if (checker.dialect().hasDistinctMinTypes)
        cost = conversionCost(given, parameter);
    else
        cost = conversionCost(given.type, parameter.type);
    return cost == NoConversion ? cost : cost + tieBreakCost(given, parameter);
}

bool convertsFlatly(const Checker& checker, const Type* from, const Type* to) {
    if (!checker.dialect().hasFlatConversions)
        return false;
    // A struct without a name cannot be cast to.
    const bool needsCast = checker.isHlsl2021() && from->isStruct() && to->isStruct() && to->record->name;
    return from->isAggregate() && to->isAggregate() && isPlainData(from) && isPlainData(to) &&
           leafCount(from) == leafCount(to) && !needsCast;
}

Expr* convert(Checker& checker, Expr* expr, const Type* to) {
    const Type* from = expr->type;
    if (from == to)
        return expr;
    if (from->isScalar() && to->isScalar())
        return makeConversion(checker, expr, to);
    if (from->isInvalid() || to->isInvalid())
        return checker.sema.makeInvalid();
    if (conversionCost(from, to) == NoConversion || to->isUnsizedArray()) {
        Expr* converted = checkConversionOperator(checker, expr, to);
        if (!converted && convertsFlatly(checker, from, to))
            converted = makeFromLeaves(checker, expr->loc, to, {&expr, 1});
        if (!converted && !checker.dialect().hasFlatConversions && areAlike(from, to))
            converted = checker.sema.makeCast(expr->loc, expr, to);
        return converted ? converted : checker.fail(expr->loc, diag::CannotConvert, from, to);
    }
    if (isTruncation(from, to))
        checker.report(expr->loc, diag::ImplicitTruncation, from, to);
    return makeConversion(checker, expr, to);
}

Expr* convert(Checker& checker, Expr* expr, const DeclaredType& to) {
    const bool isBlock = to.wrapper == Family::ConstantBuffer || to.wrapper == Family::TextureBuffer;
    if (familyOf(expr->type) == Family::HeapEntry &&
        (isBlock ? to.type->isStruct()
                 : conversionCost(expr->type, to.type) != NoConversion && to.type->isOpaque()))
        return readHeap(checker, expr, to);
    // SPIR-V has coherence on the global, so one that is used as coherent anywhere is so everywhere.
    Variable* source =
        to.isCoherent && expr->type->withoutArrays()->isOpaque() ? rootVariable(expr) : nullptr;
    if (source && (source->storage() == Storage::Uniform || source->storage() == Storage::Buffer))
        source->qualifiers.flags.add(Qualifier::Coherent);
    if (expr->hasEffects() && hasCounter(expr->type) && !counterOf(checker, expr)) {
        // The counter is reached by the same path as the buffer, whose effects must happen once.
        Steps steps(checker.sema, expr->loc);
        expr = steps.finish(pinPath(checker, expr, steps));
    }
    return convert(checker, expr, to.type);
}

Expr* checkCondition(Checker& checker, Expr* expr) {
    const Type* type = expr->type;
    if (type->isPrimitive() && type->components() > 1)
        return checker.fail(expr->loc, diag::ConditionNotScalar, type);
    return convert(checker, expr, checker.types.scalar(Scalar::Bool));
}

Expr* castExplicitly(Checker& checker, SourceLoc loc, const Type* to, Expr* operand) {
    Sema& sema = checker.sema;
    const Type* from = operand->type;
    if (to->isVoid())
        return sema.makeSequence(loc, std::array{operand, sema.makeSequence(loc, {})});
    if (conversionCost(from, to) != NoConversion && !to->isUnsizedArray())
        return makeConversion(checker, operand, to);
    if (Expr* converted = checkConversionOperator(checker, operand, to))
        return converted;
    if (from->is(TypeKind::Reference) && to->is(TypeKind::Reference))
        return sema.makeCast(loc, operand, to);
    if (isAddress(from) && isAddress(to)) {
        Expr* address = sema.makeCast(loc, operand, checker.types.scalar(Scalar::Uint64));
        return sema.makeCast(loc, address, to);
    }
    if (from->is(TypeKind::Reference) && to->isScalarOf(Scalar::Bool))
        return sema.makeCast(loc, sema.makeCast(loc, operand, checker.types.scalar(Scalar::Uint64)), to);

    if (from->is(TypeKind::Reference) && to->isAggregate() && leafCount(to) == 1)
        return makeFromLeaves(checker, loc, to, {&operand, 1});

    const bool isSplat = from->isPrimitive() && from->components() == 1;
    if (isSplat && operand->isConstant() && operand->constant->isZero && to->isAggregate() &&
        !to->holds.hasAny({Holds::Opaque, Holds::Reference, Holds::UnsizedArray}))
        return sema.makeZero(loc, to);
    const bool keepsRows = !(from->isMatrix() && to->isMatrix());
    if (isSplat && to->isAggregate() && !to->holds.has(Holds::UnsizedArray))
        return makeSplatted(checker, loc, to, operand);
    if (isPlainData(from) && isPlainData(to) && keepsRows && leafCount(from) >= leafCount(to))
        return makeFromLeaves(checker, loc, to, {&operand, 1});
    return checker.fail(loc, diag::CannotCast, from, to);
}

Expr* checkCast(Checker& checker, SourceLoc loc, const DeclaredType& to, Expr* operand) {
    if (operand->isInvalid() || to.type->isInvalid() ||
        (!to.type->isVoid() && !checkObjectHasSize(checker, {.loc = loc, .type = to})))
        return checker.sema.makeInvalid();
    const bool readsHeap = familyOf(operand->type) == Family::HeapEntry && !to.type->isVoid();
    Expr* result = readsHeap ? convert(checker, operand, to) : castExplicitly(checker, loc, to.type, operand);
    const bool hasOtherPrecision =
        to.type->isPrimitive() && to.type->scalar != Scalar::Bool && !result->isInvalid() &&
        (checker.notes.typeOf(result).precision != to.precision || isLiteralTyped(result));
    if (result->isConstant() || (hasOtherPrecision && checker.dialect().hasDistinctMinTypes))
        result = checker.sema.makeWithPrecision(result, to.precision);
    else if (cutsCorner(checker, operand, to.type))
        result = noteCorner(checker, result, operand);
    return checker.notes.withType(result, to);
}

Expr* checkConstruction(Checker& checker, SourceLoc loc, const DeclaredType& type, Arguments arguments) {
    Sema& sema = checker.sema;
    if (type.type->isInvalid() || anyInvalid(arguments))
        return sema.makeInvalid();
    const bool isTooShort = arguments.size() == 1 && type.type->isVector() &&
                            arguments[0]->type->isVector() &&
                            conversionCost(arguments[0]->type, type.type) == NoConversion;
    if (arguments.size() == 1 && !isTooShort)
        return checkCast(checker, loc, type, arguments[0]);
    if (!checkObjectHasSize(checker, {.loc = loc, .type = type}))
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
        return checker.fail(loc, diag::WrongElementCount, type.type, static_cast<int64_t>(needed),
                            static_cast<int64_t>(given));
    Expr* result = makeFromLeaves(checker, loc, type.type, arguments);
    if (checker.dialect().hasDistinctMinTypes && result->type->isPrimitive() &&
        result->type->scalar != Scalar::Bool && checker.notes.typeOf(result).precision != type.precision)
        result = checker.sema.makeWithPrecision(result, type.precision);
    return result;
}

Expr* withPrecisionOf(const Checker& checker, Expr* result, Arguments operands) {
    const Scalar scalar = result->type->scalar;
    if (!checker.dialect().hasDistinctMinTypes || !result->type->isPrimitive() || scalar == Scalar::Bool ||
        result->isLiteral())
        return result;
    Precision widest = Precision::None;
    for (const Expr* operand : operands) {
        const Scalar own = operand->type->scalar;
        if (own == Scalar::Bool || isFloat(own) != isFloat(scalar) || isLiteralTyped(operand))
            continue;
        widest =
            std::max(widest, operand->precision == Precision::None ? Precision::High : operand->precision);
    }
    result->precision = widest;
    return result;
}

} // namespace shale::core::hlsl
