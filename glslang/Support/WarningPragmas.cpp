// A place is held against the pragmas in the order of reading, which goes into each included file.
#include "glslang/Support/WarningPragmas.h"

#include <algorithm>

namespace shale::core {
namespace {

constexpr std::pair<std::string_view, std::string_view> WarningGroups[] = {
    {"conversion", "hlsl-implicit-truncation"},
    {"ignored-attributes", "hlsl-unknown-attribute"},
    {"ignored-attributes", "attribute-ignored"},
    {"unknown-attributes", "hlsl-unknown-attribute"},
    {"attribute-statement", "attribute-ignored"},
    {"attribute-type", "attribute-ignored"},
    {"vk-ignored-features", "hlsl-uniform-initializer-ignored"},
    {"ignored-pragmas", "hlsl-unknown-matrix-packing"},
    {"unknown-pragmas", "hlsl-unknown-matrix-packing"},
    {"uninitialized", "unassigned-resource-used"},
    {"parameter-usage", "unset-output"},
    {"return-type", "no-return-value"},
    {"return-type", "missing-return"},
    {"#warnings", "warning-directive"},
};

// The offsets of the '#include's that lead to a place, outermost first, and then its own.
std::vector<uint32_t> pathTo(const SourceManager& sources, SourceLoc loc) {
    std::vector<uint32_t> path;
    for (; loc; loc = sources.fileOf(loc)->includedFrom)
        path.push_back(sources.written(loc).offset);
    std::ranges::reverse(path);
    return path;
}

} // namespace

std::vector<std::string> warningIdsOf(std::string_view name) {
    std::vector<std::string> ids{std::string(name)};
    for (const auto& [group, id] : WarningGroups)
        if (group == name)
            ids.emplace_back(id);
    return ids;
}

void WarningPragmas::set(SourceLoc from, std::string_view name, Grade grade) {
    changes_.push_back({from, warningIdsOf(name), grade, changes_.size()});
}

void WarningPragmas::pop(SourceLoc from) {
    if (saved_.empty())
        return;
    changes_.push_back({from, {}, Grade::AsByOptions, saved_.back()});
    saved_.pop_back();
}

WarningPragmas::Grade WarningPragmas::gradeAt(const SourceManager& sources, SourceLoc loc,
                                              std::string_view id) const {
    const std::vector<uint32_t> path = pathTo(sources, loc);
    const auto later = std::ranges::partition_point(
        changes_, [&](const Change& change) { return pathTo(sources, change.from) <= path; });
    for (auto next = static_cast<size_t>(later - changes_.begin()); next != 0;) {
        const Change& change = changes_[next - 1];
        if (std::ranges::count(change.ids, id) != 0 || std::ranges::count(change.ids, "everything") != 0)
            return change.grade;
        next = change.previous;
    }
    return Grade::AsByOptions;
}

} // namespace shale::core
