// Declaring templates. Only the parameters are parsed; the rest is skimmed for its name and its end.
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Deduction.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

struct TemplateHead {
    uint32_t qualifier = 0; // The position of the 'A' in 'A::B::name', or 0.
    uint32_t name = 0;
    bool isSpecialization = false;
    bool hasSecondHeader = false;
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
        ifIndexing(parser.checker, recordTemplateParameter, parameter.name, tokens.at(equal - 1).loc,
                   parameter.loc);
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
    uint32_t path = 0; // Where the name that is being read starts.
    for (;;) {
        const Token& token = tokens.peek();
        const uint32_t position = tokens.position();
        const Word word = parser.wordOf(token);
        const bool continuesPath = tokens.at(position - 1).is(TokenKind::ColonColon);
        const bool isOperator = word == Word::Operator && atOperatorSymbol(parser, 1);
        if (token.is(TokenKind::Identifier) && (isOperator || word == Word::None || word == Word::Operator ||
                                                (word == Word::Modifier && !atModifier(parser)))) {
            path = continuesPath ? path : position;
            head.name = position;
            pattern.loc = tokens.take().loc;
            pattern.name = isOperator ? parseOperatorName(parser) : token.name;
            pattern.pattern = {};
            head.qualifier = continuesPath ? path : 0;
        } else if (token.is(TokenKind::Identifier)) {
            tokens.take();
            pattern.isStatic |= token.name->text() == "static";
            head.hasSecondHeader |= word == Word::Template && parser.at(TokenKind::Less);
            if (word == Word::Struct || word == Word::Using)
                pattern.kind = word == Word::Struct ? Template::Kind::Struct : Template::Kind::Alias;
            if ((word == Word::Decltype && parser.at(TokenKind::LeftParen)) || parser.at(TokenKind::Less))
                parser.skipBrackets();
            path = tokens.position();
        } else if (token.is(TokenKind::Less)) {
            parser.skipBrackets();
            pattern.pattern = {position, tokens.position()};
        } else if (token.is(TokenKind::LeftBracket)) {
            parser.skipBrackets();
        } else if (!parser.accept(TokenKind::ColonColon)) {
            break;
        }
    }
    if (!pattern.name)
        parser.failExpecting("a declaration");
    head.isSpecialization = !pattern.pattern.empty();
    pattern.afterName = tokens.position();
    if (parser.at(TokenKind::LeftParen)) {
        pattern.kind = Template::Kind::Function;
        pattern.pattern = {tokens.position(), tokens.afterBrackets(tokens.position())};
    }
    return head;
}

void skipRestOfDeclaration(Parser& parser, Template& pattern) {
    const bool isFunction = pattern.kind == Template::Kind::Function;
    while (!parser.accept(TokenKind::Semicolon)) {
        const TokenKind kind = parser.tokens.peek().kind;
        if (kind == TokenKind::End || isClosingBracket(kind))
            parser.failExpecting("';'");
        pattern.hasBody |= kind == TokenKind::LeftBrace || (kind == TokenKind::Equal && !isFunction);
        if (!isOpeningBracket(kind)) {
            parser.tokens.take();
            continue;
        }
        parser.skipBrackets();
        if (kind == TokenKind::LeftBrace && isFunction)
            break;
    }
    pattern.tokens.end = parser.tokens.position();
}

// Follows 'A::B<int>::' before the name. False if it comes to a 'C<T>::', whose member the template then is.
bool followQualifier(Parser& parser, Template& pattern, const TemplateHead& head) {
    Checker& checker = parser.checker;
    TokenStream& tokens = parser.tokens;
    tokens.seek(head.qualifier);
    Scope* scope = parser.accept(TokenKind::ColonColon) ? &checker.lookup.global : nullptr;
    while (tokens.position() < head.name) {
        const uint32_t list = tokens.position() + 1;
        const TokenRange arguments{list,
                                   tokens.at(list).is(TokenKind::Less) ? tokens.afterBrackets(list) : list};
        if (mentionsParameters(tokens, pattern, arguments)) {
            const Token& name = parser.expectName();
            const Entity* owner = scope ? checker.lookup.findIn(scope, name.name, Wanted::Type)
                                        : checker.lookup.find(name.name, Wanted::Type);
            pattern.pattern = arguments;
            if (owner && owner->is(Entity::Kind::Template))
                owner->pattern->outOfLineMembers.push(parser.arena, &pattern);
            else
                checker.report(name.loc, diag::NotATemplate, name.name);
            return false;
        }
        NameRef name{.qualifier = scope};
        parseNamePart(parser, name, Wanted::Scope);
        parser.expect(TokenKind::ColonColon);
        scope = checkQualifier(checker, name);
        if (!scope)
            return false;
    }
    pattern.scope = scope ? scope : pattern.scope;
    return true;
}

void declareFunctionTemplate(Parser& parser, Template& pattern, bool isQualified) {
    Checker& checker = parser.checker;
    if (!isQualified) {
        pattern.home = declareOverloadSet(checker, pattern.name, pattern.loc);
        return pattern.home->templates.push(parser.arena, &pattern);
    }
    const Entity* known = checker.lookup.findDirectly(pattern.scope, pattern.name);
    if (!known || !known->is(Entity::Kind::Functions) || known->overloads->templates.empty())
        return checker.report(pattern.loc, diag::NoSuchMemberFunction, pattern.name);
    pattern.home = known->overloads;
    pattern.home->definitions.push(parser.arena, &pattern);
}

// The first declaration stays the template that names and instances refer to.
void redeclareTemplate(Template& known, Template& again) {
    for (size_t i = 0; i < known.parameters.size(); ++i) {
        TokenRange& fallback = known.parameters[i].fallback;
        again.parameters[i].fallback = fallback = fallback.empty() ? again.parameters[i].fallback : fallback;
    }
    if (!again.hasBody)
        return;
    again.specializations = known.specializations;
    again.asArgument = known.asArgument;
    known = again;
}

void declareTemplate(Parser& parser, Template& pattern, const TemplateHead& head) {
    Checker& checker = parser.checker;
    // A template is visible from its name on, which its own tokens follow.
    const Replay replay(parser, head.name, checker.site);
    if (head.qualifier != 0 && !followQualifier(parser, pattern, head))
        return;
    checker.site.scope = pattern.scope;
    pattern.declaredAt = pattern.scope->kind == Scope::Kind::Struct ? 0 : head.name;
    if (pattern.kind == Template::Kind::Function)
        return declareFunctionTemplate(parser, pattern, head.qualifier != 0);

    const Entity* known = head.isSpecialization ? checker.lookup.find(pattern.name, Wanted::Type)
                                                : checker.lookup.findInnermost(pattern.name);
    Template* primary = known && known->is(Entity::Kind::Template) ? known->pattern : nullptr;
    if (head.isSpecialization) {
        if (primary && primary->kind == pattern.kind)
            primary->specializations.push(parser.arena, &pattern);
        else
            checker.report(pattern.loc, diag::NotATemplate, pattern.name);
    } else if (primary && !(primary->hasBody && pattern.hasBody) && primary->kind == pattern.kind &&
               primary->parameters.size() == pattern.parameters.size()) {
        redeclareTemplate(*primary, pattern);
    } else {
        declareName(checker, pattern.name, Entity::Kind::Template, pattern.loc)->pattern = &pattern;
    }
}

} // namespace

void parseTemplate(Parser& parser, Attributes attributes) {
    Checker& checker = parser.checker;
    const SourceLoc loc = parser.tokens.take().loc;
    // An explicit instantiation asks for nothing that a use would not.
    if (!parser.at(TokenKind::Less))
        return skipEffectDeclaration(parser);
    Template& pattern = *parser.arena.make<Template>();
    pattern.scope = pattern.writtenIn = checker.site.scope;
    pattern.attributes = attributes;
    pattern.parameters = parseTemplateParameters(parser);
    pattern.tokens.begin = parser.tokens.position();

    const TemplateHead head = skimTemplateHead(parser, pattern);
    if (checker.lookup.isLocal() || (head.hasSecondHeader && head.qualifier == 0)) {
        checker.report(loc, diag::MisplacedTemplate);
        throw SyntaxError();
    }
    // A specialization of a function, or of a member of an instance, is an ordinary declaration.
    const bool isOfMember = head.qualifier != 0 && (head.hasSecondHeader || !head.isSpecialization);
    if (pattern.parameters.empty() && (pattern.kind == Template::Kind::Function || isOfMember)) {
        const ScopedValue specializing(parser.specializing, checker.site.scope);
        const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "declarations");
        parser.tokens.seek(pattern.tokens.begin);
        StmtList none;
        return parseDeclaration(parser, none, attributes);
    }
    skipRestOfDeclaration(parser, pattern);
    ifIndexing(checker, recordFunctionTemplate, pattern);
    declareTemplate(parser, pattern, head);
}

} // namespace shale::core::hlsl
