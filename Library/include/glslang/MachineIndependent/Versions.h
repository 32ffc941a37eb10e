// GLSL's profiles.
#pragma once

enum EProfile : unsigned {
    EBadProfile = 0,
    ENoProfile = 1 << 0,
    ECoreProfile = 1 << 1,
    ECompatibilityProfile = 1 << 2,
    EEsProfile = 1 << 3,
    EProfileCount,
};

namespace glslang {

inline const char* ProfileName(EProfile profile) {
    return profile == EEsProfile              ? "es"
           : profile == ECoreProfile          ? "core"
           : profile == ECompatibilityProfile ? "compatibility"
           : profile == ENoProfile            ? "none"
                                              : "unknown profile";
}

} // namespace glslang
