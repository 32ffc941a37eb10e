// Carries out one job. It prints nothing, so that jobs can run at once and be reported in order.
#pragma once

#include "Library/Plumbing/Commands/Invocation.h"

namespace shale::cli {

struct JobReport {
    ExitStatus status = Succeeded;
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> filesRead;     // Inputs, headers and settings, in a depfile's order.
    std::vector<std::string> includedFiles; // If they are to be listed.
    std::string standardOutput;
    std::string inputFailure;  // Why an input could not be used.
    std::string outputFailure; // Why an output could not be written.
};

JobReport runJob(const Invocation& invocation, const Job& job);

// How messages name an input.
std::string_view displayName(const Invocation& invocation, const Input& input);

} // namespace shale::cli
