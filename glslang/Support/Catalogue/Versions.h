// Versions, extensions and pragmas.
#pragma once

#include "glslang/Support/Diagnostics.h"

namespace shale::core::diag {

inline constexpr Error<Text> BadVersion{"bad-version", "'#version' : {}"};
inline constexpr Error<const Name*> BadBehaviour{
    "extension-behaviour",
    "'{}' is not an extension behaviour; write 'require', 'enable', 'warn' or 'disable'"};
inline constexpr Error<> AllExtensionsEnabled{"extension-all",
                                              "extension 'all' can only be 'warn' or 'disable'"};
// Build scripts probe for extensions by these very words.
inline constexpr Error<const Name*> ExtensionRequired{"extension-required",
                                                      "'#extension' : extension not supported: {}"};
inline constexpr Warning<const Name*> ExtensionIgnored{"extension-ignored",
                                                       "'#extension' : extension not supported: {}"};
inline constexpr Error<> BothMeshExtensions{
    "both-mesh-extensions", "GL_EXT_mesh_shader and GL_NV_mesh_shader cannot both be enabled"};
inline constexpr Error<const Name*> BadPragma{"pragma-syntax", "'#pragma {}' takes '(on)' or '(off)'"};
inline constexpr Error<Text, Text> PragmaMisplaced{"pragma-misplaced", "'#pragma {}' cannot be used {}"};
inline constexpr Error<Text, Text> FeatureNeeds{"feature-needs", "{} requires {}"};
inline constexpr Error<Text, Text> FeatureAbsent{"feature-absent", "{} is not available in {}"};
inline constexpr Pedantic<Text, Text> FeatureTolerated{"feature-tolerated", "{} requires {}"};
inline constexpr Pedantic<Text, Text> AbsentFeatureTolerated{"feature-tolerated",
                                                             "{} is not available in {}"};
inline constexpr Warning<Text, Text> FeatureAssumed{"feature-assumed", "{} requires {}"};
inline constexpr Warning<Text> ExtensionUsed{"extension-used",
                                             "{} uses an extension whose behaviour is 'warn'"};

} // namespace shale::core::diag
