// Function declarations. A body is parsed at once, at the end of its struct, or when an instance is called.
#include "glslang/Support/Catalogue/Functions.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Parse/Parser.h"
#include "hlsl/Stage/EntryPoints.h"

namespace shale::core::hlsl {

namespace {

Parameter parseParameter(Parser& parser) {
    Parameter parameter;
    Declaration& declaration = parameter.declaration;
    parseSpecifiers(parser, declaration);
    declaration.loc = parser.here();
    if (parser.at(TokenKind::Identifier))
        declaration.name = parser.expectName().name;
    declaration.type.type = parseArraySuffixes(parser, declaration.type.type);
    if (declaration.type.order == MatrixOrder::Inherit)
        declaration.type.order = parser.tokens.matrixOrder();
    parseAnnotations(parser, declaration);
    if (parser.accept(TokenKind::Equal)) {
        // Parsed here for its errors and its end, and again at each call that leaves it out.
        parameter.fallback.begin = parser.tokens.position();
        DeclaredType type = declaration.type;
        const Initializer initializer = parseInitializer(parser);
        if (!parser.checker.site.instance && checkInitializer(parser.checker, type, initializer)->isInvalid())
            declaration.type.type = parser.checker.types.invalid();
        parameter.fallback.end = parser.tokens.position();
    }
    return parameter;
}

std::span<Parameter> parseParameters(Parser& parser) {
    ArenaVector<Parameter> parameters;
    parser.expect(TokenKind::LeftParen);
    if (parser.at(TokenKind::Identifier) && parser.tokens.peek(1).is(TokenKind::RightParen) &&
        parser.tokens.peek().name->text() == "void")
        parser.tokens.take();
    if (!parser.at(TokenKind::RightParen)) {
        do
            parameters.push(parser.arena, parseParameter(parser));
        while (parser.accept(TokenKind::Comma));
    }
    parser.expect(TokenKind::RightParen);
    return {parameters.data(), parameters.size()};
}

void parseBody(Parser& parser, FunctionInfo& function) {
    Checker& checker = parser.checker;
    Body body{&function};
    const ScopedValue inside(checker.site.body, &body);
    const ScopedValue directives(checker.site.scope, checker.site.scope);
    const ScopedValue outsideBlock(checker.site.block, nullptr);
    const ScopedValue ordinary(parser.specializing, nullptr);
    const LocalScope scope(checker.lookup);
    if (std::ranges::none_of(function.parameters, &Parameter::outputs))
        declareMeshOutputs(checker, function);
    beginBody(checker, function);
    const SourceLoc loc = parser.expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(parser, false);
    finishBody(checker, function, parser.sema.makeBlock(loc, statements, parser.here()));
    parser.expect(TokenKind::RightBrace);
}

} // namespace

void parseFunction(Parser& parser, Declaration& declaration, TemplateArguments specializedFor) {
    TokenStream& tokens = parser.tokens;
    Checker& checker = parser.checker;
    const bool isSpecialization = parser.specializing == checker.site.scope;
    // The parameters of a member defined outside its struct are looked up inside it.
    const bool entersQualifier = declaration.qualifier && declaration.qualifier != checker.lookup.enclosing();
    const ScopedValue scope(checker.site.scope, entersQualifier ? declaration.qualifier : checker.site.scope);

    const std::span<Parameter> parameters = parseParameters(parser);
    if (atModifier(parser) && tokens.peek().name->text() == "const")
        tokens.take();
    declaration.type.type = parseArraySuffixes(parser, declaration.type.type);
    parseAnnotations(parser, declaration);

    const bool isDefinition = parser.at(TokenKind::LeftBrace);
    FunctionInfo* function =
        isSpecialization
            ? declareSpecialization(checker, declaration, parameters, specializedFor, isDefinition)
            : declareFunction(checker, declaration, parameters, isDefinition);
    ifIndexing(checker, recordFunction, declaration, *function);
    if (!isDefinition) {
        ifIndexing(checker, recordPrototypeParameters, parameters);
        parser.expect(TokenKind::Semicolon);
        return;
    }
    const bool isInsideStruct = function->owner && !declaration.qualifier;
    // A helper with mesh outputs waits for its callers, which say whose outputs those are.
    const bool isMeshHelper = !std::ranges::all_of(parameters, &Parameter::variable) &&
                              !findAttribute(declaration.attributes, AttributeKind::OutputTopology);
    if (!function->instance && !isInsideStruct && !isMeshHelper)
        return parseBody(parser, *function);

    function->body.begin = parser.tokens.position();
    parser.skipBrackets();
    function->body.end = parser.tokens.position();
    // The members of a local struct cannot wait for a call, since they see the function's own names.
    if (isInsideStruct && !isMeshHelper && (!function->instance || checker.site.seesOuterLocals))
        parser.memberBodies->push_back(function);
    else if (function->isCalled || !function->instance)
        checker.wantedBodies.push_back(function);
}

// A prototype inside a body declares a function of the namespace around it.
void parseLocalPrototype(Parser& parser, Declaration& declaration) {
    Checker& checker = parser.checker;
    const std::span<Parameter> parameters = parseParameters(parser);
    parser.expect(TokenKind::Semicolon);
    Scope* scope = checker.site.scope;
    while (scope->kind != Scope::Kind::Global && scope->kind != Scope::Kind::Namespace)
        scope = scope->parent;
    const ScopedValue site(checker.site, checker.lookup.siteIn(scope, nullptr));
    declareFunction(checker, declaration, parameters, false);
}

void parseConversionOperator(Parser& parser, Declaration declaration) {
    declaration.loc = parser.tokens.take().loc;
    declaration.type = parseTypeOperand(parser);
    declaration.name = conversionOperatorName(parser.checker, declaration.type.type);
    if (!parser.at(TokenKind::LeftParen) || parser.checker.lookup.isLocal() ||
        parser.checker.lookup.enclosing()->kind != Scope::Kind::Struct)
        parser.failExpecting("a member function");
    parseFunction(parser, declaration, {});
}

void replayBody(Parser& parser, FunctionInfo& function) {
    Site site = parser.checker.lookup.siteIn(function.scope, function.instance);
    site.seesOuterLocals = parser.checker.site.seesOuterLocals;
    const Replay replay(parser, std::exchange(function.body, {}).begin, site);
    try {
        parseBody(parser, function);
    } catch (const SyntaxError&) {
        // Reported, and the place to go on from is known.
    }
}

Expr* replayDefaultArgument(Parser& parser, const FunctionInfo& function, const Parameter& parameter) {
    const Replay replay(parser, parameter.fallback.begin,
                        parser.checker.lookup.siteIn(function.scope, function.instance));
    const Nested nested(parser, parser.declarationDepth, DeclarationNesting, "default arguments");
    // Defaults that leave out arguments in their turn can double at every level.
    if (parser.inDefaultArgument && ++parser.nestedDefaults > limits::HlslInstances) {
        if (parser.nestedDefaults == limits::HlslInstances + 1)
            parser.checker.report(parser.here(), diag::TooManyDefaults, limits::HlslInstances);
        return parser.sema.makeInvalid();
    }
    const ScopedValue inside(parser.inDefaultArgument, true);
    DeclaredType type = parameter.declaration.type;
    return checkInitializer(parser.checker, type, parseInitializer(parser));
}

} // namespace shale::core::hlsl
