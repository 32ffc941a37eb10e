// Encodes, decodes and converts scalar values of every width.
#include "glslang/Scalar/Scalar.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace shale::core {
namespace {

// A float format narrower than 32 bits.
struct NarrowFormat {
    enum class Specials : uint8_t { Ieee, NanOnly, None };

    int exponentBits;
    int fractionBits;
    Specials specials;

    int bias() const { return (1 << (exponentBits - 1)) - 1; }
    uint64_t signBit() const { return uint64_t{1} << (exponentBits + fractionBits); }
    uint64_t infinity() const { return ((uint64_t{1} << exponentBits) - 1) << fractionBits; }
    uint64_t largest() const {
        return specials == Specials::Ieee ? infinity() - 1
                                          : signBit() - (specials == Specials::NanOnly ? 2 : 1);
    }
};

NarrowFormat narrowFormat(Scalar scalar) {
    using enum NarrowFormat::Specials;
    switch (scalar) {
    case Scalar::BFloat16: return {8, 7, Ieee};
    case Scalar::FloatE5M2: return {5, 2, Ieee};
    case Scalar::FloatE4M3: return {4, 3, NanOnly};
    case Scalar::FloatE3M2: return {3, 2, None};
    case Scalar::FloatE2M3: return {2, 3, None};
    case Scalar::FloatE2M1: return {2, 1, None};
    default: return {5, 10, Ieee};
    }
}

ScalarBits encodeNarrow(NarrowFormat format, double value) {
    const uint64_t sign = std::signbit(value) ? format.signBit() : 0;
    const bool isIeee = format.specials == NarrowFormat::Specials::Ieee;
    if (std::isnan(value))
        return sign |
               (isIeee ? format.infinity() | uint64_t{1} << (format.fractionBits - 1) : format.signBit() - 1);
    uint64_t magnitude = UINT64_MAX;
    if (std::isfinite(value)) {
        const int exponent = std::max(value == 0 ? INT32_MIN : std::ilogb(value), 1 - format.bias());
        // The implicit leading one carries into the exponent field, as does rounding up.
        const double steps = std::nearbyint(std::ldexp(std::fabs(value), format.fractionBits - exponent));
        magnitude = (static_cast<uint64_t>(exponent + format.bias() - 1) << format.fractionBits) +
                    static_cast<uint64_t>(steps);
    }
    const uint64_t overflow = format.largest() + (format.specials == NarrowFormat::Specials::None ? 0 : 1);
    return sign | std::min(magnitude, overflow);
}

double decodeNarrow(NarrowFormat format, ScalarBits bits) {
    const uint64_t magnitude = bits & (format.signBit() - 1);
    const int exponent = static_cast<int>(magnitude >> format.fractionBits);
    const uint64_t one = uint64_t{1} << format.fractionBits;
    const uint64_t fraction = magnitude & (one - 1);
    double value = std::ldexp(static_cast<double>(exponent == 0 ? fraction : fraction | one),
                              std::max(exponent, 1) - format.bias() - format.fractionBits);
    if (magnitude > format.largest())
        value = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
    return (bits & format.signBit()) != 0 ? -value : value;
}

constexpr int PowerOfTwoBias = 127;
constexpr ScalarBits PowerOfTwoNan = 0xFF;
constexpr double MxInt8Scale = 64;

ScalarBits floatToInteger(Scalar to, double value) {
    if (std::isnan(value))
        return 0;
    const int width = static_cast<int>(bitWidth(to));
    // A negative value becomes unsigned by way of the signed type, as drivers do it.
    if (value < 0)
        return wrapInteger(
            to, static_cast<uint64_t>(static_cast<int64_t>(std::max(value, -std::ldexp(1, width - 1)))));
    const int magnitudeBits = isSignedInteger(to) ? width - 1 : width;
    return value >= std::ldexp(1, magnitudeBits) ? UINT64_MAX >> (64 - magnitudeBits)
                                                 : static_cast<uint64_t>(value);
}

} // namespace

ScalarBits encodeFloat(Scalar scalar, double value) {
    switch (scalar) {
    case Scalar::Double: return std::bit_cast<uint64_t>(value);
    case Scalar::Float: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case Scalar::FloatUE8M0:
        if (!std::isfinite(value))
            return PowerOfTwoNan;
        return value == 0 ? 0
                          : static_cast<ScalarBits>(std::clamp(std::ilogb(value) + PowerOfTwoBias, 0, 254));
    case Scalar::MxInt8: return floatToInteger(Scalar::Int8, std::nearbyint(value * MxInt8Scale)) & 0xFF;
    default: return encodeNarrow(narrowFormat(scalar), value);
    }
}

double toDouble(Scalar scalar, ScalarBits bits) {
    if (!isFloat(scalar))
        return isSignedInteger(scalar) ? static_cast<double>(static_cast<int64_t>(bits))
                                       : static_cast<double>(bits);
    switch (scalar) {
    case Scalar::Double: return std::bit_cast<double>(bits);
    case Scalar::Float: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Scalar::FloatUE8M0:
        return bits == PowerOfTwoNan ? std::numeric_limits<double>::quiet_NaN()
                                     : std::ldexp(1, static_cast<int>(bits) - PowerOfTwoBias);
    case Scalar::MxInt8: return static_cast<int8_t>(bits) / MxInt8Scale;
    default: return decodeNarrow(narrowFormat(scalar), bits);
    }
}

ScalarBits convertScalar(Scalar from, Scalar to, ScalarBits bits) {
    if (from == to)
        return bits;
    if (to == Scalar::Bool)
        return (isFloat(from) ? toDouble(from, bits) != 0 : bits != 0) ? 1 : 0;
    if (isInteger(to))
        return isFloat(from) ? floatToInteger(to, toDouble(from, bits)) : wrapInteger(to, bits);
    // By way of a double, a 64-bit integer would be rounded twice.
    if (to == Scalar::Float && isInteger(from))
        return std::bit_cast<uint32_t>(isSignedInteger(from) ? static_cast<float>(static_cast<int64_t>(bits))
                                                             : static_cast<float>(bits));
    return encodeFloat(to, toDouble(from, bits));
}

} // namespace shale::core
