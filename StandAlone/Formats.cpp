// Hexadecimal rows and depfile rules.
#include "StandAlone/Formats.h"

namespace shale::cli {
namespace {

std::string hexRows(const std::vector<uint32_t>& words, size_t perRow, std::string_view indent) {
    std::string text(indent);
    for (size_t i = 0; i < words.size(); ++i) {
        if (i > 0)
            text.append(i % perRow == 0 ? ",\n" : ",").append(i % perRow == 0 ? indent : "");
        text += "0x";
        for (int shift = 28; shift >= 0; shift -= 4)
            text += "0123456789abcdef"[(words[i] >> shift) & 0xFU];
    }
    return text;
}

// Backslashes are special only before a character that is escaped.
bool appendEscaped(std::string& rule, std::string_view name) {
    if (name.find_first_of("\n\r\t") != name.npos || name.ends_with('\\'))
        return false;
    size_t backslashes = 0;
    for (size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        const bool followsDrive = i == 1 && name.size() > 2 && (name[2] == '/' || name[2] == '\\');
        if (c == ' ' || c == '#' || (c == ':' && !followsDrive))
            rule.append(backslashes + 1, '\\');
        rule.append(c == '$' ? 2 : 1, c);
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return true;
}

} // namespace

std::string formatModule(const std::vector<uint32_t>& words, OutputFormat format,
                         std::string_view variableName) {
    const auto comment = [] { return "\t// Shale " + std::string(version()) + "\n"; };
    switch (format) {
    case OutputFormat::Hex: return comment() + hexRows(words, 8, "\t") + "\n";
    case OutputFormat::CArray:
        return comment() + "\t #pragma once\nconst uint32_t " + std::string(variableName) + "[] = {\n" +
               hexRows(words, 8, "\t") + "\n};\n";
    case OutputFormat::GlslcNumbers: return hexRows(words, 4, "") + "\n";
    case OutputFormat::GlslcInitializer: return "{" + hexRows(words, 4, "") + "}\n";
    default: return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
    }
}

std::optional<std::string> formatDependencies(std::string_view target,
                                              const std::vector<std::string>& sources) {
    std::string rule;
    if (!appendEscaped(rule, target))
        return std::nullopt;
    rule += ':';
    for (const std::string& source : sources)
        if (!appendEscaped(rule += ' ', source))
            return std::nullopt;
    return rule + "\n";
}

} // namespace shale::cli
