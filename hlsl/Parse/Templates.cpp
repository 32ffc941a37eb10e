// Declaring templates. Only the parameters are parsed; the rest is skimmed for its name and its end.
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

struct TemplateHead {
    uint32_t qualifier = 0; // The position of the 'A' in 'A::B::name'.
    bool isSpecialization = false;
};

std::span<TemplateParameter> parseTemplateParameters(Parser& parser) {
    TokenStream& tokens = parser.tokens;
    ArenaVector<TemplateParameter> parameters;
    parser.expect(TokenKind::Less);
    while (!parser.at(TokenKind::Greater)) {
        TemplateParameter parameter{.loc = parser.here()};
        parameter.isTemplate = parser.accept(Word::Template);
        if (parameter.isTemplate && parser.at(TokenKind::Less))
            parser.skipBrackets();
        const uint32_t begin = tokens.position();
        const uint32_t end = tokens.endOfListItem(begin);
        uint32_t equal = begin;
        while (equal < end && !tokens.at(equal).is(TokenKind::Equal))
            equal = tokens.at(equal).is(TokenKind::Less) ? tokens.afterBrackets(equal) : equal + 1;
        if (equal < end)
            parameter.fallback = {equal + 1, end};

        const bool isType = (parser.at(Word::Typename) || parser.at(Word::Struct)) && equal <= begin + 2;
        const bool hasName = equal > begin + 1 && tokens.at(equal - 1).is(TokenKind::Identifier) &&
                             !tokens.at(equal - 2).is(TokenKind::ColonColon);
        if (equal == begin || (parameter.isTemplate && !isType) || (isType && equal == begin + 2 && !hasName))
            parser.failExpecting("a template parameter");
        if (hasName)
            parameter.name = tokens.at(equal - 1).name;
        if (!isType)
            parameter.valueType = {begin, equal - (hasName ? 1 : 0)};
        parameters.push(parser.arena, parameter);
        tokens.seek(end);
        if (!parser.accept(TokenKind::Comma))
            break;
    }
    parser.expect(TokenKind::Greater);
    return {parameters.data(), parameters.size()};
}

// Finds the declared name: the last one before the parameters, initializer, bases or body.
TemplateHead skimTemplateHead(Parser& parser, Template& pattern) {
    TokenStream& tokens = parser.tokens;
    TemplateHead head;
    uint32_t previousName = 0;
    for (;;) {
        const Token& token = tokens.peek();
        if (parser.at(Word::Operator) && atOperatorSymbol(parser, 1)) {
            tokens.take();
            pattern.name = parseOperatorName(parser);
            pattern.loc = token.loc;
        } else if (token.is(TokenKind::Identifier)) {
            const bool isQualified = tokens.at(tokens.position() - 1).is(TokenKind::ColonColon);
            if (!isQualified)
                head.qualifier = 0;
            else if (head.qualifier == 0)
                head.qualifier = previousName;
            pattern.isStatic |= token.name->text() == "static";
            previousName = tokens.position();
            pattern.name = token.name;
            pattern.loc = token.loc;
            pattern.pattern = {};
            tokens.take();
        } else if (token.is(TokenKind::Less)) {
            pattern.pattern.begin = tokens.position();
            parser.skipBrackets();
            pattern.pattern.end = tokens.position();
        } else if (token.is(TokenKind::LeftBracket)) {
            parser.skipBrackets();
        } else if (!parser.accept(TokenKind::ColonColon)) {
            break;
        }
    }
    if (!pattern.name)
        parser.failExpecting("a declaration");
    head.isSpecialization = !pattern.pattern.empty();
    pattern.isFunction = parser.at(TokenKind::LeftParen);
    if (pattern.isFunction)
        pattern.pattern = {tokens.position(), tokens.afterBrackets(tokens.position())};
    return head;
}

void skipRestOfDeclaration(Parser& parser, Template& pattern) {
    while (!parser.accept(TokenKind::Semicolon)) {
        const TokenKind kind = parser.tokens.peek().kind;
        if (kind == TokenKind::End || isClosingBracket(kind))
            parser.failExpecting("';'");
        pattern.hasBody |= kind == TokenKind::LeftBrace || (kind == TokenKind::Equal && !pattern.isFunction);
        if (!isOpeningBracket(kind)) {
            parser.tokens.take();
            continue;
        }
        parser.skipBrackets();
        if (kind == TokenKind::LeftBrace && pattern.isFunction)
            break;
    }
    pattern.tokens.end = parser.tokens.position();
}

void redeclareTemplate(Template& known, Template& again) {
    if (!again.hasBody)
        return;
    for (size_t i = 0; i < known.parameters.size(); ++i)
        if (again.parameters[i].fallback.empty())
            again.parameters[i].fallback = known.parameters[i].fallback;
    again.specializations = known.specializations;
    known = again;
}

void declareTemplate(Parser& parser, Template& pattern, const TemplateHead& head) {
    TokenStream& tokens = parser.tokens;
    Checker& checker = parser.checker;
    // Follows 'A::B<T>::' before the name, as far as the first template.
    for (uint32_t position = head.qualifier; position != 0 && tokens.at(position).loc != pattern.loc;
         position += 2) {
        NameRef name{.name = tokens.at(position).name, .loc = tokens.at(position).loc};
        if (!tokens.at(position).is(TokenKind::Identifier) ||
            (name.name == pattern.name && !tokens.at(position + 1).is(TokenKind::ColonColon) &&
             !tokens.at(position + 1).is(TokenKind::Less)))
            break;
        name.entity = position == head.qualifier
                          ? checker.lookup.find(name.name, Wanted::Scope)
                          : checker.lookup.findIn(pattern.scope, name.name, Wanted::Scope);
        if (name.entity && name.entity->is(Entity::Kind::Template))
            return name.entity->pattern->outOfLineMembers.push(parser.arena, &pattern);
        if (name.entity && name.entity->is(Entity::Kind::Type))
            name.type = name.entity->type;
        pattern.scope = checkQualifier(checker, name);
        if (!pattern.scope)
            return;
    }
    const ScopedValue scope(checker.site.scope, pattern.scope);
    if (pattern.isFunction)
        return declareOverloadSet(checker, pattern.name, pattern.loc)->templates.push(parser.arena, &pattern);

    const Entity* known = head.isSpecialization ? checker.lookup.find(pattern.name, Wanted::Type)
                                                : checker.lookup.findInnermost(pattern.name);
    Template* primary = known && known->is(Entity::Kind::Template) ? known->pattern : nullptr;
    if (head.isSpecialization) {
        if (primary)
            primary->specializations.push(parser.arena, &pattern);
        else
            checker.report(pattern.loc, diag::NotATemplate, pattern.name);
    } else if (primary && !(primary->hasBody && pattern.hasBody) &&
               primary->parameters.size() == pattern.parameters.size()) {
        redeclareTemplate(*primary, pattern);
    } else {
        declareName(checker, pattern.name, Entity::Kind::Template, pattern.loc)->pattern = &pattern;
    }
}

} // namespace

void parseTemplate(Parser& parser, Attributes attributes) {
    TokenStream& tokens = parser.tokens;
    Checker& checker = parser.checker;
    const SourceLoc loc = tokens.take().loc;
    // An explicit instantiation asks for nothing that a use would not.
    if (!parser.at(TokenKind::Less))
        return skipEffectDeclaration(parser);
    Scope* around = checker.site.scope;
    const bool isSecondHeader = around->kind == Scope::Kind::Template;
    if (checker.lookup.isLocal() || (isSecondHeader && !parser.isDefiningMembers)) {
        checker.report(loc, diag::MisplacedTemplate);
        throw SyntaxError();
    }
    Template& pattern = *parser.arena.make<Template>();
    pattern.scope = around;
    pattern.attributes = attributes;
    pattern.parameters = parseTemplateParameters(parser);
    pattern.tokens.begin = tokens.position();

    const TemplateHead head = skimTemplateHead(parser, pattern);
    if (pattern.parameters.empty() && (pattern.isFunction || head.qualifier != 0)) {
        const ScopedValue specializing(parser.specializing, checker.site.scope);
        const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "declarations");
        tokens.seek(pattern.tokens.begin);
        StmtList none;
        return parseDeclaration(parser, none, attributes);
    }
    skipRestOfDeclaration(parser, pattern);
    pattern.specificity = Deduction::specificity(tokens, pattern);
    if (!isSecondHeader)
        return declareTemplate(parser, pattern, head);
    const Entity* member = checker.lookup.findDirectly(around->parent, pattern.name);
    if (pattern.isFunction && member && member->is(Entity::Kind::Functions))
        member->overloads->templates.push(parser.arena, &pattern);
    else
        checker.report(pattern.loc, diag::NoSuchMemberFunction, pattern.name);
}

} // namespace shale::core::hlsl
