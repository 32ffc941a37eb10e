// What options collect before it can be settled into an Invocation's jobs.
#pragma once

#include "Library/Plumbing/Commands/Invocation.h"

namespace shale::cli {

struct CommandLine : ArgumentReader {
    Invocation invocation;
    Options& options = invocation.options;

    std::vector<Input> inputs;
    std::optional<Stage> stage;
    std::optional<Language> language;
    std::string hlslEntryPoint; // glslc's, for the inputs that follow.
    std::string output;
    std::string depfile;
    std::string reflectionFile;
    std::string outputDirectory;
    std::string variantsFile;
    std::optional<unsigned> threads;
    ListingOptions listing;
    bool writesDepfiles = false;
    bool links = false;
    bool listsResources = false;
    bool readsStandardInput = false;
    bool compilesSeparately = false;
    bool impliesVulkan = false;
    bool namesFormat = false;
    bool wantsHelp = false;

    // Takes the next argument only if it names a stage.
    std::optional<Stage> takeStage();
    // The text of a file of limits, variants or arguments, which depfiles then name too.
    std::string readSettings(const std::string& path);
};

using CommandOption = Option<CommandLine>;
using CommandOptions = OptionGroup<CommandLine>;

// Every argument that is no option is appended to the inputs, with the stage and language then in force.
void applyOptions(std::span<const CommandOptions> groups, const Arguments& arguments, CommandLine& line);

// Words are separated by white space. Double quotes hold spaces, and '#' starts a comment. Nothing if a
// quote is left open.
std::optional<std::vector<std::string>> splitWords(std::string_view text);

} // namespace shale::cli
