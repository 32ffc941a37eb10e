// The half of the scanner that makes tokens. Each scan function returns the end of what it read.
#include "glslang/Preprocessor/Characters.h"
#include "glslang/Preprocessor/Scanner.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Limits.h"

namespace shale::core::pp {
namespace {

// What a character means alone, doubled, and followed by '='. End stands for "nothing".
struct Punctuation {
    TokenKind alone = TokenKind::Stray;
    TokenKind doubled = TokenKind::End;
    TokenKind withEqual = TokenKind::End;
};

constexpr std::array<Punctuation, 256> Punctuations = [] {
    using enum TokenKind;
    std::array<Punctuation, 256> table;
    table.fill(Punctuation{});
    table['('] = {LeftParen};
    table[')'] = {RightParen};
    table['['] = {LeftBracket};
    table[']'] = {RightBracket};
    table['{'] = {LeftBrace};
    table['}'] = {RightBrace};
    table['.'] = {Dot};
    table[','] = {Comma};
    table[';'] = {Semicolon};
    table['?'] = {Question};
    table['~'] = {Tilde};
    table[':'] = {Colon, ColonColon};
    table['#'] = {Hash, HashHash};
    table['+'] = {Plus, PlusPlus, PlusEqual};
    table['-'] = {Minus, MinusMinus, MinusEqual};
    table['*'] = {Star, End, StarEqual};
    table['/'] = {Slash, End, SlashEqual};
    table['%'] = {Percent, End, PercentEqual};
    table['!'] = {Bang, End, BangEqual};
    table['='] = {Equal, End, EqualEqual};
    table['&'] = {Amp, AmpAmp, AmpEqual};
    table['|'] = {Pipe, PipePipe, PipeEqual};
    table['^'] = {Caret, CaretCaret, CaretEqual};
    table['<'] = {Less, ShiftLeft, LessEqual};
    table['>'] = {Greater, ShiftRight, GreaterEqual};
    return table;
}();

const char* scanLone(const char* at, Token& token) {
    token.kind = Punctuations[static_cast<unsigned char>(*at)].alone;
    token.name = nullptr;
    return at + 1;
}

const char* skipSpaces(const char* at) {
    while (*at == ' ')
        ++at;
    return at;
}

const char* skipWhile(const char* at, unsigned classes) {
    while (hasClass(*at, classes))
        ++at;
    return at;
}

// Narrower than C's pp-number, so that "0xE+1" is a sum and "1.0.xx" a swizzle; any suffix is taken, so that
// "2D" can be pasted.
const char* skipUnusualNumber(const char* at, bool cExtensions) {
    const bool hex = at[0] == '0' && toLower(at[1]) == 'x';
    const unsigned digits = hex ? HexDigit : Digit;
    at = skipWhile(hex ? at + 2 : at, digits);
    if (*at == '.') {
        const bool swizzle = (hex || cExtensions) && (at[1] == 'x' || at[1] == 'r');
        if (!swizzle)
            at = skipWhile(at + 1, digits);
        if (cExtensions && at[0] == '#' && at[1] == 'I' && at[2] == 'N' && at[3] == 'F')
            ++at;
    }
    if (toLower(*at) == (hex ? 'p' : 'e') && (at[1] == '+' || at[1] == '-'))
        at += 2;
    return skipWhile(at, Letter | Digit);
}

// Appends what the escape after a backslash means. An unknown one stays as it is written.
const char* readEscape(const char* at, std::string& out) {
    constexpr std::string_view Letters = "abfnrtv\\'\"?";
    constexpr std::string_view Meanings = "\a\b\f\n\r\t\v\\'\"?";
    unsigned value = 0;
    if (const size_t index = Letters.find(*at); index != Letters.npos) {
        value = static_cast<unsigned char>(Meanings[index]);
        ++at;
    } else if (*at == 'x' && hasClass(at[1], HexDigit)) {
        for (++at; hasClass(*at, HexDigit); ++at)
            value = value * 16 + hexDigitValue(*at);
    } else if (*at >= '0' && *at <= '7') {
        for (int digits = 0; digits < 3 && *at >= '0' && *at <= '7'; ++digits)
            value = value * 8 + hexDigitValue(*at++);
    } else {
        value = '\\';
    }
    out += static_cast<char>(value);
    return at;
}

} // namespace

// Split in three, so that the simplest tokens do not pay for the registers that the others need.
void Scanner::read(Token& token) {
    // One space or none is what separates most tokens.
    if (*cursor_ == ' ') {
        ++cursor_;
        pendingFlags_ |= AfterSpace;
    }
    if (!hasClass(*cursor_, Lone))
        return hasClass(*cursor_, Letter) ? readWord(token) : readAny(token);
    cursor_ = scanLone(begin(token), token);
}

// Sets what depends on where the token stands, and returns that place.
SHALE_ALWAYS_INLINE inline const char* Scanner::begin(Token& token) {
    const char* start = cursor_;
    token.loc = locOf(start);
    token.flags = std::exchange(pendingFlags_, 0);
    token.length = 0;
    return start;
}

SHALE_NOINLINE void Scanner::readWord(Token& token) {
    const char* start = begin(token);
    cursor_ = scanIdentifier(start, token);
    if (*cursor_ == '\\') [[unlikely]]
        rescan(start, token);
}

SHALE_NOINLINE void Scanner::readAny(Token& token) {
    if (hasClass(*cursor_, Blank | LineEnd | EitherSlash)) {
        skipTrivia();
        if (*cursor_ == '\n') {
            token = {.loc = loc()};
            return;
        }
    }
    const char* start = begin(token);
    cursor_ = scanPlain(start, token);
    if (token.is(TokenKind::Stray) || *cursor_ == '\\') [[unlikely]]
        rescan(start, token);
}

// Looks again at what scanPlain may have got wrong: it knows neither quotes nor continuations.
SHALE_NOINLINE void Scanner::rescan(const char* start, Token& token) {
    if (*start == '"' || (*start == '\'' && setup_.cExtensions))
        cursor_ = scanQuoted(start, token);
    else if (cursor_[0] == '\\' && cursor_[1] == '\n')
        cursor_ = scanAcrossContinuations(start, token);
}

size_t Scanner::readInertTokens(std::span<Token> out) {
    const char* accepted = cursor_;
    Token* next = out.data();
    for (const Token* full = next + out.size(); next != full; ++next) {
        const char* at = accepted;
        if (*at == ' ')
            ++at;
        if (hasClass(*at, Blank | LineEnd | EitherSlash)) {
            while (hasClass(*at, Blank | LineEnd) && at + 1 != end_)
                at = skipSpaces(at + 1);
            if (*at == '\n' || (at[0] == '/' && (at[1] == '/' || at[1] == '*')))
                break;
        }
        next->loc = locOf(at);
        if (hasClass(*at, Lone)) {
            at = scanLone(at, *next);
        } else {
            at = scanPlain(at, *next);
            if (!isInert(*next) || *at == '\\')
                break;
        }
        accepted = at;
    }
    cursor_ = accepted;
    return static_cast<size_t>(next - out.data());
}

SHALE_ALWAYS_INLINE inline const char* Scanner::scanPlain(const char* at, Token& token) const {
    if (hasClass(*at, Lone))
        return scanLone(at, token);
    if (hasClass(*at, Letter))
        return scanIdentifier(at, token);
    if (isDigit(*at) || (*at == '.' && isDigit(at[1])))
        return scanNumber(at, token);
    return scanPunctuation(at, token);
}

SHALE_ALWAYS_INLINE inline const char* Scanner::scanIdentifier(const char* at, Token& token) const {
    const char* start = at;
    TextDigest digest;
    do
        digest.add(*at++);
    while (isWordCharacter(*at));
    token.kind = TokenKind::Identifier;
    token.name = setup_.names->intern({start, static_cast<size_t>(at - start)}, digest);
    return at;
}

SHALE_ALWAYS_INLINE inline const char* Scanner::scanNumber(const char* at, Token& token) const {
    const char* start = at;
    at = skipWhile(at, Digit);
    if (*at == '.')
        at = skipWhile(at + 1, Digit);
    if (hasClass(*at, Letter) || *at == '#')
        at = skipUnusualNumber(start, setup_.cExtensions);
    if (static_cast<size_t>(at - start) > limits::TokenLength)
        return makeStray(start, at, Fault::TooLong, token);
    token.kind = TokenKind::Number;
    token.digits = start;
    token.length = static_cast<uint16_t>(at - start);
    return at;
}

const char* Scanner::scanQuoted(const char* at, Token& token) const {
    const char* start = at;
    std::string text;
    token.length = 0;
    for (at = skipContinuations(at + 1); *at != *start; at = skipContinuations(at)) {
        if (*at == '\n')
            return makeStray(start, at, Fault::UnterminatedLiteral, token);
        if (*at != '\\') {
            text += *at++;
            continue;
        }
        const char* escape = skipContinuations(at + 1);
        at = readEscape(escape, text);
        if (at == escape)
            token.length = 1;
    }
    token.kind = *start == '"' ? TokenKind::String : TokenKind::Character;
    token.name = setup_.names->intern(text);
    return at + 1;
}

SHALE_ALWAYS_INLINE inline const char* Scanner::scanPunctuation(const char* at, Token& token) const {
    using enum TokenKind;
    const Punctuation& meaning = Punctuations[static_cast<unsigned char>(*at)];
    scanLone(at, token);
    if (at[1] == '=' && meaning.withEqual != End) {
        token.kind = meaning.withEqual;
        return at + 2;
    }
    if (at[1] == at[0] && meaning.doubled != End && !(*at == '^' && setup_.cExtensions)) {
        token.kind = meaning.doubled;
        if (at[2] != '=' || (*at != '<' && *at != '>'))
            return at + 2;
        token.kind = *at == '<' ? ShiftLeftEqual : ShiftRightEqual;
        return at + 3;
    }
    if (at[0] == '.' && at[1] == '.' && at[2] == '.') {
        token.kind = Ellipsis;
        return at + 3;
    }
    if (meaning.alone != Stray)
        return at + 1;
    // A run of bytes beyond ASCII is one fault, not one for each byte.
    const char* end = at + 1;
    while ((*at & *end & 0x80) != 0)
        ++end;
    return makeStray(at, end, Fault::Character, token);
}

// Scans a copy with the continuations taken out. The copy doubles until the token ends well inside it.
const char* Scanner::scanAcrossContinuations(const char* at, Token& token) const {
    constexpr size_t Lookahead = 4;
    size_t length = 0;
    std::string joined;
    for (size_t window = 32;; window *= 2) {
        joined.clear();
        for (const char* from = at; *from != '\n' && joined.size() < window;
             from = skipContinuations(from + 1))
            joined += *from;
        joined += '\n';
        length = static_cast<size_t>(scanPlain(joined.data(), token) - joined.data());
        if (length + Lookahead < window)
            break;
    }
    if (token.is(TokenKind::Number))
        token.digits = setup_.arena->copyText(token.numberSpelling()).data();
    for (++at; --length > 0; at = skipContinuations(at) + 1)
        if (at != skipContinuations(at))
            joinsLines(at, false);
    return at;
}

SHALE_ALWAYS_INLINE inline const char* Scanner::makeStray(const char* from, const char* to, Fault fault,
                                                          Token& token) const {
    token.kind = TokenKind::Stray;
    token.length = static_cast<uint16_t>(fault);
    token.name = setup_.names->intern({from, static_cast<size_t>(to - from)});
    return to;
}

} // namespace shale::core::pp
