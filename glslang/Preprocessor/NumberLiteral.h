// Reads the value of a Number token. Which suffixes and sizes are legal is each language's business.
#pragma once

#include "glslang/Preprocessor/Token.h"
#include "glslang/Support/Diagnostics.h"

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

// Reports a malformed number, or an integer beyond 64 bits, and returns nothing.
std::optional<NumberLiteral> readNumber(const Token& token, Diagnostics& diagnostics);

} // namespace shale::core
