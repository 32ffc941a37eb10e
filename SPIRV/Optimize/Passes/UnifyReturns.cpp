// Gives a function one return, so that it can be inlined. Structured control flow has no jump to the end of
// a function's body, so there are two ways. Where it can, the rest of the function moves into the other arm:
//
//     if (a) return 1;              if (a) result = 1;
//     f();                  ->      else { f(); result = 2; }
//     return 2;                     return result;
//
// Any other return breaks out of a switch around the whole body. A break leaves only one loop or switch, so
// a flag carries it on from each to the next.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Each return that is moved into an arm nests the rest one level deeper.
constexpr unsigned MostAddedNesting = 24;

class ReturnUnifier {
public:
    ReturnUnifier(Program& program, Function& function)
        : program_(program), function_(function), blocks_(function.blocks), holdsReturn_(blocks_.size()) {}

    void run();

private:
    Inst& terminatorOf(uint32_t index) const { return program_.terminatorOf(*blocks_[index].label); }
    void leave(Inst& terminator, const Inst& target);
    void followTail(uint32_t index, const Inst& exit, unsigned nesting);
    uint32_t breakScopeAround(uint32_t index) const;
    Inst& breakTargetOf(uint32_t scope) const {
        return scope == NoBlock ? *exit_ : *blocks_[blocks_[scope].merge].label;
    }
    Inst& flag();
    void passReturnOn(uint32_t scope);
    void breakOutOfBody();

    Program& program_;
    Function& function_;
    const std::vector<Block>& blocks_;
    std::vector<bool> holdsReturn_; // By header.
    Inst* exit_ = nullptr;
    Inst* result_ = nullptr;
    Inst* flag_ = nullptr;
};

void ReturnUnifier::leave(Inst& terminator, const Inst& target) {
    if (terminator.is(Op::ReturnValue))
        program_.emit(terminator, Op::Store, 0, {result_->id, terminator.operands[0]});
    program_.rewrite(terminator, Op::Branch, {target.id});
}

// Follows the blocks after which nothing is left to run, and turns their returns into branches to `exit`.
void ReturnUnifier::followTail(uint32_t index, const Inst& exit, unsigned nesting) {
    while (blocks_[index].isReachable) {
        const Block& block = blocks_[index];
        Inst& terminator = terminatorOf(index);
        if (isReturn(terminator))
            return leave(terminator, exit);
        if (!block.isHeader()) {
            if (!terminator.is(Op::Branch))
                return;
            index = block.successors[0];
            continue;
        }
        const bool isIf = !block.isLoopHeader() && terminator.is(Op::BranchConditional);
        if (isIf && holdsReturn_[index] && blocks_[block.merge].predecessors.size() <= 1 &&
            nesting < MostAddedNesting) {
            Inst& merge = program_.makeLabel();
            program_.emit(merge, Op::Branch, 0, {exit.id});
            program_.mergeOf(*block.label)->operands[0] = merge.id;
            for (const uint32_t arm : block.successors)
                followTail(arm, merge, nesting + 1);
            return;
        }
        index = block.merge;
    }
}

// The innermost loop or switch.
uint32_t ReturnUnifier::breakScopeAround(uint32_t index) const {
    do
        index = blocks_[index].construct;
    while (index != NoBlock && !blocks_[index].isLoopHeader() && !terminatorOf(index).is(Op::Switch));
    return index;
}

Inst& ReturnUnifier::flag() {
    if (!flag_)
        flag_ = &program_.addVariable(function_, program_.declare(Op::TypeBool, 0));
    return *flag_;
}

void ReturnUnifier::passReturnOn(uint32_t scope) {
    const Block& merge = blocks_[blocks_[scope].merge];
    const Inst& outer = breakTargetOf(breakScopeAround(scope));
    if (!merge.isReachable)
        return program_.rewrite(program_.terminatorOf(*merge.label), Op::Branch, {outer.id});
    const Inst& rest = splitBlock(program_, *merge.label, program_[merge.label->next]);
    const Inst& hasReturned =
        program_.emit(*merge.label, Op::Load, program_.declare(Op::TypeBool, 0).id, {flag().id});
    program_.emit(*merge.label, Op::SelectionMerge, 0, {rest.id, spv::SelectionControl::None});
    program_.emit(*merge.label, Op::BranchConditional, 0, {hasReturned.id, outer.id, rest.id});
}

void ReturnUnifier::breakOutOfBody() {
    const auto setFlag = [this](Inst& position, bool value) {
        const Inst& constant = filledConstant(program_, program_.declare(Op::TypeBool, 0), word(value));
        program_.emit(position, Op::Store, 0, {flag().id, constant.id});
    };
    std::vector<bool> isLeft(blocks_.size());
    bool breaks = false;
    for (uint32_t index = 0; index < blocks_.size(); ++index) {
        Inst& terminator = terminatorOf(index);
        if (!isReturn(terminator))
            continue;
        breaks = true;
        uint32_t scope = breakScopeAround(index);
        if (scope != NoBlock)
            setFlag(terminator, true);
        leave(terminator, breakTargetOf(scope));
        for (; scope != NoBlock && !isLeft[scope]; scope = breakScopeAround(scope))
            isLeft[scope] = true;
    }
    if (!breaks)
        return;
    // Splitting a merge block moves its terminator, which may be the switch of a later scope.
    for (auto scope = static_cast<uint32_t>(blocks_.size()); scope-- > 0;)
        if (isLeft[scope])
            passReturnOn(scope);
    Inst& entry = *function_.entry;
    const Inst& body = splitBlock(program_, entry, program_[entry.next]);
    if (flag_)
        setFlag(entry, false);
    openBreakScope(program_, entry, body, *exit_);
}

void ReturnUnifier::run() {
    bool hasNestedReturn = false;
    for (uint32_t index = 0; index < blocks_.size(); ++index) {
        if (!isReturn(terminatorOf(index)))
            continue;
        for (uint32_t header = blocks_[index].construct; header != NoBlock && !holdsReturn_[header];
             header = blocks_[header].construct)
            holdsReturn_[header] = hasNestedReturn = true;
    }
    if (!hasNestedReturn)
        return;
    exit_ = &program_.makeLabel();
    const Inst& type = program_.typeOf(*function_.definition);
    if (type.is(Op::TypeVoid)) {
        program_.emit(*exit_, Op::Return, 0);
    } else {
        result_ = &program_.addVariable(function_, type);
        result_->traits = function_.definition->traits & Trait::Relaxed;
        program_.emit(*exit_, Op::ReturnValue, 0,
                      {program_.emit(*exit_, Op::Load, type.id, {result_->id}).id});
    }
    followTail(0, *exit_, 0);
    breakOutOfBody();
    analyzeControlFlow(program_, function_);
}

} // namespace

void unifyReturns(Program& program, Function& function) {
    if (function.blocks.size() > 1)
        ReturnUnifier(program, function).run();
}

} // namespace shale::core::ssa
