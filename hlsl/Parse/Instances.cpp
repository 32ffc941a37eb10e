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

} // namespace

void Parser::bindParameter(Scope* scope, const TemplateParameter& parameter,
                           const TemplateArgument& argument) {
    if (!parameter.name)
        return;
    Entity* entity = arena_.make<Entity>();
    entity->pattern = templateOf(argument);
    entity->kind = argument.value    ? Entity::Kind::Constant
                   : entity->pattern ? Entity::Kind::Template
                                     : Entity::Kind::Type;
    entity->loc = parameter.loc;
    if (!entity->pattern)
        entity->type = argument.type;
    if (argument.value)
        entity->constant = sema_.makeConstant(parameter.loc, argument.value);
    checker_.lookup.bindIn(scope, parameter.name, entity);
}

// Supplies defaults and converts values to their parameters' types. Gives the scope that binds them all, or
// null.
Scope* Parser::bindArguments(const Template& pattern, std::span<TemplateArgument> arguments, Scope* parent) {
    Scope* scope = checker_.lookup.newScope(Scope::Kind::Template, pattern.name, parent);
    const Place place = checker_.lookup.placeIn(scope, checker_.place.instance);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const TemplateParameter& parameter = pattern.parameters[i];
        TemplateArgument& argument = arguments[i];
        const Nested nested(*this, declarationDepth_, DeclarationNesting, "template arguments");
        if (!argument.type.type) {
            if (parameter.fallback.empty())
                return nullptr;
            const Replay replay(*this, parameter.fallback.begin, place);
            inTemplateArguments_ = true;
            argument = parseTemplateArgument();
        }
        if (argument.type.type->isInvalid() || parameter.valueType.empty() != !argument.value ||
            parameter.isTemplate != (templateOf(argument) != nullptr))
            return nullptr;
        if (argument.value) {
            const Replay replay(*this, parameter.valueType.begin, place);
            const DeclaredType type = parseTypeOperand();
            if (!argument.value->type->isScalar() || !(type.isAuto || type.type->isScalar()))
                return nullptr;
            Expr* value = sema_.makeConstant(parameter.loc, argument.value);
            if (!type.isAuto)
                argument = {type, sema_.makeCast(parameter.loc, value, type.type)->constant};
        }
        bindParameter(scope, parameter, argument);
    }
    return scope;
}

Instance* Parser::findInstance(const Template& pattern, TemplateArguments arguments) const {
    return instances_.find(hashInstance(pattern, arguments), [&](const Instance* instance) {
        return instance->pattern == &pattern && areSameArguments(instance->arguments, arguments);
    });
}

Instance* Parser::beginInstance(Template& pattern, TemplateArguments arguments, SourceLoc loc) {
    Instance* parent = checker_.place.instance;
    const uint32_t depth = parent ? parent->depth + 1 : 1;
    if (depth > limits::HlslInstantiationDepth || ++instanceCount_ > limits::HlslInstances) {
        // Reported where no failed substitution can take it back, and nothing more is instantiated.
        if (!exceededInstance_)
            exceededInstance_ = arena_.make<Instance>(&pattern, arena_.copy(arguments), parent, loc, depth);
        throw SyntaxError();
    }
    Instance* instance = arena_.make<Instance>(&pattern, arena_.copy(arguments), parent, loc, depth);
    instances_.insert(hashInstance(pattern, arguments), instance);
    return instance;
}

void Parser::replayDeclaration(const Template& pattern, Scope* scope, Instance* instance) {
    const Nested nested(*this, instantiationDepth_, limits::HlslInstantiationDepth + 1, "templates");
    const Replay replay(*this, pattern.tokens.begin, checker_.lookup.placeIn(scope, instance));
    const ScopedValue ordinary(specializing_, nullptr);
    StmtList none;
    Attributes attributes;
    for (const KnownAttribute& attribute : pattern.attributes)
        attributes.push(arena_, attribute);
    parseDeclaration(none, attributes);
}

// Gives the scope that binds the specialization's own parameters, if its pattern spells `actual`.
Scope* Parser::matchSpecialization(const Template& specialization, TemplateArguments actual) {
    std::vector<TemplateArgument> deduced(specialization.parameters.size());
    Deduction(tokens_, checker_, specialization, deduced).fromTemplateArguments(actual);
    Diagnostics& diagnostics = checker_.context.diagnostics;
    const Diagnostics::Checkpoint checkpoint = diagnostics.checkpoint();
    Scope* scope = nullptr;
    try {
        scope = bindArguments(specialization, deduced, specialization.scope);
        if (scope) {
            const Replay replay(*this, specialization.pattern.begin,
                                checker_.lookup.placeIn(scope, checker_.place.instance));
            const TemplateArguments spelled = parseTemplateArguments();
            std::vector<TemplateArgument> complete(spelled.begin(), spelled.end());
            complete.resize(actual.size());
            const Template& primary = *specialization.primary;
            if (spelled.size() > actual.size() || !bindArguments(primary, complete, primary.scope) ||
                !areSameArguments(complete, actual))
                scope = nullptr;
        }
    } catch (const SyntaxError&) {
        scope = nullptr;
    }
    diagnostics.rollBack(checkpoint);
    return scope;
}

Entity* Parser::instantiate(Template& pattern, TemplateArguments given, SourceLoc loc) {
    if (anyInvalid(given) || exceededInstance_)
        return nullptr;
    std::vector<TemplateArgument> arguments(given.begin(), given.end());
    arguments.resize(pattern.parameters.size());
    Scope* scope =
        given.size() <= arguments.size() ? bindArguments(pattern, arguments, pattern.scope) : nullptr;
    if (!scope) {
        checker_.report(loc, diag::TemplateArgumentsDoNotFit, spellTemplateId(pattern.name, given));
        checker_.report(pattern.loc, diag::DeclaredHere, pattern.name);
        return nullptr;
    }
    if (const Instance* known = findInstance(pattern, arguments)) {
        if (!known->entity && !known->isFinished)
            checker_.report(loc, diag::InstanceNeedsItself, spellTemplateId(pattern.name, arguments));
        return known->entity;
    }

    Instance* instance = beginInstance(pattern, arguments, loc);
    const Template* chosen = &pattern;
    for (Template* specialization : pattern.specializations) {
        if (chosen != &pattern && specialization->specificity <= chosen->specificity && chosen->hasBody)
            continue;
        specialization->primary = &pattern;
        const ScopedValue inside(checker_.place.instance, instance);
        if (Scope* matched = matchSpecialization(*specialization, arguments)) {
            chosen = specialization;
            scope = matched;
        }
    }
    if (chosen == &pattern)
        structInstances_.push_back(instance);
    replayDeclaration(*chosen, scope, instance);
    instance->isFinished = true;
    return instance->entity;
}

FunctionInfo* Parser::instantiateFunction(Template& pattern, TemplateArguments given, Arguments arguments,
                                          SourceLoc loc) {
    if (given.size() > pattern.parameters.size() || anyInvalid(given) || exceededInstance_)
        return nullptr;
    std::vector<TemplateArgument> deduced(given.begin(), given.end());
    deduced.resize(pattern.parameters.size());
    Deduction(tokens_, checker_, pattern, deduced).fromCall(arguments);

    // A declaration that the arguments make no sense of is no error; it is only no candidate.
    Diagnostics& diagnostics = checker_.context.diagnostics;
    const Diagnostics::Checkpoint checkpoint = diagnostics.checkpoint();
    Instance* instance = nullptr;
    bool isSound = true;
    try {
        if (Scope* scope = bindArguments(pattern, deduced, pattern.scope)) {
            instance = findInstance(pattern, deduced);
            if (!instance)
                replayDeclaration(pattern, scope, instance = beginInstance(pattern, deduced, loc));
        }
    } catch (const SyntaxError&) {
        isSound = false;
    }
    if (instance && (!isSound || diagnostics.errorCount() != checkpoint.errors))
        instance->function = nullptr;
    diagnostics.rollBack(checkpoint);
    return instance ? instance->function : nullptr;
}

// Members defined outside a template may stand anywhere after it, so they are attached at the end of the
// unit.
void Parser::defineOutOfLineMembers(Instance& instance) {
    const Entity* entity = instance.entity;
    if (!entity || !entity->is(Entity::Kind::Type) || !entity->type.type->isStruct())
        return;
    const ScopedValue defining(isDefiningMembers_, true);
    for (const Template* member : instance.pattern->outOfLineMembers) {
        std::vector<TemplateArgument> arguments(instance.arguments.begin(), instance.arguments.end());
        arguments.resize(member->parameters.size());
        try {
            if (Scope* scope = bindArguments(*member, arguments, infoOf(entity->type.type).scope))
                replayDeclaration(*member, scope, &instance);
        } catch (const SyntaxError&) {
            continue;
        }
    }
}

// A call may have seen only the declaration of a function template. It goes to the same instance of the
// definition.
void Parser::findDefinition(FunctionInfo& declared) {
    const Instance& instance = *declared.instance;
    const Entity* entity = checker_.lookup.findDirectly(instance.pattern->scope, instance.pattern->name);
    if (!entity || !entity->is(Entity::Kind::Functions) || declared.resultCounter)
        return;
    const ScopedValue inside(checker_.place.instance, instance.parent);
    for (size_t i = 0; i < entity->overloads->templates.size(); ++i) {
        Template& pattern = *entity->overloads->templates[i];

        FunctionInfo* defined = pattern.hasBody && pattern.specificity == instance.pattern->specificity
                                    ? instantiateFunction(pattern, instance.arguments, {}, instance.loc)
                                    : nullptr;
        if (!defined || !canStandFor(*defined, declared))
            continue;
        declared.function->mergedInto = defined->function;
        if (!std::exchange(defined->isCalled, true))
            checker_.wantedBodies.push_back(defined);
        return;
    }
}

void Parser::parseWantedBodies() {
    std::vector<FunctionInfo*>& wanted = checker_.wantedBodies;
    size_t completed = 0;
    while (!exceededInstance_ && !checker_.context.diagnostics.shouldStop()) {
        if (completed < structInstances_.size()) {
            defineOutOfLineMembers(*structInstances_[completed++]);
        } else if (!wanted.empty()) {
            FunctionInfo& function = *wanted.back();
            wanted.pop_back();
            if (!function.body.empty())
                replayBody(function);
            else if (!function.isDefined && function.instance->function == &function)
                findDefinition(function);
        } else {
            break;
        }
    }
    if (exceededInstance_) {
        const ScopedValue inside(checker_.place.instance, exceededInstance_->parent);
        checker_.report(exceededInstance_->loc, diag::TooManyInstances, limits::HlslInstantiationDepth,
                        limits::HlslInstances);
    }
}

} // namespace shale::core::hlsl
