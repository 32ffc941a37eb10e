// Statements. A chain of 'else if' is a loop here, so its length costs no stack.
#include "glslang/Support/Catalogue/Statements.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Statements.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

Stmt* parseStatement(Parser& parser);

// `statement` after the declarations that its header made, if any.
Stmt* afterDeclarations(Sema& sema, StmtList declarations, Stmt* statement) {
    if (!declarations.first)
        return statement;
    declarations.append(statement);
    return sema.makeBlock(statement->loc, declarations);
}

// An empty statement, a declaration or an expression.
Stmt* parseSimpleStatement(Parser& parser, const Attributes& attributes) {
    if (parser.accept(TokenKind::Semicolon))
        return nullptr;
    if (atDeclaration(parser)) {
        StmtList statements;
        parseDeclaration(parser, statements, attributes);
        return statements.first == statements.last
                   ? statements.first
                   : parser.sema.makeBlock(statements.first->loc, statements, {}, false);
    }
    Expr* expr = parseExpression(parser);
    parser.expect(TokenKind::Semicolon);
    return parser.sema.makeExpressionStmt(expr);
}

BlockStmt* parseBlock(Parser& parser) {
    const LocalScope scope(parser.checker.lookup);
    const SourceLoc loc = parser.expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(parser, false);
    return parser.sema.makeBlock(loc, statements, parser.expect(TokenKind::RightBrace));
}

Stmt* parseScopedStatement(Parser& parser) {
    const LocalScope scope(parser.checker.lookup);
    return parseStatement(parser);
}

Stmt* parseGuardedStatement(Parser& parser, const Expr* condition) {
    const auto guard = guardedBy(parser, condition, true);
    return parseScopedStatement(parser);
}

// An expression, or a declaration whose variable is then the value.
Expr* parseCondition(Parser& parser, StmtList& declarations) {
    if (!atDeclaration(parser))
        return parseExpression(parser);
    Declaration declaration;
    parseSpecifiers(parser, declaration);
    declaration.loc = parser.here();
    declaration.name = parser.expectName().name;
    if (!parser.at(TokenKind::Equal))
        parser.failExpecting("'='");
    declarations.append(parseVariable(parser, declaration));
    return checkName(parser.checker,
                     {.name = declaration.name,
                      .loc = declaration.loc,
                      .entity = parser.checker.lookup.find(declaration.name, Wanted::Anything)});
}

Stmt* parseIf(Parser& parser, const Attributes& attributes) {
    TokenStream& tokens = parser.tokens;
    const LocalScope scope(parser.checker.lookup);
    bool& isRuledOut = parser.checker.site.isRuledOut;
    const ScopedValue restored(isRuledOut, isRuledOut);
    Stmt* chain = nullptr;
    Stmt** link = &chain;
    for (Attributes hints = attributes;;) {
        const SourceLoc loc = tokens.take().loc;
        StmtList declarations;
        parser.expect(TokenKind::LeftParen);
        Expr* condition = checkCondition(parser.checker, parseCondition(parser, declarations));
        parser.expect(TokenKind::RightParen);
        condition = parser.marked(loc, condition);
        IfStmt* branch =
            parser.sema.makeIf(loc, condition, parseGuardedStatement(parser, condition), nullptr);
        isRuledOut |= condition->isConstant() && !condition->constant->isZero;
        applyHints(parser.checker, branch, hints);
        *link = afterDeclarations(parser.sema, declarations, branch);
        link = &branch->ifFalse;
        if (!parser.accept(Word::Else))
            return chain;

        // A branch that declares a variable nests what follows it.
        uint32_t next = tokens.position();
        while (tokens.at(next).is(TokenKind::LeftBracket))
            next = tokens.afterBrackets(next);
        if (declarations.first || parser.wordOf(tokens.at(next)) != Word::If) {
            *link = parseScopedStatement(parser);
            return chain;
        }
        hints = {};
        parseAttributes(parser, hints);
    }
}

Stmt* parseLoopBody(Parser& parser) {
    Body& body = *parser.checker.site.body;
    const ScopedValue inside(body.loops, body.loops + 1);
    return parseScopedStatement(parser);
}

Stmt* parseFor(Parser& parser, const Attributes& attributes) {
    Checker& checker = parser.checker;
    const SourceLoc loc = parser.tokens.take().loc;
    StmtList statements;
    std::vector<LoopVariable> variables;
    {
        const LocalScope scope(checker.lookup);
        parser.expect(TokenKind::LeftParen);
        {
            const ScopedValue collect(checker.site.body->loopVariables, &variables);
            statements.append(parseSimpleStatement(parser, {}));
        }
        Expr* condition =
            parser.at(TokenKind::Semicolon) ? nullptr : checkCondition(checker, parseExpression(parser));
        parser.expect(TokenKind::Semicolon);
        Expr* step = parser.at(TokenKind::RightParen) ? nullptr : parseExpression(parser);
        parser.expect(TokenKind::RightParen);
        LoopStmt* loop = parser.sema.makeLoop(loc, condition, step, parseLoopBody(parser), true);
        applyHints(checker, loop, attributes);
        statements.append(loop);
    }
    leakLoopVariables(checker, variables);
    return parser.sema.makeBlock(loc, statements);
}

Stmt* parseWhile(Parser& parser, const Attributes& attributes) {
    const SourceLoc loc = parser.tokens.take().loc;
    const LocalScope scope(parser.checker.lookup);
    StmtList statements;
    parser.expect(TokenKind::LeftParen);
    Expr* condition = checkCondition(parser.checker, parseCondition(parser, statements));
    parser.expect(TokenKind::RightParen);
    Stmt* body = parseLoopBody(parser);
    if (statements.first) {
        // The variable is declared anew in each round, so the test moves into the body.
        statements.append(parser.sema.makeIf(loc, std::exchange(condition, nullptr), nullptr,
                                             parser.sema.makeJump(loc, StmtKind::Break)));
        statements.append(body);
        body = parser.sema.makeBlock(loc, statements);
    }
    LoopStmt* loop = parser.sema.makeLoop(loc, condition, nullptr, body, true);
    applyHints(parser.checker, loop, attributes);
    return loop;
}

Stmt* parseDo(Parser& parser, const Attributes& attributes) {
    const SourceLoc loc = parser.tokens.take().loc;
    Stmt* body = parseLoopBody(parser);
    if (!parser.accept(Word::While))
        parser.failExpecting("'while'");
    parser.expect(TokenKind::LeftParen);
    Expr* condition = checkCondition(parser.checker, parseExpression(parser));
    parser.expect(TokenKind::RightParen);
    parser.expect(TokenKind::Semicolon);
    LoopStmt* loop = parser.sema.makeLoop(loc, condition, nullptr, body, false);
    applyHints(parser.checker, loop, attributes);
    return loop;
}

Stmt* parseSwitch(Parser& parser, const Attributes& attributes) {
    Checker& checker = parser.checker;
    const SourceLoc loc = parser.tokens.take().loc;
    const LocalScope scope(checker.lookup);
    StmtList declarations;
    parser.expect(TokenKind::LeftParen);
    Expr* selector = checkSelector(checker, parseCondition(parser, declarations));
    parser.expect(TokenKind::RightParen);

    const ScopedValue inside(checker.site.body->selector, selector->type);
    const ScopedValue declared(checker.site.body->sinceLabel, {});
    parser.expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(parser, true);
    parser.expect(TokenKind::RightBrace);
    SwitchStmt* statement = parser.sema.makeSwitch(loc, selector, statements);
    applyHints(checker, statement, attributes);
    return afterDeclarations(parser.sema, declarations, statement);
}

Stmt* parseReturn(Parser& parser) {
    const SourceLoc loc = parser.tokens.take().loc;
    if (parser.accept(TokenKind::Semicolon))
        return checkReturn(parser.checker, loc, nullptr);
    const Initializer value = parser.at(TokenKind::LeftBrace)
                                  ? parseInitializer(parser)
                                  : Initializer{parser.here(), parseExpression(parser)};
    parser.expect(TokenKind::Semicolon);
    return parser.marked(loc, checkReturn(parser.checker, loc, &value));
}

Stmt* parseJump(Parser& parser, StmtKind kind) {
    const SourceLoc loc = parser.tokens.take().loc;
    parser.expect(TokenKind::Semicolon);
    return checkJump(parser.checker, loc, kind);
}

Stmt* parseBareStatement(Parser& parser, const Attributes& attributes) {
    if (parser.at(TokenKind::LeftBrace))
        return parseBlock(parser);
    switch (parser.wordOf(parser.tokens.peek())) {
    case Word::If: return parseIf(parser, attributes);
    case Word::For: return parseFor(parser, attributes);
    case Word::While: return parseWhile(parser, attributes);
    case Word::Do: return parseDo(parser, attributes);
    case Word::Switch: return parseSwitch(parser, attributes);
    case Word::Return: return parseReturn(parser);
    case Word::Break: return parseJump(parser, StmtKind::Break);
    case Word::Continue: return parseJump(parser, StmtKind::Continue);
    case Word::Discard: return parseJump(parser, StmtKind::Discard);
    case Word::Case:
    case Word::Default: parser.checker.report(parser.here(), diag::LabelOutsideSwitch); throw SyntaxError();
    default: return parseSimpleStatement(parser, attributes);
    }
}

Stmt* parseStatement(Parser& parser) {
    const Nested nested(parser, parser.statementDepth, limits::StatementNesting, "statements");
    Attributes attributes;
    parseAttributes(parser, attributes);
    return parseBareStatement(parser, attributes);
}

// A block that holds labels is spliced into its switch.
StmtList parseBlockInSwitch(Parser& parser) {
    const Nested nested(parser, parser.statementDepth, limits::StatementNesting, "statements");
    const LocalScope scope(parser.checker.lookup);
    const SourceLoc loc = parser.expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(parser, true);
    const SourceLoc end = parser.expect(TokenKind::RightBrace);
    for (const Stmt* statement = statements.first; statement; statement = statement->next)
        if (statement->kind == StmtKind::Case)
            return statements;
    Stmt* block = parser.sema.makeBlock(loc, statements, end);
    return {block, block};
}

Stmt* parseCaseLabel(Parser& parser) {
    const bool isDefault = parser.at(Word::Default);
    const SourceLoc loc = parser.tokens.take().loc;
    Expr* value = isDefault ? nullptr : parseConditional(parser);
    parser.expect(TokenKind::Colon);
    return checkCase(parser.checker, loc, value);
}

} // namespace

StmtList parseStatementsUntilBrace(Parser& parser, bool isSwitchBody) {
    StmtList statements;
    while (!parser.at(TokenKind::RightBrace) && !parser.at(TokenKind::End)) {
        if (parser.checker.context.diagnostics.shouldStop())
            throw SyntaxError();
        const uint32_t start = parser.tokens.position();
        try {
            const bool isLabel = isSwitchBody && (parser.at(Word::Case) || parser.at(Word::Default));
            if (isSwitchBody && parser.at(TokenKind::LeftBrace))
                statements.append(parseBlockInSwitch(parser));
            else
                statements.append(isLabel ? parseCaseLabel(parser) : parseStatement(parser));
        } catch (const SyntaxError&) {
            parser.checker.site.body->hasReturned = true;
            recover(parser, start);
        }
    }
    return statements;
}

} // namespace shale::core::hlsl
