// Options, the steps of a compile, and SPIRV-Tools.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<> SeveralHlslUnits{"several-hlsl-units", "an HLSL stage must be one source file"};
inline constexpr Error<Text> BadOption{"bad-option", "{}"};
inline constexpr Error<> NotCompiled{"not-compiled", "the shader has not been compiled successfully"};
inline constexpr Error<> OutOfMemory{"out-of-memory", "out of memory"};
inline constexpr Error<> UnresolvedResource{
    "unresolved-resource", "cannot tell at compile time which resource this holds, as Vulkan requires"};
inline constexpr Error<Text> InvalidModule{"invalid-module", "SPIRV-Tools rejects the module: {}"};
inline constexpr Error<Text, Text> ToolsTooOld{
    "spirv-tools-too-old",
    "cannot {} the module: Shale was built with a SPIRV-Tools that is too old for it ({})"};
inline constexpr Error<Text> ToolsMissing{"spirv-tools-missing",
                                          "cannot {} the module: Shale was built without SPIRV-Tools"};
inline constexpr Note<Text> ToolsSay{"spirv-tools-says", "SPIRV-Tools says: {}"};
inline constexpr Note<> IncludedFrom{"included-from", "included from here"};
inline constexpr Note<Text> ExpandedFrom{"expanded-from", "in the expansion of macro '{}', defined here"};

} // namespace shale::core::diag
