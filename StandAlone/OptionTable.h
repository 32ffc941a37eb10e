// A table of options, from which come the parsing, the help and the suggestion for a misspelt flag.
#pragma once

#include "StandAlone/Invocation.h"

#include <span>

namespace shale::cli {

inline bool isNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

// What options collect before it can be settled into an Invocation's jobs.
struct CommandLine {
    Invocation invocation;
    Options& options = invocation.options;

    std::vector<Input> inputs;
    std::optional<Stage> stage;
    std::optional<Language> language;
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
    bool wantsHelp = false;

    // The option being applied, and the arguments after it.
    std::string_view flag;
    std::string_view value;
    std::span<const std::string_view> rest;

    [[noreturn]] void fail(std::string_view problem) const;
    std::string_view take();
    bool nextIsNumber() const { return !rest.empty() && isNumber(rest.front()); }
    uint32_t number(std::string_view text) const;
    uint32_t takeNumber() { return number(take()); }
    // Takes the next argument only if it names a stage.
    std::optional<Stage> takeStage();
};

struct Option {
    enum class Value : uint8_t {
        None,     // The handler may still take further arguments.
        Required, // In the next argument, after '=' for a long name, or joined to a name of one letter.
        Joined,   // The rest of the argument, which may be empty.
    };

    std::string_view names; // Separated by spaces. Those that start with "--" match in any letter case.
    Value value = Value::None;
    std::string_view operands; // For the help.
    std::string_view help;
    void (*apply)(CommandLine&) = nullptr;
};

// Options under one heading of the help.
struct OptionGroup {
    std::string_view heading;
    std::span<const Option> options;
};

// Every argument that is no option is appended to the inputs, with the stage and language then in force.
void applyOptions(std::span<const OptionGroup> groups, const Arguments& arguments, CommandLine& line);
std::string describeOptions(std::span<const OptionGroup> groups);

} // namespace shale::cli
