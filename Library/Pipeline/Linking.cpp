// The order of the steps that link a program.
#include "Library/Pipeline/StageBuild.h"
#include "glslang/Link/Merge/CrossStage.h"

namespace shale::pipeline {
namespace {

// Every stage takes the step even after one has failed, so that all faults are reported.
bool forAll(std::span<StageBuild* const> stages, bool (StageBuild::*step)(Log&), Log& log) {
    bool succeeded = true;
    for (StageBuild* stage : stages)
        succeeded &= (stage->*step)(log);
    return succeeded;
}

} // namespace

bool linkStages(std::span<StageBuild* const> stages, const Options& options, Log& log) {
    if (!forAll(stages, &StageBuild::mergeUnits, log))
        return false;
    // HLSL's stages meet by semantics and registers, not by names.
    std::vector<core::LinkedStage> glsl;
    for (StageBuild* stage : stages)
        if (stages.size() > 1 && stage->language() == Language::Glsl)
            glsl.push_back({&stage->context(), &stage->module()});
    if (glsl.size() > 1)
        core::shareUniforms(glsl, stages.front()->coreOptions());
    if (!forAll(stages, &StageBuild::finish, log))
        return false;
    const bool hasSoundCalls = forAll(stages, &StageBuild::followCalls, log);
    if (glsl.size() > 1) {
        core::checkStages(glsl, options.checksStageInterfaces);
        if (options.removesUnreadOutputs)
            core::privatizeUnreadOutputs(glsl);
        if (!forAll(stages, &StageBuild::drainLinkDiagnostics, log))
            return false;
    }
    return hasSoundCalls;
}

bool mapStages(std::span<StageBuild* const> stages, Log& log, bool together) {
    std::vector<core::MappedStage> mapped;
    for (StageBuild* stage : stages)
        mapped.push_back(stage->forMapping());
    const size_t groupSize = together ? mapped.size() : 1;
    for (size_t first = 0; first < mapped.size(); first += groupSize) {
        core::mapLocations(std::span(mapped).subspan(first, groupSize));
        core::mapBindings(std::span(mapped).subspan(first, groupSize));
    }
    return forAll(stages, &StageBuild::drainLinkDiagnostics, log);
}

std::optional<core::ActiveResources> findActiveResources(std::span<StageBuild* const> stages,
                                                         core::Flags<core::ListingRule> rules, Log& log) {
    std::vector<core::LinkedStage> linked;
    for (StageBuild* stage : stages)
        linked.push_back({&stage->context(), &stage->module()});
    core::ActiveResources resources = core::findActiveResources(linked, rules);
    return forAll(stages, &StageBuild::drainLinkDiagnostics, log) ? std::optional(std::move(resources))
                                                                  : std::nullopt;
}

} // namespace shale::pipeline
