// The recipes: which passes run, and in what order.
#include "SPIRV/Optimize/Optimize.h"

#include "SPIRV/Optimize/Form/Lift.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// An index that one round makes constant lets the next promote an array, whose elements may be indices too.
constexpr int MostScalarRounds = 4;
// One for each level of nested loops.
constexpr int MostUnrollingRounds = 8;

class Pipeline {
public:
    Pipeline(Program& program, const Settings& settings) : program_(program), settings_(settings) {}

    Outcome run(Inlining inlining);

private:
    // Debug builds check the form after each pass.
    template <class Pass, class... Arguments>
    auto apply(Pass pass, Arguments&&... arguments) {
        struct Check {
            Program& program;
            ~Check() { assert(!verify(program)); }
        } const check{program_};
        return pass(program_, std::forward<Arguments>(arguments)...);
    }

    bool optimizes() const { return settings_.recipe != Recipe::Legalize; }
    bool hasVariables() const;
    void scalarize();
    void unroll();
    void branchOnElements();
    void polish();

    Program& program_;
    const Settings& settings_;
};

bool Pipeline::hasVariables() const {
    return std::ranges::any_of(program_.functions,
                               [](const Function& function) { return !function.variables.empty(); });
}

// Takes values out of memory and simplifies them, while each helps the other.
void Pipeline::scalarize() {
    apply(promoteVariables);
    for (int round = 0; round < MostScalarRounds; ++round) {
        bool hasMore = apply(simplify);
        if (hasVariables()) {
            apply(splitVariables);
            hasMore |= apply(promoteVariables);
        }
        if (!hasMore)
            return;
    }
}

void Pipeline::unroll() {
    const Unrolling policy{.whereAsked = settings_.recipe == Recipe::Speed,
                           .forLegality = settings_.holdsResources};
    size_t budget = limits::UnrolledInstructions;
    for (int round = 0; round < MostUnrollingRounds && apply(unrollLoops, policy, budget); ++round)
        scalarize();
}

void Pipeline::branchOnElements() {
    if (!apply(selectHeldElements, limits::ResourceBranches))
        return;
    apply(removeDeadCode);
    scalarize();
    apply(branchOnResources, limits::ResourceBranches);
    apply(simplify);
}

void Pipeline::polish() {
    bool hasChanged = apply(narrowLoads);
    hasChanged |= apply(propagateConstants);
    apply(simplifyControlFlow);
    hasChanged |= apply(convertIfs);
    // Dead components have left operands undefined, which also simplifies.
    if (apply(simplify) && hasChanged)
        apply(simplify);
    apply(removeDeadCode);
}

Outcome Pipeline::run(Inlining inlining) {
    if (!apply(inlineCalls, inlining))
        return {.faults = {{Fault::Kind::TooMuchToInline}}};
    apply(localizePrivateVariables);
    if (settings_.holdsResources)
        apply(exposeHeldResources);
    scalarize();
    if (settings_.recipe == Recipe::Speed || settings_.holdsResources)
        unroll();
    if ((optimizes() || settings_.holdsResources) && hasVariables() && apply(forwardArrayCopies))
        scalarize();
    if (settings_.holdsResources && settings_.hasFlattenedArrays)
        branchOnElements();
    apply(removeDeadCode);
    if (settings_.holdsResources && apply(resolveResources)) {
        apply(simplify);
        apply(removeDeadCode);
    }
    if (optimizes())
        polish();
    Outcome outcome;
    if (settings_.holdsResources && settings_.toleratesUnassignedResources)
        outcome.unassignedUse = apply(dropUnassignedUses);
    if (outcome.unassignedUse)
        apply(removeDeadCode);
    apply(simplifyControlFlow);
    if (program_.hasCapability(spv::Capability::ShaderNonUniform))
        apply(propagateNonUniform);
    if (program_.hasCapability(spv::Capability::MeshShadingEXT))
        apply(limitMeshOutputs);
    if (optimizes())
        apply(tightenControlFlow);
    apply(pruneGlobals, settings_, outcome.faults);
    apply(settleCapabilities, settings_);
    findFaults(program_, settings_.holdsResources, outcome.faults);
    return outcome;
}

struct Attempt {
    Outcome outcome;
    size_t globalVariables = 0; // Those that the application or another stage sees.
    size_t capabilities = 0;
    bool keepsCalls = false;
};

Attempt attempt(std::vector<uint32_t> words, const Settings& settings, Inlining inlining) {
    Program program;
    Attempt result;
    std::vector<Fault>& faults = result.outcome.faults;
    lift(std::move(words), program);
    result.outcome = Pipeline(program, settings).run(inlining);
    if (!faults.empty())
        return result;
    for (const Inst* global : program.globals)
        result.globalVariables +=
            word(global->is(Op::Variable) && global->operands[0] != word(spv::StorageClass::Private));
    result.capabilities = program.capabilities.size();
    result.keepsCalls = std::ranges::any_of(program.functions, [](const Function& function) {
        return function.definition && !function.isEntryPoint;
    });
    std::vector<uint32_t> lowered = lower(program);
    if (lowered[spirv::BoundWord] > limits::IdBound)
        faults.push_back({Fault::Kind::TooManyIds});
    else
        result.outcome.words = std::move(lowered);
    return result;
}

} // namespace

Outcome optimize(std::vector<uint32_t> words, const Settings& settings) {
    if (settings.recipe != Recipe::Size)
        return attempt(std::move(words), settings, Inlining::All).outcome;
    // Only trying tells how much of a function falls away once it is inlined, and with it which resources
    // and capabilities.
    Attempt withCalls = attempt(words, settings, Inlining::WhereSmaller);
    if (withCalls.outcome.faults.empty() && !withCalls.keepsCalls)
        return std::move(withCalls.outcome);
    Attempt inlined = attempt(std::move(words), settings, Inlining::All);
    const bool needsTheSame = withCalls.globalVariables == inlined.globalVariables &&
                              withCalls.capabilities == inlined.capabilities;
    const bool prefersCalls = withCalls.outcome.faults.empty() && inlined.outcome.faults.empty() &&
                              withCalls.outcome.words.size() < inlined.outcome.words.size() &&
                              (!settings.dropsAllDeadResources || needsTheSame);
    return std::move(prefersCalls ? withCalls.outcome : inlined.outcome);
}

} // namespace shale::core::ssa
