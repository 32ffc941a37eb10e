// The native interface, and what the glslang facade does beyond what glslang itself allows.
#include "Library/Compatibility/Compilation.h"
#include "Test/unit/Sources.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <gtest/gtest.h>
#include <set>
#include <shale/Shale.h>
#include <thread>

namespace shale {
namespace {

using test::firstId;

constexpr std::string_view Empty = "#version 450\nvoid main() {}\n";

class MapIncluder final : public Includer {
public:
    std::optional<File> include(const Request& request) override {
        if (request.header == "memory")
            throw std::bad_alloc();
        return File{"lib/" + std::string(request.header), "#pragma once\nconst int One = 1;\n"};
    }
};

TEST(Library, ReturnsDiagnosticsAsData) {
    const Result result = compile({Stage::Vertex, "#version 450\n  #error stop\n", "a.vert"});
    ASSERT_EQ(result.status, Status::CompileError);
    ASSERT_EQ(result.diagnostics.size(), 1U);
    const Location location = result.diagnostics[0].location.value_or(Location{});
    EXPECT_EQ(firstId(result), "error-directive");
    EXPECT_EQ(result.diagnostics[0].arguments, std::vector<std::string>{"stop"});
    EXPECT_EQ(std::tie(location.file, location.line, location.column, location.token),
              std::tuple("a.vert", 2, 4, "error"));
    EXPECT_TRUE(result.modules.empty());
}

TEST(Library, ListsEachIncludedFileOnce) {
    MapIncluder includer;
    Options options{.includer = &includer};
    options.glsl.includesNeedNoExtension = true;
    const Source source{Stage::Compute,
                        "#version 450\n#include <a>\n#include <a>\nvoid main() { int i = One; }"};
    EXPECT_EQ(compile(source, options).includedFiles, std::vector<std::string>{"lib/a"});
    options.includer = nullptr;
    EXPECT_EQ(firstId(compile(source, options)), "include-not-found");
}

TEST(Library, RunningOutOfMemoryIsAFailedCompile) {
    MapIncluder includer;
    const Result result =
        compile({Stage::Compute, "#include <memory>\n", "", Language::Hlsl}, {.includer = &includer});
    EXPECT_EQ(result.status, Status::CompileError);
    EXPECT_EQ(firstId(result), "out-of-memory");
}

TEST(Library, SaysWhenSpirvToolsCannotHelp) {
    // No version knows this capability.
    const Source source{Stage::Compute, "#version 450\n#extension GL_EXT_spirv_intrinsics : require\n"
                                        "spirv_execution_mode(capabilities = [65000], 31); void main() {}"};
    EXPECT_TRUE(compile(source));
    EXPECT_EQ(firstId(compile(source, {.validates = true})),
              spirvToolsVersion().empty() ? "spirv-tools-missing" : "spirv-tools-too-old");
}

TEST(Library, ValidatesOnRequest) {
    // OriginUpperLeft, which only a fragment shader may have.
    const Source source{Stage::Compute, "#version 450\n#extension GL_EXT_spirv_intrinsics : require\n"
                                        "spirv_execution_mode(7); void main() {}"};
    EXPECT_EQ(firstId(compile(source, {.validates = true})),
              spirvToolsVersion().empty() ? "spirv-tools-missing" : "invalid-module");
}

TEST(Library, RefusesImpossibleOptions) {
    for (const Options& options :
         {Options{.target = {.vulkanMinor = 9}}, Options{.target = {.spirvMinor = 7}},
          Options{.entryPoint = ""}, Options{.macros = {{"A", "1\n#error"}}},
          Options{.limits = {{"MaxNothing", 1}}}})
        EXPECT_EQ(firstId(compile({Stage::Vertex, Empty}, options)), "bad-option");
}

TEST(Library, ReflectsWhatTheModuleHolds) {
    constexpr std::string_view Text = R"(
        Texture2D albedo[4] : register(t1, space2);
        Texture2D unused;
        SamplerState smooth : register(s3);
        RWBuffer<float> sums : register(u4);
        float4 main(float2 uv : UV) : SV_Target1 { return albedo[1].Sample(smooth, uv) + sums[0]; })";
    const Result result = compile({Stage::Fragment, Text, "", Language::Hlsl}, {.reflects = true});
    ASSERT_TRUE(result) << render(result.diagnostics);
    const Reflection& reflection = result.modules[0].reflection;
    using Row = std::tuple<std::string, DescriptorType, uint32_t, uint32_t, uint32_t>;
    std::set<Row> rows;
    for (const Descriptor& descriptor : reflection.descriptors)
        rows.emplace(descriptor.name, descriptor.type, descriptor.set, descriptor.binding, descriptor.count);
    EXPECT_EQ(rows, (std::set<Row>{{"albedo", DescriptorType::SampledImage, 2, 1, 4},
                                   {"smooth", DescriptorType::Sampler, 0, 3, 1},
                                   {"sums", DescriptorType::StorageTexelBuffer, 0, 4, 1}}));
    ASSERT_EQ(reflection.inputs.size(), 1U);
    ASSERT_EQ(reflection.outputs.size(), 1U);
    EXPECT_EQ(reflection.inputs[0].type, "vec2");
    EXPECT_EQ(reflection.outputs[0].location, 1U);
}

std::vector<uint32_t> compileNumbered(size_t number) {
    const std::string value = std::to_string(number);
    const bool isHlsl = number % 2 != 0;
    const std::string text =
        isHlsl ? "float4 main(float4 p : P) : SV_Target { return sin(p * " + value + "); }"
               : "#version 450\nlayout(location = 0) out vec4 c; void main() { c = sin(gl_FragCoord * " +
                     value + "); }";
    const Result result = compile({Stage::Fragment, text, "", isHlsl ? Language::Hlsl : Language::Glsl});
    return result ? result.modules[0].words : std::vector<uint32_t>();
}

TEST(Library, EightThreadsGiveTheSameBytesAsOne) {
    constexpr size_t Threads = 8;
    std::vector<std::vector<uint32_t>> together(Threads * 25);
    {
        std::vector<std::jthread> threads;
        for (size_t first = 0; first < Threads; ++first)
            threads.emplace_back([&together, first] {
                for (size_t number = first; number < together.size(); number += Threads)
                    together[number] = compileNumbered(number);
            });
    }
    for (size_t number = 0; number < together.size(); ++number) {
        ASSERT_FALSE(together[number].empty());
        ASSERT_EQ(together[number], compileNumbered(number));
    }
}

class Facade : public testing::Test {
protected:
    static constexpr auto Rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

    static std::unique_ptr<glslang::TShader> parsed(EShLanguage stage, std::string text) {
        auto shader = std::make_unique<glslang::TShader>(stage);
        const char* pointer = text.insert(0, "#version 450\n").c_str();
        shader->setStrings(&pointer, 1);
        shader->setAutoMapBindings(true);
        shader->setAutoMapLocations(true);
        shader->parse(GetDefaultResources(), 100, false, Rules);
        return shader;
    }

    static std::string generated(const glslang::TIntermediate* stage, glslang::SpvOptions options = {}) {
        std::vector<unsigned> words;
        spv::SpvBuildLogger logger;
        glslang::GlslangToSpv(*stage, words, &logger, &options);
        return logger.getAllMessages() + formatModule(words, ModuleFormat::Binary);
    }
};

TEST_F(Facade, AProgramOutlivesItsShadersAndTheirText) {
    glslang::TProgram program;
    {
        const auto main = parsed(EShLangCompute, "void helper(); void main() { helper(); }");
        const auto helper = parsed(EShLangCompute, "void helper() { barrier(); }");
        program.addShader(main.get());
        program.addShader(helper.get());
        ASSERT_TRUE(program.link(Rules)) << program.getInfoLog();
    }
    program.getIntermediate(EShLangCompute)->setSourceFile("renamed.comp");
    const std::string module =
        generated(program.getIntermediate(EShLangCompute), {.generateDebugInfo = true});
    EXPECT_NE(module.find("renamed.comp"), module.npos);
    EXPECT_EQ(module.find("barrier();"), module.npos);
}

TEST_F(Facade, SourceTextIsEmbeddedOnlyOnRequest) {
    glslang::TShader shader(EShLangCompute);
    const char* text = "#version 450\nvoid main() { barrier(); }";
    shader.setStrings(&text, 1);
    ASSERT_TRUE(
        shader.parse(GetDefaultResources(), 100, false, static_cast<EShMessages>(Rules | EShMsgDebugInfo)));
    glslang::TProgram program;
    program.addShader(&shader);
    ASSERT_TRUE(program.link(Rules));
    const std::string module =
        generated(program.getIntermediate(EShLangCompute), {.generateDebugInfo = true});
    EXPECT_NE(module.find("barrier();"), module.npos);
}

TEST_F(Facade, AShaderCanBeLinkedIntoSeveralPrograms) {
    const auto shader =
        parsed(EShLangVertex, "layout(binding = 1) uniform U { vec4 p; }; void main() { gl_Position = p; }");
    shader->setShiftUboBinding(10);
    for (int round = 0; round < 2; ++round) {
        glslang::TProgram program;
        program.addShader(shader.get());
        ASSERT_TRUE(program.link(Rules) && program.mapIO() && program.buildReflection());
        EXPECT_EQ(program.getUniformBlockBinding(0), 11);
    }
}

TEST_F(Facade, AFailedShaderGivesNoModule) {
    const auto shader = parsed(EShLangVertex, "void main() { unknown; }");
    EXPECT_EQ(generated(shader->getIntermediate()), "error: the shader has not been compiled successfully\n");
    std::vector<uint32_t> words;
    pipeline::Log log;
    EXPECT_FALSE(Compilation::of(*shader->getIntermediate()).generate({}, words, log));
    EXPECT_EQ(log.at(0).id, "not-compiled");
    glslang::TProgram program;
    program.addShader(shader.get());
    EXPECT_FALSE(program.link(Rules));
    EXPECT_FALSE(program.mapIO() || program.buildReflection());
    EXPECT_EQ(program.getUniform(0).size, -1);
}

} // namespace
} // namespace shale
