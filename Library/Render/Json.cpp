// RFC 8259 text.
#include "Library/Render/Json.h"

#include <bit>

namespace shale::text {

size_t utf8Length(std::string_view text) {
    const auto first = static_cast<uint8_t>(text[0]);
    const auto length = static_cast<size_t>(std::countl_one(first));
    if (length == 0)
        return 1;
    if (length == 1 || length > 4 || length > text.size())
        return 0;
    uint32_t point = first & (0x7FU >> length);
    for (size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        point = point << 6 | (static_cast<uint8_t>(text[i]) & 0x3FU);
    }
    const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool isSurrogate = point >= 0xD800 && point <= 0xDFFF;
    return point >= least && point <= 0x10FFFF && !isSurrogate ? length : 0;
}

void JsonWriter::string(std::string_view key, std::string_view value) {
    startValue(key);
    appendQuoted(value);
}

void JsonWriter::literal(std::string_view key, std::string_view value) {
    startValue(key);
    out_ += value;
}

void JsonWriter::startValue(std::string_view key) {
    if (!isFirst_)
        out_ += ',';
    if (depth_ > 0)
        startLine();
    isFirst_ = false;
    if (!key.empty()) {
        appendQuoted(key);
        out_ += ": ";
    }
}

void JsonWriter::startLine() {
    out_.append("\n").append(2 * depth_, ' ');
}

void JsonWriter::open(std::string_view key, char bracket) {
    startValue(key);
    out_ += bracket;
    ++depth_;
    isFirst_ = true;
}

void JsonWriter::close(char bracket) {
    --depth_;
    if (!isFirst_)
        startLine();
    out_ += bracket;
    isFirst_ = false;
}

void JsonWriter::appendQuoted(std::string_view value) {
    constexpr std::string_view HexDigits = "0123456789abcdef";
    out_ += '"';
    while (!value.empty()) {
        const size_t length = utf8Length(value);
        const auto c = static_cast<unsigned char>(value[0]);
        if (length == 0)
            out_ += "\\ufffd";
        else if (c == '"' || c == '\\')
            out_ += {'\\', value[0]};
        else if (c < ' ')
            out_ += {'\\', 'u', '0', '0', HexDigits[c / 16], HexDigits[c % 16]};
        else
            out_ += value.substr(0, length);
        value.remove_prefix(length == 0 ? 1 : length);
    }
    out_ += '"';
}

} // namespace shale::text
