// A specialization matches if, with the arguments that deduction proposes, its pattern spells the instance's.
#include "hlsl/Parse/TemplateArguments.h"

#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/TemplateIndex.h"

namespace shale::core::hlsl {

namespace {

Template* templateOf(const TemplateArgument& argument) {
    return argument.type.type->isStruct() ? infoOf(argument.type.type).pattern : nullptr;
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
    // As in DXC, the order is no part of an argument, or an instance would have that of its first use.
    entity->type.order = MatrixOrder::Inherit;
    if (argument.value) {
        entity->kind = Entity::Kind::Constant;
        entity->constant = parser.sema.makeConstant(parameter.loc, argument.value);
    }
    parser.checker.lookup.bindIn(scope, parameter.name, entity);
}

std::string_view kindOf(const TemplateParameter& parameter) {
    if (parameter.isTemplate)
        return "a template";
    return parameter.valueType.empty() ? "a type" : "a scalar constant";
}

} // namespace

Scope* bindArguments(Parser& parser, const Template& pattern, std::span<TemplateArgument> arguments,
                     std::string* whyNot) {
    Checker& checker = parser.checker;
    Scope* scope = checker.lookup.newScope(Scope::Kind::Template, pattern.name, pattern.writtenIn);
    const Site site = checker.lookup.siteIn(scope, checker.site.instance);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const TemplateParameter& parameter = pattern.parameters[i];
        TemplateArgument& argument = arguments[i];
        const auto refuse = [&](std::string_view problem, std::string_view kind) {
            if (whyNot)
                *whyNot = "its template argument " +
                          (parameter.name ? "'" + std::string(parameter.name->text()) + "'"
                                          : std::to_string(i + 1)) +
                          std::string(problem) + std::string(kind);
            return nullptr;
        };
        const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "template arguments");
        if (!argument.type.type) {
            if (parameter.fallback.empty())
                return refuse(" is not given and cannot be deduced", "");
            const Replay replay(parser, parameter.fallback.begin, site);
            parser.inTemplateArguments = true;
            argument = parseTemplateArgument(parser);
        }
        if (argument.type.type->isInvalid() || parameter.valueType.empty() != !argument.value ||
            parameter.isTemplate != (templateOf(argument) != nullptr))
            return refuse(" must be ", kindOf(parameter));
        if (argument.value) {
            const Replay replay(parser, parameter.valueType.begin, site);
            DeclaredType type = parseTypeOperand(parser);
            type.isConst = false;
            if (!argument.value->type->isScalar() || !(type.isAuto || type.type->isScalar()))
                return refuse(" must be ", kindOf(parameter));
            Expr* value = parser.sema.makeConstant(parameter.loc, argument.value);
            if (!type.isAuto)
                argument = {type, parser.sema.makeCast(parameter.loc, value, type.type)->constant};
        }
        bindParameter(parser, scope, parameter, argument);
    }
    return scope;
}

Match matchSpecialization(Parser& parser, const Template& specialization, Instance& instance) {
    Checker& checker = parser.checker;
    const TemplateArguments actual = instance.arguments;
    std::vector<TemplateArgument> deduced(specialization.parameters.size());
    Deduction deduction(parser, specialization, deduced);
    if (!deduction.fromTemplateArguments(actual))
        return {};
    const ScopedValue inside(checker.site.instance, &instance);
    Scope* scope = nullptr;
    const bool matches = runTrial(parser, [&] {
        scope = bindArguments(parser, specialization, deduced);
        if (!scope)
            return false;
        const Replay replay(parser, specialization.pattern.begin, checker.lookup.siteIn(scope, &instance));
        const TemplateArguments spelled = parseTemplateArguments(parser);
        std::vector<TemplateArgument> complete(spelled.begin(), spelled.end());
        complete.resize(actual.size());
        return spelled.size() <= actual.size() && bindArguments(parser, *instance.pattern, complete) &&
               areSameArguments(complete, actual);
    });
    const bool isFull = specialization.parameters.empty();
    return {&specialization, matches ? scope : nullptr, isFull ? INT32_MAX : deduction.specificity()};
}

Match chooseSpecialization(Parser& parser, Instance& instance) {
    Match best;
    for (const Template* specialization : likelySpecializations(parser, instance)) {
        const Match match = matchSpecialization(parser, *specialization, instance);
        // A definition replaces the declaration of the same specialization.
        if (match.scope && (!best.scope || std::pair(match.specificity, specialization->hasBody) >
                                               std::pair(best.specificity, best.pattern->hasBody)))
            best = match;
    }
    if (!best.scope) {
        std::vector<TemplateArgument> arguments(instance.arguments.begin(), instance.arguments.end());
        best = {instance.pattern, bindArguments(parser, *instance.pattern, arguments)};
    }
    // What follows a qualified name is looked up where that name leads.
    if (best.scope)
        best.scope->parent = best.pattern->scope;
    return best;
}

} // namespace shale::core::hlsl
