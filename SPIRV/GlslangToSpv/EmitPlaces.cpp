// Follows members, indices and swizzles to a Place, without touching memory.
#include "SPIRV/GlslangToSpv/Walker.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::Capability;

constexpr uint32_t DefaultReferenceAlignment = 16;

bool isDescriptorArray(const Place& place) {
    const Type* inner = place.type->withoutArrays();
    return place.isPointer() && !place.isOwn() && place.type->isArray() &&
           (inner->isOpaque() || inner->isBlock()) && place.storage != spv::StorageClass::Input &&
           place.storage != spv::StorageClass::Output;
}

} // namespace

Place Walker::place(Expr* expr) {
    if (expr->isConstantOrSpecializable() || isDead(expr))
        return Place::ofValue(value(expr), expr->type);
    return placeOfNode(expr);
}

Place Walker::placeOfNode(Expr* expr) {
    switch (expr->kind) {
    case ExprKind::Variable: return placeOfVariable(*expr->variable);
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return selected(*expr);
    case ExprKind::Sequence:
        if (Expr* result = runSteps(*expr))
            return place(result);
        break;
    case ExprKind::Conditional:
        if (expr->operand(0)->isConstant())
            return place(expr->operand(expr->operand(0)->constant->asBool() ? 1 : 2));
        break;
    case ExprKind::Texture:
        if (expr->op == Op::Texel && expr->operand(TextureOperand::Image)->type->image.isStorage)
            return {.kind = Place::Kind::Texel, .type = expr->type, .texel = addressOf(*expr)};
        break;
    case ExprKind::Unary:
        if (expr->op == Op::Dereference)
            return dereference(expr->operand(0));
        if (expr->op == Op::Bitcast && expr->type->is(TypeKind::Buffer))
            return viewOf(place(expr->operand(0)), expr->type);
        if (expr->op == Op::NonUniform && (expr->type->isOpaque() || rootVariable(expr->operand(0)))) {
            Place handle = place(expr->operand(0));
            handle.isNonUniform = true;
            return handle;
        }
        break;
    default: break;
    }
    return Place::ofValue(evaluate(expr), expr->type);
}

void Walker::addStep(Place& place, Id index) {
    place.last = arena_.make<Step>(place.last, index);
}

Place Walker::selected(const Expr& node) {
    Place base = place(node.operand(0));
    if (node.kind == ExprKind::Member)
        narrowToPart(base, node.index);
    else if (node.kind == ExprKind::Swizzle)
        narrowBySwizzle(base, node.swizzle);
    else
        narrowByIndex(base, node.operand(1));
    return base;
}

void Walker::narrowToPart(Place& base, uint32_t index) {
    if (base.swizzle.count != 0)
        index = std::exchange(base.swizzle, {}).components[index];
    const Type* whole = base.type;
    if (whole->isScalar())
        return;
    if (base.kind == Place::Kind::Heap) {
        base = whole->isStruct() ? heapMember(base, index) : heapElement(base, builder_.uintConstant(index));
        return;
    }
    base.type = whole->part(index);
    if (isItsOnlyPart(whole))
        return;
    if (base.kind == Place::Kind::Value) {
        // A sampler that --auto-sampled-textures has removed has no id.
        base.base = base.base == 0 ? 0 : extract(base.base, whole, index);
        return;
    }
    if (!whole->isStruct()) {
        base.type = whole;
        return narrowToElement(base, builder_.intConstant(static_cast<int32_t>(index)));
    }
    const Member& member = whole->record->members[index];
    if (base.storage == spv::StorageClass::PhysicalStorageBuffer)
        base.offsetBits |=
            static_cast<uint32_t>(types_.layouts.memberOffsets(*whole->record, base.form.layout)[index]);
    if (whole->record->isBlock)
        base.block = whole->record;
    base.form = base.form.forMember(member);
    base.memory.add(member.qualifiers.flags & MemoryQualifiers);
    addStep(base, builder_.intConstant(static_cast<int32_t>(index)));
}

void Walker::narrowToElement(Place& base, Id index) {
    const Type* whole = base.type;
    if (base.swizzle.count != 0) {
        std::array<ScalarBits, 4> components{};
        std::copy_n(base.swizzle.components, base.swizzle.count, components.begin());
        const Type* table = context_.types.vector(Scalar::Uint, base.swizzle.count);
        const Id order =
            types_.constant(context_.constants.primitive(table, std::span(components).first(table->size)));
        index = builder_.compute(spv::Op::VectorExtractDynamic, types_.scalar(Scalar::Uint), {order, index});
        base.swizzle = {};
    }
    if (whole->isScalar())
        return;
    if (base.kind == Place::Kind::Heap) {
        base = heapElement(base, index);
        return;
    }
    if (base.kind == Place::Kind::Value && !isItsOnlyPart(whole)) {
        if (base.base == 0 || (whole->isPrimitive() && !hasColumns(whole))) {
            const Id component = base.base == 0
                                     ? 0
                                     : builder_.compute(spv::Op::VectorExtractDynamic,
                                                        types_.get(whole->element), {base.base, index});
            base = Place::ofValue(component, whole->element);
            return;
        }
        base = spill(base);
    }
    base.type = whole->element;
    if (isItsOnlyPart(whole))
        return;
    if (base.storage == spv::StorageClass::PhysicalStorageBuffer) {
        const bool isStrided = whole->isArray() || (hasColumns(whole) && !base.form.layout.isRowMajor);
        base.offsetBits |=
            isStrided ? static_cast<uint32_t>(types_.layouts.layoutOf(whole, base.form.layout).stride)
                      : bitWidth(whole->scalar) / 8;
    }
    addStep(base, index);
}

void Walker::narrowByIndex(Place& base, Expr* index) {
    if (index->isConstant() && index->constant->components()[0] <= INT32_MAX)
        return narrowToPart(base, static_cast<uint32_t>(index->constant->components()[0]));
    Id id = value(index);
    // An access chain reads every index as signed.
    if (isUnsignedInteger(index->type->scalar) && bitWidth(index->type->scalar) < 32)
        id = convert({id, index->type}, context_.types.scalar(Scalar::Uint));
    builder_.useFully(builder_.typeOf(id));
    if (index->flags.has(ExprFlag::NonUniform) && isDescriptorArray(base)) {
        base.isNonUniform = true;
        requireNonUniformIndexing(base);
    } else if (isDescriptorArray(base)) {
        requireDynamicIndexing(base.type->withoutArrays());
    }
    narrowToElement(base, id);
}

void Walker::requireDynamicIndexing(const Type* resource) {
    if (!resource->is(TypeKind::Image) && !resource->is(TypeKind::SampledImage))
        return;
    // Vulkan 1.0 has no capability for these, and allows them constant indices only.
    const ImageShape& shape = resource->image;
    if (!requirements_.has(Capability::RuntimeDescriptorArray))
        return;
    if (shape.dim == spv::Dim::SubpassData)
        requirements_.add(Capability::InputAttachmentArrayDynamicIndexing);
    else if (shape.dim == spv::Dim::Buffer)
        requirements_.add(shape.isStorage ? Capability::StorageTexelBufferArrayDynamicIndexing
                                          : Capability::UniformTexelBufferArrayDynamicIndexing);
}

void Walker::requireNonUniformIndexing(const Place& array) {
    const Type* resource = array.type->withoutArrays();
    if (resource->is(TypeKind::Buffer))
        resource = resource->element;
    const ImageShape& shape = resource->image;
    if (resource->isBlock())
        requirements_.add(resource->record->qualifiers.storage == Storage::Buffer
                              ? Capability::StorageBufferArrayNonUniformIndexing
                              : Capability::UniformBufferArrayNonUniformIndexing);
    else if (resource->is(TypeKind::Tensor))
        requirements_.add(Capability::StorageTensorArrayNonUniformIndexingARM);
    else if (!resource->is(TypeKind::Image) && !resource->is(TypeKind::SampledImage))
        return;
    else if (shape.dim == spv::Dim::SubpassData)
        requirements_.add(Capability::InputAttachmentArrayNonUniformIndexing);
    else if (shape.dim == spv::Dim::Buffer)
        requirements_.add(shape.isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                                          : Capability::UniformTexelBufferArrayNonUniformIndexing);
    else
        requirements_.add(shape.isStorage ? Capability::StorageImageArrayNonUniformIndexing
                                          : Capability::SampledImageArrayNonUniformIndexing);
}

void Walker::narrowBySwizzle(Place& base, Swizzle swizzle) {
    if (swizzle.count == 1)
        return narrowToPart(base, swizzle.components[0]);
    if (base.swizzle.count != 0)
        for (uint8_t& component : std::span(swizzle.components, swizzle.count))
            component = base.swizzle.components[component];
    base.swizzle = swizzle;
}

Place Walker::dereference(Expr* handle) {
    const Type* type = handle->type;
    const Type* target = type->element;
    QualifierSet declared =
        target->isBlock() ? target->record->qualifiers.flags & MemoryQualifiers : QualifierSet();
    if (const Variable* holder = rootVariable(handle); holder && holder->storage() <= Storage::Private)
        declared.add(holder->qualifiers.flags & MemoryQualifiers);
    Place result = place(handle);
    if (type->is(TypeKind::Reference)) {
        const int32_t blockAlignment = target->isBlock() ? target->record->qualifiers.align : Unset;
        result = {.kind = Place::Kind::Pointer,
                  .storage = spv::StorageClass::PhysicalStorageBuffer,
                  .base = load(result),
                  .offsetBits = type->size != 0      ? type->size
                                : blockAlignment > 0 ? static_cast<uint32_t>(blockAlignment)
                                                     : DefaultReferenceAlignment};
    } else if (!result.isPointer() || result.isOwn()) {
        result = {.kind = Place::Kind::Pointer,
                  .storage = types_.storageClassOfBlock(target->record->qualifiers.storage),
                  .base = load(result),
                  .memory = result.memory};
    }
    result.type = target;
    result.form = types_.formOfTarget(type);
    result.memory.add(declared);
    return result;
}

// Gives a value memory, so that it can be indexed. A constant table is initialized once, not at each use.
Place Walker::spill(const Place& value) {
    if (!builder_.isConstant(value.base)) {
        const Place copy = newTemporary(value.type);
        store(copy, value.base);
        return copy;
    }
    constantTables_.resize(std::max<size_t>(constantTables_.size(), value.base + 1));
    Id& table = constantTables_[value.base];
    if (table == 0)
        table = addGlobal(spv::StorageClass::Private, types_.get(value.type), value.base, nullptr);
    useGlobal(table);
    Place place = Place::ofLocal(table, value.type);
    place.storage = spv::StorageClass::Private;
    return place;
}

WordList Walker::stepsOf(const Place& place) const {
    WordList indices;
    for (const Step* step = place.last; step; step = step->previous)
        indices.push(step->index);
    std::ranges::reverse(indices);
    return indices;
}

Id Walker::pointerTo(const Place& place) {
    assert(place.kind != Place::Kind::Value);
    if (place.kind == Place::Kind::Texel)
        return texelPointer(*place.texel);
    if (place.kind == Place::Kind::Heap)
        return pointerIntoHeap(place);
    const bool isNested = place.global && hasNestedDescriptors(*place.global);
    if (!place.last && !isNested)
        return place.base;
    const Id type = builder_.pointerType(place.storage, types_.get(place.type, place.form));
    const Id pointer = isNested || place.last->previous
                           ? builder_.compute(spv::Op::AccessChain, type, {place.base},
                                              isNested ? flattenedSteps(place) : stepsOf(place))
                           : builder_.compute(spv::Op::AccessChain, type, {place.base, place.last->index});
    if (place.isNonUniform)
        builder_.markNonUniform(pointer);
    // SPV_QCOM_image_processing looks for these on the pointer that a texture is loaded through.
    for (const Decoration* entry = place.global ? place.global->qualifiers.decorations : nullptr; entry;
         entry = entry->next)
        if (entry->decoration >= spv::Decoration::WeightTextureQCOM &&
            entry->decoration <= spv::Decoration::BlockMatchSamplerQCOM)
            builder_.decorate(pointer, entry->decoration);
    return pointer;
}

Id Walker::arrayLength(const Expr& node) {
    Expr* operand = node.operand(0);
    const Id resultType = types_.get(node.type);
    if (operand->type->isCooperative()) {
        const bool isNv = operand->type->is(TypeKind::CooperativeMatrixNV);
        return builder_.compute(isNv ? spv::Op::CooperativeMatrixLengthNV
                                     : spv::Op::CooperativeMatrixLengthKHR,
                                resultType, {types_.get(operand->type)});
    }
    Place array = place(operand);
    // An implicit size may have become known since the expression was made.
    if (!array.type->isUnsizedArray())
        return types_.filled(node.type, array.type->size);
    if (!array.isPointer() || !array.last || !array.block || array.block->members.back().type != array.type) {
        reportInexpressible("the length of an unsized array that is not the last member of a buffer");
        return builder_.undefined(resultType);
    }
    if (bitWidth(node.type->scalar) == 64)
        requirements_.add(Capability::Shader64BitIndexingEXT);
    Place block = array;
    block.last = array.last->previous;
    block.type = array.block->type;
    block.form = Form::ofBlock(*array.block);
    return builder_.compute(spv::Op::ArrayLength, resultType,
                            {pointerTo(block), builder_.operandOf(array.last->index, 0)});
}

} // namespace shale::core::spirv
