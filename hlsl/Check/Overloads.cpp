// Ranks the overloads of a function or operator, and says why none fits.
#include "hlsl/Check/Overloads.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Calls.h"
#include "hlsl/Check/Conversions.h"

namespace shale::core::hlsl {

namespace {

Cost passingCost(const Checker& checker, const Declaration& parameter, const Expr* argument, bool isLenient) {
    const Type* type = parameter.type.type;
    if (type->isInvalid())
        return 0;
    if (isLenient && !parameter.isOutput() && conversionCost(argument->type, type) == NoConversion)
        return convertsFlatly(checker, argument->type, type) ? FlatConversion : NoConversion;
    return std::max(parameter.isInput() ? argumentCost(checker, argument, parameter.type) : 0,
                    parameter.isOutput() ? outputCost(parameter.type, checker.notes.typeOf(argument)) : 0);
}

bool rankCandidate(const Checker& checker, Candidate& candidate, Arguments arguments, bool isLenient) {
    const std::span<const Parameter> parameters = candidate.function->parameters;
    if (arguments.size() > parameters.size() ||
        (arguments.size() < parameters.size() && parameters[arguments.size()].fallback.empty()))
        return false;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Declaration& parameter = parameters[i].declaration;
        const Cost cost = passingCost(checker, parameter, arguments[i], isLenient);
        if (cost == NoConversion)
            return false;
        candidate.cost += cost;
    }
    return true;
}

void explainCandidate(Checker& checker, const NameRef& callee, const FunctionInfo& function,
                      Arguments arguments) {
    const Declaration& declaration = function.declaration;
    const std::span<const Parameter> parameters = function.parameters;
    const auto least =
        static_cast<size_t>(std::ranges::count_if(parameters, &TokenRange::empty, &Parameter::fallback));
    if (callee.hasArguments && !function.instance)
        return checker.report(declaration.loc, diag::CandidateTemplate, declaration.name,
                              "it is not a template");
    if (arguments.size() < least || arguments.size() > parameters.size())
        return checker.report(declaration.loc, diag::CandidateArgumentCount, declaration.name,
                              spellArgumentCount(least, parameters.size(), arguments.size()));
    for (size_t i = 0; i < arguments.size(); ++i)
        if (const Declaration& parameter = parameters[i].declaration;
            passingCost(checker, parameter, arguments[i], true) == NoConversion)
            return checker.report(parameter.loc, diag::CandidateArgument, declaration.name,
                                  parameter.type.type, static_cast<int64_t>(i + 1), arguments[i]->type);
}

void reportNoOverload(Checker& checker, const NameRef& callee, const Overloads& overloads,
                      Arguments arguments) {
    constexpr size_t MostListed = 6;
    struct Attempt {
        const Template* pattern;
        const FunctionInfo* instance;
        std::string whyNot;
    };
    std::vector<const OverloadSet*> sets = overloads.associated;
    if (overloads.named && std::ranges::find(sets, overloads.named) == sets.end())
        sets.insert(sets.begin(), overloads.named);
    if (checker.isInTrial)
        sets.clear();
    // Instantiating may report and take back, which would part the notes from their error.
    std::vector<Attempt> attempts;
    for (const OverloadSet* set : sets) {
        for (size_t i = 0; i < set->templates.size() && attempts.size() < MostListed; ++i) {
            std::string whyNot;
            const TemplateCall call{callee.arguments, arguments, callee.loc, true, &whyNot};
            const FunctionInfo* instance =
                checker.replayer->instantiateFunction(*set->templates[i], call).function;
            attempts.push_back({set->templates[i], instance, whyNot});
        }
    }

    checker.report(callee.loc, diag::NoMatchingFunction, callee.name, spellArguments(arguments));
    for (const OverloadSet* set : sets)
        for (size_t i = 0; i < std::min<size_t>(set->functions.size(), MostListed); ++i)
            explainCandidate(checker, callee, *set->functions[i], arguments);
    for (const auto& [pattern, instance, whyNot] : attempts) {
        if (instance)
            explainCandidate(checker, callee, *instance, arguments);
        else
            checker.report(pattern->loc, diag::CandidateTemplate, callee.name, whyNot);
    }
}

void addNamespaceAround(Checker& checker, Name* name, const Scope* scope, Overloads& overloads) {
    while (scope->kind != Scope::Kind::Namespace && scope->kind != Scope::Kind::Global)
        scope = scope->parent;
    const Entity* entity = checker.lookup.findDirectly(scope, name);
    if (entity && entity->is(Entity::Kind::Functions) &&
        std::ranges::find(overloads.associated, entity->overloads) == overloads.associated.end())
        overloads.associated.push_back(entity->overloads);
}

// The namespaces of a struct, of its bases and of its template arguments.
void addAssociated(Checker& checker, Name* name, const Type* type, uint32_t depth, Overloads& overloads) {
    constexpr uint32_t DeepestArgument = 2;
    for (type = type->withoutArrays(); isUserStruct(type); type = type->part(0)) {
        const StructInfo& info = infoOf(type);
        addNamespaceAround(checker, name, info.scope, overloads);
        for (const TemplateArgument& argument :
             depth < DeepestArgument ? info.arguments : TemplateArguments())
            addAssociated(checker, name, argument.type.type, depth + 1, overloads);
        if (info.fields.empty() || info.fields[0].kind != Field::Kind::Base)
            break;
    }
}

// Of the functions and templates that are declared at or before `horizon`.
void addViable(Checker& checker, const NameRef& callee, const OverloadSet& set, uint32_t horizon,
               const TemplateCall& call, std::vector<Candidate>& viable) {
    constexpr int64_t PlainFunction = INT32_MAX * int64_t{4};
    const auto consider = [&](FunctionInfo* function, int64_t preference) {
        if (Candidate candidate{function, 0, preference};
            rankCandidate(checker, candidate, call.arguments, call.isLenient))
            viable.push_back(candidate);
    };
    if (!callee.hasArguments) {
        std::vector<DeclaredType> signature;
        for (size_t i = 0; set.functions.size() > 1 && i < call.arguments.size(); ++i)
            signature.push_back(checker.notes.typeOf(call.arguments[i]));
        FunctionInfo* exact = signature.empty() ? nullptr : checker.overloadTable.findExact(set, signature);
        if (exact && exact->declaredAt <= horizon)
            return viable.push_back({exact, 0, PlainFunction});
        for (FunctionInfo* function : checker.overloadTable.candidates(set, call.arguments))
            if (function->declaredAt <= horizon)
                consider(function, PlainFunction);
    }
    if (set.templates.empty())
        return;
    for (Template* pattern : checker.replayer->likelyTemplates(set, call.arguments)) {
        if (pattern->declaredAt > horizon)
            continue;
        if (const auto [instance, specificity] = checker.replayer->instantiateFunction(*pattern, call);
            instance)
            consider(&checker.overloadTable.specializationOf(*pattern->home, *instance),
                     specificity * int64_t{2} + (pattern->hasBody ? 1 : 0));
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

Overloads findOverloads(Checker& checker, Name* name, const Entity* named, Arguments arguments) {
    Overloads overloads{named && named->is(Entity::Kind::Functions) ? named->overloads : nullptr};
    if (overloads.named && overloads.named->isOfStruct)
        return overloads;
    for (const Expr* argument : arguments) {
        addAssociated(checker, name, argument->type, 0, overloads);
        if (const ExprNote* note = checker.notes.on(argument); note && note->enumeration)
            addNamespaceAround(checker, name, note->enumeration, overloads);
    }
    return overloads;
}

std::vector<Candidate> rankOverloads(Checker& checker, const NameRef& callee, const Overloads& overloads,
                                     Arguments arguments) {
    const TemplateCall call{callee.arguments, arguments, callee.loc, overloads.isLenient};
    const bool isAssociated =
        std::ranges::find(overloads.associated, overloads.named) != overloads.associated.end();
    std::vector<Candidate> viable;
    if (overloads.named && !isAssociated)
        addViable(checker, callee, *overloads.named,
                  overloads.isLenient ? UINT32_MAX : checker.lookup.position(), call, viable);
    for (const OverloadSet* set : overloads.associated)
        addViable(checker, callee, *set, UINT32_MAX, call, viable);
    if (viable.size() <= 1)
        return viable;
    std::ranges::stable_sort(viable, {}, &Candidate::order);
    // A function may have been found in several ways.
    viable.erase(std::remove_if(viable.begin() + 1, viable.end(),
                                [&](const Candidate& other) { return other.function == viable[0].function; }),
                 viable.end());
    return viable;
}

Expr* checkMemberCall(Checker& checker, const NameRef& callee, const OverloadSet& set, Expr* object,
                      Arguments arguments) {
    return callBestOverload(checker, callee, {&set}, rankOverloads(checker, callee, {&set}, arguments),
                            object, arguments);
}

Expr* callBestOverload(Checker& checker, const NameRef& callee, Overloads overloads,
                       std::vector<Candidate> viable, Expr* object, Arguments arguments) {
    if (viable.empty() && !checker.isInTrial) {
        overloads.isLenient = true;
        viable = rankOverloads(checker, callee, overloads, arguments);
    }
    if (viable.empty()) {
        if (!checker.replayer->hasGivenUp())
            reportNoOverload(checker, callee, overloads, arguments);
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
    const Overloads others =
        symbol == "="
            ? Overloads()
            : findOverloads(checker, callee.name, checker.lookup.find(callee.name, Wanted::Callee), operands);
    std::vector<Candidate> viable = rankOverloads(checker, callee, others, operands);
    const bool isFree = !viable.empty() && !viable[0].function->self;
    if (member) {
        std::vector<Candidate> members =
            rankOverloads(checker, callee, {member->overloads}, operands.subspan(1));
        if (!members.empty() || (symbol != "=" && !isFree))
            return callBestOverload(checker, callee, {member->overloads}, members,
                                    asValue(checker, operands[0]), operands.subspan(1));
    }
    return isFree ? callBestOverload(checker, callee, others, viable, nullptr, operands) : nullptr;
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
    return entity ? checkMemberCall(checker, callee, *entity->overloads, object, {}) : nullptr;
}

} // namespace shale::core::hlsl
