// Sparse conditional constant propagation (Wegman and Zadeck, 1991). It assumes that a value is constant and
// that a block cannot run until it finds otherwise, and so sees what a single walk cannot:
//
//     bool failed = false;
//     for (...) { if (failed) failed = check(); }      // `failed` stays false
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Uses.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "SPIRV/Optimize/Simplify/Evaluate.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Everything else that is constant has been folded already. A phi that is stepped on each trip, as a counter
// or a sum is, is not worth the analysis.
bool hasCandidatePhi(const Program& program, const Function& function) {
    bool hasOne = false;
    for (const Block& block : function.blocks) {
        if (!block.isLoopHeader() || block.predecessors.size() != 2)
            continue;
        forEachPhi(program, *block.label, [&](const Inst& phi) {
            const Inst& next = incomingValue(program, phi, *function.blocks[block.predecessors[1]].label);
            hasOne |=
                isConstant(incomingValue(program, phi, *function.blocks[block.predecessors[0]].label)) &&
                !next.is(Op::IAdd) && !next.is(Op::ISub) && !next.is(Op::FAdd);
        });
    }
    return hasOne;
}

class Propagator {
public:
    explicit Propagator(Program& program) : program_(program), uses_(program), values_(program.bound()) {}

    bool run(Function& function);

private:
    // The lattice is Unknown, then the id of a constant, then Varying.
    static constexpr Id Unknown = 0;
    static constexpr Id Varying = UINT32_MAX;

    Id valueOf(const Inst& inst) {
        if (inst.block == 0 || inst.is(Op::Variable) || inst.is(Op::FunctionParameter))
            return isConstant(inst) ? inst.id : Varying;
        return values_[inst.id];
    }
    bool canTake(uint32_t from, const Inst& target);
    Id evaluatePhi(const Inst& phi);
    Id evaluateComputation(const Inst& inst);
    void visitTerminator(const Inst& terminator);
    void visit(Inst& inst);

    Program& program_;
    Uses uses_;
    IdMap<Id> values_;
    const Function* function_ = nullptr;
    std::vector<bool> canRun_;
    SmallVector<Inst*, 32> pending_;
};

bool Propagator::canTake(uint32_t from, const Inst& target) {
    const Inst& terminator = program_.terminatorOf(*function_->blocks[from].label);
    if (!canRun_[from] || terminator.is(Op::Branch))
        return canRun_[from];
    const Id selector = valueOf(program_.operand(terminator, 0));
    return selector == Varying ||
           (selector != Unknown && &takenTarget(program_, terminator, program_[selector]) == &target);
}

Id Propagator::evaluatePhi(const Inst& phi) {
    Id result = Unknown;
    for (size_t i = 0; i < phi.count && result != Varying; i += 2) {
        const Id value = valueOf(program_.operand(phi, i));
        if (value != Unknown && value != result &&
            canTake(program_.operand(phi, i + 1).block, program_[phi.block]))
            result = result == Unknown ? value : Varying;
    }
    return result;
}

Id Propagator::evaluateComputation(const Inst& inst) {
    if (effectOf(program_, inst) == Effect::Any || inst.is(Op::Inline))
        return Varying;
    if (inst.is(Op::Select) && valueOf(program_.operand(inst, 0)) != Varying) {
        const Id condition = valueOf(program_.operand(inst, 0));
        if (condition == Unknown)
            return Unknown;
        if (const std::optional<ScalarBits> known = splatValue(program_, program_[condition]))
            return valueOf(program_.operand(inst, *known != 0 ? 1 : 2));
    }
    Id obstacle = Varying;
    const Inst* constant = evaluate(program_, inst, [&](const Inst& operand) {
        const Id value = valueOf(operand);
        obstacle = value == Unknown ? Unknown : obstacle;
        return value == Unknown || value == Varying ? nullptr : &program_[value];
    });
    return constant && isConstant(*constant) ? constant->id : obstacle;
}

void Propagator::visitTerminator(const Inst& terminator) {
    const uint32_t index = program_.blockIndexOf(terminator);
    for (const uint32_t successor : function_->blocks[index].successors) {
        const Inst& label = *function_->blocks[successor].label;
        if (!canTake(index, label))
            continue;
        const bool isFirst = !canRun_[successor];
        canRun_[successor] = true;
        for (Inst* inst = &program_[label.previous]; isFirst && inst != &label;
             inst = &program_[inst->previous])
            pending_.push(inst);
        if (!isFirst)
            forEachPhi(program_, label, [this](Inst& phi) { pending_.push(&phi); });
    }
}

void Propagator::visit(Inst& inst) {
    if (!canRun_[program_.blockIndexOf(inst)] || values_[inst.id] == Varying)
        return;
    if (inst.next == inst.block)
        return visitTerminator(inst);
    const Id value = inst.is(Op::Phi) ? evaluatePhi(inst) : evaluateComputation(inst);
    if (value == Unknown || value == values_[inst.id])
        return;
    values_[inst.id] = values_[inst.id] == Unknown ? value : Varying;
    uses_.forEach(inst, [this](Inst& user, size_t) { pending_.push(&user); });
}

bool Propagator::run(Function& function) {
    function_ = &function;
    canRun_.assign(function.blocks.size(), false);
    canRun_[0] = true;
    uses_.collect(function, [](const Inst& value) { return value.block != 0 && !value.is(Op::Label); });
    for (Inst& inst : program_.instructionsOf(*function.entry))
        visit(inst);
    while (!pending_.empty())
        visit(*pending_.pop());
    // The branches that this decides are folded by the next simplification.
    bool hasChanged = false;
    program_.forEachInstruction(function, [&](Inst& inst) {
        if (const Id value = values_[inst.id]; value != Unknown && value != Varying) {
            program_.replace(inst, program_[value]);
            hasChanged = true;
        }
    });
    return hasChanged;
}

} // namespace

bool propagateConstants(Program& program) {
    std::optional<Propagator> propagator;
    bool hasChanged = false;
    for (Function& function : program.functions) {
        if (!hasCandidatePhi(program, function))
            continue;
        if (!propagator)
            propagator.emplace(program);
        hasChanged |= propagator->run(function);
    }
    return hasChanged;
}

} // namespace shale::core::ssa
