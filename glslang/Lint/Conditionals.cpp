#include "glslang/Lint/Conditionals.h"

#include <algorithm>

namespace shale::core {
namespace {

bool isInWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

uint32_t firstAfter(const std::vector<uint32_t>& offsets, uint32_t offset) {
    const auto found = std::upper_bound(offsets.begin(), offsets.end(), offset);
    return found == offsets.end() ? UINT32_MAX : *found;
}

} // namespace

const Conditionals::Index& Conditionals::indexOf(std::string_view text) {
    const auto [entry, isNew] = indices_.try_emplace(text.data());
    Index& index = entry->second;
    bool followsHash = false;
    for (uint32_t at = 0; isNew && at < text.size();) {
        const uint32_t start = at;
        while (at < text.size() && isInWord(text[at]))
            ++at;
        if (at == start) {
            const char c = text[at++];
            followsHash = c == '#' || (followsHash && (c == ' ' || c == '\t'));
            continue;
        }
        const std::string_view word = text.substr(start, at - start);
        if (followsHash && (word.starts_with("if") || word.starts_with("el") || word == "endif"))
            index.directives.push_back(start);
        else
            index.words[word].push_back(start);
        followsHash = false;
    }
    return index;
}

Conditionals::Stretch Conditionals::afterDirective(SourceLoc from, SourceLoc to) {
    const SourceFile* file = sources_.fileOf(from);
    if (!file || file->text.empty())
        return {};
    const auto offsetOf = [&](SourceLoc loc) { return sources_.written(loc).offset - file->start.offset; };
    const Index& index = indexOf(file->text);
    return {&index, firstAfter(index.directives, offsetOf(from)),
            sources_.fileOf(to) == file ? offsetOf(to) : UINT32_MAX};
}

bool Conditionals::liesBetween(SourceLoc from, SourceLoc to) {
    const Stretch stretch = afterDirective(from, to);
    return stretch.begin < stretch.end;
}

bool Conditionals::mayHideMention(SourceLoc from, SourceLoc to) {
    const Stretch stretch = afterDirective(from, to);
    if (stretch.begin >= stretch.end)
        return false;
    const auto mentions = stretch.index->words.find(sources_.spellingAt(from));
    return mentions != stretch.index->words.end() &&
           firstAfter(mentions->second, stretch.begin) < stretch.end;
}

} // namespace shale::core
