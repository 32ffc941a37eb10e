// Code that is legal, but probably a mistake.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Lint<const Name*> ReadBeforeSet{"uninitialized", "'{}' is read before it is set"};
inline constexpr Lint<const Name*> OutputUnset{"unset-output",
                                               "the 'out' parameter '{}' is not set on some path"};
inline constexpr Note<> ReturnsHere{"returns-here", "that path leaves the function here"};
inline constexpr Lint<const Name*> ResultUnset{"missing-return",
                                               "'{}' can reach its end without returning a value"};
inline constexpr Lint<const Name*> VariableUnused{"unused-variable", "'{}' is never used"};
inline constexpr Lint<> Unreachable{"unreachable-code", "this statement can never run"};

} // namespace shale::core::diag
