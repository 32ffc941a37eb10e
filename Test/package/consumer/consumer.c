/* Uses glslang's C interface as its callers do. It runs against Shale and against glslang itself. */
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <string.h>

static int failures;
static int released;

static void expect(int condition, const char* what) {
    if (!condition) {
        printf("failed: %s\n", what);
        ++failures;
    }
}

static glsl_include_result_t* include(void* context, const char* header, const char* includer, size_t depth) {
    static glsl_include_result_t result = {"half.glsl", "#define HALF 0.5\n", 17};
    (void)includer;
    return context == &failures && depth == 1 && strcmp(header, "half.glsl") == 0 ? &result : NULL;
}

static int release(void* context, glsl_include_result_t* result) {
    (void)context;
    released += result != NULL;
    return 0;
}

static glslang_input_t input_for(const char* code) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_1,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_3,
        .code = code,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
        .callbacks = {include, include, release},
        .callbacks_ctx = &failures,
    };
    return input;
}

static void compiles_with_an_include(void) {
    const glslang_input_t input =
        input_for("#version 450\n#extension GL_GOOGLE_include_directive : enable\n"
                  "#include \"half.glsl\"\nout vec4 c;\nvoid main() { c = vec4(HALF); }\n");
    glslang_shader_t* shader = glslang_shader_create(&input);
    glslang_program_t* program = glslang_program_create();
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    expect(glslang_shader_preprocess(shader, &input), "preprocess");
    expect(strstr(glslang_shader_get_preprocessed_code(shader), "0.5") != NULL, "preprocessed text");
    expect(glslang_shader_parse(shader, &input), "parse");
    expect(strcmp(glslang_shader_get_info_log(shader), "") == 0, "an empty log");
    expect(released == 1, "the include is read and released once");
    glslang_program_add_shader(program, shader);
    expect(glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT), "link");
    expect(glslang_program_map_io(program), "map");
    glslang_program_SPIRV_generate(program, input.stage);
    expect(glslang_program_SPIRV_get_messages(program) == NULL, "no messages");
    expect(glslang_program_SPIRV_get_size(program) > 5 &&
               glslang_program_SPIRV_get_ptr(program)[1] == 0x10300,
           "SPIR-V 1.3");
    glslang_shader_delete(shader);
    glslang_program_delete(program);
}

static void blames_the_right_step(const char* code, int preprocesses) {
    const glslang_input_t input = input_for(code);
    glslang_shader_t* shader = glslang_shader_create(&input);
    expect(!glslang_shader_preprocess(shader, &input) == !preprocesses, code);
    if (preprocesses)
        expect(!glslang_shader_parse(shader, &input), code);
    expect(strncmp(glslang_shader_get_info_log(shader), "ERROR: 0:2: ", 12) == 0, "a located error");
    glslang_shader_delete(shader);
}

static void parses_by_the_sources_version(void) {
    glslang_input_t input = input_for("#version 450\nlayout(location = 0) out dvec2 c;\nvoid main() {}\n");
    input.stage = GLSLANG_STAGE_VERTEX;
    input.default_version = 330;
    input.default_profile = GLSLANG_CORE_PROFILE;
    input.force_default_version_and_profile = 1;
    glslang_shader_t* shader = glslang_shader_create(&input);
    expect(glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input),
           "only preprocessing forces the version");
    glslang_shader_delete(shader);
}

int main(void) {
    glslang_initialize_process();
    compiles_with_an_include();
    parses_by_the_sources_version();
    blames_the_right_step("#version 450\n#error no\n", 0);
    blames_the_right_step("#version 450\nvoid main() { unknown; }\n", 1);
    glslang_finalize_process();
    return failures;
}
