// Calls the layers in turn for one stage.
#include "Library/Pipeline/StageBuild.h"

#include "Library/Pipeline/Translation.h"
#include "glslang/AST/TreePrinter.h"
#include "glslang/AST/Verify.h"
#include "glslang/GLSL/FrontEnd.h"
#include "glslang/Link/CallGraph.h"
#include "glslang/Link/Merge/Merge.h"
#include "glslang/Lint/Lint.h"
#include "glslang/Preprocessor/Preprocessor.h"
#include "glslang/Support/Catalogue/Pipeline.h"
#include "glslang/Support/Catalogue/Stages.h"
#include "hlsl/FrontEnd.h"

namespace shale::pipeline {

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
    if (context_.diagnostics.policy().lint && !context_.diagnostics.hasErrors())
        core::lint(context_, *units_.back());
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
    const bool needsEntryPoint = !options.compilesOnly && !options.hlsl.isLibrary;
    if (needsEntryPoint && (module().entryPoints.empty() || !module().entryPoints[0].function))
        context_.diagnostics.report({}, diag::EntryPointUndefined,
                                    options.sourceEntryPoint.empty() ? options.entryPoint
                                                                     : options.sourceEntryPoint);
    if (language_ == Language::Glsl)
        core::glsl::finishStage(context_, module(), options);
    return drainLinkDiagnostics(log);
}

bool StageBuild::followCalls(Log& log) {
    core::followCalls(context_, module(), coreOptions());
    return drainLinkDiagnostics(log);
}

core::MappedStage StageBuild::forMapping() {
    return {&context_, &module(), coreOptions(),
            translateMapping(options_.mapping, stage_, language_ == Language::Hlsl)};
}

bool StageBuild::generate(const Generation& settings, std::vector<uint32_t>& words, Log& log) {
    std::vector<uint32_t> made = generateWords(context_, module(), coreOptions(), options_, settings);
    if (!drainDiagnostics(context_, options_, std::nullopt, log))
        return false;
    words = std::move(made);
    return true;
}

void StageBuild::printTree(std::string& text) const {
    core::printTree(text, context_, module());
}

} // namespace shale::pipeline
