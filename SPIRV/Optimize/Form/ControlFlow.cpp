#include "SPIRV/Optimize/Form/ControlFlow.h"

#include "SPIRV/Optimize/Form/Constants.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// A depth-first search that takes a header's merge block first and its continue target second. In reverse
// postorder those then come after the construct's body.
SmallVector<Inst*, 32> structuredPostorder(const Program& program, Inst& entry) {
    struct Visit {
        Inst* label;
        bool isFinished;
    };
    SmallVector<Inst*, 32> order;
    SmallVector<Visit, 32> pending;
    const auto push = [&](Inst& label, size_t = 0) {
        if (!label.has(Trait::Marked))
            pending.push({&label, false});
    };
    push(entry);
    while (!pending.empty()) {
        const auto [label, isFinished] = pending.pop();
        if (isFinished)
            order.push(label);
        if (label->has(Trait::Marked))
            continue;
        label->traits.add(Trait::Marked);
        pending.push({label, true});
        forEachTarget(program, program.terminatorOf(*label), push);
        if (const Inst* merge = program.mergeOf(*label)) {
            if (merge->is(Op::LoopMerge))
                push(program.operand(*merge, 1));
            push(program.operand(*merge, 0));
        }
    }
    return order;
}

void reduceToUnreachable(Program& program, Inst& label) {
    if (label.next == label.previous && program.terminatorOf(label).is(Op::Unreachable))
        return;
    label.next = label.previous = label.id;
    program.emit(label, Op::Unreachable, 0);
}

// Returns an upper bound on the number of edges.
size_t listBlocks(Program& program, Function& function) {
    SmallVector<Inst*, 32> order = structuredPostorder(program, *function.entry);
    function.blocks.clear();
    function.blocks.reserve(order.size());
    function.entry->traits.add(Trait::Reached);
    size_t edges = 0;
    for (size_t i = order.size(); i-- > 0;) {
        Inst& label = *order[i];
        const bool isReachable = label.has(Trait::Reached);
        if (!isReachable && !label.has(Trait::Declared))
            continue;
        label.block = static_cast<uint32_t>(function.blocks.size());
        function.blocks.push_back({.label = &label, .isReachable = isReachable});
        if (!isReachable)
            reduceToUnreachable(program, label);
        forEachTarget(program, program.terminatorOf(label), [&](Inst& target, size_t) {
            target.traits.add(Trait::Reached);
            ++edges;
        });
        if (const Inst* merge = program.mergeOf(label))
            program.forEachOperand(*merge, [](Inst& named, size_t) { named.traits.add(Trait::Declared); });
    }
    for (Inst* label : order)
        label->traits.remove({Trait::Marked, Trait::Reached, Trait::Declared});
    return edges;
}

void listEdges(const Program& program, Function& function, size_t mostEdges) {
    std::vector<Block>& blocks = function.blocks;
    function.edges.resize(2 * mostEdges);
    uint32_t* free = function.edges.data();
    struct Incoming {
        uint32_t count;
        uint32_t last;
    };
    SmallVector<Incoming, 32> incoming(blocks.size(), {0, NoBlock});
    for (uint32_t index = 0; index < blocks.size(); ++index) {
        uint32_t* first = free;
        forEachTarget(program, program.terminatorOf(*blocks[index].label), [&](const Inst& target, size_t) {
            if (std::exchange(incoming[target.block].last, index) != index) {
                ++incoming[target.block].count;
                *free++ = target.block;
            }
        });
        blocks[index].successors = {first, free};
    }
    for (size_t index = 0; index < blocks.size(); ++index) {
        blocks[index].predecessors = {free, incoming[index].count};
        free += std::exchange(incoming[index].count, 0);
    }
    for (uint32_t index = 0; index < blocks.size(); ++index)
        for (const uint32_t successor : blocks[index].successors)
            blocks[successor].predecessors[incoming[successor].count++] = index;
}

void findConstructs(const Program& program, std::vector<Block>& blocks) {
    uint32_t open = NoBlock;
    for (uint32_t index = 0; index < blocks.size(); ++index) {
        Block& block = blocks[index];
        while (open != NoBlock && blocks[open].merge <= index)
            open = blocks[open].construct;
        block.construct = open;
        if (open != NoBlock) {
            const Block& around = blocks[open];
            block.loop = around.loop;
            block.depth = around.depth + 1;
            block.isInContinue =
                around.isInContinue || (around.isLoopHeader() && index >= around.continueTarget);
        }
        const Inst* merge = program.mergeOf(*block.label);
        if (!merge)
            continue;
        block.merge = program.operand(*merge, 0).block;
        blocks[block.merge].header = index;
        if (merge->is(Op::LoopMerge)) {
            block.loop = index;
            block.continueTarget = program.operand(*merge, 1).block;
            if (block.continueTarget != index)
                blocks[block.continueTarget].header = index;
        }
        open = index;
    }
}

void prunePhis(const Program& program, const Function& function, const Block& block) {
    if (!program[block.label->next].is(Op::Phi))
        return;
    for (const uint32_t predecessor : block.predecessors)
        function.blocks[predecessor].label->traits.add(Trait::Marked);
    forEachPhi(program, *block.label, [&](Inst& phi) {
        uint16_t kept = 0;
        for (size_t i = 0; i < phi.count; i += 2) {
            if (program.operand(phi, i + 1).has(Trait::Marked)) {
                phi.operands[kept++] = phi.operands[i];
                phi.operands[kept++] = phi.operands[i + 1];
            }
        }
        phi.count = kept;
        if (kept == 2)
            program.replace(phi, program.operand(phi, 0));
    });
    for (const uint32_t predecessor : block.predecessors)
        function.blocks[predecessor].label->traits.remove(Trait::Marked);
}

} // namespace

void analyzeControlFlow(Program& program, Function& function) {
    listEdges(program, function, listBlocks(program, function));
    findConstructs(program, function.blocks);
    for (const Block& block : function.blocks)
        prunePhis(program, function, block);
}

Inst& firstAfterPhis(const Program& program, const Inst& label) {
    Inst* inst = &program[label.next];
    while (inst->is(Op::Phi))
        inst = &program[inst->next];
    return *inst;
}

Inst& incomingValue(const Program& program, const Inst& phi, const Inst& predecessor) {
    size_t position = 0;
    while (&program.operand(phi, position + 1) != &predecessor)
        position += 2;
    return program.operand(phi, position);
}

void renamePredecessor(const Program& program, const Inst& target, const Inst& from, const Inst& to) {
    forEachPhi(program, target, [&](Inst& phi) {
        for (size_t i = 1; i < phi.count; i += 2)
            if (&program.operand(phi, i) == &from)
                phi.operands[i] = to.id;
    });
}

Inst& takenTarget(const Program& program, const Inst& terminator, const Inst& selector) {
    const std::optional<ScalarBits> value = splatValue(program, selector);
    if (terminator.is(Op::BranchConditional))
        return program.operand(terminator, value != 0U ? 1 : 2);
    for (size_t i = 2; i < terminator.count; i += 2)
        if (splatValue(program, program.operand(terminator, i)) == value)
            return program.operand(terminator, i + 1);
    return program.operand(terminator, 1);
}

void absorbBlock(Program& program, Inst& label, Inst& absorbed) {
    for (Inst& inst : program.instructionsOf(absorbed))
        inst.block = label.id;
    program.splice(label, program[absorbed.next], program[absorbed.previous]);
    program.replace(absorbed, label);
}

Inst& splitBlock(Program& program, Inst& label, Inst& first) {
    Inst& rest = program.makeLabel();
    program.splice(rest, first, program.terminatorOf(label));
    for (Inst& inst : program.instructionsOf(rest))
        inst.block = rest.id;
    forEachTarget(program, program.terminatorOf(rest),
                  [&](const Inst& target, size_t) { renamePredecessor(program, target, label, rest); });
    return rest;
}

bool isOnlyFallenInto(const Program& program, const Function& function, uint32_t index) {
    const Block& block = function.blocks[index];
    if (block.predecessors.size() != 1)
        return false;
    const Block& predecessor = function.blocks[block.predecessors[0]];
    return program.terminatorOf(*predecessor.label).is(Op::Branch) &&
           (predecessor.construct == block.header || block.predecessors[0] == block.header);
}

void openBreakScope(Program& program, Inst& label, const Inst& body, const Inst& merge) {
    program.emit(label, Op::SelectionMerge, 0, {merge.id, spv::SelectionControl::None});
    program.emit(label, Op::Switch, 0, {uintConstant(program, 0).id, body.id});
}

// Only a loop's back edge comes from a later block, and the header dominates that.
DominatorTree::DominatorTree(const Function& function) : nodes_(function.blocks.size()) {
    for (uint32_t index = 1; index < nodes_.size(); ++index) {
        const Block& block = function.blocks[index];
        uint32_t dominator = block.isReachable ? block.predecessors[0] : block.header;
        for (const uint32_t predecessor : block.predecessors)
            if (predecessor < index)
                dominator = common(dominator, predecessor);
        add(index, dominator);
    }
}

void DominatorTree::add(uint32_t block, uint32_t immediateDominator) {
    const Node& parent = nodes_[immediateDominator];
    const Node& far = nodes_[parent.far];
    const bool spansAreEqual = parent.depth - far.depth == far.depth - nodes_[far.far].depth;
    nodes_[block] = {immediateDominator, spansAreEqual ? far.far : immediateDominator, parent.depth + 1};
}

uint32_t DominatorTree::ancestorAt(uint32_t block, uint32_t depth) const {
    while (nodes_[block].depth > depth)
        block = nodes_[nodes_[block].far].depth >= depth ? nodes_[block].far : nodes_[block].parent;
    return block;
}

uint32_t DominatorTree::common(uint32_t left, uint32_t right) const {
    left = ancestorAt(left, nodes_[right].depth);
    right = ancestorAt(right, nodes_[left].depth);
    while (left != right) {
        const bool canLeap = nodes_[left].far != nodes_[right].far;
        left = canLeap ? nodes_[left].far : nodes_[left].parent;
        right = canLeap ? nodes_[right].far : nodes_[right].parent;
    }
    return left;
}

} // namespace shale::core::ssa
