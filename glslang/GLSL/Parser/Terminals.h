// Which of the grammar's terminals each of the preprocessor's tokens is, words aside.
#pragma once

#include "glslang/AST/Expr.h"
#include "glslang/GLSL/Grammar.h"
#include "glslang/Preprocessor/Token.h"

#include <array>

namespace shale::core::glsl {

struct Terminal {
    uint8_t symbol = TOKEN_YYUNDEF;
    Op op = Op::None; // Where several operators share a symbol.
    // How many it opens, or closes if negative.
    int8_t parentheses = 0;
    int8_t braces = 0;
};

inline constexpr auto Terminals = [] {
    using enum TokenKind;
    std::array<Terminal, static_cast<size_t>(Stray) + 1> table;
    table.fill(Terminal{});
    const auto of = [&table](TokenKind kind) -> Terminal& { return table[static_cast<size_t>(kind)]; };
    for (size_t kind = 0; kind < table.size(); ++kind)
        if (const auto spelling = punctuationSpelling(static_cast<TokenKind>(kind)); spelling.size() == 1)
            table[kind].symbol = grammar::SymbolOfCharacter[static_cast<unsigned char>(spelling[0])];
    of(End) = {TOKEN_YYEOF};
    of(Number) = {TOKEN_NUMBER};
    of(String) = {TOKEN_STRING};
    of(Ellipsis) = {TOKEN_ELLIPSIS};
    of(PlusPlus) = {TOKEN_INCREMENT, Op::Add};
    of(MinusMinus) = {TOKEN_INCREMENT, Op::Subtract};
    of(AmpAmp) = {TOKEN_AND};
    of(PipePipe) = {TOKEN_OR};
    of(CaretCaret) = {TOKEN_XOR};
    of(ShiftLeft) = {TOKEN_SHIFT, Op::ShiftLeft};
    of(ShiftRight) = {TOKEN_SHIFT, Op::ShiftRight};
    of(LessEqual) = {TOKEN_ORDER_OR_EQUAL, Op::LessEqual};
    of(GreaterEqual) = {TOKEN_ORDER_OR_EQUAL, Op::GreaterEqual};
    of(EqualEqual) = {TOKEN_EQUALITY, Op::AllEqual};
    of(BangEqual) = {TOKEN_EQUALITY, Op::AnyNotEqual};
    of(PlusEqual) = {TOKEN_COMPOUND_ASSIGN, Op::Add};
    of(MinusEqual) = {TOKEN_COMPOUND_ASSIGN, Op::Subtract};
    of(StarEqual) = {TOKEN_COMPOUND_ASSIGN, Op::Multiply};
    of(SlashEqual) = {TOKEN_COMPOUND_ASSIGN, Op::Divide};
    of(PercentEqual) = {TOKEN_COMPOUND_ASSIGN, Op::Modulo};
    of(AmpEqual) = {TOKEN_COMPOUND_ASSIGN, Op::BitAnd};
    of(PipeEqual) = {TOKEN_COMPOUND_ASSIGN, Op::BitOr};
    of(CaretEqual) = {TOKEN_COMPOUND_ASSIGN, Op::BitXor};
    of(ShiftLeftEqual) = {TOKEN_COMPOUND_ASSIGN, Op::ShiftLeft};
    of(ShiftRightEqual) = {TOKEN_COMPOUND_ASSIGN, Op::ShiftRight};
    of(LeftParen).parentheses = of(LeftBrace).braces = 1;
    of(RightParen).parentheses = of(RightBrace).braces = -1;
    return table;
}();

inline const Terminal& terminalOf(TokenKind kind) {
    return Terminals[static_cast<size_t>(kind)];
}

} // namespace shale::core::glsl
