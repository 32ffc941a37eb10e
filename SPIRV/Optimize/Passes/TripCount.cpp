#include "SPIRV/Optimize/Passes/TripCount.h"

#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Simplify/Evaluate.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// That a test or a counter may be computed from.
constexpr int MostInstructions = 32;

// The loop's own condition: its first exit, if that is in no selection and no 'continue' comes before it.
uint32_t findTest(const Program& program, const Function& function, uint32_t index) {
    const Block& header = function.blocks[index];
    const std::span<const uint32_t> exits = function.blocks[header.merge].predecessors;
    const auto isCondition = [&](uint32_t exit) {
        const Block& block = function.blocks[exit];
        return (exit == index || (block.construct == index && !block.isHeader())) &&
               program.terminatorOf(*block.label).is(Op::BranchConditional);
    };
    const auto test = std::ranges::find_if(exits, isCondition);
    if (test == exits.end())
        return NoBlock;
    const bool isSkipped =
        *test < header.continueTarget && function.blocks[header.continueTarget].predecessors[0] < *test;
    return isSkipped ? NoBlock : *test;
}

class Simulation {
public:
    Simulation(Program& program, const Function& function, const Block& header)
        : program_(program), header_(*header.label), before_(*function.blocks[header.predecessors[0]].label),
          latch_(*function.blocks[header.predecessors[1]].label) {}

    // In the current trip. Null if it is not constant.
    Inst* valueOf(Inst& inst) {
        room_ = MostInstructions;
        return compute(inst);
    }
    // False if a counter does not stay constant.
    bool advance();

private:
    struct Counter {
        const Inst* phi;
        Inst* value;
    };

    Inst* compute(Inst& inst);

    Program& program_;
    const Inst& header_;
    const Inst& before_;
    const Inst& latch_;
    SmallVector<Counter, 4> counters_; // The header's phis that the test depends on, found on the first trip.
    int room_ = 0;
};

Inst* Simulation::compute(Inst& inst) {
    if (isConstant(inst))
        return &inst;
    if (inst.is(Op::Phi) && inst.block == header_.id) {
        if (const Counter* known = std::ranges::find(counters_, &inst, &Counter::phi);
            known != counters_.end())
            return known->value;
        Inst& initial = incomingValue(program_, inst, before_);
        counters_.push({&inst, isConstant(initial) ? &initial : nullptr});
        return counters_.back().value;
    }
    if (--room_ < 0 || inst.block == 0 || inst.is(Op::Phi) || inst.is(Op::Inline) ||
        effectOf(program_, inst) == Effect::Any)
        return nullptr;
    return evaluate(program_, inst, [this](Inst& operand) { return compute(operand); });
}

bool Simulation::advance() {
    SmallVector<Inst*, 4> next;
    while (next.size() < counters_.size())
        next.push(valueOf(incomingValue(program_, *counters_[next.size()].phi, latch_)));
    for (size_t i = 0; i < next.size(); ++i)
        counters_[i].value = next[i];
    return std::ranges::count(next, nullptr) == 0;
}

} // namespace

std::optional<CountedLoop> countTrips(Program& program, const Function& function, uint32_t index,
                                      uint32_t mostTrips) {
    const Block& header = function.blocks[index];
    if (header.predecessors.size() != 2 || header.predecessors[1] <= index)
        return std::nullopt;
    const uint32_t test = findTest(program, function, index);
    if (test == NoBlock)
        return std::nullopt;
    const Inst& branch = program.terminatorOf(*function.blocks[test].label);
    const Block& merge = function.blocks[header.merge];
    Simulation simulation(program, function, header);
    for (uint32_t trips = 0; trips <= mostTrips; ++trips) {
        const Inst* condition = simulation.valueOf(program.operand(branch, 0));
        if (condition && &takenTarget(program, branch, *condition) == merge.label)
            return CountedLoop{index, test, trips};
        if (!condition || trips == mostTrips || !simulation.advance())
            break;
    }
    return std::nullopt;
}

bool waitsForSpecialization(const Program& program, const Function& function, uint32_t header) {
    const uint32_t test = findTest(program, function, header);
    if (test == NoBlock)
        return false;
    SmallVector<const Inst*, MostInstructions> inputs;
    inputs.push(&program.operand(program.terminatorOf(*function.blocks[test].label), 0));
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Inst& input = *inputs[i];
        if (input.is(Op::SpecConstant) || input.is(Op::SpecConstantComposite) || input.is(Op::SpecConstantOp))
            return true;
        if (input.block == 0 || input.is(Op::Label) || effectOf(program, input) > Effect::Guarded)
            continue;
        program.forEachOperand(input, [&](const Inst& operand, size_t) {
            if (inputs.size() < MostInstructions && std::ranges::count(inputs, &operand) == 0)
                inputs.push(&operand);
        });
    }
    return false;
}

} // namespace shale::core::ssa
