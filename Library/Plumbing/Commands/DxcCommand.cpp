// Settles a shale-dxc command line into jobs. The library reads DXC's options; Shale's own are taken out
// first.
#include "Library/Plumbing/Commands/Batch.h"
#include "Library/Plumbing/Commands/CommonOptions.h"
#include "Library/Plumbing/OptionValues.h"
#include "Library/Plumbing/Paths.h"

#include <array>
#include <filesystem>
#include <shale/Dxc.h>

namespace shale::cli {
namespace {

using Words = std::vector<std::string>;

std::array<CommandOptions, 3> additionsToDxc() {
    return {batchOptions(), moduleOptions(), formatOptions()};
}

std::string dxcHelpText() {
    const auto additions = additionsToDxc();
    return "Usage: shale-dxc -spirv -T PROFILE [option]... file\n"
           "\n"
           "Compiles HLSL to SPIR-V as DXC does. An option may start with '-' or '/'.\n"
           "@FILE stands for the arguments in FILE.\n" +
           describeDxcArguments() + OptionTable<CommandLine>{additions}.describe();
}

Words expandResponseFiles(const Arguments& arguments, CommandLine& line, int depth = 0) {
    constexpr int Deepest = 16;
    Words expanded;
    for (const std::string_view argument : arguments) {
        if (!argument.starts_with('@')) {
            expanded.emplace_back(argument);
            continue;
        }
        const std::string path(argument.substr(1));
        if (depth == Deepest)
            throw UsageError{path + ": response files are nested more than " + std::to_string(Deepest) +
                             " deep"};
        const std::optional<Words> words = splitWords(line.readSettings(path));
        if (!words)
            throw UsageError{path + ": a quote is not closed"};
        const Words inner = expandResponseFiles(Arguments(words->begin(), words->end()), line, depth + 1);
        expanded.insert(expanded.end(), inner.begin(), inner.end());
    }
    return expanded;
}

// Returns the arguments that are left for DXC's table.
Words applyAdditions(const Words& words, CommandLine& line) {
    const Arguments arguments(words.begin(), words.end());
    const auto additions = additionsToDxc();
    Words left;
    for (line.rest = arguments; !line.rest.empty();)
        if (const std::string_view argument = line.take();
            !OptionTable<CommandLine>{additions}.apply(argument, line))
            left.emplace_back(argument);
    return left;
}

// `additions` are the options as Shale's own flags have left them.
DxcArguments parseOrFail(const Words& words, const Options& additions) {
    std::string error;
    std::optional<DxcArguments> parsed = parseDxcArguments(words, error);
    if (!parsed)
        throw UsageError{error};
    parsed->options.validates = additions.validates;
    parsed->options.optimizer = additions.optimizer;
    parsed->options.reflects = additions.reflects;
    return std::move(*parsed);
}

// A variant may have options of its own, so that one process compiles all of an engine's shaders.
void readDxcVariant(Job& job, std::span<const std::string> own, Words words, const DxcArguments& common) {
    words.insert(words.end(), own.begin(), own.end());
    DxcArguments parsed = parseOrFail(words, common.options);
    const bool namesFiles =
        !(parsed.objectFile + parsed.headerFile + parsed.assemblyFile + parsed.depfile).empty();
    if (namesFiles || parsed.errorFile != common.errorFile || parsed.action != common.action ||
        parsed.includeDirectories != common.includeDirectories)
        throw UsageError{"a variant cannot name outputs or include directories"};
    if (parsed.placeStyle != common.placeStyle)
        throw UsageError{"a variant cannot choose the format of messages"};
    for (const std::string& macro : std::span(parsed.inputs).subspan(common.inputs.size()))
        job.macros.push_back(parseMacro(macro, "1"));
    job.inputs[0].stage = parsed.stage;
    job.options = std::make_shared<const Options>(std::move(parsed.options));
}

std::string dxcBatchOutputName(const Input& input, const CommandLine& line) {
    return std::string(fileNameOf(input.path)) + (line.invocation.action == Action::Link ? ".spv" : ".i");
}

void planDxcBatch(CommandLine& line, const Words& words, const DxcArguments& dxc) {
    line.output = dxc.objectFile + dxc.headerFile + dxc.assemblyFile + dxc.preprocessedFile;
    line.depfile = dxc.depfile;
    planBatch(line, dxcBatchOutputName,
              [&](Job& job, std::span<const std::string> own) { readDxcVariant(job, own, words, dxc); });
}

// The first of the module's outputs is the job's own, which the depfile is for.
const std::string& firstOutputOf(const DxcArguments& dxc) {
    if (!dxc.objectFile.empty())
        return dxc.objectFile;
    return dxc.headerFile.empty() ? dxc.assemblyFile : dxc.headerFile;
}

void planModuleOutputs(Job& job, Invocation& invocation, const DxcArguments& dxc) {
    const std::string& first = firstOutputOf(dxc);
    job.output = first.empty() ? StandardStream : first;
    if (&first == &dxc.headerFile)
        invocation.format = ModuleFormat::ByteArray;
    else
        job.headerFile = dxc.headerFile;
    if (&first == &dxc.assemblyFile)
        invocation.writesAssembly = true;
    else
        job.assemblyFile = dxc.assemblyFile;
    const Options& options = dxc.options;
    invocation.variableName =
        dxc.variableName.empty()
            ? "g_" + (options.sourceEntryPoint.empty() ? options.entryPoint : options.sourceEntryPoint)
            : dxc.variableName;
    if (!dxc.headerFile.empty() && !isCIdentifier(invocation.variableName))
        throw UsageError{"-Vn: the name must be a C identifier"};
}

// Before it had -Fi, DXC was called with "-P OUTPUT".
std::string takeOutputAfterFlag(CommandLine& line, const Words& words) {
    for (size_t i = 1; i < words.size(); ++i) {
        const auto output = std::ranges::find(line.inputs, words[i], &Input::path);
        if ((words[i - 1] == "-P" || words[i - 1] == "/P") && output != line.inputs.end()) {
            line.inputs.erase(output);
            return words[i];
        }
    }
    return {};
}

// DXC compiles the last argument that is no option, so scripts come to pass it words that mean nothing.
void passOverStrayWords(CommandLine& line) {
    std::error_code unknown;
    while (line.inputs.size() > 1 && !std::filesystem::exists(files::toPath(line.inputs[0].path), unknown)) {
        line.invocation.warning += "shale-dxc: warning: '" + line.inputs[0].path +
                                   "' is neither an option nor a file, and is ignored\n";
        line.inputs.erase(line.inputs.begin());
    }
}

// Builds add -P or -M to a compile's arguments, or take it away, and DXC lets them.
void warnOfUnwrittenOutputs(Invocation& invocation, const DxcArguments& dxc) {
    const bool preprocesses = invocation.action == Action::Preprocess;
    if (preprocesses && !(dxc.objectFile + dxc.headerFile + dxc.assemblyFile).empty())
        invocation.warning += "shale-dxc: warning: -P writes no -Fo, -Fh or -Fc; -Fi names its output\n";
    if (invocation.action == Action::ListDependencies && !(dxc.headerFile + dxc.assemblyFile).empty())
        invocation.warning += "shale-dxc: warning: -M writes no -Fh or -Fc; -MD also compiles\n";
    if (!preprocesses && !dxc.preprocessedFile.empty())
        invocation.warning += "shale-dxc: warning: -Fi is written only with -P\n";
}

void planDxcJob(CommandLine& line, const Words& words, const DxcArguments& dxc) {
    Invocation& invocation = line.invocation;
    Job job{.depfile = dxc.depfile, .reflectionFile = line.reflectionFile};
    const bool namesOutputAfterFlag =
        invocation.action == Action::Preprocess && dxc.preprocessedFile.empty() && line.inputs.size() == 2;
    const std::string preprocessed =
        namesOutputAfterFlag ? takeOutputAfterFlag(line, words) : dxc.preprocessedFile;
    passOverStrayWords(line);
    warnOfUnwrittenOutputs(invocation, dxc);
    if (line.inputs.size() != 1)
        throw UsageError{line.inputs.empty() ? "no input file" : "several inputs need --out-dir or -j"};
    job.inputs = line.inputs;
    const std::string stem(withoutExtension(job.inputs[0].path));
    if (invocation.action == Action::Link)
        planModuleOutputs(job, invocation, dxc);
    else if (invocation.action == Action::Preprocess)
        job.output = preprocessed.empty() ? stem + ".i" : preprocessed;
    else
        job.output = firstOutputOf(dxc);
    if (job.output.empty() || job.output == StandardStream)
        job.dependencyTarget = job.inputs[0].path;
    if (job.depfile.empty() && invocation.action == Action::ListDependencies)
        job.depfile = StandardStream;
    else if (job.depfile.empty() && dxc.writesDepfile)
        job.depfile = stem + ".d";
    invocation.jobs.push_back(std::move(job));
}

} // namespace

Invocation parseDxcCommand(const Arguments& arguments) {
    using Asked = DxcArguments::Action;
    CommandLine line;
    Invocation& invocation = line.invocation;
    invocation.personality = Personality::Dxc;
    const Words words = applyAdditions(expandResponseFiles(arguments, line), line);
    const DxcArguments dxc = parseOrFail(words.empty() ? Words{"-help"} : words, line.options);
    switch (dxc.action) {
    case Asked::Compile: invocation.action = Action::Link; break;
    case Asked::Preprocess: invocation.action = Action::Preprocess; break;
    case Asked::ListDependencies: invocation.action = Action::ListDependencies; break;
    case Asked::Help:
        invocation.reply = dxcHelpText();
        invocation.replyStatus = words.empty() ? UsageFailure : Succeeded;
        return std::move(invocation);
    case Asked::Version:
        invocation.reply = "Shale " + std::string(version()) + " as dxc\n";
        return std::move(invocation);
    }

    invocation.options = dxc.options;
    invocation.includeDirectories = dxc.includeDirectories;
    invocation.errorFile = dxc.errorFile;
    invocation.placeStyle = dxc.placeStyle;
    invocation.listsIncludes = dxc.listsIncludes;
    invocation.disassembly = {dxc.coloursAssembly, dxc.showsOffsets};
    invocation.showsAllErrors = invocation.isQuiet = true;
    line.stage = dxc.stage;
    line.language = Language::Hlsl;
    line.writesDepfiles = dxc.writesDepfile;
    for (const std::string& path : dxc.inputs)
        line.inputs.push_back({path, line.stage, line.language});
    refuseReflectionWithoutModule(line);
    if (asksForBatch(line))
        planDxcBatch(line, words, dxc);
    else
        planDxcJob(line, words, dxc);
    for (const Job& job : invocation.jobs)
        if (invocation.action == Action::Link && !job.inputs[0].stage)
            throw UsageError{"'" + job.inputs[0].path + "' needs a profile, such as -T ps_6_0"};
    return std::move(invocation);
}

} // namespace shale::cli
