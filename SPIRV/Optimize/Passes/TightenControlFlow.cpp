// Removes the blocks that only give constructs their regular shape: empty arms, the selection around a lone
// 'break', a loop's separate test and its separate continue block.
//
// No code moves into or out of a merge block. That would change which invocations run it together, which a
// subgroup operation before a 'break' can tell.
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// Where an arm goes if it does nothing else, or null.
Inst* targetOfEmptyArm(const Program& program, const Block& arm) {
    const Inst& first = program[arm.label->next];
    return arm.header == NoBlock && arm.predecessors.size() == 1 && first.is(Op::Branch)
               ? &program.operand(first, 0)
               : nullptr;
}

void skipEmptyArms(Program& program, const Function& function, const Block& header) {
    Inst& branch = program.terminatorOf(*header.label);
    const Block& merge = function.blocks[header.merge];
    for (const size_t position : {1U, 2U}) {
        Inst& arm = program.operand(branch, position);
        const Inst& other = program.operand(branch, 3 - position);
        const Inst* target = targetOfEmptyArm(program, function.blocks[arm.block]);
        if (!target || target == &other || function.blocks[target->block].header == NoBlock)
            continue;
        // Of two arms that both break or continue, one stays a block.
        if (target != merge.label && &other != merge.label)
            continue;
        branch.operands[position] = target->id;
        program.replace(arm, *header.label);
    }
    // A conditional break or continue needs no selection.
    const Inst& ifTrue = program.operand(branch, 1);
    const Inst& ifFalse = program.operand(branch, 2);
    const Inst& exit = &ifTrue == merge.label ? ifFalse : ifTrue;
    if ((&ifTrue == merge.label) != (&ifFalse == merge.label) &&
        function.blocks[exit.block].header != NoBlock && merge.predecessors.size() == 1)
        program.remove(*program.mergeOf(*header.label));
}

void tightenLoop(Program& program, Function& function, uint32_t index) {
    const Block& header = function.blocks[index];
    if (header.continueTarget != index && isOnlyFallenInto(program, function, header.continueTarget)) {
        const Block& step = function.blocks[header.continueTarget];
        Block& last = function.blocks[step.predecessors[0]];
        if (&last != &header && last.header == NoBlock && !last.isHeader() && !step.isHeader()) {
            program.remove(program.terminatorOf(*last.label));
            absorbBlock(program, *last.label, *step.label);
            last.header = index;
        }
    }
    Inst& branch = program.terminatorOf(*header.label);
    if (!branch.is(Op::Branch))
        return;
    const Block& test = function.blocks[program.operand(branch, 0).block];
    const Inst& decision = program.terminatorOf(*test.label);
    if (test.header != NoBlock || test.isHeader() || test.predecessors.size() != 1 ||
        !decision.is(Op::BranchConditional))
        return;
    Inst& merge = *program.mergeOf(*header.label);
    program.unlink(merge);
    program.remove(branch);
    absorbBlock(program, *header.label, *test.label);
    program.insert(program.terminatorOf(*header.label), merge);
}

} // namespace

void tightenControlFlow(Program& program) {
    for (Function& function : program.functions) {
        if (function.blocks.size() <= 1)
            continue;
        for (const Block& block : function.blocks)
            if (block.isHeader() && !block.isLoopHeader() &&
                program.terminatorOf(*block.label).is(Op::BranchConditional))
                skipEmptyArms(program, function, block);
        analyzeControlFlow(program, function);
        for (uint32_t index = 0; index < function.blocks.size(); ++index)
            if (function.blocks[index].isLoopHeader())
                tightenLoop(program, function, index);
        analyzeControlFlow(program, function);
    }
}

} // namespace shale::core::ssa
