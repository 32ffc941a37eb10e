// Counts UTF-16 code units, and escapes for URIs and Markdown.
#include "Server/Text.h"

#include "Library/Plumbing/Paths.h"

#include <algorithm>
#include <charconv>

namespace shale::lsp {
namespace {

// A byte that continues a character adds nothing, and a character of four bytes is a surrogate pair.
uint32_t utf16Units(char byte) {
    return ((byte & 0xC0) != 0x80 ? 1 : 0) + ((byte & 0xF8) == 0xF0 ? 1 : 0);
}

uint64_t countIn(const Json& position, const char* field) {
    const Json& number = position.at(field);
    if (!number.is_number_unsigned())
        throw ResponseError{ErrorCode::InvalidParams,
                            std::string("'") + field + "' must be an unsigned integer"};
    return number.get<uint64_t>();
}

bool startsWithDrive(std::string_view path) {
    return path.size() > 1 && path[1] == ':' && std::isalpha(static_cast<unsigned char>(path[0])) != 0;
}

} // namespace

LineMap::LineMap(std::string_view text, Encoding encoding) : text_(text), starts_{0} {
    bool isAscii = true;
    for (uint32_t i = 0; i < text.size(); ++i) {
        isAscii &= (text[i] & 0x80) == 0;
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n"))
            starts_.push_back(i + 1);
    }
    countsBytes_ = isAscii || encoding == Encoding::Utf8;
}

uint32_t LineMap::offsetOf(const Json& position) const {
    const uint64_t line = countIn(position, "line");
    const uint64_t character = countIn(position, "character");
    if (line >= starts_.size())
        return static_cast<uint32_t>(text_.size());
    uint32_t offset = starts_[static_cast<size_t>(line)];
    for (uint64_t passed = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';
         ++offset) {
        if (passed >= character && utf16Units(text_[offset]) != 0)
            break;
        passed += countsBytes_ ? 1 : utf16Units(text_[offset]);
    }
    return offset;
}

LinePosition LineMap::positionOf(uint32_t offset) const {
    const auto start = std::ranges::upper_bound(starts_, offset) - 1;
    LinePosition position{static_cast<uint32_t>(start - starts_.begin()), countsBytes_ ? offset - *start : 0};
    if (!countsBytes_)
        for (const char byte : text_.substr(*start, offset - *start))
            position.character += utf16Units(byte);
    return position;
}

Json LineMap::rangeOf(uint32_t begin, uint32_t end) const {
    const auto spell = [this](uint32_t offset) {
        const LinePosition position = positionOf(offset);
        return Json{{"line", position.line}, {"character", position.character}};
    };
    return {{"start", spell(begin)}, {"end", spell(end)}};
}

bool LineMap::splitsPair(const Json& position) const {
    const LinePosition reached = positionOf(offsetOf(position));
    return !countsBytes_ && reached.line == countIn(position, "line") &&
           reached.character > countIn(position, "character");
}

std::string nameOfUri(std::string_view uri) {
    constexpr std::string_view Scheme = "file://";
    if (!uri.starts_with(Scheme))
        return std::string(uri);
    uri.remove_prefix(Scheme.size());
    if (uri.starts_with("localhost/"))
        uri.remove_prefix(uri.find('/'));
    std::string name = uri.starts_with('/') ? "" : "//";
    for (size_t i = 0; i < uri.size(); ++i) {
        const std::string_view digits = uri.substr(i + 1, 2);
        unsigned char byte = 0;
        const bool isEscape =
            uri[i] == '%' && digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        name += isEscape ? static_cast<char>(byte) : uri[i];
        i += isEscape ? 2 : 0;
    }
    return startsWithDrive(std::string_view(name).substr(1)) ? name.substr(1) : name;
}

std::string uriOfName(std::string_view name) {
    constexpr std::string_view HexDigits = "0123456789ABCDEF";
    std::string uri = name.starts_with("//") ? "file:" : "file://";
    uri += startsWithDrive(name) ? "/" : "";
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte < 0x80 && std::isalnum(byte) != 0) ||
            std::string_view("/:-._~").find(c) != std::string_view::npos)
            uri += c;
        else
            uri.append({'%', HexDigits[byte / 16], HexDigits[byte % 16]});
    }
    return uri;
}

std::string canonicalPath(const std::string& name) {
    const std::filesystem::path path = files::toPath(name);
    if (!path.is_absolute())
        return name;
    std::error_code failure;
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, failure);
    return files::nameOf(failure ? path.lexically_normal() : canonical);
}

// Some editors show the backslashes, so only what could mean something is escaped.
std::string markdownText(std::string_view text) {
    constexpr std::string_view Anywhere = "\\`*_[]<>#|~&$@";
    constexpr std::string_view AtLineStart = "+-=.)";
    std::string escaped;
    bool startsLine = true; // Only the digits of a list's number have come.
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const bool mayLink =
            (c == ':' && text.substr(i + 1, 1) == "/") || (c == '.' && escaped.ends_with("www"));
        if (mayLink || Anywhere.find(c) != Anywhere.npos ||
            (startsLine && AtLineStart.find(c) != AtLineStart.npos))
            escaped += '\\';
        escaped += c;
        startsLine = c == '\n' || (startsLine && c >= '0' && c <= '9');
    }
    return escaped;
}

std::string markdownCode(std::string_view code, std::string_view language) {
    std::string fence = "```";
    while (code.find(fence) != code.npos)
        fence += '`';
    return fence + std::string(language) + '\n' + std::string(code) + '\n' + fence;
}

} // namespace shale::lsp
