// What the tree does not show: text that an '#if' may have left out. A file is indexed when first asked
// about.
#pragma once

#include "glslang/Support/Source.h"

#include <unordered_map>

namespace shale::core {

class Conditionals {
public:
    explicit Conditionals(const SourceManager& sources) : sources_(sources) {}

    // Whether a conditional directive stands between the two, in the file of `from`.
    bool liesBetween(SourceLoc from, SourceLoc to);
    // Whether the word at `from` comes again after such a directive, and before `to`.
    bool mayHideMention(SourceLoc from, SourceLoc to);

private:
    using Offsets = std::vector<uint32_t>;
    struct Index {
        Offsets directives;
        std::unordered_map<std::string_view, Offsets> words;
    };
    // The part of a file from the first directive on. It is empty if there is none.
    struct Stretch {
        const Index* index = nullptr;
        uint32_t begin = 0;
        uint32_t end = 0;
    };

    const Index& indexOf(std::string_view text);
    Stretch afterDirective(SourceLoc from, SourceLoc to);

    const SourceManager& sources_;
    std::unordered_map<const char*, Index> indices_;
};

} // namespace shale::core
