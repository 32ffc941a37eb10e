// Modules and dependencies as the text that build systems read.
#pragma once

#include "StandAlone/Invocation.h"

namespace shale::cli {

// For every format but Assembly.
std::string formatModule(const std::vector<uint32_t>& words, OutputFormat format,
                         std::string_view variableName);

// One rule in make's syntax. Nothing if a name holds a character that the syntax cannot express.
std::optional<std::string> formatDependencies(std::string_view target,
                                              const std::vector<std::string>& sources);

} // namespace shale::cli
