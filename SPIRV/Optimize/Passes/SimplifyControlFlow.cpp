// Dissolves the constructs that no longer decide anything, which inlining, unrolling and folded branches
// leave behind, and joins blocks that follow one another.
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// A switch with only a default, or a loop that never comes round, is there only to be broken out of.
bool isBreakScope(const Program& program, const Function& function, const Block& block) {
    if (block.isLoopHeader())
        return !function.blocks[block.continueTarget].isReachable;
    const Inst& terminator = program.terminatorOf(*block.label);
    return terminator.is(Op::Switch) && block.successors.size() == 1;
}

// The inner ones go first, since a break from within them may then be the plain end of the outer one.
bool dissolveScopes(Program& program, Function& function) {
    std::vector<Block>& blocks = function.blocks;
    bool hasChanged = false;
    for (auto index = static_cast<uint32_t>(blocks.size()); index-- > 0;) {
        Block& block = blocks[index];
        if (!block.isHeader() || !isBreakScope(program, function, block))
            continue;
        Block& merge = blocks[block.merge];
        if (merge.predecessors.size() == 1) {
            uint32_t& construct = blocks[merge.predecessors[0]].construct;
            while (construct != NoBlock && !blocks[construct].isHeader())
                construct = blocks[construct].construct;
        }
        Inst& terminator = program.terminatorOf(*block.label);
        const bool isEmpty = terminator.is(Op::Switch) && block.successors[0] == block.merge;
        if (terminator.is(Op::BranchConditional) ||
            (merge.isReachable && !isEmpty && !isOnlyFallenInto(program, function, block.merge)))
            continue;
        program.remove(*program.mergeOf(*block.label));
        program.rewrite(terminator, Op::Branch, {blocks[block.successors[0]].label->id});
        merge.header = block.merge = block.continueTarget = NoBlock;
        hasChanged = true;
    }
    return hasChanged;
}

bool joinBlocks(Program& program, const Function& function) {
    bool hasChanged = false;
    for (const Block& block : function.blocks) {
        if (!block.label->is(Op::Label) || block.isLoopHeader())
            continue;
        while (program.terminatorOf(*block.label).is(Op::Branch)) {
            Inst& branch = program.terminatorOf(*block.label);
            const Block& next = function.blocks[program.operand(branch, 0).block];
            if (next.predecessors.size() != 1 || next.header != NoBlock || next.isLoopHeader())
                break;
            program.remove(branch);
            absorbBlock(program, *block.label, *next.label);
            hasChanged = true;
        }
    }
    return hasChanged;
}

} // namespace

void simplifyControlFlow(Program& program) {
    for (Function& function : program.functions) {
        if (function.blocks.size() <= 1)
            continue;
        const bool hasDissolved = dissolveScopes(program, function);
        if (joinBlocks(program, function) || hasDissolved)
            analyzeControlFlow(program, function);
    }
}

} // namespace shale::core::ssa
