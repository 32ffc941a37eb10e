// Drives the pipeline as a compile does, and preprocesses the copies again to show a macro's expansion.
#include "Library/Index/Compilation.h"

#include "Library/Pipeline/StagePragmas.h"
#include "Library/Pipeline/Translation.h"

#include <shale/Shale.h>

namespace shale::indexing {
namespace {

Options optionsForIndex(Options options, const IndexRequest& request) {
    options.stopsAtFirstError = false;
    options.compilesOnly |= request.isHeader;
    options.warnsOfLikelyMistakes &= !request.cursor;
    return options;
}

// Answers as the includer did, with another text for one file.
template <class Answer>
class ReplayedIncludes final : public core::IncludeResolver {
public:
    explicit ReplayedIncludes(Answer answer) : answer_(answer) {}
    std::optional<core::SourceText> resolve(const Request& request) override { return answer_(request); }

private:
    Answer answer_;
};

std::string onOneLine(std::string_view text) {
    std::string line;
    for (const char c : text) {
        const bool isSpace = c == ' ' || c == '\n';
        if (!isSpace || (!line.empty() && line.back() != ' '))
            line += isSpace ? ' ' : c;
    }
    return line.substr(0, line.find_last_not_of(' ') + 1);
}

} // namespace

IndexedCompile::IndexedCompile(const Source& source, const Options& options, const IndexRequest& request)
    : options_(optionsForIndex(options, request)), request_(request), language_(source.language),
      name_(source.name), preamble_(pipeline::makePreamble(options)), build_(source.stage, options_) {
    try {
        run(source);
    } catch (const std::bad_alloc&) {
        rows_ = {};
        module_ = nullptr;
        pipeline::reportOutOfMemory(diagnostics_);
    }
    options_.includer = nullptr;
    listFiles();
}

void IndexedCompile::run(const Source& source) {
    context().index = &rows_;
    if (request_.cursor)
        rows_.cursor.marker = context().names.intern(MarkerWord);
    text_ = copyOf(name_, source.text);
    const core::SourceText text{name_, text_};
    pipeline::StagePragmas pragmas;
    const bool isSound =
        build_.parse(language_,
                     {{&text, 1},
                      preamble_,
                      options_.includer ? static_cast<core::IncludeResolver*>(this) : nullptr,
                      source.stageOrigin == StageOrigin::Given ? nullptr : &pragmas},
                     diagnostics_);
    context().index = nullptr;
    stageByPragma_ = pragmas.stage();
    module_ = rows_.builtIns ? &build_.module() : nullptr;
    if (!isSound || request_.isHeader || request_.cursor)
        return;
    const std::array stages{&build_};
    isMapped_ =
        pipeline::linkStages(stages, options_, diagnostics_) && pipeline::mapStages(stages, diagnostics_);
    // Some faults show only as code is emitted, such as a feature that the target lacks.
    if (std::vector<uint32_t> words; isMapped_ && options_.target.client != Client::None)
        build_.generate({}, words, diagnostics_);
}

std::string IndexedCompile::copyOf(std::string_view name, std::string_view bytes) {
    if (!request_.cursor || request_.cursor->file != name)
        return std::string(bytes);
    std::string text = decodeText(bytes);
    marking_ = mark(text, *request_.cursor, language_);
    rows_.cursor.place = marking_.place.value_or(Marking::Place::Macro);
    return text;
}

std::optional<core::SourceText> IndexedCompile::resolve(const Request& request) {
    std::optional<Includer::File> file = includes_.ask(*options_.includer, request);
    if (!file)
        return std::nullopt;
    const auto [header, isNew] = headers_.try_emplace(std::move(file->name));
    if (isNew)
        header->second = {copyOf(header->first, file->text), std::move(file->identity)};
    answers_.try_emplace({std::string(request.includer), std::string(request.header), request.angled},
                         header);
    return core::SourceText{header->first, header->second.text, header->second.identity};
}

void IndexedCompile::listFiles() {
    for (const core::SourceFile* file : context().sources.files()) {
        std::optional<uint32_t>& number = fileOfReading_.emplace_back();
        if (file->stringNumber < 0)
            continue;
        const auto [known, isNew] =
            fileNumbers_.try_emplace(file->name, static_cast<uint32_t>(files_.size()));
        if (isNew)
            files_.push_back({file->name, file->text});
        // A header may have the source's name and another text.
        if (files_[known->second].text.size() == file->text.size())
            number = known->second;
    }
    if (files_.empty())
        files_.push_back({name_, {}});
}

bool IndexedCompile::hasFinalBindings() const {
    const Mapping& mapping = options_.mapping;
    return isMapped_ || (mapping.shifts.empty() && mapping.registerShifts.empty() &&
                         mapping.registerBindings.empty() && mapping.defaultSets.empty());
}

std::optional<uint32_t> IndexedCompile::findFile(std::string_view name) const {
    const auto found = fileNumbers_.find(name);
    return found == fileNumbers_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<TextRange> IndexedCompile::rangeAt(core::SourceLoc loc, size_t length) {
    loc = context().sources.written(loc);
    const core::SourceFile* file = context().sources.fileOf(loc);
    const std::optional<uint32_t> number = file ? fileOfReading_[file->index] : std::nullopt;
    if (!number)
        return std::nullopt;
    const size_t begin = std::min<size_t>(loc.offset - file->start.offset, file->text.size());
    return TextRange{*number, static_cast<uint32_t>(begin),
                     static_cast<uint32_t>(begin + std::min(length, file->text.size() - begin))};
}

std::string_view IndexedCompile::textOf(TextRange range) const {
    return files_[range.file].text.substr(range.begin, range.end - range.begin);
}

const Outline& IndexedCompile::outline(uint32_t file) {
    return outlines_.try_emplace(file, files_[file].text, language_).first->second;
}

std::string IndexedCompile::expansionOf(TextRange range) {
    const IndexedFile& file = files_[range.file];
    const std::string fence = ' ' + std::string(MarkerWord) + ' ';
    const std::string fenced = std::string(file.text).insert(range.end, fence).insert(range.begin, fence);
    ReplayedIncludes includes([&](const Request& request) -> std::optional<core::SourceText> {
        const auto answer =
            answers_.find({std::string(request.includer), std::string(request.header), request.angled});
        if (answer == answers_.end())
            return std::nullopt;
        const auto& [name, header] = *answer->second;
        return core::SourceText{name, name == file.name ? fenced : header.text, header.identity};
    });
    const core::SourceText text{name_, range.file == 0 ? fenced : text_};
    std::string printed;
    pipeline::Log ignored;
    pipeline::StageBuild(stage(), options_)
        .preprocess(language_, {{&text, 1}, preamble_, &includes}, printed, ignored);
    const size_t opening = printed.find(MarkerWord);
    const size_t begin = opening + MarkerWord.size();
    const size_t end = opening == printed.npos ? opening : printed.find(MarkerWord, begin);
    return end == printed.npos ? std::string()
                               : onOneLine(std::string_view(printed).substr(begin, end - begin));
}

} // namespace shale::indexing
