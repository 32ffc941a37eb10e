// Precision qualifiers and their defaults (ESSL 3.20, section 4.7).
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

#include <ranges>

namespace shale::core::glsl {
namespace {

// The type whose default precision applies; null for a type that has no precision.
const Type* governingType(Unit& unit, const Type* type) {
    type = type->withoutArrays();
    if (type->isPrimitive() && bitWidth(type->scalar) == 32 && type->scalar != Scalar::Bool)
        return unit.types.scalar(isFloat(type->scalar) ? Scalar::Float : Scalar::Int);
    // A texture follows the combined sampler that it can be part of.
    if (type->is(TypeKind::Image) && !type->image.isStorage)
        return unit.types.sampledImage(type);
    const bool hasPrecision = type->is(TypeKind::Image) || type->is(TypeKind::SampledImage) ||
                              type->is(TypeKind::Sampler) || type->is(TypeKind::AtomicCounter);
    return hasPrecision ? type : nullptr;
}

Precision predeclaredPrecision(const Unit& unit, const Type* type) {
    if (!unit.isEs() || type->is(TypeKind::AtomicCounter))
        return Precision::High;
    if (type->isScalar() && unit.stage() != Stage::Fragment)
        return Precision::High;
    if (type->isScalar())
        return type->scalar == Scalar::Int ? Precision::Medium : Precision::None;
    const ImageShape& shape = type->image;
    const bool isPlain = !shape.isArrayed && !shape.isMultisampled && !shape.isShadow && !shape.isStorage;
    const bool isLow = type->is(TypeKind::SampledImage) && type->scalar == Scalar::Float && isPlain &&
                       (shape.dim == spv::Dim::Dim2D || shape.dim == spv::Dim::Cube);
    return isLow ? Precision::Low : Precision::None;
}

void setDefault(Unit& unit, const Type* type, Precision precision) {
    const uint32_t depth = unit.scopes.depth();
    std::erase_if(unit.precisions,
                  [&](const DefaultPrecision& entry) { return entry.type == type && entry.depth == depth; });
    unit.precisions.push_back({type, precision, depth});
}

} // namespace

bool obeysPrecision(const Unit& unit) {
    return unit.isEs() || unit.isVulkan() || unit.isOn(Switch::NV_desktop_lowp_mediump);
}

void checkDefaultPrecision(Unit& unit, SourceLoc loc, WordToken keyword, TypeSpecifier specifier) {
    const Type* type = specifier.type;
    if (keyword.meaning.keyword->word != Word::Precision)
        unit.report(loc, diag::NotPrecision, keyword.name);
    else if (type->is(TypeKind::AtomicCounter) && keyword.meaning.keyword->precision != Precision::High)
        unit.report(loc, diag::CounterPrecision);
    else if (const Type* governing = governingType(unit, type);
             governing == type || (governing && type->isOpaque()))
        setDefault(unit, governing, keyword.meaning.keyword->precision);
    else if (!type->isInvalid())
        unit.report(loc, diag::NoDefaultPrecision, type);
}

Precision checkPrecision(Unit& unit, SourceLoc loc, const Type* type, Precision written) {
    if (written == Precision::None && !obeysPrecision(unit))
        return written;
    const Type* governing = governingType(unit, type);
    if (!governing) {
        const Type* element = type->withoutArrays();
        const bool isNumber = element->isPrimitive() && element->scalar != Scalar::Bool;
        if (written != Precision::None && !type->isInvalid() && (obeysPrecision(unit) || !isNumber))
            unit.report(loc, diag::TakesNoPrecision, type);
        return Precision::None;
    }
    if (!obeysPrecision(unit))
        return Precision::None;
    if (written != Precision::None) {
        if (governing->is(TypeKind::AtomicCounter) && written != Precision::High)
            unit.report(loc, diag::CounterPrecision);
        return written;
    }
    for (const DefaultPrecision& entry : std::views::reverse(unit.precisions))
        if (entry.type == governing)
            return entry.precision;
    if (const Precision predeclared = predeclaredPrecision(unit, governing); predeclared != Precision::None)
        return predeclared;
    if (unit.options.relaxedErrors)
        unit.report(loc, diag::PrecisionAssumed, type);
    else
        unit.report(loc, diag::PrecisionMissing, type);
    // Without this, every number that follows would repeat the message.
    if (governing->isScalar())
        unit.precisions.insert(unit.precisions.begin(), {governing, Precision::Medium, Scopes::GlobalDepth});
    return Precision::Medium;
}

} // namespace shale::core::glsl
