// The storage class and decorations of each kind of global.
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/ModuleEmitter.h"
#include "SPIRV/GlslangToSpv/StageRequirements.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::StorageClass;

// The struct of a block variable, or of a Buffer's block.
const Struct* blockOf(const Type* type) {
    type = type->withoutArrays();
    if (type->is(TypeKind::Buffer))
        type = type->element;
    return type->isBlock() ? type->record : nullptr;
}

// Vulkan, "Built-In Variables": these can change between two reads by one invocation.
bool isVolatileBuiltIn(spv::BuiltIn builtIn, Stage stage, unsigned spirvMinor) {
    using enum spv::BuiltIn;
    if (builtIn == HelperInvocation)
        return spirvMinor >= 6;
    if (builtIn == RayTmaxKHR)
        return stage == Stage::Intersection;
    return isRayTracingStage(stage) && stage != Stage::AnyHit &&
           (builtIn == SubgroupSize || builtIn == SubgroupLocalInvocationId || builtIn == SMIDNV ||
            builtIn == WarpIDNV ||
            isOneOf(builtIn,
                    {SubgroupEqMask, SubgroupGeMask, SubgroupGtMask, SubgroupLeMask, SubgroupLtMask}));
}

} // namespace

bool isInHeap(const Variable& variable) {
    const spv::BuiltIn builtIn = variable.qualifiers.builtIn;
    return builtIn == spv::BuiltIn::ResourceHeapEXT || builtIn == spv::BuiltIn::SamplerHeapEXT;
}

bool hasNestedDescriptors(const Variable& variable, const Target& target) {
    return variable.type->isArray() && variable.type->element->isArray() && target.isVulkan() &&
           (variable.storage() == Storage::Uniform || variable.storage() == Storage::Buffer);
}

Globals::Globals(ModuleEmitter& emitter)
    : emitter_(emitter), builder_(emitter.builder), places_(emitter.context.variableCount) {}

Global& Globals::find(Id id) {
    return *std::ranges::lower_bound(globals_, id, {}, &Global::id);
}

// The stages of a library share a variable only if they would declare it alike.
const Place*& Globals::slotOf(const Variable& variable) {
    if (emitter_.module.entryPoints.size() == 1)
        return places_[variable.id];
    const bool mayBeFlat = emitter_.stage == Stage::Fragment && variable.storage() == Storage::Input;
    const bool isVolatile =
        isVolatileBuiltIn(variable.qualifiers.builtIn, emitter_.stage, emitter_.spirvMinor());
    return libraryPlaces_[{variable.id, storageClassOf(variable), mayBeFlat, isVolatile}];
}

Place Globals::placeOf(Variable& named, FunctionInstance* user) {
    Variable& variable = *named.canonical();
    if (emitter_.options.combinesTexturesAndSamplers && variable.type->withoutArrays()->is(TypeKind::Sampler))
        return Place::ofValue(0, variable.type);
    const Place* declared = slotOf(variable);
    const Place& place = declared ? *declared : declareGlobal(variable, user);
    if (user)
        noteUse(place.base, *user);
    return place;
}

Id Globals::tableOf(Id constant, FunctionInstance& user) {
    constantTables_.resize(std::max<size_t>(constantTables_.size(), constant + 1));
    Id& table = constantTables_[constant];
    if (table == 0)
        table = addGlobal(StorageClass::Private, builder_.typeOf(constant), constant, nullptr);
    noteUse(table, user);
    return table;
}

Id Globals::heapOf(spv::BuiltIn which, FunctionInstance& user) {
    const bool holdsSamplers = which == spv::BuiltIn::SamplerHeapEXT;
    Id& id = heaps_[holdsSamplers ? 1 : 0];
    if (id == 0) {
        constexpr auto Storage = spv::StorageClass::UniformConstant;
        emitter_.requirements.add(spv::Capability::DescriptorHeapEXT);
        id = builder_.uniqueDeclaration(spv::Op::UntypedVariableKHR, emitter_.types.untypedPointer(Storage),
                                        {word(Storage)});
        globals_.push_back({id, Storage});
        builder_.name(id, holdsSamplers ? "sampler_heap" : "resource_heap");
        builder_.decorate(id, spv::Decoration::BuiltIn, {word(which)});
    }
    noteUse(id, user);
    return id;
}

const Type* Globals::flattened(const Type* array) {
    if (!array->element->isArray())
        return array;
    const Type* row = flattened(array->element);
    if (array->sizeExpr || row->sizeExpr)
        emitter_.report(diag::SpecializedResourceRows);
    return emitter_.context.types.array(row->element, array->size * row->size);
}

StorageClass Globals::storageClassOf(const Variable& variable) const {
    switch (variable.storage()) {
    case Storage::Input: return StorageClass::Input;
    case Storage::Output: return StorageClass::Output;
    case Storage::Uniform:
    case Storage::Buffer:
        if (variable.qualifiers.storageClass != StorageClass::Absent)
            return variable.qualifiers.storageClass;
        if (const Struct* block = blockOf(variable.type))
            return emitter_.types.storageClassOfBlock(block->qualifiers.storage);
        return variable.type->withoutArrays()->is(TypeKind::AtomicCounter) ? StorageClass::AtomicCounter
                                                                           : StorageClass::UniformConstant;
    case Storage::PushConstant: return StorageClass::PushConstant;
    case Storage::ShaderRecord: return StorageClass::ShaderRecordBufferKHR;
    // HLSL allows 'groupshared' in any stage. Where there are no groups, each invocation is its own.
    case Storage::Workgroup:
        if (emitter_.stage == Stage::Task && variable.is(VariableFlag::Dispatched))
            return StorageClass::TaskPayloadWorkgroupEXT;
        return hasWorkgroups(emitter_.stage) ? StorageClass::Workgroup : StorageClass::Private;
    case Storage::TaskPayload: return StorageClass::TaskPayloadWorkgroupEXT;
    case Storage::RayPayload: return StorageClass::RayPayloadKHR;
    case Storage::IncomingRayPayload: return StorageClass::IncomingRayPayloadKHR;
    case Storage::CallableData: return StorageClass::CallableDataKHR;
    case Storage::IncomingCallableData: return StorageClass::IncomingCallableDataKHR;
    case Storage::HitAttribute: return StorageClass::HitAttributeKHR;
    case Storage::Explicit: return variable.qualifiers.storageClass;
    default: return StorageClass::Private;
    }
}

Form Globals::formOf(const Variable& variable) const {
    const Storage storage = variable.storage();
    if (const Struct* block = blockOf(variable.type);
        block && storage != Storage::Private && block->qualifiers.packing != Packing::None)
        return Form::ofBlock(*block);
    // A bool has no size, so none may cross between stages.
    const bool crossesStages =
        (storage == Storage::Input || storage == Storage::Output) && !variable.qualifiers.isBuiltIn();
    return {.boolIsUint = crossesStages,
            .format = variable.qualifiers.format,
            .imageHasSampler = variable.qualifiers.has(Qualifier::Combined) &&
                               variable.type->withoutArrays()->is(TypeKind::Image)};
}

Id Globals::addGlobal(StorageClass storage, Id pointee, Id initializer, const Variable* variable) {
    if (globals_.size() == limits::GlobalVariables)
        builder_.reportLimit("global variables", limits::GlobalVariables);
    emitter_.requirements.addFor(storage);
    const uint32_t operands[] = {word(storage), initializer};
    const Id id = builder_.uniqueDeclaration(spv::Op::Variable, builder_.pointerType(storage, pointee),
                                             Words(operands, initializer != 0 ? 2 : 1));
    globals_.push_back({id, storage, variable});
    return id;
}

bool Globals::namesCounter(const Variable& buffer) const {
    return buffer.counter && buffer.counter->is(VariableFlag::Reached) &&
           emitter_.options.hlsl.emitsReflectionDecorations;
}

void Globals::noteUse(Id id, FunctionInstance& user) {
    if (std::exchange(find(id).lastUser, &user) != &user)
        user.globals.push(emitter_.arena, id);
}

const Place& Globals::declareGlobal(Variable& variable, FunctionInstance* user) {
    const Qualifiers& qualifiers = variable.qualifiers;
    // HLSL's inputs and outputs are used by code that the source does not show.
    const bool blamesUse = !variable.loc || (user && !qualifiers.semantic);
    const ScopedValue blamed(emitter_.requirements.here,
                             blamesUse ? emitter_.requirements.here : variable.loc);
    // A decoration can only name an id that is declared earlier.
    if (namesCounter(variable))
        placeOf(*variable.counter, user);
    Place place{.kind = Place::Kind::Pointer,
                .isNonUniform = qualifiers.has(Qualifier::NonUniform) && variable.type->isOpaque(),
                .storage = storageClassOf(variable),
                .form = formOf(variable),
                .type = variable.type,
                .memory = qualifiers.flags & MemoryQualifiers,
                .global = &variable};
    if (variable.storage() == Storage::Workgroup && place.storage != StorageClass::TaskPayloadWorkgroupEXT)
        place.memory.add(Qualifier::WorkgroupCoherent);
    if (isVolatileBuiltIn(qualifiers.builtIn, emitter_.stage, emitter_.spirvMinor()))
        place.memory.add(Qualifier::Volatile);
    if (place.isOwn() && holdsResource(variable.type))
        emitter_.holdResource();
    // Without a client the module is for a cross-compiler, which knows the likes of gl_FragColor by name.
    if (emitter_.options.target.isSpirv() && qualifiers.has(Qualifier::Predeclared) &&
        qualifiers.builtIn == spv::BuiltIn::Absent && !blockOf(variable.type) &&
        qualifiers.location == Unset && !place.isOwn())
        emitter_.report(diag::BuiltInNotInSpirv, variable.name);

    const Id type = emitter_.types.get(
        hasNestedDescriptors(variable, emitter_.options.target) ? flattened(variable.type) : variable.type,
        place.form);
    const Struct* block = blockOf(variable.type);
    emitter_.types.requireStorage(block ? block->type : variable.type,
                                  block ? block->qualifiers.storage : variable.storage(), place.storage);
    Id initializer = 0;
    if (variable.initializer && variable.initializer->isConstantOrSpecializable()) {
        // Workgroup memory can only be zeroed, and only by a null constant.
        initializer = place.storage == StorageClass::Workgroup
                          ? builder_.constant(spv::Op::ConstantNull, type)
                          : emitter_.specConstants.idOf(variable.initializer);
    }
    place.base = addGlobal(place.storage, type, initializer, &variable);
    const Place* declared = slotOf(variable) = emitter_.arena.make<Place>(place);
    if (variable.name || !qualifiers.isBuiltIn())
        builder_.name(place.base, textOf(variable.name));
    decorateGlobal(variable, place, user);
    if (emitter_.debug)
        emitter_.debug->describeGlobal(variable, place.base);
    return *declared;
}

// A logical pointer cannot be cast, so the same descriptor is declared again with the other type.
Place Globals::viewOf(Place buffer, const Type* type, FunctionInstance& user) {
    buffer.type = type;
    buffer.form = emitter_.types.formOfTarget(type);
    if (!buffer.global || buffer.isOwn()) {
        emitter_.report(diag::AtomicOnHeldBuffer);
        return buffer;
    }
    const Type* declared = buffer.global->type;
    const Id whole = emitter_.types.get(
        declared->isArray() ? emitter_.context.types.array(type, declared->size, declared->sizeExpr) : type,
        buffer.form);
    const auto isOfBuffer = [&buffer](const View& view) { return view.buffer == buffer.base; };
    auto view = std::ranges::find_if(
        views_, [&](const View& other) { return isOfBuffer(other) && other.type == whole; });
    if (view == views_.end()) {
        if (std::ranges::none_of(views_, isOfBuffer))
            builder_.decorate(buffer.base, spv::Decoration::Aliased);
        Place place = buffer;
        place.base = addGlobal(buffer.storage, whole, 0, buffer.global);
        builder_.name(place.base, textOf(buffer.global->name));
        builder_.decorate(place.base, spv::Decoration::Aliased);
        decorateGlobal(*buffer.global, place, &user);
        view = views_.insert(view, {buffer.base, whole, place.base});
    }
    buffer.base = view->variable;
    noteUse(buffer.base, user);
    return buffer;
}

void Globals::decorateGlobal(const Variable& variable, const Place& place, FunctionInstance* user) {
    const Qualifiers& qualifiers = variable.qualifiers;
    Decorator decorator(emitter_, place.base);
    if (isRelaxed(qualifiers.precision, variable.type))
        builder_.relax(place.base);
    if (qualifiers.builtIn != spv::BuiltIn::Absent) {
        const bool isArbSpelling = textOf(variable.name).ends_with("ARB");
        requireBuiltIn(emitter_.requirements, qualifiers.builtIn, emitter_.stage, isArbSpelling);
        if (place.memory.has(Qualifier::Volatile) && !emitter_.module.usesVulkanMemoryModel)
            decorator.add(spv::Decoration::Volatile);
    }
    switch (place.storage) {
    case StorageClass::Input:
    case StorageClass::Output:
        decorator.addInterface(qualifiers, variable.type,
                               place.storage == StorageClass::Input ? Storage::Input : Storage::Output);
        if (place.storage == StorageClass::Output && emitter_.module.capturesTransformFeedback)
            decorateTransformFeedback(variable, place.base);
        break;
    case StorageClass::Uniform:
    case StorageClass::UniformConstant:
    case StorageClass::StorageBuffer:
    case StorageClass::AtomicCounter:
    case StorageClass::TileAttachmentQCOM: decorateResource(variable, place, user); break;
    case StorageClass::Workgroup: {
        // All of a shader's shared blocks lie over the same memory.
        const auto isSharedBlock = [](const Variable* other) {
            return other->storage() == Storage::Workgroup && blockOf(other->type);
        };
        if (isSharedBlock(&variable) && std::ranges::count_if(emitter_.module.globals, isSharedBlock) > 1)
            decorator.add(spv::Decoration::Aliased);
        break;
    }
    case StorageClass::TileImageEXT:
        decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
        break;
    default:
        // NVIDIA's instructions find a payload by its location; the common ones take a pointer.
        if (emitter_.module.usesNvStages)
            decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
    }
    decorateAliasing(builder_, place.base, variable.type, qualifiers.flags, true);
    decorator.addExplicit(qualifiers.decorations);
}

void Globals::decorateTransformFeedback(const Variable& variable, Id id) {
    int32_t buffer = variable.qualifiers.xfbBuffer;
    int32_t stride = variable.qualifiers.xfbStride;
    if (const Struct* block = blockOf(variable.type)) {
        for (const Member& member : block->members) {
            buffer = buffer == Unset ? member.qualifiers.xfbBuffer : buffer;
            stride = stride == Unset ? member.qualifiers.xfbStride : stride;
        }
    }
    Decorator decorator(emitter_, id);
    decorator.addIfSet(spv::Decoration::XfbBuffer, buffer);
    decorator.addIfSet(spv::Decoration::XfbStride, stride);
}

void Globals::decorateResource(const Variable& variable, const Place& place, FunctionInstance* user) {
    const Qualifiers& qualifiers = variable.qualifiers;
    const Type* inner = variable.type->withoutArrays();
    Decorator decorator(emitter_, place.base);

    const int32_t fallback = emitter_.options.target.isVulkan() ? 0 : Unset;
    decorator.addIfSet(spv::Decoration::DescriptorSet, qualifiers.set != Unset ? qualifiers.set : fallback);
    decorator.addIfSet(spv::Decoration::Binding, qualifiers.binding != Unset ? qualifiers.binding : fallback);
    decorator.addIfSet(spv::Decoration::InputAttachmentIndex, qualifiers.inputAttachment);
    if (!emitter_.options.target.isVulkan() && !inner->isBlock())
        decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
    if (inner->is(TypeKind::AtomicCounter))
        decorator.addIfSet(spv::Decoration::Offset, qualifiers.offset);
    const Struct* block = blockOf(inner);
    if (block ? block->qualifiers.storage == Storage::Buffer
              : inner->image.isStorage || inner->is(TypeKind::Tensor))
        decorator.addMemory(qualifiers.flags);
    if (variable.type->isUnsizedArray())
        emitter_.requirements.add(spv::Capability::RuntimeDescriptorArray);
    if (namesCounter(variable)) {
        emitter_.requirements.addFor(spv::Decoration::CounterBuffer);
        const Id counter = placeOf(*variable.counter, user).base;
        builder_.add(Section::Annotations, spv::Op::DecorateId,
                     {place.base, word(spv::Decoration::CounterBuffer), counter});
    }
}

} // namespace shale::core::spirv
