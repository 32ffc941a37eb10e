// Encodings and conversions of scalars.
#include "glslang/Scalar/Scalar.h"

#include <cmath>
#include <gtest/gtest.h>

namespace shale::core {
namespace {

TEST(Scalar, EveryNarrowFloatSurvivesTheTripThroughDouble) {
    for (const Scalar scalar :
         {Scalar::Half, Scalar::BFloat16, Scalar::FloatE5M2, Scalar::FloatE4M3, Scalar::FloatE3M2,
          Scalar::FloatE2M3, Scalar::FloatE2M1, Scalar::FloatUE8M0, Scalar::MxInt8}) {
        for (ScalarBits bits = 0; bits >> bitWidth(scalar) == 0; ++bits) {
            const double value = toDouble(scalar, bits);
            if (std::isnan(value))
                ASSERT_TRUE(std::isnan(toDouble(scalar, encodeFloat(scalar, value))));
            else
                ASSERT_EQ(encodeFloat(scalar, value), bits) << static_cast<int>(scalar);
        }
    }
}

TEST(Scalar, HalvesRoundToNearestEven) {
    EXPECT_EQ(encodeFloat(Scalar::Half, 1), 0x3C00U);
    EXPECT_EQ(encodeFloat(Scalar::Half, 2049), encodeFloat(Scalar::Half, 2048));
    EXPECT_EQ(encodeFloat(Scalar::Half, 2051), encodeFloat(Scalar::Half, 2052));
    EXPECT_EQ(encodeFloat(Scalar::Half, 65519), 0x7BFFU);
    EXPECT_EQ(encodeFloat(Scalar::Half, 65520), 0x7C00U);
    EXPECT_EQ(encodeFloat(Scalar::Half, std::ldexp(1, -24)), 1U);
    EXPECT_EQ(encodeFloat(Scalar::Half, -std::ldexp(1, -25)), 0x8000U);
}

TEST(Scalar, FormatsWithoutInfinityHaveTheirOwnLargestValue) {
    EXPECT_EQ(toDouble(Scalar::FloatE4M3, 0x7E), 448);
    EXPECT_TRUE(std::isnan(toDouble(Scalar::FloatE4M3, encodeFloat(Scalar::FloatE4M3, 1000))));
    EXPECT_EQ(toDouble(Scalar::FloatE2M1, encodeFloat(Scalar::FloatE2M1, 1000)), 6);
}

TEST(Scalar, ConversionsWrapIntegersAndSaturateFloats) {
    EXPECT_EQ(convertScalar(Scalar::Int, Scalar::Uint8, 0x1FF), 0xFFU);
    EXPECT_EQ(convertScalar(Scalar::Uint, Scalar::Int16, 0x8000), 0xFFFFFFFFFFFF8000U);
    EXPECT_EQ(convertScalar(Scalar::Double, Scalar::Int, encodeFloat(Scalar::Double, 1e30)), 0x7FFFFFFFU);
    EXPECT_EQ(convertScalar(Scalar::Double, Scalar::Int, encodeFloat(Scalar::Double, -2.9)),
              wrapInteger(Scalar::Int, 0 - 2ULL));
    EXPECT_EQ(convertScalar(Scalar::Float, Scalar::Bool, encodeFloat(Scalar::Float, -0.0)), 0U);
}

TEST(Scalar, WideIntegersRoundOnceToFloat) {
    const uint64_t justAboveTie = (uint64_t{1} << 60) + (uint64_t{1} << 36) + 1;
    EXPECT_EQ(toDouble(Scalar::Float, convertScalar(Scalar::Uint64, Scalar::Float, justAboveTie)),
              std::ldexp(1, 60) + std::ldexp(1, 37));
}

} // namespace
} // namespace shale::core
