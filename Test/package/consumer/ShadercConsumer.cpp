// Uses shaderc.hpp as its callers do. It runs against Shale and against shaderc itself.
#include <cstdio>
#include <shaderc/shaderc.hpp>
#include <thread>

namespace {

using shaderc::CompileOptions;

const char* const Glsl = R"(#version 450
    layout(binding = 1) uniform sampler2D heights;
    layout(binding = 2) uniform Shape { float scale; vec3 shift; };
    layout(binding = 3) uniform texture2D plain;
    layout(binding = 4) uniform sampler smoothly;
    void main() {
        gl_Position = max(texture(heights, shift.xy), scale) + texture(sampler2D(plain, smoothly), vec2(0));
    })";
const char* const Hlsl = R"(
    RWBuffer<float> values : register(u2);
    half scale;
    float4 Place(float4 position : POSITION) : SV_Position { return position * values[0] * scale; })";
const char* const Unnumbered = "#version 450\nuniform vec4 loose;\nin vec4 position;\n"
                               "void main() { gl_Position = position + loose; }\n";
int failures = 0;

void expect(bool condition, const std::string& what) {
    if (!condition) {
        std::printf("failed: %s\n", what.c_str());
        ++failures;
    }
}

std::string assemblyOf(const char* text, const CompileOptions& options) {
    const auto result = shaderc::Compiler().CompileGlslToSpvAssembly(
        text, shaderc_vertex_shader, "a.vert", text == Hlsl ? "Place" : "main", options);
    return std::string(result.begin(), result.end()) + result.GetErrorMessage();
}

// The change must bring the sign into the assembly or the messages, or take it out.
void expectEffect(const char* text, const char* sign, void (*change)(CompileOptions&)) {
    CompileOptions options;
    options.SetSourceLanguage(text == Hlsl ? shaderc_source_language_hlsl : shaderc_source_language_glsl);
    CompileOptions changed(options);
    change(changed);
    const bool before = assemblyOf(text, options).find(sign) != std::string::npos;
    expect(before != (assemblyOf(text, changed).find(sign) != std::string::npos), sign);
}

void settersHaveTheirEffects() {
    using O = CompileOptions&;
    expectEffect(Glsl, "FMin", [](O o) { o.AddMacroDefinition("max", "min"); });
    expectEffect(Glsl, "OpLine", [](O o) { o.SetGenerateDebugInfo(); });
    expectEffect(Glsl, "OpName", [](O o) { o.SetOptimizationLevel(shaderc_optimization_level_size); });
    expectEffect(Glsl, "Version: 1.4", [](O o) { o.SetTargetSpirv(shaderc_spirv_version_1_4); });
    expectEffect(Glsl, "NMax", [](O o) { o.SetNanClamp(true); });
    expectEffect(Glsl, "Offset 4\n", [](O o) { o.SetHlslOffsets(true); });
    expectEffect(Glsl, "OpSampledImage", [](O o) { o.SetAutoSampledTextures(true); });
    expectEffect(Glsl, "Binding 23", [](O o) { o.SetBindingBase(shaderc_uniform_kind_texture, 20); });
    expectEffect(Glsl, "Binding 22", [](O o) {
        o.SetBindingBaseForStage(shaderc_vertex_shader, shaderc_uniform_kind_buffer, 20);
    });
    expectEffect(Glsl, "error", [](O o) {
        o.SetForcedVersionProfile(460, shaderc_profile_core);
        o.SetWarningsAsErrors();
    });
    expectEffect(Unnumbered, "gl_DefaultUniformBlock", [](O o) {
        o.SetVulkanRulesRelaxed(true);
        o.SetAutoBindUniforms(true);
        o.SetAutoMapLocations(true);
    });
    expectEffect(Unnumbered, "%loose Location", [](O o) {
        o.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
        o.SetAutoMapLocations(true);
    });
    expectEffect(Glsl, "OpFNegate", [](O o) { o.SetInvertY(true); });
    expectEffect(Hlsl, "OpTypeFloat 16", [](O o) { o.SetHlsl16BitTypes(true); });
    expectEffect(Hlsl, "\"POSITION\"", [](O o) { o.SetHlslFunctionality1(true); });
    expectEffect(Hlsl, "Binding 9", [](O o) { o.SetHlslRegisterSetAndBinding("u2", "1", "9"); });
    expectEffect(Hlsl, "Binding 8",
                 [](O o) { o.SetHlslRegisterSetAndBindingForStage(shaderc_vertex_shader, "u2", "1", "8"); });
    expectEffect(Hlsl, "Binding 22", [](O o) {
        o.SetHlslIoMapping(true);
        o.SetBindingBase(shaderc_uniform_kind_unordered_access_view, 20);
    });
}

class OneHeader : public CompileOptions::IncluderInterface {
    shaderc_include_result* GetInclude(const char*, shaderc_include_type, const char*, size_t) override {
        return new shaderc_include_result{"one.h", 5, "const int one = 1;\n", 19, nullptr};
    }
    void ReleaseInclude(shaderc_include_result* result) override { delete result; }
};

void preprocessesAndAssembles() {
    const shaderc::Compiler compiler;
    CompileOptions options;
    // NOLINTNEXTLINE(modernize-make-unique): this is C++11.
    options.SetIncluder(std::unique_ptr<OneHeader>(new OneHeader));
    const auto flat =
        compiler.PreprocessGlsl("#version 450\n#include <one.h>\nvoid main() { int a = one; }\n",
                                shaderc_vertex_shader, "a.vert", options);
    const std::string assembly = assemblyOf(std::string(flat.begin(), flat.end()).c_str(), CompileOptions());
    const shaderc::SpvCompilationResult module = compiler.AssembleToSpv(assembly);
    expect(module.end() - module.begin() > 5 && *module.begin() == 0x07230203, "text, to assembly, to words");
    expect(compiler.AssembleToSpv("OpNonsense").GetCompilationStatus() ==
               shaderc_compilation_status_invalid_assembly,
           "faulty assembly");
    expect(shaderc::SpvCompilationResult().GetCompilationStatus() ==
               shaderc_compilation_status_null_result_object,
           "an empty result");
}

void threadsShareACompiler() {
    const shaderc::Compiler compiler;
    const CompileOptions options;
    std::vector<std::vector<uint32_t>> modules(4);
    std::vector<std::thread> threads;
    threads.reserve(modules.size());
    for (std::vector<uint32_t>& words : modules)
        threads.emplace_back([&] {
            const auto result = compiler.CompileGlslToSpv(Glsl, shaderc_vertex_shader, "a.vert", options);
            words.assign(result.cbegin(), result.cend());
        });
    for (std::thread& thread : threads)
        thread.join();
    for (const std::vector<uint32_t>& words : modules)
        expect(!words.empty() && words == modules[0], "the same words on each thread");
}

} // namespace

int main() {
    settersHaveTheirEffects();
    preprocessesAndAssembles();
    threadsShareACompiler();
    return failures;
}
