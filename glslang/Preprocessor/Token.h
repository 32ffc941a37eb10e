// The tokens that the preprocessor hands to both parsers.
#pragma once

#include "glslang/Support/Name.h"
#include "glslang/Support/Source.h"

namespace shale::core {

// clang-format off
enum class TokenKind : uint8_t {
    End, Identifier, Number, String, Character,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Dot, Comma, Colon, ColonColon, Semicolon, Question, Ellipsis, Hash, HashHash,
    Plus, Minus, Star, Slash, Percent, PlusPlus, MinusMinus, Bang, Tilde,
    Amp, Pipe, Caret, AmpAmp, PipePipe, CaretCaret, ShiftLeft, ShiftRight,
    Less, Greater, LessEqual, GreaterEqual, EqualEqual, BangEqual,
    Equal, PlusEqual, MinusEqual, StarEqual, SlashEqual, PercentEqual,
    AmpEqual, PipeEqual, CaretEqual, ShiftLeftEqual, ShiftRightEqual,
    Stray, // A character that starts no token. Reported by the preprocessor; parsers never see one.
};
// clang-format on

struct Token {
    TokenKind kind = TokenKind::End;
    uint8_t flags = 0;   // The preprocessor's own.
    uint16_t length = 0; // Of a Number's spelling. In a String, 1 if it has an unknown escape.
    // That of a token out of a macro body is a MacroExpansion.
    SourceLoc loc;
    union {
        Name* name = nullptr; // Identifier; String and Character, with escapes resolved and no quotes.
        const char* digits;   // Number. It stays a spelling until it is used, so that it can be pasted.
    };

    bool is(TokenKind other) const { return kind == other; }
    std::string_view numberSpelling() const { return {digits, length}; }
};
static_assert(sizeof(Token) <= 16);

// clang-format off
inline constexpr char PunctuationSpellings[][4] = {
    "", "", "", "", "",
    "(", ")", "[", "]", "{", "}",
    ".", ",", ":", "::", ";", "?", "...", "#", "##",
    "+", "-", "*", "/", "%", "++", "--", "!", "~",
    "&", "|", "^", "&&", "||", "^^", "<<", ">>",
    "<", ">", "<=", ">=", "==", "!=",
    "=", "+=", "-=", "*=", "/=", "%=",
    "&=", "|=", "^=", "<<=", ">>=",
    "",
};
// clang-format on
static_assert(std::size(PunctuationSpellings) == static_cast<size_t>(TokenKind::Stray) + 1);

// How an operator or other punctuation is written; empty for the other kinds.
constexpr std::string_view punctuationSpelling(TokenKind kind) {
    return PunctuationSpellings[static_cast<size_t>(kind)];
}

} // namespace shale::core
