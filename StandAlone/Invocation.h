// What a command line asks for, whichever of the two commands it was written for.
#pragma once

#include <shale/Shale.h>

namespace shale::cli {

enum ExitStatus : uint8_t { Succeeded = 0, UsageFailure = 1, CompileFailure = 2, LinkFailure = 3 };

// The command cannot be carried out as written. Ends the program with UsageFailure.
struct UsageError {
    std::string message;
};

enum class Personality : uint8_t { Validator, Glslc };

enum class Action : uint8_t {
    Check,
    Link, // And generate, if there is a client.
    Preprocess,
    ListDependencies,
};

inline constexpr std::string_view StandardStream = "-";

struct Input {
    std::string path;
    std::optional<Stage> stage; // glslc may leave it to '#pragma shader_stage'.
    Language language = Language::Glsl;
};

// One call of the library and the files that it leads to.
struct Job {
    std::vector<Input> inputs;
    std::string output; // Empty for the default: STAGE.spv, or the standard output for text.
    std::string depfile;
    std::string reflectionFile;
    std::vector<MacroDefinition> macros; // Beyond those of the options.
};

struct Invocation {
    Personality personality = Personality::Validator;
    std::string reply; // Text such as the help, which is printed in place of any work.
    ExitStatus replyStatus = Succeeded;

    Action action = Action::Check;
    Options options;
    std::vector<std::string> includeDirectories;
    std::vector<Job> jobs;
    bool isBatch = false;
    unsigned threads = 1;
    unsigned repetitions = 1;

    ModuleFormat format = ModuleFormat::Binary;
    bool writesAssembly = false;
    std::string variableName;
    std::string dependencyTarget; // In place of the output's path.
    bool printsDisassembly = false;

    std::optional<DiagnosticFormat> diagnosticFormat; // By default, chosen by where the messages go.
    bool showsColumns = false;
    bool showsAbsolutePaths = false;
    bool showsAllErrors = false;
    bool isQuiet = false;  // No file names.
    bool isSilent = false; // No messages either.

    // glslang reports on the standard output when it only checks.
    bool reportsOnStandardOutput() const {
        return personality == Personality::Validator && action == Action::Check;
    }
};

using Arguments = std::vector<std::string_view>;

// Both throw UsageError.
Invocation parseValidatorCommand(const Arguments& arguments);
Invocation parseGlslcCommand(const Arguments& arguments);

} // namespace shale::cli
