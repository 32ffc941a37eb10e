// Ranks spellings by their edit distance.
#include "glslang/Sema/Suggestion.h"

#include "glslang/Support/Catalogue/Names.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace shale::core {
namespace {

// Edits that turn one spelling into the other. A change of letter case is free, and a swap of neighbours is
// one.
size_t editDistance(std::string_view from, std::string_view to) {
    const auto fold = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    std::vector<size_t> twoBack(to.size() + 1);
    std::vector<size_t> oneBack(to.size() + 1);
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= from.size(); ++i) {
        twoBack.swap(oneBack);
        oneBack.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            const size_t change = fold(from[i - 1]) == fold(to[j - 1]) ? 0 : 1;
            row[j] = std::min({oneBack[j] + 1, row[j - 1] + 1, oneBack[j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

bool isWorthSuggesting(const Diagnostics& diagnostics) {
    constexpr size_t MostMessages = 50;
    return diagnostics.all().size() <= MostMessages;
}

Suggestion::Suggestion(std::string_view misspelt)
    : misspelt_(misspelt), tolerance_(std::min<size_t>(misspelt.size() / 3, 3)), distance_(tolerance_) {}

bool Suggestion::mayBeClose(std::string_view spelling) const {
    constexpr size_t LongestMisspelling = 64;
    return misspelt_.size() <= LongestMisspelling && spelling.size() <= misspelt_.size() + tolerance_ &&
           misspelt_.size() <= spelling.size() + tolerance_ && spelling != misspelt_;
}

void Suggestion::offer(std::string_view spelling) {
    if (!mayBeClose(spelling))
        return;
    // A tie goes to the first in the alphabet, so that the order of the offers does not matter.
    const size_t distance = editDistance(misspelt_, spelling);
    if (distance < distance_ || (distance == distance_ && (closest_.empty() || spelling < closest_))) {
        closest_ = spelling;
        distance_ = distance;
    }
}

void Suggestion::report(Diagnostics& diagnostics, SourceLoc loc) const {
    if (!closest_.empty())
        diagnostics.report(loc, diag::DidYouMean, closest_);
}

} // namespace shale::core
