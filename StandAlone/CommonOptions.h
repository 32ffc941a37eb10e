// The options and the readings of values that both commands share.
#pragma once

#include "StandAlone/OptionTable.h"

namespace shale::cli {

OptionGroup batchOptions();
OptionGroup warningOptions();

// By file extension ("frag") or in glslc's words ("fragment").
std::optional<Stage> stageFromName(std::string_view name);
// "NAME" or "NAME=VALUE".
MacroDefinition parseMacro(std::string_view text);
// Settles the language, and the stage if the name gives it: "a.frag", "a.frag.glsl" or "a.frag.hlsl".
void classify(Input& input, const CommandLine& line);

// Handlers.
void defineMacro(CommandLine& line);
void undefineMacro(CommandLine& line);
void addIncludeDirectory(CommandLine& line);
void setStage(CommandLine& line);
void setResourceSetBinding(CommandLine& line);
void addShifts(CommandLine& line, ResourceKind kind);
template <ResourceKind Kind>
void shift(CommandLine& line) {
    addShifts(line, Kind);
}

// The digit after `prefix` in a name such as "vulkan1.2", if the name is that and the digit is in range.
std::optional<unsigned> minorVersion(std::string_view name, std::string_view prefix, unsigned newest);
// "450", "310es" or "450core".
void forceGlslVersion(CommandLine& line);
void addLimits(CommandLine& line, std::string_view text);
std::string readOrFail(const std::string& path);

} // namespace shale::cli
