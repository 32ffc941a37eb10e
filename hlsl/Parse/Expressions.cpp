// Expressions, by precedence climbing. Operators of one level are read in a loop, so a long sum costs no
// stack.
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

// Zero for anything but a binary operator.
int precedenceOf(TokenKind kind) {
    switch (kind) {
    case TokenKind::PipePipe: return 1;
    case TokenKind::AmpAmp: return 2;
    case TokenKind::Pipe: return 3;
    case TokenKind::Caret: return 4;
    case TokenKind::Amp: return 5;
    case TokenKind::EqualEqual:
    case TokenKind::BangEqual: return 6;
    case TokenKind::Less:
    case TokenKind::Greater:
    case TokenKind::LessEqual:
    case TokenKind::GreaterEqual: return 7;
    case TokenKind::ShiftLeft:
    case TokenKind::ShiftRight: return 8;
    case TokenKind::Plus:
    case TokenKind::Minus: return 9;
    case TokenKind::Star:
    case TokenKind::Slash:
    case TokenKind::Percent: return 10;
    default: return 0;
    }
}

// The binary operator within an assignment operator, Equal for '=' itself, and End for any other token.
TokenKind operatorOfAssignment(TokenKind kind) {
    switch (kind) {
    case TokenKind::Equal: return TokenKind::Equal;
    case TokenKind::PlusEqual: return TokenKind::Plus;
    case TokenKind::MinusEqual: return TokenKind::Minus;
    case TokenKind::StarEqual: return TokenKind::Star;
    case TokenKind::SlashEqual: return TokenKind::Slash;
    case TokenKind::PercentEqual: return TokenKind::Percent;
    case TokenKind::AmpEqual: return TokenKind::Amp;
    case TokenKind::PipeEqual: return TokenKind::Pipe;
    case TokenKind::CaretEqual: return TokenKind::Caret;
    case TokenKind::ShiftLeftEqual: return TokenKind::ShiftLeft;
    case TokenKind::ShiftRightEqual: return TokenKind::ShiftRight;
    default: return TokenKind::End;
    }
}

} // namespace

Expr* Parser::parseExpression() {
    const ScopedValue bracketed(inTemplateArguments_, false);
    Expr* expr = parseAssignment();
    while (at(TokenKind::Comma)) {
        const SourceLoc loc = tokens_.take().loc;
        expr = sema_.makeComma(loc, expr, parseAssignment());
    }
    return expr;
}

Expr* Parser::parseAssignment() {
    const Nested nested(*this, expressionDepth_, limits::ExpressionNesting, "expressions");
    Expr* target = parseConditional();
    const TokenKind symbol = operatorOfAssignment(tokens_.peek().kind);
    if (symbol == TokenKind::End)
        return target;
    const SourceLoc loc = tokens_.take().loc;
    if (symbol != TokenKind::Equal || !at(TokenKind::LeftBrace))
        return checker_.checkAssignment(loc, symbol, target, parseAssignment());
    DeclaredType type{target->type};
    return checker_.checkAssignment(loc, symbol, target, checker_.checkInitializer(type, parseInitializer()));
}

Expr* Parser::parseConditional() {
    Expr* condition = parseBinary(1);
    if (!at(TokenKind::Question))
        return condition;
    const SourceLoc loc = tokens_.take().loc;
    Expr* ifTrue = parseExpression();
    expect(TokenKind::Colon);
    return checker_.checkConditional(loc, condition, ifTrue, parseAssignment(), checker_.isHlsl2021());
}

Expr* Parser::parseBinary(int leastPrecedence) {
    Expr* left = parseUnary();
    while (!(inTemplateArguments_ && at(TokenKind::Greater))) {
        const TokenKind symbol = tokens_.isAtShiftRight() ? TokenKind::ShiftRight : tokens_.peek().kind;
        const int precedence = precedenceOf(symbol);
        if (precedence < leastPrecedence)
            break;
        const SourceLoc loc = tokens_.take().loc;
        if (symbol == TokenKind::ShiftRight)
            tokens_.take();
        const Nested nested(*this, operandDepth_, limits::ExpressionNesting, "expressions");
        left = checker_.checkBinary(loc, symbol, left, parseBinary(precedence + 1));
    }
    return left;
}

Expr* Parser::parseUnary() {
    const Token& token = tokens_.peek();
    switch (token.kind) {
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Bang:
    case TokenKind::Tilde:
    case TokenKind::PlusPlus:
    case TokenKind::MinusMinus: break;
    default:
        if (at(Word::Sizeof))
            return parseSizeof();
        if (!atCast())
            return parsePostfix(parsePrimary());
    }
    const Nested nested(*this, expressionDepth_, limits::ExpressionNesting, "expressions");
    tokens_.take();
    if (token.is(TokenKind::LeftParen))
        return parseCast(token.loc);
    if (token.is(TokenKind::PlusPlus) || token.is(TokenKind::MinusMinus))
        return checker_.checkIncrement(token.loc, token.kind, parseUnary(), false);
    return checker_.checkUnary(token.loc, token.kind, parseUnary());
}

bool Parser::atCast() {
    if (!at(TokenKind::LeftParen))
        return false;
    const uint32_t open = tokens_.position();
    tokens_.take();
    const bool isCast = atTypeOperand();
    tokens_.seek(open);
    return isCast;
}

Expr* Parser::parseCast(SourceLoc loc) {
    const DeclaredType type = parseTypeOperand();
    expect(TokenKind::RightParen);
    return checker_.checkCast(loc, type, parseUnary());
}

Expr* Parser::parseSizeof() {
    const Nested nested(*this, expressionDepth_, limits::ExpressionNesting, "expressions");
    const SourceLoc loc = tokens_.take().loc;
    if (!atCast())
        return checker_.checkSizeof(loc, parseUnary()->type);
    tokens_.take();
    const Type* type = parseTypeOperand().type;
    expect(TokenKind::RightParen);
    return checker_.checkSizeof(loc, type);
}

Expr* Parser::parsePostfix(Expr* expr) {
    for (;;) {
        const Token& token = tokens_.peek();
        switch (token.kind) {
        case TokenKind::Dot: expr = parseMemberAccess(expr); break;
        case TokenKind::LeftBracket: expr = checker_.checkSubscript(token.loc, expr, parseSubscript()); break;
        case TokenKind::LeftParen: expr = checker_.checkObjectCall(token.loc, expr, parseArguments()); break;
        case TokenKind::PlusPlus:
        case TokenKind::MinusMinus:
            expr = checker_.checkIncrement(token.loc, tokens_.take().kind, expr, true);
            break;
        default: return checker_.asValue(expr);
        }
    }
}

Expr* Parser::parseMemberAccess(Expr* base) {
    tokens_.take();
    if (tokens_.peek(1).is(TokenKind::Identifier))
        accept(Word::Template);
    NameRef member{.loc = here()};
    if (tokens_.peek(1).is(TokenKind::ColonColon)) {
        member = parseName();
    } else if (at(Word::Operator) && atOperatorSymbol(1)) {
        tokens_.take();
        member.name = parseOperatorName();
    } else {
        member.name = expectName().name;
        member.hasArguments = at(TokenKind::Less) && checker_.isMethodTemplate(base, member.name);
        if (member.hasArguments)
            member.arguments = parseTemplateArguments();
    }
    if (at(TokenKind::LeftParen))
        return checker_.checkMethodCall(base, member, parseArguments());
    if (at(TokenKind::LeftBracket) && checker_.isTextureSlice(base, member.name)) {
        Expr* slice = parseSubscript();
        return checker_.checkTexel(member.loc, base, parseSubscript(), slice);
    }
    return checker_.checkMember(base, member);
}

Expr* Parser::parseSubscript() {
    expect(TokenKind::LeftBracket);
    Expr* index = parseExpression();
    expect(TokenKind::RightBracket);
    return index;
}

Expr* Parser::parsePrimary() {
    switch (tokens_.peek().kind) {
    case TokenKind::Number: return checker_.checkNumber(tokens_.take());
    case TokenKind::Character: return checker_.checkCharacter(tokens_.take());
    case TokenKind::String: return parseString();
    case TokenKind::LeftParen: {
        tokens_.take();
        Expr* inner = parseExpression();
        expect(TokenKind::RightParen);
        return inner;
    }
    case TokenKind::Identifier:
    case TokenKind::ColonColon: return parseNamedExpression();
    default: failExpecting("an expression");
    }
}

Expr* Parser::parseString() {
    const SourceLoc loc = here();
    std::string text;
    while (at(TokenKind::String))
        text += tokens_.take().name->text();
    return sema_.makeString(loc, checker_.intern(text));
}

Expr* Parser::parseNamedExpression() {
    const SourceLoc loc = here();
    switch (wordOf(tokens_.peek())) {
    case Word::True: return sema_.makeBool(tokens_.take().loc, true);
    case Word::False: return sema_.makeBool(tokens_.take().loc, false);
    case Word::This: return checker_.checkThis(tokens_.take().loc);
    case Word::Decltype:
    case Word::Signed:
    case Word::Unsigned:
    case Word::Typename: return parseConstruction(loc, parseTypeSpecifier());
    default: break;
    }
    if (atModifier() || (at(TokenKind::Identifier) && isReserved(tokens_.peek())))
        failExpecting("an expression");
    const NameRef name = parseName();
    if (name.isType() && name.type.type->isInvalid() && !at(TokenKind::LeftParen))
        return sema_.makeInvalid();
    if (name.isType())
        return parseConstruction(loc, name.type);
    const bool isFunction = !name.entity || name.entity->is(Entity::Kind::Functions);
    return isFunction && at(TokenKind::LeftParen) ? checker_.checkCall(name, parseArguments())
                                                  : checker_.checkName(name);
}

Expr* Parser::parseConstruction(SourceLoc loc, const DeclaredType& type) {
    if (!at(TokenKind::LeftParen))
        failExpecting("'(' after a type");
    return checker_.checkConstruction(loc, type, parseArguments());
}

Arguments Parser::parseArguments() {
    const ScopedValue bracketed(inTemplateArguments_, false);
    ArenaVector<Expr*> arguments;
    expect(TokenKind::LeftParen);
    if (!at(TokenKind::RightParen)) {
        do
            arguments.push(arena_, parseAssignment());
        while (accept(TokenKind::Comma));
    }
    expect(TokenKind::RightParen);
    return {arguments.data(), arguments.size()};
}

} // namespace shale::core::hlsl
