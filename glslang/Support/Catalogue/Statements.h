// Statements.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text> LoopUnsupported{"limit-loop", "the resource limits do not allow '{}' loops"};
inline constexpr Error<Text> LoopNotInductive{"limit-for-loop",
                                              "the resource limits require that a 'for' loop {}"};
inline constexpr Error<> IndexNotInductive{
    "limit-index", "the resource limits require an index made of constants and loop indices"};
inline constexpr Error<int64_t> StatementsTooDeep{"statements-too-deep",
                                                  "statements are nested more than {} deep"};
inline constexpr Error<const Type*> SelectorNotInteger{"switch-selector",
                                                       "'switch' needs a scalar integer, not '{}'"};
inline constexpr Error<const Type*> BadSelector{"switch-selector", "a switch needs a scalar, not '{}'"};
inline constexpr Error<> LabelOutsideSwitch{
    "label-misplaced", "a 'case' or 'default' label must stand in a 'switch', outside any branch or loop"};
inline constexpr Error<> LabelNotConstant{"label-not-constant",
                                          "a 'case' label must be a constant scalar integer"};
inline constexpr Error<const Type*, const Type*> LabelType{
    "label-type", "a label of type '{}' cannot match a selector of type '{}'"};
inline constexpr Error<> StatementBeforeLabel{"statement-before-label", "a 'switch' must begin with a label"};
inline constexpr Error<> LabelAtEnd{"label-at-end", "the last label of a 'switch' needs a statement"};
inline constexpr Error<const Name*, Text> JumpMisplaced{"jump-misplaced", "'{}' can only be used in {}"};
inline constexpr Error<> BreakOutsideLoop{"jump-misplaced", "'break' must be inside a loop or switch"};
inline constexpr Error<> ContinueOutsideLoop{"jump-misplaced", "'continue' must be inside a loop"};
inline constexpr Error<const Name*> FunctionMustReturnValue{"return-needs-value", "'{}' must return a value"};
inline constexpr Error<const Type*> ReturnNeedsValue{"return-needs-value",
                                                     "this function must return a '{}'"};
inline constexpr Error<const Name*> ReturnHasValue{"return-has-value",
                                                   "'{}' is 'void' and cannot return a value"};
inline constexpr Error<> ReturnTakesNoValue{"return-has-value", "a void function cannot return a value"};
inline constexpr Error<> RepeatedCaseLabel{"repeated-case-label", "this switch already has this label"};
inline constexpr Note<> EarlierCaseLabel{"earlier-case-label", "the earlier label is here"};
inline constexpr Error<int64_t> SwitchTooWide{"switch-too-wide", "a switch can have at most {} cases"};

inline constexpr Error<const Name*> ResourceAcrossLabel{
    "resource-across-label", "a label jumps past the initializer of the resource '{}'"};

} // namespace shale::core::diag
