// The open documents, and the index of each shader that one of them is checked in. Nothing is compiled until
// it is asked for.
#pragma once

#include "Server/Setup.h"
#include "Server/Text.h"

#include <map>
#include <shale/Index.h>

namespace shale::lsp {

// Files are known by their canonical paths.
using Texts = std::map<std::string, std::string>;

struct Document : SourceFile {
    std::string uri;
    std::string path;
    int64_t version = 0;
    std::string root; // The name of the shader that it was last checked in, which may be its own.
    std::optional<std::string> host; // A closed shader that includes it, once that has been looked for.
};

// One shader with its headers.
class Unit {
public:
    Unit(Setup setup, Index index, bool isLoneHeader, Encoding encoding);

    const Setup& setup() const { return setup_; }
    const Index& index() const { return index_; }
    // A header without the shader that would declare what it takes for granted.
    bool isLoneHeader() const { return isLoneHeader_; }
    const std::string& pathOf(uint32_t file) const { return paths_[file]; }
    std::optional<uint32_t> fileOf(const std::string& path) const;
    const LineMap& lines(uint32_t file);
    Json rangeOf(TextRange range) { return lines(range.file).rangeOf(range.begin, range.end); }

    bool isStale = false;
    bool isPublished = false;

private:
    Setup setup_;
    Index index_;
    bool isLoneHeader_;
    Encoding encoding_;
    std::vector<std::string> paths_;
    std::map<uint32_t, LineMap> lines_;
};

// A document within the unit that it is checked in.
struct View {
    Unit& unit;
    uint32_t file;

    const Index& index() const { return unit.index(); }
    uint32_t offsetOf(const Json& position) const { return unit.lines(file).offsetOf(position); }
};

class Workspace {
public:
    Encoding encoding = Encoding::Utf16;
    std::vector<std::string> folders;

    void open(const std::string& uri, std::string text, std::string languageId, int64_t version);
    void close(const std::string& uri);
    // The document that a request's parameters name. Throws if it is not open.
    Document& documentOf(const Json& params);
    void noteEdit(const std::string& path);
    void noteChangeOnDisk(const std::string& uri);
    std::map<std::string, Document>& documents() { return documents_; }

    View viewOf(Document& document);
    // Those of all open documents. Others are dropped.
    std::vector<Unit*> currentUnits();
    // Nothing for a header that is built in.
    std::optional<std::string> uriOf(const Unit& unit, uint32_t file) const;
    Json locationOf(Unit& unit, TextRange range) const;

    // One compile for a question about the cursor. It does not wait for the unit to be checked again.
    Index indexAtCursor(Document& document, const Json& position, IndexRequest::Cursor::Wanted wanted);
    // The unit as it would be with other texts.
    Index indexWith(const Unit& unit, const Texts& replacements) const;

private:
    std::optional<std::string> read(const std::string& name, const Texts& replacements) const;
    Index compile(const std::string& name, const Setup& setup, const IndexRequest& request,
                  const Texts& replacements = {}) const;
    Unit& unitOf(const std::string& name);
    std::string findRoot(Document& document);

    std::map<std::string, Document> documents_;
    std::map<std::string, Unit> units_; // By the shader's name.
};

} // namespace shale::lsp
