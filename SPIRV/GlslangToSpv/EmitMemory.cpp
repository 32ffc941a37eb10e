// Reads and writes places, converting between the form in memory and the form of values.
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/Support/Catalogue/Target.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

bool isSharedMemory(spv::StorageClass storage) {
    using enum spv::StorageClass;
    return storage == Uniform || storage == StorageBuffer || storage == Workgroup ||
           storage == PhysicalStorageBuffer || storage == TaskPayloadWorkgroupEXT;
}

bool isReadOnly(const Place& place) {
    using enum spv::StorageClass;
    const Struct* block = place.block ? place.block : place.type->isBlock() ? place.type->record : nullptr;
    return place.storage == UniformConstant || place.storage == Input || place.storage == PushConstant ||
           (place.storage == Uniform && block && block->qualifiers.storage == Storage::Uniform);
}

bool isPlainMemory(const Place& place) {
    return place.memory.empty() && place.storage != spv::StorageClass::PhysicalStorageBuffer;
}

uint32_t widestScalarBytes(const Type* type) {
    if (type->holds.hasAny({Holds::Double, Holds::Int64, Holds::Reference}))
        return 8;
    const Type* inner = type->withoutArrays();
    if (!inner->isStruct())
        return std::max(bitWidth(inner->scalar) / 8, 1U);
    uint32_t widest = 1;
    for (const Member* member = inner->record->members.begin();
         member != inner->record->members.end() && widest < 4; ++member)
        widest = std::max(widest, widestScalarBytes(member->type));
    return widest;
}

} // namespace

Id Walker::scope(spv::Scope scope) {
    if (scope == spv::Scope::Device && module_.usesVulkanMemoryModel)
        requirements_.add(spv::Capability::VulkanMemoryModelDeviceScope);
    return builder_.uintConstant(word(scope));
}

// GL_KHR_memory_scope_semantics: 'coherent' and 'volatile' mean the queue family.
Id Walker::scopeOf(QualifierSet memory) {
    if (memory.hasAny({Qualifier::Coherent, Qualifier::Volatile}))
        return scope(spv::Scope::QueueFamily);
    return scope(memory.has(Qualifier::DeviceCoherent)        ? spv::Scope::Device
                 : memory.has(Qualifier::QueueFamilyCoherent) ? spv::Scope::QueueFamily
                 : memory.has(Qualifier::WorkgroupCoherent)   ? spv::Scope::Workgroup
                 : memory.has(Qualifier::SubgroupCoherent)    ? spv::Scope::Subgroup
                                                              : spv::Scope::ShaderCallKHR);
}

std::vector<uint32_t> Walker::memoryOperands(const Place& place, bool writes) {
    using Access = spv::MemoryAccess;
    const bool isPhysical = place.storage == spv::StorageClass::PhysicalStorageBuffer;
    if (isPlainMemory(place))
        return {};
    std::vector<uint32_t> words{Access::None};
    if (isPhysical) {
        words[0] |= Access::Aligned;
        words.push_back(std::max(place.offsetBits & (0 - place.offsetBits), widestScalarBytes(place.type)));
    }
    // An image's qualifiers apply to its texels, not to reading its handle.
    if (!place.type->isOpaque()) {
        if (place.memory.has(Qualifier::Nontemporal))
            words[0] |= Access::Nontemporal;
        if (place.memory.has(Qualifier::Volatile) && module_.usesVulkanMemoryModel)
            words[0] |= Access::Volatile;
    }
    if (module_.usesVulkanMemoryModel && isSharedMemory(place.storage)) {
        if (place.memory.hasAny(CoherenceQualifiers | Qualifier::Volatile)) {
            words[0] |= Access::NonPrivatePointer |
                        (writes ? Access::MakePointerAvailable : Access::MakePointerVisible);
            words.push_back(scopeOf(place.memory));
        } else if (place.memory.has(Qualifier::NonPrivate)) {
            words[0] |= Access::NonPrivatePointer;
        }
    }
    return words[0] == Access::None ? std::vector<uint32_t>() : words;
}

Id Walker::changeForm(Id value, const Type* type, Form from, Form to) {
    const Id source = builder_.typeOf(value);
    const Id target = types_.get(type, to);
    if (source == target || type->isOpaque())
        return value;
    if (type->scalar == Scalar::Bool && !hasColumns(type)) {
        const Type* stored = context_.types.withScalar(type, Scalar::Uint);
        if (to.boolIsUint)
            return builder_.compute(spv::Op::Select, target,
                                    {value, types_.filled(stored, 1), types_.filled(stored, 0)});
        return builder_.compute(spv::Op::INotEqual, target, {value, types_.filled(stored, 0)});
    }
    if (types_.copiesLogically(type) && !type->holds.has(Holds::Opaque))
        return builder_.compute(spv::Op::CopyLogical, target, {value});
    if (type->scalarCount > limits::ExpandedScalars || type->holds.has(Holds::UnsizedArray)) {
        context_.diagnostics.report(requirements_.here, diag::ValueTooLargeToCopy, type,
                                    limits::ExpandedScalars);
        return builder_.undefined(target);
    }
    std::vector<Id> parts(type->partCount());
    for (uint32_t i = 0; i < parts.size(); ++i) {
        const Form partFrom = type->isStruct() ? from.forMember(type->record->members[i]) : from;
        const Form partTo = type->isStruct() ? to.forMember(type->record->members[i]) : to;
        const Id part =
            builder_.compute(spv::Op::CompositeExtract, types_.get(type->part(i), partFrom), {value, i});
        parts[i] = changeForm(part, type->part(i), partFrom, partTo);
    }
    return builder_.compute(spv::Op::CompositeConstruct, target, parts);
}

// An array that changes form is rebuilt element by element, unless it is long or its length is not yet known.
bool Walker::needsCopyLoop(const Place& place) {
    constexpr uint64_t LongestUnrolled = 1024;
    const Type* type = place.type;
    if (!place.form.isLaidOut() || !type->holds.has(Holds::Array) || type->holds.has(Holds::UnsizedArray) ||
        types_.copiesLogically(type))
        return false;
    return type->holds.has(Holds::SpecSizedArray) || type->scalarCount > LongestUnrolled;
}

void Walker::copyByParts(const Place& target, const Place& source) {
    const Type* type = source.type;
    if (!needsCopyLoop(target) && !needsCopyLoop(source))
        return store(target, load(source));
    if (type->isStruct()) {
        for (uint32_t i = 0; i < type->partCount() && !context_.diagnostics.hasErrors(); ++i)
            copyByParts(part(target, i), part(source, i));
        return;
    }
    const Type* uint = context_.types.scalar(Scalar::Uint);
    const Id count = type->sizeExpr ? constantOf(type->sizeExpr) : builder_.uintConstant(type->size);
    const Place counter = newTemporary(uint);
    const Id header = builder_.newId();
    const Id body = builder_.newId();
    const Id next = builder_.newId();
    const Id merge = builder_.newId();
    store(counter, builder_.uintConstant(0));
    builder_.branch(header);
    builder_.beginBlock(header);
    const Id index = load(counter);
    const Id goesOn = builder_.compute(spv::Op::ULessThan, builder_.boolType(), {index, count});
    builder_.execute(spv::Op::LoopMerge, {merge, next, spv::LoopControl::None});
    builder_.branchIf(goesOn, body, merge);
    builder_.beginBlock(body);
    copyByParts(element(target, index), element(source, index));
    builder_.branch(next);
    builder_.beginBlock(next);
    store(counter, builder_.compute(spv::Op::IAdd, types_.get(uint), {index, builder_.uintConstant(1)}));
    builder_.branch(header);
    builder_.beginBlock(merge);
}

// A local that holds the texel, with the same steps into it.
Place Walker::copyOfTexel(const Place& place) {
    Place copy = newTemporary(place.texel->node->type);
    store(copy, readTexel(*place.texel));
    copy.type = place.type;
    copy.last = place.last;
    copy.swizzle = place.swizzle;
    return copy;
}

Id Walker::loadWhole(const Place& place) {
    if (place.kind == Place::Kind::Value) {
        if (place.isNonUniform && place.base != 0)
            builder_.markNonUniform(place.base);
        return place.base;
    }
    if (place.kind == Place::Kind::Heap)
        return loadFromHeap(place);
    if (place.kind == Place::Kind::Texel) {
        if (!place.last)
            return readTexel(*place.texel);
        const Step& step = *place.last;
        if (step.previous || !builder_.isConstant(step.index) || builder_.isSpecConstant(step.index))
            return loadWhole(copyOfTexel(place));
        return extract(readTexel(*place.texel), place.texel->node->type, builder_.operandOf(step.index, 0));
    }
    if (!place.isOwn() && place.type->withoutArrays()->is(TypeKind::Buffer)) {
        if (place.type->is(TypeKind::Buffer))
            return pointerTo(place);
        std::vector<Id> handles(place.type->size);
        for (uint32_t i = 0; i < handles.size(); ++i)
            handles[i] = load(part(place, i));
        holdResource();
        return compose(place.type, handles);
    }
    if (place.storage == spv::StorageClass::Output && services_.stage == Stage::Mesh && !module_.usesNvStages)
        reportInexpressible("a read of a mesh shader's output");
    if (needsCopyLoop(place)) {
        const Place copy = newTemporary(place.type);
        copyByParts(copy, place);
        return load(copy);
    }
    const Id pointer = pointerTo(place);
    const Id type = types_.get(place.type, place.form);
    const Id stored = isPlainMemory(place)
                          ? builder_.compute(spv::Op::Load, type, {pointer})
                          : builder_.compute(spv::Op::Load, type, {pointer}, memoryOperands(place, false));
    if (place.isNonUniform)
        builder_.markNonUniform(stored);
    return place.form == Form{} ? stored : changeForm(stored, place.type, place.form, {});
}

Id Walker::load(const Place& place) {
    const Id whole = loadWhole(place);
    return place.swizzle.count == 0 ? whole : shuffle({whole, place.type}, place.swizzle);
}

void Walker::storeWhole(const Place& place, Id value) {
    if (place.kind == Place::Kind::Texel)
        return writeTexel(*place.texel, value);
    if (needsCopyLoop(place)) {
        const Place copy = newTemporary(place.type);
        store(copy, value);
        return copyByParts(place, copy);
    }
    if (place.form != Form{})
        value = changeForm(value, place.type, {}, place.form);
    // Both this and the memory operands may make ids, so their order must not be left to the C++ compiler.
    const Id pointer = pointerTo(place);
    builder_.execute(spv::Op::Store, {pointer, value}, memoryOperands(place, true));
}

void Walker::storeSwizzled(const Place& place, Id value) {
    Place whole = place;
    const Swizzle swizzle = std::exchange(whole.swizzle, {});
    const bool coversAll = swizzle.count == place.type->size;
    // Another invocation may be writing the other components.
    if (!coversAll && !place.isOwn()) {
        const Type* source = context_.types.vector(place.type->scalar, swizzle.count);
        for (uint32_t i = 0; i < swizzle.count; ++i)
            storeWhole(part(whole, swizzle.components[i]), extract(value, source, i));
        return;
    }
    std::vector<uint32_t> selectors(place.type->size);
    const uint32_t firstNew = coversAll ? 0 : place.type->size;
    for (uint32_t i = 0; i < selectors.size(); ++i)
        selectors[i] = i;
    for (uint32_t i = 0; i < swizzle.count; ++i)
        selectors[swizzle.components[i]] = firstNew + i;
    const Id old = coversAll ? value : loadWhole(whole);
    storeWhole(whole,
               builder_.compute(spv::Op::VectorShuffle, types_.get(place.type), {old, value}, selectors));
}

void Walker::store(const Place& place, Id value) {
    if (place.kind == Place::Kind::Value)
        return reportInexpressible("an assignment to this expression");
    if (isReadOnly(place))
        return reportInexpressible("an assignment to an input, a uniform or a resource");
    const bool coversTexel =
        !place.last && (place.swizzle.count == 0 || place.swizzle.count == place.type->size);
    if (place.kind == Place::Kind::Texel && !coversTexel) {
        const Place copy = copyOfTexel(place);
        store(copy, value);
        return writeTexel(*place.texel, load(Place::ofLocal(copy.base, place.texel->node->type)));
    }
    if (place.swizzle.count != 0)
        storeSwizzled(place, value);
    else
        storeWhole(place, value);
}

} // namespace shale::core::spirv
