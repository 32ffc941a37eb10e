// The elementary functions of the constant folder, which must give the same bits on every host.
#include "glslang/Scalar/Elementary.h"

#include <cmath>
#include <gtest/gtest.h>
#include <limits>

namespace shale::core::elementary {
namespace {

// The expected values are libquadmath's, rounded to double.
TEST(Elementary, GivesTheNearestDouble) {
    EXPECT_EQ(sin(1), 0x1.aed548f090ceep-1);
    EXPECT_EQ(sin(3.141592653589793), 0x1.1a62633145c07p-53);
    EXPECT_EQ(sin(1e22), -0x1.b453ab76bf397p-1);
    EXPECT_EQ(cos(-3e38), 0x1.ffdb40355df0ap-1);
    EXPECT_EQ(cos(2.5), -0x1.9a2f7ef858b7dp-1);
    EXPECT_EQ(tan(1.5707963267948966), 0x1.d02967c31cdb5p+53);
    EXPECT_EQ(asin(-0.3), -0x1.380159e14f6ffp-2);
    EXPECT_EQ(acos(-1), 0x1.921fb54442d18p+1);
    EXPECT_EQ(acos(0.999999), 0x1.72ba46065af16p-10);
    EXPECT_EQ(atan2(-1e300, -3e300), -0x1.68f095fdf593cp+1);
    EXPECT_EQ(sinh(1e-5), 0x1.4f8b588e4e94p-17);
    EXPECT_EQ(sinh(-710), -0x1.3e21a464507f9p+1023);
    EXPECT_EQ(cosh(0.7), 0x1.4152c1862342fp+0);
    EXPECT_EQ(tanh(0.3), 0x1.2a4dda7d914fap-2);
    EXPECT_EQ(asinh(-1e200), -0x1.cd35cd6cad20fp+8);
    EXPECT_EQ(acosh(1.000001), 0x1.72ba41f96166cp-10);
    EXPECT_EQ(atanh(0.9), 0x1.78e360604b32dp+0);
    EXPECT_EQ(exp(1), 0x1.5bf0a8b145769p+1);
    EXPECT_EQ(exp(-700), 0x1.14f2b0fb9307fp-1010);
    EXPECT_EQ(exp2(0.1), 0x1.125fbee250664p+0);
    EXPECT_EQ(log(1.0000001), 0x1.ad7f2847b6492p-24);
    EXPECT_EQ(log(5e-324), -0x1.74385446d71c3p+9);
    EXPECT_EQ(log2(10), 0x1.a934f0979a371p+1);
    EXPECT_EQ(pow(1.1, 2.3), 0x1.3ebeacc9c5ae4p+0);
    EXPECT_EQ(pow(1.0000001, 7e9), 0x1.d941ae6e762d4p+1009);
}

TEST(Elementary, ExactResultsAreExact) {
    for (int exponent = -1074; exponent < 1024; ++exponent) {
        ASSERT_EQ(exp2(exponent), std::ldexp(1, exponent));
        ASSERT_EQ(log2(std::ldexp(1, exponent)), exponent);
    }
    EXPECT_EQ(pow(10, 22), 1e22);
    EXPECT_EQ(pow(-3, 3), -27);
    EXPECT_EQ(pow(81, 0.25), 3);
    EXPECT_EQ(pow(-1, 1e300), 1);
    EXPECT_EQ(fma(1 + 0x1p-52, 1 - 0x1p-52, -1), -0x1p-104);
}

TEST(Elementary, LeavesTheRangeAndTheDomainAsCDoes) {
    constexpr double Infinity = std::numeric_limits<double>::infinity();
    for (const double value :
         {exp(710), cosh(798), -sinh(-1e300), pow(2, 1e300), -log(0), atanh(1), acosh(Infinity)})
        EXPECT_EQ(value, Infinity);
    for (const double value :
         {sin(Infinity), asin(1.5), acos(-1.5), acosh(-80126.4), atanh(2), log(-1), pow(-8, 0.5)})
        EXPECT_TRUE(std::isnan(value));
    for (const double value : {sin(-0.0), asin(-0.0), tanh(-0.0), atan2(-0.0, 1), min(0.0, -0.0),
                               min(-0.0, 0.0), -max(0.0, -0.0), -max(-0.0, 0.0), -exp(-Infinity)})
        EXPECT_TRUE(value == 0 && std::signbit(value));
    EXPECT_EQ(atan2(Infinity, -Infinity), 0x1.2d97c7f3321d2p+1);
    EXPECT_EQ(min(std::nan(""), 2), 2);
    EXPECT_EQ(max(2, std::nan("")), 2);
}

} // namespace
} // namespace shale::core::elementary
