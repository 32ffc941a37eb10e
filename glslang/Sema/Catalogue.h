// The few diagnostics that both languages share.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<int64_t> ExpressionTooDeep{"expression-too-deep",
                                                  "expression nests deeper than the limit of {} levels"};
inline constexpr Error<int64_t> TypeTooDeep{"type-too-deep", "type nests deeper than the limit of {} levels"};
inline constexpr Error<const Type*> TypeTooLarge{"type-too-large",
                                                 "'{}' is larger than the limit of 2^31 scalars"};
inline constexpr Error<int64_t> StructTooWide{"struct-too-wide",
                                              "a struct or block can have at most {} members"};
inline constexpr Error<const Type*, int64_t> ValueTooLargeToExpand{
    "value-too-large-to-expand", "this takes '{}' apart, which is possible only up to {} scalars"};
inline constexpr Error<> RepeatedCaseLabel{"repeated-case-label", "this switch already has this label"};
inline constexpr Note<> EarlierCaseLabel{"earlier-case-label", "the earlier label is here"};
inline constexpr Error<int64_t> SwitchTooWide{"switch-too-wide", "a switch can have at most {} cases"};

} // namespace shale::core::diag
