// One compile with an index attached, which keeps all that it has read.
#pragma once

#include "Library/Index/Marker.h"
#include "Library/Index/Outline.h"
#include "Library/Pipeline/IncludeStack.h"
#include "Library/Pipeline/StageBuild.h"

#include <map>

namespace shale::indexing {

class IndexedCompile final : private core::IncludeResolver {
public:
    IndexedCompile(const Source& source, const Options& options, const IndexRequest& request);
    IndexedCompile(const IndexedCompile&) = delete;
    IndexedCompile& operator=(const IndexedCompile&) = delete;
    ~IndexedCompile() = default;

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    const std::vector<IndexedFile>& files() const { return files_; }
    const core::SourceIndex& rows() const { return rows_; }
    const Marking& marking() const { return marking_; }
    core::Context& context() { return build_.context(); }
    Language language() const { return language_; }
    Stage stage() const { return build_.stage(); }
    std::optional<Stage> stageByPragma() const { return stageByPragma_; }
    // Null if nothing was parsed.
    const core::Module* module() const { return module_; }
    // Linking moves bindings as the options say, and it takes a shader without errors.
    bool hasFinalBindings() const;
    bool hasDescriptorSets() const { return options_.target.client == Client::Vulkan; }

    std::optional<uint32_t> findFile(std::string_view name) const;
    // Nothing for a place in the preamble.
    std::optional<TextRange> rangeAt(core::SourceLoc loc, size_t length);
    std::string_view textOf(TextRange range) const;
    const Outline& outline(uint32_t file);
    // What the preprocessor makes of a stretch of text, on one line. Empty if it is never read.
    std::string expansionOf(TextRange range);

private:
    struct Header {
        std::string text;
        std::string identity;
    };
    using Headers = std::map<std::string, Header, std::less<>>;
    // The includer's name, the header's and whether it is angled.
    using IncludeKey = std::tuple<std::string, std::string, bool>;

    std::optional<core::SourceText> resolve(const Request& request) override;
    std::string copyOf(std::string_view name, std::string_view bytes);
    void run(const Source& source);
    void listFiles();

    Options options_;
    IndexRequest request_;
    Language language_;
    std::string name_;
    std::string text_;
    std::string preamble_;
    Headers headers_;
    std::map<IncludeKey, Headers::const_iterator> answers_;
    pipeline::IncludeStack includes_;
    Marking marking_;

    core::SourceIndex rows_;
    pipeline::StageBuild build_;
    const core::Module* module_ = nullptr;
    bool isMapped_ = false;
    std::optional<Stage> stageByPragma_;
    std::vector<Diagnostic> diagnostics_;

    std::vector<IndexedFile> files_;
    std::map<std::string_view, uint32_t> fileNumbers_;
    std::vector<std::optional<uint32_t>> fileOfReading_; // By SourceFile::index.
    std::map<uint32_t, Outline> outlines_;
};

} // namespace shale::indexing
