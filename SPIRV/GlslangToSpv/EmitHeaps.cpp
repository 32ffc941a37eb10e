// Descriptors and data in a descriptor heap. The heap is one untyped variable, and a place in it is a
// position: an index for a plain array of descriptors, and otherwise a number of bytes.
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/Support/Limits.h"

namespace shale::core::spirv {

using spv::Capability;

bool isInHeap(const Variable& variable) {
    const spv::BuiltIn builtIn = variable.qualifiers.builtIn;
    return builtIn == spv::BuiltIn::ResourceHeapEXT || builtIn == spv::BuiltIn::SamplerHeapEXT;
}

Id Walker::untypedPointer(spv::StorageClass storage) {
    requirements_.add(Capability::UntypedPointersKHR);
    return builder_.type(spv::Op::TypeUntypedPointerKHR, {word(storage)});
}

Id Walker::heapVariable(spv::BuiltIn which) {
    const bool holdsSamplers = which == spv::BuiltIn::SamplerHeapEXT;
    Id& id = heaps_[holdsSamplers ? 1 : 0];
    if (id == 0) {
        constexpr auto Storage = spv::StorageClass::UniformConstant;
        requirements_.add(Capability::DescriptorHeapEXT);
        id =
            builder_.uniqueDeclaration(spv::Op::UntypedVariableKHR, untypedPointer(Storage), {word(Storage)});
        globals_.push_back({id, Storage});
        builder_.name(id, holdsSamplers ? "sampler_heap" : "resource_heap");
        builder_.decorate(id, spv::Decoration::BuiltIn, {word(which)});
    }
    useGlobal(id);
    return id;
}

Place Walker::placeInHeap(const Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    Place place{.kind = Place::Kind::Heap,
                .storage = spv::StorageClass::UniformConstant,
                .form = variable.type->isBlock() ? Form::ofBlock(*variable.type->record)
                                                 : Form{.format = qualifiers.format},
                .base = heapVariable(qualifiers.builtIn),
                .type = variable.type,
                .memory = qualifiers.flags & MemoryQualifiers};
    HeapPosition position{.offset = builder_.uintConstant(0)};
    if (Expr* start = variable.initializer)
        position.offset = convert({value(start), start->type}, context_.types.scalar(Scalar::Uint));
    if (!variable.type->isBlock()) {
        const Type* descriptor = variable.type->withoutArrays();
        const Id stride = heapLayout_.strideOf(descriptor, place.form, qualifiers.descriptorSize);
        requirements_.needVersion(2, "a descriptor heap");
        bool isNew = false;
        position.array = builder_.type(spv::Op::TypeRuntimeArray,
                                       {heapLayout_.descriptorType(descriptor, place.form)}, stride, &isNew);
        if (isNew)
            builder_.add(Section::Annotations, spv::Op::DecorateId,
                         {position.array, word(spv::Decoration::ArrayStrideIdEXT), stride});
    }
    place.heap = arena_.make<HeapPosition>(position);
    return place;
}

Place Walker::heapMember(Place base, uint32_t index) {
    const Struct& record = *base.type->record;
    const Member& member = record.members[index];
    const Id offset =
        heapLayout_.combine(spv::Op::IAdd, base.heap->offset, heapLayout_.offsetOf(record, base.form, index));
    base.heap = arena_.make<HeapPosition>(
        HeapPosition{.offset = offset, .descriptorSize = member.qualifiers.descriptorSize});
    base.type = member.type;
    base.form = base.form.forMember(member);
    base.memory.add(member.qualifiers.flags & MemoryQualifiers);
    return base;
}

Place Walker::heapElement(Place base, Id index) {
    const Type* whole = base.type;
    // The columns of a row-major matrix are not in one piece.
    if (!whole->isArray())
        return element(Place::ofValue(loadFromHeap(base), whole), index);
    HeapPosition position = *base.heap;
    const Id stride = position.array != 0
                          ? builder_.uintConstant(static_cast<uint32_t>(whole->element->scalarCount))
                          : heapLayout_.strideOf(whole->element, base.form, position.descriptorSize);
    if (builder_.operandOf(builder_.typeOf(index), 0) != 32)
        index = builder_.compute(spv::Op::UConvert, types_.scalar(Scalar::Uint), {index});
    const Id step =
        stride == builder_.uintConstant(1) ? index : heapLayout_.combine(spv::Op::IMul, index, stride);
    position.offset = position.offset == builder_.uintConstant(0)
                          ? step
                          : heapLayout_.combine(spv::Op::IAdd, position.offset, step);
    base.heap = arena_.make<HeapPosition>(position);
    base.type = whole->element;
    return base;
}

Id Walker::pointerIntoHeap(const Place& place) {
    Id array = place.heap->array;
    if (array == 0) {
        requirements_.add(Capability::Int8);
        bool isNew = false;
        array = builder_.type(spv::Op::TypeRuntimeArray, {types_.scalar(Scalar::Uint8)}, 1, &isNew);
        if (isNew)
            builder_.decorate(array, spv::Decoration::ArrayStride, {1});
    }
    return builder_.compute(spv::Op::UntypedAccessChainKHR, untypedPointer(place.storage),
                            {array, place.base, place.heap->offset});
}

Id Walker::loadFromHeap(const Place& place) {
    const Type* type = place.type;
    if (type->is(TypeKind::Buffer)) {
        const Struct& block = *type->element->record;
        types_.requireStorage(block.type, block.qualifiers.storage,
                              types_.storageClassOfBlock(block.qualifiers.storage));
        const Id pointer =
            builder_.compute(spv::Op::BufferPointerEXT, types_.get(type), {pointerIntoHeap(place)});
        if (block.qualifiers.storage == Storage::Buffer)
            Decorator(services_, pointer).addMemory(place.memory | block.qualifiers.flags);
        return pointer;
    }
    if (type->isAggregate()) {
        if (holdsResource(type) || type->scalarCount > limits::InstructionWords ||
            type->holds.has(Holds::UnsizedArray)) {
            reportInexpressible("reading '" + context_.diagnostics.spell(type) + "' from a heap as a whole");
            return builder_.undefined(builder_.boolType());
        }
        std::vector<Id> parts(type->partCount());
        for (uint32_t i = 0; i < parts.size(); ++i)
            parts[i] = load(part(place, i));
        return compose(type, parts);
    }
    if (!type->isMatrix()) {
        const Id stored =
            builder_.compute(spv::Op::Load, types_.get(type, place.form), {pointerIntoHeap(place)});
        return changeForm(stored, type, place.form, {});
    }
    const bool byRows = place.form.layout.isRowMajor;
    const Type* stored = byRows ? context_.types.matrix(type->scalar, type->size, type->columns) : type;
    Place vectors = place;
    vectors.type = context_.types.array(stored->element, stored->columns);
    const Id matrix = perColumn(stored, [&](uint32_t i) { return load(part(vectors, i)); });
    return byRows ? compute(spv::Op::Transpose, type, {matrix}) : matrix;
}

} // namespace shale::core::spirv
