// What SPIR-V or the chosen target cannot express.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text, int64_t, int64_t> TargetTooOld{
    "target-too-old",
    "{} needs SPIR-V 1.{}, but the target is SPIR-V 1.{}; choose another with --target-env"};
inline constexpr Error<Text, int64_t> SpirvLimitPassed{"spirv-limit-passed",
                                                       "this passes SPIR-V's limit on {}, which is {}"};
inline constexpr Error<int64_t> TooManySpecializations{
    "too-many-specializations", "functions are called with more than {} different sets of resources"};
inline constexpr Error<Text> NotExpressible{"not-expressible", "SPIR-V cannot express {}"};
inline constexpr Error<const Type*, int64_t> ValueTooLargeToCopy{
    "value-too-large-to-copy", "'{}' has to be copied part by part, which is possible only up to {} scalars"};

} // namespace shale::core::diag
