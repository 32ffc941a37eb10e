// Reads the value of a Number token. Which suffixes and sizes are legal is each language's business.
#pragma once

#include "glslang/Preprocessor/Token.h"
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

struct PlainDecimal {
    double value; // Converting it to a float gives what rounding the digits would.
    bool isFloat;
};

// Reads what nearly every number is: a few decimal digits, perhaps with a point. They and the power of ten
// are exact as doubles, so one division rounds correctly (Clinger, "How to Read Floating Point Numbers
// Accurately").
[[gnu::always_inline]] inline std::optional<PlainDecimal> readPlainDecimal(std::string_view text) {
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
        const bool isOctal = text.size() > 1 && text[0] == '0';
        return isOctal ? std::nullopt : std::optional(PlainDecimal{static_cast<double>(digits), false});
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
    return PlainDecimal{value, true};
}

// Reports a malformed number, or an integer beyond 64 bits, and returns nothing.
std::optional<NumberLiteral> readNumber(const Token& token, Diagnostics& diagnostics);

} // namespace shale::core
