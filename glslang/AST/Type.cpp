// Makes each type once.
#include "glslang/AST/Type.h"

#include "glslang/AST/Expr.h"

#include <algorithm>

namespace shale::core {
namespace {

constexpr uint64_t SaturatedCount = uint64_t{1} << 62;
// Up to here, a scan of the members beats a hash lookup.
constexpr uint32_t FewMembers = 16;

uint64_t saturatingProduct(uint64_t count, uint32_t factor) {
    return factor != 0 && count > SaturatedCount / factor ? SaturatedCount : count * factor;
}

uint8_t deeper(const Type* inner) {
    return static_cast<uint8_t>(std::min(inner->nesting + 1, UINT8_MAX));
}

Flags<Holds> holdsOf(Scalar scalar) {
    switch (scalar) {
    case Scalar::Bool: return Holds::Bool;
    case Scalar::Int8:
    case Scalar::Uint8: return {Holds::Integer, Holds::Int8};
    case Scalar::Int16:
    case Scalar::Uint16: return {Holds::Integer, Holds::Int16};
    case Scalar::Int:
    case Scalar::Uint: return Holds::Integer;
    case Scalar::Int64:
    case Scalar::Uint64: return {Holds::Integer, Holds::Int64};
    case Scalar::Half: return {Holds::Float, Holds::Half};
    case Scalar::Float: return Holds::Float;
    case Scalar::Double: return {Holds::Float, Holds::Double};
    default: return {Holds::Float, Holds::SmallFloat};
    }
}

bool isSameOperand(const TypeOperand& left, const TypeOperand& right) {
    return left.type == right.type && left.isLiteral == right.isLiteral &&
           isSameExpression(left.value, right.value);
}

bool isSameType(const Type& left, const Type& right) {
    return left.kind == right.kind && left.scalar == right.scalar && left.columns == right.columns &&
           left.size == right.size && left.element == right.element && left.image == right.image &&
           left.byteSize == right.byteSize && left.byteAlignment == right.byteAlignment &&
           left.staysVector == right.staysVector && isSameExpression(left.sizeExpr, right.sizeExpr) &&
           (left.kind == TypeKind::Intrinsic || left.spelling == right.spelling) &&
           std::equal(left.operands.begin(), left.operands.end(), right.operands.begin(),
                      right.operands.end(), isSameOperand);
}

uint32_t hashOf(const Type& type) {
    uint32_t hash = hashCombine(type.size, static_cast<unsigned>(type.kind) << 16 |
                                               static_cast<unsigned>(type.scalar) << 8 | type.columns);
    hash = hashCombine(hash, type.element ? type.element->id : 0);
    for (const TypeOperand& operand : type.operands)
        if (operand.value && operand.value->isConstant())
            hash = hashCombine(hash, operand.value->constant->id);
    return hashCombine(hash, static_cast<unsigned>(type.image.dim));
}

uint32_t memberHash(const Struct* record, const Name* name) {
    return hashCombine(name->hash(), record->type->id);
}

} // namespace

bool formatFits(spv::ImageFormat format, Scalar sampled) {
    using enum spv::ImageFormat;
    // clang-format off
    switch (format) {
    case Absent: case Unknown: return true;
    case Rgba32i: case Rgba16i: case Rgba8i: case R32i: case Rg32i: case Rg16i: case Rg8i: case R16i: case R8i:
        return sampled == Scalar::Int;
    case Rgba32ui: case Rgba16ui: case Rgba8ui: case R32ui: case Rg32ui: case Rg16ui: case Rg8ui: case R16ui:
    case R8ui: case Rgb10a2ui:
        return sampled == Scalar::Uint;
    case R64i: return sampled == Scalar::Int64;
    case R64ui: return sampled == Scalar::Uint64;
    default: return isFloat(sampled);
    }
    // clang-format on
}

unsigned ImageShape::dimensions() const {
    switch (dim) {
    case spv::Dim::Dim1D:
    case spv::Dim::Buffer: return 1;
    case spv::Dim::Dim3D:
    case spv::Dim::Cube: return 3;
    default: return 2;
    }
}

const Type* TypeTable::intern(const Type& type) {
    const uint32_t hash = hashOf(type);
    if (const Type* known =
            table_.find(hash, [&type](const Type* other) { return isSameType(type, *other); }))
        return known;
    Type* made = arena_.make<Type>(type);
    made->id = count_++;
    made->operands = arena_.copy(type.operands);
    if (made->isOpaque())
        made->holds.add(Holds::Opaque);
    made->scalarCount = std::max<uint64_t>(made->scalarCount, 1);
    table_.insert(hash, made);
    return made;
}

const Type* TypeTable::simple(TypeKind kind) {
    if (kind != TypeKind::Void)
        return intern({.kind = kind});
    if (!void_)
        void_ = intern({.kind = kind});
    return void_;
}

const Type* TypeTable::makeScalar(Scalar scalar) {
    return scalars_[static_cast<unsigned>(scalar)] =
               intern({.kind = TypeKind::Scalar, .scalar = scalar, .holds = holdsOf(scalar)});
}

const Type* TypeTable::makeVector(Scalar element, uint32_t size, Expr* sizeExpr, bool staysVector) {
    const Type* type = intern({.kind = TypeKind::Vector,
                               .scalar = element,
                               .size = size,
                               .holds = holdsOf(element),
                               .staysVector = staysVector,
                               .scalarCount = size,
                               .element = scalar(element),
                               .sizeExpr = sizeExpr});
    if (size - 1 < 4 && !sizeExpr && !staysVector)
        vectors_[static_cast<unsigned>(element)][size - 1] = type;
    return type;
}

const Type* TypeTable::matrix(Scalar element, uint32_t columns, uint32_t rows) {
    return intern({.kind = TypeKind::Matrix,
                   .scalar = element,
                   .columns = static_cast<uint8_t>(columns),
                   .size = rows,
                   .holds = holdsOf(element) | Holds::Matrix,
                   .scalarCount = uint64_t{columns} * rows,
                   .element = vector(element, rows)});
}

const Type* TypeTable::withOtherScalar(const Type* shape, Scalar element) {
    if (shape->isInvalid())
        return shape;
    switch (shape->kind) {
    case TypeKind::Scalar: return scalar(element);
    case TypeKind::Vector:
        return shape->staysVector ? longVector(element, 1) : vector(element, shape->size, shape->sizeExpr);
    case TypeKind::Matrix: return matrix(element, shape->columns, shape->size);
    default: assert(shape->isCooperative()); return parameterized(shape->kind, element, shape->operands);
    }
}

const Type* TypeTable::array(const Type* element, uint32_t size, Expr* sizeExpr) {
    if (element->isInvalid())
        return element;
    Flags<Holds> holds = element->holds | Holds::Array;
    if (size == Type::Unsized)
        holds.add(Holds::UnsizedArray);
    if (sizeExpr)
        holds.add(Holds::SpecSizedArray);
    return intern({.kind = TypeKind::Array,
                   .nesting = deeper(element),
                   .size = size,
                   .holds = holds,
                   .scalarCount = saturatingProduct(element->scalarCount, std::max(size, 1U)),
                   .element = element,
                   .sizeExpr = sizeExpr});
}

const Type* TypeTable::image(const Type* texel, Scalar sampled, ImageShape shape) {
    return intern({.kind = TypeKind::Image, .scalar = sampled, .element = texel, .image = shape});
}

const Type* TypeTable::sampler(bool isShadow) {
    return intern({.kind = TypeKind::Sampler, .image = {.isShadow = isShadow}});
}

const Type* TypeTable::sampledImage(const Type* image) {
    return intern(
        {.kind = TypeKind::SampledImage, .scalar = image->scalar, .element = image, .image = image->image});
}

const Type* TypeTable::reference(const Type* target, uint32_t alignment) {
    return intern(
        {.kind = TypeKind::Reference, .size = alignment, .holds = Holds::Reference, .element = target});
}

const Type* TypeTable::buffer(const Type* block, Name* spelling) {
    return intern({.kind = TypeKind::Buffer, .element = block, .spelling = spelling});
}

const Type* TypeTable::parameterized(TypeKind kind, Scalar element, std::span<const TypeOperand> operands) {
    const Flags<Holds> holds =
        kind == TypeKind::Tensor ? Flags<Holds>() : holdsOf(element) | Holds::Cooperative;
    return intern(
        {.kind = kind, .scalar = element, .holds = holds, .element = scalar(element), .operands = operands});
}

const Type* TypeTable::intrinsic(Name* spelling, uint32_t opcode, std::span<const TypeOperand> operands,
                                 uint32_t byteSize, uint32_t byteAlignment) {
    uint8_t nesting = 0;
    for (const TypeOperand& operand : operands)
        if (operand.type)
            nesting = std::max(nesting, deeper(operand.type));
    return intern({.kind = TypeKind::Intrinsic,
                   .nesting = nesting,
                   .size = opcode,
                   .spelling = spelling,
                   .operands = operands,
                   .byteSize = byteSize,
                   .byteAlignment = byteAlignment});
}

Struct* TypeTable::declareStruct(Name* name, SourceLoc loc) {
    auto* record = arena_.make<Struct>(name, loc);
    record->type = arena_.make<Type>(
        Type{.kind = TypeKind::Struct, .id = count_++, .holds = Holds::Struct, .record = record});
    return record;
}

const Type* TypeTable::finishStruct(Struct* record) {
    // The table made this type, and it is not keyed by its summary.
    Type* type = const_cast<Type*>(record->type);
    type->holds = Holds::Struct;
    type->scalarCount = record->members.empty() ? 1 : 0;
    type->nesting = 1;
    for (uint32_t i = 0; i < record->members.size(); ++i) {
        const Member& member = record->members[i];
        type->holds.add(member.type->holds);
        type->scalarCount = std::min(type->scalarCount + member.type->scalarCount, SaturatedCount);
        type->nesting = std::max(type->nesting, deeper(member.type));
        if (record->members.size() > FewMembers && member.name && !findIndexed(record, member.name))
            members_.insert(memberHash(record, member.name), arena_.make<MemberEntry>(record, i));
    }
    record->indexedMembers = record->members.size() > FewMembers ? record->members.size() : 0;
    return type;
}

const TypeTable::MemberEntry* TypeTable::findIndexed(const Struct* record, const Name* name) const {
    return members_.find(memberHash(record, name), [&](const MemberEntry* entry) {
        return entry->record == record && entry->index < record->members.size() &&
               record->members[entry->index].name == name;
    });
}

int32_t TypeTable::findMember(const Struct* record, const Name* name) const {
    if (record->indexedMembers != 0)
        if (const MemberEntry* entry = findIndexed(record, name))
            return static_cast<int32_t>(entry->index);
    for (uint32_t i = record->indexedMembers; i < record->members.size(); ++i)
        if (record->members[i].name == name)
            return static_cast<int32_t>(i);
    return Unset;
}

} // namespace shale::core
