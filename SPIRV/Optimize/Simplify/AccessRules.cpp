// Pointers, constant memory and images.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Only a constant index may not be negative, and folding can make one of an access that never runs.
void makeIndicesUnsigned(Program& program, Inst& chain) {
    for (size_t i = 1; i < chain.count; ++i)
        if (const Inst& index = program.operand(chain, i);
            index.is(Op::Constant) && index.operands[0] > INT32_MAX &&
            (index.count == 1 || index.operands[1] == UINT32_MAX))
            chain.operands[i] = uintConstant(program, index.operands[0]).id;
}

Inst* simplifyChain(Rewriter& rewriter, Inst& chain) {
    makeIndicesUnsigned(rewriter.program, chain);
    Inst& base = rewriter.program.operand(chain, 0);
    if (chain.count == 1 && base.type == chain.type)
        return &base;
    if (!base.is(chain.op) || base.has(Trait::Decorated))
        return nullptr;
    WordList operands;
    operands.append(base.words());
    operands.append(chain.words().subspan(1));
    chain.traits.add(base.traits & Trait::NonUniform);
    return rewriter.rewrite(chain, chain.op, operands);
}

// From a private variable that nothing writes.
Inst* loadFromTable(Program& program, const Inst& load) {
    Inst& pointer = program.operand(load, 0);
    const Inst& table = isAccessChain(pointer) ? program.operand(pointer, 0) : pointer;
    if (!table.is(Op::Variable) || !table.has(Trait::ReadOnly) ||
        storageOf(program, table) != spv::StorageClass::Private)
        return nullptr;
    Inst* value = &program.operand(table, 1);
    for (size_t i = 1; &pointer != &table && i < pointer.count; ++i) {
        const uint32_t index = indexValue(program, program.operand(pointer, i)).value_or(UINT32_MAX);
        if (!isConstant(*value) || index >= partCount(program, program.typeOf(*value)))
            return nullptr;
        value = &partOfConstant(program, *value, index);
    }
    return value;
}

// Whether two loads read one descriptor, through variables of different types.
bool loadOneDescriptor(const Program& program, const Inst& left, const Inst& right) {
    if (!left.is(Op::Load) || !right.is(Op::Load))
        return false;
    const Inst* first = &program.operand(left, 0);
    const Inst* second = &program.operand(right, 0);
    if (isAccessChain(*first) && isAccessChain(*second) && first->count == 2 && second->count == 2 &&
        &program.operand(*first, 1) == &program.operand(*second, 1)) {
        first = &program.operand(*first, 0);
        second = &program.operand(*second, 0);
    }
    const auto agree = [&](spv::Decoration decoration) {
        const std::optional<Words> one = findDecoration(program, *first, decoration);
        const std::optional<Words> other = findDecoration(program, *second, decoration);
        return one && other && std::ranges::equal(*one, *other);
    };
    return agree(spv::Decoration::Binding) && agree(spv::Decoration::DescriptorSet);
}

// A combined descriptor's image, joined to the same descriptor's sampler.
Inst* rejoin(const Program& program, const Inst& joined) {
    const Inst& image = program.operand(joined, 0);
    Inst* both = image.is(Op::Image) ? &program.operand(image, 0) : nullptr;
    return both && both->type == joined.type && loadOneDescriptor(program, *both, program.operand(joined, 1))
               ? both
               : nullptr;
}

} // namespace

Inst* simplifyAccess(Rewriter& rewriter, Inst& inst) {
    Program& program = rewriter.program;
    if (isAccessChain(inst))
        return simplifyChain(rewriter, inst);
    if (inst.is(Op::Load))
        return loadFromTable(program, inst);
    if (inst.is(Op::SampledImage))
        return rejoin(program, inst);
    Inst& first = program.operand(inst, 0);
    if (inst.is(Op::CopyLogical) && first.is(Op::CopyLogical)) {
        Inst& original = program.operand(first, 0);
        return original.type == inst.type ? &original
                                          : rewriter.rewrite(inst, Op::CopyLogical, {original.id});
    }
    if (inst.is(Op::Image) && first.is(Op::SampledImage))
        return &program.operand(first, 0);
    return inst.is(Op::Transpose) && isTransparent(first, Op::Transpose) ? &program.operand(first, 0)
                                                                         : nullptr;
}

Inst* simplifyImageAccess(Rewriter& rewriter, Inst& inst) {
    Program& program = rewriter.program;
    const size_t offset = variableOffsetAt(inst);
    if (offset == 0 || !isConstant(program.operand(inst, offset)))
        return nullptr;
    // Nothing lies between the two in the order of operands.
    inst.operands[imageOperandsAt(inst.op)] ^= spv::ImageOperands::Offset | spv::ImageOperands::ConstOffset;
    return &inst;
}

} // namespace shale::core::ssa
