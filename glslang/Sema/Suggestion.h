// "Did you mean": keeps the spelling that is closest to a misspelt name, among those that it is offered.
#pragma once

#include "glslang/Support/Diagnostics.h"

#include <string>

namespace shale::core {

// A search takes time for every name in the shader, and nobody reads far down a list of errors.
bool isWorthSuggesting(const Diagnostics& diagnostics);

class Suggestion {
public:
    explicit Suggestion(std::string_view misspelt);

    // A cheap test that every close spelling passes.
    bool mayBeClose(std::string_view spelling) const;
    void offer(std::string_view spelling);
    // Empty if nothing came close.
    const std::string& closest() const { return closest_; }
    // Adds a note to the last message, if anything came close.
    void report(Diagnostics& diagnostics, SourceLoc loc) const;

private:
    std::string_view misspelt_;
    size_t tolerance_;
    size_t distance_;
    std::string closest_;
};

} // namespace shale::core
