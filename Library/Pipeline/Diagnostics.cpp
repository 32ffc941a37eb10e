// Decodes locations, adds the macro and include chains, and applies the warning options.
#include "Library/Pipeline/Diagnostics.h"

#include "glslang/Support/Catalogue/Pipeline.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::pipeline {
namespace {

// A byte that continues a character adds nothing, and a character of four bytes is a surrogate pair.
int utf16Length(std::string_view text) {
    int length = 0;
    for (const char c : text)
        length += ((c & 0xC0) != 0x80 ? 1 : 0) + ((c & 0xF8) == 0xF0 ? 1 : 0);
    return length;
}

Position positionOf(const core::SourcePosition& position, size_t bytesFurther = 0) {
    const size_t before = static_cast<size_t>(position.column - 1) + bytesFurther;
    const auto lineStart = static_cast<size_t>(position.lineText.data() - position.file->text.data());
    return {position.line, static_cast<int>(before) + 1, utf16Length(position.lineText.substr(0, before)) + 1,
            static_cast<uint32_t>(lineStart + before)};
}

std::optional<Location> locate(const core::SourceManager& sources, const core::Diagnostic& reported) {
    const core::SourceLoc loc = reported.loc;
    const core::SourceRange range = reported.range ? reported.range : core::SourceRange{loc, loc};
    constexpr int Margin = 120;
    const core::SourcePosition position = sources.decode(loc);
    if (!position.file)
        return std::nullopt;
    const int firstColumn = position.column > 2 * Margin ? position.column - Margin : 1;
    const std::string_view line =
        position.lineText.substr(static_cast<size_t>(firstColumn - 1), size_t{3} * Margin);
    return Location{std::string(position.name),
                    position.stringNumber,
                    position.line,
                    position.column,
                    std::string(sources.spellingAt(loc)),
                    std::string(line),
                    firstColumn,
                    positionOf(position).utf16Column,
                    positionOf(sources.decode(range.first)),
                    positionOf(sources.decode(range.last), sources.spellingAt(range.last).size()),
                    std::string(position.file->name),
                    positionOf(position).offset};
}

Diagnostic convert(const core::SourceManager& sources, const core::Diagnostic& reported) {
    Diagnostic diagnostic{static_cast<Severity>(reported.severity), std::string(reported.id),
                          reported.message, reported.arguments, locate(sources, reported)};
    for (const core::Diagnostic& note : reported.notes)
        diagnostic.notes.push_back(convert(sources, note));
    return diagnostic;
}

void addOriginNotes(core::Context& context, const core::Diagnostic& reported, Diagnostic& diagnostic) {
    core::Diagnostics origins;
    origins.report(reported.loc, diag::BadOption, "");
    const core::MacroExpansion* expansion = context.sources.expansionAt(reported.loc);
    for (uint32_t i = 0; expansion && i < core::limits::MacrosPerDiagnostic; ++i) {
        origins.report(expansion->definition, diag::ExpandedFrom,
                       context.sources.spellingAt(expansion->definition));
        expansion = context.sources.expansionAt(expansion->call);
    }
    for (const core::SourceFile* file = context.sources.fileOf(reported.loc); file->includedFrom;
         file = context.sources.fileOf(file->includedFrom))
        origins.report(file->includedFrom, diag::IncludedFrom);
    const auto carriers = origins.all();
    for (const core::Diagnostic& note : carriers.front().notes)
        diagnostic.notes.push_back(convert(context.sources, note));
}

using Grade = core::WarningPragmas::Grade;

// A pragma overrules the options that name a warning, but not the one that silences them all.
Grade gradeOf(const core::Context& context, const core::Diagnostic& reported, const Options& options) {
    if (reported.severity != core::Severity::Warning)
        return Grade::Error;
    if (options.suppressesWarnings)
        return Grade::Ignored;
    const Grade asked = context.warningPragmas.gradeAt(context.sources, reported.loc, reported.id);
    if (asked != Grade::AsByOptions)
        return asked;
    return std::ranges::count(options.disabledWarnings, reported.id) != 0 ? Grade::Ignored : Grade::Warning;
}

bool isGradedAsError(std::string_view id, const Options& options) {
    const auto& grades = options.warningGrades;
    const auto last =
        std::find_if(grades.rbegin(), grades.rend(), [id](const auto& grade) { return grade.id == id; });
    return last == grades.rend() ? options.warningsAreErrors : last->isError;
}

bool areOnOneLine(const Diagnostic& left, const Diagnostic& right) {
    return left.location && right.location && left.location->line == right.location->line &&
           left.location->file == right.location->file;
}

} // namespace

core::DiagnosticPolicy policyFor(const Options& options, const core::Target& target) {
    core::DiagnosticPolicy policy;
    if (!target.isSpirv())
        policy.pedantic = options.relaxedErrors ? core::Severity::Warning : core::Severity::Error;
    else if (options.isPedantic)
        policy.pedantic = core::Severity::Warning;
    if (options.warnsOfLikelyMistakes)
        policy.lint = core::Severity::Warning;
    return policy;
}

bool drainDiagnostics(core::Context& context, const Options& options, std::optional<Stage> linkedStage,
                      Log& log) {
    std::optional<size_t> firstError;
    for (const core::Diagnostic& reported : context.diagnostics.all()) {
        const Grade grade = gradeOf(context, reported, options);
        if (grade == Grade::Ignored)
            continue;
        Diagnostic diagnostic = convert(context.sources, reported);
        if (firstError && options.stopsAtFirstError && !linkedStage &&
            !areOnOneLine(log[*firstError], diagnostic))
            break;
        diagnostic.linkedStage = linkedStage;
        if (grade == Grade::Error || isGradedAsError(reported.id, options))
            diagnostic.severity = Severity::Error;
        if (diagnostic.location)
            addOriginNotes(context, reported, diagnostic);
        if (diagnostic.severity == Severity::Error && !firstError)
            firstError = log.size();
        log.push_back(std::move(diagnostic));
    }
    const bool succeeded = !firstError && !context.diagnostics.hasErrors();
    context.diagnostics.rollBack({});
    context.diagnostics.setErrorLimit(core::limits::Errors);
    return succeeded;
}

void reportOutOfMemory(Log& log) noexcept {
    try {
        log.push_back({Severity::Error, diag::OutOfMemory.id, diag::OutOfMemory.format});
    } catch (const std::bad_alloc&) {
        log.clear();
    }
}

} // namespace shale::pipeline
