// What an editor needs to know of one shader: its diagnostics, and what each name in it means. It comes from
// the compiler's own front ends, survives errors, and is the only thing that the language server uses.
#pragma once

#include "Diagnostics.h"

#include <memory>

namespace shale {

// Bytes of Index::files()[file].text, whatever '#line' says. What comes out of a macro's body lies in that
// body.
struct TextRange {
    uint32_t file = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
};

struct IndexedFile {
    std::string_view name;
    std::string_view text; // UTF-8, with '\n' line ends.
};

// clang-format off
enum class SymbolKind : uint8_t {
    Macro, Namespace, Type, Enumerator, Block, Member, Global, Local, Parameter, TemplateParameter,
    Function, Method,
    Keyword, Attribute, Semantic, Extension, // Only completions have these. A layout qualifier is an Attribute.
};
// clang-format on

using SymbolId = uint32_t; // An index into Index::symbols().

struct Symbol {
    SymbolKind kind = SymbolKind::Local;
    std::string_view name;
    // Of its name, or of the macro call that pasted the name together. None for a built-in, and for a macro
    // of the options.
    std::optional<TextRange> definition;
    std::optional<SymbolId> owner;
    bool isConstant = false;
};

// A name in the text: a declaration or a use. One in a macro or template may be that of several symbols.
struct Occurrence {
    TextRange range;
    SymbolId symbol = 0;
    bool declares = false;
};

// Spelled on request, in the language of the shader.
struct Description {
    // One, or for a built-in function the overload that is called and then all that it has.
    std::vector<std::string> signatures;
    std::string comment;            // The one above its declaration, or else the one after it.
    std::string value;              // Of a constant; of a macro's use, what it expands to.
    std::string availability;       // Of a built-in: the versions and extensions that have it.
    std::optional<uint32_t> offset; // These two are of a member that lies in a buffer, within its struct.
    std::optional<uint32_t> size;
    std::optional<uint32_t> set;
    std::optional<uint32_t> binding;
    std::optional<uint32_t> location;
};

struct Inclusion {
    TextRange header;
    uint32_t file = 0;
};

// An edit that a diagnostic proposes.
struct Fix {
    std::string title;
    TextRange range;
    std::string text;
};

struct Completion {
    SymbolKind kind = SymbolKind::Local;
    std::string name;
    std::string detail; // The declaration of a name of the source's own.
    bool isBuiltIn = false;
};

// The start of a header's name in an '#include'. Only the caller knows which files there are.
struct PartialHeaderName {
    std::string text;
    bool angled = false;
};

struct EnclosingCall {
    struct Signature {
        std::string text;
        std::vector<std::pair<uint32_t, uint32_t>> parameters; // Where each begins and ends in `text`.
    };
    std::vector<Signature> signatures;
    uint32_t argument = 0; // The one that the cursor is in, from 0.
};

struct IndexRequest {
    // The compile then reads a marker in place of the word at the cursor, or of the callee's name, so the
    // index is good only for what is `wanted`.
    struct Cursor {
        enum class Wanted : uint8_t { Completions, EnclosingCall };

        std::string file;    // The source's name, or a header's as the includer gives it.
        uint32_t offset = 0; // In its text as decodeText gives it.
        Wanted wanted = Wanted::Completions;
    };
    std::optional<Cursor> cursor = {};
    // The source is a header that is read by itself. It needs no entry point, and is not linked. GLSL is read
    // for the stage that gives the fewest errors, starting with the source's.
    bool isHeader = false;
};

// It keeps copies of all texts, and the compile that it came from. Its methods are for one thread at a time.
class SHALE_API Index {
public:
    Index(const Source& source, const Options& options, const IndexRequest& request = {});
    Index(Index&&) noexcept;
    Index& operator=(Index&&) noexcept;
    ~Index();

    // What compiling would say, apart from optimizing and validating.
    const std::vector<Diagnostic>& diagnostics() const;
    // The source is the first. A header is listed once, however often it is read.
    const std::vector<IndexedFile>& files() const;
    // The source's, unless a pragma or the search for a header's has changed it.
    Stage stage() const;
    // The construct that a diagnostic is about. Nothing for one in the options' macros or preamble.
    std::optional<TextRange> rangeOf(const Location& location) const;
    std::vector<Fix> fixes(const Diagnostic& diagnostic) const;

    // The rest is sorted out when it is first asked for, so that diagnostics alone cost no more than a
    // compile.
    const std::vector<Symbol>& symbols() const;
    const std::vector<Occurrence>& occurrences() const; // By file and position.
    // The one that holds the offset, or ends there.
    const Occurrence* occurrenceAt(uint32_t file, uint32_t offset) const;
    Description describe(const Occurrence& occurrence) const;
    // The whole of the symbol's definition, with its body.
    std::optional<TextRange> extentOf(SymbolId symbol) const;
    // Where the word is written and yet no occurrence: in skipped regions, unused macros and templates, and
    // statements with errors.
    std::vector<TextRange> unresolvedWords(std::string_view word) const;
    std::vector<TextRange> scopes() const; // Bodies and blocks, with their braces.
    std::vector<TextRange> skippedRegions() const;
    std::vector<Inclusion> inclusions() const;

    // For the request's cursor. Completions are all that fit the place, whatever has been typed of the word.
    std::vector<Completion> completions() const;
    std::optional<PartialHeaderName> partialHeaderName() const;
    std::optional<EnclosingCall> enclosingCall() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace shale
