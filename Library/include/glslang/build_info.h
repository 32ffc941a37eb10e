/* The version of glslang whose interfaces Shale offers. */
#pragma once

#define GLSLANG_VERSION_MAJOR 16
#define GLSLANG_VERSION_MINOR 6
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR ""
#define GLSLANG_IS_SHALE 1

/* Positive, zero or negative as that version is newer than, the same as, or older than the one given. */
#define SHALE_COMPARE_GLSLANG(major, minor, patch)                                                           \
    ((GLSLANG_VERSION_MAJOR - (major)) * 1000000 + (GLSLANG_VERSION_MINOR - (minor)) * 10000 +               \
     GLSLANG_VERSION_PATCH - (patch))
#define GLSLANG_VERSION_GREATER_THAN(major, minor, patch) (SHALE_COMPARE_GLSLANG(major, minor, patch) > 0)
#define GLSLANG_VERSION_GREATER_OR_EQUAL_TO(major, minor, patch)                                             \
    (SHALE_COMPARE_GLSLANG(major, minor, patch) >= 0)
#define GLSLANG_VERSION_LESS_THAN(major, minor, patch) (SHALE_COMPARE_GLSLANG(major, minor, patch) < 0)
#define GLSLANG_VERSION_LESS_OR_EQUAL_TO(major, minor, patch)                                                \
    (SHALE_COMPARE_GLSLANG(major, minor, patch) <= 0)
