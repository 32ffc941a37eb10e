// Where a value is, before it is known whether it will be read, written or pointed to.
#pragma once

#include "SPIRV/GlslangToSpv/TypeEmitter.h"

#include <algorithm>

namespace shale::core::spirv {

// One index of an access chain. Places share the steps that they have in common.
struct Step {
    const Step* previous = nullptr;
    Id index = 0;
};

struct HeapPosition {
    Id offset = 0; // In elements of `array`, or in bytes if that is 0.
    Id array = 0;
    int32_t descriptorSize = Unset;
};

struct Place {
    enum class Kind : uint8_t {
        Value,   // `base` is the value itself.
        Pointer, // `base` points into `storage`, and the steps lead on from there.
        Texel,   // The steps lead into a texel of a storage image.
        Heap,    // `base` is a descriptor heap.
    };

    Kind kind = Kind::Value;
    bool isNonUniform = false;
    // `type` is a column of a matrix that is an array of rows, and the steps lead only to that matrix.
    bool isScattered = false;
    // Components of the vector that the steps lead to; none if `swizzle.count` is 0.
    Swizzle swizzle{};
    spv::StorageClass storage = spv::StorageClass::Function;
    Form form;
    Id base = 0;
    Id column = 0; // The index of a scattered column; 0 if the matrix has no other.
    // The address of physical memory is a multiple of the lowest bit set here.
    uint32_t offsetBits = 0;
    const Type* type = nullptr; // Where the steps lead, before the swizzle.
    const Step* last = nullptr;
    QualifierSet memory;
    const struct TexelAddress* texel = nullptr;
    const HeapPosition* heap = nullptr;
    const Variable* global = nullptr; // If `base` is one.
    const Struct* block = nullptr;    // The innermost block that the steps lead into.

    static Place ofValue(Id value, const Type* type) { return {.base = value, .type = type}; }
    static Place ofLocal(Id pointer, const Type* type) {
        return {.kind = Kind::Pointer, .base = pointer, .type = type};
    }

    bool isPointer() const { return kind == Kind::Pointer; }
    // Whether a pointer to exactly this can be made.
    bool isContiguous() const { return swizzle.count == 0 && !isScattered; }
    // Whether only this invocation can see the memory.
    bool isOwn() const {
        return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private;
    }
};

// The indices of its access chain.
inline WordList stepsOf(const Place& place) {
    WordList indices;
    for (const Step* step = place.last; step; step = step->previous)
        indices.push(step->index);
    std::ranges::reverse(indices);
    return indices;
}

// The operands of a texture access, evaluated.
struct TexelAddress {
    const Expr* node = nullptr;
    Place image;
    std::array<Id, TextureOperandCount> operands{};

    Id operator[](TextureOperand name) const { return operands[static_cast<size_t>(name)]; }
    Id& operator[](TextureOperand name) { return operands[static_cast<size_t>(name)]; }
};

} // namespace shale::core::spirv
