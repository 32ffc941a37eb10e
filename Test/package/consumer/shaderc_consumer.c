/* Uses libshaderc's C interface as its callers do. It runs against Shale and against shaderc itself. */
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <string.h>

static int failures;
static int open_includes;
static shaderc_compiler_t compiler;

static void expect(int condition, const char* what) {
    if (!condition) {
        printf("failed: %s\n", what);
        ++failures;
    }
}

static shaderc_include_result* include(void* context, const char* header, int type, const char* includer,
                                       size_t depth) {
    static shaderc_include_result found = {"lib/half.h", 10, "#define HALF 0.5\n", 17, NULL};
    static shaderc_include_result refused = {"", 0, "out of stock", 12, NULL};
    ++*(int*)context;
    expect(depth == 1 && strcmp(includer, "a.frag") == 0, "the includer and the depth");
    return type == shaderc_include_type_relative && strcmp(header, "half.h") == 0 ? &found : &refused;
}

static void release(void* context, shaderc_include_result* result) {
    *(int*)context -= result != NULL;
}

static shaderc_compilation_result_t compile(const char* text, shaderc_shader_kind kind,
                                            shaderc_compile_options_t options) {
    return shaderc_compile_into_spv(compiler, text, strlen(text), kind, "a.frag", "main", options);
}

static void expect_outcome(shaderc_compilation_result_t result, shaderc_compilation_status status,
                           const char* message) {
    expect(shaderc_result_get_compilation_status(result) == status, message);
    expect(strstr(shaderc_result_get_error_message(result), message) != NULL, message);
    shaderc_result_release(result);
}

static void includes_and_targets(void) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_include_callbacks(options, include, release, &open_includes);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_add_macro_definition(options, "TYPE", 4, "int", 3);
    shaderc_compile_options_add_macro_definition(options, "TYPE", 4, "vec4", 4);
    shaderc_compile_options_t copy = shaderc_compile_options_clone(options);
    shaderc_compile_options_release(options);

    shaderc_compilation_result_t result = compile("#version 450\n#include \"half.h\"\nlayout(location = 0) "
                                                  "out TYPE c;\nvoid main() { c = vec4(HALF); }\n",
                                                  shaderc_fragment_shader, copy);
    expect(shaderc_result_get_length(result) > 20 &&
               ((const uint32_t*)shaderc_result_get_bytes(result))[1] == 0x10500,
           "SPIR-V 1.5");
    expect_outcome(result, shaderc_compilation_status_success, "");
    expect_outcome(compile("#version 450\n#include <other.h>\n", shaderc_fragment_shader, copy),
                   shaderc_compilation_status_compilation_error, "out of stock");
    expect(open_includes == 0, "each include is released");
    shaderc_compile_options_release(copy);
}

static void stages_and_counts(void) {
    const char* compute = "#version 450\n#pragma shader_stage(compute)\nvoid main() { barrier(); }\n";
    expect_outcome(compile(compute, shaderc_glsl_infer_from_source, NULL), shaderc_compilation_status_success,
                   "");
    expect_outcome(compile(compute, shaderc_glsl_default_vertex_shader, NULL),
                   shaderc_compilation_status_success, "");
    expect_outcome(compile(compute, shaderc_vertex_shader, NULL),
                   shaderc_compilation_status_compilation_error, "a.frag:3: error: 'barrier'");
    expect_outcome(compile("#version 450\nvoid main() {}\n", shaderc_glsl_infer_from_source, NULL),
                   shaderc_compilation_status_invalid_stage, "");

    shaderc_compilation_result_t result = compile(
        "#version 450\n#define A__B\n#error one\n#error two\nvoid main() {}\n", shaderc_vertex_shader, NULL);
    expect(shaderc_result_get_num_warnings(result) == 1 && shaderc_result_get_num_errors(result) == 2,
           "the counts");
    shaderc_result_release(result);
}

static void macros(void) {
    const char* sum = "1 + \\\n 2 + \\\r\n 3\n";
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_warnings_as_errors(options);
    shaderc_compile_options_add_macro_definition(options, "__SUM__", 7, sum, strlen(sum));
    shaderc_compile_options_add_macro_definition(options, "GL_OWN", 6, "6", 1);
    expect_outcome(compile("#version 450\n#if __SUM__ != GL_OWN\n#error\n#endif\nvoid main() {}\n",
                           shaderc_vertex_shader, options),
                   shaderc_compilation_status_success, "");
    shaderc_compile_options_release(options);
}

static void limits_and_versions(void) {
    const char* text = "#version 450\nfloat a[gl_MaxDrawBuffers == 3 ? 1 : -1];\nvoid main() {}\n";
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    expect_outcome(compile(text, shaderc_vertex_shader, options),
                   shaderc_compilation_status_compilation_error, ":2: ");
    shaderc_compile_options_set_limit(options, shaderc_limit_max_draw_buffers, 3);
    shaderc_compile_options_set_forced_version_profile(options, 460, shaderc_profile_core);
    expect_outcome(compile(text, shaderc_vertex_shader, options), shaderc_compilation_status_success,
                   "warning: ");
    shaderc_compile_options_release(options);

    int version = 0;
    shaderc_profile profile = shaderc_profile_none;
    expect(shaderc_parse_version_profile("310es", &version, &profile) && version == 310 &&
               profile == shaderc_profile_es,
           "a version and its profile");
    expect(!shaderc_parse_version_profile("451", &version, &profile), "no such version");
}

int main(void) {
    compiler = shaderc_compiler_initialize();
    includes_and_targets();
    stages_and_counts();
    macros();
    limits_and_versions();
    shaderc_compiler_release(compiler);
    return failures;
}
