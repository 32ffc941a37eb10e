// The scalar types and the bit patterns that hold their values.
#pragma once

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

constexpr bool isInteger(Scalar scalar) {
    return scalar >= Scalar::Int8 && scalar <= Scalar::Uint64;
}
constexpr bool isSignedInteger(Scalar scalar) {
    return isInteger(scalar) && static_cast<unsigned>(scalar) % 2 == 1;
}
constexpr bool isUnsignedInteger(Scalar scalar) {
    return isInteger(scalar) && !isSignedInteger(scalar);
}
constexpr bool isFloat(Scalar scalar) {
    return scalar >= Scalar::Half && scalar < Scalar::None;
}

// A bool counts as 32 bits, which is what it takes in a buffer.
inline constexpr uint8_t BitWidths[] = {32, 8,  8, 16, 16, 32, 32, 64, 64, 16, 32,
                                        64, 16, 8, 8,  6,  6,  4,  8,  8,  0};

constexpr unsigned bitWidth(Scalar scalar) {
    return BitWidths[static_cast<unsigned>(scalar)];
}

constexpr Scalar integerScalar(unsigned width, bool isSigned) {
    const unsigned rank = width <= 8 ? 0 : width == 16 ? 1 : width == 32 ? 2 : 3;
    return static_cast<Scalar>(1 + rank * 2 + (isSigned ? 0 : 1));
}

// One scalar value. A bool is 0 or 1, an integer is extended to 64 bits as its sign demands, and a float is
// its own format's encoding, so that bit casts and NaN payloads are exact.
using ScalarBits = uint64_t;

// Wraps to an integer type's width.
ScalarBits wrapInteger(Scalar scalar, uint64_t value);
// Rounds to nearest, ties to even.
ScalarBits encodeFloat(Scalar scalar, double value);
// The value of a scalar of any type.
double toDouble(Scalar scalar, ScalarBits bits);
// As a constructor converts. A float outside an integer's range saturates.
ScalarBits convertScalar(Scalar from, Scalar to, ScalarBits bits);

} // namespace shale::core
