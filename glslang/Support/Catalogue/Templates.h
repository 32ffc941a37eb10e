// HLSL's templates.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> MisplacedTemplate{
    "hlsl-misplaced-template",
    "a template cannot be declared in a function, or directly after another template header"};
inline constexpr Error<const Name*> NotATemplate{"hlsl-not-a-template",
                                                 "'{}' is not a template, so it cannot be specialized"};
inline constexpr Error<Text> TemplateArgumentsDoNotFit{
    "hlsl-template-arguments-do-not-fit", "the arguments of '{}' do not fit the template's parameters"};
inline constexpr Error<Text> InstanceNeedsItself{"hlsl-instance-needs-itself",
                                                 "'{}' is needed for its own definition"};
inline constexpr Error<int64_t, int64_t> TooManyInstances{
    "hlsl-too-many-instances", "templates are instantiated more than {} levels deep, or more than {} times"};
inline constexpr Note<Text> InInstance{"hlsl-in-instance", "in '{}', instantiated here"};

} // namespace shale::core::diag
