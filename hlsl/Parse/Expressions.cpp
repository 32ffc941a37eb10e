// Expressions, by precedence climbing. Operators of one level are read in a loop, so a long sum costs no
// stack.
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Operators.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Intrinsics/NamedCalls.h"
#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

namespace {

Expr* parseUnary(Parser& parser);
Expr* parseBinary(Parser& parser, int leastPrecedence);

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

// At a '('.
bool opensCast(Parser& parser) {
    const uint32_t open = parser.tokens.position();
    parser.tokens.take();
    const bool isCast = atTypeOperand(parser);
    parser.tokens.seek(open);
    return isCast;
}

Expr* parseCast(Parser& parser, SourceLoc loc) {
    const DeclaredType type = parseTypeOperand(parser);
    parser.expect(TokenKind::RightParen);
    return checkCast(parser.checker, loc, type, parseUnary(parser));
}

bool atMeshOutputs(Parser& parser) {
    const TokenKind next = parser.tokens.peek(1).kind;
    if (!parser.at(TokenKind::Identifier) || (next != TokenKind::Comma && next != TokenKind::RightParen))
        return false;
    const Entity* entity = parser.checker.lookup.find(parser.tokens.peek().name, Wanted::Anything);
    return entity && entity->is(Entity::Kind::Vertices);
}

Expr* parseSizeof(Parser& parser) {
    const Nested nested(parser, parser.expressionDepth, limits::ExpressionNesting, "expressions");
    const SourceLoc loc = parser.tokens.take().loc;
    const ScopedValue unevaluated(parser.checker.site.isUnevaluated, true);
    if (!parser.at(TokenKind::LeftParen) || !opensCast(parser))
        return checkSizeof(parser.checker, loc, parseUnary(parser)->type);
    parser.tokens.take();
    const Type* type = parseTypeOperand(parser).type;
    parser.expect(TokenKind::RightParen);
    return checkSizeof(parser.checker, loc, type);
}

SHALE_NOINLINE Expr* parseMemberAccess(Parser& parser, Expr* base) {
    TokenStream& tokens = parser.tokens;
    Checker& checker = parser.checker;
    tokens.take();
    if (tokens.peek(1).is(TokenKind::Identifier))
        parser.accept(Word::Template);
    NameRef member{.loc = parser.here()};
    if (tokens.peek(1).is(TokenKind::ColonColon)) {
        member = parseName(parser);
    } else if (parser.at(Word::Operator) && atOperatorSymbol(parser, 1)) {
        tokens.take();
        member.name = parseOperatorName(parser);
    } else {
        member.name = parser.expectName().name;
        member.hasArguments = parser.at(TokenKind::Less) && isMethodTemplate(checker, base, member.name);
        if (member.hasArguments)
            member.arguments = parseTemplateArguments(parser);
    }
    ifIndexing(checker, recordMember, base->type, member);
    if (parser.at(TokenKind::LeftParen))
        return checkMethodCall(checker, base, member, parseArguments(parser, isUserStruct(base->type)));
    if (parser.at(TokenKind::LeftBracket) && isTextureSlice(base, member.name)) {
        Expr* slice = parseSubscript(parser);
        return checkTexel(checker, member.loc, base, parseSubscript(parser), slice);
    }
    return checkMember(checker, base, member);
}

Expr* parsePostfix(Parser& parser) {
    Checker& checker = parser.checker;
    const SourceLoc first = parser.here();
    for (Expr* expr = parsePrimary(parser);;) {
        expr = parser.marked(first, expr);
        const Token& token = parser.tokens.peek();
        switch (token.kind) {
        case TokenKind::Dot: expr = parseMemberAccess(parser, expr); break;
        case TokenKind::LeftBracket:
            expr = checkSubscript(checker, token.loc, expr, parseSubscript(parser));
            break;
        case TokenKind::LeftParen:
            expr = checkObjectCall(checker, token.loc, expr, parseArguments(parser));
            break;
        case TokenKind::PlusPlus:
        case TokenKind::MinusMinus:
            expr = checkIncrement(checker, token.loc, parser.tokens.take().kind, expr, true);
            break;
        default: return parser.marked(first, asValue(checker, expr));
        }
    }
}

Expr* parseUnary(Parser& parser) {
    const Token& token = parser.tokens.peek();
    switch (token.kind) {
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Bang:
    case TokenKind::Tilde:
    case TokenKind::PlusPlus:
    case TokenKind::MinusMinus: break;
    case TokenKind::LeftParen:
        if (!opensCast(parser))
            return parsePostfix(parser);
        break;
    default: return parser.at(Word::Sizeof) ? parseSizeof(parser) : parsePostfix(parser);
    }
    const Nested nested(parser, parser.expressionDepth, limits::ExpressionNesting, "expressions");
    parser.tokens.take();
    if (token.is(TokenKind::LeftParen))
        return parser.marked(token.loc, parseCast(parser, token.loc));
    if (token.is(TokenKind::PlusPlus) || token.is(TokenKind::MinusMinus))
        return parser.marked(
            token.loc, checkIncrement(parser.checker, token.loc, token.kind, parseUnary(parser), false));
    return parser.marked(token.loc, checkUnary(parser.checker, token.loc, token.kind, parseUnary(parser)));
}

Expr* parseRightOperand(Parser& parser, TokenKind symbol, const Expr* left, int leastPrecedence) {
    if (symbol != TokenKind::AmpAmp && symbol != TokenKind::PipePipe)
        return parseBinary(parser, leastPrecedence);
    const auto guard = guardedBy(parser, left, symbol == TokenKind::AmpAmp);
    return parseBinary(parser, leastPrecedence);
}

Expr* parseBinary(Parser& parser, int leastPrecedence) {
    TokenStream& tokens = parser.tokens;
    const SourceLoc first = parser.here();
    Expr* left = parseUnary(parser);
    while (!(parser.inTemplateArguments && parser.at(TokenKind::Greater))) {
        const TokenKind symbol = tokens.isAtShiftRight() ? TokenKind::ShiftRight : tokens.peek().kind;
        const int precedence = precedenceOf(symbol);
        if (precedence < leastPrecedence)
            break;
        const SourceLoc loc = tokens.take().loc;
        if (symbol == TokenKind::ShiftRight)
            tokens.take();
        const Nested nested(parser, parser.operandDepth, limits::ExpressionNesting, "expressions");
        Expr* right = parseRightOperand(parser, symbol, left, precedence + 1);
        left = parser.marked(first, checkBinary(parser.checker, loc, symbol, left, right));
    }
    return left;
}

Expr* parseString(Parser& parser) {
    const SourceLoc loc = parser.here();
    std::string text;
    while (parser.at(TokenKind::String))
        text += parser.tokens.take().name->text();
    return parser.sema.makeString(loc, parser.checker.intern(text));
}

Expr* parseConstruction(Parser& parser, SourceLoc loc, const DeclaredType& type) {
    if (!parser.at(TokenKind::LeftParen))
        parser.failExpecting("'(' after a type");
    return checkConstruction(parser.checker, loc, type, parseArguments(parser));
}

Expr* parseNamedExpression(Parser& parser) {
    TokenStream& tokens = parser.tokens;
    const SourceLoc loc = parser.here();
    switch (parser.wordOf(tokens.peek())) {
    case Word::True: return parser.sema.makeBool(tokens.take().loc, true);
    case Word::False: return parser.sema.makeBool(tokens.take().loc, false);
    case Word::This: return checkThis(parser.checker, tokens.take().loc);
    case Word::Decltype:
    case Word::Signed:
    case Word::Unsigned:
    case Word::Typename: return parseConstruction(parser, loc, parseTypeSpecifier(parser));
    default: break;
    }
    if (atModifier(parser) || Parser::isReserved(tokens.peek()))
        parser.failExpecting("an expression");
    const NameRef name = parseName(parser);
    if (name.isType() && name.type.type->isInvalid() && !parser.at(TokenKind::LeftParen))
        return parser.sema.makeInvalid();
    if (name.isType())
        return parseConstruction(parser, loc, name.type);
    const bool isFunction = !name.entity || name.entity->is(Entity::Kind::Functions);
    return isFunction && parser.at(TokenKind::LeftParen)
               ? checkCall(parser.checker, name, parseArguments(parser, name.entity != nullptr))
               : checkName(parser.checker, name);
}

} // namespace

Expr* parseExpression(Parser& parser) {
    const ScopedValue bracketed(parser.inTemplateArguments, false);
    Expr* expr = parseAssignment(parser);
    while (parser.at(TokenKind::Comma)) {
        const SourceLoc loc = parser.tokens.take().loc;
        expr = parser.sema.makeComma(loc, expr, parseAssignment(parser));
    }
    return expr;
}

Expr* parseAssignment(Parser& parser) {
    const Nested nested(parser, parser.expressionDepth, limits::ExpressionNesting, "expressions");
    const SourceLoc first = parser.here();
    Expr* target = parser.marked(first, parseConditional(parser));
    const TokenKind symbol = operatorOfAssignment(parser.tokens.peek().kind);
    if (symbol == TokenKind::End)
        return target;
    const SourceLoc loc = parser.tokens.take().loc;
    if (symbol != TokenKind::Equal || !parser.at(TokenKind::LeftBrace))
        return parser.marked(first,
                             checkAssignment(parser.checker, loc, symbol, target, parseAssignment(parser)));
    DeclaredType type{target->type};
    return checkAssignment(parser.checker, loc, symbol, target,
                           checkInitializer(parser.checker, type, parseInitializer(parser)));
}

Expr* parseConditional(Parser& parser) {
    Expr* condition = parseBinary(parser, 1);
    if (!parser.at(TokenKind::Question))
        return condition;
    const SourceLoc loc = parser.tokens.take().loc;
    Expr* ifTrue = nullptr;
    {
        const auto guard = guardedBy(parser, condition, true);
        ifTrue = parseExpression(parser);
    }
    parser.expect(TokenKind::Colon);
    const auto guard = guardedBy(parser, condition, false);
    return checkConditional(parser.checker, loc, condition, ifTrue, parseAssignment(parser),
                            parser.checker.isHlsl2021());
}

Expr* parseSubscript(Parser& parser) {
    parser.expect(TokenKind::LeftBracket);
    Expr* index = parseExpression(parser);
    parser.expect(TokenKind::RightBracket);
    return index;
}

Expr* parsePrimary(Parser& parser) {
    TokenStream& tokens = parser.tokens;
    switch (tokens.peek().kind) {
    case TokenKind::Number: return checkNumber(parser.checker, tokens.take());
    case TokenKind::Character: return checkCharacter(parser.checker, tokens.take());
    case TokenKind::String: return parseString(parser);
    case TokenKind::LeftParen: {
        tokens.take();
        Expr* inner = parseExpression(parser);
        parser.expect(TokenKind::RightParen);
        return inner;
    }
    case TokenKind::Identifier:
    case TokenKind::ColonColon: return parseNamedExpression(parser);
    default: parser.failExpecting("an expression");
    }
}

Arguments parseArguments(Parser& parser, bool takesMeshOutputs) {
    const ScopedValue bracketed(parser.inTemplateArguments, false);
    ArenaVector<Expr*> arguments;
    parser.expect(TokenKind::LeftParen);
    if (!parser.at(TokenKind::RightParen)) {
        do
            arguments.push(parser.arena, takesMeshOutputs && atMeshOutputs(parser)
                                             ? checkName(parser.checker, parseName(parser))
                                             : parseAssignment(parser));
        while (parser.accept(TokenKind::Comma));
    }
    parser.expect(TokenKind::RightParen);
    return {arguments.data(), arguments.size()};
}

} // namespace shale::core::hlsl
