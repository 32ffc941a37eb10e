// The packing rules: OpenGL 4.6 section 7.6.2.2, Vulkan's "Offset and Stride Assignment", and Direct3D's
// registers.
#include "glslang/AST/Layout.h"

#include <algorithm>
#include <bit>

namespace shale::core {
namespace {

constexpr uint32_t RegisterBytes = 16;
constexpr uint64_t SaturatedSize = uint64_t{1} << 60;

uint64_t roundUp(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

bool alignsToScalars(Packing packing) {
    return packing == Packing::Scalar || packing == Packing::PaddedScalar;
}

bool padsToRegisters(Packing packing) {
    return packing != Packing::Std430 && packing != Packing::RelaxedStd430 &&
           packing != Packing::VulkanStd430 && !alignsToScalars(packing);
}

bool relaxesVectors(Packing packing, Scalar scalar) {
    if (packing == Packing::RelaxedStd140 || packing == Packing::RelaxedStd430 ||
        packing == Packing::HlslConstants)
        return bitWidth(scalar) <= 32;
    return packing == Packing::VulkanStd140 || packing == Packing::VulkanStd430 ||
           packing == Packing::DirectXConstants;
}

// The packing that decides how much room a struct takes.
Packing packingForSize(Packing packing) {
    if (packing == Packing::RelaxedStd430)
        return Packing::Std430;
    return packing == Packing::RelaxedStd140 || packing == Packing::HlslConstants ? Packing::Std140 : packing;
}

uint32_t bytesOf(Scalar scalar) {
    return (bitWidth(scalar) + 7) / 8;
}

TypeLayout vectorLayout(Scalar scalar, uint32_t size, Packing packing) {
    const uint32_t alignedAs = alignsToScalars(packing) ? 1 : std::bit_ceil(std::min(size, 4U));
    const uint32_t most = packing == Packing::DirectXConstants ? RegisterBytes : UINT32_MAX;
    return {uint64_t{bytesOf(scalar)} * size, std::min(bytesOf(scalar) * alignedAs, most)};
}

TypeLayout arrayLayout(TypeLayout element, uint32_t count, Packing packing) {
    const uint32_t alignment =
        padsToRegisters(packing) ? std::max(element.alignment, RegisterBytes) : element.alignment;
    // SPIR-V has no stride of 0, even for a struct without members.
    const uint64_t stride = roundUp(std::max<uint64_t>(element.size, 1), alignment);
    if (count == 0)
        return {0, alignment, stride};
    const bool padsLast = packing != Packing::Scalar && packing != Packing::DirectXConstants &&
                          packing != Packing::HlslConstants;
    const uint64_t size = stride > SaturatedSize / count
                              ? SaturatedSize
                              : stride * (count - 1) + (padsLast ? stride : element.size);
    return {size, alignment, stride};
}

bool straddlesRegisters(uint64_t offset, uint64_t size) {
    return size <= RegisterBytes ? offset / RegisterBytes != (offset + size - 1) / RegisterBytes
                                 : offset % RegisterBytes != 0;
}

} // namespace

bool liesAsVector(const Type* type, LayoutRules rules) {
    if (!type->isMatrix())
        return type->isScalarOrVector();
    if (rules.packing == Packing::DirectXConstants)
        return (rules.isRowMajor ? type->size : type->columns) == 1;
    return type->columns == 1 || type->size == 1;
}

LayoutRules LayoutRules::of(const Struct& block) {
    return {block.qualifiers.packing, block.qualifiers.matrixOrder == MatrixOrder::RowMajor};
}

LayoutRules LayoutRules::forMember(const Member& member) const {
    const MatrixOrder order = member.qualifiers.matrixOrder;
    const bool entersStruct = packing == Packing::HlslGlobals && member.type->withoutArrays()->isStruct();
    return {entersStruct ? Packing::HlslConstants : packing,
            order == MatrixOrder::Inherit ? isRowMajor : order == MatrixOrder::RowMajor};
}

TypeLayout LayoutCalculator::layoutOf(const Type* type, LayoutRules rules) {
    if (liesAsVector(type, rules))
        return vectorLayout(type->scalar, type->components(), rules.packing);
    if (type->byteSize != 0)
        return {type->byteSize, std::max(type->byteAlignment, 1U)};
    switch (type->kind) {
    case TypeKind::Matrix: {
        const bool byRows = rules.isRowMajor;
        return arrayLayout(vectorLayout(type->scalar, byRows ? type->columns : type->size, rules.packing),
                           byRows ? type->size : type->columns, rules.packing);
    }
    case TypeKind::Array: return arrayLayout(layoutOf(type->element, rules), type->size, rules.packing);
    case TypeKind::Struct:
        return structLayout(*type->record, {packingForSize(rules.packing), rules.isRowMajor}).whole;
    case TypeKind::AtomicCounter: return {4, 4};
    // An address, or a bindless handle.
    default: return {8, 8};
    }
}

const LayoutCalculator::StructLayout& LayoutCalculator::structLayout(const Struct& record,
                                                                     LayoutRules rules) {
    const uint32_t hash = hashCombine(record.type->id, static_cast<unsigned>(rules.packing));
    if (const StructLayout* known = structs_.find(hash, [&](const StructLayout* other) {
            return other->record == &record && other->rules == rules;
        }))
        return *known;

    const std::span<uint64_t> offsets = arena_.makeArray<uint64_t>(record.members.size());
    uint32_t alignment = padsToRegisters(rules.packing) ? RegisterBytes : 1;
    uint64_t next = 0;
    uint64_t end = 0;
    for (uint32_t i = 0; i < record.members.size(); ++i) {
        const Member& member = record.members[i];
        const TypeLayout layout = layoutOf(member.type, rules.forMember(member));
        alignment = std::max(alignment, layout.alignment);
        if (member.qualifiers.offset != Unset) {
            next = static_cast<uint64_t>(member.qualifiers.offset);
        } else if (liesAsVector(member.type, rules.forMember(member)) &&
                   relaxesVectors(rules.packing, member.type->scalar)) {
            next = roundUp(next, bytesOf(member.type->scalar));
            if (straddlesRegisters(next, layout.size))
                next = roundUp(next, RegisterBytes);
        } else {
            next = roundUp(next, layout.alignment);
        }
        if (member.qualifiers.align > 0)
            next = roundUp(next, static_cast<uint64_t>(member.qualifiers.align));
        offsets[i] = next;
        next = std::min(next + layout.size, SaturatedSize);
        end = std::max(end, next);
    }
    const bool padsEnd = rules.packing != Packing::Scalar && rules.packing != Packing::DirectXConstants;
    const auto* made = arena_.make<StructLayout>(
        &record, rules, TypeLayout{padsEnd ? roundUp(end, alignment) : end, alignment}, end, offsets);
    structs_.insert(hash, made);
    return *made;
}

std::span<const uint64_t> LayoutCalculator::memberOffsets(const Struct& record, LayoutRules rules) {
    return structLayout(record, rules).offsets;
}

uint64_t LayoutCalculator::unpaddedSize(const Struct& record, LayoutRules rules) {
    return structLayout(record, rules).end;
}

uint32_t locationCount(const Type* type, bool wideVectorsTakeOne) {
    // Far beyond any device. It also bounds the walk over structs that double at each level.
    constexpr uint64_t Most = 1U << 20;
    if (type->scalarCount > Most * 4)
        return Most;
    uint64_t count = 0;
    if (type->isArray()) {
        count = uint64_t{std::max(type->size, 1U)} * locationCount(type->element, wideVectorsTakeOne);
    } else if (type->isStruct()) {
        for (const Member& member : type->record->members)
            count += locationCount(member.type, wideVectorsTakeOne);
    } else if (type->isMatrix() && !liesAsVector(type, {})) {
        count = uint64_t{type->columns} * locationCount(type->element, wideVectorsTakeOne);
    } else {
        count = type->isPrimitive() && bitWidth(type->scalar) == 64 && type->components() > 2 &&
                        !wideVectorsTakeOne
                    ? 2
                    : 1;
    }
    return static_cast<uint32_t>(std::min(count, Most));
}

} // namespace shale::core
