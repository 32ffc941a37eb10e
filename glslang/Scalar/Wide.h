// Numbers of about 105 bits, each the sum of two doubles. Only operations that IEEE 754 defines to the last
// bit go into them, and the compiler must not fuse those.
#pragma once

#include <cmath>

namespace shale::core {

struct Wide {
    double high = 0; // The nearest double.
    double low = 0;

    constexpr Wide(double nearest, double rest = 0) : high(nearest), low(rest) {}
};

// Dekker's split into halves of 26 bits, whose products are exact. It overflows above 2^996.
inline double upperHalf(double x) {
    const double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

inline Wide exactSum(double x, double y) {
    const double sum = x + y;
    const double fromY = sum - x;
    return {sum, (x - (sum - fromY)) + (y - fromY)};
}

inline Wide exactProduct(double x, double y) {
    const double product = x * y;
    const double xHigh = upperHalf(x);
    const double yHigh = upperHalf(y);
    const double xLow = x - xHigh;
    const double yLow = y - yHigh;
    return {product, xHigh * yHigh - product + xHigh * yLow + xLow * yHigh + xLow * yLow};
}

inline Wide operator-(Wide x) {
    return {-x.high, -x.low};
}

inline Wide operator+(Wide x, Wide y) {
    const Wide sum = exactSum(x.high, y.high);
    return std::isinf(sum.high) ? sum.high : exactSum(sum.high, sum.low + (x.low + y.low));
}

inline Wide operator-(Wide x, Wide y) {
    return x + -y;
}

inline Wide operator*(Wide x, Wide y) {
    const Wide product = exactProduct(x.high, y.high);
    return exactSum(product.high, product.low + (x.high * y.low + x.low * y.high));
}

inline Wide operator/(Wide x, Wide y) {
    const double estimate = x.high / y.high;
    return exactSum(estimate, (x - y * estimate).high / y.high);
}

inline Wide squareRoot(Wide x) {
    const double estimate = std::sqrt(x.high);
    return estimate == 0 ? 0
                         : exactSum(estimate, (x - exactProduct(estimate, estimate)).high / (2 * estimate));
}

inline Wide timesPowerOfTwo(Wide x, int exponent) {
    return {std::ldexp(x.high, exponent), std::ldexp(x.low, exponent)};
}

} // namespace shale::core
