// The one notion of "live", which binding assignment, reflection and the emitter all read.
#pragma once

namespace shale::core {

struct Context;
struct Module;
struct Options;

// Reports recursion and calls to functions without a body, then sets Function::isLive and VariableFlag::Live
// on what the entry points reach. In a module that drops dead code only what outputs and side effects depend
// on is marked, down to statements and expressions. Run it once, after merging and before mapping.
void markLive(Context& context, Module& module, const Options& options);

} // namespace shale::core
