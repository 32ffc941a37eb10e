// The default limits, and .conf text.
#pragma once

#include "../Include/ResourceLimits.h"
#include "../Include/visibility.h"

#include <string>

GLSLANG_EXPORT const TBuiltInResource* GetDefaultResources();
// One set for the whole process, which the caller may change. Shale reads it only when it is passed in.
GLSLANG_EXPORT TBuiltInResource* GetResources();

GLSLANG_EXPORT std::string GetDefaultTBuiltInResourceString();
// Sets the limits that `config` names. If the text is malformed, it sets none.
GLSLANG_EXPORT void DecodeResourceLimits(TBuiltInResource* resources, char* config);
