// Blocks, buffers, textures and other resources.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<const Name*> BlockStorage{
    "block-storage", "the block '{}' needs 'uniform', 'buffer', 'in' or 'out', outside any function"};
inline constexpr Pedantic<const Name*> InstanceIgnored{
    "instance-ignored", "without a 'binding', the instance name '{}' of a reference block declares nothing"};
inline constexpr Error<const Name*> BlockRepeated{"block-repeated",
                                                  "there is already a block '{}' in this interface"};
inline constexpr Error<const Name*, Text> BlockArray{"block-array", "the block '{}' cannot be an array{}"};
inline constexpr Error<const Name*, const Type*> OpaqueMember{
    "block-opaque-member", "the member '{}' of a block cannot be or contain '{}'"};
inline constexpr Error<const Name*, int64_t> MemberMisaligned{"member-offset-alignment",
                                                              "the offset of '{}' must be a multiple of {}"};
inline constexpr Error<const Name*> MembersOverlap{"member-offset-overlap", "'{}' overlaps another member"};
inline constexpr Error<const Name*, Text> BadHeapDeclaration{
    "heap-declaration", "'{}' cannot be in a descriptor heap, because {}"};
inline constexpr Error<> BadHeapOffset{"heap-offset",
                                       "'heap_offset' takes a 32-bit integer that the shader cannot change"};
inline constexpr Warning<const Name*> LocationIgnored{"relaxed-location",
                                                      "the 'location' of the uniform '{}' is ignored"};
inline constexpr Warning<const Name*> InitializerIgnored{
    "relaxed-initializer", "the initializer of '{}' is ignored, as the uniform becomes a member of a block"};
inline constexpr Error<const Name*, const Type*, Text> OpaqueStorage{
    "opaque-storage", "'{}' : the type '{}' can only be used in {}"};
inline constexpr Error<const Name*, const Type*> FormatMismatch{"format-mismatch",
                                                                "the format of '{}' does not suit '{}'"};
inline constexpr Error<const Name*> ImageAccess{"image-access",
                                                "with its format, '{}' must be 'readonly' or 'writeonly'"};
inline constexpr Error<const Name*> LooseUniform{
    "loose-uniform", "'{}' : for Vulkan, a uniform that is not opaque must be in a block"};
inline constexpr Error<const Name*, Text> LayoutMissing{"layout-missing",
                                                        "'{}' needs the layout qualifier '{}'"};
inline constexpr Error<const Name*, Text> BindingsBeyondLimit{"binding-too-large",
                                                              "the bindings of '{}' go beyond '{}'"};
inline constexpr Warning<const Type*> NotInVulkan{
    "texture-not-in-vulkan",
    "Vulkan has no '{}'; it is compiled for a 2D image of one level and an ordinary sampler"};
inline constexpr Error<> CounterInVulkan{"counter-in-vulkan", "Vulkan has no atomic counters"};
inline constexpr Error<int64_t, Text> CounterOffset{"counter-offset", "the atomic counter at offset {} {}"};

// ---- HLSL only
inline constexpr Error<const Name*> UnknownRegister{"hlsl-unknown-register", "'{}' is no register or space"};
inline constexpr Error<> BadPackOffset{"hlsl-bad-pack-offset",
                                       "a packing offset is written as 'c3' or 'c3.y'"};
inline constexpr Error<const Type*> BlockNeedsStruct{
    "hlsl-block-needs-struct",
    "push constants and shader records must be structs without resources, not '{}'"};
inline constexpr Error<const Type*> TypeWithoutSize{"hlsl-type-without-size",
                                                    "'{}' has no size, so it cannot be in a buffer"};
inline constexpr Error<> UniformRayQuery{"hlsl-uniform-ray-query", "a RayQuery must be local or static"};
inline constexpr Error<const Type*> TooManyVariables{"hlsl-too-many-variables",
                                                     "'{}' would be split into too many variables"};
inline constexpr Error<const Name*, Text> AttributeDoesNotApply{"hlsl-attribute-does-not-apply",
                                                                "the attribute '{}' does not apply to {}"};

} // namespace shale::core::diag
