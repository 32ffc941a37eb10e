// The options and the readings of values that the commands share.
#pragma once

#include "Library/Plumbing/Commands/CommandLine.h"

namespace shale::cli {

CommandOptions batchOptions();
CommandOptions moduleOptions();
CommandOptions warningOptions();
CommandOptions formatOptions();

void refuseReflectionWithoutModule(const CommandLine& line);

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

// "450", "310es" or "450core".
void forceGlslVersion(CommandLine& line);
void addLimits(CommandLine& line, std::string_view text);

} // namespace shale::cli
