// The one-line forms of glslang and glslc, which tools parse, and what all forms share.
#include "Library/Plumbing/GlslcDefaults.h"
#include "Library/Render/Renderers.h"
#include "glslang/AST/Options.h"

#include <algorithm>
#include <utf8/unchecked.h>

namespace shale {
namespace text {
namespace {

// A message may name its token itself, which it knows better than the source does inside a macro.
std::string quotedMessage(const Diagnostic& diagnostic) {
    const std::string message = fullMessage(diagnostic);
    const bool namesToken = message.starts_with('\'') && message.find("' : ") == message.find('\'', 1);
    return diagnostic.location && !namesToken ? "'" + diagnostic.location->token + "' : " + message : message;
}

std::string placeOf(const Location& location) {
    return sourceName(location) + ":" + std::to_string(location.line);
}

} // namespace

std::string_view severityName(Severity severity) {
    constexpr std::string_view Names[] = {"note", "warning", "error"};
    return Names[static_cast<size_t>(severity)];
}

std::string sourceName(const Location& location) {
    return location.file.empty() ? std::to_string(location.stringNumber) : location.file;
}

std::string fullMessage(const Diagnostic& diagnostic) {
    if (!diagnostic.linkedStage)
        return diagnostic.message;
    const std::string_view stage = core::stageName(static_cast<core::Stage>(*diagnostic.linkedStage));
    return "Linking " + std::string(stage) + " stage: " + diagnostic.message;
}

std::string printable(std::string_view text) {
    std::string valid;
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
    std::string result;
    for (auto at = valid.begin(); at != valid.end();) {
        const uint32_t point = utf8::unchecked::next(at);
        const bool isControl = (point < ' ' && point != '\t') || (point >= 0x7F && point < 0xA0);
        utf8::unchecked::append(isControl ? '?' : point, std::back_inserter(result));
    }
    return result;
}

std::string renderClassic(Diagnostics diagnostics, bool showsColumns) {
    std::string out;
    int compileErrors = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
        const bool isError = diagnostic.severity == Severity::Error;
        std::string line = isError ? "ERROR: " : "WARNING: ";
        if (const std::optional<Location>& location = diagnostic.location)
            line += placeOf(*location) + (showsColumns ? ":" + std::to_string(location->column) : "") + ": ";
        out.append(printable(line + quotedMessage(diagnostic))).append("\n");
        compileErrors += isError && !diagnostic.linkedStage ? 1 : 0;
    }
    if (compileErrors > 0)
        out += "ERROR: " + std::to_string(compileErrors) + " compilation errors.  No code generated.\n\n";
    return out;
}

std::string renderGlslc(Diagnostics diagnostics, const RenderOptions& options) {
    std::string out;
    for (const Diagnostic& diagnostic : diagnostics) {
        std::string place(options.subject);
        if (const std::optional<Location>& location = diagnostic.location)
            place = location->file.empty() && location->stringNumber < 0
                        ? "<command line>:" + std::to_string(location->line)
                        : placeOf(*location);
        out += printable(place + ": " + std::string(severityName(diagnostic.severity)) + ": " +
                         quotedMessage(diagnostic));
        out += '\n';
    }
    if (!options.endsWithCounts)
        return out;
    const ptrdiff_t errors = std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
    return out + cli::describeCounts(std::ssize(diagnostics) - errors, errors);
}

} // namespace text

std::string render(const std::vector<Diagnostic>& diagnostics, const RenderOptions& options) {
    switch (options.format) {
    case DiagnosticFormat::Classic: return text::renderClassic(diagnostics, options.showsColumns);
    case DiagnosticFormat::Glslc: return text::renderGlslc(diagnostics, options);
    case DiagnosticFormat::Json: return text::renderJson(diagnostics);
    case DiagnosticFormat::Sarif: return text::renderSarif(diagnostics);
    case DiagnosticFormat::Rich: break;
    }
    return text::renderRich(diagnostics, options);
}

} // namespace shale
