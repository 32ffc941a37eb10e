/* ResourceLimits.h for C. */
#pragma once

#include "../Include/glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

GLSLANG_EXPORT const glslang_resource_t* glslang_default_resource(void);
GLSLANG_EXPORT glslang_resource_t* glslang_resource(void);
GLSLANG_EXPORT const char* glslang_default_resource_string(void);
GLSLANG_EXPORT void glslang_decode_resource_limits(glslang_resource_t* resources, char* config);

#ifdef __cplusplus
}
#endif
