// The inputs and outputs of a stage.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<const Name*, Text, Text> InterfaceType{"interface-type", "'{}' : {} cannot be {}"};
inline constexpr Pedantic<Text> InputNeverFed{"interface-stage", "nothing feeds an input of a {} shader"};
inline constexpr Error<Text, Text> StageHasNoInterface{"interface-stage", "{} shaders cannot declare {}"};
inline constexpr Error<const Name*, const Type*> MustBeFlat{
    "interface-not-flat", "'{}' must be 'flat', because '{}' cannot be interpolated"};
inline constexpr Pedantic<const Name*, const Type*> FlatAssumed{
    "flat-assumed", "'{}' is taken as 'flat', because '{}' cannot be interpolated"};
inline constexpr Error<const Name*, Text> MustBeArray{"interface-not-array",
                                                      "'{}' must be an array, with an element for each {}"};
inline constexpr Error<const Name*, int64_t> ViewCount{"mesh-view-count",
                                                       "the views of '{}' must be unsized or {} in number"};
inline constexpr Error<const Name*, int64_t> LocationOverlap{"location-overlap",
                                                             "'{}' overlaps another variable at location {}"};
inline constexpr Error<const Name*, int64_t, const Name*> LocationReused{
    "location-overlap", "'{}' uses location {}, which '{}' already has"};
inline constexpr Error<const Name*, int64_t> LocationAliasing{
    "location-aliasing", "'{}' shares location {} with a variable of another type or interpolation"};
inline constexpr Error<const Name*> TooManyLocations{"location-too-large",
                                                     "'{}' takes more locations than there are"};
inline constexpr Error<const Name*, Text> BadComponent{"bad-component", "the 'component' of '{}' {}"};
inline constexpr Error<const Name*, Text> BadMemberLocations{"member-locations", "'{}' : {}"};
inline constexpr Error<int64_t, int64_t, int64_t> StrideConflict{
    "xfb-stride-conflict", "buffer {} cannot have both the strides {} and {}"};
inline constexpr Error<const Name*, Text> MemberContradicts{
    "xfb-member-contradicts", "the member '{}' contradicts the '{}' of its block"};
inline constexpr Error<const Name*, int64_t> OffsetUnaligned{
    "xfb-offset-alignment", "the 'xfb_offset' of '{}' must be a multiple of {}"};
inline constexpr Error<const Name*, int64_t> CaptureOverlap{"xfb-overlap",
                                                            "'{}' overlaps another output in buffer {}"};
inline constexpr Error<const Name*> CapturedUnsized{"xfb-unsized", "'{}' needs an array size to be captured"};
inline constexpr Error<const Name*> TooManyBuffers{"xfb-buffer-count",
                                                   "the elements of '{}' need more buffers than there are"};
inline constexpr Error<int64_t, int64_t, Text> BadStride{"xfb-stride", "the stride of buffer {}, {}, {}"};
inline constexpr Error<const Name*, int64_t, int64_t> PerVertexSize{
    "per-vertex-size", "'{}' needs {} elements, but the stage gives it {}"};

// ---- HLSL only
inline constexpr Error<const Type*> BadVaryingType{"hlsl-bad-varying-type",
                                                   "'{}' cannot be an input or output of this stage"};
inline constexpr Error<Text, const Type*> BadSystemValueType{"hlsl-bad-system-value-type",
                                                             "'{}' cannot have the type '{}'"};
inline constexpr Warning<const Name*> UnknownSystemValue{
    "hlsl-unknown-system-value", "'{}' is no system value, so it is given a location"};
inline constexpr Warning<const Name*> SystemValueNeedsProfile{
    "hlsl-system-value-needs-profile",
    "'{}' is given a location, as in glslang; -T or -HV makes it the built-in"};
inline constexpr Warning<Text> OutputIgnored{"hlsl-output-ignored",
                                             "nothing receives this output of a {} shader, so it is ignored"};
inline constexpr Error<Text, Text> WrongMeshArray{"hlsl-wrong-mesh-array",
                                                  "'{}' belongs in a mesh shader's '{}'"};
inline constexpr Error<Text> SemanticMissing{"hlsl-semantic-missing", "{} needs a semantic"};
inline constexpr Error<Text> SemanticRepeated{"hlsl-semantic-repeated", "the semantic '{}' is used twice"};
inline constexpr Error<Text, Text, Text> SemanticMisplaced{"hlsl-no-such-varying",
                                                           "'{}' cannot be an {} of a {} shader"};
inline constexpr Error<Text, Text> NoSuchVarying{"hlsl-no-such-varying", "a {} shader has no such {}"};
inline constexpr Error<const Type*> NotInterpolated{
    "interface-not-flat", "'{}' cannot be interpolated, so it takes only 'nointerpolation'"};

} // namespace shale::core::diag
