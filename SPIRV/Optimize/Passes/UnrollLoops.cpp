// Unrolls loops completely. The header stays, as a loop that never comes round, so that a 'break' in any copy
// still has its target; a copy that has a 'continue' is wrapped in a switch for the same reason. What is not
// needed of both is dissolved later.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Cloner.h"
#include "SPIRV/Optimize/Passes/Passes.h"
#include "SPIRV/Optimize/Passes/TripCount.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Whether an instruction is legal only with operands that unrolling may make constant.
bool needsConstants(const Program& program, const Inst& inst) {
    if (!isAccessChain(inst))
        return wantsConstantOffset(inst);
    bool isVariable = false;
    for (size_t i = 1; i < inst.count; ++i)
        isVariable |= !isConstant(program.operand(inst, i));
    return isVariable && pointsToHeldResource(program, program.operand(inst, 0));
}

bool asksToUnroll(const Program& program, const Block& header) {
    return (program.mergeOf(*header.label)->operands[2] & spv::LoopControl::Unroll) != 0;
}

class Unroller {
public:
    Unroller(Program& program, Unrolling policy, size_t& budget)
        : program_(program), policy_(policy), budget_(budget) {}

    bool run(Function& function);

private:
    std::span<const Block> blocksOf(uint32_t header) const {
        return std::span(function_->blocks).subspan(header, function_->blocks[header].merge - header);
    }
    bool continuesFromSwitch(uint32_t header) const;
    bool mayEndTripEarly(uint32_t header) const;
    bool isBestLeftToDriver(uint32_t header) const;
    std::optional<CountedLoop> choose(uint32_t header);
    void closeLoops(std::span<const CountedLoop> loops);
    void copyTrip(const CountedLoop& loop, bool isLast, Inst& entry, const Inst& next);
    void unroll(const CountedLoop& loop);

    Program& program_;
    Unrolling policy_;
    size_t& budget_;
    Function* function_ = nullptr;
    bool mayNeedIt_ = false; // Some instruction of the function does.
    std::optional<Cloner> cloner_;
};

// In a copy that would have to break out of two switches at once.
bool Unroller::continuesFromSwitch(uint32_t header) const {
    const std::vector<Block>& blocks = function_->blocks;
    for (const uint32_t source : blocks[blocks[header].continueTarget].predecessors)
        for (uint32_t around = source; around != header; around = blocks[around].construct)
            if (program_.terminatorOf(*blocks[around].label).is(Op::Switch))
                return true;
    return false;
}

// By a 'break' or a 'continue'.
bool Unroller::mayEndTripEarly(uint32_t header) const {
    const std::vector<Block>& blocks = function_->blocks;
    const std::span<const uint32_t> continuing = blocks[blocks[header].continueTarget].predecessors;
    return blocks[blocks[header].merge].predecessors.size() > 1 || continuing.size() != 1 ||
           (continuing[0] != header && blocks[continuing[0]].construct != header);
}

// Copies that each may jump out are no simpler than the loop. Nor are copies of an inner loop that the
// driver has to unroll in any case.
bool Unroller::isBestLeftToDriver(uint32_t header) const {
    for (uint32_t index = header; index < function_->blocks[header].merge; ++index) {
        const Block& block = function_->blocks[index];
        if (isReturn(program_.terminatorOf(*block.label)))
            return true;
        if (block.isLoopHeader() && ((asksToUnroll(program_, block) && mayEndTripEarly(index)) ||
                                     waitsForSpecialization(program_, *function_, index)))
            return true;
    }
    return false;
}

std::optional<CountedLoop> Unroller::choose(uint32_t header) {
    const Block& block = function_->blocks[header];
    const uint32_t control = program_.mergeOf(*block.label)->operands[2];
    const bool isAsked = policy_.whereAsked && asksToUnroll(program_, block);
    if (!isAsked && !mayNeedIt_)
        return std::nullopt;
    if ((control & spv::LoopControl::DontUnroll) != 0 || block.continueTarget == header ||
        block.depth + 2 > limits::ControlFlowNesting / 2)
        return std::nullopt;
    size_t size = 0;
    bool isNeeded = false;
    for (const Block& inner : blocksOf(header)) {
        for (const Inst& inst : program_.instructionsOf(*inner.label)) {
            size += word(!isDebugRecord(inst));
            isNeeded = isNeeded || (mayNeedIt_ && needsConstants(program_, inst));
        }
    }
    // The phis of the merge block get an operand for each exit of each copy.
    const size_t exits = function_->blocks[block.merge].predecessors.size();
    const size_t mostCopies = std::min(budget_ / size, limits::InstructionWords / 4 / (exits + 1));
    if ((!isAsked && !isNeeded) || mostCopies == 0 || continuesFromSwitch(header))
        return std::nullopt;
    const std::optional<CountedLoop> loop =
        countTrips(program_, *function_, header, static_cast<uint32_t>(mostCopies - 1));
    if (!loop || (!isNeeded && isBestLeftToDriver(header)))
        return std::nullopt;
    budget_ -= size * (loop->trips + 1);
    return loop;
}

// Puts the loops in loop-closed form: what is used after one goes through a phi in its merge block.
void Unroller::closeLoops(std::span<const CountedLoop> loops) {
    const std::vector<Block>& blocks = function_->blocks;
    std::vector<uint32_t> loopOf(blocks.size(), NoBlock);
    for (const CountedLoop& loop : loops)
        std::fill_n(loopOf.begin() + loop.header, blocksOf(loop.header).size(), loop.header);
    IdMap<Id> phiFor(program_.bound());
    program_.forEachInstruction(*function_, [&](Inst& user) {
        program_.forEachOperand(user, [&](const Inst& value, size_t position) {
            if (value.block == 0 || value.is(Op::Label))
                return;
            const uint32_t loop = loopOf[program_.blockIndexOf(value)];
            const uint32_t usedIn =
                user.is(Op::Phi) ? program_.operand(user, position + 1).block : program_.blockIndexOf(user);
            if (loop == NoBlock || loop == loopOf[usedIn])
                return;
            if (phiFor[value.id] == 0) {
                const Block& merge = blocks[blocks[loop].merge];
                WordList operands;
                for (const uint32_t exit : merge.predecessors)
                    operands.append(Words{value.id, blocks[exit].label->id});
                phiFor[value.id] =
                    program_.emit(program_[merge.label->next], Op::Phi, value.type, operands).id;
            }
            user.operands[position] = phiFor[value.id];
        });
    });
}

void Unroller::copyTrip(const CountedLoop& loop, bool isLast, Inst& entry, const Inst& next) {
    const std::vector<Block>& blocks = function_->blocks;
    const Block& header = blocks[loop.header];
    const Inst& merge = *blocks[header.merge].label;
    // The last copy ends at the test.
    const uint32_t end = isLast ? loop.test + 1 : header.merge;
    cloner_->cloneBlocks(blocksOf(loop.header).first(end - loop.header), [&](const Inst& inst) {
        return inst.block != header.label->id || (!inst.is(Op::Phi) && !inst.is(Op::LoopMerge));
    });
    const Inst& start = cloner_->copyOf(*header.label);
    const std::span<const uint32_t> continuing = blocks[header.continueTarget].predecessors;
    if (end <= header.continueTarget || isOnlyFallenInto(program_, *function_, header.continueTarget) ||
        (continuing.size() == 1 && continuing[0] == loop.test))
        program_.emit(entry, Op::Branch, 0, {start.id});
    else
        openBreakScope(program_, entry, start, cloner_->copyOf(*blocks[header.continueTarget].label));

    if (!isLast) {
        Inst& backEdge = program_.terminatorOf(cloner_->copyOf(*blocks[header.predecessors[1]].label));
        forEachTarget(program_, backEdge, [&](const Inst& target, size_t position) {
            if (&target == &start)
                backEdge.operands[position] = next.id;
        });
    }
    Inst& test = program_.terminatorOf(cloner_->copyOf(*blocks[loop.test].label));
    const size_t onward = &program_.operand(test, 1) == &merge ? 2 : 1;
    program_.rewrite(test, Op::Branch, {isLast ? merge.id : test.operands[onward]});
}

void Unroller::unroll(const CountedLoop& loop) {
    const std::vector<Block>& blocks = function_->blocks;
    const Block& header = blocks[loop.header];
    struct Carried {
        Inst* phi;
        Inst* value;
    };
    SmallVector<Carried, 8> carried;
    forEachPhi(program_, *header.label, [&](Inst& phi) {
        carried.push({&phi, &incomingValue(program_, phi, *blocks[header.predecessors[0]].label)});
    });
    std::vector<std::pair<Inst*, std::vector<uint32_t>>> exitPhis;
    forEachPhi(program_, *blocks[header.merge].label, [&](Inst& phi) { exitPhis.emplace_back(&phi, 0); });

    Inst& first = program_.makeLabel();
    Inst* entry = &first;
    for (uint32_t trip = 0; trip <= loop.trips; ++trip) {
        for (const auto [phi, value] : carried)
            cloner_->map(*phi, *value);
        Inst& next = program_.makeLabel();
        copyTrip(loop, trip == loop.trips, *std::exchange(entry, &next), next);
        for (auto& [phi, operands] : exitPhis) {
            for (size_t i = 0; i < phi->count; i += 2) {
                Inst& exit = program_.operand(*phi, i + 1);
                if (trip < loop.trips || exit.block <= loop.test)
                    operands.insert(operands.end(), {cloner_->copyOf(program_.operand(*phi, i)).id,
                                                     cloner_->copyOf(exit).id});
            }
        }
        for (auto& [phi, value] : carried)
            value = &cloner_->copyOf(incomingValue(program_, *phi, *blocks[header.predecessors[1]].label));
    }
    for (const auto& [phi, operands] : exitPhis)
        program_.rewrite(*phi, Op::Phi, operands);
    // The entry of the trip after the last serves as the continue target, which nothing reaches.
    program_.emit(*entry, Op::Unreachable, 0);
    header.label->previous = header.label->next = header.label->id;
    program_.emit(*header.label, Op::LoopMerge, 0,
                  {blocks[header.merge].label->id, entry->id, spv::LoopControl::None});
    program_.emit(*header.label, Op::Branch, 0, {first.id});
}

bool Unroller::run(Function& function) {
    function_ = &function;
    if (std::ranges::none_of(function.blocks, &Block::isLoopHeader))
        return false;
    mayNeedIt_ = false;
    if (policy_.forLegality)
        program_.forEachInstruction(function, [this](const Inst& inst) {
            mayNeedIt_ = mayNeedIt_ || needsConstants(program_, inst);
        });
    std::vector<CountedLoop> loops;
    for (uint32_t index = 0; index < function.blocks.size();) {
        const std::optional<CountedLoop> loop =
            function.blocks[index].isLoopHeader() ? choose(index) : std::nullopt;
        if (loop)
            loops.push_back(*loop);
        index = loop ? function.blocks[index].merge : index + 1;
    }
    if (loops.empty())
        return false;
    closeLoops(loops);
    if (!cloner_)
        cloner_.emplace(program_);
    for (const CountedLoop& loop : loops)
        unroll(loop);
    analyzeControlFlow(program_, function);
    return true;
}

} // namespace

bool unrollLoops(Program& program, Unrolling policy, size_t& budget) {
    Unroller unroller(program, policy, budget);
    bool hasChanged = false;
    for (Function& function : program.functions)
        hasChanged |= unroller.run(function);
    return hasChanged;
}

} // namespace shale::core::ssa
