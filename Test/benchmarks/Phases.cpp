// The speed of each phase, in bytes and lines of source per second, on generated shaders in both languages.
#include "SPIRV/GlslangToSpv/GlslangToSpv.h"
#include "glslang/AST/Context.h"
#include "glslang/GLSL/FrontEnd.h"
#include "glslang/Link/CallGraph.h"
#include "glslang/Preprocessor/Preprocessor.h"
#include "hlsl/FrontEnd.h"
#include "shale/Shale.h"

#include <algorithm>
#include <benchmark/benchmark.h>

namespace {

namespace core = shale::core;
using shale::Language;

constexpr int FunctionsInHeader = 650; // About 200 KB.

// A library of shading functions, as an engine's shared headers are, with or without macros to expand.
std::string header(Language language, bool usesMacros) {
    const std::string vector = language == Language::Glsl ? "vec3" : "float3";
    std::string text = usesMacros ? "#define SQUARE(x) ((x) * (x))\n" : "";
    for (int i = 0; i < FunctionsInHeader; ++i) {
        const std::string number = std::to_string(i);
        text += "// The light that source " + number + " adds, before shadowing.\n";
        text += vector + " light" + number + "(" + vector + " normal, " + vector +
                " towards, float roughness) {\n";
        text += usesMacros ? "    float alpha = SQUARE(roughness);\n"
                           : "    float alpha = roughness * roughness;\n";
        text += "    float facing = max(dot(normal, normalize(towards)), 0.0);\n";
        text += "    if (facing < 0." + number + "1)\n        return normal * alpha;\n";
        text += "    return towards.zyx * pow(facing, alpha);\n}\n";
    }
    return text;
}

// An entry point that calls the first `calls` of them.
std::string entryPoint(Language language, int calls) {
    std::string text =
        language == Language::Glsl
            ? "layout(location = 0) in vec3 normal;\nlayout(location = 0) out vec3 sum;\nvoid main() {\n    "
              "sum = normal;\n"
            : "void main(float3 normal : NORMAL, out float3 sum : SV_Target) {\n    sum = normal;\n";
    for (int i = 0; i < calls; ++i)
        text += "    sum += light" + std::to_string(i) + "(normal, sum, 0.5);\n";
    return text + "}\n";
}

std::string shader(Language language, bool usesMacros, int calls) {
    return (language == Language::Glsl ? "#version 450\n" : "") + header(language, usesMacros) +
           entryPoint(language, calls);
}

void countInput(benchmark::State& state, std::string_view text) {
    state.SetBytesProcessed(state.iterations() * std::ssize(text));
    state.counters["lines"] = {static_cast<double>(std::ranges::count(text, '\n')),
                               benchmark::Counter::kIsIterationInvariantRate};
}

class SilentClient final : public core::PreprocessorClient {
    void onVersion(core::SourceLoc, int, core::Name*, bool) override {}
    void onExtension(core::SourceLoc, core::Name*, core::Name*) override {}
    void onPragma(core::SourceLoc, std::span<const core::Token>) override {}
    bool allows(core::PreprocessorFeature) override { return true; }
    std::optional<int> predefinedValue(core::Name*) override { return std::nullopt; }
};

void readTokens(benchmark::State& state, bool usesMacros) {
    const std::string text = header(Language::Glsl, usesMacros);
    const core::SourceText source{"", text};
    const core::SourceInput input{{&source, 1}};
    while (state.KeepRunning()) {
        core::Context context;
        SilentClient client;
        core::Preprocessor preprocessor({context.arena, context.names, context.sources, context.diagnostics},
                                        input, {}, client);
        std::array<core::Token, 64> run;
        do
            preprocessor.read(run);
        while (!run[0].is(core::TokenKind::End));
    }
    countInput(state, text);
}

constexpr core::Options FragmentForVulkan{.stage = core::Stage::Fragment, .target = {core::Client::Vulkan}};

core::Module& parseInto(core::Context& context, Language language, std::string_view text) {
    const core::SourceText source{"", text};
    return *(language == Language::Glsl ? core::glsl::parse : core::hlsl::parse)(context, {{&source, 1}},
                                                                                 FragmentForVulkan);
}

// Includes preprocessing, which feeds the parser token by token.
void parseAndCheck(benchmark::State& state, Language language) {
    const std::string text = shader(language, true, FunctionsInHeader);
    while (state.KeepRunning()) {
        core::Context context;
        parseInto(context, language, text);
        if (context.diagnostics.hasErrors())
            return state.SkipWithError(context.diagnostics.all()[0].message.c_str());
    }
    countInput(state, text);
}

void emit(benchmark::State& state, Language language) {
    const std::string text = shader(language, true, FunctionsInHeader);
    core::Context context;
    core::Module& module = parseInto(context, language, text);
    core::followCalls(context, module, FragmentForVulkan);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(core::spirv::glslangToSpv(context, module, FragmentForVulkan));
    countInput(state, text);
}

// An engine's variant: a small shader under large headers, through the public interface.
void variant(benchmark::State& state, Language language) {
    constexpr int Calls = 5;
    const std::string text = shader(language, true, Calls);
    while (state.KeepRunning())
        if (!shale::compile({shale::Stage::Fragment, text, "", language}))
            return state.SkipWithError("the shader does not compile");
    countInput(state, text);
}

} // namespace

int main(int argc, char** argv) {
    benchmark::RegisterBenchmark("scan", readTokens, false);
    benchmark::RegisterBenchmark("preprocess", readTokens, true);
    for (const auto& [name, language] :
         {std::pair{"glsl", Language::Glsl}, std::pair{"hlsl", Language::Hlsl}})
        for (const auto& [phase, measure] : {std::pair{"/parse", &parseAndCheck}, std::pair{"/emit", &emit},
                                             std::pair{"/variant", &variant}})
            benchmark::RegisterBenchmark((std::string(name) + phase).c_str(), measure, language);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
