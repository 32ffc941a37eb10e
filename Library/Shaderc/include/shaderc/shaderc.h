/* libshaderc's C interface, as a thin layer over Shale. Its symbols, values and layouts are those of shaderc,
 * so a program that was built for that runs with this. docs/migrating.md lists what differs.
 *
 * Any number of threads may compile at once, also with one compiler and one set of options. A function that
 * returns a handle returns null when memory has run out, and each release function takes null. */
#pragma once

#include "env.h"
#include "limits_enum.h"
#include "status.h"
#include "visibility.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { shaderc_source_language_glsl, shaderc_source_language_hlsl } shaderc_source_language;

/* A "default" kind holds unless the source has '#pragma shader_stage'. */
typedef enum {
    shaderc_vertex_shader,
    shaderc_fragment_shader,
    shaderc_compute_shader,
    shaderc_geometry_shader,
    shaderc_tess_control_shader,
    shaderc_tess_evaluation_shader,
    shaderc_glsl_infer_from_source,
    shaderc_glsl_default_vertex_shader,
    shaderc_glsl_default_fragment_shader,
    shaderc_glsl_default_compute_shader,
    shaderc_glsl_default_geometry_shader,
    shaderc_glsl_default_tess_control_shader,
    shaderc_glsl_default_tess_evaluation_shader,
    shaderc_spirv_assembly,
    shaderc_raygen_shader,
    shaderc_anyhit_shader,
    shaderc_closesthit_shader,
    shaderc_miss_shader,
    shaderc_intersection_shader,
    shaderc_callable_shader,
    shaderc_glsl_default_raygen_shader,
    shaderc_glsl_default_anyhit_shader,
    shaderc_glsl_default_closesthit_shader,
    shaderc_glsl_default_miss_shader,
    shaderc_glsl_default_intersection_shader,
    shaderc_glsl_default_callable_shader,
    shaderc_task_shader,
    shaderc_mesh_shader,
    shaderc_glsl_default_task_shader,
    shaderc_glsl_default_mesh_shader,

    /* Older names. */
    shaderc_glsl_vertex_shader = shaderc_vertex_shader,
    shaderc_glsl_fragment_shader = shaderc_fragment_shader,
    shaderc_glsl_compute_shader = shaderc_compute_shader,
    shaderc_glsl_geometry_shader = shaderc_geometry_shader,
    shaderc_glsl_tess_control_shader = shaderc_tess_control_shader,
    shaderc_glsl_tess_evaluation_shader = shaderc_tess_evaluation_shader,
    shaderc_glsl_raygen_shader = shaderc_raygen_shader,
    shaderc_glsl_anyhit_shader = shaderc_anyhit_shader,
    shaderc_glsl_closesthit_shader = shaderc_closesthit_shader,
    shaderc_glsl_miss_shader = shaderc_miss_shader,
    shaderc_glsl_intersection_shader = shaderc_intersection_shader,
    shaderc_glsl_callable_shader = shaderc_callable_shader,
    shaderc_glsl_task_shader = shaderc_task_shader,
    shaderc_glsl_mesh_shader = shaderc_mesh_shader
} shaderc_shader_kind;

typedef enum {
    shaderc_profile_none,
    shaderc_profile_core,
    shaderc_profile_compatibility,
    shaderc_profile_es
} shaderc_profile;

typedef enum {
    shaderc_optimization_level_zero,
    shaderc_optimization_level_size,
    shaderc_optimization_level_performance
} shaderc_optimization_level;

typedef enum {
    shaderc_uniform_kind_image,
    shaderc_uniform_kind_sampler,
    shaderc_uniform_kind_texture, /* Not one that is combined with a sampler. */
    shaderc_uniform_kind_buffer,  /* A uniform buffer. */
    shaderc_uniform_kind_storage_buffer,
    shaderc_uniform_kind_unordered_access_view
} shaderc_uniform_kind;

typedef struct shaderc_compiler* shaderc_compiler_t;
typedef struct shaderc_compile_options* shaderc_compile_options_t;
typedef struct shaderc_compilation_result* shaderc_compilation_result_t;

/* An answer to '#include'. An empty name is a refusal, and then the content says why. */
typedef struct shaderc_include_result {
    const char* source_name;
    size_t source_name_length;
    const char* content;
    size_t content_length;
    void* user_data;
} shaderc_include_result;

/* "file" is asked for as relative and, if that is refused, as standard. <file> is only standard. */
enum shaderc_include_type { shaderc_include_type_relative, shaderc_include_type_standard };

typedef shaderc_include_result* (*shaderc_include_resolve_fn)(void* context, const char* header, int type,
                                                              const char* includer, size_t depth);
typedef void (*shaderc_include_result_release_fn)(void* context, shaderc_include_result* result);

/* A compiler holds nothing, so it costs nothing to make one for each shader. */
SHADERC_EXPORT shaderc_compiler_t shaderc_compiler_initialize(void);
SHADERC_EXPORT void shaderc_compiler_release(shaderc_compiler_t compiler);

/* Options. The defaults are glslc's, and cloning null gives them too. Strings are copied. */
SHADERC_EXPORT shaderc_compile_options_t shaderc_compile_options_initialize(void);
SHADERC_EXPORT shaderc_compile_options_t shaderc_compile_options_clone(shaderc_compile_options_t options);
SHADERC_EXPORT void shaderc_compile_options_release(shaderc_compile_options_t options);

/* The source. A null value defines the macro as empty, and the last value for a name holds. */
SHADERC_EXPORT void shaderc_compile_options_add_macro_definition(shaderc_compile_options_t options,
                                                                 const char* name, size_t name_length,
                                                                 const char* value, size_t value_length);
SHADERC_EXPORT void shaderc_compile_options_set_source_language(shaderc_compile_options_t options,
                                                                shaderc_source_language language);
SHADERC_EXPORT void shaderc_compile_options_set_forced_version_profile(shaderc_compile_options_t options,
                                                                       int version, shaderc_profile profile);
SHADERC_EXPORT void shaderc_compile_options_set_include_callbacks(shaderc_compile_options_t options,
                                                                  shaderc_include_resolve_fn resolve,
                                                                  shaderc_include_result_release_fn release,
                                                                  void* context);
SHADERC_EXPORT void shaderc_compile_options_set_limit(shaderc_compile_options_t options, shaderc_limit limit,
                                                      int value);
SHADERC_EXPORT void shaderc_compile_options_set_vulkan_rules_relaxed(shaderc_compile_options_t options,
                                                                     bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_hlsl_16bit_types(shaderc_compile_options_t options,
                                                                 bool enabled);

/* Warnings. Those that are suppressed do not become errors. */
SHADERC_EXPORT void shaderc_compile_options_set_suppress_warnings(shaderc_compile_options_t options);
SHADERC_EXPORT void shaderc_compile_options_set_warnings_as_errors(shaderc_compile_options_t options);

/* The module. `version` is a shaderc_env_version, or 0 for the target's first. Optimizing removes names,
 * unless there is to be debug information. */
SHADERC_EXPORT void shaderc_compile_options_set_target_env(shaderc_compile_options_t options,
                                                           shaderc_target_env target, uint32_t version);
SHADERC_EXPORT void shaderc_compile_options_set_target_spirv(shaderc_compile_options_t options,
                                                             shaderc_spirv_version version);
SHADERC_EXPORT void shaderc_compile_options_set_generate_debug_info(shaderc_compile_options_t options);
SHADERC_EXPORT void shaderc_compile_options_set_optimization_level(shaderc_compile_options_t options,
                                                                   shaderc_optimization_level level);
SHADERC_EXPORT void shaderc_compile_options_set_preserve_bindings(shaderc_compile_options_t options,
                                                                  bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_max_id_bound(shaderc_compile_options_t options,
                                                             uint32_t bound);
SHADERC_EXPORT void shaderc_compile_options_set_auto_combined_image_sampler(shaderc_compile_options_t options,
                                                                            bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_hlsl_offsets(shaderc_compile_options_t options, bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_hlsl_functionality1(shaderc_compile_options_t options,
                                                                    bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_invert_y(shaderc_compile_options_t options, bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_nan_clamp(shaderc_compile_options_t options, bool enabled);

/* Bindings and locations. A base is added to explicit bindings, and automatic ones start there. */
SHADERC_EXPORT void shaderc_compile_options_set_auto_bind_uniforms(shaderc_compile_options_t options,
                                                                   bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_auto_map_locations(shaderc_compile_options_t options,
                                                                   bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_hlsl_io_mapping(shaderc_compile_options_t options,
                                                                bool enabled);
SHADERC_EXPORT void shaderc_compile_options_set_binding_base(shaderc_compile_options_t options,
                                                             shaderc_uniform_kind kind, uint32_t base);
SHADERC_EXPORT void shaderc_compile_options_set_binding_base_for_stage(shaderc_compile_options_t options,
                                                                       shaderc_shader_kind stage,
                                                                       shaderc_uniform_kind kind,
                                                                       uint32_t base);
SHADERC_EXPORT void
shaderc_compile_options_set_hlsl_register_set_and_binding(shaderc_compile_options_t options, const char* name,
                                                          const char* set, const char* binding);
SHADERC_EXPORT void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    shaderc_compile_options_t options, shaderc_shader_kind stage, const char* name, const char* set,
    const char* binding);

/* Compiling. `name` is for messages and for the includer. `entry_point` is for HLSL; GLSL starts at main.
 * Null options are the defaults. */
SHADERC_EXPORT shaderc_compilation_result_t shaderc_compile_into_spv(
    shaderc_compiler_t compiler, const char* text, size_t length, shaderc_shader_kind kind, const char* name,
    const char* entry_point, shaderc_compile_options_t options);
SHADERC_EXPORT shaderc_compilation_result_t shaderc_compile_into_spv_assembly(
    shaderc_compiler_t compiler, const char* text, size_t length, shaderc_shader_kind kind, const char* name,
    const char* entry_point, shaderc_compile_options_t options);
SHADERC_EXPORT shaderc_compilation_result_t shaderc_compile_into_preprocessed_text(
    shaderc_compiler_t compiler, const char* text, size_t length, shaderc_shader_kind kind, const char* name,
    const char* entry_point, shaderc_compile_options_t options);
SHADERC_EXPORT shaderc_compilation_result_t shaderc_assemble_into_spv(shaderc_compiler_t compiler,
                                                                      const char* text, size_t length,
                                                                      shaderc_compile_options_t options);

/* Results. A module's bytes are aligned as words, and a text ends in a NUL that its length leaves out. */
SHADERC_EXPORT void shaderc_result_release(shaderc_compilation_result_t result);
SHADERC_EXPORT shaderc_compilation_status
shaderc_result_get_compilation_status(shaderc_compilation_result_t result);
SHADERC_EXPORT const char* shaderc_result_get_bytes(shaderc_compilation_result_t result);
SHADERC_EXPORT size_t shaderc_result_get_length(shaderc_compilation_result_t result);
/* Warnings too. Never null. */
SHADERC_EXPORT const char* shaderc_result_get_error_message(shaderc_compilation_result_t result);
SHADERC_EXPORT size_t shaderc_result_get_num_errors(shaderc_compilation_result_t result);
SHADERC_EXPORT size_t shaderc_result_get_num_warnings(shaderc_compilation_result_t result);

/* The newest SPIR-V that can be generated. */
SHADERC_EXPORT void shaderc_get_spv_version(unsigned* version, unsigned* revision);
/* Reads "450", "450core" or "310es". */
SHADERC_EXPORT bool shaderc_parse_version_profile(const char* text, int* version, shaderc_profile* profile);

#ifdef __cplusplus
}
#endif
