// Reads the inputs, calls the library once, and writes what it returns.
#include "StandAlone/JobRunner.h"

#include "Library/Plumbing/Paths.h"
#include "StandAlone/Depfile.h"
#include "StandAlone/Files.h"

#include <deque>

namespace shale::cli {
namespace {

class JobRunner {
public:
    JobRunner(const Invocation& invocation, const Job& job, JobReport& report)
        : invocation_(invocation), job_(job), report_(report),
          action_(job.action.value_or(invocation.action)),
          options_(job.options ? *job.options : invocation.options) {
        options_.includer = invocation.options.includer;
        options_.macros.insert(options_.macros.end(), job.macros.begin(), job.macros.end());
    }

    void run() {
        for (const Input& input : job_.inputs)
            read(input);
        Result result;
        for (unsigned i = 0; i < invocation_.repetitions; ++i)
            result = callLibrary();
        report_.diagnostics = std::move(result.diagnostics);
        noteFilesRead(result);
        if (!result) {
            report_.status = result.status == Status::LinkError ? LinkFailure : CompileFailure;
            return;
        }
        writeOutputs(result);
        writeDependencies(result);
        files_.commit();
        report_.standardOutput = std::move(printed_);
    }

private:
    void read(const Input& input) {
        std::optional<std::string> text =
            input.path == StandardStream ? readStandardInput() : readSource(input.path);
        if (!text)
            throw UsageError{describeUnreadable(input.path)};
        const std::optional<Stage> stage = input.stage ? input.stage : input.stageByName();
        Source source{stage.value_or(Stage::Vertex), texts_.emplace_back(std::move(*text)),
                      displayName(invocation_, input), input.settledLanguage()};
        if (invocation_.personality == Personality::Glslc && !input.stage && action_ == Action::Link)
            source.stageOrigin = stage ? StageOrigin::PragmaOrGiven : StageOrigin::Pragma;
        if (source.language == Language::Hlsl && !input.hlslEntryPoint.empty())
            options_.entryPoint = input.hlslEntryPoint;
        // As in glslang, -e renames GLSL's main only together with --source-entrypoint.
        if (source.language == Language::Glsl && options_.sourceEntryPoint.empty())
            options_.entryPoint = "main";
        sources_.push_back(source);
    }

    void noteFilesRead(const Result& result) {
        std::vector<std::string>& files = report_.filesRead;
        for (const Input& input : job_.inputs)
            if (input.path != StandardStream)
                files.push_back(input.path);
        files.insert(files.end(), result.includedFiles.begin(), result.includedFiles.end());
        files.insert(files.end(), invocation_.settingsFiles.begin(), invocation_.settingsFiles.end());
        if (invocation_.listsIncludes)
            report_.includedFiles = result.includedFiles;
    }

    Result callLibrary() const {
        switch (action_) {
        case Action::Check: return check(sources_.front(), options_);
        case Action::Link: return link(sources_, options_);
        case Action::Assemble: return assemble(sources_.front(), options_.target);
        default: return preprocess(sources_.front(), options_);
        }
    }

    void writeOutputs(const Result& result) {
        if (action_ == Action::ListDependencies)
            return;
        if (action_ == Action::Preprocess)
            return write(job_.output.empty() ? std::string(StandardStream) : job_.output, result.text);
        printed_ = result.text + result.resourceListing;
        for (const Module& module : result.modules)
            writeModule(module);
        if (!job_.reflectionFile.empty())
            write(job_.reflectionFile, reflectionToJson(result.modules));
    }

    void writeModule(const Module& module) {
        if (invocation_.printsDisassembly)
            printed_ += assemblyOf(module);
        if (invocation_.writesAssembly)
            write(pathOf(module), assemblyOf(module));
        else if (invocation_.format == ModuleFormat::Binary)
            write(pathOf(module),
                  {reinterpret_cast<const char*>(module.words.data()), std::span(module.words).size_bytes()});
        else
            write(pathOf(module), formatModule(module.words, invocation_.format, invocation_.variableName));
        if (!job_.headerFile.empty())
            write(job_.headerFile,
                  formatModule(module.words, ModuleFormat::ByteArray, invocation_.variableName));
        if (!job_.assemblyFile.empty())
            write(job_.assemblyFile, assemblyOf(module));
    }

    std::string assemblyOf(const Module& module) const {
        std::string error;
        std::optional<std::string> text = disassemble(module.words, error, invocation_.disassembly);
        if (!text)
            throw OutputError{"cannot disassemble the module: " + error};
        return std::move(*text);
    }

    std::string pathOf(const Module& module) const {
        return job_.output.empty() ? std::string(stageExtension(module.stage)) + ".spv" : job_.output;
    }

    std::vector<std::string> dependencyTargets(const Result& result) const {
        for (const std::string* named : {&invocation_.dependencyTarget, &job_.dependencyTarget, &job_.output})
            if (!named->empty())
                return {*named};
        std::vector<std::string> targets;
        targets.reserve(result.modules.size());
        for (const Module& module : result.modules)
            targets.push_back(pathOf(module));
        return targets;
    }

    void writeDependencies(const Result& result) {
        if (job_.depfile.empty())
            return;
        std::string rules;
        for (const std::string& target : dependencyTargets(result))
            rules += formatDependencies(target, report_.filesRead);
        write(job_.depfile, rules);
    }

    void write(const std::string& path, std::string_view bytes) {
        if (path == StandardStream) {
            printed_ += bytes;
            return;
        }
        if (invocation_.isBatch) {
            std::error_code leftToTheWrite;
            std::filesystem::create_directories(files::toPath(path).parent_path(), leftToTheWrite);
        }
        files_.add(path, bytes);
    }

    const Invocation& invocation_;
    const Job& job_;
    JobReport& report_;
    Action action_;
    Options options_;
    std::deque<std::string> texts_;
    std::vector<Source> sources_;
    OutputFiles files_{report_.filesRead};
    std::string printed_;
};

} // namespace

std::string_view displayName(const Invocation& invocation, const Input& input) {
    if (input.path != StandardStream)
        return input.path;
    return invocation.personality == Personality::Validator ? "stdin" : "<stdin>";
}

JobReport runJob(const Invocation& invocation, const Job& job) {
    JobReport report;
    try {
        JobRunner(invocation, job, report).run();
    } catch (UsageError& error) {
        report.status = UsageFailure;
        report.inputFailure = std::move(error.message);
    } catch (OutputError& error) {
        report.status = UsageFailure;
        report.outputFailure = std::move(error.message);
    } catch (const std::bad_alloc&) {
        report = {.status = CompileFailure, .outputFailure = "out of memory"};
    }
    return report;
}

} // namespace shale::cli
