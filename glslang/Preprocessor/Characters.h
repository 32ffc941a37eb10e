// Character classes, by table and without the locale.
#pragma once

#include <array>
#include <cstdint>

namespace shale::core::pp {

enum CharacterClass : uint8_t {
    Letter = 1,
    Digit = 2,
    HexDigit = 4,
    Blank = 8,
    LineEnd = 16,
    EitherSlash = 32, // It may begin a comment or a continuation.
    Lone = 64,        // Always a token by itself.
};

inline constexpr std::array<uint8_t, 256> CharacterClasses = [] {
    std::array<uint8_t, 256> classes{};
    for (unsigned c = 'a'; c <= 'z'; ++c)
        classes[c] = classes[c - 'a' + 'A'] = c <= 'f' ? Letter | HexDigit : Letter;
    for (unsigned c = '0'; c <= '9'; ++c)
        classes[c] = Digit | HexDigit;
    classes['_'] = Letter;
    classes[' '] = classes['\t'] = classes['\v'] = classes['\f'] = Blank;
    classes['\n'] = LineEnd;
    classes['/'] = classes['\\'] = EitherSlash;
    for (const unsigned char c : {'(', ')', '[', ']', '{', '}', ',', ';', '?', '~'})
        classes[c] = Lone;
    return classes;
}();

constexpr bool hasClass(char c, unsigned classes) {
    return (CharacterClasses[static_cast<unsigned char>(c)] & classes) != 0;
}
constexpr bool isDigit(char c) {
    return hasClass(c, Digit);
}
constexpr bool isWordCharacter(char c) {
    return hasClass(c, Letter | Digit);
}
constexpr char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr unsigned hexDigitValue(char c) {
    return static_cast<unsigned>(isDigit(c) ? c - '0' : toLower(c) - 'a' + 10);
}

} // namespace shale::core::pp
