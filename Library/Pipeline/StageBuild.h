// One stage on its way from source to SPIR-V. The native interface and the glslang facades both drive this.
#pragma once

#include "Library/Pipeline/Diagnostics.h"
#include "Library/Pipeline/Generation.h"
#include "glslang/Link/Mapping/Mapping.h"
#include "glslang/Link/Reflection/ActiveResources.h"
#include "glslang/Support/SourceInput.h"

namespace shale::pipeline {

// The steps are taken in the order that they are declared. Each appends what it reports to the log, returns
// whether it succeeded, and may throw std::bad_alloc.
class StageBuild {
public:
    // The options, and all source text, must outlive the build. `limits` replaces those of the options.
    StageBuild(Stage stage, const Options& options, std::optional<core::ResourceLimits> limits = std::nullopt)
        : stage_(stage), options_(options), limits_(limits) {}

    bool preprocess(Language language, const core::SourceInput& input, std::string& text, Log& log);
    void listBuiltIns(const core::SourceInput& input, std::string& text);

    // Once for each unit.
    bool parse(Language language, const core::SourceInput& input, Log& log);
    bool mergeUnits(Log& log);
    // Settles what the language leaves to link time.
    bool finish(Log& log);
    bool followCalls(Log& log);
    // May be called again, with other settings.
    bool generate(const Generation& settings, std::vector<uint32_t>& words, Log& log);

    void printTree(std::string& text) const;
    // For steps that span stages and report into this one's context.
    bool drainLinkDiagnostics(Log& log) {
        // A library has no one stage to name.
        return drainDiagnostics(context_, options_,
                                options_.hlsl.isLibrary ? std::nullopt : std::optional(stage_), log);
    }

    Stage stage() const { return stage_; }
    Language language() const { return language_; }
    const Options& options() const { return options_; }
    core::Context& context() { return context_; }
    core::Module& module() const { return *units_.front(); }
    core::Options coreOptions();
    core::MappedStage forMapping();

private:
    bool checkOptions(Log& log);
    void warnOfForcedVersion(Language language, const core::SourceInput& input);
    core::Options optionsForUnit(const core::SourceInput& input);

    Stage stage_;
    Language language_ = Language::Glsl;
    const Options& options_;
    std::optional<core::ResourceLimits> limits_;
    core::Context context_;
    std::vector<core::Module*> units_;
};

// Takes parsed stages, in the order of Stage, through merging, the call graph and the checks between stages.
bool linkStages(std::span<StageBuild* const> stages, const Options& options, Log& log);

// Assigns bindings and locations to linked stages: to each by itself, or so that they agree.
bool mapStages(std::span<StageBuild* const> stages, Log& log, bool together = false);

// Of linked and mapped stages. Nothing if there are too many.
std::optional<core::ActiveResources> findActiveResources(std::span<StageBuild* const> stages,
                                                         core::Flags<core::ListingRule> rules, Log& log);

} // namespace shale::pipeline
