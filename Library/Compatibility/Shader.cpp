// TShader: setters that fill in Shale's options, and parsing.
#include "Library/Compatibility/Compilation.h"

#include <algorithm>
#include <charconv>

namespace glslang {

using shale::Client;
using shale::Language;
using shale::pipeline::Log;

static_assert(EShLangMesh == static_cast<int>(shale::Stage::Mesh) &&
              EResTensor == static_cast<int>(shale::ResourceKind::Tensor) &&
              EShClientOpenGL == static_cast<int>(Client::OpenGL));

namespace {

std::string_view textOrEmpty(const char* text) {
    return text ? text : "";
}

uint32_t leadingNumber(const std::string& text) {
    uint32_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

// The arguments that parse and preprocess share.
struct ParseSettings {
    const TBuiltInResource* limits;
    int defaultVersion;
    EProfile defaultProfile;
    bool forcesVersion;
    bool isForwardCompatible;
    EShMessages messages;

    bool has(EShMessages flag) const { return (messages & flag) != 0; }
};

// Lends the includer to a unit for the length of one call.
class IncluderLoan {
public:
    IncluderLoan(shale::RecordedUnit& unit, TShader::Includer& includer) : unit_(unit) {
        unit.setIncluder(&includer);
    }
    IncluderLoan(const IncluderLoan&) = delete;
    IncluderLoan& operator=(const IncluderLoan&) = delete;
    ~IncluderLoan() { unit_.setIncluder(nullptr); }

private:
    shale::RecordedUnit& unit_;
};

} // namespace

struct TShader::State {
    std::shared_ptr<shale::Compilation> compilation;
    shale::Options& options = compilation->options;

    const char* const* strings = nullptr;
    const int* lengths = nullptr;
    const char* const* names = nullptr;
    int count = 0;
    const char* preamble = nullptr;
    int overrideVersion = 0;

    EShSource language = EShSourceNone;
    EShClient dialect = EShClientNone;
    EShClient client = EShClientNone;
    unsigned clientVersion = 0;
    unsigned spirvVersion = 0;

    std::string log;
    std::string debugLog;

    bool isHlsl(const ParseSettings& settings) const {
        return settings.has(EShMsgReadHlsl) || language == EShSourceHlsl;
    }

    // Callers name the client in any one of several ways.
    void chooseTarget(const ParseSettings& settings) {
        EShClient chosen = dialect != EShClientNone ? dialect : client;
        if (settings.has(EShMsgVulkanRules) || (chosen == EShClientNone && isHlsl(settings)))
            chosen = EShClientVulkan;
        else if (chosen == EShClientNone && (settings.has(EShMsgSpvRules) || spirvVersion != 0))
            chosen = EShClientOpenGL;
        options.target.client = static_cast<Client>(chosen);
        options.target.vulkanMinor =
            client == EShClientVulkan ? std::min((clientVersion >> 12) & 0x3FFU, 4U) : 0;
        options.target.spirvMinor = (spirvVersion >> 8) & 0xFFU;
    }

    void chooseVersion(const ParseSettings& settings) {
        shale::GlslOptions& glsl = options.glsl;
        const bool overrides = overrideVersion != 0;
        glsl.defaultVersion = overrides ? overrideVersion : settings.defaultVersion;
        glsl.forcesVersion = overrides || settings.forcesVersion;
        glsl.isForwardCompatible = settings.isForwardCompatible;
        const int version = glsl.defaultVersion;
        const bool namesProfile = !overrides &&
                                  (settings.defaultProfile & (ECoreProfile | ECompatibilityProfile)) != 0 &&
                                  version >= 150;
        glsl.defaultProfile = version == 300 || version == 310 || version == 320 ? "es"
                              : namesProfile ? ProfileName(settings.defaultProfile)
                                             : "";
    }

    std::shared_ptr<shale::RecordedUnit> prepare(const ParseSettings& settings) {
        log.clear();
        debugLog.clear();
        chooseTarget(settings);
        chooseVersion(settings);
        options.relaxedErrors = settings.has(EShMsgRelaxedErrors);
        options.suppressesWarnings = settings.has(EShMsgSuppressWarnings);
        options.stopsAtFirstError = !settings.has(EShMsgCascadingErrors);
        options.keepsUncalledFunctions = settings.has(EShMsgKeepUncalled);
        options.usesHlslOffsets = settings.has(EShMsgHlslOffsets);
        options.relaxesSetAndBindingLimits = settings.has(EShMsgRelaxSetBindingLimits);
        options.hlsl.enables16BitTypes = settings.has(EShMsgHlslEnable16BitTypes);
        options.hlsl.isDx9Compatible = settings.has(EShMsgHlslDX9Compatible);
        compilation->callerLegalizes = settings.has(EShMsgHlslLegalization);
        compilation->embedsSource = settings.has(EShMsgDebugInfo);
        compilation->limits =
            settings.limits ? shale::toCoreLimits(*settings.limits) : shale::core::ResourceLimits{};

        auto unit = std::make_shared<shale::RecordedUnit>(isHlsl(settings) ? Language::Hlsl : Language::Glsl,
                                                          textOrEmpty(preamble));
        for (int i = 0; i < count; ++i) {
            const bool isCounted = lengths && lengths[i] >= 0 && strings[i];
            unit->addString(textOrEmpty(names ? names[i] : nullptr),
                            isCounted ? std::string_view(strings[i], static_cast<size_t>(lengths[i]))
                                      : textOrEmpty(strings[i]));
        }
        return unit;
    }
};

TShader::TShader(EShLanguage stage)
    : state_(std::make_unique<State>(
          State{std::make_shared<shale::Compilation>(static_cast<shale::Stage>(stage))})) {}

TShader::~TShader() = default;

void TShader::setStrings(const char* const* strings, int count) {
    setStringsWithLengthsAndNames(strings, nullptr, nullptr, count);
}

void TShader::setStringsWithLengths(const char* const* strings, const int* lengths, int count) {
    setStringsWithLengthsAndNames(strings, lengths, nullptr, count);
}

void TShader::setStringsWithLengthsAndNames(const char* const* strings, const int* lengths,
                                            const char* const* names, int count) {
    state_->strings = strings;
    state_->lengths = lengths;
    state_->names = names;
    state_->count = count;
}

void TShader::getStrings(const char* const*& strings, int& count) {
    strings = state_->strings;
    count = state_->count;
}

void TShader::setEnvInput(EShSource language, EShLanguage, EShClient client, int version) {
    state_->language = language;
    state_->dialect = client;
    state_->options.target.inputVersion = client != EShClientNone && version > 0 ? version : 100;
}

void TShader::setEnvClient(EShClient client, EShTargetClientVersion version) {
    state_->client = client;
    state_->clientVersion = version;
}

void TShader::setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version) {
    state_->spirvVersion = language == EShTargetSpv ? static_cast<unsigned>(version) : 0;
}

void TShader::setResourceSetBinding(const std::vector<std::string>& words) {
    shale::Mapping& mapping = state_->options.mapping;
    mapping.defaultSets.clear();
    mapping.registerBindings.clear();
    if (words.size() == 1)
        mapping.defaultSets.push_back({leadingNumber(words[0])});
    for (size_t i = 0; i + 2 < words.size(); i += 3)
        mapping.registerBindings.push_back(
            {words[i], leadingNumber(words[i + 1]), leadingNumber(words[i + 2])});
}

// As in glslang, a shift of 0 for one set leaves the general shift in force.
void TShader::setShiftBindingForSet(TResourceType type, unsigned base, unsigned set) {
    if (base != 0)
        state_->options.mapping.shifts.push_back({static_cast<shale::ResourceKind>(type), base, set});
}

void TShader::addBlockStorageOverride(const char* block, TBlockStorageClass backing) {
    auto& backings = state_->options.glsl.blockBackings;
    std::erase_if(backings, [block](const auto& entry) { return entry.block == textOrEmpty(block); });
    if (backing < EbsNone)
        backings.push_back(
            {std::string(textOrEmpty(block)), static_cast<shale::GlslOptions::Backing>(backing)});
}

// clang-format off
void TShader::setPreamble(const char* text) { state_->preamble = text; }
void TShader::setEntryPoint(const char* name) { state_->options.entryPoint = name && *name ? name : "main"; }
void TShader::setSourceEntryPoint(const char* name) { state_->options.sourceEntryPoint = textOrEmpty(name); }
void TShader::setOverrideVersion(int version) { state_->overrideVersion = version; }
void TShader::setEnvTargetHlslFunctionality1() { state_->options.hlsl.emitsReflectionDecorations = true; }
bool TShader::getEnvTargetHlslFunctionality1() const { return state_->options.hlsl.emitsReflectionDecorations; }
void TShader::setEnvInputVulkanRulesRelaxed() { state_->options.glsl.relaxesVulkanRules = true; }
bool TShader::getEnvInputVulkanRulesRelaxed() const { return state_->options.glsl.relaxesVulkanRules; }
void TShader::setCompileOnly() { state_->options.compilesOnly = true; }
bool TShader::getCompileOnly() const { return state_->options.compilesOnly; }
void TShader::setSourceFile(const char* file) { state_->compilation->setSourceFile(file); }
void TShader::setAutoMapBindings(bool enabled) { state_->options.mapping.assignsBindings = enabled; }
void TShader::setAutoMapLocations(bool enabled) { state_->options.mapping.assignsLocations = enabled; }
void TShader::setBindingsPerResourceType() { state_->options.mapping.countsPerResourceKind = true; }
void TShader::setHlslIoMapping(bool enabled) { state_->options.mapping.usesHlslRegisterKinds = enabled; }
void TShader::setUniformLocationBase(int base) { state_->options.mapping.uniformLocationBase = std::max(base, 0); }
void TShader::setGlobalUniformBlockName(const char* name) { state_->options.globalBlockName = textOrEmpty(name); }
void TShader::setGlobalUniformSet(unsigned set) { state_->options.globalBlockSet = set; }
void TShader::setGlobalUniformBinding(unsigned binding) { state_->options.globalBlockBinding = binding; }
void TShader::setAtomicCounterBlockSet(unsigned set) { state_->options.glsl.atomicCounterSet = set; }
void TShader::setInvertY(bool enabled) { state_->options.invertsY = enabled; }
void TShader::setDxPositionW(bool enabled) { state_->options.hlsl.usesDxPositionW = enabled; }
void TShader::setFlattenUniformArrays(bool enabled) { state_->options.hlsl.flattensUniformArrays = enabled; }
void TShader::setNoStorageFormat(bool enabled) { state_->options.omitsStorageFormats = enabled; }
void TShader::setNanMinMaxClamp(bool enabled) { state_->options.clampsIgnoreNaN = enabled; }
void TShader::setDiscardIsTerminate(bool enabled) { state_->options.discardTerminates = enabled; }
const char* TShader::getInfoLog() { return state_->log.c_str(); }
const char* TShader::getInfoDebugLog() { return state_->debugLog.c_str(); }
EShLanguage TShader::getStage() const { return state_->compilation->getStage(); }
TIntermediate* TShader::getIntermediate() const { return state_->compilation.get(); }
// clang-format on

void TShader::setAtomicCounterBlockName(const char* name) {
    state_->options.glsl.atomicCounterBlockName =
        name && *name ? name : shale::GlslOptions().atomicCounterBlockName;
}

void TShader::setDebugInfo(bool enabled) {
    state_->options.debugInfo = enabled ? shale::DebugInfo::NonSemantic : shale::DebugInfo::Names;
}

void TShader::addProcesses(const std::vector<std::string>& processes) {
    state_->options.processes.insert(state_->options.processes.end(), processes.begin(), processes.end());
}

void TShader::setShiftBinding(TResourceType type, unsigned base) {
    state_->options.mapping.shifts.push_back({static_cast<shale::ResourceKind>(type), base});
}

void TShader::addUniformLocationOverride(const char* name, int location) {
    state_->options.mapping.uniformLocations.push_back(
        {std::string(textOrEmpty(name)), static_cast<uint32_t>(location)});
}

void TShader::setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode) {
    state_->options.combinesTexturesAndSamplers = mode == EShTexSampTransUpgradeTextureRemoveSampler;
}

bool TShader::parse(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile,
                    bool forceVersion, bool forwardCompatible, EShMessages messages, Includer& includer) {
    const ParseSettings settings{limits,       defaultVersion,    defaultProfile,
                                 forceVersion, forwardCompatible, messages};
    return shale::guarded(state_->log, messages, [&](Log& log) {
        shale::Compilation& compilation = *state_->compilation;
        compilation.progress = shale::Compilation::Progress::Nothing;
        compilation.units = {state_->prepare(settings)};
        shale::RecordedUnit& unit = *compilation.units.front();
        const IncluderLoan loan(unit, includer);
        if (!compilation.parse(log))
            return false;
        if (settings.has(EShMsgBuiltinSymbolTable) && unit.language() == Language::Glsl)
            compilation.build->listBuiltIns(unit.input(), state_->debugLog);
        if (settings.has(EShMsgAST))
            compilation.build->printTree(state_->debugLog);
        return true;
    });
}

bool TShader::parse(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile,
                    bool forceVersion, bool forwardCompatible, EShMessages messages) {
    ForbidIncluder includer;
    return parse(limits, defaultVersion, defaultProfile, forceVersion, forwardCompatible, messages, includer);
}

bool TShader::parse(const TBuiltInResource* limits, int defaultVersion, bool forwardCompatible,
                    EShMessages messages, Includer& includer) {
    return parse(limits, defaultVersion, ENoProfile, false, forwardCompatible, messages, includer);
}

bool TShader::parse(const TBuiltInResource* limits, int defaultVersion, bool forwardCompatible,
                    EShMessages messages) {
    return parse(limits, defaultVersion, ENoProfile, false, forwardCompatible, messages);
}

bool TShader::preprocess(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile,
                         bool forceVersion, bool forwardCompatible, EShMessages messages, std::string* output,
                         Includer& includer) {
    const ParseSettings settings{limits,       defaultVersion,    defaultProfile,
                                 forceVersion, forwardCompatible, messages};
    return shale::guarded(state_->log, messages, [&](Log& log) {
        const std::shared_ptr<shale::RecordedUnit> unit = state_->prepare(settings);
        const IncluderLoan loan(*unit, includer);

        std::string text;
        const bool succeeded = state_->compilation->preprocess(*unit, text, log);
        if (output)
            *output = std::move(text);
        return succeeded;
    });
}

} // namespace glslang
