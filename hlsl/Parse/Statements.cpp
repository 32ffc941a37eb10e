// Statements. A chain of 'else if' is a loop here, so its length costs no stack.
#include "glslang/Support/Catalogue/Statements.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

// `statement` after the declarations that its header made, if any.
Stmt* afterDeclarations(Sema& sema, StmtList declarations, Stmt* statement) {
    if (!declarations.first)
        return statement;
    declarations.append(statement);
    return sema.makeBlock(statement->loc, declarations);
}

} // namespace

Stmt* Parser::parseStatement() {
    const Nested nested(*this, statementDepth_, limits::StatementNesting, "statements");
    Attributes attributes;
    parseAttributes(attributes);
    return parseBareStatement(attributes);
}

Stmt* Parser::parseBareStatement(const Attributes& attributes) {
    if (at(TokenKind::LeftBrace))
        return parseBlock();
    switch (wordOf(tokens_.peek())) {
    case Word::If: return parseIf(attributes);
    case Word::For: return parseFor(attributes);
    case Word::While: return parseWhile(attributes);
    case Word::Do: return parseDo(attributes);
    case Word::Switch: return parseSwitch(attributes);
    case Word::Return: return parseReturn();
    case Word::Break: return parseJump(StmtKind::Break);
    case Word::Continue: return parseJump(StmtKind::Continue);
    case Word::Discard: return parseJump(StmtKind::Discard);
    case Word::Case:
    case Word::Default: checker_.report(here(), diag::LabelOutsideSwitch); throw SyntaxError();
    default: return parseSimpleStatement(attributes);
    }
}

Stmt* Parser::parseScopedStatement() {
    const LocalScope scope(checker_.lookup);
    return parseStatement();
}

// An empty statement, a declaration or an expression.
Stmt* Parser::parseSimpleStatement(const Attributes& attributes) {
    if (accept(TokenKind::Semicolon))
        return nullptr;
    if (atDeclaration()) {
        StmtList statements;
        parseDeclaration(statements, attributes);
        return statements.first == statements.last
                   ? statements.first
                   : sema_.makeBlock(statements.first->loc, statements, {}, false);
    }
    Expr* expr = parseExpression();
    expect(TokenKind::Semicolon);
    return sema_.makeExpressionStmt(expr);
}

StmtList Parser::parseStatementsUntilBrace(bool isSwitchBody) {
    StmtList statements;
    while (!at(TokenKind::RightBrace) && !at(TokenKind::End)) {
        if (checker_.context.diagnostics.shouldStop())
            throw SyntaxError();
        const uint32_t start = tokens_.position();
        try {
            const bool isLabel = isSwitchBody && (at(Word::Case) || at(Word::Default));
            if (isSwitchBody && at(TokenKind::LeftBrace))
                statements.append(parseBlockInSwitch());
            else
                statements.append(isLabel ? parseCaseLabel() : parseStatement());
        } catch (const SyntaxError&) {
            checker_.place.body->hasReturned = true;
            recover(start);
        }
    }
    return statements;
}

BlockStmt* Parser::parseBlock() {
    const LocalScope scope(checker_.lookup);
    const SourceLoc loc = expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(false);
    return sema_.makeBlock(loc, statements, expect(TokenKind::RightBrace));
}

// A block that holds labels is spliced into its switch.
StmtList Parser::parseBlockInSwitch() {
    const Nested nested(*this, statementDepth_, limits::StatementNesting, "statements");
    const LocalScope scope(checker_.lookup);
    const SourceLoc loc = expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(true);
    const SourceLoc end = expect(TokenKind::RightBrace);
    for (const Stmt* statement = statements.first; statement; statement = statement->next)
        if (statement->kind == StmtKind::Case)
            return statements;
    Stmt* block = sema_.makeBlock(loc, statements, end);
    return {block, block};
}

// An expression, or a declaration whose variable is then the value.
Expr* Parser::parseCondition(StmtList& declarations) {
    if (!atDeclaration())
        return parseExpression();
    Declaration declaration;
    parseSpecifiers(declaration);
    declaration.loc = here();
    declaration.name = expectName().name;
    if (!at(TokenKind::Equal))
        failExpecting("'='");
    declarations.append(parseVariable(declaration));
    return checker_.checkName({.name = declaration.name,
                               .loc = declaration.loc,
                               .entity = checker_.lookup.find(declaration.name, Wanted::Anything)});
}

Stmt* Parser::parseIf(const Attributes& attributes) {
    const LocalScope scope(checker_.lookup);
    Stmt* chain = nullptr;
    Stmt** link = &chain;
    for (Attributes hints = attributes;;) {
        const SourceLoc loc = tokens_.take().loc;
        StmtList declarations;
        expect(TokenKind::LeftParen);
        Expr* condition = checker_.checkCondition(parseCondition(declarations));
        expect(TokenKind::RightParen);
        IfStmt* branch = sema_.makeIf(loc, condition, parseScopedStatement(), nullptr);
        checker_.applyHints(branch, hints);
        *link = afterDeclarations(sema_, declarations, branch);
        link = &branch->ifFalse;
        if (!accept(Word::Else))
            return chain;

        // A branch that declares a variable nests what follows it.
        uint32_t next = tokens_.position();
        while (tokens_.at(next).is(TokenKind::LeftBracket))
            next = tokens_.afterBrackets(next);
        if (declarations.first || wordOf(tokens_.at(next)) != Word::If) {
            *link = parseScopedStatement();
            return chain;
        }
        hints = {};
        parseAttributes(hints);
    }
}

Stmt* Parser::parseLoopBody() {
    Body& body = *checker_.place.body;
    const ScopedValue inside(body.loops, body.loops + 1);
    return parseScopedStatement();
}

Stmt* Parser::parseFor(const Attributes& attributes) {
    const SourceLoc loc = tokens_.take().loc;
    StmtList statements;
    std::vector<LoopVariable> variables;
    {
        const LocalScope scope(checker_.lookup);
        expect(TokenKind::LeftParen);
        {
            const ScopedValue collect(checker_.place.body->loopVariables, &variables);
            statements.append(parseSimpleStatement({}));
        }
        Expr* condition = at(TokenKind::Semicolon) ? nullptr : checker_.checkCondition(parseExpression());
        expect(TokenKind::Semicolon);
        Expr* step = at(TokenKind::RightParen) ? nullptr : parseExpression();
        expect(TokenKind::RightParen);
        LoopStmt* loop = sema_.makeLoop(loc, condition, step, parseLoopBody(), true);
        checker_.applyHints(loop, attributes);
        statements.append(loop);
    }
    checker_.leakLoopVariables(variables);
    return sema_.makeBlock(loc, statements);
}

Stmt* Parser::parseWhile(const Attributes& attributes) {
    const SourceLoc loc = tokens_.take().loc;
    const LocalScope scope(checker_.lookup);
    StmtList statements;
    expect(TokenKind::LeftParen);
    Expr* condition = checker_.checkCondition(parseCondition(statements));
    expect(TokenKind::RightParen);
    Stmt* body = parseLoopBody();
    if (statements.first) {
        // The variable is declared anew in each round, so the test moves into the body.
        statements.append(sema_.makeIf(loc, std::exchange(condition, nullptr), nullptr,
                                       sema_.makeJump(loc, StmtKind::Break)));
        statements.append(body);
        body = sema_.makeBlock(loc, statements);
    }
    LoopStmt* loop = sema_.makeLoop(loc, condition, nullptr, body, true);
    checker_.applyHints(loop, attributes);
    return loop;
}

Stmt* Parser::parseDo(const Attributes& attributes) {
    const SourceLoc loc = tokens_.take().loc;
    Stmt* body = parseLoopBody();
    if (!accept(Word::While))
        failExpecting("'while'");
    expect(TokenKind::LeftParen);
    Expr* condition = checker_.checkCondition(parseExpression());
    expect(TokenKind::RightParen);
    expect(TokenKind::Semicolon);
    LoopStmt* loop = sema_.makeLoop(loc, condition, nullptr, body, false);
    checker_.applyHints(loop, attributes);
    return loop;
}

Stmt* Parser::parseSwitch(const Attributes& attributes) {
    const SourceLoc loc = tokens_.take().loc;
    const LocalScope scope(checker_.lookup);
    StmtList declarations;
    expect(TokenKind::LeftParen);
    Expr* selector = checker_.checkSelector(parseCondition(declarations));
    expect(TokenKind::RightParen);

    const ScopedValue inside(checker_.place.body->selector, selector->type);
    const ScopedValue declared(checker_.place.body->sinceLabel, {});
    expect(TokenKind::LeftBrace);
    const StmtList statements = parseStatementsUntilBrace(true);
    expect(TokenKind::RightBrace);
    SwitchStmt* statement = sema_.makeSwitch(loc, selector, statements);
    checker_.applyHints(statement, attributes);
    return afterDeclarations(sema_, declarations, statement);
}

Stmt* Parser::parseCaseLabel() {
    const bool isDefault = at(Word::Default);
    const SourceLoc loc = tokens_.take().loc;
    Expr* value = isDefault ? nullptr : parseConditional();
    expect(TokenKind::Colon);
    return checker_.checkCase(loc, value);
}

Stmt* Parser::parseReturn() {
    const SourceLoc loc = tokens_.take().loc;
    if (accept(TokenKind::Semicolon))
        return checker_.checkReturn(loc, nullptr);
    const Initializer value =
        at(TokenKind::LeftBrace) ? parseInitializer() : Initializer{here(), parseExpression()};
    expect(TokenKind::Semicolon);
    return checker_.checkReturn(loc, &value);
}

Stmt* Parser::parseJump(StmtKind kind) {
    const SourceLoc loc = tokens_.take().loc;
    expect(TokenKind::Semicolon);
    return checker_.checkJump(loc, kind);
}

} // namespace shale::core::hlsl
