// The passes. Each is close to linear and leaves the form valid. Those that return a bool say whether they
// changed something that another pass may profit from. Each file begins with what its pass does.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"
#include "SPIRV/Optimize/Optimize.h"

namespace shale::core::ssa {

// ---- Calls
// Leaves a function with at most one return, outside every construct. It comes before promotion: no value
// may be defined inside a loop or a switch and used after it.
void unifyReturns(Program& program, Function& function);

enum class Inlining : uint8_t { All, WhereSmaller };
// False if the calls that have to go, for the module to be legal, would make it pass SPIR-V's limits.
[[nodiscard]] bool inlineCalls(Program& program, Inlining policy);

// The functions that the entry points and exports need, each after those that it names.
std::vector<Function*> calleesFirst(Program& program);

// ---- Memory
void localizePrivateVariables(Program& program);
bool splitVariables(Program& program);
bool promoteVariables(Program& program);
bool forwardArrayCopies(Program& program);
bool narrowLoads(Program& program);

// ---- Values
// True if another run may find more.
bool simplify(Program& program);
bool propagateConstants(Program& program);
void removeDeadCode(Program& program);

// ---- Control flow
void simplifyControlFlow(Program& program);
bool convertIfs(Program& program);
struct Unrolling {
    bool whereAsked = false;
    bool forLegality = false;
};
// Of the outermost loops that qualify. `budget` is in instructions, and is reduced by what is made.
bool unrollLoops(Program& program, Unrolling policy, size_t& budget);
// The last pass over the blocks: the others cannot work on the shapes that it leaves.
void tightenControlFlow(Program& program);

// ---- Legality
// Before promotion, and after it.
void exposeHeldResources(Program& program);
bool resolveResources(Program& program);
// For flattened arrays, before promotion and after it. The budgets are in elements and in branches.
bool selectHeldElements(Program& program, size_t budget);
void branchOnResources(Program& program, size_t budget);
// Gives the place of the first, if there were any.
std::optional<SourceLoc> dropUnassignedUses(Program& program);
void propagateNonUniform(Program& program);
void limitMeshOutputs(Program& program);
void findFaults(Program& program, bool checksResources, std::vector<Fault>& faults);

// ---- The module
void pruneGlobals(Program& program, const Settings& settings, std::vector<Fault>& faults);
void settleCapabilities(Program& program, const Settings& settings);

} // namespace shale::core::ssa
