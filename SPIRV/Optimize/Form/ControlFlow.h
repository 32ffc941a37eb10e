// The shape of a function: its blocks in structured order, their edges, and their dominators.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

// Sets Function::blocks from the branches and merge instructions. It drops the blocks that nothing reaches,
// and the operands of phis whose edges are gone.
void analyzeControlFlow(Program& program, Function& function);

inline bool isReturn(const Inst& terminator) {
    return terminator.is(Op::Return) || terminator.is(Op::ReturnValue);
}

// Calls visit(label, position) for each target of a terminator, with repetitions.
template <class Visit>
void forEachTarget(const Program& program, const Inst& terminator, Visit&& visit) {
    if (terminator.is(Op::Branch)) {
        visit(program.operand(terminator, 0), 0);
    } else if (terminator.is(Op::BranchConditional)) {
        visit(program.operand(terminator, 1), 1);
        visit(program.operand(terminator, 2), 2);
    } else if (terminator.is(Op::Switch)) {
        for (size_t i = 1; i < terminator.count; i += 2)
            visit(program.operand(terminator, i), i);
    }
}

template <class Visit>
void forEachPhi(const Program& program, const Inst& label, Visit&& visit) {
    for (Inst& inst : program.instructionsOf(label)) {
        if (!inst.is(Op::Phi))
            return;
        visit(inst);
    }
}

Inst& firstAfterPhis(const Program& program, const Inst& label);
// The value that a phi takes when control comes from a block.
Inst& incomingValue(const Program& program, const Inst& phi, const Inst& predecessor);
// Tells the phis of `target` that what came from one block now comes from another.
void renamePredecessor(const Program& program, const Inst& target, const Inst& from, const Inst& to);
// Where a conditional branch or a switch goes if its selector has this constant value.
Inst& takenTarget(const Program& program, const Inst& terminator, const Inst& selector);
// Whether a merge block or continue target is reached only by running off the end of its construct's body,
// and by no 'break' or 'continue'.
bool isOnlyFallenInto(const Program& program, const Function& function, uint32_t index);

// Appends a block's instructions to another, whose branch has been removed, and replaces its label.
void absorbBlock(Program& program, Inst& label, Inst& absorbed);
// Moves `first` and what follows it to a new block, and leaves the old one without a terminator.
Inst& splitBlock(Program& program, Inst& label, Inst& first);
// Ends a block with a switch that has only a default, which makes `merge` a target to break to.
void openBreakScope(Program& program, Inst& label, const Inst& body, const Inst& merge);

// Blocks are added in structured order, so a pass can build the tree while it finds out which edges are real.
// Each node also has a far ancestor, spaced as in a skew-binary number, which makes the queries logarithmic.
class DominatorTree {
public:
    explicit DominatorTree(size_t blockCount) : nodes_(blockCount) {}
    explicit DominatorTree(const Function& function);

    void add(uint32_t block, uint32_t immediateDominator);
    uint32_t parentOf(uint32_t block) const { return nodes_[block].parent; }
    bool dominates(uint32_t ancestor, uint32_t block) const {
        return ancestor == block ||
               (ancestor < block && ancestorAt(block, nodes_[ancestor].depth) == ancestor);
    }
    // The nearest block that dominates both.
    uint32_t common(uint32_t left, uint32_t right) const;

private:
    struct Node {
        uint32_t parent = 0;
        uint32_t far = 0;
        uint32_t depth = 0;
    };

    uint32_t ancestorAt(uint32_t block, uint32_t depth) const;

    std::vector<Node> nodes_;
};

} // namespace shale::core::ssa
