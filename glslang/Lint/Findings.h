// Holds the warnings back, to give them in source order, and once for all the instances of a template.
#pragma once

#include "glslang/AST/Context.h"

#include <vector>

namespace shale::core {

enum class Mistake : uint8_t { ReadBeforeSet, OutputUnset, ResultUnset, VariableUnused, Unreachable };

struct Finding {
    Mistake mistake;
    SourceLoc loc;
    const Name* name = nullptr;
    SourceLoc exit = {}; // For OutputUnset.
};
using Findings = std::vector<Finding>;

void reportFindings(Context& context, Findings findings);

} // namespace shale::core
