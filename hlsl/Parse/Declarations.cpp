// Declarations of variables, aliases, namespaces and constant buffers, wherever they stand.
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

void Parser::parseDeclaration(StmtList& statements, Attributes attributes) {
    Declaration specifiers{.attributes = attributes};
    parseModifiers(specifiers);
    if (accept(TokenKind::Semicolon))
        return;
    switch (wordOf(tokens_.peek())) {
    case Word::Typedef: return parseTypedef();
    case Word::Using: return parseUsing();
    case Word::Namespace: return parseNamespace();
    case Word::Template: return parseTemplate(specifiers.attributes);
    case Word::StaticAssert: return parseStaticAssert();
    case Word::Effect: return skipEffectDeclaration();
    case Word::CBuffer:
    case Word::TBuffer: return parseBuffer(specifiers);
    case Word::Operator: return parseConversionOperator(specifiers);
    default: break;
    }
    const bool definesType = at(Word::Struct) || at(Word::Enum) || at(Word::Interface);
    parseSpecifiers(specifiers);
    if (!definesType || !accept(TokenKind::Semicolon))
        parseDeclarators(specifiers, statements);
}

void Parser::parseDeclarators(const Declaration& specifiers, StmtList& statements) {
    do {
        Declaration declaration = specifiers;
        parseDeclaratorName(declaration);
        TemplateArguments specializedFor;
        if (specializing_ == checker_.place.scope && at(TokenKind::Less))
            specializedFor = parseTemplateArguments();
        if (at(TokenKind::LeftParen))
            return checker_.lookup.isLocal() ? parseLocalPrototype(declaration)
                                             : parseFunction(declaration, specializedFor);
        statements.append(parseVariable(declaration));
    } while (accept(TokenKind::Comma));
    expect(TokenKind::Semicolon);
}

bool Parser::atDeclaratorQualifier() const {
    if (!at(TokenKind::Identifier))
        return false;
    uint32_t next = tokens_.position() + 1;
    if (tokens_.at(next).is(TokenKind::Less))
        next = tokens_.afterBrackets(next);
    return tokens_.at(next).is(TokenKind::ColonColon);
}

void Parser::parseDeclaratorName(Declaration& declaration) {
    while (atDeclaratorQualifier()) {
        NameRef name{.qualifier = declaration.qualifier};
        parseNamePart(name, Wanted::Scope);
        expect(TokenKind::ColonColon);
        declaration.qualifier = checker_.checkQualifier(name);
        if (!declaration.qualifier)
            throw SyntaxError();
    }
    declaration.loc = here();
    const bool isOperator = at(Word::Operator) && !checker_.lookup.isLocal() && atOperatorSymbol(1);
    if (isOperator)
        tokens_.take();
    declaration.name = isOperator ? parseOperatorName() : expectName().name;
}

// Tells 'operator=(' from a variable named 'operator'.
bool Parser::atOperatorSymbol(uint32_t ahead) const {
    if (punctuationSpelling(tokens_.peek(ahead).kind).empty())
        return false;
    const TokenKind next = tokens_.peek(ahead + 1).kind;
    const bool isPair =
        next == TokenKind::RightParen || next == TokenKind::RightBracket || next == TokenKind::Greater;
    const TokenKind after = tokens_.peek(ahead + (isPair ? 2 : 1)).kind;
    return after == TokenKind::LeftParen || after == TokenKind::Less;
}

Stmt* Parser::parseVariable(Declaration& declaration) {
    declaration.type.type = parseArraySuffixes(declaration.type.type);
    if (declaration.type.order == MatrixOrder::Inherit)
        declaration.type.order = tokens_.matrixOrder();
    parseAnnotations(declaration);

    // A sampler's state is the application's to set.
    const Type* element = declaration.type.type->withoutArrays();
    if (element->is(TypeKind::Sampler) || element->is(TypeKind::SampledImage)) {
        if (at(TokenKind::Equal) && wordOf(tokens_.peek(1)) == Word::SamplerStateBlock)
            tokens_.seek(tokens_.position() + 2);
        if (at(TokenKind::LeftBrace))
            skipBrackets();
    }
    if (!accept(TokenKind::Equal))
        return checker_.declareVariable(declaration, nullptr);

    Initializer initializer;
    try {
        const ScopedValue scope(checker_.place.scope,
                                declaration.qualifier ? declaration.qualifier : checker_.place.scope);
        initializer = parseInitializer();
    } catch (const SyntaxError&) {
        // Declared all the same, so that its uses are not reported too.
        declaration.type.type = checker_.types.invalid();
        checker_.declareVariable(declaration, nullptr);
        throw;
    }
    return checker_.declareVariable(declaration, &initializer);
}

Initializer Parser::parseInitializer() {
    const SourceLoc loc = here();
    if (!accept(TokenKind::LeftBrace))
        return {loc, parseAssignment()};
    const Nested nested(*this, expressionDepth_, limits::ExpressionNesting, "initializers");
    ArenaVector<Initializer> items;
    while (!at(TokenKind::RightBrace)) {
        items.push(arena_, parseInitializer());
        if (!accept(TokenKind::Comma))
            break;
    }
    expect(TokenKind::RightBrace);
    return {loc, nullptr, {items.data(), items.size()}};
}

void Parser::parseTypedef() {
    tokens_.take();
    Declaration specifiers;
    parseSpecifiers(specifiers);
    do {
        const Token& name = expectName();
        DeclaredType type = specifiers.type;
        type.type = parseArraySuffixes(type.type);
        parseAttributes(specifiers.attributes);
        checker_.declareAlias(name.name, name.loc, type);
    } while (accept(TokenKind::Comma));
    expect(TokenKind::Semicolon);
}

void Parser::parseUsing() {
    tokens_.take();
    const TokenKind next = tokens_.peek(1).kind;
    if (accept(Word::Namespace)) {
        checker_.declareUsingNamespace(parseName(Wanted::Scope));
    } else if (next == TokenKind::Equal || next == TokenKind::LeftBracket) {
        const Token& name = expectName();
        Attributes attributes;
        parseAttributes(attributes);
        expect(TokenKind::Equal);
        checker_.declareAlias(name.name, name.loc, parseTypeOperand());
    } else {
        accept(Word::Typename);
        checker_.declareUsing(parseName());
    }
    expect(TokenKind::Semicolon);
}

void Parser::parseNamespace() {
    const SourceLoc loc = tokens_.take().loc;
    const Scope::Kind around = checker_.place.scope->kind;
    if (checker_.lookup.isLocal() || (around != Scope::Kind::Global && around != Scope::Kind::Namespace)) {
        checker_.report(loc, diag::OnlyAtNamespaceScope, "a namespace");
        throw SyntaxError();
    }
    if (tokens_.peek(1).is(TokenKind::Equal)) {
        const Token& alias = expectName();
        tokens_.take();
        Scope* target = checker_.checkQualifier(parseName(Wanted::Scope));
        if (target)
            checker_.declare(alias.name, Entity::Kind::Namespace, alias.loc)->scope = target;
        expect(TokenKind::Semicolon);
        return;
    }
    // The members of a namespace without a name are simply those of the one around it.
    const ScopedValue scope(checker_.place.scope, checker_.place.scope);
    for (uint32_t parts = 0; at(TokenKind::Identifier) && parts < DeclarationNesting; ++parts) {
        const Token& name = expectName();
        checker_.place.scope = checker_.declareNamespace(name.name, name.loc);
        if (!accept(TokenKind::ColonColon))
            break;
    }
    parseBracedDeclarations();
}

void Parser::parseBuffer(Declaration declaration) {
    const bool isTextureBuffer = at(Word::TBuffer);
    declaration.loc = tokens_.take().loc;
    if (checker_.lookup.isLocal() || checker_.lookup.enclosing()->kind == Scope::Kind::Struct) {
        checker_.report(declaration.loc, diag::OnlyAtNamespaceScope, "a constant buffer");
        throw SyntaxError();
    }
    if (at(TokenKind::Identifier))
        declaration.name = expectName().name;
    parseAnnotations(declaration);
    const ScopedValue block(checker_.place.block, checker_.beginBuffer(declaration, isTextureBuffer));
    parseBracedDeclarations();
    checker_.finishBuffer(checker_.place.block);
}

void Parser::parseStaticAssert() {
    tokens_.take();
    expect(TokenKind::LeftParen);
    Expr* condition = parseAssignment();
    Name* message = nullptr;
    if (accept(TokenKind::Comma)) {
        if (!at(TokenKind::String))
            failExpecting("a string");
        message = parsePrimary()->text;
    }
    expect(TokenKind::RightParen);
    expect(TokenKind::Semicolon);
    checker_.checkStaticAssert(condition, message);
}

void Parser::skipEffectDeclaration() {
    while (!accept(TokenKind::Semicolon)) {
        if (at(TokenKind::LeftBrace))
            return skipBrackets();
        if (at(TokenKind::End) || isClosingBracket(tokens_.peek().kind))
            failExpecting("';'");
        if (at(TokenKind::Less) || isOpeningBracket(tokens_.peek().kind))
            skipBrackets();
        else
            tokens_.take();
    }
}

} // namespace shale::core::hlsl
