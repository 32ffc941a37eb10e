// Reads and writes places, converting between the form in memory and the form of values.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "glslang/Support/Catalogue/Pipeline.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

// The optimizer removes the copies that nothing needs, and refuses the others itself.
void refuseQueryCopy(FunctionEmitter& fn, const Place& place) {
    if (!fn.builder.takesNotes() && holdsRayQuery(place.type) && !fn.emitter.context.diagnostics.hasErrors())
        fn.emitter.report(diag::RayQueryAssigned);
}

bool isSharedMemory(spv::StorageClass storage) {
    using enum spv::StorageClass;
    return storage == Uniform || storage == StorageBuffer || storage == Workgroup ||
           storage == PhysicalStorageBuffer || storage == TaskPayloadWorkgroupEXT;
}

bool isReadOnly(const Place& place) {
    using enum spv::StorageClass;
    const Struct* block = !place.block && place.type->isBlock() ? place.type->record : place.block;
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

// Of the whole vector, whatever swizzle the place has.
Place componentOf(FunctionEmitter& fn, Place vector, uint32_t index) {
    vector.swizzle = {};
    return placeOfPart(fn, vector, index);
}

// For a matrix that is stored with another shape than it is computed with.
Id reshapeMatrix(FunctionEmitter& fn, Id value, const Type* type, Form from, Form to) {
    TypeTable& types = fn.emitter.context.types;
    const Type* scalar = types.scalar(type->scalar);
    const Id storedScalar = fn.types.get(scalar, from);
    const auto component = [&](uint32_t column, uint32_t row) {
        WordList path;
        if (hasColumns(type))
            path.append(from.hasArrayOfRows(type) ? Words{row, column} : Words{column, row});
        else
            path.push(column + row);
        const Id stored = fn.builder.compute(spv::Op::CompositeExtract, storedScalar, {value}, path);
        return changeForm(fn, stored, scalar, from, to);
    };
    const bool byRows = to.hasArrayOfRows(type);
    const uint32_t length = byRows ? type->columns : type->size;
    WordList parts;
    for (uint32_t major = 0; major < (byRows ? type->size : type->columns); ++major) {
        WordList components;
        for (uint32_t minor = 0; minor < length; ++minor)
            components.push(byRows ? component(minor, major) : component(major, minor));
        if (hasColumns(type))
            parts.push(fn.builder.compute(spv::Op::CompositeConstruct,
                                          fn.types.get(types.vector(type->scalar, length), to), components));
        else
            parts.append(components);
    }
    return fn.builder.compute(spv::Op::CompositeConstruct, fn.types.get(type, to), parts);
}

bool isReshaped(const Type* type, Form form) {
    return type->isMatrix() &&
           (hasColumns(type) ? form.hasArrayOfRows(type) : !liesAsVector(type, form.layout));
}

// An array that changes form is rebuilt element by element, unless it is long or its length is not yet known.
bool needsCopyLoop(FunctionEmitter& fn, const Place& place) {
    constexpr uint64_t LongestUnrolled = 1024;
    const Type* type = place.type;
    if (!place.form.isLaidOut() || !type->holds.has(Holds::Array) || type->holds.has(Holds::UnsizedArray) ||
        fn.types.copiesLogically(type))
        return false;
    return type->holds.has(Holds::SpecSizedArray) || type->scalarCount > LongestUnrolled;
}

void copyByParts(FunctionEmitter& fn, const Place& target, const Place& source) {
    const Type* type = source.type;
    if (!needsCopyLoop(fn, target) && !needsCopyLoop(fn, source))
        return storeTo(fn, target, loadFrom(fn, source));
    if (type->isStruct()) {
        for (uint32_t i = 0; i < type->partCount() && !fn.emitter.context.diagnostics.hasErrors(); ++i) {
            const Place part = placeOfPart(fn, target, i);
            copyByParts(fn, part, placeOfPart(fn, source, i));
        }
        return;
    }
    const Type* uint = fn.emitter.context.types.scalar(Scalar::Uint);
    const Id count =
        type->sizeExpr ? fn.emitter.specConstants.idOf(type->sizeExpr) : fn.builder.uintConstant(type->size);
    const Place counter = newTemporary(fn, uint);
    const Id header = fn.builder.newId();
    const Id body = fn.builder.newId();
    const Id next = fn.builder.newId();
    const Id merge = fn.builder.newId();
    storeTo(fn, counter, fn.builder.uintConstant(0));
    fn.builder.branch(header);
    fn.builder.beginBlock(header);
    const Id index = loadFrom(fn, counter);
    const Id goesOn = fn.builder.compute(spv::Op::ULessThan, fn.builder.boolType(), {index, count});
    fn.builder.execute(spv::Op::LoopMerge, {merge, next, spv::LoopControl::None});
    fn.builder.branchIf(goesOn, body, merge);
    fn.builder.beginBlock(body);
    const Place element = placeOfElement(fn, target, index);
    copyByParts(fn, element, placeOfElement(fn, source, index));
    fn.builder.branch(next);
    fn.builder.beginBlock(next);
    storeTo(fn, counter,
            fn.builder.compute(spv::Op::IAdd, fn.types.get(uint), {index, fn.builder.uintConstant(1)}));
    fn.builder.branch(header);
    fn.builder.beginBlock(merge);
}

// A local that holds the texel, with the same steps into it.
Place copyOfTexel(FunctionEmitter& fn, const Place& place) {
    Place copy = newTemporary(fn, place.texel->node->type);
    storeTo(fn, copy, readTexel(fn, *place.texel));
    copy.type = place.type;
    copy.last = place.last;
    copy.swizzle = place.swizzle;
    return copy;
}

Id loadWhole(FunctionEmitter& fn, const Place& place) {
    if (place.kind == Place::Kind::Value) {
        if (place.isNonUniform && place.base != 0)
            fn.builder.markNonUniform(place.base);
        return place.base;
    }
    if (place.kind == Place::Kind::Heap)
        return loadFromHeap(fn, place);
    if (place.isScattered) {
        WordList components;
        for (uint32_t i = 0; i < place.type->size; ++i)
            components.push(loadWhole(fn, componentOf(fn, place, i)));
        return fn.plain.compose(place.type, components);
    }
    if (place.kind == Place::Kind::Texel) {
        if (!place.last)
            return readTexel(fn, *place.texel);
        const Step& step = *place.last;
        const Type* whole = place.texel->node->type;
        if (step.previous || whole->isMatrix() || !fn.builder.isConstant(step.index) ||
            fn.builder.isSpecConstant(step.index) ||
            (whole->isVector() && fn.builder.operandOf(step.index, 0) >= whole->size))
            return loadWhole(fn, copyOfTexel(fn, place));
        return fn.plain.extract(readTexel(fn, *place.texel), whole, fn.builder.operandOf(step.index, 0));
    }
    if (!place.isOwn() && place.type->withoutArrays()->is(TypeKind::Buffer)) {
        if (place.type->is(TypeKind::Buffer))
            return pointerTo(fn, place);
        std::vector<Id> handles(place.type->size);
        for (uint32_t i = 0; i < handles.size(); ++i)
            handles[i] = loadFrom(fn, placeOfPart(fn, place, i));
        fn.emitter.holdResource();
        return fn.plain.compose(place.type, handles);
    }
    if (place.storage == spv::StorageClass::Output && fn.emitter.stage == Stage::Mesh &&
        !fn.emitter.module.usesNvStages)
        fn.emitter.report(diag::MeshOutputRead);
    if (needsCopyLoop(fn, place)) {
        const Place copy = newTemporary(fn, place.type);
        copyByParts(fn, copy, place);
        return loadFrom(fn, copy);
    }
    refuseQueryCopy(fn, place);
    const Id pointer = pointerTo(fn, place);
    const Id type = fn.types.get(place.type, place.form);
    const Id stored = isPlainMemory(place) ? fn.builder.compute(spv::Op::Load, type, {pointer})
                                           : fn.builder.compute(spv::Op::Load, type, {pointer},
                                                                memoryOperands(fn, place, false));
    if (place.isNonUniform)
        fn.builder.markNonUniform(stored);
    return place.form == Form{} ? stored : changeForm(fn, stored, place.type, place.form, {});
}

void storeWhole(FunctionEmitter& fn, const Place& place, Id value) {
    if (place.kind == Place::Kind::Texel)
        return writeTexel(fn, *place.texel, value);
    if (place.isScattered) {
        for (uint32_t i = 0; i < place.type->size; ++i) {
            const Id component = fn.plain.extract(value, place.type, i);
            storeWhole(fn, componentOf(fn, place, i), component);
        }
        return;
    }
    if (needsCopyLoop(fn, place)) {
        const Place copy = newTemporary(fn, place.type);
        storeTo(fn, copy, value);
        return copyByParts(fn, place, copy);
    }
    if (place.form != Form{})
        value = changeForm(fn, value, place.type, {}, place.form);
    refuseQueryCopy(fn, place);
    // Both this and the memory operands may make ids, so their order must not be left to the C++ compiler.
    const Id pointer = pointerTo(fn, place);
    fn.builder.execute(spv::Op::Store, {pointer, value}, memoryOperands(fn, place, true));
}

void storeSwizzled(FunctionEmitter& fn, const Place& place, Id value) {
    Place whole = place;
    const Swizzle swizzle = std::exchange(whole.swizzle, {});
    const bool coversAll = swizzle.count == place.type->size;
    // Another invocation may be writing the other components.
    if (!coversAll && !place.isOwn()) {
        const Type* source = fn.emitter.context.types.vector(place.type->scalar, swizzle.count);
        for (uint32_t i = 0; i < swizzle.count; ++i) {
            const Place component = placeOfPart(fn, whole, swizzle.components[i]);
            storeWhole(fn, component, fn.plain.extract(value, source, i));
        }
        return;
    }
    std::vector<uint32_t> selectors(place.type->size);
    const uint32_t firstNew = coversAll ? 0 : place.type->size;
    for (uint32_t i = 0; i < selectors.size(); ++i)
        selectors[i] = i;
    for (uint32_t i = 0; i < swizzle.count; ++i)
        selectors[swizzle.components[i]] = firstNew + i;
    const Id old = coversAll ? value : loadWhole(fn, whole);
    storeWhole(fn, whole,
               fn.builder.compute(spv::Op::VectorShuffle, fn.types.get(place.type), {old, value}, selectors));
}

} // namespace

Id scopeConstant(FunctionEmitter& fn, spv::Scope scope) {
    if (scope == spv::Scope::Device && fn.emitter.module.usesVulkanMemoryModel)
        fn.emitter.requirements.add(spv::Capability::VulkanMemoryModelDeviceScope);
    return fn.builder.uintConstant(word(scope));
}

// GL_KHR_memory_scope_semantics: 'coherent' and 'volatile' mean the queue family.
Id coherenceScope(FunctionEmitter& fn, QualifierSet memory) {
    if (memory.hasAny({Qualifier::Coherent, Qualifier::Volatile}))
        return scopeConstant(fn, spv::Scope::QueueFamily);
    if (memory.has(Qualifier::DeviceCoherent))
        return scopeConstant(fn, spv::Scope::Device);
    if (memory.has(Qualifier::QueueFamilyCoherent))
        return scopeConstant(fn, spv::Scope::QueueFamily);
    if (memory.has(Qualifier::WorkgroupCoherent))
        return scopeConstant(fn, spv::Scope::Workgroup);
    return scopeConstant(fn, memory.has(Qualifier::SubgroupCoherent) ? spv::Scope::Subgroup
                                                                     : spv::Scope::ShaderCallKHR);
}

std::vector<uint32_t> memoryOperands(FunctionEmitter& fn, const Place& place, bool writes) {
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
        if (place.memory.has(Qualifier::Volatile) && fn.emitter.module.usesVulkanMemoryModel)
            words[0] |= Access::Volatile;
    }
    if (fn.emitter.module.usesVulkanMemoryModel && isSharedMemory(place.storage)) {
        if (place.memory.hasAny(CoherenceQualifiers | Qualifier::Volatile)) {
            words[0] |= Access::NonPrivatePointer |
                        (writes ? Access::MakePointerAvailable : Access::MakePointerVisible);
            words.push_back(coherenceScope(fn, place.memory));
        } else if (place.memory.has(Qualifier::NonPrivate)) {
            words[0] |= Access::NonPrivatePointer;
        }
    }
    return words[0] == Access::None ? std::vector<uint32_t>() : words;
}

Id changeForm(FunctionEmitter& fn, Id value, const Type* type, Form from, Form to) {
    const Id source = fn.builder.typeOf(value);
    const Id target = fn.types.get(type, to);
    if (isReshaped(type, from) || isReshaped(type, to))
        return reshapeMatrix(fn, value, type, from, to);
    if (from.imageHasSampler && type->is(TypeKind::Image))
        return imageOf(fn, value);
    if (source == target || type->isOpaque())
        return value;
    if (type->scalar == Scalar::Bool && !hasColumns(type)) {
        const Type* stored = fn.emitter.context.types.withScalar(type, Scalar::Uint);
        if (to.boolIsUint)
            return fn.builder.compute(spv::Op::Select, target,
                                      {value, fn.types.filled(stored, 1), fn.types.filled(stored, 0)});
        return fn.builder.compute(spv::Op::INotEqual, target, {value, fn.types.filled(stored, 0)});
    }
    if (fn.types.copiesLogically(type) && !type->holds.has(Holds::Opaque))
        return fn.builder.compute(spv::Op::CopyLogical, target, {value});
    if (type->scalarCount > limits::ExpandedScalars || type->holds.has(Holds::UnsizedArray)) {
        fn.emitter.report(diag::ValueTooLargeToCopy, type, limits::ExpandedScalars);
        return fn.builder.undefined(target);
    }
    std::vector<Id> parts(type->partCount());
    for (uint32_t i = 0; i < parts.size(); ++i) {
        const Form partFrom = type->isStruct() ? from.forMember(type->record->members[i]) : from;
        const Form partTo = type->isStruct() ? to.forMember(type->record->members[i]) : to;
        const Id part =
            fn.builder.compute(spv::Op::CompositeExtract, fn.types.get(type->part(i), partFrom), {value, i});
        parts[i] = changeForm(fn, part, type->part(i), partFrom, partTo);
    }
    return fn.builder.compute(spv::Op::CompositeConstruct, target, parts);
}

Id loadFrom(FunctionEmitter& fn, const Place& place) {
    const Id whole = loadWhole(fn, place);
    return place.swizzle.count == 0 ? whole : fn.plain.shuffle({whole, place.type}, place.swizzle);
}

void storeTo(FunctionEmitter& fn, const Place& place, Id value) {
    if (place.kind == Place::Kind::Value || isReadOnly(place))
        return fn.emitter.report(diag::StoreToReadOnly);
    const bool coversTexel =
        !place.last && (place.swizzle.count == 0 || place.swizzle.count == place.type->size);
    if (place.kind == Place::Kind::Texel && !coversTexel) {
        const Place copy = copyOfTexel(fn, place);
        storeTo(fn, copy, value);
        return writeTexel(fn, *place.texel, loadFrom(fn, Place::ofLocal(copy.base, place.texel->node->type)));
    }
    if (place.swizzle.count != 0)
        storeSwizzled(fn, place, value);
    else
        storeWhole(fn, place, value);
}

} // namespace shale::core::spirv
