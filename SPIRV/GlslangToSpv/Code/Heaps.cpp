// Descriptors and data in a descriptor heap. The heap is one untyped variable, and a place in it is a
// position: an index for a plain array of descriptors, and otherwise a number of bytes.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "glslang/Support/Limits.h"

namespace shale::core::spirv {
namespace {

// An image in a heap has no variable for its memory qualifiers, so they go on a block around its array.
Id qualifiedBlock(FunctionEmitter& fn, Id array, QualifierSet memory) {
    bool isNew = false;
    const Id block =
        fn.builder.type(spv::Op::TypeStruct, {array}, static_cast<uint32_t>(memory.bits()), &isNew);
    if (isNew) {
        fn.builder.decorate(block, spv::Decoration::Block);
        fn.builder.add(Section::Annotations, spv::Op::MemberDecorateIdEXT,
                       {block, 0, word(spv::Decoration::OffsetIdEXT), fn.builder.uintConstant(0)});
        Decorator(fn.emitter, block, 0).addMemory(memory);
    }
    return block;
}

} // namespace

Place placeInHeap(FunctionEmitter& fn, const Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    Place place{.kind = Place::Kind::Heap,
                .storage = spv::StorageClass::UniformConstant,
                .form = variable.type->isBlock() ? Form::ofBlock(*variable.type->record)
                                                 : Form{.format = qualifiers.format},
                .base = fn.emitter.globals.heapOf(qualifiers.builtIn, fn.instance),
                .type = variable.type,
                .memory = qualifiers.flags & MemoryQualifiers};
    HeapPosition position{.offset = fn.builder.uintConstant(0)};
    if (Expr* start = variable.initializer)
        position.offset = fn.plain.convert({emitValue(fn, start), start->type},
                                           fn.emitter.context.types.scalar(Scalar::Uint));
    if (!variable.type->isBlock()) {
        const Type* descriptor = variable.type->withoutArrays();
        const Id stride = fn.emitter.heapLayout.strideOf(descriptor, place.form, qualifiers.descriptorSize);
        fn.emitter.requirements.needVersion(2, "a descriptor heap");
        bool isNew = false;
        position.array =
            fn.builder.type(spv::Op::TypeRuntimeArray,
                            {fn.emitter.heapLayout.descriptorType(descriptor, place.form)}, stride, &isNew);
        if (isNew)
            fn.builder.add(Section::Annotations, spv::Op::DecorateId,
                           {position.array, word(spv::Decoration::ArrayStrideIdEXT), stride});
    }
    place.heap = fn.emitter.arena.make<HeapPosition>(position);
    return place;
}

Place placeOfHeapMember(FunctionEmitter& fn, Place base, uint32_t index) {
    const Struct& record = *base.type->record;
    const Member& member = record.members[index];
    const Id offset = fn.emitter.heapLayout.combine(spv::Op::IAdd, base.heap->offset,
                                                    fn.emitter.heapLayout.offsetOf(record, base.form, index));
    base.heap = fn.emitter.arena.make<HeapPosition>(
        HeapPosition{.offset = offset, .descriptorSize = member.qualifiers.descriptorSize});
    base.type = member.type;
    base.form = base.form.forMember(member);
    base.memory.add(member.qualifiers.flags & MemoryQualifiers);
    return base;
}

Place placeOfHeapElement(FunctionEmitter& fn, Place base, Id index) {
    const Type* whole = base.type;
    // The columns of a row-major matrix are not in one piece.
    if (!whole->isArray())
        return placeOfElement(fn, Place::ofValue(loadFromHeap(fn, base), whole), index);
    HeapPosition position = *base.heap;
    const Id stride =
        position.array != 0
            ? fn.builder.uintConstant(static_cast<uint32_t>(whole->element->scalarCount))
            : fn.emitter.heapLayout.strideOf(whole->element, base.form, position.descriptorSize);
    if (fn.builder.operandOf(fn.builder.typeOf(index), 0) != 32)
        index = fn.builder.compute(spv::Op::UConvert, fn.types.scalar(Scalar::Uint), {index});
    const Id step = stride == fn.builder.uintConstant(1)
                        ? index
                        : fn.emitter.heapLayout.combine(spv::Op::IMul, index, stride);
    position.offset = position.offset == fn.builder.uintConstant(0)
                          ? step
                          : fn.emitter.heapLayout.combine(spv::Op::IAdd, position.offset, step);
    base.heap = fn.emitter.arena.make<HeapPosition>(position);
    base.type = whole->element;
    return base;
}

Id pointerIntoHeap(FunctionEmitter& fn, const Place& place) {
    Id array = place.heap->array;
    if (array == 0) {
        fn.emitter.requirements.add(spv::Capability::Int8);
        bool isNew = false;
        array = fn.builder.type(spv::Op::TypeRuntimeArray, {fn.types.scalar(Scalar::Uint8)}, 1, &isNew);
        if (isNew)
            fn.builder.decorate(array, spv::Decoration::ArrayStride, {1});
    }
    const Id pointer = fn.emitter.types.untypedPointer(place.storage);
    if (!place.type->is(TypeKind::Image) || place.memory.empty())
        return fn.builder.compute(spv::Op::UntypedAccessChainKHR, pointer,
                                  {array, place.base, place.heap->offset});
    const Id block = qualifiedBlock(fn, array, place.memory);
    return fn.builder.compute(spv::Op::UntypedAccessChainKHR, pointer,
                              {block, place.base, fn.builder.intConstant(0), place.heap->offset});
}

Id loadFromHeap(FunctionEmitter& fn, const Place& place) {
    const Type* type = place.type;
    if (type->is(TypeKind::Buffer)) {
        const Struct& block = *type->element->record;
        fn.types.requireStorage(block.type, block.qualifiers.storage,
                                fn.types.storageClassOfBlock(block.qualifiers.storage));
        const Id descriptor = pointerIntoHeap(fn, place);
        const Id pointer = fn.builder.compute(spv::Op::BufferPointerEXT, fn.types.get(type), {descriptor});
        if (block.qualifiers.storage == Storage::Buffer)
            Decorator(fn.emitter, pointer).addMemory(place.memory | block.qualifiers.flags);
        return pointer;
    }
    if (type->isAggregate()) {
        if (holdsResource(type) || type->scalarCount > limits::InstructionWords ||
            type->holds.has(Holds::UnsizedArray)) {
            fn.emitter.report(diag::HeapReadWhole, type);
            return fn.builder.undefined(fn.builder.boolType());
        }
        std::vector<Id> parts(type->partCount());
        for (uint32_t i = 0; i < parts.size(); ++i)
            parts[i] = loadFrom(fn, placeOfPart(fn, place, i));
        return fn.plain.compose(type, parts);
    }
    if (!type->isMatrix()) {
        const Id pointer = pointerIntoHeap(fn, place);
        const Id stored = fn.builder.compute(spv::Op::Load, fn.types.get(type, place.form), {pointer});
        return changeForm(fn, stored, type, place.form, {});
    }
    const bool byRows = place.form.layout.isRowMajor;
    const Type* stored =
        byRows ? fn.emitter.context.types.matrix(type->scalar, type->size, type->columns) : type;
    Place vectors = place;
    vectors.type = fn.emitter.context.types.array(stored->element, stored->columns);
    const Id matrix =
        fn.plain.perColumn(stored, [&](uint32_t i) { return loadFrom(fn, placeOfPart(fn, vectors, i)); });
    return byRows ? fn.plain.compute(spv::Op::Transpose, type, {matrix}) : matrix;
}

} // namespace shale::core::spirv
