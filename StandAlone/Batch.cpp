// Output names and the variants file.
#include "StandAlone/Batch.h"

#include "StandAlone/CommonOptions.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace shale::cli {
namespace {

// Words are separated by white space. Double quotes hold spaces, and '#' starts a comment.
std::optional<std::vector<std::string>> splitWords(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    bool inQuotes = false;
    for (const char c : text) {
        if (!inWord && c == '#')
            break;
        if (!inQuotes && (c == ' ' || c == '\t' || c == '\r')) {
            inWord = false;
            continue;
        }
        if (!inWord)
            words.emplace_back();
        inWord = true;
        if (c == '"')
            inQuotes = !inQuotes;
        else
            words.back() += c;
    }
    return inQuotes ? std::nullopt : std::optional(words);
}

void addVariants(CommandLine& line) {
    const std::string text = readOrFail(line.variantsFile);
    size_t number = 0;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        const auto words = splitWords(std::string_view(text).substr(start, end - start));
        start = end + 1;
        ++number;
        if (!words || words->size() == 1)
            throw UsageError{line.variantsFile + ":" + std::to_string(number) +
                             ": expected INPUT OUTPUT [MACRO[=VALUE]]..."};
        if (words->empty())
            continue;
        Job job{{{(*words)[0], line.stage}}, (*words)[1]};
        classify(job.inputs[0], line);
        for (const std::string_view word : std::span(*words).subspan(2))
            job.macros.push_back(parseMacro(word.substr(word.starts_with("-D") ? 2 : 0)));
        line.invocation.jobs.push_back(std::move(job));
    }
}

} // namespace

std::string_view fileNameOf(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

void planBatch(CommandLine& line, std::string (*outputName)(const Input&, const CommandLine&)) {
    if (!line.output.empty() || !line.depfile.empty() || !line.reflectionFile.empty())
        throw UsageError{"a batch has many outputs, so no option can name one file; use --out-dir and -MD"};
    Invocation& invocation = line.invocation;
    invocation.isBatch = true;
    invocation.threads = line.threads.value_or(invocation.threads);
    for (const Input& input : line.inputs)
        invocation.jobs.push_back({{input}, outputName(input, line)});
    if (!line.variantsFile.empty())
        addVariants(line);

    std::set<std::filesystem::path> outputs;
    for (Job& job : invocation.jobs) {
        if (job.output.empty())
            continue;
        const std::filesystem::path path = std::filesystem::path(line.outputDirectory) / job.output;
        job.output = path.string();
        if (!outputs.insert(path.lexically_normal()).second)
            throw UsageError{"two compiles would write '" + job.output + "'"};
        if (line.writesDepfiles)
            job.depfile = job.output + ".d";
    }
}

} // namespace shale::cli
