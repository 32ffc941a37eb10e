// Declarations of variables, aliases, namespaces and constant buffers, wherever they stand.
#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Parse/TemplateIndex.h"

namespace shale::core::hlsl {

namespace {

class TokenReplayer final : public Replayer {
public:
    explicit TokenReplayer(Parser& parser) : parser_(parser) {}

    std::vector<Template*> likelyTemplates(const OverloadSet& set, Arguments arguments) override {
        return likelyFunctionTemplates(parser_, set, arguments);
    }
    Deduced instantiateFunction(Template& pattern, const TemplateCall& call) override {
        return hlsl::instantiateFunction(parser_, pattern, call);
    }
    void completeStruct(Instance& instance) override { hlsl::completeStruct(parser_, instance); }
    Expr* replayDefaultArgument(const FunctionInfo& function, const Parameter& parameter) override {
        return hlsl::replayDefaultArgument(parser_, function, parameter);
    }
    bool hasGivenUp() const override { return parser_.instances.exceeded != nullptr; }

private:
    Parser& parser_;
};

bool atDeclaratorQualifier(const Parser& parser) {
    if (!parser.at(TokenKind::Identifier))
        return false;
    uint32_t next = parser.tokens.position() + 1;
    if (parser.tokens.at(next).is(TokenKind::Less))
        next = parser.tokens.afterBrackets(next);
    return parser.tokens.at(next).is(TokenKind::ColonColon);
}

void parseDeclaratorName(Parser& parser, Declaration& declaration) {
    declaration.qualifier = parseDeclaratorQualifier(parser);
    // The instance of a variable template is declared in the scope of its arguments, wherever it belongs.
    const Site& site = parser.checker.site;
    if (site.instance && site.instance->pattern->kind == Template::Kind::Variable &&
        site.scope->kind == Scope::Kind::Template)
        declaration.qualifier = nullptr;
    if (site.scope->kind == Scope::Kind::Struct && parser.at(TokenKind::Colon) &&
        !parser.checker.lookup.isLocal()) {
        // A bit field without a name is padding.
        declaration.loc = parser.tokens.take().loc;
        declaration.bitWidth = parseConditional(parser);
        return;
    }
    declaration.loc = parser.here();
    const bool isOperator =
        parser.at(Word::Operator) && !parser.checker.lookup.isLocal() && atOperatorSymbol(parser, 1);
    if (isOperator)
        parser.tokens.take();
    declaration.name = isOperator ? parseOperatorName(parser) : parser.expectName().name;
}

void parseDeclarators(Parser& parser, const Declaration& specifiers, StmtList& statements) {
    const bool definesType = parser.tokens.at(parser.tokens.position() - 1).is(TokenKind::RightBrace);
    do {
        Declaration declaration = specifiers;
        parseDeclaratorName(parser, declaration);
        TemplateArguments specializedFor;
        if (parser.specializing == parser.checker.site.scope && parser.at(TokenKind::Less))
            specializedFor = parseTemplateArguments(parser);
        if (definesType && parser.at(TokenKind::LeftParen) && parser.checker.dialect().refusesMistakes)
            parser.checker.report(declaration.loc, diag::StructInPrototype, "a function's result");
        if (parser.at(TokenKind::LeftParen))
            return parser.checker.lookup.isLocal() ? parseLocalPrototype(parser, declaration)
                                                   : parseFunction(parser, declaration, specializedFor);
        statements.append(parseVariable(parser, declaration));
    } while (parser.accept(TokenKind::Comma));
    parser.expect(TokenKind::Semicolon);
}

// Above the first pragma, a lone matrix stays open to the one that is in force where the alias is used.
DeclaredType withPackingOfAlias(const Parser& parser, DeclaredType type) {
    if (parser.checker.dialect().aliasesKeepPacking && type.order == MatrixOrder::Inherit &&
        type.type->withoutArrays()->isMatrix())
        type.order = type.type->isArray() ? parser.tokens.matrixOrder() : parser.tokens.matrixOrderOfPragma();
    return type;
}

void parseTypedef(Parser& parser) {
    parser.tokens.take();
    Declaration specifiers;
    parseSpecifiers(parser, specifiers);
    do {
        const Token& name = parser.expectName();
        DeclaredType type = specifiers.type;
        type.type = parseArraySuffixes(parser, type.type);
        parseAttributes(parser, specifiers.attributes);
        declareAlias(parser.checker, name.name, name.loc, withPackingOfAlias(parser, type));
    } while (parser.accept(TokenKind::Comma));
    parser.expect(TokenKind::Semicolon);
}

void parseUsing(Parser& parser) {
    parser.tokens.take();
    const TokenKind next = parser.tokens.peek(1).kind;
    if (parser.accept(Word::Namespace)) {
        declareUsingNamespace(parser.checker, parseName(parser, Wanted::Scope));
    } else if (next == TokenKind::Equal || next == TokenKind::LeftBracket) {
        const Token& name = parser.expectName();
        Attributes attributes;
        parseAttributes(parser, attributes);
        parser.expect(TokenKind::Equal);
        const DeclaredType type = parseTypeOperand(parser);
        declareAlias(parser.checker, name.name, name.loc, withPackingOfAlias(parser, type));
        if (type.type->is(TypeKind::Intrinsic))
            attachRequirements(parser.checker, type.type, attributes);
    } else {
        parser.accept(Word::Typename);
        declareUsing(parser.checker, parseName(parser));
    }
    parser.expect(TokenKind::Semicolon);
}

void parseNamespace(Parser& parser) {
    Checker& checker = parser.checker;
    const SourceLoc loc = parser.tokens.take().loc;
    const Scope::Kind around = checker.site.scope->kind;
    if (checker.lookup.isLocal() || (around != Scope::Kind::Global && around != Scope::Kind::Namespace)) {
        checker.report(loc, diag::OnlyAtNamespaceScope, "a namespace");
        throw SyntaxError();
    }
    if (parser.tokens.peek(1).is(TokenKind::Equal)) {
        const Token& alias = parser.expectName();
        parser.tokens.take();
        Scope* target = checkQualifier(checker, parseName(parser, Wanted::Scope));
        if (target)
            declareName(checker, alias.name, Entity::Kind::Namespace, alias.loc)->scope = target;
        parser.expect(TokenKind::Semicolon);
        return;
    }
    // The members of a namespace without a name are simply those of the one around it.
    const ScopedValue scope(checker.site.scope, checker.site.scope);
    for (uint32_t parts = 0; parser.at(TokenKind::Identifier) && parts < DeclarationNesting; ++parts) {
        const Token& name = parser.expectName();
        checker.site.scope = declareNamespace(checker, name.name, name.loc);
        if (!parser.accept(TokenKind::ColonColon))
            break;
    }
    parseBracedDeclarations(parser);
}

void parseBuffer(Parser& parser, Declaration declaration) {
    Checker& checker = parser.checker;
    const bool isTextureBuffer = parser.at(Word::TBuffer);
    declaration.loc = parser.tokens.take().loc;
    if (checker.lookup.isLocal() || checker.lookup.enclosing()->kind == Scope::Kind::Struct) {
        checker.report(declaration.loc, diag::OnlyAtNamespaceScope, "a constant buffer");
        throw SyntaxError();
    }
    const SourceLoc nameLoc = parser.here();
    if (parser.at(TokenKind::Identifier))
        declaration.name = parser.expectName().name;
    ifIndexing(checker, recordBuffer, declaration.name, nameLoc, declaration.loc);
    parseAnnotations(parser, declaration);
    const ScopedValue block(checker.site.block, beginBuffer(checker, declaration, isTextureBuffer));
    parseBracedDeclarations(parser);
    finishBuffer(checker, checker.site.block);
}

void parseStaticAssert(Parser& parser) {
    parser.tokens.take();
    parser.expect(TokenKind::LeftParen);
    Expr* condition = parseAssignment(parser);
    Name* message = nullptr;
    if (parser.accept(TokenKind::Comma)) {
        if (!parser.at(TokenKind::String))
            parser.failExpecting("a string");
        message = parsePrimary(parser)->text;
    }
    parser.expect(TokenKind::RightParen);
    parser.expect(TokenKind::Semicolon);
    checkStaticAssert(parser.checker, condition, message);
}

void parseDeclarationsUntil(Parser& parser, TokenKind end) {
    while (!parser.at(end) && !parser.at(TokenKind::End) &&
           !parser.checker.context.diagnostics.shouldStop()) {
        const uint32_t start = parser.tokens.position();
        try {
            StmtList none;
            parseDeclaration(parser, none);
        } catch (const SyntaxError&) {
            recover(parser, start);
        }
    }
}

} // namespace

void parseDeclaration(Parser& parser, StmtList& statements, Attributes attributes) {
    Declaration specifiers{.attributes = attributes};
    parseModifiers(parser, specifiers);
    if (parser.accept(TokenKind::Semicolon))
        return;
    switch (parser.wordOf(parser.tokens.peek())) {
    case Word::Typedef: return parseTypedef(parser);
    case Word::Using: return parseUsing(parser);
    case Word::Namespace:
        // Taken for an ordinary namespace, it would hide overloads that were meant to be seen.
        if (specifiers.has(Modifier::Inline))
            parser.checker.report(parser.here(), diag::InlineNamespace);
        return parseNamespace(parser);
    case Word::Template: return parseTemplate(parser, specifiers.attributes);
    case Word::StaticAssert: return parseStaticAssert(parser);
    case Word::Effect: return skipEffectDeclaration(parser);
    case Word::CBuffer:
    case Word::TBuffer: return parseBuffer(parser, specifiers);
    case Word::Operator: return parseConversionOperator(parser, specifiers);
    default: break;
    }
    const bool definesType = parser.at(Word::Struct) || parser.at(Word::Enum) || parser.at(Word::Interface);
    parseSpecifiers(parser, specifiers);
    if (!definesType || !parser.accept(TokenKind::Semicolon))
        parseDeclarators(parser, specifiers, statements);
}

// Tells 'operator=(' from a variable named 'operator'.
bool atOperatorSymbol(const Parser& parser, uint32_t ahead) {
    if (punctuationSpelling(parser.tokens.peek(ahead).kind).empty())
        return false;
    const TokenKind next = parser.tokens.peek(ahead + 1).kind;
    const bool isPair =
        next == TokenKind::RightParen || next == TokenKind::RightBracket || next == TokenKind::Greater;
    const TokenKind after = parser.tokens.peek(ahead + (isPair ? 2 : 1)).kind;
    return after == TokenKind::LeftParen || after == TokenKind::Less;
}

Scope* parseDeclaratorQualifier(Parser& parser) {
    Scope* qualifier = parser.accept(TokenKind::ColonColon) ? &parser.checker.lookup.global : nullptr;
    while (atDeclaratorQualifier(parser)) {
        NameRef name{.qualifier = qualifier};
        parseNamePart(parser, name, Wanted::Scope);
        parser.expect(TokenKind::ColonColon);
        qualifier = checkQualifier(parser.checker, name);
        if (!qualifier)
            throw SyntaxError();
    }
    return qualifier;
}

Stmt* parseVariable(Parser& parser, Declaration& declaration) {
    TokenStream& tokens = parser.tokens;
    Checker& checker = parser.checker;
    // What follows a qualified name is looked up in its qualifier.
    Scope* const inside = declaration.qualifier ? declaration.qualifier : checker.site.scope;
    {
        const ScopedValue scope(checker.site.scope, inside);
        declaration.type.type = parseArraySuffixes(parser, declaration.type.type);
    }
    if (declaration.type.order == MatrixOrder::Inherit)
        declaration.type.order = tokens.matrixOrder();
    parseAnnotations(parser, declaration);

    // A sampler's state is the application's to set.
    const Type* element = declaration.type.type->withoutArrays();
    if (element->is(TypeKind::Sampler) || element->is(TypeKind::SampledImage)) {
        if (parser.at(TokenKind::Equal) && parser.wordOf(tokens.peek(1)) == Word::SamplerStateBlock)
            tokens.seek(tokens.position() + 2);
        if (parser.at(TokenKind::LeftBrace))
            parser.skipBrackets();
    }
    if (!parser.accept(TokenKind::Equal))
        return declareVariable(checker, declaration, nullptr);

    Initialized own{declaration};
    if (checker.dialect().declaresBeforeInitializer && parser.at(TokenKind::Identifier) &&
        tokens.peek().name == declaration.name && tokens.peek(1).is(TokenKind::Equal))
        declareBeforeInitializer(checker, own);
    Initializer initializer;
    try {
        const ScopedValue initialized(checker.site.initialized, &own);
        const ScopedValue scope(checker.site.scope, inside);
        initializer = parseInitializer(parser);
    } catch (const SyntaxError&) {
        // Declared all the same, so that its uses are not reported too.
        declaration.type.type = checker.types.invalid();
        if (!own.early)
            declareVariable(checker, declaration, nullptr);
        throw;
    }
    return parser.marked(declaration.loc, own.early ? initializeDeclared(checker, own, initializer)
                                                    : declareVariable(checker, declaration, &initializer));
}

Initializer parseInitializer(Parser& parser) {
    const SourceLoc loc = parser.here();
    if (!parser.accept(TokenKind::LeftBrace))
        return {loc, parseAssignment(parser)};
    const Nested nested(parser, parser.expressionDepth, limits::ExpressionNesting, "initializers");
    ArenaVector<Initializer> items;
    while (!parser.at(TokenKind::RightBrace)) {
        items.push(parser.arena, parseInitializer(parser));
        if (!parser.accept(TokenKind::Comma))
            break;
    }
    parser.expect(TokenKind::RightBrace);
    return {loc, nullptr, {items.data(), items.size()}};
}

void skipEffectDeclaration(Parser& parser) {
    while (!parser.accept(TokenKind::Semicolon)) {
        if (parser.at(TokenKind::LeftBrace))
            return parser.skipBrackets();
        if (parser.at(TokenKind::End) || isClosingBracket(parser.tokens.peek().kind))
            parser.failExpecting("';'");
        if (parser.at(TokenKind::Less) || isOpeningBracket(parser.tokens.peek().kind))
            parser.skipBrackets();
        else
            parser.tokens.take();
    }
}

void parseUnit(Parser& parser) {
    TokenReplayer replayer(parser);
    const ScopedValue attached(parser.checker.replayer, &replayer);
    parseDeclarationsUntil(parser, TokenKind::End);
    parseWantedBodies(parser);
}

void parseBracedDeclarations(Parser& parser) {
    const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "declarations");
    parser.expect(TokenKind::LeftBrace);
    parseDeclarationsUntil(parser, TokenKind::RightBrace);
    parser.expect(TokenKind::RightBrace);
}

} // namespace shale::core::hlsl
