// Implicit conversions and their ranking (GLSL 4.60, sections 4.1.10 and 6.1;
// GL_EXT_shader_explicit_arithmetic_types).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Support/Catalogue/Expressions.h"

namespace shale::core::glsl {
namespace {

bool isStorageOnly(const Unit& unit, Scalar scalar) {
    if (bitWidth(scalar) >= 32)
        return false;
    if (isFloat(scalar))
        return !unit.has(When::HalfMath);
    return !unit.has(bitWidth(scalar) == 8 ? When::Int8Math : When::Int16Math);
}

// Among 'bool', the integers and the three ordinary floats.
bool widens(Scalar from, Scalar to) {
    if (from == Scalar::Bool || to == Scalar::Bool || (isFloat(from) && !isFloat(to)))
        return false;
    return bitWidth(from) < bitWidth(to) ||
           (bitWidth(from) == bitWidth(to) && (isFloat(to) || isUnsignedInteger(to)));
}

// Of two targets of a conversion, the one with the lower rank is the better.
unsigned rankOf(Scalar scalar) {
    if (isFloat(scalar))
        return (scalar == Scalar::BFloat16 ? 512 : 256) + bitWidth(scalar);
    return 2 * bitWidth(scalar) + (isUnsignedInteger(scalar) ? 1 : 0);
}

// GL_NV_gpu_shader5, GL_ARB_gpu_shader_int64 and AMD's 16-bit types leave some conversions out.
bool vendorsConvert(const Unit& unit, Scalar from, Scalar to) {
    if (isStorageOnly(unit, from) || isStorageOnly(unit, to) ||
        (isUnsignedInteger(from) && isSignedInteger(to)))
        return false;
    return bitWidth(to) >= 32 || (bitWidth(from) == 16 && unit.isOn(Switch::AMD_gpu_shader_int16));
}

bool isPromotion(Scalar from, Scalar to) {
    return isInteger(from) ? to == Scalar::Int && bitWidth(from) < 32 : to == Scalar::Double;
}

} // namespace

bool convertsImplicitly(const Unit& unit, Scalar from, Scalar to) {
    if (from == to)
        return true;
    if (isNarrowFloat(from) || isNarrowFloat(to))
        return isNarrowFloat(from) && widensImplicitly(from, to);
    if (!unit.has(When::ImplicitConversions) || !widens(from, to))
        return false;
    if (from == Scalar::Int && to == Scalar::Uint)
        return unit.has(When::SignedToUnsigned);
    return vendorsConvert(unit, from, to) || unit.has(When::SizedConversions);
}

bool convertsImplicitly(const Unit& unit, const Type* from, const Type* to) {
    return from == to ||
           (from->isPrimitive() && to->isPrimitive() && unit.types.withScalar(from, to->scalar) == to &&
            convertsImplicitly(unit, from->scalar, to->scalar));
}

Expr* tryConvert(Unit& unit, Expr* value, const Type* to) {
    if (value->type == to)
        return value;
    if (value->isInvalid() || to->isInvalid())
        return unit.sema.makeInvalid();
    return convertsImplicitly(unit, value->type, to) ? unit.sema.makeConvert(value->loc, value, to->scalar)
                                                     : nullptr;
}

Expr* checkConversion(Unit& unit, SourceLoc loc, Expr* value, const Type* to, Text purpose) {
    Expr* converted = tryConvert(unit, checkReadable(unit, loc, value), to);
    if (converted)
        return converted;
    unit.report(loc, diag::NoConversion, value->type, to, purpose);
    adviseOnConversion(unit, loc, value->type, to);
    return unit.sema.makeInvalid();
}

Scalar commonScalar(const Unit& unit, Scalar left, Scalar right) {
    if (left == right || convertsImplicitly(unit, right, left))
        return left;
    return convertsImplicitly(unit, left, right) ? right : Scalar::None;
}

bool isBetterConversion(const Type* from, const Type* first, const Type* second) {
    if (first == second || from == second)
        return false;
    if (from == first)
        return true;
    const Scalar source = from->scalar;
    if (isFloat(first->scalar) && isFloat(second->scalar))
        return rankOf(first->scalar) < rankOf(second->scalar);
    if (isPromotion(source, first->scalar) != isPromotion(source, second->scalar))
        return isPromotion(source, first->scalar);
    // The core language ranks int to uint level with int to float, which leaves such a call ambiguous.
    const bool isCoreChoice = source == Scalar::Int &&
                              (first->scalar == Scalar::Uint || second->scalar == Scalar::Uint) &&
                              (isFloat(first->scalar) || isFloat(second->scalar));
    return !isCoreChoice && rankOf(first->scalar) < rankOf(second->scalar);
}

bool checkSmallArithmetic(Unit& unit, SourceLoc loc, const Type* type, Strictness strictness) {
    if (type->withoutArrays()->isOpaque())
        return true;
    // A 'spirv_type' can spell the components, with no extension for their type.
    if (type->withoutArrays()->isCooperative() && unit.has(When::SpirvIntrinsics))
        return true;
    // Where the name of the type has been refused, its uses add nothing.
    if (unit.context.diagnostics.hasErrors() && !unit.has(When::Half) && !unit.has(When::Int16) &&
        !unit.has(When::Int8))
        return false;
    const auto check = [&](Holds kind, ConditionId condition, Text use) {
        if (!type->holds.has(kind))
            return true;
        return strictness == Strictness::Required ? unit.require(loc, condition, use)
                                                  : unit.tolerate(loc, condition, use);
    };
    return check(Holds::Half, When::HalfMath, "this use of a 16-bit float") &&
           check(Holds::Int16, When::Int16Math, "this use of a 16-bit integer") &&
           check(Holds::Int8, When::Int8Math, "this use of an 8-bit integer");
}

} // namespace shale::core::glsl
