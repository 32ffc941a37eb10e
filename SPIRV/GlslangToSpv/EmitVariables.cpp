// Globals, locals and specialization constants.
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/Support/Limits.h"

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
            builtIn == WarpIDNV || (builtIn >= SubgroupEqMask && builtIn <= SubgroupLtMask));
}

uint32_t hashOfAddress(const void* address) {
    return hashCombine(0, reinterpret_cast<uintptr_t>(address));
}

} // namespace

bool holdsResource(const Type* type) {
    if (!type->holds.has(Holds::Opaque))
        return false;
    type = type->withoutArrays();
    if (type->isStruct())
        return std::ranges::any_of(type->record->members, holdsResource, &Member::type);
    return !type->is(TypeKind::RayQuery) && !type->is(TypeKind::HitObject) &&
           !type->is(TypeKind::HitObjectNV);
}

StorageClass Walker::storageClassOf(const Variable& variable) const {
    switch (variable.storage()) {
    case Storage::Input: return StorageClass::Input;
    case Storage::Output: return StorageClass::Output;
    case Storage::Uniform:
    case Storage::Buffer:
        if (variable.qualifiers.storageClass != StorageClass::Absent)
            return variable.qualifiers.storageClass;
        if (const Struct* block = blockOf(variable.type))
            return types_.storageClassOfBlock(block->qualifiers.storage);
        return variable.type->withoutArrays()->is(TypeKind::AtomicCounter) ? StorageClass::AtomicCounter
                                                                           : StorageClass::UniformConstant;
    case Storage::PushConstant: return StorageClass::PushConstant;
    case Storage::ShaderRecord: return StorageClass::ShaderRecordBufferKHR;
    // HLSL allows 'groupshared' in any stage. Where there are no groups, each invocation is its own.
    case Storage::Workgroup:
        return hasWorkgroups(services_.stage) ? StorageClass::Workgroup : StorageClass::Private;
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

Form Walker::formOf(const Variable& variable) const {
    const Storage storage = variable.storage();
    if (const Struct* block = blockOf(variable.type);
        block && storage != Storage::Private && block->qualifiers.packing != Packing::None)
        return Form::ofBlock(*block);
    // A bool has no size, so none may cross between stages.
    const bool crossesStages =
        (storage == Storage::Input || storage == Storage::Output) && !variable.qualifiers.isBuiltIn();
    return {.boolIsUint = crossesStages, .format = variable.qualifiers.format};
}

Id Walker::addGlobal(StorageClass storage, Id pointee, Id initializer, const Variable* variable) {
    if (globals_.size() == limits::GlobalVariables)
        builder_.reportLimit("global variables", limits::GlobalVariables);
    requirements_.addFor(storage);
    const uint32_t operands[] = {word(storage), initializer};
    const Id id = builder_.uniqueDeclaration(spv::Op::Variable, builder_.pointerType(storage, pointee),
                                             Words(operands, initializer != 0 ? 2 : 1));
    globals_.push_back({id, storage, variable});
    return id;
}

void Walker::useGlobal(Id id) {
    if (!current_)
        return;
    Global& global = *std::ranges::lower_bound(globals_, id, {}, &Global::id);
    if (std::exchange(global.lastUser, current_) != current_)
        current_->globals.push(arena_, id);
}

const Place& Walker::declareGlobal(Variable& variable) {
    const ScopedValue blamed(requirements_.here,
                             current_ || !variable.loc ? requirements_.here : variable.loc);
    const Qualifiers& qualifiers = variable.qualifiers;
    Place place{.kind = Place::Kind::Pointer,
                .isNonUniform = qualifiers.has(Qualifier::NonUniform) && variable.type->isOpaque(),
                .storage = storageClassOf(variable),
                .form = formOf(variable),
                .type = variable.type,
                .memory = qualifiers.flags & MemoryQualifiers,
                .global = &variable};
    if (variable.storage() == Storage::Workgroup)
        place.memory.add(Qualifier::WorkgroupCoherent);
    if (isVolatileBuiltIn(qualifiers.builtIn, services_.stage, services_.spirvMinor()))
        place.memory.add(Qualifier::Volatile);
    if (place.isOwn() && holdsResource(variable.type))
        holdResource();
    // Without a client the module is for a cross-compiler, which knows the likes of gl_FragColor by name.
    if (options_.target.isSpirv() && qualifiers.has(Qualifier::Predeclared) &&
        qualifiers.builtIn == spv::BuiltIn::Absent && !blockOf(variable.type) &&
        qualifiers.location == Unset && !place.isOwn())
        reportInexpressible("the built-in variable '" + std::string(textOf(variable.name)) + "'");

    const Id type =
        types_.get(hasNestedDescriptors(variable) ? flattened(variable.type) : variable.type, place.form);
    const Struct* block = blockOf(variable.type);
    types_.requireStorage(block ? block->type : variable.type,
                          block ? block->qualifiers.storage : variable.storage(), place.storage);
    Id initializer = 0;
    if (variable.initializer && variable.initializer->isConstantOrSpecializable()) {
        // Workgroup memory can only be zeroed, and only by a null constant.
        initializer = place.storage == StorageClass::Workgroup
                          ? builder_.constant(spv::Op::ConstantNull, type)
                          : constantOf(variable.initializer);
    }
    place.base = addGlobal(place.storage, type, initializer, &variable);
    places_[variable.id] = arena_.make<Place>(place);
    builder_.name(place.base, textOf(variable.name));
    decorateGlobal(variable, place);
    if (debug_)
        debug_->describeGlobal(variable, place.base);
    return *places_[variable.id];
}

// A logical pointer cannot be cast, so the same descriptor is declared again with the other type.
Place Walker::viewOf(Place buffer, const Type* type) {
    buffer.type = type;
    buffer.form = types_.formOfTarget(type);
    if (!buffer.global || buffer.isOwn()) {
        reportInexpressible("this atomic operation on a buffer that is held in a variable or returned");
        return buffer;
    }
    const Type* declared = buffer.global->type;
    const Id whole = types_.get(
        declared->isArray() ? context_.types.array(type, declared->size, declared->sizeExpr) : type,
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
        decorateGlobal(*buffer.global, place);
        view = views_.insert(view, {buffer.base, whole, place.base});
    }
    useGlobal(buffer.base = view->variable);
    return buffer;
}

void Walker::decorateGlobal(const Variable& variable, const Place& place) {
    const Qualifiers& qualifiers = variable.qualifiers;
    Decorator decorator(services_, place.base);
    if (isRelaxed(qualifiers.precision, variable.type))
        builder_.relax(place.base);
    if (qualifiers.builtIn != spv::BuiltIn::Absent) {
        const bool isArbSpelling = textOf(variable.name).ends_with("ARB");
        requirements_.addFor(qualifiers.builtIn, services_.stage, isArbSpelling);
        if (place.memory.has(Qualifier::Volatile) && !module_.usesVulkanMemoryModel)
            decorator.add(spv::Decoration::Volatile);
    }
    switch (place.storage) {
    case StorageClass::Input:
    case StorageClass::Output:
        decorator.addInterface(qualifiers, variable.type,
                               place.storage == StorageClass::Input ? Storage::Input : Storage::Output);
        if (place.storage == StorageClass::Output && module_.capturesTransformFeedback)
            decorateTransformFeedback(variable, place.base);
        break;
    case StorageClass::Uniform:
    case StorageClass::UniformConstant:
    case StorageClass::StorageBuffer:
    case StorageClass::AtomicCounter:
    case StorageClass::TileAttachmentQCOM: decorateResource(variable, place); break;
    case StorageClass::Workgroup: {
        // All of a shader's shared blocks lie over the same memory.
        const auto isSharedBlock = [](const Variable* other) {
            return other->storage() == Storage::Workgroup && blockOf(other->type);
        };
        if (isSharedBlock(&variable) && std::ranges::count_if(module_.globals, isSharedBlock) > 1)
            decorator.add(spv::Decoration::Aliased);
        break;
    }
    case StorageClass::TileImageEXT:
        decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
        break;
    default:
        // NVIDIA's instructions find a payload by its location; the common ones take a pointer.
        if (module_.usesNvStages)
            decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
    }
    decorateAliasing(place.base, variable.type, qualifiers.flags, true);
    decorator.addExplicit(qualifiers.decorations);
}

void Walker::decorateTransformFeedback(const Variable& variable, Id id) {
    int32_t buffer = variable.qualifiers.xfbBuffer;
    int32_t stride = variable.qualifiers.xfbStride;
    if (const Struct* block = blockOf(variable.type)) {
        for (const Member& member : block->members) {
            buffer = buffer == Unset ? member.qualifiers.xfbBuffer : buffer;
            stride = stride == Unset ? member.qualifiers.xfbStride : stride;
        }
    }
    Decorator decorator(services_, id);
    decorator.addIfSet(spv::Decoration::XfbBuffer, buffer);
    decorator.addIfSet(spv::Decoration::XfbStride, stride);
}

void Walker::decorateResource(const Variable& variable, const Place& place) {
    const Qualifiers& qualifiers = variable.qualifiers;
    const Type* inner = variable.type->withoutArrays();
    Decorator decorator(services_, place.base);

    const int32_t fallback = options_.target.isVulkan() ? 0 : Unset;
    decorator.addIfSet(spv::Decoration::DescriptorSet, qualifiers.set != Unset ? qualifiers.set : fallback);
    decorator.addIfSet(spv::Decoration::Binding, qualifiers.binding != Unset ? qualifiers.binding : fallback);
    decorator.addIfSet(spv::Decoration::InputAttachmentIndex, qualifiers.inputAttachment);
    if (!options_.target.isVulkan() && !inner->isBlock())
        decorator.addIfSet(spv::Decoration::Location, qualifiers.location);
    if (inner->is(TypeKind::AtomicCounter))
        decorator.addIfSet(spv::Decoration::Offset, qualifiers.offset);
    const Struct* block = blockOf(inner);
    if (block ? block->qualifiers.storage == Storage::Buffer
              : inner->image.isStorage || inner->is(TypeKind::Tensor))
        decorator.addMemory(qualifiers.flags);
    if (variable.type->isUnsizedArray())
        requirements_.add(spv::Capability::RuntimeDescriptorArray);
    if (variable.counter && variable.counter->is(VariableFlag::Live) &&
        options_.hlsl.emitsReflectionDecorations) {
        requirements_.addFor(spv::Decoration::CounterBuffer);
        const Id counter = placeOfVariable(*variable.counter).base;
        builder_.add(Section::Annotations, spv::Op::DecorateId,
                     {place.base, word(spv::Decoration::CounterBuffer), counter});
    }
}

// SPIR-V wants to know of every variable and parameter that holds a physical pointer whether it aliases.
void Walker::decorateAliasing(Id id, const Type* type, QualifierSet flags, bool isPointerToIt) {
    if (!type->withoutArrays()->is(TypeKind::Reference))
        return;
    using enum spv::Decoration;
    const bool isRestrict = flags.has(Qualifier::Restrict);
    builder_.decorate(id, isPointerToIt ? (isRestrict ? RestrictPointer : AliasedPointer)
                                        : (isRestrict ? Restrict : Aliased));
}

Place Walker::placeOfVariable(Variable& named) {
    Variable& variable = *named.canonical();
    if (isInHeap(variable))
        return placeInHeap(variable);
    if (variable.storage() == Storage::Local) {
        // A jump into a switch can pass the declaration by.
        if (!places_[variable.id])
            bindLocal(variable, newLocal(variable));
    } else if (!places_[variable.id]) {
        if (options_.combinesTexturesAndSamplers && variable.type->withoutArrays()->is(TypeKind::Sampler))
            return Place::ofValue(0, variable.type);
        declareGlobal(variable);
    }
    const Place& place = *places_[variable.id];
    if (place.global)
        useGlobal(place.base);
    return place;
}

void Walker::bindLocal(const Variable& variable, const Place& place) {
    places_[variable.id] = arena_.make<Place>(place);
    boundLocals_.push_back(variable.id);
}

bool Walker::needsMemory(const Variable& variable) const {
    // A debugger shows only variables that have memory.
    return variable.is(VariableFlag::NeedsMemory) || (debug_ && debug_->showsVariables() && variable.name);
}

Place Walker::newTemporary(const Type* type) {
    if (holdsResource(type))
        holdResource();
    const Id id = builder_.localVariable(types_.get(type));
    decorateAliasing(id, type, {}, true);
    return Place::ofLocal(id, type);
}

Place Walker::newLocal(const Variable& variable) {
    const Type* type = variable.type;
    Place place;
    if (type->withoutArrays()->is(TypeKind::Reference)) {
        place = Place::ofLocal(builder_.localVariable(types_.get(type)), type);
        decorateAliasing(place.base, type, variable.qualifiers.flags, true);
    } else {
        place = newTemporary(type);
    }
    if (variable.name)
        builder_.name(place.base, variable.name->text());
    if (isRelaxed(variable.qualifiers.precision, type))
        builder_.relax(place.base);
    Decorator(services_, place.base).addExplicit(variable.qualifiers.decorations);
    return place;
}

void Walker::declareLocal(const Expr& declaration) {
    const Variable& variable = *declaration.variable;
    Expr* initializer = declaration.operandCount != 0 ? declaration.operand(0) : nullptr;
    // A resource that is never reassigned is another name for the global, so it needs no legalization.
    const bool namesResource =
        initializer && holdsResource(variable.type) && !variable.is(VariableFlag::Written);
    if (variable.is(VariableFlag::Alias) || namesResource) {
        const Place target = place(initializer);
        const bool mayChange = !variable.is(VariableFlag::Alias) && target.isPointer() && target.isOwn();
        return bindLocal(variable, mayChange ? Place::ofValue(load(target), variable.type) : target);
    }
    const bool isShown = debug_ && debug_->showsVariables();
    if (!variable.is(VariableFlag::Used) && !isShown)
        return initializer ? discardValue(initializer) : void();
    const Id initial = initializer ? value(initializer) : 0;
    if (initializer && !needsMemory(variable))
        return bindLocal(variable, Place::ofValue(initial, variable.type));
    locate(variable.loc);
    const Place local = newLocal(variable);
    bindLocal(variable, local);
    if (debug_)
        debug_->describeLocal(variable, local.base);
    if (initializer)
        store(local, initial);
}

Id Walker::rememberedSpecConstant(const void* key) const {
    const Remembered* known =
        specConstants_.find(hashOfAddress(key), [key](const Remembered* other) { return other->key == key; });
    return known ? known->id : 0;
}

Id Walker::declareSpecConstant(const Variable& named) {
    const Variable& variable = named.mergedInto ? *named.mergedInto : named;
    if (const Id known = rememberedSpecConstant(&variable))
        return known;
    const Id type = types_.get(variable.type);
    std::vector<uint32_t> literal;
    appendLiteral(literal, variable.initializer);
    const Id id =
        variable.type->scalar != Scalar::Bool
            ? builder_.uniqueDeclaration(spv::Op::SpecConstant, type, literal)
            : builder_.uniqueDeclaration(
                  literal[0] != 0 ? spv::Op::SpecConstantTrue : spv::Op::SpecConstantFalse, type, {});
    if (variable.name)
        builder_.name(id, variable.name->text());
    Decorator decorator(services_, id);
    decorator.addIfSet(spv::Decoration::SpecId, variable.qualifiers.specId);
    decorator.addExplicit(variable.qualifiers.decorations);
    specConstants_.insert(hashOfAddress(&variable), arena_.make<Remembered>(&variable, id));
    if (debug_)
        debug_->describeGlobal(variable, id);
    return id;
}

Id Walker::constantOf(Expr* expr) {
    const auto known = [this](Expr* node) -> Id {
        if (node->isConstant())
            return types_.constant(node->constant);
        if (node->is(ExprKind::Variable) && node->variable->storage() == Storage::SpecConstant)
            return declareSpecConstant(*node->variable);
        return rememberedSpecConstant(node);
    };
    if (const Id id = known(expr))
        return id;
    // An operand of OpDecorateId may name a global.
    if (!expr->flags.has(ExprFlag::Specializable))
        return place(expr).base;

    // Constants defined by other constants form chains of any length, so this keeps its own stack.
    const ScopedValue specializing(builder_.isSpecializing, true);
    const ScopedValue exact(precision_, Precision::None);
    std::vector<Expr*> pending{expr};
    while (!pending.empty()) {
        Expr* node = pending.back();
        const bool isName = node->is(ExprKind::Variable);
        if (known(node) != 0) {
            pending.pop_back();
            continue;
        }
        for (Expr* input :
             isName ? std::span<Expr* const>(&node->variable->initializer, 1) : node->operands())
            if (!input->isConstant() && known(input) == 0)
                pending.push_back(input);
        if (pending.back() == node) {
            const Id id = isName ? known(node->variable->initializer) : evaluate(node);
            specConstants_.insert(hashOfAddress(node), arena_.make<Remembered>(node, id));
        }
    }
    return known(expr);
}

} // namespace shale::core::spirv
