// Makes the jobs of a batch, in which each input is compiled by itself.
#pragma once

#include "Library/Plumbing/Commands/CommandLine.h"

#include <functional>

namespace shale::cli {

inline bool asksForBatch(const CommandLine& line) {
    return line.threads || !line.outputDirectory.empty() || !line.variantsFile.empty();
}

using OutputNamer = std::string (*)(const Input&, const CommandLine&);
// Applies the words of a variant that follow its input and its output.
using VariantReader = std::function<void(Job&, std::span<const std::string>)>;

// Each word is a macro, with or without "-D".
void readVariantMacros(Job& job, std::span<const std::string> words);

// One job for each input, and one for each line of the variants file.
void planBatch(CommandLine& line, OutputNamer outputName,
               const VariantReader& readVariant = readVariantMacros);

// Throws if one job would replace what another has written.
void refuseSharedOutputs(const std::vector<Job>& jobs);

} // namespace shale::cli
