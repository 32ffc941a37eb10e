// Which parts of a value are wanted, as one bit for each field that is no struct. A short array of numbers
// has a bit for each element, since each may be an input of its own. Other arrays count as their element.
#pragma once

#include "glslang/AST/Expr.h"

#include <algorithm>
#include <vector>

namespace shale::core {

using FieldMask = uint64_t;
inline constexpr FieldMask AllFields = UINT64_MAX;

inline bool hasBitPerElement(const Type* type) {
    constexpr uint32_t Longest = 8;
    return type->isArray() && type->element->isPrimitive() && !type->sizeExpr && type->size > 1 &&
           type->size <= Longest;
}

// The bit of the element that an Index node selects, or 0 if that is not one bit.
inline FieldMask elementBit(const Expr& node) {
    const bool isKnown = hasBitPerElement(node.operand(0)->type) && node.operand(1)->isConstant();
    return isKnown ? FieldMask{1} << (node.operand(1)->constant->asInteger() & 63) : 0;
}

// Fields past the last bit share it, which only ever keeps more alive.
class FieldNumbering {
public:
    // The bits of member `index` within its struct's mask, as a mask of the member's own type.
    FieldMask narrow(FieldMask whole, const Type* structType, uint32_t index) {
        const auto [first, count] = rangeOf(structType, index);
        if (first + count < Bits)
            return whole >> first & ((FieldMask{1} << count) - 1);
        return whole >> first != 0 ? AllFields : 0;
    }

    FieldMask widen(FieldMask part, const Type* structType, uint32_t index) {
        const auto [first, count] = rangeOf(structType, index);
        if (first + count < Bits)
            return (part & ((FieldMask{1} << count) - 1)) << first;
        return part != 0 ? AllFields << first : 0;
    }

private:
    static constexpr unsigned Bits = 64;

    std::pair<unsigned, unsigned> rangeOf(const Type* structType, uint32_t index) {
        const std::vector<uint8_t>& starts = startsOf(structType);
        return {std::min<unsigned>(starts[index], Bits - 1),
                starts[index + 1] == Bits ? Bits : starts[index + 1] - starts[index]};
    }

    const std::vector<uint8_t>& startsOf(const Type* structType) {
        if (structType->id >= starts_.size() || starts_[structType->id].empty()) {
            std::vector<uint8_t> starts{0};
            for (const Member& member : structType->record->members) {
                const Type* inner = member.type;
                while (inner->isArray() && !hasBitPerElement(inner))
                    inner = inner->element;
                const unsigned count = inner->isStruct()  ? std::max<unsigned>(startsOf(inner).back(), 1)
                                       : inner->isArray() ? inner->size
                                                          : 1;
                starts.push_back(static_cast<uint8_t>(std::min(starts.back() + count, Bits)));
            }
            starts_.resize(std::max<size_t>(starts_.size(), structType->id + 1));
            starts_[structType->id] = std::move(starts);
        }
        return starts_[structType->id];
    }

    std::vector<std::vector<uint8_t>> starts_; // By type id.
};

} // namespace shale::core
