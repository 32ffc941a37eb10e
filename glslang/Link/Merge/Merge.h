// Merges the translation units of one stage.
#pragma once

#include <span>

namespace shale::core {

struct Context;
struct Module;
struct Options;

// Makes the first module the whole stage, and reports what the units disagree on. Declarations of later
// units stay in the tree and point to their originals through `mergedInto`.
void mergeUnits(Context& context, std::span<Module* const> units, const Options& options);

} // namespace shale::core
