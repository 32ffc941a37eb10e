// The native interface to the index.
#include "Library/Index/Answers.h"

#include <algorithm>

namespace shale {
namespace {

using indexing::IndexedCompile;

size_t countErrors(const IndexedCompile& compile) {
    return static_cast<size_t>(
        std::ranges::count(compile.diagnostics(), Severity::Error, &Diagnostic::severity));
}

// Then the errors have nothing to do with the stage: a message about what a stage lacks names that stage.
bool failAlike(const IndexedCompile& left, const IndexedCompile& right) {
    return std::ranges::equal(left.diagnostics(), right.diagnostics(), {}, &Diagnostic::message,
                              &Diagnostic::message);
}

std::unique_ptr<IndexedCompile> compileForBestStage(Source source, const Options& options,
                                                    IndexRequest request) {
    auto best = std::make_unique<IndexedCompile>(source, options, request);
    if (const std::optional<Stage> named = best->stageByPragma()) {
        if (*named == source.stage && !request.isHeader)
            return best;
        source.stage = *named;
        request.isHeader = false;
        return std::make_unique<IndexedCompile>(source, options, request);
    }
    if (!request.isHeader || request.cursor || source.language != Language::Glsl)
        return best;
    using enum Stage;
    const Stage first = source.stage;
    for (const Stage stage : {Fragment, Vertex, Compute, RayGeneration, ClosestHit, AnyHit, Intersection,
                              Mesh, Task, Geometry, TessControl, TessEvaluation}) {
        if (countErrors(*best) == 0)
            break;
        if (stage == first)
            continue;
        source.stage = stage;
        auto other = std::make_unique<IndexedCompile>(source, options, request);
        if (failAlike(*best, *other))
            break;
        if (countErrors(*other) < countErrors(*best))
            best = std::move(other);
    }
    return best;
}

// A header that is read twice gives each range twice.
std::vector<TextRange> rangesOf(IndexedCompile& compile, std::span<const core::SourceIndex::Span> spans) {
    std::vector<TextRange> ranges;
    for (const auto& [begin, end] : spans) {
        const std::optional<TextRange> first = compile.rangeAt(begin, 0);
        const std::optional<TextRange> last = compile.rangeAt(end, 0);
        if (first && last && first->file == last->file && first->begin < last->end)
            ranges.push_back({first->file, first->begin, last->end});
    }
    const auto order = [](const TextRange& range) { return std::tuple(range.file, range.begin, range.end); };
    std::ranges::sort(ranges, {}, order);
    ranges.erase(std::ranges::unique(ranges, {}, order).begin(), ranges.end());
    return ranges;
}

auto firstEndingAtOrAfter(const std::vector<Occurrence>& occurrences, uint32_t file, uint32_t offset) {
    return std::ranges::lower_bound(occurrences, std::pair(file, offset), {}, [](const Occurrence& one) {
        return std::pair(one.range.file, one.range.end);
    });
}

} // namespace

class Index::State {
public:
    explicit State(std::unique_ptr<IndexedCompile> compile) : compile_(std::move(compile)) {}

    IndexedCompile& compile() const { return *compile_; }
    indexing::SymbolTable& declarations() { return table_ ? *table_ : table_.emplace(*compile_); }
    const indexing::SymbolTable& table() {
        declarations().addUses();
        return declarations();
    }

private:
    std::unique_ptr<IndexedCompile> compile_;
    std::optional<indexing::SymbolTable> table_;
};

Index::Index(const Source& source, const Options& options, const IndexRequest& request)
    : state_(std::make_unique<State>(compileForBestStage(source, options, request))) {}
Index::Index(Index&&) noexcept = default;
Index& Index::operator=(Index&&) noexcept = default;
Index::~Index() = default;

const std::vector<Diagnostic>& Index::diagnostics() const {
    return state_->compile().diagnostics();
}

const std::vector<IndexedFile>& Index::files() const {
    return state_->compile().files();
}

Stage Index::stage() const {
    return state_->compile().stage();
}

std::optional<TextRange> Index::rangeOf(const Location& location) const {
    const std::optional<uint32_t> file =
        location.stringNumber < 0 ? std::nullopt : state_->compile().findFile(location.trueFile);
    if (!file)
        return std::nullopt;
    const auto size = static_cast<uint32_t>(files()[*file].text.size());
    const uint32_t begin = std::min({location.begin.offset, location.offset, size});
    return TextRange{*file, begin, std::clamp(location.end.offset, begin, size)};
}

std::vector<Fix> Index::fixes(const Diagnostic& diagnostic) const {
    return indexing::listFixes(state_->compile(), diagnostic);
}

const std::vector<Symbol>& Index::symbols() const {
    return state_->table().symbols();
}

const std::vector<Occurrence>& Index::occurrences() const {
    return state_->table().occurrences();
}

const Occurrence* Index::occurrenceAt(uint32_t file, uint32_t offset) const {
    const std::vector<Occurrence>& all = occurrences();
    const auto found = firstEndingAtOrAfter(all, file, offset);
    return found != all.end() && found->range.file == file && found->range.begin <= offset ? &*found
                                                                                           : nullptr;
}

Description Index::describe(const Occurrence& occurrence) const {
    return indexing::describe(state_->compile(), state_->table(), occurrence);
}

std::optional<TextRange> Index::extentOf(SymbolId symbol) const {
    const Symbol& declared = symbols()[symbol];
    if (!declared.definition)
        return std::nullopt;
    return state_->compile()
        .outline(declared.definition->file)
        .declarationAround(*declared.definition, declared.kind);
}

std::vector<TextRange> Index::unresolvedWords(std::string_view word) const {
    // HLSL's [patchconstantfunc] names a function in a string.
    const std::string quoted = '"' + std::string(word) + '"';
    std::vector<TextRange> places;
    for (uint32_t file = 0; file < files().size(); ++file) {
        if (files()[file].text.find(word) == std::string_view::npos)
            continue;
        const indexing::Outline& outline = state_->compile().outline(file);
        for (size_t i = 0; i < outline.tokens().size(); ++i)
            if (const indexing::WrittenToken& token = outline.tokens()[i];
                (outline.spelling(i) == word || outline.spelling(i) == quoted) &&
                !occurrenceAt(file, token.end))
                places.push_back({file, token.begin, token.end});
    }
    return places;
}

std::vector<TextRange> Index::scopes() const {
    return rangesOf(state_->compile(), state_->compile().rows().scopes);
}

std::vector<TextRange> Index::skippedRegions() const {
    std::vector<TextRange> regions = rangesOf(state_->compile(), state_->compile().rows().skipped);
    // One reading of a header may skip what another takes. The macros in an '#elif' do not show that.
    const std::vector<Occurrence>& all = occurrences();
    std::erase_if(regions, [&](const TextRange& region) {
        return std::any_of(firstEndingAtOrAfter(all, region.file, region.begin),
                           firstEndingAtOrAfter(all, region.file, region.end), [&](const Occurrence& one) {
                               return one.declares || symbols()[one.symbol].kind != SymbolKind::Macro;
                           });
    });
    return regions;
}

std::vector<Inclusion> Index::inclusions() const {
    IndexedCompile& compile = state_->compile();
    std::vector<Inclusion> found;
    for (const core::SourceIndex::Inclusion& row : compile.rows().inclusions) {
        const std::optional<uint32_t> file = row.file.empty() ? std::nullopt : compile.findFile(row.file);
        const std::vector<TextRange> header = rangesOf(compile, {&row.header, 1});
        if (file && !header.empty())
            found.push_back({header[0], *file});
    }
    return found;
}

std::vector<Completion> Index::completions() const {
    return indexing::listCompletions(state_->compile(), state_->declarations());
}

std::optional<PartialHeaderName> Index::partialHeaderName() const {
    return state_->compile().marking().header;
}

std::optional<EnclosingCall> Index::enclosingCall() const {
    return indexing::findEnclosingCall(state_->compile(), state_->declarations());
}

} // namespace shale
