// Vulkan has the bit-field, bit-count and bit-reverse instructions for 32 bits only. These build the other
// widths.
#include "SPIRV/GlslangToSpv/Code/Operations.h"

namespace shale::core::spirv {

Id Operations::countOrReverseBits(spv::Op opcode, const Type* type, Operand base) const {
    TypeTable& types = emitter_.context.types;
    const unsigned width = bitWidth(base.type->scalar);
    const Type* own = types.withScalar(base.type, integerScalar(width, false));
    const Type* words = types.withScalar(base.type, Scalar::Uint);
    const Operand bits{convert(base, own), own};
    const auto shifted = [&](Op op, Operand value, unsigned by) {
        const Operand amount{emitter_.builder.uintConstant(by), types.scalar(Scalar::Uint)};
        return Operand{componentWise(op, value.type, value, amount), value.type};
    };
    const auto applied = [&](Operand value) {
        return Operand{compute(opcode, words, {convert(value, words)}), words};
    };

    const bool counts = opcode == spv::Op::BitCount;
    const Operand low = applied(bits);
    if (width < 32)
        return convert(counts ? low : shifted(Op::ShiftRight, low, 32 - width), type);
    const Operand high = applied(shifted(Op::ShiftRight, bits, 32));
    if (counts)
        return convert({componentWise(Op::Add, words, low, high), words}, type);
    const Operand upper = shifted(Op::ShiftLeft, {convert(low, own), own}, 32);
    return convert({componentWise(Op::BitOr, own, upper, {convert(high, own), own}), own}, type);
}

Id Operations::accessBitField(spv::Op opcode, const Type* type, std::span<const Operand> arguments) const {
    const Type* uint = emitter_.context.types.scalar(Scalar::Uint);
    const auto wordAt = [&](size_t fromEnd) {
        return Operand{convert(arguments[arguments.size() - fromEnd], uint), uint};
    };
    const auto apply = [this](Op op, Operand left, Operand right) {
        return Operand{componentWise(op, left.type, left, right), left.type};
    };
    const Operand offset = wordAt(2);
    const Operand count = wordAt(1);
    const Operand spare =
        apply(Op::Subtract, {emitter_.builder.uintConstant(bitWidth(type->scalar)), uint}, count);
    const Operand base{arguments[0].id, type};
    const Id zero = splat(emitter_.types.filled(emitter_.context.types.scalar(type->scalar), 0), type);

    Id result = 0;
    if (opcode == spv::Op::BitFieldInsert) {
        const Operand ones{compute(spv::Op::Not, type, {zero}), type};
        const Id field =
            compute(spv::Op::ShiftRightLogical, type,
                    {ones.id, splat(spare.id, emitter_.context.types.withScalar(type, Scalar::Uint))});
        const Operand changes =
            apply(Op::BitXor, base, apply(Op::ShiftLeft, {arguments[1].id, type}, offset));
        result =
            apply(Op::BitXor, base, apply(Op::BitAnd, changes, apply(Op::ShiftLeft, {field, type}, offset)))
                .id;
    } else {
        result =
            apply(Op::ShiftRight, apply(Op::ShiftLeft, base, apply(Op::Subtract, spare, offset)), spare).id;
    }
    // An empty field would take a shift by the whole width, which is undefined.
    const Type* boolean = emitter_.context.types.scalar(Scalar::Bool);
    const Operand isEmpty{componentWise(Op::Equal, boolean, count, {emitter_.builder.uintConstant(0), uint}),
                          boolean};
    return select(type, isEmpty, opcode == spv::Op::BitFieldInsert ? base.id : zero, result);
}

} // namespace shale::core::spirv
