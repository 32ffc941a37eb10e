// Calls and function definitions. A function that takes resources is emitted once for each set of them.
#include "SPIRV/GlslangToSpv/DebugInfo.h"
#include "SPIRV/GlslangToSpv/Walker.h"
#include "glslang/Support/Catalogue/Target.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {

using Mode = ParameterBinding::Mode;

const Type* Walker::resultTypeOf(const Function& function) {
    return module_.dropsDeadCode && !function.isResultLive ? context_.types.voidType() : function.returnType;
}

Mode Walker::modeOf(const Variable& parameter) const {
    const Type* type = parameter.type;
    if ((module_.dropsDeadCode && !parameter.is(VariableFlag::Live)) ||
        (options_.combinesTexturesAndSamplers && type->withoutArrays()->is(TypeKind::Sampler)))
        return Mode::Omitted;
    if (parameter.qualifiers.has(Qualifier::ByReference) || type->holds.has(Holds::UnsizedArray))
        return Mode::Place;
    if (type->holds.has(Holds::Opaque) && !(holdsResource(type) && parameter.is(VariableFlag::Written)))
        return Mode::Place;
    return parameter.qualifiers.has(Qualifier::Out) ? Mode::Copy : Mode::Value;
}

ParameterBinding Walker::bindArgument(const Variable& parameter, Expr* argument, WordList& passed) {
    const Mode mode = modeOf(parameter);
    if (mode == Mode::Omitted) {
        if (argument->hasEffects())
            discardValue(argument);
        return {mode};
    }
    if (mode == Mode::Value) {
        passed.push(value(argument));
        return {mode};
    }
    const Place source = place(argument);
    const bool isOutput = parameter.qualifiers.has(Qualifier::Out);
    if (mode == Mode::Place && source.isPointer() && source.swizzle.count == 0 &&
        (source.global || !source.isOwn() || source.storage == spv::StorageClass::Function)) {
        if (!source.global)
            passed.push(source.base);
        for (const Id index : stepsOf(source))
            if (!builder_.isConstant(index))
                passed.push(index);
        return {mode, source};
    }
    if (!source.isPointer() && !isOutput && !parameter.is(VariableFlag::Written)) {
        passed.push(load(source));
        return {Mode::Value};
    }
    const Place copy = newTemporary(parameter.type);
    if (!isOutput || parameter.qualifiers.has(Qualifier::In))
        store(copy, load(source));
    passed.push(copy.base);
    return {Mode::Copy, source};
}

Id Walker::call(const Expr& node) {
    Function& function = *node.function->canonical();
    WordList passed;
    SmallVector<ParameterBinding, 4> bindings;
    std::vector<std::pair<size_t, Id>> copies;
    for (uint32_t i = 0; i < node.operandCount; ++i) {
        bindings.push(bindArgument(*function.parameters[i], node.operand(i), passed));
        if (bindings.back().mode == Mode::Copy && bindings.back().place.kind != Place::Kind::Value)
            copies.emplace_back(i, passed.back());
    }
    beginOperation(node);
    if (passed.size() > limits::FunctionParameters)
        builder_.reportLimit("function parameters", limits::FunctionParameters);
    FunctionInstance& callee = instanceOf(function, bindings);
    const Type* resultType = resultTypeOf(function);
    const Id result = compute(spv::Op::FunctionCall, resultType, {callee.id}, passed);
    for (const auto& [position, copy] : copies)
        store(bindings[position].place, load(Place::ofLocal(copy, function.parameters[position]->type)));
    return resultType == node.type ? result : builder_.undefined(types_.get(node.type));
}

FunctionInstance& Walker::instanceOf(Function& function, std::span<const ParameterBinding> bindings) {
    // What a function means, such as its texture accesses, may depend on the stage.
    WordList key;
    key.append(Words{function.id, word(services_.stage)});
    for (const auto& [mode, bound] : bindings) {
        key.push(word(mode));
        if (mode != Mode::Place)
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
        if (instances_.size() ==
            module_.functions.size() * module_.entryPoints.size() + limits::FunctionSpecializations)
            context_.diagnostics.report(requirements_.here, diag::TooManySpecializations,
                                        limits::FunctionSpecializations);
        instance = arena_.make<FunctionInstance>(&function, builder_.newId(), services_.stage,
                                                 arena_.copy(bindings), arena_.copy(key));
        instanceIndex_.insert(hash, instance);
        instances_.push_back(instance);
        isInstantiated_[function.id] = true;
    }
    if (current_ && (current_->callees.empty() || current_->callees.back() != instance))
        current_->callees.push(arena_, instance);
    return *instance;
}

// The instance for a caller that is not in sight. Null if a parameter has no meaning without one.
FunctionInstance* Walker::generalInstanceOf(Function& function) {
    std::vector<ParameterBinding> bindings;
    for (const Variable* parameter : function.parameters) {
        ParameterBinding& binding = bindings.emplace_back(modeOf(*parameter));
        if (binding.mode != Mode::Place)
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
        unknown.base = builder_.newId(builder_.pointerType(unknown.storage, types_.get(type, unknown.form)));
    }
    return &instanceOf(function, bindings);
}

Id Walker::functionId(Function& function) {
    const FunctionInstance* instance = generalInstanceOf(*function.canonical());
    if (!instance)
        reportInexpressible("a function with such parameters as an operand");
    return instance ? instance->id : 0;
}

void Walker::emitPendingFunctions() {
    const uint32_t earlierErrors = context_.diagnostics.errorCount();
    while (emittedInstances_ < instances_.size() && context_.diagnostics.errorCount() == earlierErrors)
        emitFunction(*instances_[emittedInstances_++]);
}

std::vector<Id> Walker::parameterTypesOf(const FunctionInstance& instance) {
    std::vector<Id> types;
    for (size_t i = 0; i < instance.bindings.size(); ++i) {
        const auto& [mode, bound] = instance.bindings[i];
        const Type* declared = instance.function->parameters[i]->type;
        if (mode == Mode::Value) {
            types.push_back(types_.get(declared));
        } else if (mode == Mode::Copy) {
            types.push_back(builder_.pointerType(spv::StorageClass::Function, types_.get(declared)));
        } else if (mode == Mode::Place) {
            if (!bound.global)
                types.push_back(builder_.typeOf(bound.base));
            for (const Id index : stepsOf(bound))
                if (!builder_.isConstant(index))
                    types.push_back(builder_.typeOf(index));
        }
    }
    return types;
}

// Takes the parameter's share of `ids`, and gives its variable a place.
void Walker::bindParameter(const Variable& parameter, const ParameterBinding& binding,
                           std::span<const Id>& ids, uint32_t number) {
    const auto take = [&ids] {
        const Id id = ids.front();
        ids = ids.subspan(1);
        return id;
    };
    if (binding.mode == Mode::Omitted) {
        if (options_.combinesTexturesAndSamplers && parameter.type->withoutArrays()->is(TypeKind::Sampler))
            bindLocal(parameter, Place::ofValue(0, parameter.type));
        return;
    }
    if (binding.mode == Mode::Place) {
        Place bound = binding.place;
        if (!bound.global)
            bound.base = take();
        if (!bound.global && bound.storage == spv::StorageClass::PhysicalStorageBuffer)
            builder_.decorate(bound.base, spv::Decoration::Aliased);
        bound.last = nullptr;
        for (const Id index : stepsOf(binding.place))
            addStep(bound, builder_.isConstant(index) ? index : take());
        bound.memory.add(parameter.qualifiers.flags & MemoryQualifiers);
        bound.isNonUniform |= parameter.qualifiers.has(Qualifier::NonUniform) && parameter.type->isOpaque();
        if (debug_ && !bound.last)
            debug_->describeLocal(parameter, bound.base, number);
        return bindLocal(parameter, bound);
    }

    const Id id = take();
    if (parameter.name)
        builder_.name(id, parameter.name->text());
    if (isRelaxed(parameter.qualifiers.precision, parameter.type))
        builder_.relax(id);
    decorateAliasing(id, parameter.type, parameter.qualifiers.flags, binding.mode == Mode::Copy);
    Decorator(services_, id).addExplicit(parameter.qualifiers.decorations);
    Place own =
        binding.mode == Mode::Copy ? Place::ofLocal(id, parameter.type) : Place::ofValue(id, parameter.type);
    if (binding.mode == Mode::Value && current_->function->body &&
        (holdsResource(parameter.type) ? parameter.is(VariableFlag::Written) : needsMemory(parameter))) {
        own = newLocal(parameter);
        store(own, id);
    }
    if (debug_ && own.isPointer())
        debug_->describeLocal(parameter, own.base, number);
    bindLocal(parameter, own);
}

void Walker::emitFunction(FunctionInstance& instance) {
    const Function& function = *instance.function;
    const ScopedValue active(current_, &instance);
    services_.stage = instance.stage;
    locate(function.loc);
    const Type* result = resultTypeOf(function);
    if (holdsResource(result))
        holdResource();
    std::vector<Id> signature = parameterTypesOf(instance);
    signature.insert(signature.begin(), types_.get(result));
    builder_.beginFunction(instance.id, signature[0], builder_.type(spv::Op::TypeFunction, signature),
                           word(function.inlining));
    WordList parameters;
    for (const Id type : std::span(signature).subspan(1))
        parameters.push(builder_.parameter(type));

    const auto entry = std::ranges::find(module_.entryPoints, &function, &EntryPoint::function);
    const bool isEntryPoint = entry != module_.entryPoints.end() && !options_.compilesOnly;
    builder_.name(instance.id, textOf(isEntryPoint && entry->name ? entry->name : function.name));
    if (isRelaxed(function.returnQualifiers.precision, result))
        builder_.relax(instance.id);
    Decorator(services_, instance.id).addExplicit(function.returnQualifiers.decorations);
    if (options_.compilesOnly || function.isExported)
        decorateLinkage(instance);
    if (function.body) {
        builder_.beginBody();
        if (debug_)
            debug_->beginFunction(function, instance.id);
        std::span<const Id> unbound = parameters;
        for (uint32_t i = 0; i < function.parameters.size(); ++i)
            bindParameter(*function.parameters[i], instance.bindings[i], unbound, i + 1);
        if (isEntryPoint)
            statements(module_.initializers.first);
        statements(function.body->first);
        locate(function.body->end);
        if (builder_.currentBlock() != 0 && result->isVoid())
            builder_.terminate(spv::Op::Return);
        else if (builder_.currentBlock() != 0)
            builder_.terminate(spv::Op::ReturnValue, {builder_.undefined(signature[0])});
    }
    builder_.endFunction();
    for (const uint32_t local : boundLocals_)
        places_[local] = nullptr;
    boundLocals_.clear();
}

// Overloads share a name, so the linkage name has the parameter types too.
void Walker::decorateLinkage(const FunctionInstance& instance) {
    const Function& function = *instance.function;
    if (std::ranges::any_of(instance.bindings, [](const ParameterBinding& binding) {
            return binding.place.global && binding.mode == Mode::Place;
        })) {
        if (!function.body)
            reportInexpressible("a call that passes a resource to a function in another module");
        return;
    }
    std::string name(textOf(function.name));
    if (options_.compilesOnly) {
        name += '(';
        for (const Variable* parameter : function.parameters)
            name.append(context_.diagnostics.spell(parameter->type)).append(";");
    }
    std::vector<uint32_t> operands;
    appendString(operands, name);
    operands.push_back(word(function.body ? spv::LinkageType::Export : spv::LinkageType::Import));
    builder_.decorate(instance.id, spv::Decoration::LinkageAttributes, operands);
}

} // namespace shale::core::spirv
