// The native interface's entry points.
#include "Library/Pipeline/IncludeStack.h"
#include "Library/Pipeline/StageBuild.h"
#include "Library/Pipeline/StagePragmas.h"
#include "Library/Pipeline/Translation.h"
#include "Library/Reflection/Reflect.h"
#include "SPIRV/Tools/Tools.h"

#include "SPIRV/Module/Words.h"
#include "glslang/Preprocessor/Decoding.h"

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
        printSource(source);
        // Text with named '#line' directives has to enable them, or it compiles only with these options.
        if (result_ && source.language == Language::Glsl && options_.glsl.includesNeedNoExtension &&
            !result_.includedFiles.empty()) {
            preamble_.insert(0, "#extension GL_GOOGLE_include_directive : enable\n");
            result_.text.clear();
            result_.diagnostics.clear();
            printSource(source);
        }
    }

    void check(const Source& source) {
        StageBuild build(source.stage, options_);
        if (parse(build, source) && options_.printsTree)
            build.printTree(result_.text);
    }

    // Few sources hold '#pragma shader_stage', so it is looked for only if it must be there or was met.
    void link(std::span<const Source> sources) {
        if (std::ranges::count(sources, StageOrigin::Pragma, &Source::stageOrigin) != 0)
            return linkByPragmas(sources);
        std::map<Stage, StageBuild> builds;
        for (const Source& source : sources) {
            pipeline::StagePragmas pragmas;
            parse(builds.try_emplace(source.stage, source.stage, options_).first->second, source,
                  source.stageOrigin == StageOrigin::Given ? nullptr : &pragmas);
            if (pragmas.wereMet())
                return linkByPragmas(sources);
        }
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

    void assemble(const Source& source) {
        StageBuild build(source.stage, options_);
        core::Context& context = build.context();
        const std::string_view text = core::pp::decodeSource(context.arena, source.text);
        Module module{source.stage};
        if (const std::optional<std::string> fault = pipeline::findFault(options_))
            return fail(build, {}, pipeline::diag::BadOption, *fault);
        const core::spirv::ToolOutcome failure =
            core::spirv::assemble(text, build.coreOptions().target, module.words);
        if (!failure)
            return result_.modules.push_back(std::move(module));
        if (failure->cause == core::spirv::ToolFailure::Cause::Missing)
            return fail(build, {}, pipeline::diag::ToolsMissing, "assemble");
        const core::SourceFile* file = context.sources.addFile(source.name, text, 0);
        fail(build, file ? file->start + std::min(failure->textOffset, text.size()) : core::SourceLoc{},
             pipeline::diag::BadAssembly, failure->message);
    }

private:
    template <class Kind, class... Arguments>
    void fail(StageBuild& build, core::SourceLoc loc, const Kind& kind, const Arguments&... arguments) {
        build.context().diagnostics.report(loc, kind, arguments...);
        pipeline::drainDiagnostics(build.context(), options_, std::nullopt, result_.diagnostics);
        result_.status = Status::CompileError;
    }

    void printSource(const Source& source) {
        const core::SourceText text{source.name, source.text};
        StageBuild build(source.stage, options_);
        if (!build.preprocess(source.language, inputOf(text), result_.text, result_.diagnostics))
            result_.status = Status::CompileError;
    }

    void linkByPragmas(std::span<const Source> sources) {
        result_ = {};
        includedNames_.clear();
        std::vector<Source> settled(sources.begin(), sources.end());
        for (Source& source : settled)
            if (source.stageOrigin != StageOrigin::Given && !settleStage(source))
                return;
        link(settled);
    }

    bool settleStage(Source& source) {
        const core::SourceText text{source.name, source.text};
        StageBuild build(source.stage, options_);
        pipeline::StagePragmas pragmas(&build.context().diagnostics);
        std::string printed;
        if (pipeline::Log log; !build.preprocess(source.language, inputOf(text, &pragmas), printed, log)) {
            result_.diagnostics = std::move(log);
            result_.status = Status::CompileError;
        } else if (!pragmas.stage() && source.stageOrigin == StageOrigin::Pragma) {
            fail(build, build.context().sources.files().front()->start, pipeline::diag::StageMissing);
        }
        source.stage = pragmas.stage().value_or(source.stage);
        source.stageOrigin = StageOrigin::Given;
        return static_cast<bool>(result_);
    }

    std::optional<core::SourceText> resolve(const core::IncludeResolver::Request& request) override {
        std::optional<Includer::File> file = includes_.ask(*options_.includer, request);
        if (!file)
            return std::nullopt;
        const auto [name, isNew] = includedNames_.insert(std::move(file->name));
        if (isNew)
            result_.includedFiles.push_back(*name);
        return core::SourceText{*name, file->text, *identities_.insert(std::move(file->identity)).first};
    }

    core::SourceInput inputOf(const core::SourceText& text, core::PragmaListener* pragmas = nullptr) {
        return {{&text, 1},
                preamble_,
                options_.includer ? static_cast<core::IncludeResolver*>(this) : nullptr,
                pragmas};
    }

    bool parse(StageBuild& build, const Source& source, core::PragmaListener* pragmas = nullptr) {
        const core::SourceText text{source.name, source.text};
        if (options_.listsBuiltIns && source.language == Language::Glsl)
            build.listBuiltIns(inputOf(text), result_.text);
        if (build.parse(source.language, inputOf(text, pragmas), result_.diagnostics))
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
        if (options_.reflects && settings.debugInfo == DebugInfo::Stripped)
            settings.debugInfo = DebugInfo::Names;
        if (!stage.generate(settings, module.words, result_.diagnostics)) {
            result_.status = Status::CompileError;
        } else if (const uint32_t bound = module.words[core::spirv::BoundWord];
                   options_.maxIdBound && bound > *options_.maxIdBound) {
            fail(stage, {}, pipeline::diag::IdBoundExceeded, bound, *options_.maxIdBound);
        } else if (options_.reflects) {
            reflect(stage, module);
        }
    }

    void reflect(StageBuild& stage, Module& module) {
        std::optional<Reflection> reflection = reflection::reflect(module.words);
        if (!reflection)
            return fail(stage, {}, pipeline::diag::TooManyToReflect, core::limits::ListedResources);
        module.reflection = std::move(*reflection);
        if (options_.debugInfo == DebugInfo::Stripped)
            module.words = reflection::withoutNames(module.words);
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
    std::set<std::string> identities_;
    pipeline::IncludeStack includes_;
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

Result assemble(const Source& source, const Target& target) {
    return run(&Request::assemble, source, {.target = target});
}

std::optional<std::string> disassemble(const std::vector<uint32_t>& words, std::string& error,
                                       const DisassemblyOptions& options) {
    using Cause = core::spirv::ToolFailure::Cause;
    std::string text;
    const core::spirv::ToolOutcome failure =
        core::spirv::disassemble(words, text, {options.usesColour, options.showsOffsets});
    if (!failure)
        return text;
    switch (failure->cause) {
    case Cause::Missing: error = "Shale was built without SPIRV-Tools"; break;
    case Cause::TooOld:
        error = "Shale was built with a SPIRV-Tools that is too old for it (" + failure->message + ")";
        break;
    case Cause::Rejected: error = failure->message; break;
    }
    return std::nullopt;
}

std::string_view stageExtension(Stage stage) {
    return StageExtensions[static_cast<size_t>(stage)];
}

std::optional<Stage> stageFromExtension(std::string_view extension) {
    const auto found = std::ranges::find(StageExtensions, extension);
    if (found == std::end(StageExtensions))
        return std::nullopt;
    return static_cast<Stage>(found - std::begin(StageExtensions));
}

std::optional<Stage> stageFromName(std::string_view name) {
    constexpr std::string_view LongNames[] = {"vertex",   "tesscontrol", "tesseval", "geometry",
                                              "fragment", "compute",     "raygen",   "intersect",
                                              "anyhit",   "closest",     "miss",     "callable"};
    const auto found = std::ranges::find(LongNames, name);
    return found != std::end(LongNames) ? static_cast<Stage>(found - LongNames) : stageFromExtension(name);
}

std::string_view spirvToolsVersion() {
    return core::spirv::toolsVersion();
}

std::string_view version() {
    return SHALE_VERSION;
}

} // namespace shale
