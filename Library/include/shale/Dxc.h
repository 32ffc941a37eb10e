// DXC's arguments as Shale's options, for programs that keep them as strings. docs/dxc.md lists them.
#pragma once

#include "Diagnostics.h"
#include "Export.h"
#include "Options.h"

namespace shale {

struct DxcArguments {
    Options options;                             // With DXC's dialect and defaults, and no includer.
    std::optional<Stage> stage;                  // From -T.
    std::vector<std::string> includeDirectories; // For a FileIncluder.
    std::vector<std::string> inputs;             // The arguments that are no options.

    // The rest asks a command for work around the compile, which is left to the caller.
    enum class Action : uint8_t { Compile, Preprocess, ListDependencies, Help, Version };
    Action action = Action::Compile;
    std::string objectFile;       // -Fo
    std::string headerFile;       // -Fh
    std::string variableName;     // -Vn
    std::string assemblyFile;     // -Fc
    std::string errorFile;        // -Fe
    std::string preprocessedFile; // -Fi
    std::string depfile;          // -MF
    bool writesDepfile = false;   // -MD or -MF
    bool listsIncludes = false;   // -H or -Vi
    bool coloursAssembly = false; // -Cc
    bool showsOffsets = false;    // -No

    PlaceStyle placeStyle = PlaceStyle::Clang; // -fdiagnostics-format, for RenderOptions.
};

// The arguments are without the program's name. On failure `error` says why.
SHALE_API std::optional<DxcArguments> parseDxcArguments(const std::vector<std::string>& arguments,
                                                        std::string& error);
// The options, as `shale-dxc --help` lists them.
SHALE_API std::string describeDxcArguments();

} // namespace shale
