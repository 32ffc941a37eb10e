// Declaring templates. Only the parameters are parsed; the rest is skimmed for its name and its end.
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

void Parser::parseTemplate(Attributes attributes) {
    const SourceLoc loc = tokens_.take().loc;
    // An explicit instantiation asks for nothing that a use would not.
    if (!at(TokenKind::Less))
        return skipEffectDeclaration();
    Scope* around = checker_.place.scope;
    const bool isSecondHeader = around->kind == Scope::Kind::Template;
    if (checker_.lookup.isLocal() || (isSecondHeader && !isDefiningMembers_)) {
        checker_.report(loc, diag::MisplacedTemplate);
        throw SyntaxError();
    }
    Template& pattern = *arena_.make<Template>();
    pattern.scope = around;
    pattern.attributes = attributes;
    pattern.parameters = parseTemplateParameters();
    pattern.tokens.begin = tokens_.position();

    const TemplateHead head = skimTemplateHead(pattern);
    if (pattern.parameters.empty() && (pattern.isFunction || head.qualifier != 0)) {
        const ScopedValue specializing(specializing_, checker_.place.scope);
        const Nested nested(*this, declarationDepth_, DeclarationNesting, "declarations");
        tokens_.seek(pattern.tokens.begin);
        StmtList none;
        return parseDeclaration(none, attributes);
    }
    skipRestOfDeclaration(pattern);
    pattern.specificity = Deduction::specificity(tokens_, pattern);
    if (!isSecondHeader)
        return declareTemplate(pattern, head);
    const Entity* member = checker_.lookup.findDirectly(around->parent, pattern.name);
    if (pattern.isFunction && member && member->is(Entity::Kind::Functions))
        member->overloads->templates.push(arena_, &pattern);
    else
        checker_.report(pattern.loc, diag::NoSuchMemberFunction, pattern.name);
}

std::span<TemplateParameter> Parser::parseTemplateParameters() {
    ArenaVector<TemplateParameter> parameters;
    expect(TokenKind::Less);
    while (!at(TokenKind::Greater)) {
        TemplateParameter parameter{.loc = here()};
        parameter.isTemplate = accept(Word::Template);
        if (parameter.isTemplate && at(TokenKind::Less))
            skipBrackets();
        const uint32_t begin = tokens_.position();
        const uint32_t end = tokens_.endOfListItem(begin);
        uint32_t equal = begin;
        while (equal < end && !tokens_.at(equal).is(TokenKind::Equal))
            equal = tokens_.at(equal).is(TokenKind::Less) ? tokens_.afterBrackets(equal) : equal + 1;
        if (equal < end)
            parameter.fallback = {equal + 1, end};

        const bool isType = (at(Word::Typename) || at(Word::Struct)) && equal <= begin + 2;
        const bool hasName = equal > begin + 1 && tokens_.at(equal - 1).is(TokenKind::Identifier) &&
                             !tokens_.at(equal - 2).is(TokenKind::ColonColon);
        if (equal == begin || (parameter.isTemplate && !isType) || (isType && equal == begin + 2 && !hasName))
            failExpecting("a template parameter");
        if (hasName)
            parameter.name = tokens_.at(equal - 1).name;
        if (!isType)
            parameter.valueType = {begin, equal - (hasName ? 1 : 0)};
        parameters.push(arena_, parameter);
        tokens_.seek(end);
        if (!accept(TokenKind::Comma))
            break;
    }
    expect(TokenKind::Greater);
    return {parameters.data(), parameters.size()};
}

// Finds the declared name: the last one before the parameters, initializer, bases or body.
Parser::TemplateHead Parser::skimTemplateHead(Template& pattern) {
    TemplateHead head;
    uint32_t previousName = 0;
    for (;;) {
        const Token& token = tokens_.peek();
        if (at(Word::Operator) && atOperatorSymbol(1)) {
            tokens_.take();
            pattern.name = parseOperatorName();
            pattern.loc = token.loc;
        } else if (token.is(TokenKind::Identifier)) {
            const bool isQualified = tokens_.at(tokens_.position() - 1).is(TokenKind::ColonColon);
            head.qualifier = isQualified ? (head.qualifier != 0 ? head.qualifier : previousName) : 0;
            pattern.isStatic |= token.name->text() == "static";
            previousName = tokens_.position();
            pattern.name = token.name;
            pattern.loc = token.loc;
            pattern.pattern = {};
            tokens_.take();
        } else if (token.is(TokenKind::Less)) {
            pattern.pattern.begin = tokens_.position();
            skipBrackets();
            pattern.pattern.end = tokens_.position();
        } else if (token.is(TokenKind::LeftBracket)) {
            skipBrackets();
        } else if (!accept(TokenKind::ColonColon)) {
            break;
        }
    }
    if (!pattern.name)
        failExpecting("a declaration");
    head.isSpecialization = !pattern.pattern.empty();
    pattern.isFunction = at(TokenKind::LeftParen);
    if (pattern.isFunction)
        pattern.pattern = {tokens_.position(), tokens_.afterBrackets(tokens_.position())};
    return head;
}

void Parser::skipRestOfDeclaration(Template& pattern) {
    while (!accept(TokenKind::Semicolon)) {
        const TokenKind kind = tokens_.peek().kind;
        if (kind == TokenKind::End || isClosingBracket(kind))
            failExpecting("';'");
        pattern.hasBody |= kind == TokenKind::LeftBrace || (kind == TokenKind::Equal && !pattern.isFunction);
        if (!isOpeningBracket(kind)) {
            tokens_.take();
            continue;
        }
        skipBrackets();
        if (kind == TokenKind::LeftBrace && pattern.isFunction)
            break;
    }
    pattern.tokens.end = tokens_.position();
}

void Parser::declareTemplate(Template& pattern, const TemplateHead& head) {
    // Follows 'A::B<T>::' before the name, as far as the first template.
    for (uint32_t position = head.qualifier; position != 0 && tokens_.at(position).loc != pattern.loc;
         position += 2) {
        NameRef name{.name = tokens_.at(position).name, .loc = tokens_.at(position).loc};
        if (!tokens_.at(position).is(TokenKind::Identifier) ||
            (name.name == pattern.name && !tokens_.at(position + 1).is(TokenKind::ColonColon) &&
             !tokens_.at(position + 1).is(TokenKind::Less)))
            break;
        name.entity = position == head.qualifier
                          ? checker_.lookup.find(name.name, Wanted::Scope)
                          : checker_.lookup.findIn(pattern.scope, name.name, Wanted::Scope);
        if (name.entity && name.entity->is(Entity::Kind::Template))
            return name.entity->pattern->outOfLineMembers.push(arena_, &pattern);
        if (name.entity && name.entity->is(Entity::Kind::Type))
            name.type = name.entity->type;
        pattern.scope = checker_.checkQualifier(name);
        if (!pattern.scope)
            return;
    }
    const ScopedValue scope(checker_.place.scope, pattern.scope);
    if (pattern.isFunction)
        return checker_.declareOverloadSet(pattern.name, pattern.loc)->templates.push(arena_, &pattern);

    const Entity* known = head.isSpecialization ? checker_.lookup.find(pattern.name, Wanted::Type)
                                                : checker_.lookup.findInnermost(pattern.name);
    Template* primary = known && known->is(Entity::Kind::Template) ? known->pattern : nullptr;
    if (head.isSpecialization) {
        if (primary)
            primary->specializations.push(arena_, &pattern);
        else
            checker_.report(pattern.loc, diag::NotATemplate, pattern.name);
    } else if (primary && !(primary->hasBody && pattern.hasBody) &&
               primary->parameters.size() == pattern.parameters.size()) {
        redeclareTemplate(*primary, pattern);
    } else {
        checker_.declare(pattern.name, Entity::Kind::Template, pattern.loc)->pattern = &pattern;
    }
}

void Parser::redeclareTemplate(Template& known, Template& again) {
    if (!again.hasBody)
        return;
    for (size_t i = 0; i < known.parameters.size(); ++i)
        if (again.parameters[i].fallback.empty())
            again.parameters[i].fallback = known.parameters[i].fallback;
    again.specializations = known.specializations;
    known = again;
}

} // namespace shale::core::hlsl
