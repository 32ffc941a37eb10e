// The protocol's ways to name a file and a place in it, and to show text.
#pragma once

#include "Server/Transport.h"

namespace shale::lsp {

enum class Encoding : uint8_t { Utf16, Utf8 };

struct LinePosition {
    uint32_t line = 0;
    uint32_t character = 0;
};

// Converts between byte offsets and positions. Lines end in "\n", "\r\n" or "\r".
class LineMap {
public:
    // The text outlives the map.
    LineMap(std::string_view text, Encoding encoding);

    // A position past the end of its line, or of the text, means that end.
    uint32_t offsetOf(const Json& position) const;
    LinePosition positionOf(uint32_t offset) const;
    Json rangeOf(uint32_t begin, uint32_t end) const;
    // Whether the position lies between the halves of a surrogate pair. Its offset is then the pair's end.
    bool splitsPair(const Json& position) const;

private:
    std::string_view text_;
    std::vector<uint32_t> starts_;
    bool countsBytes_;
};

// A URI with another scheme than 'file' is its own name.
std::string nameOfUri(std::string_view uri);
std::string uriOfName(std::string_view name);
// What all the names of one file have in common.
std::string canonicalPath(const std::string& name);

// Markdown that shows the text as it is.
std::string markdownText(std::string_view text);
std::string markdownCode(std::string_view code, std::string_view language);

} // namespace shale::lsp
