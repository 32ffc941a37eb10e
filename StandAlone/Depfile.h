// Dependencies as the text that build systems read.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace shale::cli {

// One rule in make's syntax. Nothing if a name holds a character that the syntax cannot express.
std::optional<std::string> formatDependencies(std::string_view target,
                                              const std::vector<std::string>& sources);

} // namespace shale::cli
