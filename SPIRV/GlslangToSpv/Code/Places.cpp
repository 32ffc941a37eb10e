// Follows members, indices and swizzles to a Place, without touching memory.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::Capability;

uint32_t alignmentOfTarget(const Type* reference) {
    constexpr uint32_t DefaultAlignment = 16;
    if (reference->size != 0)
        return reference->size;
    const Type* target = reference->element;
    const int32_t declared = target->isBlock() ? target->record->qualifiers.align : Unset;
    return declared > 0 ? static_cast<uint32_t>(declared) : DefaultAlignment;
}

bool isDescriptorArray(const Place& place) {
    const Type* inner = place.type->withoutArrays();
    return place.isPointer() && !place.isOwn() && place.type->isArray() &&
           (inner->isOpaque() || inner->isBlock()) && place.storage != spv::StorageClass::Input &&
           place.storage != spv::StorageClass::Output;
}

void narrowToElement(FunctionEmitter& fn, Place& base, Id index) {
    const Type* whole = base.type;
    if (base.swizzle.count != 0) {
        std::array<ScalarBits, 4> components{};
        std::copy_n(base.swizzle.components, base.swizzle.count, components.begin());
        const Type* table = fn.emitter.context.types.vector(Scalar::Uint, base.swizzle.count);
        const Id order = fn.types.constant(
            fn.emitter.context.constants.primitive(table, std::span(components).first(table->size)));
        index =
            fn.builder.compute(spv::Op::VectorExtractDynamic, fn.types.scalar(Scalar::Uint), {order, index});
        base.swizzle = {};
    }
    if (whole->isScalar())
        return;
    if (base.kind == Place::Kind::Heap) {
        base = placeOfHeapElement(fn, base, index);
        return;
    }
    if (base.kind == Place::Kind::Value && !isItsOnlyPart(whole)) {
        if (base.base == 0 || (whole->isPrimitive() && !hasColumns(whole))) {
            const Id component = base.base == 0
                                     ? 0
                                     : fn.builder.compute(spv::Op::VectorExtractDynamic,
                                                          fn.types.get(whole->element), {base.base, index});
            base = Place::ofValue(component, whole->element);
            return;
        }
        base = spillToMemory(fn, base);
    }
    base.type = whole->element;
    if (base.form.hasArrayOfRows(whole)) {
        base.isScattered = true;
        base.column = whole->columns > 1 ? index : 0;
        return;
    }
    if (isItsOnlyPart(whole))
        return;
    if (base.storage == spv::StorageClass::PhysicalStorageBuffer) {
        const bool isStrided = whole->isArray() || (hasColumns(whole) && !base.form.layout.isRowMajor);
        base.offsetBits |=
            isStrided ? static_cast<uint32_t>(fn.types.layouts.layoutOf(whole, base.form.layout).stride)
                      : bitWidth(whole->scalar) / 8;
    }
    addStep(fn, base, index);
    if (std::exchange(base.isScattered, false) && base.column != 0)
        addStep(fn, base, base.column);
}

// The narrowing functions work in place: a Place is large, and copying one that has just been changed stalls.
void narrowToPart(FunctionEmitter& fn, Place& base, uint32_t index) {
    if (base.swizzle.count != 0)
        index = std::exchange(base.swizzle, {}).components[index];
    const Type* whole = base.type;
    if (whole->isScalar())
        return;
    if (base.kind == Place::Kind::Heap) {
        base = whole->isStruct() ? placeOfHeapMember(fn, base, index)
                                 : placeOfHeapElement(fn, base, fn.builder.uintConstant(index));
        return;
    }
    base.type = whole->part(index);
    if (isItsOnlyPart(whole) && !base.form.hasArrayOfRows(whole))
        return;
    if (base.kind == Place::Kind::Value) {
        // A sampler that --auto-sampled-textures has removed has no id.
        base.base = base.base == 0 ? 0 : fn.plain.extract(base.base, whole, index);
        return;
    }
    if (!whole->isStruct()) {
        base.type = whole;
        return narrowToElement(fn, base, fn.builder.intConstant(static_cast<int32_t>(index)));
    }
    const Member& member = whole->record->members[index];
    if (base.storage == spv::StorageClass::PhysicalStorageBuffer)
        base.offsetBits |=
            static_cast<uint32_t>(fn.types.layouts.memberOffsets(*whole->record, base.form.layout)[index]);
    if (whole->record->isBlock)
        base.block = whole->record;
    base.form = base.form.forMember(member);
    base.memory.add(member.qualifiers.flags & MemoryQualifiers);
    addStep(fn, base, fn.builder.intConstant(static_cast<int32_t>(index)));
}

void requireDynamicIndexing(FunctionEmitter& fn, const Type* resource) {
    if (!resource->is(TypeKind::Image) && !resource->is(TypeKind::SampledImage))
        return;
    // Vulkan 1.0 has no capability for these, and allows them constant indices only.
    const ImageShape& shape = resource->image;
    if (!fn.emitter.requirements.has(Capability::RuntimeDescriptorArray))
        return;
    if (shape.dim == spv::Dim::SubpassData)
        fn.emitter.requirements.add(Capability::InputAttachmentArrayDynamicIndexing);
    else if (shape.dim == spv::Dim::Buffer)
        fn.emitter.requirements.add(shape.isStorage ? Capability::StorageTexelBufferArrayDynamicIndexing
                                                    : Capability::UniformTexelBufferArrayDynamicIndexing);
}

void requireNonUniformIndexing(FunctionEmitter& fn, const Place& array) {
    const Type* resource = array.type->withoutArrays();
    if (resource->is(TypeKind::Buffer))
        resource = resource->element;
    const ImageShape& shape = resource->image;
    if (resource->isBlock())
        fn.emitter.requirements.add(resource->record->qualifiers.storage == Storage::Buffer
                                        ? Capability::StorageBufferArrayNonUniformIndexing
                                        : Capability::UniformBufferArrayNonUniformIndexing);
    else if (resource->is(TypeKind::Tensor))
        fn.emitter.requirements.add(Capability::StorageTensorArrayNonUniformIndexingARM);
    else if (!resource->is(TypeKind::Image) && !resource->is(TypeKind::SampledImage))
        return;
    else if (shape.dim == spv::Dim::SubpassData)
        fn.emitter.requirements.add(Capability::InputAttachmentArrayNonUniformIndexing);
    else if (shape.dim == spv::Dim::Buffer)
        fn.emitter.requirements.add(shape.isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                                                    : Capability::UniformTexelBufferArrayNonUniformIndexing);
    else
        fn.emitter.requirements.add(shape.isStorage ? Capability::StorageImageArrayNonUniformIndexing
                                                    : Capability::SampledImageArrayNonUniformIndexing);
}

// A variable that is set once may be a negative constant, in an access that never runs. The validator allows
// such an index only with an unsigned type.
Id asValidIndex(Builder& builder, Id index, Scalar scalar) {
    if (!builder.isConstant(index) || builder.opcodeOf(index) != spv::Op::Constant ||
        !isSignedInteger(scalar))
        return index;
    const uint32_t low = builder.operandOf(index, 0);
    const bool isNegative =
        low > INT32_MAX && (bitWidth(scalar) <= 32 || builder.operandOf(index, 1) == UINT32_MAX);
    return isNegative ? builder.uintConstant(low) : index;
}

void narrowByIndex(FunctionEmitter& fn, Place& base, Expr* index) {
    if (index->isConstant() && index->constant->components()[0] <= INT32_MAX)
        return narrowToPart(fn, base, static_cast<uint32_t>(index->constant->components()[0]));
    Id id = asValidIndex(fn.builder, emitValue(fn, index), index->type->scalar);
    // An access chain reads every index as signed.
    if (isUnsignedInteger(index->type->scalar) && bitWidth(index->type->scalar) < 32)
        id = fn.plain.convert({id, index->type}, fn.emitter.context.types.scalar(Scalar::Uint));
    fn.builder.useFully(fn.builder.typeOf(id));
    if (index->flags.has(ExprFlag::NonUniform) && isDescriptorArray(base)) {
        base.isNonUniform = true;
        requireNonUniformIndexing(fn, base);
    } else if (isDescriptorArray(base)) {
        requireDynamicIndexing(fn, base.type->withoutArrays());
    }
    narrowToElement(fn, base, id);
}

void narrowBySwizzle(FunctionEmitter& fn, Place& base, Swizzle swizzle) {
    if (swizzle.count == 1)
        return narrowToPart(fn, base, swizzle.components[0]);
    if (base.swizzle.count != 0)
        for (uint8_t& component : std::span(swizzle.components, swizzle.count))
            component = base.swizzle.components[component];
    base.swizzle = swizzle;
}

Place emitAccessPlace(FunctionEmitter& fn, const Expr& node) {
    Place base = emitPlace(fn, node.operand(0));
    if (node.kind == ExprKind::Member)
        narrowToPart(fn, base, node.index);
    else if (node.kind == ExprKind::Swizzle)
        narrowBySwizzle(fn, base, node.swizzle);
    else
        narrowByIndex(fn, base, node.operand(1));
    return base;
}

Place emitDereference(FunctionEmitter& fn, Expr* handle) {
    const Type* type = handle->type;
    const Type* target = type->element;
    QualifierSet declared =
        target->isBlock() ? target->record->qualifiers.flags & MemoryQualifiers : QualifierSet();
    if (const Variable* holder = rootVariable(handle);
        holder && isOneOf(holder->storage(), {Storage::Local, Storage::Private}))
        declared.add(holder->qualifiers.flags & MemoryQualifiers);
    Place result = emitPlace(fn, handle);
    if (type->is(TypeKind::Reference)) {

        result = {.kind = Place::Kind::Pointer,
                  .storage = spv::StorageClass::PhysicalStorageBuffer,
                  .base = loadFrom(fn, result),
                  .offsetBits = alignmentOfTarget(type)};
    } else if (!result.isPointer() || result.isOwn()) {
        result = {.kind = Place::Kind::Pointer,
                  .storage = fn.types.storageClassOfBlock(target->record->qualifiers.storage),
                  .base = loadFrom(fn, result),
                  .memory = result.memory};
    }
    result.type = target;
    result.form = fn.types.formOfTarget(type);
    result.memory.add(declared);
    return result;
}

} // namespace

Place emitPlace(FunctionEmitter& fn, Expr* expr) {
    if (expr->isConstantOrSpecializable() ||
        (expr->flags.has(ExprFlag::Foreign) && fn.emitter.findForeignUse(expr)))
        return Place::ofValue(emitValue(fn, expr), expr->type);
    return emitPlaceOfNode(fn, expr);
}

Place emitPlaceOfNode(FunctionEmitter& fn, Expr* expr) {
    switch (expr->kind) {
    case ExprKind::Variable: return placeOfVariable(fn, *expr->variable);
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return emitAccessPlace(fn, *expr);
    case ExprKind::Sequence:
        if (Expr* result = emitLeadingSteps(fn, *expr))
            return emitPlace(fn, result);
        break;
    case ExprKind::Conditional:
        if (expr->operand(0)->isConstant())
            return emitPlace(fn, expr->operand(expr->operand(0)->constant->asBool() ? 1 : 2));
        break;
    case ExprKind::Texture:
        if (expr->op == Op::Texel && expr->operand(TextureOperand::Image)->type->image.isStorage)
            return {.kind = Place::Kind::Texel, .type = expr->type, .texel = emitTexelAddress(fn, *expr)};
        break;
    case ExprKind::Unary:
        if (expr->op == Op::Dereference)
            return emitDereference(fn, expr->operand(0));
        if (expr->op == Op::Bitcast && expr->type->is(TypeKind::Buffer))
            return fn.emitter.globals.viewOf(emitPlace(fn, expr->operand(0)), expr->type, fn.instance);
        if (expr->op == Op::NonUniform && (expr->type->isOpaque() || rootVariable(expr->operand(0)))) {
            Place handle = emitPlace(fn, expr->operand(0));
            handle.isNonUniform = true;
            return handle;
        }
        break;
    default: break;
    }
    return Place::ofValue(emitNode(fn, expr), expr->type);
}

void addStep(FunctionEmitter& fn, Place& place, Id index) {
    place.last = fn.emitter.arena.make<Step>(place.last, index);
}

Place placeOfPart(FunctionEmitter& fn, Place base, uint32_t index) {
    narrowToPart(fn, base, index);
    return base;
}

Place placeOfElement(FunctionEmitter& fn, Place base, Id index) {
    narrowToElement(fn, base, index);
    return base;
}

// Gives a value memory, so that it can be indexed. A constant table is initialized once, not at each use.
Place spillToMemory(FunctionEmitter& fn, const Place& value) {
    if (!fn.builder.isConstant(value.base)) {
        const Place copy = newTemporary(fn, value.type);
        storeTo(fn, copy, value.base);
        return copy;
    }
    Place place = Place::ofLocal(fn.emitter.globals.tableOf(value.base, fn.instance), value.type);
    place.storage = spv::StorageClass::Private;
    return place;
}

Id pointerTo(FunctionEmitter& fn, const Place& place) {
    assert(place.kind != Place::Kind::Value);
    if (place.kind == Place::Kind::Texel)
        return texelPointer(fn, *place.texel);
    if (place.kind == Place::Kind::Heap)
        return pointerIntoHeap(fn, place);
    const bool isNested = place.global && hasNestedDescriptors(*place.global, fn.emitter.options.target);
    if (!place.last && !isNested)
        return place.base;
    const Id type = fn.builder.pointerType(place.storage, fn.types.get(place.type, place.form));
    const Id pointer = isNested || place.last->previous
                           ? fn.builder.compute(spv::Op::AccessChain, type, {place.base},
                                                isNested ? flattenedSteps(fn, place) : stepsOf(place))
                           : fn.builder.compute(spv::Op::AccessChain, type, {place.base, place.last->index});
    if (place.isNonUniform)
        fn.builder.markNonUniform(pointer);
    // SPV_QCOM_image_processing looks for these on the pointer that a texture is loaded through.
    for (const Decoration* entry = place.global ? place.global->qualifiers.decorations : nullptr; entry;
         entry = entry->next)
        if (isImageProcessing(entry->decoration))
            fn.builder.decorate(pointer, entry->decoration);
    return pointer;
}

Id emitArrayLength(FunctionEmitter& fn, const Expr& node) {
    Expr* operand = node.operand(0);
    const Id resultType = fn.types.get(node.type);

    Place array = emitPlace(fn, operand);
    // An implicit size may have become known since the expression was made.
    if (!array.type->isUnsizedArray())
        return fn.types.filled(node.type, array.type->size);
    if (!array.isPointer() || !array.last || !array.block || array.block->members.back().type != array.type) {
        fn.emitter.report(diag::LengthNeedsBuffer);
        return fn.builder.undefined(resultType);
    }
    if (bitWidth(node.type->scalar) == 64)
        fn.emitter.requirements.add(Capability::Shader64BitIndexingEXT);
    Place block = array;
    block.last = array.last->previous;
    block.type = array.block->type;
    block.form = Form::ofBlock(*array.block);
    return fn.builder.compute(spv::Op::ArrayLength, resultType,
                              {pointerTo(fn, block), fn.builder.operandOf(array.last->index, 0)});
}

} // namespace shale::core::spirv
