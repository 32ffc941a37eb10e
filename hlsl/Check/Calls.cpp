// Choosing among overloads, and passing arguments.
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Intrinsics/Intrinsics.h"

namespace shale::core::hlsl {

struct Checker::Candidate {
    FunctionInfo* function = nullptr;
    Cost cost = 0;
    // Breaks ties: a plain function before a template, the more specific template, then the one with a body.
    int64_t preference = 0;

    auto order() const { return std::pair(cost, -preference); }
};

namespace {

// Types that differ only for the front end cost less to mix up than any conversion.
Cost mismatchCost(const DeclaredType& from, const DeclaredType& to) {
    return (from.precision != to.precision ? 1U : 0U) + (from.enumeration != to.enumeration ? 2U : 0U);
}

Cost passingCost(const Declaration& parameter, const Type* argument) {
    const Type* type = parameter.type.type;
    if (type->isInvalid())
        return 0;
    return std::max(parameter.isInput() ? conversionCost(argument, type) : 0,
                    parameter.isOutput() ? outputCost(type, argument) : 0);
}

FunctionInfo& specializationOf(const OverloadSet& set, FunctionInfo& instance) {
    for (FunctionInfo* candidate : set.specializations) {
        const TemplateArguments given = candidate->arguments;
        const auto matches = [](const TemplateArgument& left, const TemplateArgument& right) {
            return left.value && right.value ? left.value->asInteger() == right.value->asInteger()
                                             : left.isSameAs(right);
        };
        if (haveSameParameters(*candidate, instance) && given.size() <= instance.arguments.size() &&
            candidate->declaration.type.isSameAs(instance.declaration.type) &&
            std::ranges::equal(given, instance.arguments.first(given.size()), matches))
            return *candidate;
    }
    return instance;
}

} // namespace

std::string Checker::spellArguments(Arguments arguments) const {
    std::string text;
    for (const Expr* argument : arguments) {
        text += text.empty() ? "" : ", ";
        spellType(text, argument->type);
    }
    return text;
}

bool Checker::rank(Candidate& candidate, Arguments arguments) const {
    const std::span<const Parameter> parameters = candidate.function->parameters;
    if (arguments.size() > parameters.size() ||
        (arguments.size() < parameters.size() && parameters[arguments.size()].fallback.empty()))
        return false;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Declaration& parameter = parameters[i].declaration;
        const Cost cost = passingCost(parameter, arguments[i]->type);
        if (cost == NoConversion)
            return false;
        candidate.cost += cost + mismatchCost(declaredTypeOf(arguments[i]), parameter.type);
    }
    return true;
}

// The viable functions, best first.
std::vector<Checker::Candidate> Checker::rankOverloads(const NameRef& callee, const OverloadSet& set,
                                                       Arguments arguments) {
    constexpr int64_t PlainFunction = INT32_MAX * int64_t{4};
    std::vector<Candidate> viable;
    if (!callee.hasArguments) {
        std::vector<DeclaredType> signature;
        for (size_t i = 0; set.functions.size() > 1 && i < arguments.size(); ++i)
            signature.push_back(declaredTypeOf(arguments[i]));
        if (FunctionInfo* exact = signature.empty() ? nullptr : findSignature(set, signature))
            return {{exact, 0, PlainFunction}};
        for (FunctionInfo* function : overloadIndex_.candidates(set, arguments))
            if (Candidate candidate{function, 0, PlainFunction}; rank(candidate, arguments))
                viable.push_back(candidate);
    }
    for (size_t i = 0; i < set.templates.size(); ++i) {
        Template& pattern = *set.templates[i];
        FunctionInfo* instance =
            replayer->instantiateFunction(pattern, callee.arguments, arguments, callee.loc);
        if (!instance)
            continue;
        Candidate candidate{&specializationOf(set, *instance), 0,
                            pattern.specificity * 2 + (pattern.hasBody ? 1 : 0)};
        if (rank(candidate, arguments))
            viable.push_back(candidate);
    }
    std::ranges::stable_sort(viable, {}, &Candidate::order);
    // A function may have been found in several ways.
    if (!viable.empty())
        viable.erase(
            std::remove_if(viable.begin() + 1, viable.end(),
                           [&](const Candidate& other) { return other.function == viable[0].function; }),
            viable.end());
    return viable;
}

void Checker::explainCandidate(const FunctionInfo& function, Arguments arguments) {
    const Declaration& declaration = function.declaration;
    const std::span<const Parameter> parameters = function.parameters;
    const auto least =
        static_cast<size_t>(std::ranges::count_if(parameters, &TokenRange::empty, &Parameter::fallback));
    if (arguments.size() < least || arguments.size() > parameters.size())
        return report(declaration.loc, diag::CandidateArgumentCount, declaration.name,
                      spellArgumentCount(least, parameters.size(), arguments.size()));
    for (size_t i = 0; i < arguments.size(); ++i)
        if (const Declaration& parameter = parameters[i].declaration;
            passingCost(parameter, arguments[i]->type) == NoConversion)
            return report(parameter.loc, diag::CandidateArgument, declaration.name, parameter.type.type,
                          static_cast<int64_t>(i + 1), arguments[i]->type);
}

void Checker::reportNoOverload(const NameRef& callee, const OverloadSet& set, Arguments arguments) {
    constexpr size_t MostListed = 6;
    // Instantiating may report and take back, which would part the notes from their error.
    std::vector<const FunctionInfo*> instances;
    for (size_t i = 0; i < std::min<size_t>(set.templates.size(), MostListed); ++i)
        instances.push_back(
            replayer->instantiateFunction(*set.templates[i], callee.arguments, arguments, callee.loc));

    report(callee.loc, diag::NoMatchingFunction, callee.name, spellArguments(arguments));
    for (size_t i = 0; i < std::min<size_t>(set.functions.size(), MostListed); ++i)
        explainCandidate(*set.functions[i], arguments);
    for (size_t i = 0; i < instances.size(); ++i) {
        if (instances[i])
            explainCandidate(*instances[i], arguments);
        else
            report(set.templates[i]->loc, diag::CandidateTemplate, callee.name);
    }
}

// `object` is null for a call that names none.
Expr* Checker::checkOverloadedCall(const NameRef& callee, const OverloadSet& set, Expr* object,
                                   Arguments arguments) {
    const std::vector<Candidate> viable = rankOverloads(callee, set, arguments);
    if (!object && (viable.empty() || viable[0].cost != 0)) {
        // A function that shares an intrinsic's name overloads it.
        IntrinsicCall intrinsic(*this, callee, arguments);
        if (intrinsic.resolve() < (viable.empty() ? NoConversion : viable[0].cost & ~Cost{15}))
            return intrinsic.make();
    }
    if (viable.empty()) {
        if (!replayer->hasGivenUp())
            reportNoOverload(callee, set, arguments);
        return sema.makeInvalid();
    }
    if (viable.size() > 1 && viable[0].order() == viable[1].order()) {
        report(callee.loc, diag::AmbiguousCall, callee.name, spellArguments(arguments));
        report(viable[0].function->declaration.loc, diag::Candidate, callee.name);
        report(viable[1].function->declaration.loc, diag::Candidate, callee.name);
        return sema.makeInvalid();
    }
    return makeCall(callee.loc, *viable[0].function, object, arguments);
}

// Argument-dependent lookup: a call also finds the functions that are declared beside its arguments' structs.
Entity* Checker::withNamespacesOf(Arguments arguments, Name* name, Entity* visible) {
    for (const Expr* argument : arguments) {
        const Scope* scope = argument->type->isStruct() ? infoOf(argument->type).scope : nullptr;
        while (scope && scope->kind != Scope::Kind::Namespace)
            scope = scope->parent;
        if (Entity* entity = scope ? lookup.findDirectly(scope, name) : nullptr;
            entity && entity->is(Entity::Kind::Functions))
            visible = lookup.merge(visible, entity);
    }
    return visible;
}

Expr* Checker::checkCall(const NameRef& callee, Arguments arguments) {
    if (anyInvalid(arguments))
        return sema.makeInvalid();
    if (const Entity* entity =
            callee.qualifier ? callee.entity : withNamespacesOf(arguments, callee.name, callee.entity))
        return checkOverloadedCall(callee, *entity->overloads, nullptr, arguments);
    IntrinsicCall intrinsic(*this, callee, arguments);
    return intrinsic.resolve() != NoConversion ? intrinsic.make() : intrinsic.reportMismatch();
}

bool Checker::isMethodTemplate(Expr* object, Name* name) {
    if (object->type->is(TypeKind::Buffer))
        return true;
    const Entity* entity =
        object->type->isStruct() ? lookup.findIn(infoOf(object->type).scope, name, Wanted::Callee) : nullptr;
    return entity && entity->is(Entity::Kind::Functions) && !entity->overloads->templates.empty();
}

Expr* Checker::checkMethodCall(Expr* object, const NameRef& method, Arguments arguments) {
    if (object->isInvalid() || anyInvalid(arguments))
        return sema.makeInvalid();
    if (!isUserStruct(object->type)) {
        IntrinsicCall intrinsic(*this, method, object, arguments);
        return intrinsic.resolve() != NoConversion ? intrinsic.make() : intrinsic.reportMismatch();
    }
    const Entity* entity = method.qualifier
                               ? method.entity
                               : lookup.findIn(infoOf(object->type).scope, method.name, Wanted::Callee);
    if (!entity || !entity->is(Entity::Kind::Functions))
        return checkObjectCall(method.loc, checkMember(object, method), arguments);
    return checkOverloadedCall(method, *entity->overloads, asValue(object), arguments);
}

Expr* Checker::checkObjectCall(SourceLoc loc, Expr* object, Arguments arguments) {
    std::vector<Expr*> operands{object};
    operands.insert(operands.end(), arguments.begin(), arguments.end());
    if (anyInvalid(operands))
        return sema.makeInvalid();
    Expr* call = checkOverloadedOperator(loc, "()", operands);
    return call ? call : fail(loc, diag::NotCallable, object->type);
}

Expr* Checker::checkOverloadedOperator(SourceLoc loc, std::string_view symbol, Arguments operands) {
    if (std::ranges::none_of(operands, [](const Expr* operand) { return isUserStruct(operand->type); }))
        return nullptr;
    const NameRef callee{join("operator", symbol), loc};
    const Type* left = operands[0]->type;
    const Entity* member =
        isUserStruct(left) ? lookup.findIn(infoOf(left).scope, callee.name, Wanted::Callee) : nullptr;
    if (member && (symbol != "=" || !rankOverloads(callee, *member->overloads, operands.subspan(1)).empty()))
        return checkOverloadedCall(callee, *member->overloads, asValue(operands[0]), operands.subspan(1));
    const Entity* entity = withNamespacesOf(operands, callee.name, lookup.find(callee.name, Wanted::Callee));
    if (!entity || symbol == "=")
        return nullptr;
    const std::vector<Candidate> viable = rankOverloads(callee, *entity->overloads, operands);
    return viable.empty() || viable[0].function->self
               ? nullptr
               : checkOverloadedCall(callee, *entity->overloads, nullptr, operands);
}

Name* Checker::conversionOperatorName(const Type* to) {
    std::string name = "operator ";
    spellType(name, to);
    return intern(name);
}

Expr* Checker::checkConversionOperator(Expr* object, const Type* to) {
    if (!isUserStruct(object->type))
        return nullptr;
    const NameRef callee{conversionOperatorName(to), object->loc};
    const Entity* entity = lookup.findIn(infoOf(object->type).scope, callee.name, Wanted::Callee);
    return entity ? checkOverloadedCall(callee, *entity->overloads, object, {}) : nullptr;
}

Expr* Checker::prepareOutput(Expr* argument, const Type* type, bool isRead, Steps& before, Steps& call) {
    const SourceLoc loc = argument->loc;
    argument = asTarget(argument);
    if (!checkWritable(argument))
        return sema.makeInvalid();
    const ExprNote* note = noteOn(argument);
    if (argument->type == type && !(note && note->isProxy()))
        return argument;
    if (argument->type->isStruct() && argument->type != type)
        return upcast(argument, infoOf(type));
    Expr* target = stabilize(argument, before);
    Expr* standIn = before.standIn(type, isRead ? makeConversion(target, type) : nullptr);
    call.addCopyOut(store(loc, target, makeConversion(standIn, target->type)));
    return standIn;
}

void Checker::bindToCallersMemory(Expr* target) {
    Variable* variable = rootVariable(target);
    if (variable && variable->is(VariableFlag::Parameter) && variable->qualifiers.has(Qualifier::Out)) {
        variable->qualifiers.flags.remove({Qualifier::In, Qualifier::Out});
        variable->qualifiers.flags.add(Qualifier::ByReference);
    }
}

// Memory to bind a reference to. What cannot be written is copied first.
Expr* Checker::makeAddressable(Expr* value, Steps& before, Steps& call) {
    const ExprNote* note = noteOn(value);
    if (isWritable(value) && accessRoot(value)->op != Op::Texel && !(note && note->isProxy()))
        return value;
    const bool isCopiedOut = isWritable(value);
    if (isCopiedOut)
        value = stabilize(value, before);
    Expr* copy = before.standIn(value->type, value);
    if (isCopiedOut)
        call.addCopyOut(store(value->loc, value, copy));
    if (Expr* counter = hasCounter(value->type) ? counterOf(value) : nullptr)
        copy->variable->counter = before.standIn(counter->type, counter)->variable;
    return copy;
}

Expr* Checker::passArgument(const Parameter& parameter, Expr* argument, Steps& before, Steps& call) {
    const Declaration& declaration = parameter.declaration;
    const Qualifiers& qualifiers = parameter.variable->qualifiers;
    const Type* type = parameter.variable->type;
    if (qualifiers.has(Qualifier::ByReference) && argument->type == type) {
        bindToCallersMemory(argument);
        const Variable* root = rootVariable(argument);
        const bool isBound = root && root->storage() != Storage::Const && !declaration.isOutput() &&
                             !declaration.has(Modifier::GroupShared);
        return isBound ? argument : prepareOutput(argument, type, true, before, call);
    }
    if (declaration.isOutput() && declaration.isInput() && type->isOpaque() && argument->type == type)
        return makeAddressable(argument, before, call);
    if (qualifiers.has(Qualifier::Out) || qualifiers.has(Qualifier::ByReference))
        return prepareOutput(argument, type, declaration.isInput(), before, call);
    if (type->isUnsizedArray())
        return argument;
    Expr* value = convert(argument, declaration.type);
    if (qualifiers.has(Qualifier::Literal) && !value->isConstant() && !value->is(ExprKind::String) &&
        !value->isInvalid())
        return fail(value->loc, diag::NotConstant, "a literal operand");
    return value;
}

Expr* Checker::makeCall(SourceLoc loc, FunctionInfo& function, Expr* object, Arguments arguments) {
    if (!std::exchange(function.isCalled, true) && function.instance)
        wantedBodies.push_back(&function);
    applyRequirements(function.declaration.attributes);

    Steps steps(sema, loc);
    std::vector<Expr*> passed;
    if (function.self) {
        if (!object && place.body && place.body->function->self)
            object = checkThis(loc);
        if (!object || distanceToBase(object->type, function.self->type) == Unset)
            return fail(loc, diag::NeedsObject, function.declaration.name);
        passed.push_back(makeAddressable(upcast(object, *function.owner), steps, steps));
    } else if (object && object->hasEffects()) {
        steps.add(object);
    }
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        if (!parameter.variable && i < arguments.size() && arguments[i])
            return fail(loc, diag::MeshOutputsPassed, function.declaration.name);
        if (!parameter.variable)
            continue;
        if (parameter.variable->type->isInvalid() || (i >= arguments.size() && parameter.fallback.empty()))
            return sema.makeInvalid();
        Expr* argument =
            i < arguments.size() ? arguments[i] : replayer->replayDefaultArgument(function, parameter);
        // What an argument needs done stays in its own place, so that the arguments are evaluated in order.
        Steps own(sema, loc);
        if (!argument->isInvalid())
            argument = own.finish(passArgument(parameter, argument, own, steps));
        passed.push_back(argument);
        recordCopy(parameter.variable, argument);
        if (const Variable* hidden = parameter.variable->counter) {
            Expr* counter = argument->isInvalid() ? argument : counterOf(argument);
            passed.push_back(counter ? counter : steps.temporary(hidden->type));
        }
    }
    Expr* call = steps.finish(sema.makeCall(loc, function.function, passed));
    if (function.resultArray) {
        const auto isNonUniform = [](const Expr* argument) { return argument->op == Op::NonUniform; };
        if (function.isResultNonUniform || std::ranges::any_of(passed, isNonUniform))
            call = sema.makeUnary(loc, Op::NonUniform, call);
        return sema.makeIndex(loc, sema.makeVariable(loc, function.resultArray), call);
    }
    return withDeclaredType(call, function.declaration.type);
}

} // namespace shale::core::hlsl
