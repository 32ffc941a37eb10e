// Output names and the variants file.
#include "Library/Plumbing/Commands/Batch.h"

#include "Library/Plumbing/OptionValues.h"
#include "Library/Plumbing/Paths.h"

#include <set>

namespace shale::cli {
namespace {

void addVariant(CommandLine& line, std::string_view text, const VariantReader& readVariant) {
    const std::optional<std::vector<std::string>> words = splitWords(text);
    if (!words || words->size() == 1)
        throw UsageError{"expected INPUT OUTPUT [MACRO[=VALUE]]..."};
    if (words->empty())
        return;
    Job job{{{(*words)[0], line.stage, line.language, line.hlslEntryPoint}}, (*words)[1]};
    readVariant(job, std::span(*words).subspan(2));
    line.invocation.jobs.push_back(std::move(job));
}

void addVariants(CommandLine& line, const VariantReader& readVariant) {
    const std::string text = line.readSettings(line.variantsFile);
    for (size_t start = 0, number = 1; start < text.size(); ++number) {
        const size_t end = std::min(text.find('\n', start), text.size());
        try {
            addVariant(line, std::string_view(text).substr(start, end - start), readVariant);
        } catch (const UsageError& error) {
            throw UsageError{line.variantsFile + ":" + std::to_string(number) + ": " + error.message};
        }
        start = end + 1;
    }
}

} // namespace

void readVariantMacros(Job& job, std::span<const std::string> words) {
    for (const std::string_view word : words)
        job.macros.push_back(parseMacro(word.substr(word.starts_with("-D") ? 2 : 0), ""));
}

void planBatch(CommandLine& line, OutputNamer outputName, const VariantReader& readVariant) {
    if (!line.output.empty() || !line.depfile.empty() || !line.reflectionFile.empty())
        throw UsageError{"a batch has many outputs, so no option can name one file; use --out-dir and -MD"};
    Invocation& invocation = line.invocation;
    if (invocation.action == Action::ListDependencies)
        throw UsageError{"-M cannot be used in a batch; use -MD"};
    invocation.isBatch = true;
    invocation.threads = line.threads.value_or(invocation.threads);
    for (const Input& input : line.inputs)
        invocation.jobs.push_back({{input}, outputName(input, line)});
    if (!line.variantsFile.empty())
        addVariants(line, readVariant);

    for (Job& job : invocation.jobs) {
        if (job.output.empty())
            continue;
        job.output = files::nameOf(files::toPath(line.outputDirectory) / files::toPath(job.output));
        if (line.writesDepfiles)
            job.depfile = job.output + ".d";
    }
    refuseSharedOutputs(invocation.jobs);
}

void refuseSharedOutputs(const std::vector<Job>& jobs) {
    std::set<std::filesystem::path> outputs;
    for (const Job& job : jobs)
        for (const std::string* name : {&job.output, &job.depfile})
            if (!name->empty() && *name != StandardStream &&
                !outputs.insert(files::toPath(*name).lexically_normal()).second)
                throw UsageError{"two compiles would write '" + *name + "'"};
}

} // namespace shale::cli
