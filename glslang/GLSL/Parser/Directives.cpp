// Versions, profiles, extensions and pragmas (GLSL 4.60, section 3.3).
#include "glslang/GLSL/Parser/Directives.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/Support/Catalogue/Versions.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr std::array EsVersions{100, 300, 310, 320};
constexpr std::array DesktopVersions{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr int NoEsVersion = 0;

bool contains(std::span<const int> versions, int version) {
    return std::ranges::find(versions, version) != versions.end();
}

Text wordAt(std::span<const Token> tokens, size_t index) {
    return index < tokens.size() && tokens[index].is(TokenKind::Identifier) ? tokens[index].name->text()
                                                                            : Text();
}

} // namespace

Directives::Directives(Unit& unit, const SourceInput& input, Purpose purpose)
    : unit_(unit), purpose_(purpose) {
    const GlslOptions& options = unit.options.glsl;
    const std::optional<VersionDirective> directive = findVersionDirective(input);
    Environment& environment = unit.environment;
    environment.stage = unit.options.stage;
    if (directive && !options.forcesVersion) {
        settleVersion(directive->version, directive->profile);
        if (unit.isEs() && unit.version() >= 300 && directive->isFirst && !directive->isOnFirstLine)
            versionProblems_.emplace_back("in ESSL 3.00 and later it must be on the first line");
    } else {
        const bool needsEsProfile =
            options.defaultVersion >= 300 && contains(EsVersions, options.defaultVersion);
        const bool takesProfile = options.defaultVersion >= 150;
        settleVersion(options.defaultVersion, needsEsProfile ? "es"
                                              : takesProfile ? options.defaultProfile
                                                             : "");
    }
    raiseVersionForStageAndTarget();
    environment.set(Switch::vulkan, unit.isVulkan());
    environment.set(Switch::spirv, unit.isSpirv());
    environment.set(Switch::lenient, unit.isSpirv());
    unit.checksEveryUse = unit.isSpirv() && unit.context.diagnostics.policy().pedantic;
    environment.set(Switch::forwardCompatible, options.isForwardCompatible);
    environment.set(Switch::relaxedRules, options.relaxesVulkanRules && unit.isVulkan());
    // The extension is older than the directive, so it is on until it is disabled.
    environment.set(Switch::ARB_texture_rectangle, !unit.isEs());
    unit.withoutWarned = environment;
    if (options.includesNeedNoExtension)
        setExtension(Switch::GOOGLE_include_directive, true, false);

    unit.module.language = unit.isEs() ? spv::SourceLanguage::ESSL : spv::SourceLanguage::GLSL;
    unit.module.version = unit.version();
    unit.module.isCompatibilityProfile = unit.isOn(Switch::compatibility);
    if (!directive)
        reportVersionProblems({});
}

Preprocessor Directives::makePreprocessor(const SourceInput& input) {
    Context& context = unit_.context;
    const PreprocessorDialect dialect{.reservesGlNames = true,
                                      .isEs = unit_.isEs(),
                                      .version = unit_.version(),
                                      .relaxedErrors = unit_.options.relaxedErrors};
    return {{context.arena, context.names, context.sources, context.diagnostics, context.index},
            input,
            dialect,
            *this};
}

void Directives::settleVersion(int version, Text profile) {
    Environment& environment = unit_.environment;
    environment.isEs = contains(EsVersions, version);
    environment.version = version;
    const std::string number = std::to_string(version);
    if (!environment.isEs && !contains(DesktopVersions, version)) {
        versionProblems_.push_back("there is no version " + number);
        environment.isEs = profile == "es";
        environment.version = environment.isEs ? 310 : 450;
    } else if (!profile.empty() && profile != "es" && profile != "core" && profile != "compatibility") {
        versionProblems_.push_back(quoted(profile) +
                                   " is not a profile; write 'es', 'core' or 'compatibility'");
    } else if (version < 150 ? !profile.empty() : environment.isEs != (profile == "es")) {
        versionProblems_.push_back("version " + number +
                                   (version < 150      ? " takes no profile"
                                    : environment.isEs ? " needs the profile 'es'"
                                                       : " has no profile 'es'"));
    }
    environment.set(Switch::compatibility, !environment.isEs && profile == "compatibility");
}

void Directives::raiseVersion(int desktop, int es, Text reason) {
    Environment& environment = unit_.environment;
    if (environment.isEs ? es != NoEsVersion && environment.version >= es : environment.version >= desktop)
        return;
    versionProblems_.push_back(std::string(reason) + " require version " + std::to_string(desktop) +
                               (es == NoEsVersion ? "" : " or " + std::to_string(es) + " es") + ", or later");
    environment.isEs = environment.isEs && es != NoEsVersion;
    environment.version = environment.isEs ? es : desktop;
}

void Directives::raiseVersionForStageAndTarget() {
    const Stage stage = unit_.stage();
    const auto shaders = [stage] { return std::string(stageName(stage)) + " shaders"; };
    if (isRayTracingStage(stage))
        raiseVersion(460, NoEsVersion, shaders());
    else if (stage == Stage::Task || stage == Stage::Mesh)
        raiseVersion(450, 320, shaders());
    else if (stage != Stage::Vertex && stage != Stage::Fragment)
        raiseVersion(stage == Stage::Compute ? 140 : 150, 310, shaders());
    if (!unit_.isSpirv())
        return;
    raiseVersion(unit_.isVulkan() ? 140 : 330, 310,
                 unit_.isVulkan() ? "shaders for Vulkan" : "shaders for SPIR-V");
}

void Directives::reportVersionProblems(SourceLoc loc) {
    for (const std::string& problem : std::exchange(versionProblems_, {}))
        unit_.report(loc, diag::BadVersion, problem);
}

void Directives::onVersion(SourceLoc loc, int, Name*, bool isFirst) {
    if (std::exchange(hasSeenVersion_, true))
        versionProblems_.emplace_back("a shader has only one");
    else if (!isFirst && !unit_.options.relaxedErrors && !unit_.options.glsl.forcesVersion)
        versionProblems_.emplace_back("it must come before anything but comments and white space");
    reportVersionProblems(loc);
}

void Directives::setExtension(Switch extension, bool isOn, bool warns) {
    unit_.environment.set(extension, isOn);
    unit_.withoutWarned.set(extension, isOn && !warns);
    unit_.checksEveryUse |= warns;
    ++unit_.extensionChanges;
    unit_.matchedBuiltIns = {};
    const AvailabilityTables& tables = unit_.environment.tables();
    const SwitchRow& row = tables.switches[static_cast<size_t>(extension)];
    for (const uint16_t implied : tables.implied.subspan(row.firstImplied, row.impliedCount))
        setExtension(Switch{implied}, isOn, warns);
}

void Directives::onExtension(SourceLoc loc, Name* extension, Name* behaviour) {
    const Text how = behaviour->text();
    if (how != "require" && how != "enable" && how != "warn" && how != "disable")
        return unit_.report(loc, diag::BadBehaviour, behaviour);
    const auto switches = unit_.environment.tables().switches;
    if (extension->text() == "all") {
        if (how == "require" || how == "enable")
            return unit_.report(loc, diag::AllExtensionsEnabled);
        for (size_t i = 0; i < switches.size(); ++i)
            if (switches[i].isExtension && (how == "disable" || unit_.has(switches[i].availability)))
                setExtension(static_cast<Switch>(i), how == "warn", how == "warn");
        return;
    }
    // As in glslang, an extension can be enabled outside the profile that defines its macro, which shaders
    // shared between profiles rely on.
    const std::optional<Switch> known = findExtension(extension->text());
    if (!known || (*known == Switch::ARB_bindless_texture && unit_.isSpirv())) {
        if (how == "require" && purpose_ == Purpose::Compile)
            unit_.report(loc, diag::ExtensionRequired, extension);
        else
            unit_.report(loc, diag::ExtensionIgnored, extension);
        if (!known)
            suggestExtension(unit_, loc, extension);
        return;
    }
    setExtension(*known, how != "disable", how == "warn");
    if (how != "disable" && (known == Switch::EXT_mesh_shader || known == Switch::NV_mesh_shader) &&
        unit_.isOn(Switch::EXT_mesh_shader) && unit_.isOn(Switch::NV_mesh_shader))
        unit_.report(loc, diag::BothMeshExtensions);
    ArenaVector<Name*>& used = unit_.module.sourceExtensions;
    if (how != "disable" && std::ranges::find(used, extension) == used.end())
        used.push(unit_.arena, extension);
}

void Directives::onSwitchPragma(SourceLoc loc, std::span<const Token> tokens) {
    // A value that we do not know makes it a pragma that we do not know, which is ignored.
    if (tokens.size() != 4 || !tokens[1].is(TokenKind::LeftParen) || !tokens[3].is(TokenKind::RightParen))
        unit_.report(loc, diag::BadPragma, tokens[0].name);
    else if (unit_.function && !unit_.isSpirv())
        unit_.report(loc, diag::PragmaMisplaced, tokens[0].name->text(), "in a function");
}

void Directives::onPragma(SourceLoc loc, std::span<const Token> tokens) {
    const Text first = wordAt(tokens, 0);
    Module& module = unit_.module;
    if (purpose_ == Purpose::Preprocess)
        return;
    if (first == "optimize" || first == "debug") {
        onSwitchPragma(loc, tokens);
    } else if (first == "STDGL" && wordAt(tokens, 1) == "invariant" && wordAt(tokens, 3) == "all") {
        if (unit_.function)
            unit_.report(loc, diag::PragmaMisplaced, "STDGL invariant(all)", "in a function");
        else if (unit_.stage() == Stage::Fragment && unit_.isEs() && unit_.version() >= 300 &&
                 !unit_.isSpirv())
            unit_.report(loc, diag::PragmaMisplaced, "STDGL invariant(all)", "in a fragment shader");
        unit_.outputsAreInvariant = true;
    } else if (first == "use_storage_buffer") {
        module.usesStorageBufferClass = true;
    } else if (first == "use_vulkan_memory_model") {
        module.usesVulkanMemoryModel = true;
    } else if (first == "use_replicated_composites") {
        module.usesReplicatedComposites = true;
    } else if (first == "use_variable_pointers") {
        module.capabilities.push(unit_.arena, spv::Capability::VariablePointers);
    } else if (first == "promote_uint32_indices" && unit_.isOn(Switch::EXT_shader_64bit_indexing)) {
        unit_.promotesIndices = true;
    } else if (first == "shader_64bit_indexing" && unit_.isOn(Switch::EXT_shader_64bit_indexing) &&
               !unit_.entryPoint().findMode(spv::ExecutionMode::Shader64BitIndexingEXT)) {
        unit_.entryPoint().modes.push(unit_.arena, {spv::ExecutionMode::Shader64BitIndexingEXT, loc});
    }
}

bool Directives::allows(PreprocessorFeature feature) {
    switch (feature) {
    case PreprocessorFeature::Include: return unit_.has(When::Includes);
    case PreprocessorFeature::NamedLineDirective: return unit_.has(When::NamedLines);
    case PreprocessorFeature::LineContinuation: return unit_.has(When::LineContinuation);
    case PreprocessorFeature::TokenPasting: return unit_.has(When::Glsl130);
    case PreprocessorFeature::ReservedMacroNames: return unit_.has(When::SpirvIntrinsics);
    }
    return false;
}

std::optional<int> Directives::predefinedValue(Name* name) {
    static constexpr std::array<std::array<char, 36>, 14> StageMacros{{{"GL_VERTEX_SHADER"},
                                                                       {"GL_TESSELLATION_CONTROL_SHADER"},
                                                                       {"GL_TESSELLATION_EVALUATION_SHADER"},
                                                                       {"GL_GEOMETRY_SHADER"},
                                                                       {"GL_FRAGMENT_SHADER"},
                                                                       {"GL_COMPUTE_SHADER"},
                                                                       {"GL_RAY_GENERATION_SHADER_EXT"},
                                                                       {"GL_INTERSECTION_SHADER_EXT"},
                                                                       {"GL_ANY_HIT_SHADER_EXT"},
                                                                       {"GL_CLOSEST_HIT_SHADER_EXT"},
                                                                       {"GL_MISS_SHADER_EXT"},
                                                                       {"GL_CALLABLE_SHADER_EXT"},
                                                                       {"GL_TASK_SHADER_NV"},
                                                                       {"GL_MESH_SHADER_NV"}}};
    const auto oneIf = [](bool isDefined) { return isDefined ? std::optional(1) : std::nullopt; };
    const Text text = name->text();
    if (const std::optional<Switch> extension = findExtension(text))
        return oneIf(
            unit_.has(unit_.environment.tables().switches[static_cast<size_t>(*extension)].availability));
    if (text == (unit_.isVulkan() ? "VULKAN" : "GL_SPIRV") && unit_.isSpirv())
        return unit_.options.target.inputVersion;
    if (text == "GL_ES")
        return oneIf(unit_.isEs());
    if (text == "GL_FRAGMENT_PRECISION_HIGH")
        return oneIf(unit_.isEs() || unit_.version() >= 130);
    if (text == "GL_core_profile")
        return oneIf(!unit_.isEs() && unit_.version() >= 150);
    if (text == "GL_compatibility_profile")
        return oneIf(unit_.isOn(Switch::compatibility));
    return oneIf(!unit_.isEs() && text == StageMacros[static_cast<size_t>(unit_.stage())].data());
}

} // namespace shale::core::glsl
