// Digits to values, exactly and without the locale.
#include "glslang/Preprocessor/NumberLiteral.h"

#include "glslang/Preprocessor/Characters.h"
#include "glslang/Support/Catalogue/Preprocessor.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>
#include <limits>

namespace shale::core {
namespace {

using namespace pp;

// A spelling cut into its parts. `value` is the mantissa and the exponent together.
struct NumberParts {
    uint8_t radix = 10;
    std::string_view mantissa;
    std::string_view exponent; // With its sign, without its letter.
    std::string_view value;
    std::string_view suffix;
    bool hasPoint = false;
};

NumberParts split(std::string_view text) {
    NumberParts parts;
    if (text.size() > 1 && text[0] == '0' && (toLower(text[1]) == 'x' || toLower(text[1]) == 'b')) {
        parts.radix = toLower(text[1]) == 'x' ? 16 : 2;
        text.remove_prefix(2);
    }
    const auto skip = [text](size_t at, unsigned classes) {
        while (at < text.size() && hasClass(text[at], classes))
            ++at;
        return at;
    };
    const unsigned digits = parts.radix == 16 ? HexDigit : Digit;
    size_t end = skip(0, digits);
    parts.hasPoint = end < text.size() && text[end] == '.';
    if (parts.hasPoint)
        end = skip(end + 1, digits);
    parts.mantissa = text.substr(0, end);
    if (end + 1 < text.size() && toLower(text[end]) == (parts.radix == 16 ? 'p' : 'e')) {
        const size_t first = end + (text[end + 1] == '+' || text[end + 1] == '-' ? 2 : 1);
        if (const size_t last = skip(first, Digit); last > first) {
            parts.exponent = text.substr(end + 1, last - end - 1);
            end = last;
        }
    }
    parts.value = text.substr(0, end);
    parts.suffix = text.substr(end);
    return parts;
}

// fast_float reads only decimals. Sixty bits of the digits and a sticky bit for the rest round correctly.
template <class Float>
Float hexadecimalToFloat(const NumberParts& parts) {
    constexpr int Saturated = 1'000'000;
    int exponent = 0;
    for (const char c : parts.exponent)
        if (isDigit(c))
            exponent = std::min(exponent * 10 + (c - '0'), Saturated);
    if (parts.exponent.starts_with('-'))
        exponent = -exponent;
    uint64_t digits = 0;
    bool isFraction = false;
    for (const char c : parts.mantissa) {
        isFraction |= c == '.';
        if (c == '.')
            continue;
        const auto digit = static_cast<uint64_t>(isDigit(c) ? c - '0' : toLower(c) - 'a' + 10);
        const bool isFull = digits >> 60 != 0;
        digits = isFull ? digits | (digit != 0 ? 1 : 0) : digits * 16 + digit;
        exponent += (isFull ? 4 : 0) - (isFraction ? 4 : 0);
    }
    return std::ldexp(static_cast<Float>(digits), exponent);
}

// A number out of range gives infinity or zero.
template <class Float>
Float toFloat(const NumberParts& parts) {
    if (parts.radix == 16)
        return hexadecimalToFloat<Float>(parts);
    Float value = 0;
    fast_float::from_chars(parts.value.data(), parts.value.data() + parts.value.size(), value);
    return value;
}

void readFloat(const NumberParts& parts, NumberLiteral& number) {
    constexpr std::string_view Infinity = "#INF";
    if (number.suffix.starts_with(Infinity)) {
        number.suffix.remove_prefix(Infinity.size());
        number.asDouble = std::numeric_limits<double>::infinity();
        number.asFloat = std::numeric_limits<float>::infinity();
        return;
    }
    number.asDouble = toFloat<double>(parts);
    number.asFloat = toFloat<float>(parts);
}

bool readInteger(const Token& token, std::string_view digits, NumberLiteral& number,
                 Diagnostics& diagnostics) {
    if (number.radix == 10 && digits.size() > 1 && digits[0] == '0')
        number.radix = 8;
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, number.integer, number.radix);
    if (end != last) {
        diagnostics.report(token.loc, diag::BadDigit, std::string_view(end, 1), number.radix);
        return false;
    }
    if (error != std::errc()) {
        diagnostics.report(token.loc, diag::IntegerTooLarge, token.numberSpelling(), 64);
        return false;
    }
    number.asDouble = static_cast<double>(number.integer);
    number.asFloat = static_cast<float>(number.integer);
    return true;
}

bool isWellFormed(const NumberParts& parts) {
    if (parts.mantissa.size() == (parts.hasPoint ? 1 : 0) ||
        parts.suffix.find_first_of("+-") != parts.suffix.npos)
        return false;
    if (parts.radix == 2)
        return !parts.hasPoint && parts.exponent.empty();
    return parts.radix == 10 || !parts.hasPoint || !parts.exponent.empty();
}

} // namespace

std::optional<NumberLiteral> readAnyNumber(const Token& token, Diagnostics& diagnostics) {
    const NumberParts parts = split(token.numberSpelling());
    if (!isWellFormed(parts)) {
        diagnostics.report(token.loc, diag::MalformedNumber, token.numberSpelling());
        return std::nullopt;
    }
    NumberLiteral number{
        .isFloat = parts.hasPoint || !parts.exponent.empty(), .radix = parts.radix, .suffix = parts.suffix};
    if (number.isFloat)
        readFloat(parts, number);
    else if (!readInteger(token, parts.mantissa, number, diagnostics))
        return std::nullopt;
    return number;
}

} // namespace shale::core
