// Offsets in a descriptor heap (SPV_EXT_descriptor_heap). Data lies by the scalar rules, but only the driver
// knows how large a descriptor is, so offsets are specialization constants.
#pragma once

#include "SPIRV/GlslangToSpv/TypeEmitter.h"

#include <unordered_map>

namespace shale::core::spirv {

class HeapLayout {
public:
    HeapLayout(Builder& builder, TypeEmitter& types) : builder_(builder), types_(types) {}

    // The type of a descriptor as it lies in the heap.
    Id descriptorType(const Type* type, Form form);
    // `descriptorSize` overrides the driver's size for the descriptors in `type`, unless it is Unset.
    Id strideOf(const Type* element, Form form, int32_t descriptorSize);
    Id offsetOf(const Struct& record, Form form, uint32_t member);

    // 32-bit unsigned arithmetic, done as early as its operands allow.
    Id combine(spv::Op opcode, Id left, Id right);

private:
    struct Extent {
        Id size;
        Id alignment;
    };
    struct StructExtent {
        Extent whole;
        std::vector<Id> offsets;
    };

    Extent extentOf(const Type* type, Form form, int32_t descriptorSize);
    const StructExtent& extentOf(const Struct& record, Form form);
    Id roundUp(Id value, Id alignment);
    Id larger(Id left, Id right);

    Builder& builder_;
    TypeEmitter& types_;
    std::unordered_map<uint64_t, StructExtent> structs_;
};

} // namespace shale::core::spirv
