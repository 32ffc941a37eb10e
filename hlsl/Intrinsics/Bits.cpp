// Intrinsics on the bits of numbers: other widths than 32, halves and doubles in words, and packed bytes.
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

class BitLowerer : Lowerer {
public:
    explicit BitLowerer(const Lowerer& call) : Lowerer(call) {}

    Expr* lower();

private:
    Expr* lowerOtherWidth();
    Expr* lowerMaskedDifferences();
    Expr* lowerPack();
    Expr* lowerAddPairs();
    Expr* unpackBytes(Expr* word, Scalar scalar);
};

Expr* BitLowerer::lower() {
    const Type* result = signature_.result;
    const Type* pair = types_.vector(Scalar::Uint, 2);
    switch (static_cast<Lowering>(signature_.row->lowering)) {
    case Lowering::CountBits:
    case Lowering::ReverseBits:
    case Lowering::FirstBitLow:
    case Lowering::FirstBitHigh: return lowerOtherWidth();
    case Lowering::MaskedDifferences: return lowerMaskedDifferences();
    case Lowering::AddPairs: return lowerAddPairs();
    case Lowering::Pack: return lowerPack();
    case Lowering::Unpack:
        return as(result->scalar,
                  unpackBytes(argument(0), isSignedInteger(result->scalar) ? Scalar::Int : Scalar::Uint));
    case Lowering::PackedDotAdd: {
        Expr* left = unpackBytes(argument(0), result->scalar);
        return binary(Op::Add, binary(Op::Product, left, unpackBytes(argument(1), result->scalar)),
                      argument(2));
    }
    case Lowering::JoinDouble:
        shared(0);
        shared(1);
        return perComponent(result, [&](uint32_t i) {
            Expr* words = assemble(pair, std::array{component(argument(0), i), component(argument(1), i)});
            return sema_.makeBitcast(loc_, words, types_.scalar(Scalar::Double));
        });
    case Lowering::SplitDouble: {
        Expr* value = shared(0);
        for (uint32_t half = 0; half < 2; ++half)
            assign(argument(1 + half), perComponent(signature_.types[1], [&](uint32_t i) {
                       return part(sema_.makeBitcast(loc_, component(value, i), pair), half);
                   }));
        return done();
    }
    case Lowering::FromHalfBits:
        shared(0);
        return perComponent(result, [&](uint32_t i) {
            return part(instruction(types_.vector(Scalar::Float, 2), {component(argument(0), i)}), 0);
        });
    case Lowering::ToHalfBits:
        shared(0);
        return perComponent(result, [&](uint32_t i) {
            Expr* halves = assemble(types_.vector(Scalar::Float, 2),
                                    std::array{component(argument(0), i), unsignedValue(0)});
            return instruction(types_.scalar(Scalar::Uint), {halves});
        });
    default: return nullptr;
    }
}

// A 16-bit value is the low word of a 64-bit one whose high word is zero.
Expr* BitLowerer::lowerOtherWidth() {
    const auto lowering = static_cast<Lowering>(signature_.row->lowering);
    Expr* value = shared(0);
    const Scalar scalar = value->type->scalar;
    const unsigned width = bitWidth(scalar);
    // The highest bit of a negative number is its highest zero.
    if (lowering == Lowering::FirstBitHigh && isSignedInteger(scalar))
        value = binary(Op::BitXor, value, binary(Op::ShiftRight, value, unsignedValue(width - 1)));
    value = steps_.value(as(integerScalar(width, false), value));
    Expr* low = steps_.value(as(Scalar::Uint, value));
    Expr* zero = filled(low->type, 0);
    Expr* high =
        width == 64 ? steps_.value(as(Scalar::Uint, binary(Op::ShiftRight, value, unsignedValue(32)))) : zero;
    // Setting bit 5 adds 32 to a position, and leaves "none", which is all ones, alone.
    const auto inHighWord = [&](std::string_view find) {
        return binary(Op::BitOr, call(find, {high}), unsignedValue(32));
    };

    switch (lowering) {
    case Lowering::CountBits: return binary(Op::Add, call("countbits", {low}), call("countbits", {high}));
    case Lowering::FirstBitLow: return call("min", {call("firstbitlow", {low}), inHighWord("firstbitlow")});
    case Lowering::FirstBitHigh:
        return sema_.makeSelect(loc_, binary(Op::Equal, high, zero), call("firstbithigh", {low}),
                                inHighWord("firstbithigh"));
    default:
        if (width == 16)
            return as(scalar, binary(Op::ShiftRight, call("reversebits", {low}), unsignedValue(16)));
        return binary(Op::BitOr,
                      binary(Op::ShiftLeft, as(scalar, call("reversebits", {low})), unsignedValue(32)),
                      as(scalar, call("reversebits", {high})));
    }
}

// Each pair of words is a 64-bit number, low word first. A sum that wrapped is less than its operand.
Expr* BitLowerer::lowerAddPairs() {
    Expr* left = shared(0);
    Expr* sums = steps_.value(binary(Op::Add, left, argument(1)));
    return perComponent(sums->type, [&](uint32_t i) {
        if (i % 2 == 0)
            return part(sums, i);
        return binary(Op::Add, part(sums, i),
                      as(Scalar::Uint, binary(Op::Less, part(sums, i - 1), part(left, i - 1))));
    });
}

// The four bytes of a word, lowest first, extended as `scalar` demands.
Expr* BitLowerer::unpackBytes(Expr* word, Scalar scalar) {
    const Type* type = types_.vector(scalar, 4);
    Expr* shifts = perComponent(type, [&](uint32_t i) { return unsignedValue(24 - 8 * i); });
    return binary(Op::ShiftRight, binary(Op::ShiftLeft, sema_.makeCast(loc_, word, type), shifts),
                  unsignedValue(24));
}

// The tag says whether to clamp to a signed byte (1) or an unsigned one (2).
Expr* BitLowerer::lowerPack() {
    Expr* value = argument(0);
    if (const uint16_t clamp = signature_.row->tag; clamp != 0)
        value = call("clamp", {value, filled(value->type, clamp == 1 ? INT8_MIN : 0),
                               filled(value->type, clamp == 1 ? INT8_MAX : UINT8_MAX)});
    Expr* bytes = binary(Op::BitAnd, as(Scalar::Uint, value), unsignedValue(UINT8_MAX));
    return binary(Op::Product, bytes, perComponent(bytes->type, [&](uint32_t i) {
                      return unsignedValue(int64_t{1} << (8 * i));
                  }));
}

// msad4 slides the reference's four bytes along the source's eight, and skips those of the reference that are
// zero.
Expr* BitLowerer::lowerMaskedDifferences() {
    Expr* reference = steps_.value(as(Scalar::Int, unpackBytes(argument(0), Scalar::Uint)));
    Expr* source = shared(1);
    Expr* counts = steps_.value(as(Scalar::Int, as(Scalar::Bool, reference)));
    Expr* sums = perComponent(signature_.result, [&](uint32_t i) {
        Expr* window = part(source, 0);
        if (i != 0)
            window = binary(Op::BitOr, binary(Op::ShiftRight, window, unsignedValue(8 * i)),
                            binary(Op::ShiftLeft, part(source, 1), unsignedValue(32 - 8 * i)));
        Expr* differences =
            binary(Op::Subtract, as(Scalar::Int, unpackBytes(window, Scalar::Uint)), reference);
        return binary(Op::Product, call("abs", {differences}), counts);
    });
    return binary(Op::Add, argument(2), sums);
}

} // namespace

Expr* lowerBits(const Lowerer& call) {
    return BitLowerer(call).lower();
}

} // namespace shale::core::hlsl
