/* The targets of libshaderc. The values are part of the binary interface. */
#pragma once

#include <stdint.h>

typedef enum {
    shaderc_target_env_vulkan,
    shaderc_target_env_opengl,
    shaderc_target_env_opengl_compat, /* Compiling for these two is an error. */
    shaderc_target_env_webgpu,
    shaderc_target_env_default = shaderc_target_env_vulkan
} shaderc_target_env;

/* Vulkan's are those of VK_MAKE_API_VERSION. */
typedef enum {
    shaderc_env_version_vulkan_1_0 = 0x400000,
    shaderc_env_version_vulkan_1_1 = 0x401000,
    shaderc_env_version_vulkan_1_2 = 0x402000,
    shaderc_env_version_vulkan_1_3 = 0x403000,
    shaderc_env_version_vulkan_1_4 = 0x404000,
    shaderc_env_version_opengl_4_5 = 450,
    shaderc_env_version_webgpu
} shaderc_env_version;

/* As a module's version word. */
typedef enum {
    shaderc_spirv_version_1_0 = 0x10000,
    shaderc_spirv_version_1_1 = 0x10100,
    shaderc_spirv_version_1_2 = 0x10200,
    shaderc_spirv_version_1_3 = 0x10300,
    shaderc_spirv_version_1_4 = 0x10400,
    shaderc_spirv_version_1_5 = 0x10500,
    shaderc_spirv_version_1_6 = 0x10600
} shaderc_spirv_version;
