// Instantiating templates: the declaration is parsed again in a scope that binds the parameters.
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Templates.h"
#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

uint32_t hashInstance(const Template& pattern, TemplateArguments arguments) {
    return hashArguments(hashCombine(pattern.name->hash(), pattern.tokens.begin), arguments);
}

Template* templateOf(const TemplateArgument& argument) {
    return argument.type.type->isStruct() ? infoOf(argument.type.type).pattern : nullptr;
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

bool anyInvalid(TemplateArguments arguments) {
    return std::ranges::any_of(arguments,
                               [](const TemplateArgument& one) { return one.type.type->isInvalid(); });
}

void bindParameter(Parser& parser, Scope* scope, const TemplateParameter& parameter,
                   const TemplateArgument& argument) {
    if (!parameter.name)
        return;
    Entity* entity = parser.arena.make<Entity>();
    entity->pattern = templateOf(argument);
    entity->kind = entity->pattern ? Entity::Kind::Template : Entity::Kind::Type;
    entity->loc = parameter.loc;
    if (!entity->pattern)
        entity->type = argument.type;
    if (argument.value) {
        entity->kind = Entity::Kind::Constant;
        entity->constant = parser.sema.makeConstant(parameter.loc, argument.value);
    }
    parser.checker.lookup.bindIn(scope, parameter.name, entity);
}

// Supplies defaults and converts values to their parameters' types. Gives the scope that binds them all, or
// null.
Scope* bindArguments(Parser& parser, const Template& pattern, std::span<TemplateArgument> arguments,
                     Scope* parent) {
    Scope* scope = parser.checker.lookup.newScope(Scope::Kind::Template, pattern.name, parent);
    const Site site = parser.checker.lookup.siteIn(scope, parser.checker.site.instance);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const TemplateParameter& parameter = pattern.parameters[i];
        TemplateArgument& argument = arguments[i];
        const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "template arguments");
        if (!argument.type.type) {
            if (parameter.fallback.empty())
                return nullptr;
            const Replay replay(parser, parameter.fallback.begin, site);
            parser.inTemplateArguments = true;
            argument = parseTemplateArgument(parser);
        }
        if (argument.type.type->isInvalid() || parameter.valueType.empty() != !argument.value ||
            parameter.isTemplate != (templateOf(argument) != nullptr))
            return nullptr;
        if (argument.value) {
            const Replay replay(parser, parameter.valueType.begin, site);
            const DeclaredType type = parseTypeOperand(parser);
            if (!argument.value->type->isScalar() || !(type.isAuto || type.type->isScalar()))
                return nullptr;
            Expr* value = parser.sema.makeConstant(parameter.loc, argument.value);
            if (!type.isAuto)
                argument = {type, parser.sema.makeCast(parameter.loc, value, type.type)->constant};
        }
        bindParameter(parser, scope, parameter, argument);
    }
    return scope;
}

Instance* findInstance(const Parser& parser, const Template& pattern, TemplateArguments arguments) {
    return parser.instances.find(hashInstance(pattern, arguments), [&](const Instance* instance) {
        return instance->pattern == &pattern && areSameArguments(instance->arguments, arguments);
    });
}

Instance* beginInstance(Parser& parser, Template& pattern, TemplateArguments arguments, SourceLoc loc) {
    Instance* parent = parser.checker.site.instance;
    const uint32_t depth = parent ? parent->depth + 1 : 1;
    if (depth > limits::HlslInstantiationDepth || ++parser.instanceCount > limits::HlslInstances) {
        // Reported where no failed substitution can take it back, and nothing more is instantiated.
        if (!parser.exceededInstance)
            parser.exceededInstance =
                parser.arena.make<Instance>(&pattern, parser.arena.copy(arguments), parent, loc, depth);
        throw SyntaxError();
    }
    Instance* instance =
        parser.arena.make<Instance>(&pattern, parser.arena.copy(arguments), parent, loc, depth);
    parser.instances.insert(hashInstance(pattern, arguments), instance);
    return instance;
}

void replayDeclaration(Parser& parser, const Template& pattern, Scope* scope, Instance* instance) {
    const Nested nested(parser, parser.instantiationDepth, limits::HlslInstantiationDepth + 1, "templates");
    const Replay replay(parser, pattern.tokens.begin, parser.checker.lookup.siteIn(scope, instance));
    const ScopedValue ordinary(parser.specializing, nullptr);
    StmtList none;
    Attributes attributes;
    for (const KnownAttribute& attribute : pattern.attributes)
        attributes.push(parser.arena, attribute);
    parseDeclaration(parser, none, attributes);
}

// Gives the scope that binds the specialization's own parameters, if its pattern spells `actual`.
Scope* matchSpecialization(Parser& parser, const Template& specialization, TemplateArguments actual) {
    Checker& checker = parser.checker;
    std::vector<TemplateArgument> deduced(specialization.parameters.size());
    Deduction(parser.tokens, checker, specialization, deduced).fromTemplateArguments(actual);
    Diagnostics& diagnostics = checker.context.diagnostics;
    const Diagnostics::Checkpoint checkpoint = diagnostics.checkpoint();
    Scope* scope = nullptr;
    try {
        scope = bindArguments(parser, specialization, deduced, specialization.scope);
        if (scope) {
            const Replay replay(parser, specialization.pattern.begin,
                                checker.lookup.siteIn(scope, checker.site.instance));
            const TemplateArguments spelled = parseTemplateArguments(parser);
            std::vector<TemplateArgument> complete(spelled.begin(), spelled.end());
            complete.resize(actual.size());
            const Template& primary = *specialization.primary;
            if (spelled.size() > actual.size() || !bindArguments(parser, primary, complete, primary.scope) ||
                !areSameArguments(complete, actual))
                scope = nullptr;
        }
    } catch (const SyntaxError&) {
        scope = nullptr;
    }
    diagnostics.rollBack(checkpoint);
    return scope;
}

// Members defined outside a template may stand anywhere after it, so they are attached at the end of the
// unit.
void defineOutOfLineMembers(Parser& parser, Instance& instance) {
    const Entity* entity = instance.entity;
    if (!entity || !entity->is(Entity::Kind::Type) || !entity->type.type->isStruct())
        return;
    const ScopedValue defining(parser.isDefiningMembers, true);
    for (const Template* member : instance.pattern->outOfLineMembers) {
        std::vector<TemplateArgument> arguments(instance.arguments.begin(), instance.arguments.end());
        arguments.resize(member->parameters.size());
        try {
            if (Scope* scope = bindArguments(parser, *member, arguments, infoOf(entity->type.type).scope))
                replayDeclaration(parser, *member, scope, &instance);
        } catch (const SyntaxError&) {
            continue;
        }
    }
}

// A call may have seen only the declaration of a function template. It goes to the same instance of the
// definition.
void findDefinition(Parser& parser, FunctionInfo& declared) {
    const Instance& instance = *declared.instance;
    const Entity* entity =
        parser.checker.lookup.findDirectly(instance.pattern->scope, instance.pattern->name);
    if (!entity || !entity->is(Entity::Kind::Functions) || declared.function->resultCounter)
        return;
    const ScopedValue inside(parser.checker.site.instance, instance.parent);
    for (size_t i = 0; i < entity->overloads->templates.size(); ++i) {
        Template& pattern = *entity->overloads->templates[i];

        FunctionInfo* defined =
            pattern.hasBody && pattern.specificity == instance.pattern->specificity
                ? instantiateFunction(parser, pattern, instance.arguments, {}, instance.loc)
                : nullptr;
        if (!defined || !canStandFor(*defined, declared))
            continue;
        declared.function->mergedInto = defined->function;
        if (!std::exchange(defined->isCalled, true))
            parser.checker.wantedBodies.push_back(defined);
        return;
    }
}

} // namespace

Entity* instantiate(Parser& parser, Template& pattern, TemplateArguments given, SourceLoc loc) {
    Checker& checker = parser.checker;
    if (anyInvalid(given) || parser.exceededInstance)
        return nullptr;
    std::vector<TemplateArgument> arguments(given.begin(), given.end());
    arguments.resize(pattern.parameters.size());
    Scope* scope =
        given.size() <= arguments.size() ? bindArguments(parser, pattern, arguments, pattern.scope) : nullptr;
    if (!scope) {
        checker.report(loc, diag::TemplateArgumentsDoNotFit, spellTemplateId(pattern.name, given));
        checker.report(pattern.loc, diag::DeclaredHere, pattern.name);
        return nullptr;
    }
    if (const Instance* known = findInstance(parser, pattern, arguments)) {
        if (!known->entity && !known->isFinished)
            checker.report(loc, diag::InstanceNeedsItself, spellTemplateId(pattern.name, arguments));
        return known->entity;
    }

    Instance* instance = beginInstance(parser, pattern, arguments, loc);
    const Template* chosen = &pattern;
    for (Template* specialization : pattern.specializations) {
        if (chosen != &pattern && specialization->specificity <= chosen->specificity && chosen->hasBody)
            continue;
        specialization->primary = &pattern;
        const ScopedValue inside(checker.site.instance, instance);
        if (Scope* matched = matchSpecialization(parser, *specialization, arguments)) {
            chosen = specialization;
            scope = matched;
        }
    }
    if (chosen == &pattern)
        parser.structInstances.push_back(instance);
    replayDeclaration(parser, *chosen, scope, instance);
    instance->isFinished = true;
    return instance->entity;
}

FunctionInfo* instantiateFunction(Parser& parser, Template& pattern, TemplateArguments given,
                                  Arguments arguments, SourceLoc loc) {
    if (given.size() > pattern.parameters.size() || anyInvalid(given) || parser.exceededInstance)
        return nullptr;
    std::vector<TemplateArgument> deduced(given.begin(), given.end());
    deduced.resize(pattern.parameters.size());
    Deduction(parser.tokens, parser.checker, pattern, deduced).fromCall(arguments);

    // A declaration that the arguments make no sense of is no error; it is only no candidate.
    Diagnostics& diagnostics = parser.checker.context.diagnostics;
    const Diagnostics::Checkpoint checkpoint = diagnostics.checkpoint();
    Instance* instance = nullptr;
    bool isSound = true;
    try {
        if (Scope* scope = bindArguments(parser, pattern, deduced, pattern.scope)) {
            instance = findInstance(parser, pattern, deduced);
            if (!instance)
                replayDeclaration(parser, pattern, scope,
                                  instance = beginInstance(parser, pattern, deduced, loc));
        }
    } catch (const SyntaxError&) {
        isSound = false;
    }
    if (instance && (!isSound || diagnostics.errorCount() != checkpoint.errors))
        instance->function = nullptr;
    diagnostics.rollBack(checkpoint);
    return instance ? instance->function : nullptr;
}

void parseWantedBodies(Parser& parser) {
    Checker& checker = parser.checker;
    std::vector<FunctionInfo*>& wanted = checker.wantedBodies;
    size_t completed = 0;
    while (!parser.exceededInstance && !checker.context.diagnostics.shouldStop()) {
        if (completed < parser.structInstances.size()) {
            defineOutOfLineMembers(parser, *parser.structInstances[completed++]);
        } else if (!wanted.empty()) {
            FunctionInfo& function = *wanted.back();
            wanted.pop_back();
            if (!function.body.empty())
                replayBody(parser, function);
            else if (!function.isDefined && function.instance->function == &function)
                findDefinition(parser, function);
        } else {
            break;
        }
    }
    if (parser.exceededInstance) {
        const ScopedValue inside(checker.site.instance, parser.exceededInstance->parent);
        checker.report(parser.exceededInstance->loc, diag::TooManyInstances, limits::HlslInstantiationDepth,
                       limits::HlslInstances);
    }
}

} // namespace shale::core::hlsl
