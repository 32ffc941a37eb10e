// Identities of bools and selections.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

namespace shale::core::ssa {
namespace {

// Of floats only equality is listed: the opposite of an ordered 'less' is unordered, which drivers that
// assume no NaNs would turn back into something else.
Op oppositeOf(Op comparison) {
    constexpr std::pair<Op, Op> Opposites[] = {{Op::IEqual, Op::INotEqual},
                                               {Op::ULessThan, Op::UGreaterThanEqual},
                                               {Op::SLessThan, Op::SGreaterThanEqual},
                                               {Op::UGreaterThan, Op::ULessThanEqual},
                                               {Op::SGreaterThan, Op::SLessThanEqual},
                                               {Op::FOrdEqual, Op::FUnordNotEqual},
                                               {Op::LogicalEqual, Op::LogicalNotEqual}};
    for (const auto& [one, other] : Opposites)
        if (comparison == one || comparison == other)
            return comparison == one ? other : one;
    return Op::Nop;
}

Inst* simplifyNot(Rewriter& rewriter, Inst& inst) {
    const Inst& value = rewriter.program.operand(inst, 0);
    if (isTransparent(value, Op::LogicalNot))
        return &rewriter.program.operand(value, 0);
    const Op opposite = oppositeOf(value.op);
    return opposite != Op::Nop && isTransparent(value, value.op)
               ? rewriter.rewrite(inst, opposite, Words(value.words()))
               : nullptr;
}

Inst* simplifySelect(Rewriter& rewriter, Inst& inst) {
    const Program& program = rewriter.program;
    Inst& condition = program.operand(inst, 0);
    Inst& ifTrue = program.operand(inst, 1);
    Inst& ifFalse = program.operand(inst, 2);
    if (const std::optional<ScalarBits> known = splatValue(program, condition))
        return *known != 0 ? &ifTrue : &ifFalse;
    if (&ifTrue == &ifFalse || ifFalse.is(Op::Undef))
        return &ifTrue;
    if (ifTrue.is(Op::Undef))
        return &ifFalse;
    if (isTransparent(condition, Op::LogicalNot))
        return rewriter.rewrite(inst, Op::Select, {condition.operands[0], ifFalse.id, ifTrue.id});
    if (condition.type != inst.type)
        return nullptr;
    // An undefined operand must not spoil the result where it is not chosen, so only constants are taken.
    if (isSplatOf(program, ifTrue, 1) && isSplatOf(program, ifFalse, 0))
        return &condition;
    if (isSplatOf(program, ifTrue, 0) && isSplatOf(program, ifFalse, 1))
        return rewriter.rewrite(inst, Op::LogicalNot, {condition.id});
    return nullptr;
}

} // namespace

Inst* simplifyLogic(Rewriter& rewriter, Inst& inst) {
    if (inst.is(Op::LogicalNot))
        return simplifyNot(rewriter, inst);
    if (inst.is(Op::Select))
        return simplifySelect(rewriter, inst);
    Inst& left = rewriter.program.operand(inst, 0);
    Inst& right = rewriter.program.operand(inst, 1);
    const std::optional<ScalarBits> known = splatValue(rewriter.program, right);
    if (inst.is(Op::LogicalAnd) || inst.is(Op::LogicalOr)) {
        if (known)
            return (*known != 0) == inst.is(Op::LogicalAnd) ? &left : &right;
        return &left == &right ? &left : nullptr;
    }
    if (!known)
        return nullptr;
    return (*known != 0) == inst.is(Op::LogicalEqual) ? &left
                                                      : rewriter.rewrite(inst, Op::LogicalNot, {left.id});
}

} // namespace shale::core::ssa
