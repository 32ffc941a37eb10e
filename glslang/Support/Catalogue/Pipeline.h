// Options, the steps of a compile, and SPIRV-Tools.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> SeveralHlslUnits{"several-hlsl-units", "an HLSL stage must be one source file"};
inline constexpr Error<Text> BadOption{"bad-option", "{}"};
inline constexpr Error<> NotCompiled{"not-compiled", "the shader has not been compiled successfully"};
inline constexpr Error<> OutOfMemory{"out-of-memory", "out of memory"};
inline constexpr Error<> StageMissing{
    "stage-missing", "the stage is unknown; give it with -fshader-stage or '#pragma shader_stage'"};
inline constexpr Error<Text> StagePragmaUnknown{"bad-stage-pragma", "'shader_stage' knows no stage '{}'"};
inline constexpr Error<Text, Text> StagePragmasDiffer{"bad-stage-pragma",
                                                      "'shader_stage' names '{}' after '{}'"};
inline constexpr Error<> StagePragmaLate{"bad-stage-pragma",
                                         "the first 'shader_stage' must come before any code"};
inline constexpr Warning<Text, Text> VersionForced{"version-forced",
                                                   "the version is forced to '{}', but the source says '{}'"};
inline constexpr Error<int64_t, int64_t> IdBoundExceeded{
    "id-bound", "the module needs an id bound of {}, and {} is allowed"};
inline constexpr Error<int64_t> TooManyToReflect{"too-many-members",
                                                 "blocks have more than {} members to reflect"};
inline constexpr Error<Text> BadAssembly{"bad-assembly", "{}"};
inline constexpr Error<> UnresolvedResource{
    "unresolved-resource", "cannot tell at compile time which resource this holds, as Vulkan requires"};
inline constexpr Error<> UnassignedResource{
    "unassigned-resource", "this uses a resource variable that has not been given a resource"};
inline constexpr Error<> RayQueryAssigned{"ray-query-copied", "Vulkan cannot copy a ray query"};
inline constexpr Warning<> UnassignedResourceUsed{"unassigned-resource-used",
                                                  "this resource variable has not been given a resource, so "
                                                  "reading it is undefined and writing it does nothing"};
inline constexpr Error<> TooMuchToInline{
    "too-much-to-inline",
    "the calls that pass this resource have to be inlined, and are too many for one module"};
inline constexpr Error<Text> InvalidModule{"invalid-module", "SPIRV-Tools rejects the module: {}"};
inline constexpr Error<Text, Text> ToolsTooOld{
    "spirv-tools-too-old",
    "cannot {} the module: Shale was built with a SPIRV-Tools that is too old for it ({})"};
inline constexpr Error<Text> ToolsMissing{"spirv-tools-missing",
                                          "cannot {} the module: Shale was built without SPIRV-Tools"};
inline constexpr Warning<Text> NotValidated{
    "not-validated",
    "the module is not validated: Shale was built with a SPIRV-Tools that is too old for it ({})"};
inline constexpr Note<> IncludedFrom{"included-from", "included from here"};
inline constexpr Note<Text> ExpandedFrom{"expanded-from", "in the expansion of macro '{}', defined here"};

} // namespace shale::core::diag
