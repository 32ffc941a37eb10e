// Each function reduces its argument and sums a Taylor series. The maths library answers only where C fixes
// the answer.
#include "glslang/Scalar/Elementary.h"

#include "glslang/Scalar/Wide.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace shale::core::elementary {
namespace {

constexpr Wide HalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr Wide Ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr double Undefined = std::numeric_limits<double>::quiet_NaN();
// Below this, x + x^3 / 3 rounds to x.
constexpr double Tiny = 0x1p-27;
// Above this, 1 is lost beside x.
constexpr double Huge = 0x1p64;

bool isNegligible(Wide term, Wide sum) {
    return std::fabs(term.high) <= std::fabs(sum.high) * 0x1p-90;
}

bool isOrdinary(double x) {
    return std::isfinite(x) && x != 0;
}

// term * (1 + square / ((n + 1) (n + 2)) + ...): with x^n and -x^2 a cosine or sine, and with x^2 their
// hyperbolic kin.
Wide factorialSeries(Wide term, int n, Wide square) {
    Wide sum = term;
    for (; !isNegligible(term, sum); n += 2) {
        term = term * square / ((n + 1) * (n + 2));
        sum = sum + term;
    }
    return sum;
}

// x * (1 + square / 3 + square^2 / 5 + ...): with -x^2 the arc tangent, and with x^2 the hyperbolic one.
Wide arcTangentSeries(Wide x, Wide square) {
    Wide sum = x;
    Wide power = x;
    for (int n = 3; !isNegligible(power, sum); n += 2) {
        power = power * square;
        sum = sum + power / n;
    }
    return sum;
}

Wide exponential(Wide x) {
    constexpr double OutOfRange = 800;
    if (std::fabs(x.high) > OutOfRange)
        return x.high > 0 ? std::numeric_limits<double>::infinity() : 0;
    const double doublings = std::round(x.high / Ln2.high);
    const Wide rest = x - Ln2 * doublings;
    const Wide square = rest * rest;
    return timesPowerOfTwo(factorialSeries(1, 0, square) + factorialSeries(rest, 1, square),
                           static_cast<int>(doublings));
}

// Of a finite, positive number.
Wide logarithm(Wide x) {
    int exponent = 0;
    if (std::frexp(x.high, &exponent) < std::numbers::sqrt2 / 2)
        --exponent;
    const Wide nearOne = timesPowerOfTwo(x, -exponent);
    const Wide ratio = (nearOne - 1) / (nearOne + 1);
    return arcTangentSeries(ratio, ratio * ratio) * 2 + Ln2 * exponent;
}

Wide hyperbolicSine(double x) {
    if (std::fabs(x) < 1)
        return factorialSeries(x, 1, exactProduct(x, x));
    return exponential(x - Ln2) - exponential(-x - Ln2);
}

Wide hyperbolicCosine(double x) {
    return exponential(x - Ln2) + exponential(-x - Ln2);
}

// log(x + sqrt(x^2 + offset))
double inverseHyperbolic(double x, double offset) {
    if (x > Huge)
        return (logarithm(x) + Ln2).high;
    return logarithm(x + squareRoot(exactProduct(x, x) + offset)).high;
}

// The angle of a point that is not below the x axis.
Wide angleOf(Wide y, Wide x) {
    if (x.high < 0)
        return HalfPi * 2 - angleOf(y, -x);
    if (y.high > x.high)
        return HalfPi - angleOf(x, y);
    if (y.high / x.high < 1 / Huge)
        return y.high / x.high;
    const int scale = -std::ilogb(x.high);
    Wide tangent = timesPowerOfTwo(y, scale) / timesPowerOfTwo(x, scale);
    for (int halvings = 0; halvings < 2; ++halvings)
        tangent = tangent / (1 + squareRoot(1 + tangent * tangent));
    return arcTangentSeries(tangent, -tangent * tangent) * 4;
}

Wide otherSideOf(double side) {
    return squareRoot(1 - exactProduct(side, side));
}

struct Angle {
    unsigned quarterTurns = 0;
    Wide rest = 0; // At most an eighth of a turn.
};

// Payne and Hanek's reduction. Whole quarters leave the sum at once, so that it keeps its digits as it
// shrinks.
Angle reduce(double x) {
    constexpr double TwoOverPi[] = {0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C,
                                    0x439041, 0xFE5163, 0xABDEBB, 0xC561B7, 0x246E3A, 0x424DD2};
    if (std::fabs(x) < HalfPi.high / 2)
        return {0, x};
    double halves[] = {upperHalf(x), x - upperHalf(x)};
    double quarters = 0;
    Wide fraction = 0;
    for (const double digit : TwoOverPi) {
        for (double& half : halves) {
            half /= 0x1p24;
            fraction = fraction + std::fmod(half * digit, 4);
            const double whole = std::round(fraction.high);
            fraction = fraction - whole;
            quarters += whole;
        }
    }
    return {static_cast<unsigned>(static_cast<int>(quarters)), fraction * HalfPi};
}

Wide sineOf(Angle angle, unsigned moreQuarterTurns) {
    const unsigned quadrant = (angle.quarterTurns + moreQuarterTurns) % 4;
    const Wide square = -angle.rest * angle.rest;
    const Wide value =
        quadrant % 2 == 0 ? factorialSeries(angle.rest, 1, square) : factorialSeries(1, 0, square);
    return quadrant < 2 ? value : -value;
}

bool isAngle(double x) {
    return std::fabs(x) < 0x1p128;
}

} // namespace

double sin(double x) {
    if (std::fabs(x) < Tiny)
        return x;
    return isAngle(x) ? sineOf(reduce(x), 0).high : Undefined;
}

double cos(double x) {
    return isAngle(x) ? sineOf(reduce(x), 1).high : Undefined;
}

double tan(double x) {
    if (std::fabs(x) < Tiny)
        return x;
    if (!isAngle(x))
        return Undefined;
    const Angle angle = reduce(x);
    return (sineOf(angle, 0) / sineOf(angle, 1)).high;
}

double asin(double x) {
    return std::fabs(x) <= 1 ? std::copysign(angleOf(std::fabs(x), otherSideOf(x)).high, x) : Undefined;
}

double acos(double x) {
    return std::fabs(x) <= 1 ? angleOf(otherSideOf(x), x).high : Undefined;
}

double atan2(double y, double x) {
    return isOrdinary(y) && isOrdinary(x) ? std::copysign(angleOf(std::fabs(y), x).high, y)
                                          : std::atan2(y, x);
}

double sinh(double x) {
    return isOrdinary(x) ? hyperbolicSine(x).high : x;
}

double cosh(double x) {
    return std::isfinite(x) ? hyperbolicCosine(x).high : std::fabs(x);
}

double tanh(double x) {
    constexpr double Saturated = 20;
    if (std::fabs(x) > Saturated)
        return std::copysign(1, x);
    return isOrdinary(x) ? (hyperbolicSine(x) / hyperbolicCosine(x)).high : x;
}

double asinh(double x) {
    return std::isfinite(x) && std::fabs(x) >= Tiny ? std::copysign(inverseHyperbolic(std::fabs(x), 1), x)
                                                    : x;
}

double acosh(double x) {
    if (x < 1)
        return Undefined;
    return std::isfinite(x) ? inverseHyperbolic(x, -1) : x;
}

double atanh(double x) {
    if (std::fabs(x) < Tiny)
        return x;
    return std::fabs(x) < 1 ? logarithm(exactSum(1, x) / exactSum(1, -x)).high / 2 : std::atanh(x);
}

double exp(double x) {
    return std::isnan(x) ? x : exponential(x).high;
}

double exp2(double x) {
    return pow(2, x);
}

double log(double x) {
    return std::isfinite(x) && x > 0 ? logarithm(x).high : std::log(x);
}

double log2(double x) {
    return std::isfinite(x) && x > 0 ? (logarithm(x) / Ln2).high : std::log2(x);
}

double pow(double x, double y) {
    if (!isOrdinary(x) || !isOrdinary(y))
        return std::pow(x, y);
    if (x < 0 && y != std::trunc(y))
        return Undefined;
    const double magnitude = exponential(logarithm(std::fabs(x)) * std::clamp(y, -Huge, Huge)).high;
    return x < 0 && std::fmod(y, 2) != 0 ? -magnitude : magnitude;
}

double fma(double x, double y, double z) {
#if defined(__MINGW32__) && defined(__SIZEOF_FLOAT128__)
    // MinGW's own rounds its partial products.
    return static_cast<double>(static_cast<__float128>(x) * y + z);
#else
    return std::fma(x, y, z);
#endif
}

double min(double x, double y) {
    return y < x || std::isnan(x) || (y == x && std::signbit(y)) ? y : x;
}

double max(double x, double y) {
    return -min(-x, -y);
}

} // namespace shale::core::elementary
