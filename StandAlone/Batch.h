// Makes the jobs of a batch, in which each input is compiled by itself.
#pragma once

#include "StandAlone/OptionTable.h"

namespace shale::cli {

inline bool asksForBatch(const CommandLine& line) {
    return line.threads || !line.outputDirectory.empty() || !line.variantsFile.empty();
}

// One job for each input, written to what `outputName` makes of it, and one for each line of the variants
// file. Refuses two jobs with one output.
void planBatch(CommandLine& line, std::string (*outputName)(const Input&, const CommandLine&));

// Without its directories.
std::string_view fileNameOf(std::string_view path);

} // namespace shale::cli
