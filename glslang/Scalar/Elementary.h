// The functions on which maths libraries disagree, so that a folded constant is the same on every host. Each
// is computed to about 80 bits and then rounded. Zeros, infinities and arguments outside the domain give what
// C's do.
#pragma once

namespace shale::core::elementary {

// An angle that is too large for a float gives NaN.
double sin(double x);
double cos(double x);
double tan(double x);

double asin(double x);
double acos(double x);
double atan2(double y, double x);

double sinh(double x);
double cosh(double x);
double tanh(double x);
double asinh(double x);
double acosh(double x);
double atanh(double x);

double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double pow(double x, double y);

double fma(double x, double y, double z);

// These ignore a NaN, and take -0 to be less than +0.
double min(double x, double y);
double max(double x, double y);

} // namespace shale::core::elementary
