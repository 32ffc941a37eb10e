// Turns files as people save them into the one form that the scanner reads.
#pragma once

#include "glslang/Support/Arena.h"
#include "glslang/Support/SourceInput.h"

#include <vector>

namespace shale::core::pp {

// The result is UTF-8 with '\n' line ends and no byte order mark. Either it ends in a '\n' that no backslash
// precedes, or the two bytes after it are " \n": the scanner tests for the end only at line ends.
// Text that is already in this form is not copied.
std::string_view decodeSource(Arena& arena, std::string_view bytes);

// The same for several strings that form one source. `starts` receives the offset of each.
std::string_view decodeSources(Arena& arena, std::span<const SourceText> strings,
                               std::vector<size_t>& starts);

// Where scanning of a decoded text stops: just after its last line end.
const char* scanEnd(std::string_view decoded);

} // namespace shale::core::pp
