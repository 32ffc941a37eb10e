// Puts the cursor's marker into a text, and reads off the text around it what no parser is needed for.
#pragma once

#include "glslang/Support/SourceIndex.h"

#include <shale/Index.h>

namespace shale::indexing {

// The preprocessor looks at a name that starts with "__" when it first meets it, and so notices the marker.
inline constexpr std::string_view MarkerWord = "__shale_cursor";

struct Marking {
    using Place = core::SourceIndex::Cursor::Place;

    // None where the compiler has nothing to offer, as in a comment.
    std::optional<Place> place;
    bool followsDot = false;
    std::vector<std::string_view> keywords;
    std::string_view typedScope; // The "vk::" before an attribute.
    std::optional<PartialHeaderName> header;
    std::string callee;
    uint32_t argument = 0;
};

// `text` is decoded.
Marking mark(std::string& text, const IndexRequest::Cursor& cursor, Language language);

} // namespace shale::indexing
