// Reads the value of a Number token. Which suffixes and sizes are legal is each language's business.
#pragma once

#include "glslang/Preprocessor/Token.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Diagnostics.h"

#include <bit>
#include <optional>

namespace shale::core {

struct NumberLiteral {
    bool isFloat = false;
    uint8_t radix = 10;      // 2, 8, 10 or 16.
    std::string_view suffix; // As written: "u", "UL", "hf" or any other trailing letters and digits.
    uint64_t integer = 0;
    // Each is rounded once from the digits. HLSL's "1.#INF" is infinity.
    double asDouble = 0;
    float asFloat = 0;
};

// Reads what nearly every number is: a few decimal digits, perhaps with a point, and perhaps 'f' or 'u'. The
// digits and the power of ten are exact as doubles, so one division rounds correctly (Clinger, "How to Read
// Floating Point Numbers Accurately"). This saves 30% of the instructions for a large table.
SHALE_ALWAYS_INLINE inline std::optional<NumberLiteral> readPlainDecimal(std::string_view text) {
    const std::string_view suffix =
        text.substr(text.size() - (text.back() == 'f' || text.back() == 'u' ? 1 : 0));
    text.remove_suffix(suffix.size());
    constexpr size_t ExactDigits = 15;
    if (text.size() > ExactDigits)
        return std::nullopt;
    int64_t digits = 0;
    int64_t divisor = 1;
    const char* at = text.data();
    const char* end = at + text.size();
    const auto digitAt = [&at] { return static_cast<unsigned char>(*at) - unsigned{'0'}; };
    for (; at != end && digitAt() < 10; ++at)
        digits = digits * 10 + digitAt();
    if (at == end) {
        if (text.size() > 1 && text[0] == '0') // Octal.
            return std::nullopt;
        return NumberLiteral{false,
                             10,
                             suffix,
                             static_cast<uint64_t>(digits),
                             static_cast<double>(digits),
                             static_cast<float>(digits)};
    }
    if (*at != '.')
        return std::nullopt;
    for (++at; at != end && digitAt() < 10; ++at, divisor *= 10)
        digits = digits * 10 + digitAt();
    const double value = static_cast<double>(digits) / static_cast<double>(divisor);
    // Rounding twice can go wrong only from exactly halfway between two floats.
    constexpr uint64_t Half = uint64_t{1} << 28;
    if (at != end || std::bit_cast<uint64_t>(value) % (2 * Half) == Half)
        return std::nullopt;
    return NumberLiteral{true, 10, suffix, 0, value, static_cast<float>(value)};
}

std::optional<NumberLiteral> readAnyNumber(const Token& token, Diagnostics& diagnostics);

// Reports a malformed number, or an integer beyond 64 bits, and returns nothing.
SHALE_ALWAYS_INLINE inline std::optional<NumberLiteral> readNumber(const Token& token,
                                                                   Diagnostics& diagnostics) {
    const std::optional<NumberLiteral> plain = readPlainDecimal(token.numberSpelling());
    return plain ? plain : readAnyNumber(token, diagnostics);
}

} // namespace shale::core
