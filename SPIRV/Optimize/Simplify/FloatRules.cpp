// Identities of floats. Vulkan lets a compiler assume that there are no NaNs, infinities or signed zeros, and
// regroup operations, unless they are decorated NoContraction or an execution mode says otherwise. Sums are
// never regrouped here all the same, since shaders add and subtract a large constant in order to round.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Evaluate.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

#include <algorithm>
#include <cmath>

namespace shale::core::ssa {
namespace {

bool isLoose(const Inst& inst, Op op) {
    return isTransparent(inst, op) && !inst.has(Trait::Exact);
}

// The scalar that fills a vector, or null.
Inst* repeatedScalar(const Program& program, const Inst& vector) {
    if (!isTransparent(vector, Op::CompositeConstruct) ||
        vector.count != componentCount(program.typeOf(vector)))
        return nullptr;
    for (size_t i = 1; i < vector.count; ++i)
        if (&program.operand(vector, i) != &program.operand(vector, 0))
            return nullptr;
    return &program.operand(vector, 0);
}

// (x * a) * b is x * (a * b), unless that product is out of the normal range.
Inst* gatherFactors(Rewriter& rewriter, Inst& inst, const Inst& left, Inst& right) {
    Program& program = rewriter.program;
    if (!isLoose(left, inst.op) || !isConstant(right) || !isConstant(program.operand(left, 1)))
        return nullptr;
    Inst* const factors[] = {&program.operand(left, 1), &right};
    const Inst* product = evaluateWith(program, {.op = Op::FMul, .type = right.type}, factors);
    const Scalar scalar = scalarOf(program, program.typeOf(right));
    // The least normal half, which also serves a float that is relaxed to one.
    const auto isNormal = [scalar](ScalarBits bits) {
        const double magnitude = std::fabs(toDouble(scalar, bits));
        return magnitude >= 0x1p-14 && magnitude <= 0x1p14;
    };
    Components components;
    if (!product || !appendComponents(program, *product, components) ||
        !std::ranges::all_of(components, isNormal))
        return nullptr;
    // Only x * a is known to fit a relaxed float: x itself may be far larger.
    if (!left.has(Trait::Relaxed))
        inst.traits.remove(Trait::Relaxed);
    return rewriter.rewrite(inst, inst.op, {left.operands[0], product->id});
}

Inst* simplifyProduct(Rewriter& rewriter, Inst& inst, Inst& left, Inst& right) {
    Program& program = rewriter.program;
    if (isSplatOf(program, right, 1))
        return &left;
    if (isSplatOf(program, right, 0) || isSplatOf(program, left, 0))
        return &filledConstant(program, program.typeOf(inst), 0);
    if (isSplatOf(program, right, -1))
        return rewriter.rewrite(inst, Op::FNegate, {left.id});
    if (inst.is(Op::FMul)) {
        if (const Inst* scalar = repeatedScalar(program, right))
            return rewriter.rewrite(inst, Op::VectorTimesScalar, {left.id, scalar->id});
        if (const Inst* scalar = repeatedScalar(program, left))
            return rewriter.rewrite(inst, Op::VectorTimesScalar, {right.id, scalar->id});
    }
    return gatherFactors(rewriter, inst, left, right);
}

Inst* simplifySum(Rewriter& rewriter, Inst& inst, Inst& left, Inst& right) {
    const bool adds = inst.is(Op::FAdd);
    if (isSplatOf(rewriter.program, right, 0))
        return &left;
    if (!adds && isSplatOf(rewriter.program, left, 0))
        return nullptr; // Not a negation: 0 - 0 has no sign, and shaders rely on that.
    if (isLoose(right, Op::FNegate))
        return rewriter.rewrite(inst, adds ? Op::FSub : Op::FAdd, {left.id, right.operands[0]});
    if (adds && isLoose(left, Op::FNegate))
        return rewriter.rewrite(inst, Op::FSub, {right.id, left.operands[0]});
    return nullptr;
}

Inst* simplifyStandard(const Program& program, const Inst& inst) {
    using enum spv::GlslStd450;
    const spv::GlslStd450 opcode = standardOpcodeOf(program, inst);
    if (opcode == FMix && isSplatOf(program, program.operand(inst, 4), 0))
        return &program.operand(inst, 2);
    if (opcode == FMix && isSplatOf(program, program.operand(inst, 4), 1))
        return &program.operand(inst, 3);
    const bool choosesOne = opcode == FMin || opcode == FMax || opcode == NMin || opcode == NMax;
    if (choosesOne && &program.operand(inst, 2) == &program.operand(inst, 3))
        return &program.operand(inst, 2);
    return nullptr;
}

} // namespace

Inst* simplifyFloat(Rewriter& rewriter, Inst& inst) {
    Program& program = rewriter.program;
    const Inst& type = program.typeOf(inst);
    if (program.hasFloatControls || inst.has(Trait::Exact) || !isScalarOrVector(type) ||
        !isFloat(scalarOf(program, type)))
        return nullptr;
    if (inst.is(Op::ExtInst))
        return simplifyStandard(program, inst);
    Inst& left = program.operand(inst, 0);
    if (inst.is(Op::FNegate))
        return isLoose(left, Op::FNegate) ? &program.operand(left, 0) : nullptr;
    Inst& right = program.operand(inst, 1);
    switch (inst.op) {
    case Op::FAdd:
    case Op::FSub: return simplifySum(rewriter, inst, left, right);
    case Op::FMul:
    case Op::VectorTimesScalar: return simplifyProduct(rewriter, inst, left, right);
    case Op::FDiv: return isSplatOf(program, right, 1) ? &left : nullptr;
    case Op::Dot: return isSplatOf(program, right, 0) ? &filledConstant(program, type, 0) : nullptr;
    default: return nullptr;
    }
}

} // namespace shale::core::ssa
