// Dependencies as the text that build systems read.
#pragma once

#include <string>
#include <vector>

namespace shale::cli {

// One rule in make's syntax. Throws OutputError for a name that make or ninja would read as something else.
std::string formatDependencies(std::string_view target, const std::vector<std::string>& sources);

} // namespace shale::cli
