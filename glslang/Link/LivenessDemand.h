// Marks what outputs and side effects depend on, for a module that drops its dead code.
#pragma once

#include <span>

namespace shale::core {

struct Context;
struct Function;
struct Module;

// The call graph below `roots` has no cycle.
void markDemanded(Context& context, Module& module, std::span<Function* const> roots);

} // namespace shale::core
