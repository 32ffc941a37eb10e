// GlslangToSpv, and the functions around it that need no shader.
#include "Library/Compatibility/Compilation.h"
#include "Library/Plumbing/Paths.h"
#include "Library/Render/Renderers.h"

#include <cstdio>
#include <glslang/SPIRV/SpvTools.h>
#include <glslang/build_info.h>
#include <shale/Shale.h>

namespace glslang {
namespace {

using shale::DebugInfo;
using shale::Optimization;

shale::pipeline::Generation settingsFor(const shale::Compilation& compilation, const SpvOptions& options) {
    shale::pipeline::Generation settings{.validates =
                                             options.validate && !shale::spirvToolsVersion().empty()};
    settings.embedsSource = compilation.embedsSource;
    if (options.stripDebugInfo)
        settings.debugInfo = DebugInfo::Stripped;
    else if (options.emitNonSemanticShaderDebugInfo)
        settings.debugInfo = options.emitNonSemanticShaderDebugSource ? DebugInfo::NonSemanticWithSource
                                                                      : DebugInfo::NonSemantic;
    else if (options.generateDebugInfo)
        settings.debugInfo = DebugInfo::Lines;
    if (options.disableOptimizer)
        settings.optimization = compilation.settings->callerLegalizes && !options.validate
                                    ? Optimization::Off
                                    : Optimization::Default;
    else if (options.optimizeSize || options.optimizePerformance)
        settings.optimization = options.optimizeSize ? Optimization::Size : Optimization::Performance;
    return settings;
}

std::string disassembly(const std::vector<unsigned>& spirv) {
    std::string error;
    const std::optional<std::string> text = shale::disassemble(spirv, error);
    return text ? *text : "; cannot disassemble the module: " + error + "\n";
}

void forward(const shale::pipeline::Log& log, spv::SpvBuildLogger& logger) {
    for (const shale::Diagnostic& diagnostic : log) {
        std::string text = shale::text::fullMessage(diagnostic);
        if (diagnostic.location)
            text.insert(0, shale::text::sourceName(*diagnostic.location) + ":" +
                               std::to_string(diagnostic.location->line) + ": ");
        if (diagnostic.severity == shale::Severity::Error)
            logger.error(text);
        else
            logger.warning(text);
    }
}

bool writeFile(const char* path, std::string_view bytes) {
    return shale::files::writeAndClose(shale::files::open(path, shale::files::Access::Write), bytes);
}

} // namespace

void GlslangToSpv(const TIntermediate& intermediate, std::vector<unsigned>& spirv,
                  spv::SpvBuildLogger* logger, SpvOptions* options) {
    const SpvOptions chosen = options ? *options : SpvOptions();
    shale::Compilation& compilation = shale::Compilation::of(intermediate);
    shale::pipeline::Log log;
    try {
        std::vector<uint32_t> words;
        if (compilation.generate(settingsFor(compilation, chosen), words, log) && chosen.disassemble)
            std::fputs(disassembly(words).c_str(), stdout);
        if (spirv.empty())
            spirv = std::move(words);
        else
            spirv.insert(spirv.end(), words.begin(), words.end());
    } catch (const std::bad_alloc&) {
        shale::pipeline::reportOutOfMemory(log);
    }
    if (logger)
        forward(log, *logger);
}

void GlslangToSpv(const TIntermediate& intermediate, std::vector<unsigned>& spirv, SpvOptions* options) {
    GlslangToSpv(intermediate, spirv, nullptr, options);
}

void SpirvToolsDisassemble(std::ostream& out, const std::vector<unsigned>& spirv) {
    out << disassembly(spirv);
}

bool OutputSpvBin(const std::vector<unsigned>& spirv, const char* path) {
    return writeFile(path, shale::formatModule(spirv, shale::ModuleFormat::Binary));
}

bool OutputSpvHex(const std::vector<unsigned>& spirv, const char* path, const char* variableName) {
    if (variableName && !shale::isCIdentifier(variableName))
        return false;
    const auto format = variableName ? shale::ModuleFormat::CArray : shale::ModuleFormat::Hex;
    return writeFile(path, shale::formatModule(spirv, format, variableName ? variableName : ""));
}

int GetSpirvGeneratorVersion() {
    constexpr int AboveGlslang = 1'000'000;
    return AboveGlslang + SHALE_VERSION_NUMBER;
}

const char* StageName(EShLanguage stage) {
    return stage < EShLangCount ? shale::core::stageName(static_cast<shale::core::Stage>(stage)).data()
                                : "unknown stage";
}

Version GetVersion() {
    return {GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH, GLSLANG_VERSION_FLAVOR};
}

// clang-format off
void GetSpirvVersion(std::string& text) { text = "0x00010600, Revision 1"; }
const char* GetEsslVersionString() { return "OpenGL ES GLSL 3.20 Shale " SHALE_VERSION; }
const char* GetGlslVersionString() { return "4.60 Shale " SHALE_VERSION; }
int GetKhronosToolId() { return 0; }
bool InitializeProcess() { return true; }
void FinalizeProcess() {}
// clang-format on

} // namespace glslang

int ShInitialize() {
    return 1;
}

int ShFinalize() {
    return 1;
}
