// What the pipeline itself can report, and the way from the compiler's diagnostics to the public ones.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/Support/Catalogue/Pipeline.h"

#include <shale/Diagnostics.h>

namespace shale::pipeline {

using Log = std::vector<Diagnostic>;

namespace diag = core::diag;

// Lenient when compiling, strict when the shader is only checked.
core::DiagnosticPolicy policyFor(const Options& options, const core::Target& target);

// Moves what the context has reported to the log, as the options want it, and leaves the context with a
// clean slate. Returns whether there was no error.
bool drainDiagnostics(core::Context& context, const Options& options, std::optional<Stage> linkedStage,
                      Log& log);

// Adds the error if memory allows.
void reportOutOfMemory(Log& log) noexcept;

} // namespace shale::pipeline
