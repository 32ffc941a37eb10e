// The C interface's shaders.
#include "Library/Compatibility/CShader.h"

#include "Library/Compatibility/Compilation.h"

#include <bit>
#include <glslang/Public/ResourceLimits.h>
#include <tuple>

namespace {

using glslang::TShader;
using shale::withoutThrowing;

class CallbackIncluder final : public TShader::Includer {
public:
    explicit CallbackIncluder(const glslang_input_t& input)
        : callbacks_(input.callbacks), context_(input.callbacks_ctx) {}

    IncludeResult* includeLocal(const char* header, const char* includer, size_t depth) override {
        return ask(callbacks_.include_local, header, includer, depth);
    }
    IncludeResult* includeSystem(const char* header, const char* includer, size_t depth) override {
        return ask(callbacks_.include_system, header, includer, depth);
    }
    void releaseInclude(IncludeResult* result) override {
        if (callbacks_.free_include_result)
            callbacks_.free_include_result(context_, static_cast<glsl_include_result_t*>(result->userData));
        delete result;
    }

private:
    IncludeResult* ask(glsl_include_local_func callback, const char* header, const char* includer,
                       size_t depth) const {
        glsl_include_result_t* found = callback ? callback(context_, header, includer, depth) : nullptr;
        if (!found)
            return nullptr;
        return new IncludeResult(found->header_name ? found->header_name : "", found->header_data,
                                 found->header_length, found);
    }

    glsl_include_callbacks_t callbacks_;
    void* context_;
};

// C lets any number stand in an enumeration, and callers combine flags in them.
template <class To, class From>
To convert(const From& value) {
    return static_cast<To>(std::bit_cast<unsigned>(value));
}

auto settingsOf(const glslang_input_t& input) {
    return std::tuple(input.default_version, convert<EProfile>(input.default_profile),
                      input.force_default_version_and_profile != 0, input.forward_compatible != 0,
                      convert<EShMessages>(input.messages));
}

TBuiltInResource limitsOf(const glslang_input_t& input) {
    return input.resource ? std::bit_cast<TBuiltInResource>(*input.resource) : *GetDefaultResources();
}

void setCode(glslang_shader_t& shader, const char* code) {
    shader.code = code ? code : "";
    shader.codePointer = shader.code.c_str();
    shader.shader.setStrings(&shader.codePointer, 1);
}

// As in glslang, only preprocessing takes the profile and can force the version.
bool parse(glslang_shader_t& shader, const glslang_input_t& input) {
    CallbackIncluder includer(input);
    return !shader.lostASetting &&
           shader.shader.parse(&shader.limits, input.default_version, input.forward_compatible != 0,
                               convert<EShMessages>(input.messages), includer);
}

bool preprocess(glslang_shader_t& shader, const glslang_input_t& input) {
    CallbackIncluder includer(input);
    const auto [version, profile, forces, forwardCompatible, messages] = settingsOf(input);
    return shader.shader.preprocess(&shader.limits, version, profile, forces, forwardCompatible, messages,
                                    &shader.preprocessed.emplace(), includer);
}

template <class Change>
void change(glslang_shader_t* shader, Change apply) {
    shader->parsed.reset();
    shader->lostASetting |= !withoutThrowing([&] { apply(shader->shader); });
}

} // namespace

glslang_shader_t* glslang_shader_create(const glslang_input_t* input) {
    if (!input || !input->code || convert<unsigned>(input->stage) >= EShLangCount)
        return nullptr;
    glslang_shader_t* handle = nullptr;
    withoutThrowing([&] { handle = new glslang_shader_t(convert<EShLanguage>(input->stage)); });
    if (!handle)
        return nullptr;
    TShader& shader = handle->shader;
    const auto client = convert<glslang::EShClient>(input->client);
    shader.setEnvInput(convert<glslang::EShSource>(input->language), shader.getStage(), client,
                       input->default_version);
    shader.setEnvClient(client, convert<glslang::EShTargetClientVersion>(input->client_version));
    shader.setEnvTarget(convert<glslang::EShTargetLanguage>(input->target_language),
                        convert<glslang::EShTargetLanguageVersion>(input->target_language_version));
    return handle;
}

void glslang_shader_delete(glslang_shader_t* shader) {
    delete shader;
}

int glslang_shader_preprocess(glslang_shader_t* shader, const glslang_input_t* input) {
    bool succeeded = false;
    withoutThrowing([&] {
        setCode(*shader, input->code);
        shader->limits = limitsOf(*input);
        shader->preprocessedWith = *input;
        shader->preprocessed.reset();
        // A forced version gives other text than the parse sees, so then there is nothing to save.
        shader->parsed = succeeded = input->force_default_version_and_profile == 0 && parse(*shader, *input);
        if (!succeeded) {
            shader->parsed.reset();
            succeeded = preprocess(*shader, *input);
        }
    });
    return succeeded;
}

const char* glslang_shader_get_preprocessed_code(glslang_shader_t* shader) {
    // The parse recorded the headers, so the callbacks, which may no longer be usable, are not needed.
    const shale::Compilation& compilation = shale::Compilation::of(*shader->shader.getIntermediate());
    shale::pipeline::Log repeated;
    if (shader->preprocessedWith && !shader->preprocessed && !compilation.units.empty())
        withoutThrowing([&] {
            const shale::RecordedUnit& unit = *compilation.units.front();
            shale::RecordedUnit::Replayer includes(unit);
            shale::Attempt(*compilation.settings)
                .build.preprocess(unit.language(), unit.input(includes), shader->preprocessed.emplace(),
                                  repeated);
        });
    const std::optional<std::string>& text = shader->preprocessed;
    return text ? text->c_str() : "";
}

void glslang_shader_set_preprocessed_code(glslang_shader_t* shader, const char* code) {
    change(shader, [&](TShader&) {
        setCode(*shader, code);
        shader->preprocessed = shader->code;
        shader->codeIsReplaced = true;
    });
}

int glslang_shader_parse(glslang_shader_t* shader, const glslang_input_t* input) {
    const std::optional<glslang_input_t>& earlier = shader->preprocessedWith;
    const TBuiltInResource limits = limitsOf(*input);
    constexpr size_t LimitBytes = offsetof(TBuiltInResource, limits) + sizeof(TLimits);
    if (shader->parsed == true && earlier && settingsOf(*earlier) == settingsOf(*input) &&
        std::memcmp(&limits, &shader->limits, LimitBytes) == 0)
        return 1;
    bool succeeded = false;
    withoutThrowing([&] {
        if (!earlier && !shader->codeIsReplaced)
            setCode(*shader, input->code);
        shader->limits = limits;
        shader->parsed.reset();
        succeeded = parse(*shader, *input);
    });
    return succeeded;
}

const char* glslang_shader_get_info_log(glslang_shader_t* shader) {
    return shader->shader.getInfoLog();
}

const char* glslang_shader_get_info_debug_log(glslang_shader_t* shader) {
    return shader->shader.getInfoDebugLog();
}

void glslang_shader_set_preamble(glslang_shader_t* shader, const char* text) {
    change(shader,
           [&](TShader& target) { target.setPreamble(shader->preamble.assign(text ? text : "").c_str()); });
}

void glslang_shader_set_entry_point(glslang_shader_t* shader, const char* name) {
    change(shader, [&](TShader& target) { target.setEntryPoint(name); });
}

void glslang_shader_set_source_entry_point(glslang_shader_t* shader, const char* name) {
    change(shader, [&](TShader& target) { target.setSourceEntryPoint(name); });
}

void glslang_shader_set_invert_y(glslang_shader_t* shader, bool invert) {
    change(shader, [&](TShader& target) { target.setInvertY(invert); });
}

void glslang_shader_set_options(glslang_shader_t* shader, int options) {
    change(shader, [&](TShader& target) {
        if ((options & GLSLANG_SHADER_AUTO_MAP_BINDINGS) != 0)
            target.setAutoMapBindings(true);
        if ((options & GLSLANG_SHADER_AUTO_MAP_LOCATIONS) != 0)
            target.setAutoMapLocations(true);
        if ((options & GLSLANG_SHADER_VULKAN_RULES_RELAXED) != 0)
            target.setEnvInputVulkanRulesRelaxed();
        if ((options & GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE) != 0)
            target.setBindingsPerResourceType();
    });
}

void glslang_shader_set_glsl_version(glslang_shader_t* shader, int version) {
    change(shader, [&](TShader& target) { target.setOverrideVersion(version); });
}

void glslang_shader_shift_binding(glslang_shader_t* shader, glslang_resource_type_t type, unsigned base) {
    change(shader,
           [&](TShader& target) { target.setShiftBinding(convert<glslang::TResourceType>(type), base); });
}

void glslang_shader_shift_binding_for_set(glslang_shader_t* shader, glslang_resource_type_t type,
                                          unsigned base, unsigned set) {
    change(shader, [&](TShader& target) {
        target.setShiftBindingForSet(convert<glslang::TResourceType>(type), base, set);
    });
}

void glslang_shader_set_resource_set_binding(glslang_shader_t* shader, const char* const* words,
                                             unsigned count) {
    change(shader, [&](TShader& target) {
        target.setResourceSetBinding(std::vector<std::string>(words, words + count));
    });
}

void glslang_shader_set_default_uniform_block_name(glslang_shader_t* shader, const char* name) {
    change(shader, [&](TShader& target) { target.setGlobalUniformBlockName(name); });
}

void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t* shader, unsigned set,
                                                              unsigned binding) {
    change(shader, [&](TShader& target) {
        target.setGlobalUniformSet(set);
        target.setGlobalUniformBinding(binding);
    });
}
