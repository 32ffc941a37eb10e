// TShader: setters that fill in Shale's options, and parsing.
#include "Library/Compatibility/Compilation.h"
#include "Library/Plumbing/OptionValues.h"

#include <algorithm>

namespace glslang {

using shale::Client;
using shale::Language;
using shale::cli::leadingNumber;
using shale::pipeline::Log;

static_assert(EShLangMesh == static_cast<int>(shale::Stage::Mesh) &&
              EResTensor == static_cast<int>(shale::ResourceKind::Tensor) &&
              EShClientOpenGL == static_cast<int>(Client::OpenGL));

namespace {

std::string_view textOrEmpty(const char* text) {
    return text ? text : "";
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

} // namespace

struct TShader::State {
    explicit State(shale::Stage stage)
        : compilation(std::make_shared<shale::ShaderSettings>(shale::ShaderSettings{stage})) {}

    shale::Compilation compilation;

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

    const shale::Options& current() const { return compilation.settings->options; }
    shale::Options& change() const {
        ++compilation.settings->revision;
        return compilation.settings->options;
    }

    bool isHlsl(const ParseSettings& settings) const {
        return language == EShSourceNone ? settings.has(EShMsgReadHlsl) : language == EShSourceHlsl;
    }

    // Callers name the client in any one of several ways.
    void chooseTarget(const ParseSettings& settings, shale::Options& options) const {
        EShClient chosen = dialect != EShClientNone ? dialect : client;
        if (client == EShClientVulkan || settings.has(EShMsgVulkanRules) ||
            (chosen == EShClientNone && isHlsl(settings)))
            chosen = EShClientVulkan;
        else if (chosen == EShClientNone && (settings.has(EShMsgSpvRules) || spirvVersion != 0))
            chosen = EShClientOpenGL;
        options.target.client = static_cast<Client>(chosen);
        options.target.vulkanMinor =
            client == EShClientVulkan ? std::min((clientVersion >> 12) & 0x3FFU, 4U) : 0;
        options.target.spirvMinor = (spirvVersion >> 8) & 0xFFU;
    }

    void chooseVersion(const ParseSettings& settings, shale::GlslOptions& glsl) const {
        const bool overrides = overrideVersion != 0;
        glsl.defaultVersion = overrides ? overrideVersion : settings.defaultVersion;
        glsl.forcesVersion = overrides || settings.forcesVersion;
        glsl.warnsOfForcedVersion = settings.forcesVersion && !overrides;
        glsl.isForwardCompatible = settings.isForwardCompatible;
        const int version = glsl.defaultVersion;
        const bool namesProfile = !overrides &&
                                  (settings.defaultProfile & (ECoreProfile | ECompatibilityProfile)) != 0 &&
                                  version >= 150;
        if (version == 300 || version == 310 || version == 320)
            glsl.defaultProfile = "es";
        else
            glsl.defaultProfile = namesProfile ? ProfileName(settings.defaultProfile) : "";
    }

    std::shared_ptr<shale::RecordedUnit> prepare(const ParseSettings& settings) {
        log.clear();
        debugLog.clear();
        shale::Options& options = change();
        chooseTarget(settings, options);
        chooseVersion(settings, options.glsl);
        options.relaxedErrors = settings.has(EShMsgRelaxedErrors);
        options.suppressesWarnings = settings.has(EShMsgSuppressWarnings);
        options.stopsAtFirstError = !settings.has(EShMsgCascadingErrors);
        options.keepsUncalledFunctions = settings.has(EShMsgKeepUncalled);
        options.usesHlslOffsets = settings.has(EShMsgHlslOffsets);
        options.relaxesSetAndBindingLimits = settings.has(EShMsgRelaxSetBindingLimits);
        options.hlsl.enables16BitTypes = settings.has(EShMsgHlslEnable16BitTypes);
        options.hlsl.isDx9Compatible = settings.has(EShMsgHlslDX9Compatible);
        compilation.settings->callerLegalizes = settings.has(EShMsgHlslLegalization);
        compilation.embedsSource |= settings.has(EShMsgDebugInfo);
        compilation.settings->limits =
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

    bool parse(const ParseSettings& settings, Includer& includer, Log& parseLog) {
        compilation.units.clear();
        compilation.linked.reset();
        // Programs that hold the earlier units keep the settings that those were parsed with.
        if (compilation.settings.use_count() > 1)
            compilation.settings = std::make_shared<shale::ShaderSettings>(*compilation.settings);
        const std::shared_ptr<shale::RecordedUnit> unit = prepare(settings);
        // As in glslang, a name that was set before this call holds for GLSL only with a source entry point.
        if (unit->language() == Language::Glsl && current().sourceEntryPoint.empty())
            change().entryPoint = "main";

        auto attempt = std::make_shared<shale::Attempt>(*compilation.settings);
        shale::RecordedUnit::Recorder includes(*unit, includer);
        if (!attempt->build.parse(unit->language(), unit->input(includes), parseLog))
            return false;
        if (settings.has(EShMsgBuiltinSymbolTable) && unit->language() == Language::Glsl) {
            shale::RecordedUnit::Replayer again(*unit);
            attempt->build.listBuiltIns(unit->input(again), debugLog);
        }
        if (settings.has(EShMsgAST))
            attempt->build.printTree(debugLog);
        if (!compilation.finishAlone(std::move(attempt), parseLog))
            return false;
        compilation.units = {unit};
        return true;
    }
};

TShader::TShader(EShLanguage stage) : state_(std::make_unique<State>(static_cast<shale::Stage>(stage))) {}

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
    state_->change().target.inputVersion = client != EShClientNone && version > 0 ? version : 100;
}

void TShader::setEnvClient(EShClient client, EShTargetClientVersion version) {
    state_->client = client;
    state_->clientVersion = version;
}

void TShader::setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version) {
    state_->spirvVersion = language == EShTargetSpv ? static_cast<unsigned>(version) : 0;
}

void TShader::setResourceSetBinding(const std::vector<std::string>& words) {
    shale::Mapping& mapping = state_->change().mapping;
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
        state_->change().mapping.shifts.push_back({static_cast<shale::ResourceKind>(type), base, set});
}

void TShader::addBlockStorageOverride(const char* block, TBlockStorageClass backing) {
    auto& backings = state_->change().glsl.blockBackings;
    std::erase_if(backings, [block](const auto& entry) { return entry.block == textOrEmpty(block); });
    if (backing < EbsNone)
        backings.push_back(
            {std::string(textOrEmpty(block)), static_cast<shale::GlslOptions::Backing>(backing)});
}

// clang-format off
void TShader::setPreamble(const char* text) { state_->preamble = text; }
void TShader::setSourceEntryPoint(const char* name) { state_->change().sourceEntryPoint = textOrEmpty(name); }
void TShader::setOverrideVersion(int version) { state_->overrideVersion = version; }
void TShader::setEnvTargetHlslFunctionality1() { state_->change().hlsl.emitsReflectionDecorations = true; }
bool TShader::getEnvTargetHlslFunctionality1() const { return state_->current().hlsl.emitsReflectionDecorations; }
void TShader::setEnvInputVulkanRulesRelaxed() { state_->change().glsl.relaxesVulkanRules = true; }
bool TShader::getEnvInputVulkanRulesRelaxed() const { return state_->current().glsl.relaxesVulkanRules; }
void TShader::setCompileOnly() { state_->change().compilesOnly = true; }
bool TShader::getCompileOnly() const { return state_->current().compilesOnly; }
void TShader::setSourceFile(const char* file) { state_->compilation.setSourceFile(file); }
void TShader::addSourceText(const char* text, size_t length) { state_->compilation.addSourceText(text, length); }
void TShader::setAutoMapBindings(bool enabled) { state_->change().mapping.assignsBindings = enabled; }
void TShader::setAutoMapLocations(bool enabled) { state_->change().mapping.assignsLocations = enabled; }
void TShader::setBindingsPerResourceType() { state_->change().mapping.countsPerResourceKind = true; }
void TShader::setHlslIoMapping(bool enabled) { state_->change().mapping.usesHlslRegisterKinds = enabled; }
void TShader::setUniformLocationBase(int base) { state_->change().mapping.uniformLocationBase = std::max(base, 0); }
void TShader::setGlobalUniformBlockName(const char* name) { state_->change().globalBlockName = textOrEmpty(name); }
void TShader::setGlobalUniformSet(unsigned set) { state_->change().globalBlockSet = set; }
void TShader::setGlobalUniformBinding(unsigned binding) { state_->change().globalBlockBinding = binding; }
void TShader::setAtomicCounterBlockSet(unsigned set) { state_->change().glsl.atomicCounterSet = set; }
void TShader::setInvertY(bool enabled) { state_->change().invertsY = enabled; }
void TShader::setDxPositionW(bool enabled) { state_->change().hlsl.usesDxPositionW = enabled; }
void TShader::setFlattenUniformArrays(bool enabled) { state_->change().hlsl.flattensUniformArrays = enabled; }
void TShader::setNoStorageFormat(bool enabled) { state_->change().omitsStorageFormats = enabled; }
void TShader::setNanMinMaxClamp(bool enabled) { state_->change().clampsIgnoreNaN = enabled; }
void TShader::setDiscardIsTerminate(bool enabled) { state_->change().discardTerminates = enabled; }
const char* TShader::getInfoLog() { return state_->log.c_str(); }
const char* TShader::getInfoDebugLog() { return state_->debugLog.c_str(); }
EShLanguage TShader::getStage() const { return state_->compilation.getStage(); }
TIntermediate* TShader::getIntermediate() const { return &state_->compilation; }
// clang-format on

// After `parse`, this renames the function that was found then.
void TShader::setEntryPoint(const char* name) {
    shale::Options& options = state_->change();
    if (!state_->compilation.units.empty() && options.sourceEntryPoint.empty())
        options.sourceEntryPoint = options.entryPoint;
    options.entryPoint = name && *name ? name : "main";
}

void TShader::setAtomicCounterBlockName(const char* name) {
    state_->change().glsl.atomicCounterBlockName =
        name && *name ? name : shale::GlslOptions().atomicCounterBlockName;
}

void TShader::setDebugInfo(bool enabled) {
    state_->change().debugInfo = enabled ? shale::DebugInfo::NonSemantic : shale::DebugInfo::Names;
}

void TShader::addProcesses(const std::vector<std::string>& processes) {
    std::vector<std::string>& all = state_->change().processes;
    all.insert(all.end(), processes.begin(), processes.end());
}

void TShader::setShiftBinding(TResourceType type, unsigned base) {
    state_->change().mapping.shifts.push_back({static_cast<shale::ResourceKind>(type), base});
}

void TShader::addUniformLocationOverride(const char* name, int location) {
    state_->change().mapping.uniformLocations.push_back(
        {std::string(textOrEmpty(name)), static_cast<uint32_t>(location)});
}

void TShader::setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode) {
    state_->change().combinesTexturesAndSamplers = mode == EShTexSampTransUpgradeTextureRemoveSampler;
}

bool TShader::parse(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile,
                    bool forceVersion, bool forwardCompatible, EShMessages messages, Includer& includer) {
    const ParseSettings settings{limits,       defaultVersion,    defaultProfile,
                                 forceVersion, forwardCompatible, messages};
    return shale::guarded(state_->log, messages,
                          [&](Log& log) { return state_->parse(settings, includer, log); });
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
        shale::RecordedUnit::Recorder includes(*unit, includer);
        shale::core::SourceInput input = unit->input(includes);
        input.printsPreambleFirst = settings.has(EShMsgOnlyPreprocessor);
        std::string text;
        const bool succeeded = shale::Attempt(*state_->compilation.settings)
                                   .build.preprocess(unit->language(), input, text, log);
        if (output)
            *output = std::move(text);
        return succeeded;
    });
}

} // namespace glslang
