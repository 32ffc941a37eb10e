// The C interface's programs.
#include "Library/Compatibility/CShader.h"

#include <algorithm>
#include <glslang/SPIRV/GlslangToSpv.h>

struct glslang_program_s {
    glslang::TProgram program;
    std::vector<unsigned> words;
    std::string messages;
    bool lostAShader = false; // Memory ran out in adding one.
};

struct glslang_mapper_s {
    glslang::TIoMapper mapper;
};

struct glslang_resolver_s {
    glslang::TIoMapResolver resolver;
};

namespace {

using shale::withoutThrowing;

glslang::TIntermediate* intermediateOf(glslang_program_t* program, glslang_stage_t stage) {
    return program->program.getIntermediate(static_cast<EShLanguage>(stage));
}

glslang::SpvOptions convert(const glslang_spv_options_t& options) {
    return {.generateDebugInfo = options.generate_debug_info,
            .stripDebugInfo = options.strip_debug_info,
            .disableOptimizer = options.disable_optimizer,
            .optimizeSize = options.optimize_size,
            .optimizePerformance = options.optimize_performance,
            .disassemble = options.disassemble,
            .validate = options.validate,
            .emitNonSemanticShaderDebugInfo = options.emit_nonsemantic_shader_debug_info,
            .emitNonSemanticShaderDebugSource = options.emit_nonsemantic_shader_debug_source};
}

} // namespace

void glslang_get_version(glslang_version_t* version) {
    const glslang::Version known = glslang::GetVersion();
    *version = {known.major, known.minor, known.patch, known.flavor};
}

glslang_program_t* glslang_program_create() {
    glslang_program_t* program = nullptr;
    withoutThrowing([&] { program = new glslang_program_t; });
    return program;
}

void glslang_program_add_shader(glslang_program_t* program, glslang_shader_t* shader) {
    program->lostAShader |= !withoutThrowing([&] { program->program.addShader(&shader->shader); });
}

int glslang_program_link(glslang_program_t* program, int messages) {
    return !program->lostAShader && program->program.link(static_cast<EShMessages>(messages));
}

void glslang_program_set_source_file(glslang_program_t* program, glslang_stage_t stage, const char* file) {
    if (glslang::TIntermediate* intermediate = intermediateOf(program, stage))
        withoutThrowing([&] { intermediate->setSourceFile(file); });
}

void glslang_program_add_source_text(glslang_program_t* program, glslang_stage_t stage, const char* text,
                                     size_t length) {
    if (glslang::TIntermediate* intermediate = intermediateOf(program, stage))
        intermediate->addSourceText(text, length);
}

int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t* program, glslang_resolver_t* resolver,
                                                    glslang_mapper_t* mapper) {
    return program->program.mapIO(resolver ? &resolver->resolver : nullptr,
                                  mapper ? &mapper->mapper : nullptr);
}

// glslang validates here and only logs the outcome; Shale's modules need no validating.
void glslang_program_SPIRV_generate(glslang_program_t* program, glslang_stage_t stage) {
    glslang_program_SPIRV_generate_with_options(program, stage, nullptr);
}

void glslang_program_SPIRV_generate_with_options(glslang_program_t* program, glslang_stage_t stage,
                                                 glslang_spv_options_t* options) {
    program->words.clear();
    withoutThrowing([&] {
        spv::SpvBuildLogger logger;
        glslang::SpvOptions converted = options ? convert(*options) : glslang::SpvOptions();
        if (const glslang::TIntermediate* intermediate = intermediateOf(program, stage))
            glslang::GlslangToSpv(*intermediate, program->words, &logger, &converted);
        else
            logger.error("the program has no such stage");
        program->messages = logger.getAllMessages();
    });
}

const char* glslang_program_SPIRV_get_messages(glslang_program_t* program) {
    return program->messages.empty() ? nullptr : program->messages.c_str();
}

glslang_resolver_t* glslang_glsl_resolver_create(glslang_program_t*, glslang_stage_t) {
    return new (std::nothrow) glslang_resolver_t;
}

// clang-format off
int glslang_initialize_process() { return glslang::InitializeProcess(); }
void glslang_finalize_process() { glslang::FinalizeProcess(); }
void glslang_program_delete(glslang_program_t* program) { delete program; }
int glslang_program_map_io(glslang_program_t* program) { return program->program.mapIO(); }
const char* glslang_program_get_info_log(glslang_program_t* program) { return program->program.getInfoLog(); }
const char* glslang_program_get_info_debug_log(glslang_program_t* program) { return program->program.getInfoDebugLog(); }
size_t glslang_program_SPIRV_get_size(glslang_program_t* program) { return program->words.size(); }
void glslang_program_SPIRV_get(glslang_program_t* program, unsigned* words) { std::ranges::copy(program->words, words); }
unsigned* glslang_program_SPIRV_get_ptr(glslang_program_t* program) { return program->words.data(); }
glslang_mapper_t* glslang_glsl_mapper_create() { return new (std::nothrow) glslang_mapper_t; }
void glslang_glsl_mapper_delete(glslang_mapper_t* mapper) { delete mapper; }
void glslang_glsl_resolver_delete(glslang_resolver_t* resolver) { delete resolver; }
// clang-format on
