// Marks what outputs and side effects depend on, for a module that drops its dead code.
#pragma once

#include <span>

namespace shale::core {

struct Context;
struct Function;
struct Module;

// `calleesFirst` has every function that may run, each after those that it calls.
void markDemanded(Context& context, Module& module, std::span<Function* const> roots,
                  std::span<const Function* const> calleesFirst);

} // namespace shale::core
