// Identities of integers, which wrap and so are exact. A constant operand of a commutative operation is on
// the right.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

namespace shale::core::ssa {
namespace {

// Operands and results may differ in sign.
Inst* sameBits(Rewriter& rewriter, Inst& inst, Inst& value) {
    return value.type == inst.type ? &value : rewriter.rewrite(inst, Op::Bitcast, {value.id});
}

bool onlyChangesSign(const Program& program, const Inst& cast) {
    const Scalar to = scalarOf(program, program.typeOf(cast));
    const Scalar from = scalarOf(program, program.typeOf(program.operand(cast, 0)));
    return isInteger(to) && isInteger(from) && bitWidth(to) == bitWidth(from);
}

Inst* simplifyBitcast(Rewriter& rewriter, Inst& inst) {
    const Program& program = rewriter.program;
    Inst& value = program.operand(inst, 0);
    if (value.type == inst.type)
        return &value;
    if (!isTransparent(value, Op::Bitcast))
        return nullptr;
    Inst& original = program.operand(value, 0);
    if (original.type == inst.type)
        return &original;
    const uint32_t components = componentCount(program.typeOf(inst));
    const bool keepsShape = scalarOf(program, program.typeOf(original)) != Scalar::None &&
                            scalarOf(program, program.typeOf(inst)) != Scalar::None &&
                            componentCount(program.typeOf(original)) == components;
    return keepsShape ? rewriter.rewrite(inst, Op::Bitcast, {original.id}) : nullptr;
}

// (x op a) op b is x op (a op b).
Inst* gatherConstants(Rewriter& rewriter, Inst& inst, const Inst& left, const Inst& right) {
    if (!isTransparent(left, inst.op) || !isConstant(rewriter.program.operand(left, 1)))
        return nullptr;
    const Inst& both = rewriter.emit(inst, inst.op, inst.type, {left.operands[1], right.id});
    return rewriter.rewrite(inst, inst.op, {left.operands[0], both.id});
}

// (x + a) - b is x + (a - b), and the same for the other ways to add and subtract two constants.
Inst* gatherTerms(Rewriter& rewriter, Inst& inst, const Inst& left, const Inst& right) {
    const bool isSum = isTransparent(left, Op::IAdd) || isTransparent(left, Op::ISub);
    if (!isSum || !isConstant(rewriter.program.operand(left, 1)))
        return nullptr;
    const Op joins = left.is(inst.op) ? Op::IAdd : Op::ISub;
    const Inst& both = rewriter.emit(inst, joins, inst.type, {left.operands[1], right.id});
    return rewriter.rewrite(inst, left.op, {left.operands[0], both.id});
}

Inst* simplifyWithConstant(Rewriter& rewriter, Inst& inst, Inst& left, const Inst& right) {
    Program& program = rewriter.program;
    const Scalar scalar = scalarOf(program, program.typeOf(right));
    const std::optional<ScalarBits> bits = splatValue(program, right);
    const bool isZero = bits == 0U;
    const bool isOne = bits == 1U;
    const bool isAllOnes = bits == wrapInteger(scalar, UINT64_MAX);
    const auto filled = [&](ScalarBits value) {
        return &filledConstant(program, program.typeOf(inst), value);
    };
    switch (inst.op) {
    case Op::IAdd:
    case Op::ISub: return isZero ? sameBits(rewriter, inst, left) : gatherTerms(rewriter, inst, left, right);
    case Op::BitwiseXor:
        return isZero ? sameBits(rewriter, inst, left) : gatherConstants(rewriter, inst, left, right);
    case Op::BitwiseOr:
        if (isAllOnes)
            return filled(UINT64_MAX);
        return isZero ? sameBits(rewriter, inst, left) : gatherConstants(rewriter, inst, left, right);
    case Op::IMul:
    case Op::BitwiseAnd:
        if (isZero)
            return filled(0);
        if (inst.is(Op::IMul) ? isOne : isAllOnes)
            return sameBits(rewriter, inst, left);
        return gatherConstants(rewriter, inst, left, right);
    case Op::ShiftLeftLogical:
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic: return isZero ? sameBits(rewriter, inst, left) : nullptr;
    case Op::UDiv:
    case Op::SDiv: return isOne ? sameBits(rewriter, inst, left) : nullptr;
    case Op::UMod:
    case Op::SMod:
    case Op::SRem: return isOne ? filled(0) : nullptr;
    case Op::ULessThan: return isZero ? filled(0) : nullptr;
    case Op::UGreaterThanEqual: return isZero ? filled(1) : nullptr;
    case Op::IEqual:
    case Op::INotEqual: break;
    default: return nullptr;
    }
    // A bool that has been through an integer.
    if (!isTransparent(left, Op::Select) || program.operand(left, 0).type != inst.type)
        return nullptr;
    const std::optional<ScalarBits> ifTrue = splatValue(program, program.operand(left, 1));
    const std::optional<ScalarBits> ifFalse = splatValue(program, program.operand(left, 2));
    if (!bits || !ifTrue || !ifFalse)
        return nullptr;
    const auto holdsFor = [&](ScalarBits value) {
        return (wrapInteger(scalar, value) == *bits) == inst.is(Op::IEqual);
    };
    if (holdsFor(*ifTrue) == holdsFor(*ifFalse))
        return filled(word(holdsFor(*ifTrue)));
    return holdsFor(*ifTrue) ? &program.operand(left, 0)
                             : rewriter.rewrite(inst, Op::LogicalNot, {left.operands[0]});
}

Inst* simplifyWithItself(Rewriter& rewriter, Inst& inst, Inst& value) {
    Program& program = rewriter.program;
    switch (inst.op) {
    case Op::BitwiseAnd:
    case Op::BitwiseOr: return sameBits(rewriter, inst, value);
    case Op::ISub:
    case Op::BitwiseXor:
    case Op::INotEqual:
    case Op::ULessThan:
    case Op::SLessThan:
    case Op::UGreaterThan:
    case Op::SGreaterThan: return &filledConstant(program, program.typeOf(inst), 0);
    case Op::IEqual:
    case Op::ULessThanEqual:
    case Op::SLessThanEqual:
    case Op::UGreaterThanEqual:
    case Op::SGreaterThanEqual: return &filledConstant(program, program.typeOf(inst), 1);
    default: return nullptr;
    }
}

} // namespace

Inst* simplifyInteger(Rewriter& rewriter, Inst& inst) {
    Program& program = rewriter.program;
    if (inst.is(Op::Bitcast))
        return simplifyBitcast(rewriter, inst);
    Inst& left = program.operand(inst, 0);
    if (const Inst& type = program.typeOf(left); !type.is(Op::TypeInt) && !isInteger(scalarOf(program, type)))
        return nullptr;
    // All but these two take operands of either sign.
    for (size_t i = 0; i < inst.count && !inst.is(Op::UDiv) && !inst.is(Op::UMod); ++i) {
        if (const Inst& cast = program.operand(inst, i);
            isTransparent(cast, Op::Bitcast) && onlyChangesSign(program, cast)) {
            inst.operands[i] = cast.operands[0];
            return &inst;
        }
    }
    if (inst.count == 1) {
        const bool undoes = (inst.is(Op::SNegate) || inst.is(Op::Not)) && isTransparent(left, inst.op);
        return undoes ? sameBits(rewriter, inst, program.operand(left, 0)) : nullptr;
    }
    Inst& right = program.operand(inst, 1);
    if (isConstant(right))
        return simplifyWithConstant(rewriter, inst, left, right);
    if (&left == &right)
        return simplifyWithItself(rewriter, inst, left);
    if ((inst.is(Op::IAdd) || inst.is(Op::ISub)) && isTransparent(right, Op::SNegate))
        return rewriter.rewrite(inst, inst.is(Op::IAdd) ? Op::ISub : Op::IAdd, {left.id, right.operands[0]});
    return nullptr;
}

} // namespace shale::core::ssa
