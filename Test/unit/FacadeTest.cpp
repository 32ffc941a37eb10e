// glslang's C++ interface: the effect of each setter, and what it does beyond what glslang itself allows.
#include "Library/Compatibility/Compilation.h"
#include "Test/unit/Threads.h"

#include <glslang/Include/Types.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <gtest/gtest.h>
#include <shale/Shale.h>

namespace shale {
namespace {

using glslang::TShader;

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

TEST_F(Facade, WhatTheTargetLacksFailsTheParse) {
    TShader shader(EShLangCompute);
    const char* text =
        "RWBuffer<uint> sums;\n[numthreads(1, 1, 1)] void main() { sums[0] = WaveActiveSum(1u); }";
    shader.setStrings(&text, 1);
    EXPECT_FALSE(
        shader.parse(GetDefaultResources(), 100, false, static_cast<EShMessages>(Rules | EShMsgReadHlsl)));
    EXPECT_TRUE(std::string_view(shader.getInfoLog()).starts_with("ERROR: 0:2: ")) << shader.getInfoLog();
}

TEST_F(Facade, WhatTheTargetLacksInAnotherUnitFailsTheLink) {
    const auto main = parsed(EShLangCompute, "void helper(); void main() { helper(); }");
    const auto helper = parsed(EShLangCompute, "#extension GL_EXT_spirv_intrinsics : require\n"
                                               "spirv_instruction(id = 333) bool elect(uint scope);\n"
                                               "shared bool s; void helper() { s = elect(3u); }");
    glslang::TProgram program;
    program.addShader(main.get());
    program.addShader(helper.get());
    EXPECT_STREQ(helper->getInfoLog(), "");
    EXPECT_FALSE(program.link(Rules));
    EXPECT_NE(std::string_view(program.getInfoLog()).find("1.3"), std::string_view::npos)
        << program.getInfoLog();
}

TEST_F(Facade, ThreadsCanLinkOneShader) {
    const auto shader =
        parsed(EShLangVertex, "uniform U { vec4 p; }; out vec4 v; void main() { v = gl_Position = p; }");
    const auto pixel = parsed(EShLangFragment, "in vec4 v; out vec4 c; void main() { c = v; }");
    std::vector<std::string> modules(8);
    test::onThreads(modules.size(), [&](size_t number) {
        glslang::TProgram program;
        program.addShader(shader.get());
        if (number % 2 != 0)
            program.addShader(pixel.get());
        if (program.link(Rules) && program.mapIO() && program.buildReflection())
            modules[number] = generated(program.getIntermediate(EShLangVertex), {.stripDebugInfo = true});
    });
    for (const std::string& module : modules)
        EXPECT_EQ(module, generated(shader->getIntermediate(), {.stripDebugInfo = true}));
}

TEST_F(Facade, InvertsY) {
    const auto shader = parsed(EShLangVertex, "in vec4 p; void main() { gl_Position = p; }");
    const std::string upright = generated(shader->getIntermediate());
    shader->setInvertY(true);
    EXPECT_GT(generated(shader->getIntermediate()).size(), upright.size());
}

TEST_F(Facade, AShiftAfterLinkingCountsForMapping) {
    const auto shader = parsed(EShLangVertex, "uniform U { vec4 p; }; void main() { gl_Position = p; }");
    glslang::TProgram program;
    program.addShader(shader.get());
    ASSERT_TRUE(program.link(Rules));
    shader->setShiftUboBinding(10);
    ASSERT_TRUE(program.mapIO() && program.buildReflection());
    EXPECT_EQ(program.getUniformBlockBinding(0), 10);
}

TEST_F(Facade, ReflectionGivesTypes) {
    const auto shader = parsed(EShLangFragment, R"(
        struct Item { uint id; mat2x3 turn; };
        layout(set = 1, binding = 2, row_major) readonly buffer Items { Item items[]; };
        layout(binding = 3, rgba8ui) writeonly uniform uimage2DArray canvas;
        layout(binding = 4) uniform samplerCubeShadow shadows[2][3];
        layout(location = 1, component = 2) out vec2 colour;
        void main() {
            imageStore(canvas, ivec3(0), uvec4(1));
            colour = items[0].turn[0].xy * texture(shadows[1][2], vec4(0));
        })");
    glslang::TProgram program;
    program.addShader(shader.get());
    ASSERT_TRUE(program.link(Rules) && program.buildReflection(EShReflectionSeparateBuffers));

    const glslang::TType& block = *program.getBufferBlock(0).getType();
    const glslang::TQualifier& layout = block.getQualifier();
    EXPECT_EQ(std::tuple(block.getTypeName(), layout.layoutSet, layout.layoutBinding, layout.layoutPacking),
              std::tuple("Items", 1U, 2U, glslang::ElpStd430));
    const glslang::TType& items = *block.getStruct()->at(0).type;
    EXPECT_TRUE(layout.isReadOnly() && items.isUnsizedArray());
    EXPECT_EQ(items.getStruct()->at(0).type->getBasicType(), glslang::EbtUint);

    const glslang::TType& turn = *program.getBufferVariable(0).getType();
    EXPECT_EQ(std::tuple(turn.getFieldName(), turn.getMatrixCols(), turn.getMatrixRows()),
              std::tuple("turn", 2, 3));
    EXPECT_EQ(turn.getQualifier().layoutMatrix, glslang::ElmRowMajor);

    const glslang::TType& canvas = *program.getUniform(program.getUniformIndex("canvas")).getType();
    EXPECT_TRUE(canvas.isImage() && canvas.getSampler().isArrayed() && canvas.getQualifier().isWriteOnly());
    EXPECT_EQ(canvas.getQualifier().getFormat(), glslang::ElfRgba8ui);
    const glslang::TType& shadows = *program.getUniform(program.getUniformIndex("shadows[1]")).getType();
    EXPECT_TRUE(shadows.isTexture() && shadows.getSampler().isCombined() && shadows.getSampler().isShadow());
    EXPECT_EQ(std::tuple(shadows.getSampler().dim, shadows.getOuterArraySize()),
              std::tuple(glslang::EsdCube, 3));

    EXPECT_EQ(program.getPipeOutput(0).layoutLocation(), 1U);
    EXPECT_EQ(program.getPipeOutput(0).getType()->getQualifier().layoutComponent, 2U);
    EXPECT_EQ(program.getUniform(0).layoutLocation(), glslang::TQualifier::layoutLocationEnd);
    EXPECT_EQ(program.getPipeInput(9).getType(), nullptr);
}

// A setter, and the change to the native options that must give the same module.
struct Setter {
    const char* name;
    Language language;
    void (*set)(TShader&);
    void (*change)(Options&);
};

constexpr const char* GlslForSetters = R"(#version 450
    uniform vec4 loose;
    layout(binding = 0) uniform atomic_uint visits;
    layout(binding = 1) uniform texture2D heights;
    layout(binding = 2) uniform sampler smoothly;
    layout(location = 0) out vec4 colour;
    void main() {
        if (loose.x < 0)
            discard;
        colour = max(gl_FragCoord, loose) * atomicCounterIncrement(visits) * __VERSION__ +
                 texture(sampler2D(heights, smoothly), vec2(0));
    })";
constexpr const char* HlslForSetters = R"(
    float4 loose;
    Texture2D heights[2] : register(t1);
    RWTexture2D<float4> canvas : register(u3);
    float4 main(float4 position : SV_Position) : SV_Target {
        clip(position.x);
        canvas[uint2(0, 0)] = loose;
        return max(position, heights[1][uint2(0, 0)]);
    }
    float4 other() : SV_Target { return 1; })";

// clang-format off
const Setter Setters[] = {
    {"setOverrideVersion", Language::Glsl, [](TShader& s) { s.setOverrideVersion(460); }, [](Options& o) { o.glsl.defaultVersion = 460; o.glsl.forcesVersion = true; }},
    {"setCompileOnly", Language::Glsl, [](TShader& s) { s.setCompileOnly(); }, [](Options& o) { o.compilesOnly = true; }},
    {"setDiscardIsTerminate", Language::Glsl, [](TShader& s) { s.setDiscardIsTerminate(true); }, [](Options& o) { o.discardTerminates = true; }},
    {"setNanMinMaxClamp", Language::Glsl, [](TShader& s) { s.setNanMinMaxClamp(true); }, [](Options& o) { o.clampsIgnoreNaN = true; }},
    {"setShiftTextureBinding", Language::Glsl, [](TShader& s) { s.setShiftTextureBinding(9); }, [](Options& o) { o.mapping.shifts = {{ResourceKind::Texture, 9}}; }},
    {"setShiftBindingForSet", Language::Glsl, [](TShader& s) { s.setShiftBindingForSet(glslang::EResSampler, 9, 0); }, [](Options& o) { o.mapping.shifts = {{ResourceKind::Sampler, 9, 0}}; }},
    {"setBindingsPerResourceType", Language::Glsl, [](TShader& s) { s.setBindingsPerResourceType(); }, [](Options& o) { o.mapping.countsPerResourceKind = true; }},
    {"setResourceSetBinding", Language::Glsl, [](TShader& s) { s.setResourceSetBinding({"3"}); }, [](Options& o) { o.mapping.defaultSets = {{3}}; }},
    {"setGlobalUniformBlockName", Language::Glsl, [](TShader& s) { s.setGlobalUniformBlockName("G"); }, [](Options& o) { o.globalBlockName = "G"; }},
    {"setGlobalUniformSet", Language::Glsl, [](TShader& s) { s.setGlobalUniformSet(3); }, [](Options& o) { o.globalBlockSet = 3; }},
    {"setAtomicCounterBlockName", Language::Glsl, [](TShader& s) { s.setAtomicCounterBlockName("C"); }, [](Options& o) { o.glsl.atomicCounterBlockName = "C"; }},
    {"setAtomicCounterBlockSet", Language::Glsl, [](TShader& s) { s.setAtomicCounterBlockSet(3); }, [](Options& o) { o.glsl.atomicCounterSet = 3; }},
    {"addBlockStorageOverride", Language::Glsl, [](TShader& s) { s.addBlockStorageOverride("gl_DefaultUniformBlock", glslang::EbsPushConstant); }, [](Options& o) { o.glsl.blockBackings = {{"gl_DefaultUniformBlock", GlslOptions::Backing::PushConstant}}; }},
    {"setTextureSamplerTransformMode", Language::Glsl, [](TShader& s) { s.setTextureSamplerTransformMode(EShTexSampTransUpgradeTextureRemoveSampler); }, [](Options& o) { o.combinesTexturesAndSamplers = true; }},
    {"setEntryPoint", Language::Hlsl, [](TShader& s) { s.setEntryPoint("other"); }, [](Options& o) { o.entryPoint = "other"; }},
    {"setSourceEntryPoint", Language::Hlsl, [](TShader& s) { s.setSourceEntryPoint("other"); }, [](Options& o) { o.sourceEntryPoint = "other"; }},
    {"setPreamble", Language::Hlsl, [](TShader& s) { s.setPreamble("#define max min"); }, [](Options& o) { o.preamble = "#define max min"; }},
    {"setGlobalUniformBinding", Language::Hlsl, [](TShader& s) { s.setGlobalUniformBinding(9); }, [](Options& o) { o.globalBlockBinding = 9; }},
    {"setResourceSetBinding", Language::Hlsl, [](TShader& s) { s.setResourceSetBinding({"t1", "2", "9"}); }, [](Options& o) { o.mapping.registerBindings = {{"t1", 2, 9}}; }},
    {"setHlslIoMapping", Language::Hlsl, [](TShader& s) { s.setHlslIoMapping(true); s.setShiftUavBinding(9); }, [](Options& o) { o.mapping.usesHlslRegisterKinds = true; o.mapping.shifts = {{ResourceKind::Uav, 9}}; }},
    {"setEnvTargetHlslFunctionality1", Language::Hlsl, [](TShader& s) { s.setEnvTargetHlslFunctionality1(); }, [](Options& o) { o.hlsl.emitsReflectionDecorations = true; }},
    {"setDxPositionW", Language::Hlsl, [](TShader& s) { s.setDxPositionW(true); }, [](Options& o) { o.hlsl.usesDxPositionW = true; }},
    {"setFlattenUniformArrays", Language::Hlsl, [](TShader& s) { s.setFlattenUniformArrays(true); }, [](Options& o) { o.hlsl.flattensUniformArrays = true; }},
    {"setNoStorageFormat", Language::Hlsl, [](TShader& s) { s.setNoStorageFormat(true); }, [](Options& o) { o.omitsStorageFormats = true; }},
};
// clang-format on

TEST_F(Facade, EachSetterHasItsEffect) {
    for (const Setter& setter : Setters) {
        const bool isHlsl = setter.language == Language::Hlsl;
        const char* text = isHlsl ? HlslForSetters : GlslForSetters;
        const Source source{Stage::Fragment, text, "", setter.language};
        Options options{.target = {.vulkanMinor = 3},
                        .mapping = {.assignsBindings = true},
                        .glsl = {.relaxesVulkanRules = true}};
        const std::vector<uint32_t> unchanged = compile(source, options).modules.at(0).words;
        setter.change(options);

        TShader shader(static_cast<EShLanguage>(source.stage));
        shader.setStrings(&text, 1);
        shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
        shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
        shader.setEnvInputVulkanRulesRelaxed();
        shader.setAutoMapBindings(true);
        setter.set(shader);
        ASSERT_TRUE(shader.parse(GetDefaultResources(), 100, false, isHlsl ? EShMsgReadHlsl : EShMsgDefault))
            << setter.name << shader.getInfoLog();
        std::vector<uint32_t> words;
        glslang::GlslangToSpv(*shader.getIntermediate(), words);
        EXPECT_TRUE(words != unchanged && words == compile(source, options).modules.at(0).words)
            << setter.name;
    }
}

} // namespace
} // namespace shale
