// Letter case and trailing numbers in names. Attributes, semantics and registers ignore case.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace shale::core::hlsl {

constexpr char toLowerCase(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

inline std::string toLowerCase(std::string_view text) {
    std::string result(text);
    for (char& character : result)
        character = toLowerCase(character);
    return result;
}

inline std::string toUpperCase(std::string_view text) {
    std::string result(text);
    for (char& character : result)
        if (character >= 'a' && character <= 'z')
            character = static_cast<char>(character - 'a' + 'A');
    return result;
}

// As "TEXCOORD3" or "t0".
struct NumberedName {
    static constexpr int32_t Largest = 1 << 26;

    std::string_view stem;
    int32_t number = 0; // Saturates.
    bool hasNumber = false;

    explicit NumberedName(std::string_view text, int64_t largest = Largest)
        : stem(text.substr(0, text.find_last_not_of("0123456789") + 1)) {
        hasNumber = stem.size() < text.size();
        for (const char digit : text.substr(stem.size()))
            number = static_cast<int32_t>(std::min(int64_t{number} * 10 + (digit - '0'), largest));
    }
};

} // namespace shale::core::hlsl
