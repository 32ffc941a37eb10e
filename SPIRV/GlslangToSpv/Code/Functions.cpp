// Calls and function definitions.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

// SPIR-V passes a pointer to a texture or sampler, also to an element of an array, so one instance of a
// function serves them all. An index that varies is passed as an index instead, to keep its NonUniform at the
// access.
bool passesAsPointer(const Builder& builder, const Place& source) {
    // SPV_QCOM_image_processing wants to see its decorations where the texture is used.
    const auto isForProcessing = [](const Variable& global) {
        for (const Decoration* entry = global.qualifiers.decorations; entry; entry = entry->next)
            if (isImageProcessing(entry->decoration))
                return true;
        return false;
    };
    return source.global && source.storage == spv::StorageClass::UniformConstant &&
           isOneOf(source.type->kind, {TypeKind::Image, TypeKind::SampledImage, TypeKind::Sampler}) &&
           !isForProcessing(*source.global) && !source.global->qualifiers.has(Qualifier::Combined) &&
           std::ranges::all_of(stepsOf(source), [&builder](Id index) { return builder.isConstant(index); });
}

// Copying back to this would undo other threads' stores, or never happen if the callee ends the shader.
bool isSharedMemory(const Place& place) {
    return place.isPointer() && (place.storage == spv::StorageClass::Workgroup ||
                                 place.storage == spv::StorageClass::TaskPayloadWorkgroupEXT ||
                                 place.storage == spv::StorageClass::IncomingRayPayloadKHR);
}

// Whether another output of the call may be the same memory, as in 'swap(keys[i], keys[j])'.
bool isAliased(const Expr& call, uint32_t index) {
    const auto mayOverlap = [](Expr* left, Expr* right) {
        const bool areSiblings = left->is(ExprKind::Member) && right->is(ExprKind::Member) &&
                                 left->operand(0)->type == right->operand(0)->type &&
                                 left->index != right->index;
        return !areSiblings && left->type == right->type && rootVariable(left) == rootVariable(right);
    };
    for (uint32_t i = 0; i < call.operandCount; ++i)
        if (i != index && call.function->parameters[i]->qualifiers.has(Qualifier::Out) &&
            mayOverlap(call.operand(index), call.operand(i)))
            return true;
    return false;
}

ParameterBinding bindArgument(FunctionEmitter& fn, const Variable& parameter, Expr* argument, bool mayShare,
                              WordList& passed) {
    Passing mode = fn.emitter.instances.modeOf(parameter);
    if (mode == Passing::Omitted) {
        if (argument->hasEffects())
            emitForEffects(fn, argument);
        return {mode};
    }
    if (mode == Passing::Value) {
        passed.push(emitValue(fn, argument));
        return {mode};
    }
    Place source = emitPlace(fn, argument);
    const bool isOutput = parameter.qualifiers.has(Qualifier::Out);
    if (mode == Passing::Place && passesAsPointer(fn.builder, source)) {
        source.base = pointerTo(fn, source);
        source.last = nullptr;
        source.global = nullptr;
    }
    if (mode == Passing::Copy && mayShare && isSharedMemory(source))
        mode = Passing::Place;
    // A variable that holds resources can change during the call, unlike the resources themselves.
    if (mode == Passing::Place && !isOutput && !parameter.qualifiers.has(Qualifier::ByReference) &&
        source.isPointer() && source.isOwn() && holdsResource(parameter.type)) {
        passed.push(loadFrom(fn, source));
        return {Passing::Value};
    }
    if (mode == Passing::Place && source.isPointer() && source.isContiguous() &&
        (source.global || !source.isOwn() || source.storage == spv::StorageClass::Function)) {
        if (!source.global)
            passed.push(source.base);
        for (const Id index : stepsOf(source))
            if (!fn.builder.isConstant(index))
                passed.push(index);
        return {mode, source};
    }
    if (!source.isPointer() && !isOutput && !parameter.is(VariableFlag::Written)) {
        passed.push(loadFrom(fn, source));
        return {Passing::Value};
    }
    const Place copy = newTemporary(fn, parameter.type);
    if (!isOutput || parameter.qualifiers.has(Qualifier::In))
        storeTo(fn, copy, loadFrom(fn, source));
    passed.push(copy.base);
    return {Passing::Copy, source};
}

std::vector<Id> parameterTypesOf(FunctionEmitter& fn) {
    const FunctionInstance& instance = fn.instance;
    std::vector<Id> types;
    for (size_t i = 0; i < instance.bindings.size(); ++i) {
        const auto& [mode, bound] = instance.bindings[i];
        const Type* declared = instance.function->parameters[i]->type;
        if (mode == Passing::Value) {
            types.push_back(fn.types.get(declared));
        } else if (mode == Passing::Copy) {
            types.push_back(fn.builder.pointerType(spv::StorageClass::Function, fn.types.get(declared)));
        } else if (mode == Passing::Place) {
            if (!bound.global)
                types.push_back(fn.builder.typeOf(bound.base));
            for (const Id index : stepsOf(bound))
                if (!fn.builder.isConstant(index))
                    types.push_back(fn.builder.typeOf(index));
        }
    }
    return types;
}

void nameParameter(FunctionEmitter& fn, const Variable& parameter, Id id) {
    if (parameter.name)
        fn.builder.name(id, parameter.name->text());
    if (isRelaxed(parameter.qualifiers.precision, parameter.type))
        fn.builder.relax(id);
}

// Takes the parameter's share of `ids`, and gives its variable a place.
void bindParameter(FunctionEmitter& fn, const Variable& parameter, const ParameterBinding& binding,
                   std::span<const Id>& ids, uint32_t number) {
    const auto take = [&ids] {
        const Id id = ids.front();
        ids = ids.subspan(1);
        return id;
    };
    if (binding.mode == Passing::Omitted)
        return bindLocal(fn, parameter, Place::ofValue(0, parameter.type));
    if (binding.mode == Passing::Place) {
        Place bound = binding.place;
        if (!bound.global)
            bound.base = take();
        if (!bound.global && bound.storage == spv::StorageClass::PhysicalStorageBuffer)
            fn.builder.decorate(bound.base, spv::Decoration::Aliased);
        if (!bound.global && bound.storage == spv::StorageClass::UniformConstant) {
            nameParameter(fn, parameter, bound.base);
            if (bound.type->withoutArrays()->image.isStorage)
                Decorator(fn.emitter, bound.base).addMemory(bound.memory | parameter.qualifiers.flags);
        }
        bound.last = nullptr;
        for (const Id index : stepsOf(binding.place))
            addStep(fn, bound, fn.builder.isConstant(index) ? index : take());
        bound.memory.add(parameter.qualifiers.flags & MemoryQualifiers);
        bound.isNonUniform |= parameter.qualifiers.has(Qualifier::NonUniform) && parameter.type->isOpaque();
        if (fn.emitter.debug && !bound.last)
            fn.emitter.debug->describeLocal(parameter, bound.base, number);
        return bindLocal(fn, parameter, bound);
    }

    const Id id = take();
    nameParameter(fn, parameter, id);
    decorateAliasing(fn.builder, id, parameter.type, parameter.qualifiers.flags,
                     binding.mode == Passing::Copy);
    Decorator(fn.emitter, id).addExplicit(parameter.qualifiers.decorations);
    Place own = binding.mode == Passing::Copy ? Place::ofLocal(id, parameter.type)
                                              : Place::ofValue(id, parameter.type);
    if (binding.mode == Passing::Value && fn.instance.function->body &&
        (holdsResource(parameter.type) ? parameter.is(VariableFlag::Written) : needsMemory(fn, parameter))) {
        own = newLocal(fn, parameter);
        storeTo(fn, own, id);
    }
    if (fn.emitter.debug && own.isPointer())
        fn.emitter.debug->describeLocal(parameter, own.base, number);
    bindLocal(fn, parameter, own);
}

// Overloads share a name, so the linkage name has the parameter types too.
void decorateLinkage(FunctionEmitter& fn) {
    const FunctionInstance& instance = fn.instance;
    const Function& function = *instance.function;
    if (std::ranges::any_of(instance.bindings, [](const ParameterBinding& binding) {
            return binding.place.global && binding.mode == Passing::Place;
        })) {
        if (!function.body)
            fn.emitter.report(diag::ResourceAcrossModules, function.name);
        return;
    }
    std::string name(textOf(function.name));
    if (fn.emitter.options.compilesOnly) {
        name += '(';
        for (const Variable* parameter : function.parameters)
            name.append(fn.emitter.context.diagnostics.spell(parameter->type)).append(";");
    }
    std::vector<uint32_t> operands;
    appendString(operands, name);
    operands.push_back(word(function.body ? spv::LinkageType::Export : spv::LinkageType::Import));
    fn.builder.decorate(instance.id, spv::Decoration::LinkageAttributes, operands);
}

} // namespace

Id emitCall(FunctionEmitter& fn, const Expr& node) {
    Function& function = *node.function->canonical();
    WordList passed;
    SmallVector<ParameterBinding, 4> bindings;
    std::vector<std::pair<size_t, Id>> copies;
    for (uint32_t i = 0; i < node.operandCount; ++i) {
        const bool mayShare = fn.emitter.module.bindsSharedArguments &&
                              function.parameters[i]->qualifiers.has(Qualifier::Out) && !isAliased(node, i);
        bindings.push(bindArgument(fn, *function.parameters[i], node.operand(i), mayShare, passed));
        if (bindings.back().mode == Passing::Copy && bindings.back().place.kind != Place::Kind::Value)
            copies.emplace_back(i, passed.back());
    }
    const Operations ops = beginOperation(fn, node);
    if (passed.size() > limits::FunctionParameters)
        fn.builder.reportLimit("function parameters", limits::FunctionParameters);
    FunctionInstance& callee = fn.emitter.instances.find(function, bindings, &fn.instance);
    const Id result = ops.compute(spv::Op::FunctionCall, node.type, {callee.id}, passed);
    for (const auto& [position, copy] : copies)
        storeTo(fn, bindings[position].place,
                loadFrom(fn, Place::ofLocal(copy, function.parameters[position]->type)));
    return result;
}

void emitFunction(ModuleEmitter& emitter, FunctionInstance& instance) {
    FunctionEmitter fn(emitter, instance);
    const Function& function = *instance.function;

    fn.emitter.stage = instance.stage;
    fn.emitter.locate(function.loc);
    const Type* result = function.returnType;
    if (holdsResource(result))
        fn.emitter.holdResource();
    std::vector<Id> signature = parameterTypesOf(fn);
    signature.insert(signature.begin(), fn.types.get(result));
    fn.builder.beginFunction(instance.id, signature[0], fn.builder.type(spv::Op::TypeFunction, signature),
                             word(function.inlining));
    WordList parameters;
    for (const Id type : std::span(signature).subspan(1))
        parameters.push(fn.builder.parameter(type));

    const auto entry = std::ranges::find(fn.emitter.module.entryPoints, &function, &EntryPoint::function);
    const bool isEntryPoint =
        entry != fn.emitter.module.entryPoints.end() && !fn.emitter.options.compilesOnly;
    fn.builder.name(instance.id, textOf(isEntryPoint && entry->name ? entry->name : function.name));
    if (isRelaxed(function.returnQualifiers.precision, result))
        fn.builder.relax(instance.id);
    Decorator(fn.emitter, instance.id).addExplicit(function.returnQualifiers.decorations);
    if (fn.emitter.options.compilesOnly || function.isExported)
        decorateLinkage(fn);
    if (function.body) {
        fn.builder.beginBody();
        if (fn.emitter.debug)
            fn.emitter.debug->beginFunction(function, instance.id);
        std::span<const Id> unbound = parameters;
        for (uint32_t i = 0; i < function.parameters.size(); ++i)
            bindParameter(fn, *function.parameters[i], instance.bindings[i], unbound, i + 1);
        if (isEntryPoint)
            emitStatements(fn, fn.emitter.module.initializers.first);
        emitStatements(fn, function.body->first);
        fn.emitter.locate(function.body->end);
        if (fn.builder.currentBlock() != 0 && result->isVoid())
            fn.builder.terminate(spv::Op::Return);
        else if (fn.builder.currentBlock() != 0)
            fn.builder.terminate(spv::Op::ReturnValue, {fn.builder.undefined(signature[0])});
    }
    fn.builder.endFunction();
}

} // namespace shale::core::spirv
