// Makes each instance once, and parses the bodies that calls need.
#include "hlsl/Parse/Instances.h"

#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Templates.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/TemplateArguments.h"

namespace shale::core::hlsl {

namespace {

using State = Instance::State;

bool anyInvalid(TemplateArguments arguments) {
    return std::ranges::any_of(arguments,
                               [](const TemplateArgument& one) { return one.type.type->isInvalid(); });
}

Instance* findInstance(const Parser& parser, const Template& pattern, TemplateArguments arguments) {
    for (const Instances::Entry& entry :
         parser.instances.byArguments.find(pattern, hashArguments(0, arguments)))
        if (areSameArguments(entry.arguments, arguments))
            return entry.instance;
    return nullptr;
}

void fileInstance(Parser& parser, Instance& instance, TemplateArguments arguments) {
    parser.instances.byArguments.add(*instance.pattern, hashArguments(0, arguments), {arguments, &instance});
}

// Counts an instance, or another attempt at one, against the limits.
void countInstance(Parser& parser, const Instance& instance) {
    if (instance.depth <= limits::HlslInstantiationDepth &&
        ++parser.instances.count <= limits::HlslInstances &&
        parser.instantiationDepth <= limits::HlslInstantiationDepth)
        return;
    // Reported where no trial can take it back, and nothing more is instantiated.
    if (!parser.instances.exceeded)
        parser.instances.exceeded = &instance;
    throw SyntaxError();
}

Instance& findOrAddInstance(Parser& parser, Template& pattern, TemplateArguments arguments, SourceLoc loc) {
    if (Instance* known = findInstance(parser, pattern, arguments))
        return *known;
    Instance* parent = parser.checker.site.instance;
    Instance& instance = *parser.arena.make<Instance>(&pattern, parser.arena.copy(arguments), parent, loc,
                                                      parent ? parent->depth + 1 : 1);
    fileInstance(parser, instance, instance.arguments);
    return instance;
}

// Whether to parse the instance now. One that has failed in a trial is parsed again when its errors will be
// seen.
bool needsParsing(const Parser& parser, const Instance& instance) {
    return instance.state == State::Named ||
           (instance.state == State::Unfit && (!parser.checker.isInTrial || parser.instances.isExplaining));
}

template <class Parse>
void runInstance(Parser& parser, Instance& instance, Parse parse) {
    countInstance(parser, instance);
    const ScopedValue nested(parser.instantiationDepth, parser.instantiationDepth + 1);
    const ScopedValue ordinary(parser.specializing, nullptr);
    const uint32_t errors = parser.checker.context.diagnostics.errorCount();
    instance.state = State::InProgress;
    bool isSound = true;
    try {
        parse();
    } catch (const SyntaxError&) {
        isSound = false;
    }
    isSound &= parser.checker.context.diagnostics.errorCount() == errors;
    instance.state = isSound || !parser.checker.isInTrial ? State::Done : State::Unfit;
}

void replayDeclaration(Parser& parser, const Template& pattern, Scope* scope, Instance& instance) {
    const Replay replay(parser, pattern.tokens.begin, parser.checker.lookup.siteIn(scope, &instance));
    StmtList none;
    Attributes attributes;
    for (const KnownAttribute& attribute : pattern.attributes)
        attributes.push(parser.arena, attribute);
    parseDeclaration(parser, none, attributes);
}

void nameStruct(Checker& checker, Instance& instance) {
    const Template& pattern = *instance.pattern;
    const ScopedValue scope(checker.site.scope, pattern.scope);
    StructInfo& info =
        *newStruct(checker, checker.intern(spellTemplateId(pattern.name, instance.arguments)), pattern.loc);
    info.arguments = instance.arguments;
    info.instance = &instance;
    instance.entity = checker.arena.make<Entity>(Entity::Kind::Type);
    instance.entity->loc = pattern.loc;
    instance.entity->type.type = info.record->type;
    instance.entity->pattern = instance.pattern;
}

// Takes back the members of an instance that has failed in a trial.
void forgetMembers(Checker& checker, StructInfo& info) {
    Scope* scope =
        checker.lookup.newScope(Scope::Kind::Struct, info.scope->name, info.instance->pattern->scope);
    scope->record = &info;
    info = {.record = info.record, .scope = scope, .instance = info.instance, .arguments = info.arguments};
    info.record->members = {};
}

// Whether 'template<> int S<int>::count = 1;' has taken the place of `member` in this instance.
bool isSpecializedIn(const Parser& parser, const Template& member, const Instance& instance) {
    const bool isDirectMember = parser.tokens.at(member.pattern.end + 1).name == member.name;
    const Entity* entity =
        parser.checker.lookup.findDirectly(infoOf(instance.entity->type.type).scope, member.name);
    return isDirectMember && entity && entity->isSpecialized;
}

// Members defined outside a template may stand anywhere after it, so they are attached at the end of the
// unit.
void defineOutOfLineMembers(Parser& parser, Instance& instance) {
    for (const Template* member : instance.pattern->outOfLineMembers) {
        const Match match = matchSpecialization(parser, *member, instance);
        if (!match.scope || match.specificity != instance.specificity ||
            isSpecializedIn(parser, *member, instance))
            continue;
        match.scope->parent = infoOf(instance.entity->type.type).scope;
        try {
            replayDeclaration(parser, *member, match.scope, instance);
        } catch (const SyntaxError&) {
            continue;
        }
    }
}

bool canStandFor(const FunctionInfo& defined, const FunctionInfo& declared) {
    const auto isPassedAlike = [](const Variable* left, const Variable* right) {
        constexpr QualifierSet Passing{Qualifier::In, Qualifier::Out, Qualifier::ByReference};
        return left->type == right->type &&
               (left->qualifiers.flags & Passing) == (right->qualifiers.flags & Passing);
    };
    return defined.function->returnType == declared.function->returnType &&
           std::ranges::equal(defined.function->parameters, declared.function->parameters, isPassedAlike);
}

// A call may have seen only the declaration of a function template. It goes to the same instance of the
// definition.
void findDefinition(Parser& parser, FunctionInfo& declared) {
    const Instance& instance = *declared.instance;
    const OverloadSet& set = *instance.pattern->home;
    const ScopedValue inside(parser.checker.site.instance, instance.parent);
    std::vector<Template*> candidates(set.definitions.begin(), set.definitions.end());
    candidates.insert(candidates.end(), set.templates.begin(), set.templates.end());
    for (Template* pattern : candidates) {
        if (!pattern->hasBody || pattern->parameters.size() != instance.arguments.size() ||
            declared.function->resultCounter)
            continue;
        // Only the declaration of a member says 'static'.
        const ScopedValue isStatic(pattern->isStatic, pattern->isStatic || instance.pattern->isStatic);
        FunctionInfo* defined =
            instantiateFunction(parser, *pattern, {instance.arguments, {}, instance.loc}).function;
        if (!defined || !canStandFor(*defined, declared))
            continue;
        declared.function->mergedInto = defined->function;
        declared.callees.push(parser.arena, defined);
        if (!std::exchange(defined->isCalled, true))
            parser.checker.wantedBodies.push_back(defined);
        return;
    }
}

} // namespace

bool runTrial(Parser& parser, const std::function<bool()>& attempt, std::string* whyNot) {
    Diagnostics& diagnostics = parser.checker.context.diagnostics;
    const Diagnostics::Checkpoint checkpoint = diagnostics.checkpoint();
    const ScopedValue inTrial(parser.checker.isInTrial, true);
    bool isSound = false;
    try {
        isSound = attempt();
    } catch (const SyntaxError&) {
        isSound = false;
    }
    isSound &= diagnostics.errorCount() == checkpoint.errors;
    const std::span<const Diagnostic> messages = diagnostics.all().subspan(checkpoint.reported);
    if (const auto error = std::ranges::find(messages, Severity::Error, &Diagnostic::severity);
        whyNot && error != messages.end())
        *whyNot = error->message;
    diagnostics.rollBack(checkpoint);
    return isSound;
}

Entity* instantiate(Parser& parser, Template& pattern, TemplateArguments given, SourceLoc loc) {
    Checker& checker = parser.checker;
    if (anyInvalid(given) || parser.instances.exceeded)
        return nullptr;
    Instance* instance = findInstance(parser, pattern, given);
    if (!instance) {
        std::vector<TemplateArgument> arguments(given.begin(), given.end());
        arguments.resize(pattern.parameters.size());
        std::string whyNot = "it has too many template arguments";
        if (given.size() > arguments.size() || !bindArguments(parser, pattern, arguments, &whyNot)) {
            checker.report(loc, diag::TemplateArgumentsDoNotFit, spellTemplateId(pattern.name, given));
            checker.report(pattern.loc, diag::CandidateTemplate, pattern.name, whyNot);
            return nullptr;
        }
        instance = &findOrAddInstance(parser, pattern, arguments, loc);
        if (!areSameArguments(given, arguments))
            fileInstance(parser, *instance, given);
    }
    if (pattern.kind == Template::Kind::Struct) {
        if (!instance->entity)
            nameStruct(checker, *instance);
        return instance->entity;
    }

    if (needsParsing(parser, *instance)) {
        instance->entity = nullptr;
        runInstance(parser, *instance, [&] {
            if (const Match chosen = chooseSpecialization(parser, *instance); chosen.scope)
                replayDeclaration(parser, *chosen.pattern, chosen.scope, *instance);
        });
    } else if (instance->state == State::Unfit) {
        checker.report(loc, diag::TemplateArgumentsDoNotFit, textOf(pattern.name));
    } else if (instance->state == State::InProgress && !instance->entity) {
        checker.report(loc, diag::InstanceNeedsItself, spellTemplateId(pattern.name, instance->arguments));
    }
    return instance->state == State::Unfit ? nullptr : instance->entity;
}

void completeStruct(Parser& parser, Instance& instance) {
    Checker& checker = parser.checker;
    if (!needsParsing(parser, instance) || parser.instances.exceeded)
        return;
    StructInfo& info = infoOf(instance.entity->type.type);
    runInstance(parser, instance, [&] {
        const Match chosen = chooseSpecialization(parser, instance);
        if (!chosen.scope || !chosen.pattern->hasBody)
            return;
        instance.specificity = chosen.specificity;
        info.isBegun = true;
        info.scope->parent = chosen.scope;
        checker.lookup.bindIn(info.scope, instance.pattern->name, instance.entity);
        const Replay replay(parser, chosen.pattern->afterName,
                            checker.lookup.siteIn(chosen.scope, &instance));
        parseStructBody(parser, info);
    });
    if (instance.state == State::Unfit)
        forgetMembers(checker, info);
    else if (!info.isBegun)
        instance.state = State::Named; // Its definition may still come.
    else
        parser.instances.structs.push_back(&instance);
}

Deduced instantiateFunction(Parser& parser, Template& pattern, const TemplateCall& call) {
    if (call.whyNot)
        *call.whyNot = "it has fewer template parameters";
    if (call.given.size() > pattern.parameters.size() || anyInvalid(call.given) || parser.instances.exceeded)
        return {};
    std::vector<TemplateArgument> arguments(call.given.begin(), call.given.end());
    arguments.resize(pattern.parameters.size());
    Deduction deduction(parser, pattern, arguments);
    if (!deduction.fromCall(call))
        return {};

    const ScopedValue explaining(parser.instances.isExplaining, parser.instances.isExplaining || call.whyNot);
    Instance* instance = nullptr;
    const auto attempt = [&] {
        Scope* scope = bindArguments(parser, pattern, arguments, call.whyNot);
        if (!scope)
            return false;
        instance = &findOrAddInstance(parser, pattern, arguments, call.loc);
        if (needsParsing(parser, *instance)) {
            instance->function = nullptr;
            scope->parent =
                pattern.writtenIn->kind == Scope::Kind::Template ? pattern.writtenIn : pattern.scope;
            runInstance(parser, *instance, [&] { replayDeclaration(parser, pattern, scope, *instance); });
        }
        return instance->state == State::Done;
    };
    return {runTrial(parser, attempt, call.whyNot) ? instance->function : nullptr, deduction.specificity()};
}

void parseWantedBodies(Parser& parser) {
    Checker& checker = parser.checker;
    Instances& instances = parser.instances;
    std::vector<FunctionInfo*>& wanted = checker.wantedBodies;
    size_t completed = 0;
    while (!instances.exceeded && !checker.context.diagnostics.shouldStop()) {
        if (completed < instances.structs.size()) {
            defineOutOfLineMembers(parser, *instances.structs[completed++]);
        } else if (!wanted.empty()) {
            FunctionInfo& function = *wanted.back();
            wanted.pop_back();
            if (!function.body.empty())
                replayBody(parser, function);
            else if (!function.isDefined && !function.function->intrinsic &&
                     function.instance->function == &function)
                findDefinition(parser, function);
        } else {
            break;
        }
    }
    if (instances.exceeded) {
        const ScopedValue inside(checker.site.instance, instances.exceeded->parent);
        checker.report(instances.exceeded->loc, diag::TooManyInstances, limits::HlslInstantiationDepth,
                       limits::HlslInstances);
    }
}

} // namespace shale::core::hlsl
