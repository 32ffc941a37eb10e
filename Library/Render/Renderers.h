// The forms in which diagnostics are printed.
#pragma once

#include <shale/Diagnostics.h>
#include <span>

namespace shale::text {

using Diagnostics = std::span<const Diagnostic>;

std::string renderClassic(Diagnostics diagnostics, bool showsColumns);
std::string renderGlslc(Diagnostics diagnostics, const RenderOptions& options);
std::string renderRich(Diagnostics diagnostics, const RenderOptions& options);
std::string renderJson(Diagnostics diagnostics);
std::string renderSarif(Diagnostics diagnostics);

std::string_view severityName(Severity severity);
// The file's name, or the string's number if it has none.
std::string sourceName(const Location& location);
// The message, after the stage if it arose in linking.
std::string fullMessage(const Diagnostic& diagnostic);
// With control characters and malformed UTF-8 replaced, so that source text cannot steer a terminal.
std::string printable(std::string_view text);

} // namespace shale::text
