// The native interface.
#include "Test/unit/Sources.h"
#include "Test/unit/Threads.h"

#include <gtest/gtest.h>
#include <set>
#include <shale/Dxc.h>
#include <shale/Shale.h>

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
              spirvToolsVersion().empty() ? "spirv-tools-missing" : "not-validated");
    EXPECT_EQ(static_cast<bool>(compile(source, {.validates = true})), !spirvToolsVersion().empty());
    EXPECT_EQ(
        firstId(compile(source, {.optimization = Optimization::Size, .optimizer = Optimizer::SpirvTools})),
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
    test::onThreads(Threads, [&together](size_t first) {
        for (size_t number = first; number < together.size(); number += Threads)
            together[number] = compileNumbered(number);
    });
    for (size_t number = 0; number < together.size(); ++number) {
        ASSERT_FALSE(together[number].empty());
        ASSERT_EQ(together[number], compileNumbered(number));
    }
}

TEST(Library, ReflectsSizesThatSpecializationConstantsGive) {
    const Result result = compile({Stage::Compute, R"(#version 450
        layout(local_size_x_id = 1, local_size_y = 4) in;
        layout(constant_id = 0) const int Count = -3;
        layout(binding = 0) uniform sampler2D maps[Count < 0 ? -Count * 2 : 1];
        layout(binding = 1) buffer Out { vec4 rows[gl_WorkGroupSize.y << 1]; };
        void main() { rows[0] = textureLod(maps[0], vec2(0), 0); })"},
                                  {.reflects = true});
    ASSERT_TRUE(result) << render(result.diagnostics);
    for (const Descriptor& descriptor : result.modules[0].reflection.descriptors)
        EXPECT_EQ(descriptor.block ? descriptor.block->size : descriptor.count, descriptor.block ? 128U : 6U);
    EXPECT_EQ(result.modules[0].reflection.descriptors.size(), 2U);
}

TEST(Library, ReflectionLeavesAStrippedModuleAsItIs) {
    const Source source{Stage::Vertex, "#version 450\nlayout(binding = 0) uniform U { vec4 p; } u;"
                                       "void main() { gl_Position = u.p; }"};
    const Result reflected = compile(source, {.debugInfo = DebugInfo::Stripped, .reflects = true});
    EXPECT_EQ(reflected.modules.at(0).reflection.descriptors.at(0).name, "u");
    EXPECT_EQ(reflected.modules.at(0).words,
              compile(source, {.debugInfo = DebugInfo::Stripped}).modules.at(0).words);
}

TEST(Library, TooManyMembersToReflectAreAnError) {
    std::string text = "#version 450\nstruct S0 { float a; };";
    for (int depth = 1; depth <= 13; ++depth)
        text += "struct S" + std::to_string(depth) + " { S" + std::to_string(depth - 1) + " a, b; };";
    std::string body;
    for (int block = 0; block < 65; ++block) {
        const std::string name = "b" + std::to_string(block);
        text += "layout(binding = 0) buffer B" + name + " { float first; S13 tree; } " + name + ";";
        body += name + ".first = 1;";
    }
    text += "void main() {" + body + "}";
    EXPECT_EQ(firstId(compile({Stage::Compute, text}, {.reflects = true})), "too-many-members");
}

TEST(Library, WarnsOfAForcedVersionOnRequest) {
    Options options{.glsl = {.defaultVersion = 460, .forcesVersion = true}};
    EXPECT_TRUE(compile({Stage::Vertex, Empty}, options).diagnostics.empty());
    options.glsl.warnsOfForcedVersion = true;
    EXPECT_EQ(firstId(compile({Stage::Vertex, Empty}, options)), "version-forced");
}

TEST(Library, ReadsDxcsArguments) {
    std::string error;
    const DxcArguments parsed =
        parseDxcArguments({"-spirv", "/Tps_6_6", "-E", "Shade", "-I", "lib", "-DRED", "lit.hlsl"}, error)
            .value_or(DxcArguments());
    ASSERT_EQ(parsed.stage, Stage::Fragment) << error;
    EXPECT_EQ(parsed.includeDirectories, std::vector<std::string>{"lib"});
    EXPECT_EQ(parsed.inputs, std::vector<std::string>{"lit.hlsl"});
    EXPECT_TRUE(compile({Stage::Fragment, "float4 Shade() : SV_Target { return RED; }", "", Language::Hlsl},
                        parsed.options));
    EXPECT_FALSE(parseDxcArguments({"-spirv", "-T"}, error));
    EXPECT_EQ(error, "-T: an argument is missing");
}

} // namespace
} // namespace shale
