// Parts are taken from where they were made, and a whole that is put together from its own parts is that
// whole.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Makes the extraction one from another value.
Inst* extractFrom(Rewriter& rewriter, Inst& inst, Inst& whole, Words indices, Words more = {}) {
    if (indices.empty() && more.empty())
        return &whole;
    WordList operands(1, whole.id);
    operands.append(indices);
    operands.append(more);
    return rewriter.rewrite(inst, Op::CompositeExtract, operands);
}

Inst* extractFromConstruct(Rewriter& rewriter, Inst& inst, const Inst& construct, Words indices) {
    const Program& program = rewriter.program;
    const Inst& type = program.typeOf(construct);
    if (indices[0] >= partCount(program, type))
        return nullptr;
    if (!type.is(Op::TypeVector))
        return extractFrom(rewriter, inst, program.operand(construct, indices[0]), indices.subspan(1));
    uint32_t index = indices[0];
    for (size_t i = 0;; ++i) {
        Inst& piece = program.operand(construct, i);
        const Inst& pieceType = program.typeOf(piece);
        if (piece.type == inst.type && index == 0)
            return &piece;
        if (piece.type != inst.type && !pieceType.is(Op::TypeVector))
            return nullptr;
        if (index < componentCount(pieceType))
            return extractFrom(rewriter, inst, piece, {index});
        index -= componentCount(pieceType);
    }
}

Inst* extractFromInsert(Rewriter& rewriter, Inst& inst, const Inst& insert, Words indices) {
    const Words inserted(insert.words().subspan(2));
    const auto [own, other] = std::ranges::mismatch(indices, inserted);
    if (other == inserted.end())
        return extractFrom(rewriter, inst, rewriter.program.operand(insert, 0),
                           indices.subspan(inserted.size()));
    return own != indices.end() ? extractFrom(rewriter, inst, rewriter.program.operand(insert, 1), indices)
                                : nullptr;
}

Inst* extractFromShuffle(Rewriter& rewriter, Inst& inst, const Inst& shuffle, uint32_t index) {
    Program& program = rewriter.program;
    const uint32_t selector = shuffle.operands[2 + index];
    const Inst& firstType = program.typeOf(program.operand(shuffle, 0));
    if (selector == UINT32_MAX || !firstType.is(Op::TypeVector))
        return nullptr;
    const uint32_t inFirst = componentCount(firstType);
    return selector < inFirst
               ? extractFrom(rewriter, inst, program.operand(shuffle, 0), {selector})
               : extractFrom(rewriter, inst, program.operand(shuffle, 1), {selector - inFirst});
}

Inst* extractFromLogicalCopy(Rewriter& rewriter, Inst& inst, Inst& original, Words indices) {
    const Program& program = rewriter.program;
    const Inst* type = &program.typeOf(original);
    for (const uint32_t index : indices)
        type = &partType(program, *type, index);
    if (type->id == inst.type)
        return extractFrom(rewriter, inst, original, indices);
    WordList operands(1, original.id);
    operands.append(indices);
    return rewriter.rewrite(inst, Op::CopyLogical,
                            {rewriter.emit(inst, Op::CompositeExtract, type->id, operands).id});
}

// The extraction that gives a value, perhaps in another layout, or null.
const Inst* extractionBehind(const Program& program, const Inst& value) {
    const Inst& source = isTransparent(value, Op::CopyLogical) ? program.operand(value, 0) : value;
    return isTransparent(source, Op::CompositeExtract) ? &source : nullptr;
}

} // namespace

Inst* simplifyExtract(Rewriter& rewriter, Inst& inst) {
    Program& program = rewriter.program;
    Inst& whole = program.operand(inst, 0);
    if (inst.is(Op::VectorExtractDynamic)) {
        const uint32_t index = indexValue(program, program.operand(inst, 1)).value_or(UINT32_MAX);
        return index < partCount(program, program.typeOf(whole)) ? extractFrom(rewriter, inst, whole, {index})
                                                                 : nullptr;
    }
    if (whole.has(Trait::Decorated))
        return nullptr;
    inst.traits.add(whole.traits & Trait::NonUniform);
    const Words indices(inst.words().subspan(1));
    switch (whole.op) {
    case Op::Undef: return &undefined(program, inst.type);
    case Op::CompositeConstruct: return extractFromConstruct(rewriter, inst, whole, indices);
    case Op::CompositeConstructReplicateEXT:
        return extractFrom(rewriter, inst, program.operand(whole, 0), indices.subspan(1));
    case Op::CompositeInsert: return extractFromInsert(rewriter, inst, whole, indices);
    case Op::CompositeExtract:
        return extractFrom(rewriter, inst, program.operand(whole, 0), Words(whole.words().subspan(1)),
                           indices);
    case Op::VectorShuffle: return extractFromShuffle(rewriter, inst, whole, indices[0]);
    case Op::CopyLogical: return extractFromLogicalCopy(rewriter, inst, program.operand(whole, 0), indices);
    case Op::Load: {
        // Descriptors are loaded one at a time.
        Inst& pointer = program.operand(whole, 0);
        if (storageOf(program, pointer) != spv::StorageClass::UniformConstant ||
            !holdsResource(program, whole))
            return nullptr;
        const Inst& chain = pointerToPart(program, inst, pointer, inst);
        return rewriter.rewrite(inst, Op::Load, {chain.id});
    }
    default: return nullptr;
    }
}

Inst* simplifyAggregate(Rewriter& rewriter, Inst& construct) {
    Program& program = rewriter.program;
    const Inst& type = program.typeOf(construct);
    if (construct.count == 0 || construct.count != partCount(program, type))
        return nullptr;
    const Inst* first = extractionBehind(program, program.operand(construct, 0));
    if (!first)
        return nullptr;
    Inst& source = program.operand(*first, 0);
    const Words path(first->words().subspan(1, first->count - 2U));
    for (uint32_t i = 0; i < construct.count; ++i) {
        const Inst* part = extractionBehind(program, program.operand(construct, i));
        if (!part || part->count != first->count || &program.operand(*part, 0) != &source ||
            part->words().back() != i || !std::ranges::equal(path, part->words().subspan(1, path.size())))
            return nullptr;
    }
    const Inst* given = &program.typeOf(source);
    for (const uint32_t index : path)
        given = &partType(program, *given, index);
    if (given == &type)
        return extractFrom(rewriter, construct, source, path);
    if (program.spirvMinor < 4 || !matchLogically(program, *given, type))
        return nullptr;
    const Inst& whole = path.empty() ? source
                                     : rewriter.emit(construct, Op::CompositeExtract, given->id,
                                                     Words(first->words().first(first->count - 1U)));
    return rewriter.rewrite(construct, Op::CopyLogical, {whole.id});
}

} // namespace shale::core::ssa
