// Replaces calls by the bodies of their functions. Callers go first, and the scan of a caller runs on through
// what it has just taken in, so each instruction of the result is copied once however deep the calls nest.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/DebugOpcodes.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Cloner.h"
#include "SPIRV/Optimize/Passes/InlinePlan.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// A block that is yet to be scanned for calls.
struct Site {
    Inst* label;
    uint32_t depth;
    bool isInContinue;
    bool isLoopHeader;
};

class Inliner {
public:
    Inliner(Program& program, std::vector<PlannedFunction> plan)
        : program_(program), plan_(std::move(plan)), cloner_(program), states_(plan_.size()) {}

    void run(std::span<Function* const> calleesFirst);

private:
    struct State {
        bool isPrepared = false;
        bool isStillNamed = false;
        uint32_t depth = 0;
    };

    void expand(Function& caller);
    void scan(Site site);
    bool canInline(Function& callee, const Site& site);
    void inlineCall(Inst& call, Function& callee, const Site& site);
    SmallVector<Inst*, 16> bodyFor(Inst& call, Function& callee, const Site& site);
    void markInlinedAt(std::span<Inst* const> labels, const Inst& call);

    Program& program_;
    std::vector<PlannedFunction> plan_;
    Cloner cloner_;
    std::vector<State> states_;
    Function* caller_ = nullptr;
    SmallVector<Site, 16> pending_;
    bool hasNewBlocks_ = false;
};

bool Inliner::canInline(Function& callee, const Site& site) {
    const PlannedFunction& planned = plan_[callee.definition->next];
    if (!planned.isInlined || site.isLoopHeader || (site.isInContinue && planned.leavesShader))
        return false;
    State& state = states_[callee.definition->next];
    if (!std::exchange(state.isPrepared, true)) {
        unifyReturns(program_, callee);
        state.depth = std::ranges::max(callee.blocks, {}, &Block::depth).depth;
    }
    return site.depth + state.depth < limits::ControlFlowNesting;
}

// The callee's own blocks or copies of them, in its order, with the arguments for the parameters.
SmallVector<Inst*, 16> Inliner::bodyFor(Inst& call, Function& callee, const Site& site) {
    const bool moves = plan_[callee.definition->next].isUsedOnce;
    for (size_t i = 0; i < callee.parameters.size(); ++i) {
        Inst& parameter = *callee.parameters[i];
        Inst& argument = program_.operand(call, i + 1);
        if (argument.block != 0)
            argument.traits.add(parameter.traits & Trait::NonUniform);
        moves ? program_.replace(parameter, argument) : cloner_.map(parameter, argument);
    }
    for (Inst* original : callee.variables) {
        Inst& variable = moves ? *original : program_.clone(*original);
        cloner_.map(*original, variable);
        variable.block = caller_->entry->id;
        caller_->variables.push_back(&variable);
        // Each call has fresh variables. Saying so spares them phis in the loops around the call.
        if (site.depth != 0)
            program_.emit(call, Op::Store, 0,
                          {variable.id, undefined(program_, pointeeOf(program_, variable).id).id});
    }
    if (!moves)
        cloner_.cloneBlocks(callee.blocks, [](const Inst&) { return true; });
    SmallVector<Inst*, 16> labels;
    for (const Block& block : callee.blocks)
        labels.push(moves ? block.label : &cloner_.copyOf(*block.label));
    return labels;
}

void Inliner::markInlinedAt(std::span<Inst* const> labels, const Inst& call) {
    const Origin site = program_.origins[call.origin];
    if (site.scope == 0 || site.line == 0)
        return;
    const Inst& line = program_[site.line];
    const uint32_t operands[] = {program_.debugSet, word(DebugOpcode::InlinedAt),
                                 line.operands[DebugLineNumberAt], site.scope, site.inlinedAt};
    const Id record =
        program_.addGlobal(Op::ExtInst, line.type, Words(operands, site.inlinedAt != 0 ? 5 : 4)).id;
    uint32_t lastOriginal = 0;
    for (const Inst* label : labels) {
        for (Inst& inst : program_.instructionsOf(*label)) {
            if (inst.origin == 0)
                continue;
            if (const Origin original = program_.origins[inst.origin];
                std::exchange(lastOriginal, inst.origin) != inst.origin)
                program_.origins.push_back({original.line, original.scope, record});
            inst.origin = static_cast<uint32_t>(program_.origins.size() - 1);
        }
    }
}

// The callee's first block joins the code before the call, and the block that returns takes the code after.
void Inliner::inlineCall(Inst& call, Function& callee, const Site& site) {
    const SmallVector<Inst*, 16> labels = bodyFor(call, callee, site);
    markInlinedAt(labels, call);
    Inst* last = nullptr;
    Inst* result = nullptr;
    for (size_t i = 0; i < labels.size(); ++i) {
        if (Inst& terminator = program_.terminatorOf(*labels[i]); isReturn(terminator)) {
            last = labels[i];
            result = terminator.is(Op::ReturnValue) ? &program_.operand(terminator, 0) : nullptr;
            program_.remove(terminator);
        }
        const Block& block = callee.blocks[i];
        if (i != 0)
            pending_.push({labels[i], site.depth + block.depth, site.isInContinue || block.isInContinue,
                           block.isLoopHeader()});
    }
    Inst& first = *labels[0];
    if (last != &first) {
        hasNewBlocks_ = true;
        // After a callee that never returns, the rest goes to a block that nothing reaches.
        Inst& rest = last ? *last : program_.makeLabel();
        program_.splice(rest, program_[call.next], program_.terminatorOf(*site.label));
    }
    if (first.next != first.id)
        program_.splice(call, program_[first.next], program_.terminatorOf(first));
    program_.replace(first, *site.label);
    if (program_.typeOf(call).is(Op::TypeVoid))
        program_.remove(call);
    else
        program_.replace(call, result ? *result : undefined(program_, call.type));
}

// Splicing does not tell instructions their new block, which would make many calls in one block quadratic.
// They learn it here, and so do the phis that name a block whose terminator has moved.
void Inliner::scan(Site site) {
    Inst& label = *site.label;
    for (Inst* inst = &program_[label.next]; inst != &label; inst = &program_[inst->next]) {
        if (inst->is(Op::FunctionCall)) {
            Function& callee = *program_.functionOf(program_.operand(*inst, 0));
            inst->block = label.id;
            if (canInline(callee, site)) {
                Inst& before = program_[inst->previous];
                inlineCall(*inst, callee, site);
                inst = &before;
                continue;
            }
            states_[callee.definition->next].isStillNamed = true;
        }
        const Id formerId = std::exchange(inst->block, label.id);
        if (inst->next != label.id)
            continue;
        if (const Inst& formerBlock = program_.resolve(formerId); &formerBlock != &label)
            forEachTarget(program_, *inst, [&](const Inst& target, size_t) {
                renamePredecessor(program_, target, formerBlock, label);
            });
    }
}

void Inliner::expand(Function& caller) {
    caller_ = &caller;
    hasNewBlocks_ = false;
    for (const Block& block : caller.blocks)
        pending_.push({block.label, block.depth, block.isInContinue, block.isLoopHeader()});
    while (!pending_.empty())
        scan(pending_.pop());
    if (hasNewBlocks_)
        analyzeControlFlow(program_, caller);
}

void Inliner::run(std::span<Function* const> calleesFirst) {
    for (size_t i = calleesFirst.size(); i-- > 0;) {
        Function& function = *calleesFirst[i];
        State& state = states_[function.definition->next];
        state.isStillNamed |= plan_[function.definition->next].staysAnyway;
        if (!state.isStillNamed || !function.entry)
            continue;
        expand(function);
    }
    for (size_t index = 0; index < states_.size(); ++index)
        if (!states_[index].isStillNamed)
            program_.functions[index] = {};
}

} // namespace

bool inlineCalls(Program& program, Inlining policy) {
    if (program.functions.size() == 1)
        return true;
    const std::vector<Function*> order = calleesFirst(program);
    std::optional<std::vector<PlannedFunction>> plan = planInlining(program, order, policy);
    if (plan)
        Inliner(program, std::move(*plan)).run(order);
    return plan.has_value();
}

} // namespace shale::core::ssa
