// Reads the inputs, calls the library once, and writes what it returns.
#include "StandAlone/JobRunner.h"

#include "StandAlone/CommonOptions.h"
#include "StandAlone/Depfile.h"
#include "StandAlone/Files.h"
#include "StandAlone/Heap.h"

#include <cerrno>
#include <deque>
#include <filesystem>
#include <span>

namespace shale::cli {
namespace {

constexpr size_t LargeInputBytes = size_t{128} * 1024;

std::string lastFailure() {
    return std::generic_category().message(errno);
}

class JobRunner {
public:
    JobRunner(const Invocation& invocation, const Job& job, JobReport& report)
        : invocation_(invocation), job_(job), report_(report), options_(invocation.options) {
        options_.macros.insert(options_.macros.end(), job.macros.begin(), job.macros.end());
    }

    void run() {
        for (const Input& input : job_.inputs)
            if (!read(input))
                return;
        Result result;
        for (unsigned i = 0; i < invocation_.repetitions; ++i)
            result = callLibrary();
        report_.diagnostics = std::move(result.diagnostics);
        if (!result)
            report_.status = result.status == Status::LinkError ? LinkFailure : CompileFailure;
        else if (writeOutputs(result))
            writeDependencies(result);
    }

private:
    bool read(const Input& input) {
        std::error_code unknown;
        if (std::filesystem::file_size(input.path, unknown) > LargeInputBytes && !unknown)
            prepareForLargeInput();
        std::optional<std::string> text =
            input.path == StandardStream ? readStandardInput() : readFile(input.path);
        if (!text)
            return failOnInput("unable to open input file '" + input.path + "': " + lastFailure());
        Source source{Stage::Vertex, texts_.emplace_back(std::move(*text)), displayName(invocation_, input),
                      input.language};
        const std::optional<Stage> stage = stageOf(input, source);
        if (!stage && invocation_.action == Action::Link)
            return failOnInput("'" + input.path +
                               "' has no stage; use -fshader-stage or '#pragma shader_stage'");
        source.stage = stage.value_or(Stage::Vertex);
        sources_.push_back(source);
        return true;
    }

    // glslc reads '#pragma shader_stage(NAME)' where it is active, so the source is preprocessed to find it.
    std::optional<Stage> stageOf(const Input& input, const Source& source) const {
        constexpr std::string_view Pragma = "#pragma shader_stage";
        if (invocation_.personality != Personality::Glslc ||
            (input.stage && source.text.find("shader_stage") == source.text.npos))
            return input.stage;
        const std::string text = preprocess(source, options_).text;
        const size_t pragma = text.find(Pragma);
        const size_t start =
            pragma == text.npos ? pragma : text.find_first_not_of(" (", pragma + Pragma.size());
        if (start == text.npos)
            return input.stage;
        return stageFromName(std::string_view(text).substr(start, text.find_first_of(" )\n", start) - start));
    }

    Result callLibrary() const {
        switch (invocation_.action) {
        case Action::Check: return check(sources_.front(), options_);
        case Action::Link: return link(sources_, options_);
        default: return preprocess(sources_.front(), options_);
        }
    }

    bool writeOutputs(const Result& result) {
        if (invocation_.action == Action::ListDependencies)
            return true;
        if (invocation_.action == Action::Preprocess)
            return write(job_.output.empty() ? std::string(StandardStream) : job_.output, result.text);
        report_.standardOutput = result.text + result.resourceListing;
        for (const Module& module : result.modules)
            if (!writeModule(module))
                return false;
        return job_.reflectionFile.empty() || write(job_.reflectionFile, reflectionToJson(result.modules));
    }

    bool writeModule(const Module& module) {
        const bool isAssembly = invocation_.writesAssembly;
        if (isAssembly || invocation_.printsDisassembly) {
            std::string error;
            const std::optional<std::string> text = disassemble(module.words, error);
            if (!text)
                return failOnOutput("cannot disassemble the module: " + error);
            if (isAssembly)
                return write(pathOf(module), *text);
            report_.standardOutput += *text;
        }
        if (invocation_.format == ModuleFormat::Binary)
            return write(pathOf(module), {reinterpret_cast<const char*>(module.words.data()),
                                          std::span(module.words).size_bytes()});
        return write(pathOf(module),
                     formatModule(module.words, invocation_.format, invocation_.variableName));
    }

    std::string pathOf(const Module& module) const {
        return job_.output.empty() ? std::string(stageExtension(module.stage)) + ".spv" : job_.output;
    }

    void writeDependencies(const Result& result) {
        if (job_.depfile.empty())
            return;
        std::vector<std::string> sources;
        for (const Input& input : job_.inputs)
            if (input.path != StandardStream)
                sources.push_back(input.path);
        sources.insert(sources.end(), result.includedFiles.begin(), result.includedFiles.end());
        std::vector<std::string> targets;
        if (!invocation_.dependencyTarget.empty() || !job_.output.empty())
            targets.push_back(invocation_.dependencyTarget.empty() ? job_.output
                                                                   : invocation_.dependencyTarget);
        else
            for (const Module& module : result.modules)
                targets.push_back(pathOf(module));

        std::string rules;
        for (const std::string& target : targets) {
            const std::optional<std::string> rule = formatDependencies(target, sources);
            if (!rule) {
                failOnOutput("a depfile cannot name a file whose name holds a line end or a tab");
                return;
            }
            rules += *rule;
        }
        write(job_.depfile, rules);
    }

    bool write(const std::string& path, std::string_view bytes) {
        if (path == StandardStream) {
            report_.standardOutput += bytes;
            return true;
        }
        if (invocation_.isBatch) {
            std::error_code leftToTheWrite;
            std::filesystem::create_directories(std::filesystem::path(path).parent_path(), leftToTheWrite);
        }
        return writeFile(path, bytes) ||
               failOnOutput("Failed to open file: " + path + " (" + lastFailure() + ")");
    }

    bool failOnInput(std::string reason) {
        report_.inputFailure = std::move(reason);
        report_.status = UsageFailure;
        return false;
    }

    bool failOnOutput(std::string reason) {
        report_.outputFailure = std::move(reason);
        report_.status = UsageFailure;
        return false;
    }

    const Invocation& invocation_;
    const Job& job_;
    JobReport& report_;
    Options options_;
    std::deque<std::string> texts_;
    std::vector<Source> sources_;
};

} // namespace

std::string_view displayName(const Invocation& invocation, const Input& input) {
    if (input.path != StandardStream)
        return input.path;
    return invocation.personality == Personality::Glslc ? "<stdin>" : "stdin";
}

JobReport runJob(const Invocation& invocation, const Job& job) {
    JobReport report;
    try {
        JobRunner(invocation, job, report).run();
    } catch (const std::bad_alloc&) {
        report = {.status = CompileFailure, .outputFailure = "out of memory"};
    }
    return report;
}

} // namespace shale::cli
