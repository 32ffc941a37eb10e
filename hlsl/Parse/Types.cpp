// The modifiers and types that start a declaration, the definitions of structs and enums among them.
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

// Most modifiers are also good names, as in 'float4 sample' or 'struct line'. One is a modifier before a
// type.
bool Parser::atModifier() const {
    const auto rows =
        at(TokenKind::Identifier) ? findKeyword(tokens_.peek().name) : std::span<const Keyword>();
    if (rows.empty() || rows[0].word != Word::Modifier)
        return false;
    const Token& next = tokens_.peek(1);
    return rows[0].isReserved ||
           (next.is(TokenKind::Identifier) && !checker_.lookup.find(tokens_.peek().name, Wanted::Type));
}

bool Parser::atTypeKeyword() const {
    const Word word = wordOf(tokens_.peek());
    return word == Word::Struct || word == Word::Enum || word == Word::Typename || word == Word::Signed ||
           word == Word::Unsigned || word == Word::Decltype || atModifier();
}

// Whether a type stands here by itself, as in a cast or a template argument, rather than in 'float2(x, y)'.
bool Parser::atTypeOperand() {
    if (atTypeKeyword())
        return true;
    if (!atName())
        return false;
    const PeekedName& peeked = peekName();
    return peeked.name.isType() && !tokens_.at(peeked.end).is(TokenKind::LeftParen);
}

bool Parser::atDeclaration() {
    switch (wordOf(tokens_.peek())) {
    case Word::Typedef:
    case Word::Using:
    case Word::StaticAssert: return true;
    case Word::Sizeof: return false;
    case Word::Template: return tokens_.peek(1).is(TokenKind::Less);
    default: break;
    }
    if (atTypeKeyword() || (at(TokenKind::Identifier) && tokens_.peek(1).is(TokenKind::Identifier)))
        return true;
    return atName() && tokens_.at(peekName().end).is(TokenKind::Identifier);
}

void Parser::parseModifiers(Declaration& declaration) {
    for (;;) {
        parseAttributes(declaration.attributes);
        if (atModifier())
            declaration.modifiers.add(findKeyword(tokens_.take().name)[0].modifier);
        else if (at(Word::Layout) && tokens_.peek(1).is(TokenKind::LeftParen))
            parseLayout(declaration.attributes);
        else
            return;
    }
}

void Parser::parseSpecifiers(Declaration& declaration) {
    parseModifiers(declaration);
    DeclaredType& type = declaration.type;
    type = parseTypeSpecifier();
    while (atModifier())
        declaration.modifiers.add(findKeyword(tokens_.take().name)[0].modifier);

    type.isConst |= declaration.has(Modifier::Const);
    type.isCoherent |= declaration.has(Modifier::Coherent);
    checker_.module.mentionsPrecise |= declaration.has(Modifier::Precise);
    // An HLSL matrix is its transpose in SPIR-V, so the two orders trade names.
    if (declaration.has(Modifier::RowMajor))
        type.order = MatrixOrder::ColumnMajor;
    else if (declaration.has(Modifier::ColumnMajor))
        type.order = MatrixOrder::RowMajor;
}

DeclaredType Parser::parseTypeSpecifier() {
    switch (wordOf(tokens_.peek())) {
    case Word::Struct:
    case Word::Interface: return parseStruct();
    case Word::Enum: return parseEnum();
    case Word::Signed:
    case Word::Unsigned: return parseSignedness();
    case Word::Auto: tokens_.take(); return {.type = checker_.types.voidType(), .isAuto = true};
    case Word::Decltype: return parseDecltype();
    case Word::Typename: tokens_.take(); break;
    default: break;
    }
    if (!at(TokenKind::Identifier) && !at(TokenKind::ColonColon))
        failExpecting("a type");
    const NameRef name = parseName(Wanted::Type);
    if (name.isType())
        return name.type;
    checker_.reportUnknown(name, "type");
    if (!at(TokenKind::Identifier))
        throw SyntaxError();
    return {checker_.types.invalid()};
}

DeclaredType Parser::parseDecltype() {
    const Nested nested(*this, declarationDepth_, DeclarationNesting, "declarations");
    tokens_.take();
    expect(TokenKind::LeftParen);
    const Expr* expr = parseExpression();
    expect(TokenKind::RightParen);
    return checker_.declaredTypeOf(expr);
}

DeclaredType Parser::parseSignedness() {
    const bool isSigned = at(Word::Signed);
    const SourceLoc loc = tokens_.take().loc;
    DeclaredType type{checker_.types.scalar(Scalar::Int)};
    if (atName() && peekName().name.isType())
        type = parseName().type;
    if (type.type->isPrimitive() && isInteger(type.type->scalar))
        type.type =
            checker_.types.withScalar(type.type, integerScalar(bitWidth(type.type->scalar), isSigned));
    else if (!type.type->isInvalid())
        checker_.report(loc, diag::SignOnNonInteger, type.type);
    return type;
}

DeclaredType Parser::parseTypeOperand() {
    Declaration declaration;
    parseSpecifiers(declaration);
    declaration.type.type = parseArraySuffixes(declaration.type.type);
    return declaration.type;
}

const Type* Parser::parseArraySuffixes(const Type* element) {
    if (!at(TokenKind::LeftBracket) || tokens_.peek(1).is(TokenKind::LeftBracket))
        return element;
    const Nested nested(*this, declarationDepth_, DeclarationNesting, "arrays");
    const SourceLoc loc = here();
    Expr* size = nullptr;
    if (tokens_.peek(1).is(TokenKind::RightBracket))
        tokens_.seek(tokens_.position() + 2);
    else
        size = parseSubscript();
    return checker_.checkArray(parseArraySuffixes(element), size, loc);
}

DeclaredType Parser::parseStruct() {
    const bool isInterface = at(Word::Interface);
    SourceLoc loc = tokens_.take().loc;
    Attributes attributes;
    parseAttributes(attributes);

    Name* name = nullptr;
    if (at(TokenKind::Identifier)) {
        const TokenKind next = tokens_.peek(1).kind;
        const bool isSpecialization = next == TokenKind::Less &&
                                      checker_.place.scope->kind == Scope::Kind::Template &&
                                      !checker_.lookup.isLocal();
        if (next != TokenKind::LeftBrace && next != TokenKind::Colon && next != TokenKind::Semicolon &&
            !isSpecialization)
            return parseTypeSpecifier();
        loc = here();
        name = expectName().name;
        if (isSpecialization)
            skipBrackets();
    }
    const bool isDefinition = !name || !at(TokenKind::Semicolon);
    StructInfo* record = checker_.declareStruct(name, loc, isDefinition);
    record->isInterface = isInterface;
    if (isDefinition)
        parseStructBody(*record);
    return {record->record->type};
}

void Parser::parseStructBody(StructInfo& record) {
    Place inside = checker_.lookup.placeIn(record.scope, checker_.place.instance);
    inside.seesOuterLocals = checker_.lookup.isLocal() || checker_.place.seesOuterLocals;
    const bool isOutermost =
        !memberBodies_ || checker_.place.scope->kind != Scope::Kind::Struct || checker_.lookup.isLocal();
    std::vector<FunctionInfo*> bodies;
    const ScopedValue deferred(memberBodies_, isOutermost ? &bodies : memberBodies_);

    if (accept(TokenKind::Colon)) {
        do {
            if (at(TokenKind::Identifier) && tokens_.peek().name->text() == "public")
                tokens_.take();
            const SourceLoc loc = here();
            checker_.addBase(record, parseTypeSpecifier(), loc);
        } while (accept(TokenKind::Comma));
    }
    const ScopedValue place(checker_.place, inside);
    const ScopedValue outside(inTemplateArguments_, false);
    try {
        parseBracedDeclarations();
    } catch (const SyntaxError&) {
        checker_.finishStruct(record);
        throw;
    }
    checker_.finishStruct(record);
    // A body may add to the list, through a struct that one of its default arguments defines.
    for (size_t i = 0; i < bodies.size(); ++i)
        replayBody(*bodies[i]);
}

DeclaredType Parser::parseEnum() {
    SourceLoc loc = tokens_.take().loc;
    const bool isScoped = accept(Word::Struct);
    Name* name = nullptr;
    if (at(TokenKind::Identifier)) {
        const TokenKind next = tokens_.peek(1).kind;
        if (next != TokenKind::LeftBrace && next != TokenKind::Colon)
            return parseTypeSpecifier();
        loc = here();
        name = expectName().name;
    }
    const DeclaredType underlying =
        accept(TokenKind::Colon) ? parseTypeSpecifier() : DeclaredType{checker_.types.scalar(Scalar::Int)};
    const DeclaredType type = checker_.declareEnum(name, loc, underlying);

    expect(TokenKind::LeftBrace);
    for (int64_t next = 0; !at(TokenKind::RightBrace);) {
        const Token& enumerator = expectName();
        Expr* value = nullptr;
        if (accept(TokenKind::Equal)) {
            const ScopedValue inside(checker_.place.scope, type.enumeration);
            value = parseConditional();
        }
        const auto declared =
            static_cast<uint64_t>(checker_.declareEnumerator(type, isScoped, enumerator, value, next));
        next = static_cast<int64_t>(declared + 1);
        if (!accept(TokenKind::Comma))
            break;
    }
    expect(TokenKind::RightBrace);
    return type;
}

} // namespace shale::core::hlsl
