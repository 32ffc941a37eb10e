// Warnings by DXC's names, and what '#pragma dxc diagnostic' makes of them from one place in the source on.
#pragma once

#include "glslang/Support/Source.h"

#include <string>

namespace shale::core {

// The ids that one of DXC's groups of warnings stands for. The name itself is always among them.
std::vector<std::string> warningIdsOf(std::string_view name);

// The changes come in the order in which the preprocessor meets them.
class WarningPragmas {
public:
    enum class Grade : uint8_t { AsByOptions, Ignored, Warning, Error };

    void set(SourceLoc from, std::string_view name, Grade grade);
    void push() { saved_.push_back(changes_.size()); }
    void pop(SourceLoc from);

    Grade gradeAt(const SourceManager& sources, SourceLoc loc, std::string_view id) const;

private:
    struct Change {
        SourceLoc from;
        std::vector<std::string> ids;
        Grade grade;
        size_t previous; // One more than the index of the change that decides the other ids; 0 for none.
    };

    std::vector<Change> changes_;
    std::vector<size_t> saved_;
};

} // namespace shale::core
