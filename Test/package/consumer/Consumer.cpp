// Uses glslang's C++ interface in the loose ways that real projects do. It runs against Shale and against
// glslang itself, so what it expects is what both do.
#include <cstdio>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/build_info.h>
#include <memory>

#if !GLSLANG_VERSION_GREATER_OR_EQUAL_TO(11, 0, 0)
#error The version macros must work in the preprocessor.
#endif

namespace {

using namespace glslang;
using Words = std::vector<unsigned>;

const auto VulkanRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
const char* const Fragment = "#version 450\n"
                             "layout(binding = 1) uniform Light { vec4 unused; vec4 tint[2]; } light;\n"
                             "layout(location = 0) out vec4 colour;\n"
                             "void main() { colour = light.tint[1] * float(VULKAN); }\n";
int failures = 0;

void expect(bool condition, const char* what) {
    if (!condition) {
        std::printf("failed: %s\n", what);
        ++failures;
    }
}

bool holds(const Words& words, const Words& run) {
    return std::string(reinterpret_cast<const char*>(words.data()), words.size() * 4)
               .find(std::string(reinterpret_cast<const char*>(run.data()), run.size() * 4)) !=
           std::string::npos;
}

Words generate(TShader& shader, EShMessages messages, int version = 100) {
    Words words;
    spv::SpvBuildLogger logger;
    TProgram program;
    program.addShader(&shader);
    if (shader.parse(GetDefaultResources(), version, false, messages) && program.link(messages) &&
        program.mapIO())
        GlslangToSpv(*program.getIntermediate(shader.getStage()), words, &logger);
    std::printf("%s%s%s", shader.getInfoLog(), program.getInfoLog(), logger.getAllMessages().c_str());
    return words;
}

void ruleBitsAloneMeanVulkan() {
    TShader shader(EShLangFragment);
    shader.setStrings(&Fragment, 1);
    const Words words = generate(shader, VulkanRules);
    expect(words.size() > 5 && words[1] == 0x10000, "rule bits alone give SPIR-V 1.0 for Vulkan");
    expect(holds(words, {0x6867696C, 0x74}), "resources keep their names");
}

void clientAloneMeansVulkan() {
    const char* const text = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }\n";
    TShader shader(EShLangVertex);
    shader.setStrings(&text, 1);
    shader.setEnvClient(EShClientVulkan, static_cast<EShTargetClientVersion>(1 << 22 | 2 << 12));
    shader.setEnvTarget(EshTargetSpv, static_cast<EShTargetLanguageVersion>(0x10500));
    const Words words = generate(shader, EShMsgDefault);
    expect(words.size() > 5 && words[1] == 0x10500, "client and target, cast from numbers");
}

void nothingSetStillGenerates() {
    const char* const text =
        "precision mediump float;\nuniform vec4 tint;\nvoid main() { gl_FragColor = tint; }\n";
    TShader shader(EShLangFragment);
    shader.setStrings(&text, 1);
    expect(generate(shader, EShMsgDefault).size() > 5, "ESSL 1.00 with no environment");
}

void inputVersionIsTheVulkanMacro() {
    const char* const text = "#version 450\n#if VULKAN != 450\n#error\n#endif\nvoid main() {}\n";
    TShader shader(EShLangCompute);
    shader.setStrings(&text, 1);
    shader.setEnvInput(EShSourceGlsl, EShLangCompute, EShClientVulkan, 450);
    shader.setEnvClient(EShClientVulkan, EShTargetVulkan_1_0);
    shader.setEnvTarget(EShTargetSpv, EShTargetSpv_1_0);
    expect(!generate(shader, EShMsgDefault).empty(), "the input version is the VULKAN macro");
}

void stringsFormOneSourceWithoutAProgram() {
    const char* const strings[] = {"#version 450 ignored", "\n#define N 4\n",
                                   "layout(local_size_x = N) in; void ma", "in() {}"};
    const int lengths[] = {12, -1, -1, -1};
    TShader shader(EShLangCompute);
    shader.setStringsWithLengths(strings, lengths, 4);
    Words words;
    if (shader.parse(GetDefaultResources(), 100, false, VulkanRules))
        GlslangToSpv(*shader.getIntermediate(), words);
    expect(holds(words, {17, 4, 1, 1}), "four strings, and no TProgram");
}

void preprocessesAndThenParses() {
    TShader shader(EShLangFragment);
    TShader::ForbidIncluder includer;
    std::string text;
    shader.setStrings(&Fragment, 1);
    expect(shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, VulkanRules, &text,
                             includer) &&
               text.find("VULKAN") == std::string::npos,
           "preprocess");
    expect(!generate(shader, VulkanRules).empty(), "parse after preprocess");
}

void theShaderMayGoFirst() {
    std::unique_ptr<TShader> shader(new TShader(EShLangFragment));
    shader->setStrings(&Fragment, 1);
    TProgram program;
    program.addShader(shader.get());
    expect(shader->parse(GetDefaultResources(), 100, false, VulkanRules) && program.link(VulkanRules),
           "link");
    shader.reset();
}

void limitsAreFilledByPosition() {
    const char* const text = "#version 450\nfloat a[gl_MaxVertexAttribs == 5 ? 1 : -1];\nvoid main() {}\n";
    TBuiltInResource limits = *GetDefaultResources();
    const int firstFive[] = {1, 2, 3, 4, 5};
    std::memcpy(&limits, firstFive, sizeof firstFive);
    limits.maxMeshOutputVerticesEXT = limits.maxDualSourceDrawBuffersEXT = 0;
    TShader shader(EShLangVertex);
    shader.setStrings(&text, 1);
    expect(shader.parse(&limits, 100, false, VulkanRules), "the fifth limit is the number of attributes");
}

std::string logOf(const char* text, const char* preamble) {
    const char* const name = "lit.vert";
    TShader shader(EShLangVertex);
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    shader.setPreamble(preamble);
    shader.parse(GetDefaultResources(), 100, false, VulkanRules);
    return shader.getInfoLog();
}

void logsCanBeParsed() {
    const std::string log = logOf("#version 450\nvoid main() { unknown; }\n", "");
    expect(log.find("ERROR: lit.vert:2: 'unknown' : ") == 0, "name and line");
    expect(log.find(" compilation errors.  No code generated.") != std::string::npos, "the summary");
    expect(logOf("#version 450\nvoid main() {}\n", "#error no\n").find("ERROR: -1:1: ") == 0,
           "the preamble is string -1");
    expect(logOf("#version 450\nvoid main() {}\n", "").empty(), "an empty log on success");
}

void shiftsAndReflects() {
    TShader shader(EShLangFragment);
    shader.setStrings(&Fragment, 1);
    shader.setShiftBinding(EResUbo, 10);
    TProgram program;
    program.addShader(&shader);
    expect(shader.parse(GetDefaultResources(), 100, false, VulkanRules) && program.link(VulkanRules) &&
               program.mapIO() && program.buildReflection(),
           "reflect");
    expect(program.getNumLiveUniformVariables() == 1 &&
               program.getUniformName(0) == std::string("Light.tint") &&
               program.getUniformType(0) == 0x8B52 && program.getUniformArraySize(0) == 2 &&
               program.getUniformBufferOffset(0) == 16,
           "the one live uniform");
    expect(program.getUniformBlockBinding(0) == 11, "the shifted binding");
}

void compilesHlsl() {
    const char* const text = "float4 shade(float2 uv : UV) : SV_Target { return uv.xyxy; }\n";
    TShader shader(EShLangFragment);
    shader.setStrings(&text, 1);
    shader.setEntryPoint("shade");
    expect(!generate(shader, static_cast<EShMessages>(VulkanRules | EShMsgReadHlsl)).empty(), "HLSL");
}

bool isNamed(const Words& words, const std::string& name) {
    for (size_t at = 5; at < words.size(); at += words[at] >> 16)
        if ((words[at] & 0xFFFF) == 15)
            return reinterpret_cast<const char*>(&words[at + 3]) == name;
    return false;
}

Words withEntryPoint(const char* before, const char* inSource, const char* after) {
    TShader shader(EShLangFragment);
    shader.setStrings(&Fragment, 1);
    shader.setEntryPoint(before);
    if (inSource)
        shader.setSourceEntryPoint(inSource);
    TProgram program;
    program.addShader(&shader);
    const bool parsed = shader.parse(GetDefaultResources(), 100, false, VulkanRules);
    if (after)
        shader.setEntryPoint(after);
    Words words;
    if (parsed && program.link(VulkanRules))
        GlslangToSpv(*program.getIntermediate(EShLangFragment), words);
    return words;
}

void renamesTheEntryPoint() {
    expect(isNamed(withEntryPoint("early", nullptr, nullptr), "main"), "a name alone leaves GLSL's main");
    expect(isNamed(withEntryPoint("early", "main", nullptr), "early"),
           "with the source's name, it renames it");
    expect(isNamed(withEntryPoint("main", nullptr, "late"), "late"), "so does a name after parse");
}

void theEnvironmentBeatsTheFlags() {
    TShader shader(EShLangFragment);
    shader.setStrings(&Fragment, 1);
    shader.setEnvInput(EShSourceGlsl, EShLangFragment, EShClientOpenGL, 100);
    shader.setEnvClient(EShClientVulkan, EShTargetVulkan_1_0);
    shader.setEnvTarget(EShTargetSpv, EShTargetSpv_1_0);
    shader.setPreamble("#ifndef VULKAN\n#define VULKAN 1\n#endif\n");
    const Words words = generate(shader, EShMsgReadHlsl);
    bool hasVulkansOrigin = false;
    for (size_t at = 5; at < words.size(); at += words[at] >> 16)
        hasVulkansOrigin |= words[at] == 0x30010 && words[at + 2] == 7;
    expect(hasVulkansOrigin, "GLSL despite the flag, and Vulkan despite the dialect");
}

// Gives new text at each '#include', and then refuses.
class CountingIncluder : public TShader::Includer {
public:
    IncludeResult* includeLocal(const char*, const char*, size_t) override {
        static const char* const Answers[] = {"const int a = 1;\n", "const int b = a;\n", "out of stock"};
        const char* text = Answers[asked < 2 ? asked : 2];
        return new IncludeResult(asked++ < 2 ? "counted.h" : "", text, std::strlen(text), nullptr);
    }
    IncludeResult* includeSystem(const char* header, const char* includer, size_t depth) override {
        return includeLocal(header, includer, depth);
    }
    void releaseInclude(IncludeResult* result) override { delete result; }

    int asked = 0;
};

void asksTheIncluderEachTime() {
    const char* const text = "#version 450\n#extension GL_GOOGLE_include_directive : enable\n"
                             "#include \"counted.h\"\n#include \"counted.h\"\nvoid main() { int c = b; }\n";
    CountingIncluder includer;
    TShader shader(EShLangCompute);
    shader.setStrings(&text, 1);
    expect(shader.parse(GetDefaultResources(), 100, false, VulkanRules, includer),
           "two answers for one header");
    TShader refused(EShLangCompute);
    refused.setStrings(&text, 1);
    expect(!refused.parse(GetDefaultResources(), 100, false, VulkanRules, includer) &&
               std::strstr(refused.getInfoLog(), "out of stock"),
           "the includer's reason");
}

void printsThePreambleFirstForShaderc() {
    TShader shader(EShLangFragment);
    TShader::ForbidIncluder includer;
    std::string text;
    shader.setStrings(&Fragment, 1);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n");
    expect(shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, EShMsgOnlyPreprocessor,
                             &text, includer) &&
               text.find("#extension GL_GOOGLE_include_directive : enable\n#version 450\n") == 0,
           "the preamble before #version");
}

} // namespace

int main() {
    // Some programs start and stop the library around each compile.
    InitializeProcess();
    ruleBitsAloneMeanVulkan();
    FinalizeProcess();
    InitializeProcess();
    clientAloneMeansVulkan();
    nothingSetStillGenerates();
    inputVersionIsTheVulkanMacro();
    stringsFormOneSourceWithoutAProgram();
    preprocessesAndThenParses();
    theShaderMayGoFirst();
    limitsAreFilledByPosition();
    logsCanBeParsed();
    shiftsAndReflects();
    compilesHlsl();
    renamesTheEntryPoint();
    theEnvironmentBeatsTheFlags();
    asksTheIncluderEachTime();
    printsThePreambleFirstForShaderc();
    FinalizeProcess();
    return failures;
}
