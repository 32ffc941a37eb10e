// Vulkan has the bit-field, bit-count and bit-reverse instructions for 32 bits only. These build the other
// widths.
#include "SPIRV/GlslangToSpv/Walker.h"

namespace shale::core::spirv {

Id Walker::countOrReverseBits(spv::Op opcode, const Type* type, Operand base) {
    TypeTable& types = context_.types;
    const unsigned width = bitWidth(base.type->scalar);
    const Type* own = types.withScalar(base.type, integerScalar(width, false));
    const Type* words = types.withScalar(base.type, Scalar::Uint);
    const Operand bits{convert(base, own), own};
    const auto shifted = [&](Op op, Operand value, unsigned by) {
        const Operand amount{builder_.uintConstant(by), types.scalar(Scalar::Uint)};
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

Id Walker::accessBitField(spv::Op opcode, const Type* type, std::span<const Argument> arguments) {
    const Type* uint = context_.types.scalar(Scalar::Uint);
    const auto wordAt = [&](size_t fromEnd) {
        const Argument& argument = arguments[arguments.size() - fromEnd];
        return Operand{convert({argument.id, argument.node->type}, uint), uint};
    };
    const auto apply = [this](Op op, Operand left, Operand right) {
        return Operand{componentWise(op, left.type, left, right), left.type};
    };
    const Operand offset = wordAt(2);
    const Operand count = wordAt(1);
    const Operand spare = apply(Op::Subtract, {builder_.uintConstant(bitWidth(type->scalar)), uint}, count);
    const Operand base{arguments[0].id, type};
    const Id zero = splat(types_.filled(context_.types.scalar(type->scalar), 0), type);

    Id result = 0;
    if (opcode == spv::Op::BitFieldInsert) {
        const Operand ones{compute(spv::Op::Not, type, {zero}), type};
        const Id field = compute(spv::Op::ShiftRightLogical, type,
                                 {ones.id, splat(spare.id, context_.types.withScalar(type, Scalar::Uint))});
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
    const Type* boolean = context_.types.scalar(Scalar::Bool);
    const Operand isEmpty{componentWise(Op::Equal, boolean, count, {builder_.uintConstant(0), uint}),
                          boolean};
    return select(type, isEmpty, opcode == spv::Op::BitFieldInsert ? base.id : zero, result);
}

} // namespace shale::core::spirv
