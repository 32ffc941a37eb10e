// Names with their qualifiers and template arguments. What a name means decides how the tokens around it
// parse, so each is resolved as it is read, and a look ahead is kept rather than repeated.
#include "hlsl/Check/Names.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Intrinsics/Intrinsics.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

NameRef resolveName(Parser& parser, Wanted wanted) {
    NameRef name;
    if (parser.accept(TokenKind::ColonColon))
        name.qualifier = &parser.checker.lookup.global;
    for (;;) {
        parseNamePart(parser, name, wanted);
        if (!parser.accept(TokenKind::ColonColon))
            return name;
        parser.accept(Word::Template);
        Scope* qualifier = checkQualifier(parser.checker, name);
        if (!qualifier)
            throw SyntaxError();
        name = {.qualifier = qualifier};
    }
}

} // namespace

bool atName(const Parser& parser) {
    return parser.at(TokenKind::ColonColon) ||
           (parser.at(TokenKind::Identifier) && (parser.at(Word::None) || parser.at(Word::Modifier)));
}

const PeekedName& peekName(Parser& parser) {
    const uint32_t begin = parser.tokens.position();
    if (!parser.peeked || parser.peeked->begin != begin) {
        const NameRef name = resolveName(parser, Wanted::Anything);
        parser.peeked = {begin, parser.tokens.position(), name};
        parser.tokens.seek(begin);
    }
    return *parser.peeked;
}

NameRef parseName(Parser& parser, Wanted wanted) {
    if (!parser.peeked || parser.peeked->begin != parser.tokens.position())
        return resolveName(parser, wanted);
    const uint32_t end = parser.peeked->end;
    const NameRef name = parser.peeked->name;
    parser.peeked.reset();
    if (wanted != Wanted::Anything && !name.isType())
        return resolveName(parser, wanted);
    parser.tokens.seek(end);
    return name;
}

void parseNamePart(Parser& parser, NameRef& name, Wanted wanted) {
    Checker& checker = parser.checker;
    name.loc = parser.here();
    if (parser.at(Word::Operator) && atOperatorSymbol(parser, 1)) {
        parser.tokens.take();
        name.name = parseOperatorName(parser);
    } else {
        name.name = parser.expectName().name;
    }
    if (parser.at(TokenKind::ColonColon))
        wanted = Wanted::Scope;
    else if (parser.at(TokenKind::LeftParen) && wanted == Wanted::Anything)
        wanted = Wanted::Callee;

    Lookup& lookup = checker.lookup;
    Entity* entity =
        name.qualifier ? lookup.findIn(name.qualifier, name.name, wanted) : lookup.find(name.name, wanted);
    ifIndexing(checker, recordName, name, entity);
    const ObjectType* object = nullptr;
    if (!entity) {
        selectBuiltIns(checker, name.qualifier);
        name.type = findNumericType(checker, name.name);
        if (name.isType())
            return;
        object = findObjectTypeRow(checker, name.name);
        if (!object && checker.site.instance && !isIntrinsic(name.name))
            entity = lookup.findLeniently(name.qualifier, name.name, wanted);
    }
    bool isTemplate = false;
    if (entity)
        isTemplate =
            entity->pattern || (entity->is(Entity::Kind::Functions) && !entity->overloads->templates.empty());
    else
        isTemplate = object ? object->mostArguments != 0
                            : parser.at(TokenKind::Less) && isIntrinsicTemplate(name.name);

    name.hasArguments = isTemplate && parser.at(TokenKind::Less);
    if (name.hasArguments)
        name.arguments = parseTemplateArguments(parser);
    if (object) {
        selectBuiltIns(checker, name.qualifier);
        name.type = checkObjectType(checker, *object, name, parser.tokens.matrixOrder());
    } else if (entity && entity->is(Entity::Kind::Template) && !name.hasArguments &&
               parser.inTemplateArguments && (parser.at(TokenKind::Comma) || parser.at(TokenKind::Greater))) {
        name.type.type = typeStandingFor(checker, *entity->pattern);
    } else if (entity && entity->pattern && (name.hasArguments || entity->is(Entity::Kind::Template))) {
        entity = instantiate(parser, *entity->pattern, name.arguments, name.loc);
        if (!entity)
            name.type.type = checker.types.invalid();
    }
    name.entity = entity;
    if (entity && entity->is(Entity::Kind::Type))
        name.type = entity->type;
}

TemplateArguments parseTemplateArguments(Parser& parser) {
    const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "template arguments");
    const ScopedValue inside(parser.inTemplateArguments, true);
    ArenaVector<TemplateArgument> arguments;
    parser.expect(TokenKind::Less);
    if (!parser.at(TokenKind::Greater)) {
        do
            arguments.push(parser.arena, parseTemplateArgument(parser));
        while (parser.accept(TokenKind::Comma));
    }
    parser.expect(TokenKind::Greater);
    return {arguments.data(), arguments.size()};
}

TemplateArgument parseTemplateArgument(Parser& parser) {
    if (atTypeOperand(parser))
        return {parseTypeOperand(parser)};
    Expr* value = parseConditional(parser);
    if (!value->isInvalid() && !(value->isConstant() && value->type->isScalar()))
        value = parser.checker.fail(value->loc, diag::NotScalarConstant);
    return {parser.checker.notes.typeOf(value), value->isInvalid() ? nullptr : value->constant};
}

// Reads what follows 'operator', and gives the name of the function, as "operator+=".
Name* parseOperatorName(Parser& parser) {
    TokenStream& tokens = parser.tokens;
    std::string symbol(punctuationSpelling(tokens.peek().kind));
    if (symbol.empty() || parser.at(TokenKind::Semicolon) || parser.at(TokenKind::LeftBrace))
        parser.failExpecting("an operator");
    const bool isPair =
        parser.at(TokenKind::LeftParen) || parser.at(TokenKind::LeftBracket) || tokens.isAtShiftRight();
    tokens.take();
    if (isPair)
        symbol += punctuationSpelling(tokens.take().kind);
    return parser.checker.join("operator", symbol);
}

} // namespace shale::core::hlsl
