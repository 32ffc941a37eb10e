// Calls the layers in turn for one stage.
#include "Library/Pipeline/StageBuild.h"

#include "Library/Pipeline/Translation.h"
#include "SPIRV/GlslangToSpv/GlslangToSpv.h"
#include "glslang/AST/TreePrinter.h"
#include "glslang/AST/Verify.h"
#include "glslang/GLSL/FrontEnd.h"
#include "glslang/Link/Liveness.h"
#include "glslang/Link/Merge/Merge.h"
#include "glslang/Link/Precise.h"
#include "glslang/Preprocessor/Preprocessor.h"
#include "glslang/Support/Catalogue/Pipeline.h"
#include "glslang/Support/Catalogue/Stages.h"
#include "hlsl/FrontEnd.h"

namespace shale::pipeline {
namespace {

using core::spirv::Passes;
using core::spirv::ToolFailure;

// What OpModuleProcessed records.
std::vector<std::string> describeProcesses(const Options& options, const core::Target& target) {
    std::vector<std::string> processes;
    processes.push_back((target.isVulkan() ? "client vulkan" : "client opengl") +
                        std::to_string(target.inputVersion));
    processes.push_back("target-env spirv1." + std::to_string(target.spirvMinor));
    processes.push_back(target.isVulkan() ? "target-env vulkan1." + std::to_string(target.vulkanMinor)
                                          : "target-env opengl");
    processes.push_back("entry-point " + options.entryPoint);
    for (const MacroDefinition& macro : options.macros)
        processes.push_back(macro.value ? "define-macro " + macro.name + "=" + *macro.value
                                        : "undef-macro " + macro.name);
    processes.insert(processes.end(), options.processes.begin(), options.processes.end());
    return processes;
}

} // namespace

core::Options StageBuild::coreOptions() {
    core::Options result = translateOptions(options_, stage_, context_.arena);
    context_.diagnostics.setPolicy(policyFor(options_, result.target));
    if (limits_)
        result.limits = *limits_;
    return result;
}

// A forced desktop version with no profile keeps the compatibility profile of the source.
core::Options StageBuild::optionsForUnit(const core::SourceInput& input) {
    core::Options result = coreOptions();
    if (result.glsl.forcesVersion && result.glsl.defaultProfile.empty() &&
        result.glsl.defaultVersion >= 150) {
        const std::optional<core::VersionDirective> written = core::findVersionDirective(input);
        if (written && written->profile == "compatibility")
            result.glsl.defaultProfile = "compatibility";
    }
    return result;
}

void StageBuild::warnOfForcedVersion(Language language, const core::SourceInput& input) {
    const GlslOptions& glsl = options_.glsl;
    if (language != Language::Glsl || !glsl.forcesVersion || !glsl.warnsOfForcedVersion)
        return;
    const auto spell = [](int version, const std::string& profile) {
        return std::to_string(version) + (profile.empty() ? "" : " ") + profile;
    };
    const std::optional<core::VersionDirective> written = core::findVersionDirective(input);
    if (written && (written->version != glsl.defaultVersion || written->profile != glsl.defaultProfile))
        context_.diagnostics.report({}, diag::VersionForced, spell(glsl.defaultVersion, glsl.defaultProfile),
                                    spell(written->version, written->profile));
}

bool StageBuild::checkOptions(Log& log) {
    const std::optional<std::string> fault = findFault(options_);
    if (fault)
        context_.diagnostics.report({}, diag::BadOption, *fault);
    return !fault || drainDiagnostics(context_, options_, std::nullopt, log);
}

bool StageBuild::preprocess(Language language, const core::SourceInput& input, std::string& text, Log& log) {
    if (!checkOptions(log))
        return false;
    const auto run = language == Language::Hlsl ? core::hlsl::preprocess : core::glsl::preprocess;
    run(context_, input, optionsForUnit(input), text);
    return drainDiagnostics(context_, options_, std::nullopt, log);
}

void StageBuild::listBuiltIns(const core::SourceInput& input, std::string& text) {
    core::glsl::listBuiltIns(input, optionsForUnit(input), text);
}

bool StageBuild::parse(Language language, const core::SourceInput& input, Log& log) {
    if (!checkOptions(log))
        return false;
    if (!units_.empty())
        context_.names.resetMeanings();
    if (units_.empty() || language == Language::Hlsl)
        language_ = language;
    const auto run = language == Language::Hlsl ? core::hlsl::parse : core::glsl::parse;
    warnOfForcedVersion(language, input);
    units_.push_back(run(context_, input, optionsForUnit(input)));
    assert(context_.diagnostics.hasErrors() || core::isWellFormed(*units_.back()));
    return drainDiagnostics(context_, options_, std::nullopt, log);
}

bool StageBuild::mergeUnits(Log& log) {
    if (units_.size() == 1)
        return true;
    if (language_ == Language::Hlsl)
        context_.diagnostics.report({}, diag::SeveralHlslUnits);
    else
        core::mergeUnits(context_, units_, coreOptions());
    units_.resize(1);
    return drainLinkDiagnostics(log);
}

bool StageBuild::finish(Log& log) {
    const core::Options options = coreOptions();
    if (!options.compilesOnly && (module().entryPoints.empty() || !module().entryPoints[0].function))
        context_.diagnostics.report({}, diag::EntryPointUndefined,
                                    options.sourceEntryPoint.empty() ? options.entryPoint
                                                                     : options.sourceEntryPoint);
    if (language_ == Language::Glsl)
        core::glsl::finishStage(context_, module(), options);
    return drainLinkDiagnostics(log);
}

bool StageBuild::markLive(Log& log) {
    core::markLive(context_, module(), coreOptions());
    return drainLinkDiagnostics(log);
}

core::MappedStage StageBuild::forMapping() {
    return {&context_, &module(), coreOptions(),
            translateMapping(options_.mapping, stage_, language_ == Language::Hlsl)};
}

bool StageBuild::generate(const Generation& settings, std::vector<uint32_t>& words, Log& log) {
    core::Options options = coreOptions();
    options.debugInfo = static_cast<core::DebugInfo>(settings.debugInfo);
    options.embedsSource &= settings.embedsSource;
    const std::vector<std::string> processes = settings.debugInfo >= DebugInfo::Lines
                                                   ? describeProcesses(options_, options.target)
                                                   : std::vector<std::string>();
    core::propagatePrecise(context_, module());
    core::spirv::EmittedModule emitted = core::spirv::glslangToSpv(context_, module(), options, processes);
    if (!context_.diagnostics.hasErrors())
        runTools(settings, emitted.words, options.target, emitted.needsLegalizationAt);
    if (!drainDiagnostics(context_, options_, std::nullopt, log))
        return false;
    words = std::move(emitted.words);
    return true;
}

// Legalization does not say when it has failed to resolve a resource, so the validator is asked.
void StageBuild::runTools(const Generation& settings, std::vector<uint32_t>& words,
                          const core::Target& target, core::SourceLoc illegalAt) {
    using core::spirv::transform;
    using core::spirv::validate;
    const Optimization optimization = settings.optimization;
    if (illegalAt && optimization != Optimization::Off &&
        !(accept(transform(words, target, Passes::Legalization), "legalize", illegalAt) &&
          accept(validate(words, target), "legalize", illegalAt)))
        return;
    if (optimization >= Optimization::Performance &&
        !accept(
            transform(words, target, optimization == Optimization::Size ? Passes::Size : Passes::Performance),
            "optimize"))
        return;
    if (settings.validates)
        accept(validate(words, target), "validate");
}

bool StageBuild::accept(const core::spirv::ToolOutcome& outcome, std::string_view action,
                        core::SourceLoc illegalAt) {
    if (!outcome)
        return true;
    core::Diagnostics& diagnostics = context_.diagnostics;
    const std::string_view firstLine =
        std::string_view(outcome->message).substr(0, outcome->message.find('\n'));
    if (outcome->cause == ToolFailure::Cause::Missing) {
        diagnostics.report(illegalAt, diag::ToolsMissing, action);
    } else if (outcome->cause == ToolFailure::Cause::TooOld) {
        diagnostics.report(illegalAt, diag::ToolsTooOld, action, firstLine);
    } else if (illegalAt) {
        diagnostics.report(illegalAt, diag::UnresolvedResource);
        diagnostics.report({}, diag::ToolsSay, firstLine);
    } else {
        diagnostics.report({}, diag::InvalidModule, firstLine);
    }
    return false;
}

void StageBuild::printTree(std::string& text) const {
    core::printTree(text, context_, module());
}

} // namespace shale::pipeline
