// Turns locations back into files, lines and spellings.
#include "glslang/Support/Source.h"

#include <algorithm>

namespace shale::core {
namespace {

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

size_t operatorLength(std::string_view text) {
    if (text.starts_with("<<=") || text.starts_with(">>="))
        return 3;
    if (text.size() < 2)
        return text.size();
    const bool doubled = text[0] == text[1] && std::string_view("+-<>&|^:#").find(text[0]) != text.npos;
    const bool withEquals = text[1] == '=' && std::string_view("+-*/%<>=!&|^").find(text[0]) != text.npos;
    return doubled || withEquals ? 2 : 1;
}

int wrappingAdd(int left, int64_t right) {
    return static_cast<int>(static_cast<uint32_t>(left + right));
}

} // namespace

const SourceFile* SourceManager::addFile(std::string_view name, std::string_view text, int stringNumber,
                                         SourceLoc includedFrom) {
    if (text.size() >= FirstExpansion - nextOffset_)
        return nullptr;
    const auto* file =
        arena_.make<SourceFile>(arena_.copyText(name), text, stringNumber, SourceLoc{nextOffset_},
                                includedFrom, static_cast<uint32_t>(files_.size()));
    // One more than the size, so that the end of the file has a location too.
    nextOffset_ += static_cast<uint32_t>(text.size()) + 1;
    files_.push_back(file);
    renumberings_.emplace_back();
    return file;
}

void SourceManager::renumber(SourceLoc from, int line, std::string_view name, int stringNumber) {
    const SourceFile* file = fileOf(from);
    const int shift = wrappingAdd(line, -int64_t{physicalLineIndex(*file, from)} - 1);
    auto& changes = renumberings_[file->index];
    changes.push(arena_, {from, shift, arena_.copyText(name), stringNumber});
    // Only the starts of later source strings are recorded ahead of their turn.
    for (size_t i = changes.size() - 1; i > 0 && changes[i - 1].from.offset >= from.offset; --i)
        std::swap(changes[i - 1], changes[i]);
}

void SourceManager::rename(const SourceFile& file, std::string_view name) {
    auto* renamed = arena_.make<SourceFile>(file);
    renamed->name = arena_.copyText(name);
    files_[file.index] = renamed;
}

const SourceFile* SourceManager::fileOf(SourceLoc loc) const {
    const auto after =
        std::upper_bound(files_.begin(), files_.end(), written(loc).offset,
                         [](uint32_t offset, const SourceFile* file) { return offset < file->start.offset; });
    return after == files_.begin() ? nullptr : after[-1];
}

uint32_t SourceManager::physicalLineIndex(const SourceFile& file, SourceLoc loc) const {
    if (file.lineStarts.empty()) {
        std::vector<uint32_t> starts{0};
        for (size_t at = file.text.find('\n'); at != file.text.npos; at = file.text.find('\n', at + 1))
            starts.push_back(static_cast<uint32_t>(at + 1));
        file.lineStarts = arena_.copy(starts);
    }
    const auto after =
        std::upper_bound(file.lineStarts.begin(), file.lineStarts.end(), loc.offset - file.start.offset);
    return static_cast<uint32_t>(after - file.lineStarts.begin() - 1);
}

SourcePosition SourceManager::decode(SourceLoc loc) const {
    loc = written(loc);
    const SourceFile* file = fileOf(loc);
    if (!file)
        return {};
    const uint32_t lineIndex = physicalLineIndex(*file, loc);
    const uint32_t lineStart = file->lineStarts[lineIndex];
    const size_t lineEnd =
        lineIndex + 1 < file->lineStarts.size() ? file->lineStarts[lineIndex + 1] - 1 : file->text.size();
    SourcePosition position{.file = file,
                            .name = file->name,
                            .stringNumber = file->stringNumber,
                            .line = static_cast<int>(lineIndex + 1),
                            .column = static_cast<int>(loc.offset - file->start.offset - lineStart + 1),
                            .lineText = file->text.substr(lineStart, lineEnd - lineStart)};

    const auto& changes = renumberings_[file->index];
    const Renumbering* after = std::upper_bound(
        changes.begin(), changes.end(), loc.offset,
        [](uint32_t offset, const Renumbering& change) { return offset < change.from.offset; });
    if (after != changes.begin()) {
        position.name = after[-1].name;
        position.stringNumber = after[-1].stringNumber;
        position.line = wrappingAdd(position.line, after[-1].lineShift);
    }
    return position;
}

std::string_view SourceManager::spellingAt(SourceLoc loc) const {
    constexpr size_t LongestSpelling = 128;
    loc = written(loc);
    const SourceFile* file = fileOf(loc);
    if (!file || loc.offset - file->start.offset >= file->text.size())
        return {};
    const std::string_view rest = file->text.substr(loc.offset - file->start.offset, LongestSpelling);
    if (rest[0] <= ' ' || rest[0] > '~')
        return {};
    const bool number = rest[0] >= '0' && rest[0] <= '9';
    size_t length = 0;
    while (length < rest.size() && (isWordCharacter(rest[length]) || (number && rest[length] == '.')))
        ++length;
    return rest.substr(0, length != 0 ? length : operatorLength(rest));
}

} // namespace shale::core
