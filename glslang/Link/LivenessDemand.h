// Marks what outputs and side effects depend on, for a module that drops its dead code.
#pragma once

#include <span>

namespace shale::core {

struct Context;
struct Function;
struct Module;

struct Runnable {
    std::span<Function* const> roots;
    std::span<const Function* const> calleesFirst; // Every function that may run, after those that it calls.
    bool discardEnds;                              // Otherwise the invocation goes on as a helper.
};

void markDemanded(Context& context, Module& module, const Runnable& program);

} // namespace shale::core
