// The modifiers and types that start a declaration, the definitions of structs and enums among them.
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

bool atTypeKeyword(const Parser& parser) {
    const Word word = parser.wordOf(parser.tokens.peek());
    return word == Word::Struct || word == Word::Enum || word == Word::Typename || word == Word::Signed ||
           word == Word::Unsigned || word == Word::Decltype || atModifier(parser);
}

DeclaredType parseDecltype(Parser& parser) {
    const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "declarations");
    Checker& checker = parser.checker;
    const ScopedValue unevaluated(checker.site.isUnevaluated, true);
    parser.tokens.take();
    parser.expect(TokenKind::LeftParen);
    // A lone name has the type that it was declared with, 'const' included.
    const Entity* named = nullptr;
    if (atName(parser))
        if (const PeekedName& peeked = peekName(parser);
            parser.tokens.at(peeked.end).is(TokenKind::RightParen))
            named = peeked.name.entity;
    const Expr* expr = parseExpression(parser);
    parser.expect(TokenKind::RightParen);
    DeclaredType type = checker.notes.typeOf(expr);
    type.isConst = named && named->type.isConst;
    if (expr->is(ExprKind::Member) && isUserStruct(expr->operand(0)->type))
        for (const Field& field : infoOf(expr->operand(0)->type).fields)
            type.isConst |= field.member == expr->index && field.declaration.type.isConst;
    return type;
}

DeclaredType parseSignedness(Parser& parser) {
    const bool isSigned = parser.at(Word::Signed);
    const SourceLoc loc = parser.tokens.take().loc;
    DeclaredType type{parser.checker.types.scalar(Scalar::Int)};
    if (atName(parser) && peekName(parser).name.isType())
        type = parseName(parser).type;
    if (type.type->isPrimitive() && isInteger(type.type->scalar))
        type.type =
            parser.checker.types.withScalar(type.type, integerScalar(bitWidth(type.type->scalar), isSigned));
    else if (!type.type->isInvalid())
        parser.checker.report(loc, diag::SignOnNonInteger, type.type);
    return type;
}

bool dependsOnParameters(Parser& parser, TokenRange range) {
    for (const Scope* scope = parser.checker.site.scope; scope; scope = scope->parent)
        for (uint32_t i = range.begin; scope->kind == Scope::Kind::Template && i < range.end; ++i)
            if (parser.tokens.at(i).is(TokenKind::Identifier) &&
                parser.checker.lookup.findDirectly(scope, parser.tokens.at(i).name))
                return true;
    return false;
}

// 'struct Name' as a type declares the struct, in the namespace around it, unless there is one.
DeclaredType parseElaborated(Parser& parser) {
    Checker& checker = parser.checker;
    const Token& name = parser.tokens.peek();
    const bool isPlain = name.is(TokenKind::Identifier) && parser.tokens.peek(1).is(TokenKind::Identifier);
    if (isPlain && !peekName(parser).name.entity && !peekName(parser).name.isType()) {
        Scope* scope = checker.site.scope;
        while (scope->kind != Scope::Kind::Global && scope->kind != Scope::Kind::Namespace)
            scope = scope->parent;
        const ScopedValue outside(checker.site, checker.lookup.siteIn(scope, nullptr));
        declareStruct(checker, name.name, name.loc, false);
        parser.peeked.reset();
    }
    return parseTypeSpecifier(parser);
}

DeclaredType parseStruct(Parser& parser) {
    Checker& checker = parser.checker;
    TokenStream& tokens = parser.tokens;
    const bool isInterface = parser.at(Word::Interface);
    SourceLoc loc = tokens.take().loc;
    Attributes attributes;
    parseAttributes(parser, attributes);

    const uint32_t start = tokens.position();
    Scope* qualifier = parseDeclaratorQualifier(parser);
    Name* name = nullptr;
    if (parser.at(TokenKind::Identifier) || qualifier) {
        const TokenKind next = tokens.peek(1).kind;
        if (next != TokenKind::LeftBrace && next != TokenKind::Colon && next != TokenKind::Semicolon) {
            tokens.seek(start);
            return parseElaborated(parser);
        }
        loc = parser.here();
        name = parser.expectName().name;
    }
    const ScopedValue scope(checker.site.scope, qualifier ? qualifier : checker.site.scope);
    const bool isDefinition = !name || !parser.at(TokenKind::Semicolon);
    StructInfo* record = declareStruct(checker, name, loc, isDefinition);
    ifIndexing(parser.checker, recordStruct, name, loc, *record);
    record->isInterface = isInterface;
    if (isDefinition)
        parseStructBody(parser, *record);
    return {record->record->type};
}

DeclaredType parseEnum(Parser& parser) {
    Checker& checker = parser.checker;
    SourceLoc loc = parser.tokens.take().loc;
    const bool isScoped = parser.accept(Word::Struct);
    Name* name = nullptr;
    if (parser.at(TokenKind::Identifier)) {
        const TokenKind next = parser.tokens.peek(1).kind;
        if (next != TokenKind::LeftBrace && next != TokenKind::Colon)
            return parseTypeSpecifier(parser);
        loc = parser.here();
        name = parser.expectName().name;
    }
    const DeclaredType underlying = parser.accept(TokenKind::Colon)
                                        ? parseTypeSpecifier(parser)
                                        : DeclaredType{checker.types.scalar(Scalar::Int)};
    const DeclaredType type = declareEnum(checker, name, loc, underlying);

    parser.expect(TokenKind::LeftBrace);
    for (int64_t next = 0; !parser.at(TokenKind::RightBrace);) {
        const Token& enumerator = parser.expectName();
        Expr* value = nullptr;
        if (parser.accept(TokenKind::Equal)) {
            const ScopedValue inside(checker.site.scope, type.enumeration);
            value = parseConditional(parser);
        }
        const auto declared =
            static_cast<uint64_t>(declareEnumerator(checker, type, isScoped, enumerator, value, next));
        next = static_cast<int64_t>(declared + 1);
        if (!parser.accept(TokenKind::Comma))
            break;
    }
    parser.expect(TokenKind::RightBrace);
    return type;
}

} // namespace

// Most modifiers are also good names, as in 'float4 sample' or 'struct line'. One is a modifier before a
// type.
bool atModifier(const Parser& parser) {
    if (!Parser::mayBeKeyword(parser.tokens.peek()))
        return false;
    const auto rows = findKeyword(parser.tokens.peek().name);
    if (rows.empty() || rows[0].word != Word::Modifier)
        return false;
    const Token& next = parser.tokens.peek(1);
    return rows[0].isReserved || (next.is(TokenKind::Identifier) &&
                                  !parser.checker.lookup.find(parser.tokens.peek().name, Wanted::Type));
}

// Whether a type stands here by itself, as in a cast or a template argument, rather than in 'float2(x, y)'.
bool atTypeOperand(Parser& parser) {
    if (atTypeKeyword(parser))
        return true;
    if (!atName(parser))
        return false;
    const PeekedName& peeked = peekName(parser);
    return peeked.name.isType() && !parser.tokens.at(peeked.end).is(TokenKind::LeftParen);
}

bool atDeclaration(Parser& parser) {
    TokenStream& tokens = parser.tokens;
    switch (parser.wordOf(tokens.peek())) {
    case Word::Typedef:
    case Word::Using:
    case Word::StaticAssert: return true;
    case Word::Sizeof: return false;
    case Word::Template: return tokens.peek(1).is(TokenKind::Less);
    default: break;
    }
    if (atTypeKeyword(parser) ||
        (parser.at(TokenKind::Identifier) && tokens.peek(1).is(TokenKind::Identifier)))
        return true;
    return atName(parser) && tokens.at(peekName(parser).end).is(TokenKind::Identifier);
}

void parseModifiers(Parser& parser, Declaration& declaration) {
    for (;;) {
        parseAttributes(parser, declaration.attributes);
        if (atModifier(parser))
            declaration.modifiers.add(findKeyword(parser.tokens.take().name)[0].modifier);
        else if (parser.at(Word::Layout) && parser.tokens.peek(1).is(TokenKind::LeftParen))
            parseLayout(parser, declaration.attributes);
        else
            return;
    }
}

void parseSpecifiers(Parser& parser, Declaration& declaration) {
    parseModifiers(parser, declaration);
    DeclaredType& type = declaration.type;
    type = parseTypeSpecifier(parser);
    while (atModifier(parser))
        declaration.modifiers.add(findKeyword(parser.tokens.take().name)[0].modifier);

    type.isConst |= declaration.has(Modifier::Const);
    type.isVolatile |= declaration.has(Modifier::Volatile);
    type.isCoherent |= declaration.has(Modifier::Coherent);
    parser.checker.module.mentionsPrecise |= declaration.has(Modifier::Precise);
    // An HLSL matrix is its transpose in SPIR-V, so the two orders trade names.
    if (declaration.has(Modifier::RowMajor))
        type.order = MatrixOrder::ColumnMajor;
    else if (declaration.has(Modifier::ColumnMajor))
        type.order = MatrixOrder::RowMajor;
}

DeclaredType parseTypeSpecifier(Parser& parser) {
    switch (parser.wordOf(parser.tokens.peek())) {
    case Word::Struct:
    case Word::Interface: return parseStruct(parser);
    case Word::Enum: return parseEnum(parser);
    case Word::Signed:
    case Word::Unsigned: return parseSignedness(parser);
    case Word::Auto: parser.tokens.take(); return {.type = parser.checker.types.voidType(), .isAuto = true};
    case Word::Decltype: return parseDecltype(parser);
    case Word::Typename: parser.tokens.take(); break;
    default: break;
    }
    if (!parser.at(TokenKind::Identifier) && !parser.at(TokenKind::ColonColon))
        parser.failExpecting("a type");
    const NameRef name = parseName(parser, Wanted::Type);
    if (name.isType())
        return name.type;
    reportUnknown(parser.checker, name, "type");
    if (!parser.at(TokenKind::Identifier))
        throw SyntaxError();
    return {parser.checker.types.invalid()};
}

DeclaredType parseTypeOperand(Parser& parser) {
    Declaration declaration;
    parseSpecifiers(parser, declaration);
    declaration.type.type = parseArraySuffixes(parser, declaration.type.type);
    return declaration.type;
}

const Type* parseArraySuffixes(Parser& parser, const Type* element) {
    TokenStream& tokens = parser.tokens;
    if (!parser.at(TokenKind::LeftBracket) || tokens.peek(1).is(TokenKind::LeftBracket))
        return element;
    const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "arrays");
    const SourceLoc loc = parser.here();
    Expr* size = nullptr;
    if (tokens.peek(1).is(TokenKind::RightBracket))
        tokens.seek(tokens.position() + 2);
    else
        size = parseSubscript(parser);
    return checkArray(parser.checker, parseArraySuffixes(parser, element), size, loc);
}

void parseStructBody(Parser& parser, StructInfo& record) {
    Checker& checker = parser.checker;
    Site inside = checker.lookup.siteIn(record.scope, checker.site.instance);
    inside.seesOuterLocals = checker.lookup.isLocal() || checker.site.seesOuterLocals;
    const bool isOutermost =
        !parser.memberBodies || checker.site.scope->kind != Scope::Kind::Struct || checker.lookup.isLocal();
    std::vector<FunctionInfo*> bodies;
    const ScopedValue deferred(parser.memberBodies, isOutermost ? &bodies : parser.memberBodies);

    if (parser.accept(TokenKind::Colon)) {
        do {
            if (parser.at(TokenKind::Identifier) && parser.tokens.peek().name->text() == "public")
                parser.tokens.take();
            const SourceLoc loc = parser.here();
            const uint32_t begin = parser.tokens.position();
            addBase(checker, record, parseTypeSpecifier(parser), loc);
            record.scope->hasDependentBase |= dependsOnParameters(parser, {begin, parser.tokens.position()});
        } while (parser.accept(TokenKind::Comma));
    }
    const ScopedValue site(checker.site, inside);
    const ScopedValue outside(parser.inTemplateArguments, false);
    try {
        parseBracedDeclarations(parser);
    } catch (const SyntaxError&) {
        finishStruct(checker, record);
        throw;
    }
    finishStruct(checker, record);
    // A body may add to the list, through a struct that one of its default arguments defines.
    for (size_t i = 0; i < bodies.size(); ++i)
        replayBody(parser, *bodies[i]);
}

} // namespace shale::core::hlsl
