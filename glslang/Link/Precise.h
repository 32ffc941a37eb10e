// Finds the arithmetic that 'precise' applies to.
#pragma once

namespace shale::core {

struct Context;
struct Module;

// Sets ExprFlag::Precise on every operation whose result flows into something declared precise.
// Run it after followCalls and before emission.
void propagatePrecise(Context& context, Module& module);

} // namespace shale::core
