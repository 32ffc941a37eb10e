// Ranks the overloads of a function or operator, and says why none fits.
#include "hlsl/Check/Overloads.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Calls.h"

namespace shale::core::hlsl {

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

bool rankCandidate(const Checker& checker, Candidate& candidate, Arguments arguments) {
    const std::span<const Parameter> parameters = candidate.function->parameters;
    if (arguments.size() > parameters.size() ||
        (arguments.size() < parameters.size() && parameters[arguments.size()].fallback.empty()))
        return false;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Declaration& parameter = parameters[i].declaration;
        const Cost cost = passingCost(parameter, arguments[i]->type);
        if (cost == NoConversion)
            return false;
        candidate.cost += cost + mismatchCost(checker.notes.typeOf(arguments[i]), parameter.type);
    }
    return true;
}

void explainCandidate(Checker& checker, const FunctionInfo& function, Arguments arguments) {
    const Declaration& declaration = function.declaration;
    const std::span<const Parameter> parameters = function.parameters;
    const auto least =
        static_cast<size_t>(std::ranges::count_if(parameters, &TokenRange::empty, &Parameter::fallback));
    if (arguments.size() < least || arguments.size() > parameters.size())
        return checker.report(declaration.loc, diag::CandidateArgumentCount, declaration.name,
                              spellArgumentCount(least, parameters.size(), arguments.size()));
    for (size_t i = 0; i < arguments.size(); ++i)
        if (const Declaration& parameter = parameters[i].declaration;
            passingCost(parameter, arguments[i]->type) == NoConversion)
            return checker.report(parameter.loc, diag::CandidateArgument, declaration.name,
                                  parameter.type.type, static_cast<int64_t>(i + 1), arguments[i]->type);
}

void reportNoOverload(Checker& checker, const NameRef& callee, const OverloadSet& set, Arguments arguments) {
    constexpr size_t MostListed = 6;
    // Instantiating may report and take back, which would part the notes from their error.
    std::vector<const FunctionInfo*> instances;
    for (size_t i = 0; i < std::min<size_t>(set.templates.size(), MostListed); ++i)
        instances.push_back(checker.replayer->instantiateFunction(*set.templates[i], callee.arguments,
                                                                  arguments, callee.loc));

    checker.report(callee.loc, diag::NoMatchingFunction, callee.name, spellArguments(arguments));
    for (size_t i = 0; i < std::min<size_t>(set.functions.size(), MostListed); ++i)
        explainCandidate(checker, *set.functions[i], arguments);
    for (size_t i = 0; i < instances.size(); ++i) {
        if (instances[i])
            explainCandidate(checker, *instances[i], arguments);
        else
            checker.report(set.templates[i]->loc, diag::CandidateTemplate, callee.name);
    }
}

} // namespace

std::string spellArguments(Arguments arguments) {
    std::string text;
    for (const Expr* argument : arguments) {
        text += text.empty() ? "" : ", ";
        spellType(text, argument->type);
    }
    return text;
}

std::vector<Candidate> rankOverloads(Checker& checker, const NameRef& callee, const OverloadSet& set,
                                     Arguments arguments) {
    constexpr int64_t PlainFunction = INT32_MAX * int64_t{4};
    std::vector<Candidate> viable;
    if (!callee.hasArguments) {
        std::vector<DeclaredType> signature;
        for (size_t i = 0; set.functions.size() > 1 && i < arguments.size(); ++i)
            signature.push_back(checker.notes.typeOf(arguments[i]));
        if (FunctionInfo* exact =
                signature.empty() ? nullptr : checker.overloadTable.findExact(set, signature))
            return {{exact, 0, PlainFunction}};
        for (FunctionInfo* function : checker.overloadTable.candidates(set, arguments))
            if (Candidate candidate{function, 0, PlainFunction}; rankCandidate(checker, candidate, arguments))
                viable.push_back(candidate);
    }
    for (size_t i = 0; i < set.templates.size(); ++i) {
        Template& pattern = *set.templates[i];
        FunctionInfo* instance =
            checker.replayer->instantiateFunction(pattern, callee.arguments, arguments, callee.loc);
        if (!instance)
            continue;
        Candidate candidate{&specializationOf(set, *instance), 0,
                            pattern.specificity * 2 + (pattern.hasBody ? 1 : 0)};
        if (rankCandidate(checker, candidate, arguments))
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

Expr* checkOverloadedCall(Checker& checker, const NameRef& callee, const OverloadSet& set, Expr* object,
                          Arguments arguments) {
    return callBestOverload(checker, callee, set, rankOverloads(checker, callee, set, arguments), object,
                            arguments);
}

Expr* callBestOverload(Checker& checker, const NameRef& callee, const OverloadSet& set,
                       std::span<const Candidate> viable, Expr* object, Arguments arguments) {
    if (viable.empty()) {
        if (!checker.replayer->hasGivenUp())
            reportNoOverload(checker, callee, set, arguments);
        return checker.sema.makeInvalid();
    }
    if (viable.size() > 1 && viable[0].order() == viable[1].order()) {
        checker.report(callee.loc, diag::AmbiguousCall, callee.name, spellArguments(arguments));
        checker.report(viable[0].function->declaration.loc, diag::Candidate, callee.name);
        checker.report(viable[1].function->declaration.loc, diag::Candidate, callee.name);
        return checker.sema.makeInvalid();
    }
    return callFunction(checker, callee.loc, *viable[0].function, object, arguments);
}

Entity* withNamespacesOf(Checker& checker, Arguments arguments, Name* name, Entity* visible) {
    for (const Expr* argument : arguments) {
        const Scope* scope = argument->type->isStruct() ? infoOf(argument->type).scope : nullptr;
        while (scope && scope->kind != Scope::Kind::Namespace)
            scope = scope->parent;
        if (Entity* entity = scope ? checker.lookup.findDirectly(scope, name) : nullptr;
            entity && entity->is(Entity::Kind::Functions))
            visible = checker.lookup.merge(visible, entity);
    }
    return visible;
}

bool isMethodTemplate(Checker& checker, Expr* object, Name* name) {
    if (object->type->is(TypeKind::Buffer))
        return true;
    const Entity* entity = object->type->isStruct()
                               ? checker.lookup.findIn(infoOf(object->type).scope, name, Wanted::Callee)
                               : nullptr;
    return entity && entity->is(Entity::Kind::Functions) && !entity->overloads->templates.empty();
}

Expr* checkObjectCall(Checker& checker, SourceLoc loc, Expr* object, Arguments arguments) {
    std::vector<Expr*> operands{object};
    operands.insert(operands.end(), arguments.begin(), arguments.end());
    if (anyInvalid(operands))
        return checker.sema.makeInvalid();
    Expr* call = checkOverloadedOperator(checker, loc, "()", operands);
    return call ? call : checker.fail(loc, diag::NotCallable, object->type);
}

Expr* checkOverloadedOperator(Checker& checker, SourceLoc loc, std::string_view symbol, Arguments operands) {
    if (std::ranges::none_of(operands, [](const Expr* operand) { return isUserStruct(operand->type); }))
        return nullptr;
    const NameRef callee{checker.join("operator", symbol), loc};
    const Type* left = operands[0]->type;
    const Entity* member =
        isUserStruct(left) ? checker.lookup.findIn(infoOf(left).scope, callee.name, Wanted::Callee) : nullptr;
    if (member &&
        (symbol != "=" || !rankOverloads(checker, callee, *member->overloads, operands.subspan(1)).empty()))
        return checkOverloadedCall(checker, callee, *member->overloads, asValue(checker, operands[0]),
                                   operands.subspan(1));
    const Entity* entity =
        withNamespacesOf(checker, operands, callee.name, checker.lookup.find(callee.name, Wanted::Callee));
    if (!entity || symbol == "=")
        return nullptr;
    const std::vector<Candidate> viable = rankOverloads(checker, callee, *entity->overloads, operands);
    return viable.empty() || viable[0].function->self
               ? nullptr
               : checkOverloadedCall(checker, callee, *entity->overloads, nullptr, operands);
}

Name* conversionOperatorName(Checker& checker, const Type* to) {
    std::string name = "operator ";
    spellType(name, to);
    return checker.intern(name);
}

Expr* checkConversionOperator(Checker& checker, Expr* object, const Type* to) {
    if (!isUserStruct(object->type))
        return nullptr;
    const NameRef callee{conversionOperatorName(checker, to), object->loc};
    const Entity* entity = checker.lookup.findIn(infoOf(object->type).scope, callee.name, Wanted::Callee);
    return entity ? checkOverloadedCall(checker, callee, *entity->overloads, object, {}) : nullptr;
}

} // namespace shale::core::hlsl
