// The layout rules of GL_EXT_structured_descriptor_heap, in which a descriptor aligns to its own size.
#include "SPIRV/GlslangToSpv/HeapLayout.h"

namespace shale::core::spirv {

Id HeapLayout::descriptorType(const Type* type, Form form) {
    if (!type->is(TypeKind::Buffer))
        return types_.get(type, form);
    return builder_.type(spv::Op::TypeBufferEXT,
                         {word(types_.storageClassOfBlock(type->element->record->qualifiers.storage))});
}

Id HeapLayout::combine(spv::Op opcode, Id left, Id right) {
    const auto isLiteral = [this](Id id) { return builder_.opcodeOf(id) == spv::Op::Constant; };
    if (isLiteral(left) && isLiteral(right)) {
        const uint32_t first = builder_.operandOf(left, 0);
        const uint32_t second = builder_.operandOf(right, 0);
        if (opcode == spv::Op::UDiv)
            return builder_.uintConstant(first / second);
        return builder_.uintConstant(opcode == spv::Op::IAdd ? first + second : first * second);
    }
    return builder_.computeEarliest(opcode, types_.scalar(Scalar::Uint), left, right);
}

Id HeapLayout::roundUp(Id value, Id alignment) {
    if (value == builder_.uintConstant(0) || value == alignment)
        return value;
    const Id ceiling =
        combine(spv::Op::IAdd, combine(spv::Op::IAdd, value, builder_.uintConstant(UINT32_MAX)), alignment);
    return combine(spv::Op::IMul, combine(spv::Op::UDiv, ceiling, alignment), alignment);
}

Id HeapLayout::larger(Id left, Id right) {
    const Id isLeft = builder_.specConstantOp(spv::Op::UGreaterThan, builder_.boolType(), {left, right});
    return builder_.specConstantOp(spv::Op::Select, types_.scalar(Scalar::Uint), {isLeft, left, right});
}

HeapLayout::Extent HeapLayout::extentOf(const Type* type, Form form, int32_t descriptorSize) {
    if (type->isArray()) {
        const Id stride = strideOf(type->element, form, descriptorSize);
        return {combine(spv::Op::IMul, stride, builder_.uintConstant(type->size)),
                extentOf(type->withoutArrays(), form, descriptorSize).alignment};
    }
    if (!type->holds.has(Holds::Opaque)) {
        const TypeLayout layout = types_.layouts.layoutOf(type, form.layout);
        return {builder_.uintConstant(static_cast<uint32_t>(layout.size)),
                builder_.uintConstant(layout.alignment)};
    }
    if (type->isStruct())
        return extentOf(*type->record, form).whole;
    const Id uint = types_.scalar(Scalar::Uint);
    const Id size = descriptorSize != Unset
                        ? builder_.uintConstant(static_cast<uint32_t>(descriptorSize))
                        : builder_.constant(spv::Op::ConstantSizeOfEXT, uint, {descriptorType(type, form)});
    return {size, size};
}

const HeapLayout::StructExtent& HeapLayout::extentOf(const Struct& record, Form form) {
    const uint64_t key = uint64_t{record.type->id} << 1 | word(form.layout.isRowMajor);
    if (const auto known = structs_.find(key); known != structs_.end())
        return known->second;
    StructExtent extent{{builder_.uintConstant(0), builder_.uintConstant(1)}, {}};
    for (const Member& member : record.members) {
        const Extent own = extentOf(member.type, form.forMember(member), member.qualifiers.descriptorSize);
        const int32_t given = member.qualifiers.offset;
        extent.offsets.push_back(given != Unset ? builder_.uintConstant(word(given))
                                                : roundUp(extent.whole.size, own.alignment));
        extent.whole = {combine(spv::Op::IAdd, extent.offsets.back(), own.size),
                        larger(extent.whole.alignment, own.alignment)};
    }
    return structs_[key] = std::move(extent);
}

Id HeapLayout::strideOf(const Type* element, Form form, int32_t descriptorSize) {
    const Extent extent = extentOf(element, form, descriptorSize);
    return roundUp(extent.size, extent.alignment);
}

Id HeapLayout::offsetOf(const Struct& record, Form form, uint32_t member) {
    return extentOf(record, form).offsets[member];
}

} // namespace shale::core::spirv
