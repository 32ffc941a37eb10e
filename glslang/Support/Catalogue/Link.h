// Merging units, matching stages and following calls.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> MixedProfiles{"mixed-profiles",
                                       "ESSL and desktop GLSL shaders cannot be linked together"};
inline constexpr Error<> SeveralEsUnits{"several-es-units",
                                        "an ESSL program has at most one shader of each stage"};
inline constexpr Error<const Name*> SecondBody{"function-defined-twice",
                                               "function '{}' has a body in two shaders"};
inline constexpr Error<const Name*> ReturnTypesDiffer{"return-types-differ",
                                                      "function '{}' returns different types in two shaders"};
inline constexpr Error<Text, Text> UnitsDisagree{"units-disagree",
                                                 "two shaders' declarations of '{}' differ in {}"};
inline constexpr Error<Text> ContradictoryLayouts{"contradictory-layouts",
                                                  "two shaders declare different {}"};
inline constexpr Error<const Name*> NameTakenTwice{
    "global-name-clash", "'{}' is a member of a block in one shader and something else in another"};
inline constexpr Note<> OtherDeclaration{"other-declaration", "the other declaration is here"};
inline constexpr Error<Text, Text, Text> StagesDisagree{"stages-disagree",
                                                        "'{}' differs from the {} stage's declaration in {}"};
inline constexpr Error<Text> IndexPastSize{"implicit-size-conflict",
                                           "one shader indexes '{}' past the size that another declares"};
inline constexpr Error<Text, Text> MissingOutput{"missing-output",
                                                 "input '{}' has no matching output in the {} stage"};
inline constexpr Error<Text, int64_t> BindingTooLarge{"binding-too-large",
                                                      "the binding of '{}' would be above {}"};
inline constexpr Error<const Name*> LocationTooLarge{"location-too-large",
                                                     "the location of '{}' does not fit in 31 bits"};
inline constexpr Error<int64_t> TooManyResources{"too-many-active-resources",
                                                 "the program has more than {} active resources to list"};
inline constexpr Error<const Name*, const Name*> Recursion{
    "recursion", "'{}' calls '{}', which closes a cycle; shaders cannot recurse"};
inline constexpr Error<const Name*> FunctionWithoutBody{"function-without-body",
                                                        "'{}' is called but has no body"};
inline constexpr Error<const Name*, Text> NotInStage{"used-in-other-stage",
                                                     "'{}' cannot be used in a {} shader"};
// HLSL's intrinsics on attributes call a generated function, which gets a body only if the input is found.
inline constexpr Error<const Name*> AttributeNotTraced{
    "attribute-not-traced",
    "'{}' needs an unchanged input of the pixel shader, which to read a vertex's must be 'nointerpolation'"};
inline constexpr Error<Text> RegisterNotBound{
    "hlsl-register-not-bound",
    "'{}' needs a register that -fvk-bind-register moves, or for $Globals, -fvk-bind-globals"};

} // namespace shale::core::diag
