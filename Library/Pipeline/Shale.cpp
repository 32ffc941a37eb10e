// The native interface's entry points.
#include "Library/Pipeline/StageBuild.h"
#include "Library/Pipeline/Translation.h"
#include "Library/Reflection/Reflect.h"

#include <algorithm>
#include <map>
#include <set>
#include <shale/Shale.h>

namespace shale {
namespace {

using pipeline::StageBuild;

constexpr std::string_view StageExtensions[] = {"vert", "tesc",  "tese",  "geom",  "frag",  "comp", "rgen",
                                                "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh"};

// One call of the interface: what its sources share, and its result.
class Request final : private core::IncludeResolver {
public:
    Request(const Options& options, Result& result)
        : options_(options), result_(result), preamble_(pipeline::makePreamble(options)) {}

    void preprocess(const Source& source) {
        const core::SourceText text{source.name, source.text};
        StageBuild build(source.stage, options_);
        if (!build.preprocess(source.language, inputOf(text), result_.text, result_.diagnostics))
            result_.status = Status::CompileError;
    }

    void check(const Source& source) {
        StageBuild build(source.stage, options_);
        if (parse(build, source) && options_.printsTree)
            build.printTree(result_.text);
    }

    void link(std::span<const Source> sources) {
        std::map<Stage, StageBuild> builds;
        for (const Source& source : sources)
            parse(builds.try_emplace(source.stage, source.stage, options_).first->second, source);
        if (!result_)
            return;
        std::vector<StageBuild*> stages;
        stages.reserve(builds.size());
        for (auto& [stage, build] : builds)
            stages.push_back(&build);
        if (!pipeline::linkStages(stages, options_, result_.diagnostics) ||
            !pipeline::mapStages(stages, result_.diagnostics, options_.mapping.spansStages) ||
            !listResources(stages)) {
            result_.status = Status::LinkError;
            return;
        }
        for (StageBuild* stage : stages)
            generate(*stage);
        if (!result_)
            result_.modules.clear();
    }

private:
    std::optional<core::SourceText> resolve(const core::IncludeResolver::Request& request) override {
        openFiles_.resize(request.depth - 1);
        std::optional<Includer::File> file =
            options_.includer->include({request.header, request.includer, request.angled, openFiles_});
        openFiles_.push_back(request.includer);
        if (!file)
            return std::nullopt;
        const auto [name, isNew] = includedNames_.insert(std::move(file->name));
        if (isNew)
            result_.includedFiles.push_back(*name);
        return core::SourceText{*name, file->text};
    }

    core::SourceInput inputOf(const core::SourceText& text) {
        return {
            {&text, 1}, preamble_, options_.includer ? static_cast<core::IncludeResolver*>(this) : nullptr};
    }

    bool parse(StageBuild& build, const Source& source) {
        const core::SourceText text{source.name, source.text};
        if (options_.listsBuiltIns && source.language == Language::Glsl)
            build.listBuiltIns(inputOf(text), result_.text);
        if (build.parse(source.language, inputOf(text), result_.diagnostics))
            return true;
        result_.status = Status::CompileError;
        return false;
    }

    void generate(StageBuild& stage) {
        if (options_.printsTree)
            stage.printTree(result_.text);
        if (options_.target.client == Client::None)
            return;
        Module& module = result_.modules.emplace_back(Module{stage.stage()});
        pipeline::Generation settings{options_.debugInfo, options_.optimization, options_.validates};
        if (!stage.generate(settings, module.words, result_.diagnostics)) {
            result_.status = Status::CompileError;
        } else if (options_.reflects && settings.debugInfo == DebugInfo::Stripped) {
            // The same module with its names, which reflection needs.
            settings.debugInfo = DebugInfo::Names;
            std::vector<uint32_t> named;
            pipeline::Log repeated;
            module.reflection =
                reflection::reflect(stage.generate(settings, named, repeated) ? named : module.words);
        } else if (options_.reflects) {
            module.reflection = reflection::reflect(module.words);
        }
    }

    bool listResources(std::span<StageBuild* const> stages) {
        if (!options_.listsResources)
            return true;
        const std::optional<core::ActiveResources> resources = pipeline::findActiveResources(
            stages, pipeline::translateListing(*options_.listsResources), result_.diagnostics);
        if (resources)
            result_.resourceListing = core::describe(*resources);
        return resources.has_value();
    }

    const Options& options_;
    Result& result_;
    std::string preamble_;
    std::set<std::string> includedNames_;
    std::vector<std::string_view> openFiles_;
};

template <class Argument>
Result run(void (Request::*action)(Argument), std::type_identity_t<Argument> argument,
           const Options& options) {
    Result result;
    try {
        (Request(options, result).*action)(argument);
    } catch (const std::bad_alloc&) {
        result = Result{Status::CompileError};
        pipeline::reportOutOfMemory(result.diagnostics);
    }
    return result;
}

} // namespace

Result compile(const Source& source, const Options& options) {
    return run(&Request::link, std::span(&source, 1), options);
}

Result link(const std::vector<Source>& sources, const Options& options) {
    return run(&Request::link, sources, options);
}

Result check(const Source& source, const Options& options) {
    return run(&Request::check, source, options);
}

Result preprocess(const Source& source, const Options& options) {
    return run(&Request::preprocess, source, options);
}

std::optional<std::string> disassemble(const std::vector<uint32_t>& words, std::string& error) {
    using Cause = core::spirv::ToolFailure::Cause;
    std::string text;
    const core::spirv::ToolOutcome failure = core::spirv::disassemble(words, text);
    if (!failure)
        return text;
    error = failure->cause == Cause::Missing ? "Shale was built without SPIRV-Tools"
            : failure->cause == Cause::TooOld
                ? "Shale was built with a SPIRV-Tools that is too old for it (" + failure->message + ")"
                : failure->message;
    return std::nullopt;
}

std::string_view stageExtension(Stage stage) {
    return StageExtensions[static_cast<size_t>(stage)];
}

std::optional<Stage> stageFromExtension(std::string_view extension) {
    const auto* found = std::ranges::find(StageExtensions, extension);
    if (found == std::end(StageExtensions))
        return std::nullopt;
    return static_cast<Stage>(found - std::begin(StageExtensions));
}

std::string_view spirvToolsVersion() {
    return core::spirv::toolsVersion();
}

std::string_view version() {
    return SHALE_VERSION;
}

} // namespace shale
