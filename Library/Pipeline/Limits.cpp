// Reads and writes .conf text.
#include "Library/Pipeline/Limits.h"

#include <algorithm>
#include <charconv>
#include <shale/Shale.h>

namespace shale {
namespace {

char toUpper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

bool namesField(std::string_view name, std::string_view field) {
    return !name.empty() && toUpper(name[0]) == toUpper(field[0]) && name.substr(1) == field.substr(1);
}

std::string_view takeWord(std::string_view& text) {
    constexpr std::string_view Spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(Spaces), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(Spaces));
    text.remove_prefix(word.size());
    return word;
}

void appendLimit(std::string& text, char initial, std::string_view name, int value) {
    text.append(1, initial).append(name.substr(1)).append(" ").append(std::to_string(value)).append("\n");
}

} // namespace

bool pipeline::setLimit(core::ResourceLimits& limits, std::string_view name, int value) {
    const auto assign = [&]<class Field>(Field& field, std::string_view fieldName) {
        if (!namesField(name, fieldName))
            return false;
        field = static_cast<Field>(value);
        return true;
    };
    bool found = false;
#define SHALE_LIMIT(field, initial) found |= assign(limits.field, #field);
#define SHALE_ABILITY(field) found |= assign(limits.field, #field);
#include "glslang/AST/ResourceLimits.def"
    return found;
}

std::optional<std::vector<Limit>> parseLimits(std::string_view bytes, std::string& error) {
    const std::string decoded = decodeText(bytes);
    std::string_view text = decoded;
    std::vector<Limit> limits;
    core::ResourceLimits scratch;
    for (std::string_view name = takeWord(text); !name.empty(); name = takeWord(text)) {
        const std::string_view digits = takeWord(text);
        Limit limit{std::string(name)};
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), limit.value);
        if (fault != std::errc() || end != digits.data() + digits.size()) {
            error = "limit '" + limit.name + "' must be followed by a number";
            return std::nullopt;
        }
        if (!pipeline::setLimit(scratch, name, limit.value)) {
            error = "there is no limit named '" + limit.name + "'";
            return std::nullopt;
        }
        limits.push_back(std::move(limit));
    }
    return limits;
}

std::string defaultLimitsText(const std::vector<Limit>& changes) {
    core::ResourceLimits limits;
    for (const Limit& limit : changes)
        pipeline::setLimit(limits, limit.name, limit.value);
    std::string text;
#define SHALE_LIMIT(field, initial) appendLimit(text, toUpper(#field[0]), #field, limits.field);
#define SHALE_ABILITY(field) appendLimit(text, #field[0], #field, limits.field ? 1 : 0);
#include "glslang/AST/ResourceLimits.def"
    return text;
}

} // namespace shale
