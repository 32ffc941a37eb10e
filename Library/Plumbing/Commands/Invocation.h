// What a command line asks for, whichever of the commands it was written for.
#pragma once

#include "Library/Plumbing/OptionTable.h"

#include <shale/Shale.h>

namespace shale::cli {

enum ExitStatus : uint8_t { Succeeded = 0, UsageFailure = 1, CompileFailure = 2, LinkFailure = 3 };

enum class Personality : uint8_t { Validator, Glslc, Dxc };

enum class Action : uint8_t {
    Check,
    Link, // And generate, if there is a client.
    Preprocess,
    ListDependencies,
    Assemble,
};

inline constexpr std::string_view StandardStream = "-";

struct Input {
    std::string path;
    std::optional<Stage> stage;       // From an option. It overrules the source and its name.
    std::optional<Language> language; // Likewise.
    std::string hlslEntryPoint;       // In place of that of the options.

    // A name is as "a.frag", "a.frag.glsl" or "a.frag.hlsl".
    std::optional<Stage> stageByName() const;
    Language settledLanguage() const;
};

// One call of the library and the files that it leads to.
struct Job {
    std::vector<Input> inputs;
    std::string output; // Empty for the default: STAGE.spv, or the standard output for text.
    std::string depfile;
    std::string reflectionFile;
    std::vector<MacroDefinition> macros;    // Beyond those of the options.
    std::shared_ptr<const Options> options; // In place of the invocation's.
    std::optional<Action> action;           // Likewise.
    std::string dependencyTarget;           // In place of the output's path.
    std::string headerFile;                 // Further copies of the module: as DXC's array of bytes,
    std::string assemblyFile;               // and as its disassembly.
};

struct Invocation {
    Personality personality = Personality::Validator;
    std::string reply; // Text such as the help, which is printed in place of any work.
    ExitStatus replyStatus = Succeeded;
    std::string warning; // About the command line itself.

    Action action = Action::Check;
    Options options;
    std::vector<std::string> includeDirectories;
    std::vector<std::string> settingsFiles; // Every job depends on them.
    std::vector<Job> jobs;
    bool isBatch = false;
    unsigned threads = 1;
    unsigned repetitions = 1;

    ModuleFormat format = ModuleFormat::Binary;
    bool writesAssembly = false; // In place of that format.
    bool printsDisassembly = false;
    DisassemblyOptions disassembly;
    std::string variableName;
    std::string dependencyTarget; // For every job.

    std::optional<DiagnosticFormat> diagnosticFormat; // By default, chosen by where the messages go.
    PlaceStyle placeStyle = PlaceStyle::Clang;
    std::string errorFile; // Takes the messages in place of a stream.
    bool showsColumns = false;
    bool showsAbsolutePaths = false;
    bool showsAllErrors = false;
    bool listsIncludes = false;
    bool isQuiet = false;  // No file names.
    bool isSilent = false; // No messages either.

    // glslang reports on the standard output when it only checks.
    bool reportsOnStandardOutput() const {
        return personality == Personality::Validator && action == Action::Check;
    }
};

// They throw UsageError, which ends the program with UsageFailure.
Invocation parseValidatorCommand(const Arguments& arguments);
Invocation parseGlslcCommand(const Arguments& arguments);
Invocation parseDxcCommand(const Arguments& arguments);

// With the reason that errno holds.
std::string describeUnreadable(const std::string& path);

// Without its directories.
std::string_view fileNameOf(std::string_view path);
// What follows the last dot of the file's name, and what comes before that dot.
std::string_view extensionOf(std::string_view path);
std::string_view withoutExtension(std::string_view path);

} // namespace shale::cli
