// Function declarations. A body is parsed at once, at the end of its struct, or when an instance is called.
#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Stage/EntryPoints.h"

namespace shale::core::hlsl {

void Parser::parseFunction(Declaration& declaration, TemplateArguments specializedFor) {
    const bool isSpecialization = specializing_ == checker_.place.scope;
    // The parameters of a member defined outside its struct are looked up inside it.
    const bool entersQualifier =
        declaration.qualifier && declaration.qualifier != checker_.lookup.enclosing();
    const ScopedValue scope(checker_.place.scope,
                            entersQualifier ? declaration.qualifier : checker_.place.scope);

    const std::span<Parameter> parameters = parseParameters();
    if (atModifier() && tokens_.peek().name->text() == "const")
        tokens_.take();
    declaration.type.type = parseArraySuffixes(declaration.type.type);
    parseAnnotations(declaration);

    const bool isDefinition = at(TokenKind::LeftBrace);
    FunctionInfo* function = isSpecialization
                                 ? checker_.declareSpecialization(declaration, parameters, specializedFor)
                                 : checker_.declareFunction(declaration, parameters, isDefinition);
    if (!isDefinition) {
        expect(TokenKind::Semicolon);
        return;
    }
    const bool isInsideStruct = function->owner && !declaration.qualifier;
    if (!function->instance && !isInsideStruct)
        return parseBody(*function);

    function->body.begin = tokens_.position();
    skipBrackets();
    function->body.end = tokens_.position();
    if (!function->instance)
        memberBodies_->push_back(function);
    else if (function->isCalled)
        checker_.wantedBodies.push_back(function);
}

// A prototype inside a body declares a function of the namespace around it.
void Parser::parseLocalPrototype(Declaration& declaration) {
    const std::span<Parameter> parameters = parseParameters();
    expect(TokenKind::Semicolon);
    Scope* scope = checker_.place.scope;
    while (scope->kind != Scope::Kind::Global && scope->kind != Scope::Kind::Namespace)
        scope = scope->parent;
    const ScopedValue place(checker_.place, checker_.lookup.placeIn(scope, nullptr));
    checker_.declareFunction(declaration, parameters, false);
}

void Parser::parseConversionOperator(Declaration declaration) {
    declaration.loc = tokens_.take().loc;
    declaration.type = parseTypeOperand();
    declaration.name = checker_.conversionOperatorName(declaration.type.type);
    if (!at(TokenKind::LeftParen) || checker_.lookup.isLocal() ||
        checker_.lookup.enclosing()->kind != Scope::Kind::Struct)
        failExpecting("a member function");
    parseFunction(declaration, {});
}

std::span<Parameter> Parser::parseParameters() {
    ArenaVector<Parameter> parameters;
    expect(TokenKind::LeftParen);
    if (at(TokenKind::Identifier) && tokens_.peek(1).is(TokenKind::RightParen) &&
        tokens_.peek().name->text() == "void")
        tokens_.take();
    if (!at(TokenKind::RightParen)) {
        do
            parameters.push(arena_, parseParameter());
        while (accept(TokenKind::Comma));
    }
    expect(TokenKind::RightParen);
    return {parameters.data(), parameters.size()};
}

Parameter Parser::parseParameter() {
    Parameter parameter;
    Declaration& declaration = parameter.declaration;
    parseSpecifiers(declaration);
    declaration.loc = here();
    if (at(TokenKind::Identifier))
        declaration.name = expectName().name;
    declaration.type.type = parseArraySuffixes(declaration.type.type);
    if (declaration.type.order == MatrixOrder::Inherit)
        declaration.type.order = tokens_.matrixOrder();
    parseAnnotations(declaration);
    if (accept(TokenKind::Equal)) {
        // Parsed here for its errors and its end, and again at each call that leaves it out.
        parameter.fallback.begin = tokens_.position();
        DeclaredType type = declaration.type;
        const Initializer initializer = parseInitializer();
        if (!checker_.place.instance && checker_.checkInitializer(type, initializer)->isInvalid())
            declaration.type.type = checker_.types.invalid();
        parameter.fallback.end = tokens_.position();
    }
    return parameter;
}

void Parser::parseBody(FunctionInfo& function) {
    Body body{&function};
    const ScopedValue inside(checker_.place.body, &body);
    const ScopedValue directives(checker_.place.scope, checker_.place.scope);
    const ScopedValue outsideBlock(checker_.place.block, nullptr);
    const ScopedValue ordinary(specializing_, nullptr);
    const LocalScope scope(checker_.lookup);
    declareMeshOutputs(checker_, function);
    checker_.beginBody(function);
    const SourceLoc loc = expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(false);
    checker_.finishBody(function, sema_.makeBlock(loc, statements, here()));
    expect(TokenKind::RightBrace);
}

void Parser::replayBody(FunctionInfo& function) {
    Place place = checker_.lookup.placeIn(function.scope, function.instance);
    place.seesOuterLocals = checker_.place.seesOuterLocals;
    const Replay replay(*this, std::exchange(function.body, {}).begin, place);
    try {
        parseBody(function);
    } catch (const SyntaxError&) {
        // Reported, and the place to go on from is known.
    }
}

Expr* Parser::replayDefaultArgument(const FunctionInfo& function, const Parameter& parameter) {
    const Replay replay(*this, parameter.fallback.begin,
                        checker_.lookup.placeIn(function.scope, function.instance));
    const Nested nested(*this, declarationDepth_, DeclarationNesting, "default arguments");
    // Defaults that leave out arguments in their turn can double at every level.
    if (inDefaultArgument_ && ++nestedDefaults_ > limits::HlslInstances) {
        if (nestedDefaults_ == limits::HlslInstances + 1)
            checker_.report(here(), diag::TooManyDefaults, limits::HlslInstances);
        return sema_.makeInvalid();
    }
    const ScopedValue inside(inDefaultArgument_, true);
    DeclaredType type = parameter.declaration.type;
    return checker_.checkInitializer(type, parseInitializer());
}

} // namespace shale::core::hlsl
