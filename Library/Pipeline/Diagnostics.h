// What the pipeline itself can report, and the way from the compiler's diagnostics to the public ones.
#pragma once

#include "glslang/AST/Context.h"

#include <shale/Diagnostics.h>

namespace shale::pipeline {

using Log = std::vector<Diagnostic>;

namespace diag {

using core::Error;
using Text = std::string_view;

inline constexpr Error<Text> MissingEntryPoint{"missing-entry-point", "the entry point '{}' is not defined"};
inline constexpr Error<> SeveralHlslUnits{"several-hlsl-units", "an HLSL stage must be one source file"};
inline constexpr Error<Text> BadOption{"bad-option", "{}"};
inline constexpr Error<> NotCompiled{"not-compiled", "the shader has not been compiled successfully"};
inline constexpr Error<> OutOfMemory{"out-of-memory", "out of memory"};
inline constexpr Error<> UnresolvedResource{
    "unresolved-resource", "cannot tell at compile time which resource this holds, as Vulkan requires"};
inline constexpr Error<Text> InvalidModule{"invalid-module", "SPIRV-Tools rejects the module: {}"};
inline constexpr Error<Text, Text> ToolsTooOld{
    "spirv-tools-too-old",
    "cannot {} the module: Shale was built with a SPIRV-Tools that is too old for it ({})"};
inline constexpr Error<Text> ToolsMissing{"spirv-tools-missing",
                                          "cannot {} the module: Shale was built without SPIRV-Tools"};
inline constexpr core::Note<Text> ToolsSay{"spirv-tools-says", "SPIRV-Tools says: {}"};
inline constexpr core::Note<> IncludedFrom{"included-from", "included from here"};
inline constexpr core::Note<Text> ExpandedFrom{"expanded-from",
                                               "in the expansion of macro '{}', defined here"};

} // namespace diag

// Moves what the context has reported to the log, as the options want it, and leaves the context with a
// clean slate. Returns whether there was no error.
bool drainDiagnostics(core::Context& context, const Options& options, std::optional<Stage> linkedStage,
                      Log& log);

// Adds the error if memory allows.
void reportOutOfMemory(Log& log) noexcept;

} // namespace shale::pipeline
