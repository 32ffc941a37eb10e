// Source text and places in it. A location is one integer, decoded only when something is printed.
#pragma once

#include "glslang/Support/Arena.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/SmallVector.h"

#include <vector>

namespace shale::core {

// An offset into the concatenation of every text that was read, or from the top of the range, the number of
// a MacroExpansion. Zero means "nowhere".
struct SourceLoc {
    uint32_t offset = 0;

    explicit operator bool() const { return offset != 0; }
    SourceLoc operator+(size_t bytes) const { return {offset + static_cast<uint32_t>(bytes)}; }
    bool operator==(const SourceLoc&) const = default;
};

// The tokens that start at `first` and at `last`, and all between them.
struct SourceRange {
    SourceLoc first;
    SourceLoc last;

    explicit operator bool() const { return static_cast<bool>(first); }
};

// One reading of one text: a header included twice is two SourceFiles that may share their characters.
struct SourceFile {
    std::string_view name; // Empty for an unnamed string.
    std::string_view text;
    int stringNumber = 0; // GLSL's source string number; -1 for the preamble.
    SourceLoc start;
    SourceLoc includedFrom;
    uint32_t index = 0;
    mutable std::span<const uint32_t> lineStarts; // Computed on first use.
};

// A place as the user knows it, after #line.
struct SourcePosition {
    const SourceFile* file = nullptr;
    std::string_view name;
    int stringNumber = 0;
    int line = 0;
    int column = 0; // From 1, in bytes.
    std::string_view lineText;
};

// One use of a macro, which is the location of the tokens out of its body.
struct MacroExpansion {
    SourceLoc definition; // Of the macro's name.
    SourceLoc call;       // Another expansion, if the call is in a macro's body.
    SourceLoc written;    // The outermost call.
};

class SourceManager {
public:
    explicit SourceManager(Arena& arena) : arena_(arena) {}

    // `text` has '\n' line ends and outlives the manager. Null when locations have run out.
    const SourceFile* addFile(std::string_view name, std::string_view text, int stringNumber,
                              SourceLoc includedFrom = {});

    // Records a #line: the physical line that holds `from` is number `line` of the given source.
    void renumber(SourceLoc from, int line, std::string_view name, int stringNumber);

    void rename(const SourceFile& file, std::string_view name);

    // Past a limit that bounds their memory, expansions are no longer told from their calls.
    SourceLoc addExpansion(SourceLoc definition, SourceLoc call) {
        if (expansions_.size() == limits::TracedExpansions)
            return call;
        expansions_.push({definition, call, written(call)});
        return {FirstExpansion + static_cast<uint32_t>(expansions_.size() - 1)};
    }
    // Null for a location in a text.
    const MacroExpansion* expansionAt(SourceLoc loc) const {
        return loc.offset >= FirstExpansion ? &expansions_[loc.offset - FirstExpansion] : nullptr;
    }
    // The location in a text that `loc` stands for. The functions below all start from there.
    SourceLoc written(SourceLoc loc) const {
        const MacroExpansion* expansion = expansionAt(loc);
        return expansion ? expansion->written : loc;
    }

    const SourceFile* fileOf(SourceLoc loc) const;
    SourcePosition decode(SourceLoc loc) const;

    // The word, number or operator that is written at `loc`.
    std::string_view spellingAt(SourceLoc loc) const;

    std::span<const SourceFile* const> files() const { return files_; }

private:
    static constexpr uint32_t FirstExpansion = UINT32_MAX - limits::TracedExpansions;

    struct Renumbering {
        SourceLoc from;
        int lineShift;
        std::string_view name;
        int stringNumber;
    };

    uint32_t physicalLineIndex(const SourceFile& file, SourceLoc loc) const;

    Arena& arena_;
    std::vector<const SourceFile*> files_;
    std::vector<ArenaVector<Renumbering>> renumberings_; // By file index.
    SmallVector<MacroExpansion> expansions_;
    uint32_t nextOffset_ = 1;
};

} // namespace shale::core
