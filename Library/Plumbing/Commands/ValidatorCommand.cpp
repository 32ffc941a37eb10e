// Settles a glslangValidator command line into jobs.
#include "Library/Plumbing/Commands/Batch.h"
#include "Library/Plumbing/Commands/CommonOptions.h"
#include "Library/Plumbing/Commands/ValidatorOptions.h"

namespace shale::cli {
namespace {

std::string helpText() {
    const auto groups = validatorOptions();
    return "Usage: glslangValidator [option]... [file]...\n"
           "\n"
           "Compiles GLSL, ESSL and HLSL to SPIR-V. Without -V or -G it only checks.\n"
           "\n"
           "A file's name gives its stage: NAME.STAGE, NAME.STAGE.glsl or NAME.STAGE.hlsl,\n"
           "where STAGE is vert, tesc, tese, geom, frag, comp, task, mesh, rgen, rint,\n"
           "rahit, rchit, rmiss or rcall. A file NAME.conf sets the limits that -c prints.\n" +
           OptionTable<CommandLine>{groups}.describe();
}

void settleAction(CommandLine& line) {
    Invocation& invocation = line.invocation;
    Target& target = line.options.target;
    if (line.impliesVulkan && target.client == Client::None)
        target.client = Client::Vulkan;
    if (invocation.action == Action::Preprocess && line.links)
        throw UsageError{"-E cannot be used with -l"};
    if (invocation.action == Action::Check && (line.links || target.client != Client::None))
        invocation.action = Action::Link;

    const bool generates = invocation.action == Action::Link && target.client != Client::None;
    const bool namesOutputs = !line.output.empty() || !line.outputDirectory.empty() ||
                              !line.reflectionFile.empty() || !line.depfile.empty() || line.writesDepfiles;
    if (!generates && namesOutputs)
        throw UsageError{"no module is generated for the output file; add -V or -G"};
    if (target.spirvMinor && target.client == Client::None)
        throw UsageError{"a SPIR-V version needs a client; add -V or -G"};
    if (line.options.glsl.relaxesVulkanRules && target.client != Client::Vulkan)
        throw UsageError{"-R relaxes Vulkan's rules; add -V"};
    if (line.listsResources && invocation.action != Action::Link)
        throw UsageError{"-q needs a linked program; add -l"};
    if (line.listsResources)
        line.options.listsResources = line.listing;
}

void settleInputs(CommandLine& line) {
    const auto isLimits = [](const Input& input) { return input.path.ends_with(".conf"); };
    for (const Input& input : line.inputs)
        if (isLimits(input))
            addLimits(line, line.readSettings(input.path));
    std::erase_if(line.inputs, isLimits);
    if (line.readsStandardInput) {
        if (!line.stage)
            throw UsageError{"--stdin needs -S to give the stage"};
        line.inputs.push_back({std::string(StandardStream)});
    }
    for (Input& input : line.inputs) {
        input.stage = line.stage;
        input.language = line.language;
    }
}

std::string batchOutputName(const Input& input, const CommandLine& line) {
    if (line.invocation.action != Action::Link || line.options.target.client == Client::None)
        return {};
    return std::string(fileNameOf(input.path)) + ".spv";
}

void planJobs(CommandLine& line) {
    Invocation& invocation = line.invocation;
    if (asksForBatch(line))
        return planBatch(line, batchOutputName);
    if (invocation.action != Action::Link) {
        for (const Input& input : line.inputs)
            invocation.jobs.push_back({{input}});
    } else if (!line.inputs.empty()) {
        if (line.writesDepfiles && line.depfile.empty() && line.output.empty())
            throw UsageError{"-MD needs -o or --out-dir"};
        const bool namesDepfile = line.writesDepfiles && line.depfile.empty();
        invocation.jobs.push_back({line.inputs, line.output, namesDepfile ? line.output + ".d" : line.depfile,
                                   line.reflectionFile});
    }
}

void refuseWithHelp(Invocation& invocation, const std::string& reason) {
    invocation.reply = reason + helpText();
    invocation.replyStatus = UsageFailure;
}

} // namespace

Invocation parseValidatorCommand(const Arguments& arguments) {
    CommandLine line;
    Invocation& invocation = line.invocation;
    line.options.target.client = Client::None;
    applyOptions(validatorOptions(), arguments, line);
    if (line.wantsHelp)
        invocation.reply = helpText();
    if (!invocation.reply.empty())
        return std::move(invocation);

    settleAction(line);
    settleInputs(line);
    planJobs(line);
    if (invocation.jobs.empty() && line.variantsFile.empty())
        refuseWithHelp(invocation, "");
    for (const Job& job : invocation.jobs)
        for (const Input& input : job.inputs)
            if (!input.stage && !input.stageByName() && invocation.reply.empty())
                refuseWithHelp(invocation,
                               "The name '" + input.path + "' gives no stage; rename it or add -S.\n\n");
    return std::move(invocation);
}

} // namespace shale::cli
