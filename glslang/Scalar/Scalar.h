// The scalar types and the bit patterns that hold their values.
#pragma once

#include <array>
#include <cstdint>

namespace shale::core {

// clang-format off
enum class Scalar : uint8_t {
    Bool, Int8, Uint8, Int16, Uint16, Int, Uint, Int64, Uint64,
    Half, Float, Double, BFloat16, FloatE5M2, FloatE4M3, FloatE3M2, FloatE2M3, FloatE2M1, FloatUE8M0, MxInt8,
    None,
};
// clang-format on
inline constexpr unsigned ScalarCount = static_cast<unsigned>(Scalar::None);

enum class ScalarFamily : uint8_t { Other, Signed, Unsigned, Float };

struct ScalarTraits {
    ScalarFamily family;
    uint8_t width;
};

constexpr ScalarTraits describeScalar(Scalar scalar) {
    using enum ScalarFamily;
    switch (scalar) {
    case Scalar::Bool: return {Other, 32}; // What it takes in a buffer.
    case Scalar::Int8: return {Signed, 8};
    case Scalar::Uint8: return {Unsigned, 8};
    case Scalar::Int16: return {Signed, 16};
    case Scalar::Uint16: return {Unsigned, 16};
    case Scalar::Int: return {Signed, 32};
    case Scalar::Uint: return {Unsigned, 32};
    case Scalar::Int64: return {Signed, 64};
    case Scalar::Uint64: return {Unsigned, 64};
    case Scalar::Double: return {Float, 64};
    case Scalar::Float: return {Float, 32};
    case Scalar::Half:
    case Scalar::BFloat16: return {Float, 16};
    case Scalar::FloatE5M2:
    case Scalar::FloatE4M3:
    case Scalar::FloatUE8M0:
    case Scalar::MxInt8: return {Float, 8};
    case Scalar::FloatE3M2:
    case Scalar::FloatE2M3: return {Float, 6};
    case Scalar::FloatE2M1: return {Float, 4};
    case Scalar::None: break;
    }
    return {Other, 0};
}

inline constexpr auto ScalarTable = [] {
    std::array<ScalarTraits, ScalarCount + 1> table{};
    for (unsigned i = 0; i < table.size(); ++i)
        table[i] = describeScalar(static_cast<Scalar>(i));
    return table;
}();

constexpr unsigned bitWidth(Scalar scalar) {
    return ScalarTable[static_cast<unsigned>(scalar)].width;
}
constexpr ScalarFamily familyOf(Scalar scalar) {
    return ScalarTable[static_cast<unsigned>(scalar)].family;
}
constexpr bool isSignedInteger(Scalar scalar) {
    return familyOf(scalar) == ScalarFamily::Signed;
}
constexpr bool isUnsignedInteger(Scalar scalar) {
    return familyOf(scalar) == ScalarFamily::Unsigned;
}
constexpr bool isInteger(Scalar scalar) {
    return isSignedInteger(scalar) || isUnsignedInteger(scalar);
}
constexpr bool isFloat(Scalar scalar) {
    return familyOf(scalar) == ScalarFamily::Float;
}

// The formats of the OCP Microscaling specification, apart from its two 8-bit floats with a mantissa.
constexpr bool isMicroscaling(Scalar scalar) {
    return (isFloat(scalar) && bitWidth(scalar) < 8) || scalar == Scalar::FloatUE8M0 ||
           scalar == Scalar::MxInt8;
}

constexpr Scalar integerScalar(unsigned width, bool isSigned) {
    if (width <= 8)
        return isSigned ? Scalar::Int8 : Scalar::Uint8;
    if (width == 16)
        return isSigned ? Scalar::Int16 : Scalar::Uint16;
    if (width == 32)
        return isSigned ? Scalar::Int : Scalar::Uint;
    return isSigned ? Scalar::Int64 : Scalar::Uint64;
}

// One scalar value. A bool is 0 or 1, an integer is extended to 64 bits as its sign demands, and a float is
// its own format's encoding, so that bit casts and NaN payloads are exact.
using ScalarBits = uint64_t;

// Wraps to an integer type's width.
constexpr ScalarBits wrapInteger(Scalar scalar, uint64_t value) {
    const unsigned unused = 64 - bitWidth(scalar);
    return isSignedInteger(scalar) ? static_cast<uint64_t>(static_cast<int64_t>(value << unused) >> unused)
                                   : value << unused >> unused;
}
// Rounds to nearest, ties to even.
ScalarBits encodeFloat(Scalar scalar, double value);
// The value of a scalar of any type.
double toDouble(Scalar scalar, ScalarBits bits);
// As a constructor converts. A float outside an integer's range saturates.
ScalarBits convertScalar(Scalar from, Scalar to, ScalarBits bits);

} // namespace shale::core
