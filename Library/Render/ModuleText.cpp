// Modules as the bytes and the hexadecimal text that builds embed.
#include <shale/Shale.h>

namespace shale {
namespace {

constexpr std::string_view HexDigits = "0123456789abcdef";

std::string hexRows(const std::vector<uint32_t>& words, size_t perRow, std::string_view indent) {
    std::string text(indent);
    for (size_t i = 0; i < words.size(); ++i) {
        if (i > 0)
            text.append(i % perRow == 0 ? ",\n" : ",").append(i % perRow == 0 ? indent : "");
        text += "0x";
        for (int shift = 28; shift >= 0; shift -= 4)
            text += HexDigits[(words[i] >> shift) & 0xFU];
    }
    return text;
}

std::string byteRows(const std::vector<uint32_t>& words) {
    constexpr size_t PerRow = 12;
    std::string text;
    for (size_t i = 0; i < words.size() * sizeof(uint32_t); ++i) {
        const uint32_t byte = words[i / 4] >> (i % 4 * 8) & 0xFFU;
        text.append(i == 0 ? "" : ",").append(i % PerRow == 0 ? "\n  0x" : " 0x");
        text += {HexDigits[byte / 16], HexDigits[byte % 16]};
    }
    return text;
}

} // namespace

std::string formatModule(const std::vector<uint32_t>& words, ModuleFormat format,
                         std::string_view variableName) {
    const auto comment = [] { return "\t// Shale " + std::string(version()) + "\n"; };
    switch (format) {
    case ModuleFormat::Hex: return comment() + hexRows(words, 8, "\t") + "\n";
    case ModuleFormat::CArray:
        return comment() + "\t #pragma once\nconst uint32_t " + std::string(variableName) + "[] = {\n" +
               hexRows(words, 8, "\t") + "\n};\n";
    case ModuleFormat::Numbers: return hexRows(words, 4, "") + "\n";
    case ModuleFormat::Initializer: return "{" + hexRows(words, 4, "") + "}\n";
    case ModuleFormat::ByteArray:
        return "const unsigned char " + std::string(variableName) + "[] = {" + byteRows(words) + "\n};\n";
    default: return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
    }
}

bool isCIdentifier(std::string_view name) {
    constexpr std::string_view Characters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    return !name.empty() && name.find_first_not_of(Characters) == name.npos && name[0] > '9';
}

} // namespace shale
