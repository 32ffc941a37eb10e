// Chooses how each parameter is passed, and finds the instance of a function that a call needs.
#include "SPIRV/GlslangToSpv/ModuleEmitter.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {

Instances::Instances(ModuleEmitter& emitter)
    : emitter_(emitter), builder_(emitter.builder), isInstantiated_(emitter.context.functionCount) {}

Passing Instances::modeOf(const Variable& parameter) const {
    const Type* type = parameter.type;
    if (emitter_.options.combinesTexturesAndSamplers && type->withoutArrays()->is(TypeKind::Sampler))
        return Passing::Omitted;
    if (parameter.qualifiers.has(Qualifier::ByReference) || type->holds.has(Holds::UnsizedArray))
        return Passing::Place;
    if (type->holds.has(Holds::Opaque) && !(holdsResource(type) && parameter.is(VariableFlag::Written)))
        return Passing::Place;
    return parameter.qualifiers.has(Qualifier::Out) ? Passing::Copy : Passing::Value;
}

FunctionInstance& Instances::find(Function& function, std::span<const ParameterBinding> bindings,
                                  FunctionInstance* caller) {
    // What a function means, such as its texture accesses, may depend on the stage.
    WordList key;
    key.append(Words{function.id, word(emitter_.stage), word(emitter_.formsQuads)});
    for (const auto& [mode, bound] : bindings) {
        key.push(word(mode));
        if (mode != Passing::Place)
            continue;
        key.append(Words{bound.global ? bound.base : builder_.typeOf(bound.base), word(bound.isNonUniform),
                         bound.offsetBits, static_cast<uint32_t>(bound.memory.bits())});
        for (const Step* step = bound.last; step; step = step->previous)
            key.push(builder_.isConstant(step->index) ? step->index : builder_.typeOf(step->index));
        key.push(0);
    }
    uint32_t hash = 0;
    for (const uint32_t part : key)
        hash = hashCombine(hash, part);
    FunctionInstance* instance = instanceIndex_.find(
        hash, [&key](const FunctionInstance* other) { return std::ranges::equal(other->key, key); });
    if (!instance) {
        if (instances_.size() == emitter_.module.functions.size() * emitter_.module.entryPoints.size() +
                                     limits::FunctionSpecializations)
            emitter_.report(diag::TooManySpecializations, limits::FunctionSpecializations);
        instance =
            emitter_.arena.make<FunctionInstance>(&function, builder_.newId(), emitter_.stage,
                                                  emitter_.arena.copy(bindings), emitter_.arena.copy(key));
        instanceIndex_.insert(hash, instance);
        instances_.push_back(instance);
        isInstantiated_[function.id] = true;
    }
    if (caller && (caller->callees.empty() || caller->callees.back() != instance))
        caller->callees.push(emitter_.arena, instance);
    return *instance;
}

FunctionInstance* Instances::findGeneral(Function& function, FunctionInstance* caller) {
    std::vector<ParameterBinding> bindings;
    for (const Variable* parameter : function.parameters) {
        ParameterBinding& binding = bindings.emplace_back(modeOf(*parameter));
        if (binding.mode != Passing::Place)
            continue;
        const Type* type = parameter->type;
        const Type* inner = type->withoutArrays();
        if (type->holds.has(Holds::UnsizedArray) || inner->is(TypeKind::Buffer))
            return nullptr;
        Place& unknown = binding.place = Place::ofLocal(0, type);
        if (holdsResource(type))
            unknown.storage = inner->is(TypeKind::AtomicCounter) ? spv::StorageClass::AtomicCounter
                                                                 : spv::StorageClass::UniformConstant;
        unknown.form.format = parameter->qualifiers.format;
        unknown.base =
            builder_.newId(builder_.pointerType(unknown.storage, emitter_.types.get(type, unknown.form)));
    }
    return &find(function, bindings, caller);
}

Id Instances::idOf(Function& function, FunctionInstance& caller) {
    const FunctionInstance* instance = findGeneral(*function.canonical(), &caller);
    assert(instance && "the front end has checked the parameters of a callback");
    return instance->id;
}

} // namespace shale::core::spirv
