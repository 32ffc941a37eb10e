// What SPIR-V or the chosen target cannot express.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text, int64_t, int64_t> TargetTooOld{
    "target-too-old", "{} needs SPIR-V 1.{}, but the target is SPIR-V 1.{}; choose another with --target-env "
                      "(in shale-dxc, -fspv-target-env)"};
inline constexpr Error<Text, int64_t> SpirvLimitPassed{"spirv-limit-passed",
                                                       "this passes SPIR-V's limit on {}, which is {}"};
inline constexpr Error<int64_t> TooManySpecializations{
    "too-many-specializations", "functions are called with more than {} different sets of resources"};
inline constexpr Error<> SpecializedResourceRows{
    "specialized-resource-rows",
    "Vulkan has no array of arrays of resources that a specialization constant sizes"};
inline constexpr Error<> ResourceRowCopied{
    "resource-row-copied",
    "an array of arrays of resources, or a row of one, cannot be copied; index it down to one resource"};
inline constexpr Error<const Name*> BuiltInNotInSpirv{"built-in-not-in-spirv",
                                                      "SPIR-V has no built-in variable for '{}'"};
inline constexpr Error<> AtomicOnHeldBuffer{
    "atomic-on-held-buffer",
    "this atomic operation needs the buffer itself, not one that is held in a variable or returned"};
inline constexpr Error<Text> StorageUsedTwice{"storage-used-twice", "one entry point cannot use two {}"};
inline constexpr Error<> TwoSpecializedWorkgroupSizes{
    "two-specialized-workgroup-sizes",
    "before SPIR-V 1.6, only one entry point of a module can have a specializable workgroup size"};
inline constexpr Error<> RepackedWhileReconverging{
    "repacked-while-reconverging",
    "this call may move the invocation to another subgroup, which Vulkan forbids with maximal reconvergence"};
inline constexpr Error<> AtomicImageFormat{
    "atomic-image-format", "an atomic operation needs an image whose format is one 32-bit or 64-bit number"};
inline constexpr Error<const Type*> OperationNotInSpirv{
    "operation-not-in-spirv", "SPIR-V has no instruction for this operation on '{}'"};
inline constexpr Error<> LengthNeedsBuffer{
    "length-needs-buffer", "an unsized array has a length only as the last member of a buffer"};
inline constexpr Error<const Type*> HeapReadWhole{
    "heap-read-whole", "'{}' cannot be read from a heap as a whole; read its parts"};
inline constexpr Error<const Type*> MicroscalingConversion{"microscaling-conversion",
                                                           "Vulkan converts only constants to '{}'"};
inline constexpr Error<> MeshOutputRead{"mesh-output-read", "a mesh shader cannot read its outputs"};
inline constexpr Error<> StoreToReadOnly{
    "store-to-read-only", "an input, a uniform, a resource or a computed value cannot be assigned"};
inline constexpr Error<const Name*> ResourceAcrossModules{
    "resource-across-modules", "'{}' is in another module, and this resource cannot be passed to it"};
inline constexpr Error<> AtomicOnOwnVariable{"atomic-on-own-variable",
                                             "an atomic operation cannot work on a local or static variable"};
inline constexpr Error<> MeshOutputsExceeded{
    "mesh-outputs-exceeded", "this is more vertices or primitives than the mesh shader declares"};
inline constexpr Error<> ResourceAsValue{"resource-as-value",
                                         "a resource cannot be chosen, stored or returned at run time"};
inline constexpr Error<const Type*> FormatUnlikeTexel{
    "format-unlike-texel", "the format of this '{}' holds another kind of number than its texel"};
inline constexpr Error<const Type*, int64_t> ValueTooLargeToCopy{
    "value-too-large-to-copy", "'{}' has to be copied part by part, which is possible only up to {} scalars"};
inline constexpr Error<> MalformedInlineType{
    "malformed-inline-type", "a type in inline SPIR-V has operands that do not fit its opcode"};
inline constexpr Error<Text> ExtensionNotAllowed{"extension-not-allowed",
                                                 "this needs {}, which no -fspv-extension allows"};

} // namespace shale::core::diag
