// Classifies types and ranks the implicit conversions between them.
#include "hlsl/Check/TypeRules.h"

#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::hlsl {

namespace {

// The HLSL specification, [Overload.ICS.Rank]: truncation is worse than any conversion, which is worse than
// any promotion, which is worse than extending a scalar. Each step outweighs any sum of the ones before.
constexpr Cost Reshape = LeastConversion;
constexpr Cost Extension = Cost{1} << 12;
constexpr Cost Promotion = Cost{1} << 20;
constexpr Cost Conversion = Cost{1} << 28;
constexpr Cost Narrowing = Cost{1} << 40;
constexpr Cost Truncation = Cost{1} << 52;

// Orders the scalar types as the usual arithmetic conversions do. The gaps make a conversion to a nearer type
// cheaper: 'int' prefers 'uint' to 'int64_t', and that to 'float'.
int positionOf(Scalar scalar) {
    switch (scalar) {
    case Scalar::Bool: return 0;
    case Scalar::Int16: return 6;
    case Scalar::Uint16: return 7;
    case Scalar::Int: return 10;
    case Scalar::Uint: return 11;
    case Scalar::Int64: return 20;
    case Scalar::Uint64: return 21;
    case Scalar::Half: return 50;
    case Scalar::Float: return 60;
    default: return 70;
    }
}

// A minimum-precision type counts as narrower than the type that stands for it in the module.
int narrownessOf(Precision precision) {
    switch (precision) {
    case Precision::Low: return 3;
    case Precision::Medium: return 2;
    case Precision::Half: return 1;
    default: return 0;
    }
}

Cost scalarCost(Scalar from, Scalar to, Precision fromPrecision = Precision::None,
                Precision toPrecision = Precision::None) {
    const int fromNarrowness = narrownessOf(fromPrecision);
    const int toNarrowness = narrownessOf(toPrecision);
    if (from == to && fromNarrowness == toNarrowness)
        return 0;
    const int step = positionOf(to) - positionOf(from);
    const int widening =
        static_cast<int>(bitWidth(to)) - toNarrowness - (static_cast<int>(bitWidth(from)) - fromNarrowness);
    const auto distance = static_cast<Cost>(std::abs(step) + std::abs(toNarrowness - fromNarrowness));
    const bool isSameKind = isFloat(from) == isFloat(to) && from != Scalar::Bool && to != Scalar::Bool;
    if (isSameKind && widening > 0 && isSignedInteger(from) == isSignedInteger(to))
        return Promotion * distance;
    const bool losesBits = from != Scalar::Bool && widening < 0;
    if (step > 0 && !losesBits)
        return Conversion * distance;
    if (isSameKind && !losesBits)
        return Conversion * (distance + 1);
    return Narrowing * distance;
}

bool isLinear(const Type* type) {
    return type->columns == 1 || type->size == 1;
}

Cost shapeCost(const Type* from, const Type* to) {
    if (from->kind == to->kind && from->size == to->size && from->columns == to->columns)
        return 0;
    if (from->components() == 1)
        return to->components() == 1 ? Reshape : Extension;
    if (to->components() == 1)
        return Truncation * 2;
    if (from->kind == to->kind)
        return to->size <= from->size && to->columns <= from->columns ? Truncation : NoConversion;
    if (from->components() == to->components())
        return isLinear(from) && isLinear(to) ? Reshape : Conversion;
    return isLinear(from) && isLinear(to) && to->components() < from->components() ? Truncation
                                                                                   : NoConversion;
}

Cost arrayCost(const Type* from, const Type* to) {
    if (from->element == to->element && (to->isUnsizedArray() || from->size == to->size))
        return Reshape;
    if (from->size != to->size || from->holds.has(Holds::Opaque) || from->scalarCount != to->scalarCount)
        return NoConversion;
    return conversionCost(from->element, to->element);
}

uint64_t roundUp(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace

Family familyOf(const Type* type) {
    switch (type->kind) {
    case TypeKind::Image:
        if (type->image.dim == spv::Dim::SubpassData)
            return Family::SubpassInput;
        return type->image.isStorage ? Family::RWTexture : Family::Texture;
    case TypeKind::SampledImage: return Family::SampledTexture;
    case TypeKind::Sampler: return type->image.isShadow ? Family::ComparisonSampler : Family::Sampler;
    case TypeKind::AccelerationStructure: return Family::AccelerationStructure;
    case TypeKind::RayQuery: return Family::RayQuery;
    case TypeKind::Buffer:
    case TypeKind::Reference: return infoOf(type->element).family;
    case TypeKind::Struct: return infoOf(type).family;
    default: return Family::None;
    }
}

bool hasCounter(const Type* type) {
    type = type->withoutArrays();
    if (!type->is(TypeKind::Buffer))
        return false;
    const Family family = familyOf(type);
    return family == Family::RWStructuredBuffer || family == Family::AppendBuffer ||
           family == Family::ConsumeBuffer;
}

bool isRasterizerOrdered(const Type* type) {
    if (type->is(TypeKind::Buffer))
        return type->element->record->qualifiers.has(Qualifier::Coherent);
    return type->is(TypeKind::Image) && type->image.flavour == ObjectType::RasterizerOrdered;
}

const Type* elementOf(const Type* object) {
    switch (object->kind) {
    case TypeKind::Image: return object->element;
    case TypeKind::SampledImage: return object->element->element;
    case TypeKind::Struct: return infoOf(object).arguments[0].type.type;
    default: return infoOf(object->element).arguments[0].type.type;
    }
}

bool isUserStruct(const Type* type) {
    return type->isStruct() && infoOf(type).family == Family::None;
}

uint64_t leafCount(const Type* type) {
    if (type->isArray())
        return leafCount(type->element) * type->size;
    if (type->isStruct())
        return infoOf(type).leafCount;
    return type->isPrimitive() ? type->components() : 1;
}

bool isStream(const Type* type) {
    const Family family = familyOf(type);
    return family == Family::PointStream || family == Family::LineStream || family == Family::TriangleStream;
}

bool hasExplicitLayout(const Struct& record) {
    return std::ranges::any_of(record.members, [](const Member& member) {
        const Type* inner = member.type->withoutArrays();
        return member.qualifiers.offset != Unset || inner->is(TypeKind::Intrinsic) ||
               (inner->isStruct() && infoOf(inner).hasExplicitLayout);
    });
}

uint64_t partsInAll(const Type* type) {
    if (type->isArray())
        return std::min(partsInAll(type->element) * type->size + 1, limits::TypeScalars);
    return type->isStruct() ? infoOf(type).partsInAll + 1 : 1;
}

int32_t distanceToBase(const Type* derived, const Type* base) {
    for (int32_t distance = 0; derived->isStruct(); ++distance) {
        const StructInfo& info = infoOf(derived);
        if (derived == base || info.viewOf == base)
            return distance;
        if (info.fields.empty() || info.fields[0].kind != Field::Kind::Base)
            return Unset;
        derived = derived->part(0);
    }
    return Unset;
}

uint32_t coordinateCount(const ImageShape& shape) {
    return shape.dimensions() + (shape.isArrayed ? 1 : 0);
}

uint32_t packedAlignment(const Type* type) {
    type = type->withoutArrays();
    if (type->byteSize != 0)
        return type->byteAlignment;
    if (type->isPrimitive())
        return bitWidth(type->scalar) / 8;
    return type->isStruct() ? infoOf(type).packedAlignment : 8;
}

uint64_t packedSize(const Type* type) {
    if (type->isPrimitive())
        return uint64_t{type->components()} * bitWidth(type->scalar) / 8;
    if (type->isArray())
        return packedOffset(packedSize(type->element), type->element) * type->size;
    if (type->byteSize != 0)
        return type->byteSize;
    return type->isStruct() ? infoOf(type).packedSize : 8;
}

Cost conversionCost(const Type* from, const Type* to) {
    if (from == to)
        return 0;
    if (from->isPrimitive() && to->isPrimitive()) {
        const Cost shape = shapeCost(from, to);
        return shape == NoConversion ? shape : shape + scalarCost(from->scalar, to->scalar);
    }
    if (from->isArray() && to->isArray())
        return arrayCost(from, to);
    if (from->isStruct() && to->isStruct()) {
        const int32_t distance = distanceToBase(from, to);
        return distance == Unset ? NoConversion : Conversion * static_cast<Cost>(distance);
    }
    if (from->is(TypeKind::Reference) && to->is(TypeKind::Reference) && from->element == to->element)
        return from->size == 0 || to->size == 0 ? Reshape
                                                : NoConversion; // One was declared before its target.
    if (familyOf(from) == Family::HeapEntry && to->isOpaque() && !to->is(TypeKind::RayQuery))
        return Conversion;
    return NoConversion;
}

Cost conversionCost(const DeclaredType& from, const DeclaredType& to) {
    if (!from.type->isPrimitive() || !to.type->isPrimitive())
        return conversionCost(from.type, to.type);
    const Cost shape = shapeCost(from.type, to.type);
    if (shape == NoConversion)
        return shape;
    const Cost cost = scalarCost(from.type->scalar, to.type->scalar, from.precision, to.precision);
    // DXC would rather narrow an integer than make a float of it, though it likes a change of sign better
    // yet.
    constexpr Cost PastWiderIntegers = 20;
    if (cost >= Narrowing && isInteger(from.type->scalar) && isInteger(to.type->scalar))
        return shape + Conversion * (PastWiderIntegers + cost / Narrowing);
    return shape + cost;
}

Cost literalCost(const Type* from, const DeclaredType& to) {
    const Scalar scalar = to.type->scalar;
    if (!to.type->isPrimitive() || scalar == Scalar::Bool || (isFloat(from->scalar) && !isFloat(scalar)))
        return conversionCost(from, to.type);
    // Less than any promotion of another argument, and least for the literal's own type.
    const bool isWidthKept = bitWidth(scalar) == bitWidth(from->scalar) && to.precision == Precision::None;
    const int rank =
        (isFloat(scalar) != isFloat(from->scalar) ? 8 : 0) + (isWidthKept ? 0 : 2) +
        (bitWidth(scalar) > bitWidth(from->scalar) || isWidthKept ? 0 : 2 + narrownessOf(to.precision)) +
        (isUnsignedInteger(scalar) != isUnsignedInteger(from->scalar) ? 1 : 0);
    return shapeCost(from, to.type) + LeastConversion * static_cast<Cost>(rank);
}

Cost tieBreakCost(const DeclaredType& from, const DeclaredType& to) {
    return (from.precision != to.precision ? 1U : 0U) + (from.enumeration != to.enumeration ? 2U : 0U) +
           (from.rayFlags != to.rayFlags ? 1U : 0U);
}

Cost outputCost(const DeclaredType& parameter, const DeclaredType& argument) {
    if (familyOf(parameter.type) == Family::HeapEntry)
        return NoConversion;
    const bool areStructs = parameter.type->isStruct() && argument.type->isStruct();
    const Cost cost = areStructs ? conversionCost(argument.type, parameter.type)
                                 : conversionCost(parameter.type, argument.type);
    return cost == NoConversion ? cost : cost + tieBreakCost(argument, parameter);
}

bool isTruncation(const Type* from, const Type* to) {
    return from->isPrimitive() && to->isPrimitive() && to->components() < from->components();
}

Scalar commonScalar(Scalar left, Scalar right) {
    return positionOf(left) >= positionOf(right) ? left : right;
}

const Type* commonShape(TypeTable& types, const Type* left, const Type* right) {
    if (right->components() == 1)
        return left->isScalar() ? right : left;
    if (left->components() == 1)
        return right;
    if (left->isMatrix() && right->isMatrix()) {
        const Type* shape = types.matrix(left->scalar, std::min(left->columns, right->columns),
                                         std::min(left->size, right->size));
        return shape->components() > 1 ? shape : nullptr;
    }
    if (shapeCost(right, left) != NoConversion)
        return left;
    return shapeCost(left, right) != NoConversion ? right : nullptr;
}

uint64_t packedOffset(uint64_t end, const Type* member) {
    return roundUp(end, packedAlignment(member));
}

uint32_t hashArguments(uint32_t seed, TemplateArguments arguments) {
    for (const TemplateArgument& argument : arguments)
        seed = hashCombine(seed, argument.value ? argument.value->id : argument.type.type->id);
    return seed;
}

bool areSameArguments(TemplateArguments left, TemplateArguments right) {
    return std::ranges::equal(
        left, right, [](const TemplateArgument& a, const TemplateArgument& b) { return a.isSameAs(b); });
}

const Type* withElement(TypeTable& types, const Type* shape, const Type* element) {
    return shape->isArray()
               ? types.array(withElement(types, shape->element, element), shape->size, shape->sizeExpr)
               : element;
}

} // namespace shale::core::hlsl
