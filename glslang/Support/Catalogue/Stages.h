// Entry points and execution modes.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text> EntryPointUndefined{"missing-entry-point",
                                                 "the entry point '{}' is not defined"};
inline constexpr Error<const Name*> MissingEntryPoint{
    "missing-entry-point",
    "the entry point '{}' is not defined; name another with -e (in glslc, -fentry-point; in shale-dxc, -E)"};
inline constexpr Error<Text, Text> BothWritten{"both-outputs-written",
                                               "a shader cannot write both {} and {}"};
inline constexpr Pedantic<int64_t> TooManyDistances{
    "clip-and-cull-distances", "there can be at most {} clip and cull distances together"};
inline constexpr Error<Text, Text> StageLayoutMissing{"stage-layout-missing", "a {} shader must declare {}"};
inline constexpr Error<Text> OnlyOneBlock{"only-one-block", "a stage can have only one {}"};
inline constexpr Error<> OutputLocations{"output-locations",
                                         "in ESSL, each of several fragment outputs needs a 'location'"};
inline constexpr Error<> SharedMixed{"shared-mixed",
                                     "shared variables cannot be declared both inside and outside blocks"};
inline constexpr Error<> InterlockUnpaired{
    "interlock-unpaired", "'beginInvocationInterlockARB' needs an 'endInvocationInterlockARB' after it"};
inline constexpr Error<const Name*> LayoutConflict{"layout-conflict",
                                                   "'{}' contradicts an earlier layout qualifier"};
inline constexpr Error<const Name*, int64_t> WorkgroupTooLarge{"workgroup-too-large",
                                                               "'{}' can be at most {}"};
inline constexpr Error<> WorkgroupSizeUnknown{
    "workgroup-size-unknown", "'gl_WorkGroupSize' cannot be used before a 'local_size' is declared"};
inline constexpr Error<> DerivativeGroupMissing{
    "derivative-group-missing",
    "GL_KHR_compute_shader_derivatives needs 'derivative_group_quadsKHR' or 'derivative_group_linearKHR'"};
inline constexpr Error<Text> DerivativeGroupSize{"derivative-group-size",
                                                 "this derivative group needs a workgroup whose {}"};

// ---- HLSL only
inline constexpr Error<> EmptyLibrary{"hlsl-empty-library",
                                      "a library needs a function with a [shader] attribute or 'export'"};
inline constexpr Error<Text, const Name*> EntryPointRepeated{
    "hlsl-entry-point-repeated", "the library already has a {} shader named '{}'"};
inline constexpr Error<Text, Text> StageContradicted{
    "hlsl-stage-contradicted",
    "this marks the entry point as a {} shader, but the profile is for a {} shader"};
inline constexpr Error<Text, Text> EntryPointNeeds{"hlsl-entry-point-needs", "a {} shader needs {}"};
inline constexpr Error<const Name*> MissingPatchFunction{"hlsl-missing-patch-function",
                                                         "the patch constant function '{}' is not defined"};
inline constexpr Error<const Type*> PatchMismatch{
    "hlsl-patch-mismatch", "'{}' differs from the patch that the hull shader's entry point has"};
inline constexpr Error<int64_t> WrongVertexCount{"hlsl-wrong-vertex-count",
                                                 "this primitive needs an array of {} vertices"};
inline constexpr Error<> MeshOutputIsInput{"hlsl-mesh-output-is-input",
                                           "'vertices', 'primitives' and 'indices' are 'out' parameters"};
inline constexpr Error<> MisplacedMeshParameter{
    "hlsl-misplaced-mesh-parameter",
    "only a mesh shader has 'vertices', 'primitives', 'indices' and 'payload', and one parameter of each"};
inline constexpr Error<> PrimitiveCountsDiffer{"hlsl-primitive-counts-differ",
                                               "the 'primitives' and 'indices' arrays must be equally long"};
inline constexpr Error<int64_t> WrongIndexCount{"hlsl-wrong-index-count",
                                                "this topology takes {} indices for each primitive"};
inline constexpr Error<> ConflictingModes{
    "hlsl-conflicting-modes",
    "the entry point's attributes, primitives, streams or depth outputs contradict each other"};

} // namespace shale::core::diag
