// Constructors (GLSL 4.60, section 5.4) and initializers (section 4.1.11).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Target.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// Fills the open sizes of `declared` from `actual`, as far as both are arrays.
const Type* withSizesOf(Unit& unit, const Type* declared, const Type* actual) {
    if (!declared->isArray() || !actual->isArray() || !declared->holds.has(Holds::UnsizedArray))
        return declared;
    const Type* sized = declared->isUnsizedArray() ? actual : declared;
    return unit.types.array(withSizesOf(unit, declared->element, actual->element), sized->size,
                            sized->sizeExpr);
}

// Converting a storage-only type to or from a full one of the same kind needs no arithmetic extension.
bool checkSmallTypes(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    const Type* first = arguments[0]->type;
    if (arguments.size() == 1 && type->isScalarOrVector() && first->kind == type->kind &&
        (isFloat(first->scalar) == isFloat(type->scalar) || bitWidth(first->scalar) < 32) &&
        first->scalar != Scalar::Bool && type->scalar != Scalar::Bool)
        return true;
    if (bitWidth(type->scalar) >= 32 && type->isPrimitive())
        return true;
    const bool convertsOneValue =
        arguments.size() == 1 && type->isScalarOrVector() && first->kind == type->kind;
    return requireArithmetic(unit, loc, type,
                             convertsOneValue ? Strictness::Tolerated : Strictness::Required);
}

Expr* constructPrimitive(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    uint32_t supplied = 0;
    for (const Expr* argument : arguments) {
        const Scalar from = argument->type->scalar;
        const bool isNarrowWithBool = (isNarrowFloat(from) && type->scalar == Scalar::Bool) ||
                                      (from == Scalar::Bool && isNarrowFloat(type->scalar));
        if (!argument->type->isPrimitive() || (isNarrowWithBool && !argument->isConstant()))
            return unit.fail(loc, diag::BadConstructorArgument, type, argument->type);
        if (isMicroscaling(type->scalar) && from != type->scalar && !argument->isConstant() &&
            unit.isVulkan())
            return unit.fail(loc, diag::MicroscalingConversion, type);
        if (supplied >= type->components())
            return unit.fail(loc, diag::ConstructorCount, "too many arguments", type);
        if (type->isMatrix() && argument->type->isMatrix() && arguments.size() > 1)
            return unit.fail(loc, diag::ConstructorCount, "a matrix must be the only argument", type);
        supplied += argument->type->components();
    }
    Expr* first = arguments[0];
    const bool isFromScalar = arguments.size() == 1 && first->type->isScalar();
    if (type->isMatrix() && first->type->isMatrix() && !unit.isEs())
        unit.require(loc, When::Glsl120, "constructing a matrix from a matrix");
    if (type->isMatrix() && (isFromScalar || first->type->isMatrix()))
        return unit.sema.makeMatrixOnIdentity(loc, type, first);
    if (isFromScalar)
        return unit.sema.makeCast(loc, first, type);
    if (supplied < type->components())
        return unit.fail(loc, diag::TooFewComponents, type, supplied, type->components());
    return unit.sema.makeFromScalars(loc, type, arguments);
}

Expr* constructAggregate(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    if (type->isArray()) {
        unit.require(loc, When::ArrayValues, "an array constructor");
        const auto count = static_cast<uint32_t>(arguments.size());
        type = withSizesOf(unit, type, unit.types.array(arguments[0]->type, count));
    }
    if (type->holds.hasAny({Holds::UnsizedArray, Holds::SpecSizedArray}) &&
        (type->isStruct() || !type->sizeExpr))
        return unit.fail(loc, diag::BadConstructorArgument, type, arguments[0]->type);
    if (arguments.size() != type->partCount())
        return unit.fail(loc, diag::ConstructorCount,
                         arguments.size() < type->partCount() ? "too few arguments" : "too many arguments",
                         type);
    const std::span<Expr*> parts = unit.arena.copy(arguments);
    for (uint32_t i = 0; i < parts.size(); ++i)
        parts[i] = checkConversion(unit, loc, parts[i], type->part(i), "a constructor");
    return unit.sema.makeComposite(loc, type, parts);
}

// GL_KHR_vulkan_glsl: a texture and a sampler make a combined sampler. Its own type says if it compares
// depths.
Expr* constructSampler(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    ImageShape shape = type->image;
    shape.isShadow = false;
    const Type* texture = unit.types.image(type->element->element, type->scalar, shape);
    if (arguments.size() != 2 || arguments[0]->type != texture || !arguments[1]->type->is(TypeKind::Sampler))
        return unit.fail(loc, diag::BadSamplerConstructor, type,
                         quoted(unit.context.diagnostics.spell(texture)) +
                             " and 'sampler' or 'samplerShadow'");
    Expr* combined = unit.sema.makeBinary(loc, Op::CombineSampler, arguments[0], arguments[1]);
    if (!combined->isInvalid())
        combined->type = type;
    return combined;
}

bool isAddress(Unit& unit, const Type* type) {
    return type == unit.types.vector(Scalar::Uint, 2) || type->isScalarOf(Scalar::Uint64);
}

// Conversions between handles and the integers that hold them; null if this is none.
Expr* tryHandleConversion(Unit& unit, SourceLoc loc, const Type* type, Expr* value) {
    const auto isTexture = [](const Type* other) {
        return other->is(TypeKind::SampledImage) || other->is(TypeKind::Image);
    };
    if (type->is(TypeKind::Reference) || value->type->is(TypeKind::Reference))
        return tryReferenceConversion(unit, loc, value, type);
    if (type->is(TypeKind::AccelerationStructure) && isAddress(unit, value->type))
        return unit.sema.makeCast(loc, value, type);
    const Type* uvec2 = unit.types.vector(Scalar::Uint, 2);
    if (unit.has(When::Bindless) && ((isTexture(type) && (value->type == uvec2 || value->type == type)) ||
                                     (type == uvec2 && isTexture(value->type))))
        return unit.sema.makeCast(loc, value, type);
    return nullptr;
}

Expr* construct(Unit& unit, SourceLoc loc, const Type* type, Arguments arguments) {
    if (arguments.empty())
        return unit.fail(loc, diag::ConstructorCount, "there are no arguments", type);
    if (type->isCooperative() ||
        (type->isVector() && (type->sizeExpr || arguments[0]->type->is(TypeKind::CooperativeVector)))) {
        Expr* built = tryGenericConstruction(unit, loc, type, arguments);
        return built ? built : unit.fail(loc, diag::BadConstructorArgument, type, arguments[0]->type);
    }
    if (type->isScalar() && arguments.size() == 1 && arguments[0]->type->is(TypeKind::CooperativeVector))
        return unit.sema.makeConvert(loc, unit.sema.makePart(loc, arguments[0], 0), type->scalar);
    if (!checkSmallTypes(unit, loc, type, arguments))
        return unit.sema.makeInvalid();
    if (arguments.size() == 1 && !type->isAggregate() &&
        !(type->isPrimitive() && arguments[0]->type->isPrimitive()))
        if (Expr* converted = tryHandleConversion(unit, loc, type, arguments[0]))
            return converted;
    if (type->isPrimitive())
        return constructPrimitive(unit, loc, type, arguments);
    if (type->isAggregate() && (!type->holds.has(Holds::Opaque) || unit.has(When::Bindless)))
        return constructAggregate(unit, loc, type, arguments);
    if (type->is(TypeKind::SampledImage) && unit.isVulkan())
        return constructSampler(unit, loc, type, arguments);
    if (type->is(TypeKind::Reference) || type->is(TypeKind::AccelerationStructure))
        return unit.fail(loc, diag::BadConstructorArgument, type, arguments[0]->type);
    unit.report(loc, diag::NotConstructible, type);
    adviseReplacement(unit, loc, unit.context.sources.spellingAt(loc));
    return unit.sema.makeInvalid();
}

Expr* checkInitializerList(Unit& unit, const Type* type, const Initializer& list) {
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix())
        return unit.fail(list.loc, diag::NotListInitializable, type);
    const uint32_t count = list.items.size();
    if (!type->isUnsizedArray() && count != type->partCount())
        return unit.fail(list.loc, diag::InitializerCount, type, type->partCount(), count);
    const std::span<Expr*> parts = unit.arena.makeArray<Expr*>(count);
    for (uint32_t i = 0; i < count; ++i) {
        // The first element settles the inner sizes for the rest.
        const bool followsFirst = type->isArray() && i > 0 && !parts[0]->isInvalid();
        parts[i] = checkInitializer(unit, followsFirst ? parts[0]->type : type->part(i), *list.items[i]);
    }
    if (anyInvalid(parts))
        return unit.sema.makeInvalid();
    if (type->isArray())
        type = withSizesOf(unit, type, unit.types.array(parts[0]->type, count));
    return unit.sema.makeComposite(list.loc, type, parts);
}

} // namespace

Expr* checkConstructor(Unit& unit, SourceLoc loc, TypeSpecifier specifier, Arguments arguments) {
    // None of the rules below can refuse a vector of constants. Taking it first saves 8% on a large table.
    if (bitWidth(specifier.type->scalar) >= 32)
        if (Expr* constant = unit.sema.tryConstantVector(loc, specifier.type, arguments))
            return constant;
    const auto isUnreadable = [&](Expr* argument) { return checkReadable(unit, loc, argument)->isInvalid(); };
    if (specifier.type->isInvalid() || std::ranges::any_of(arguments, isUnreadable))
        return unit.sema.makeInvalid();
    if (specifier.definesStruct)
        return unit.fail(loc, diag::NotConstructible, specifier.type);
    Expr* result = construct(unit, loc, specifier.type, arguments);
    // A constructor that changes nothing is still not something to assign to.
    const bool isPlace = result->is(ExprKind::Variable) || result->isAccess();
    if (isPlace && !result->isConstantOrSpecializable() && !result->type->isOpaque())
        return unit.sema.makeComma(loc, unit.sema.makeInt(loc, 0), result);
    return result;
}

Expr* checkCast(Unit& unit, SourceLoc loc, TypeSpecifier specifier, Expr* operand) {
    if (!unit.require(loc, When::Casts, "a cast"))
        return unit.sema.makeInvalid();
    return checkConstructor(unit, loc, specifier, {&operand, 1});
}

Expr* checkNonUniform(Unit& unit, SourceLoc loc, Expr* operand) {
    if (operand->type->isVoid())
        return unit.fail(loc, diag::NotConstructible, operand->type);
    return unit.sema.makeUnary(loc, Op::NonUniform, checkReadable(unit, loc, operand));
}

ExprList checkVoidArguments(Unit& unit, SourceLoc loc, const Type* type) {
    if (type->isVoid())
        return {};
    return appended(unit, ExprList{},
                    type->isInvalid() ? unit.sema.makeInvalid()
                                      : unit.fail(loc, diag::NotTypeArgument, type));
}

Expr* checkInitializer(Unit& unit, const Type* type, const Initializer& initializer) {
    const SourceLoc loc = initializer.loc;
    if (Expr* value = initializer.value)
        return checkConversion(unit, loc, checkReadable(unit, loc, value, Strictness::Required),
                               withSizesOf(unit, type, value->type), "an initializer");
    if (type->isInvalid())
        return unit.sema.makeInvalid();
    if (!initializer.items.empty())
        return checkInitializerList(unit, type, initializer);
    if (!unit.require(loc, When::NullInitializers, "an empty initializer"))
        return unit.sema.makeInvalid();
    if (type->holds.hasAny({Holds::UnsizedArray, Holds::Opaque, Holds::Reference}))
        return unit.fail(loc, diag::NotListInitializable, type);
    return unit.sema.makeZero(loc, type);
}

} // namespace shale::core::glsl
