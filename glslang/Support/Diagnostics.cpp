// Formats and stores diagnostics, within the limits on their number and size.
#include "glslang/Support/Diagnostics.h"

#include "glslang/Support/Limits.h"
#include "glslang/Support/Name.h"

#include <algorithm>

namespace shale::core {

Diagnostics::Diagnostics() : errorLimit_(limits::Errors) {}
Diagnostics::~Diagnostics() = default;

Diagnostics::Argument::Argument(const Name* value) : text(textOf(value)) {}

std::string Diagnostics::spell(const Type* type) const {
    std::string text;
    spellType_(text, type);
    return text;
}

void Diagnostics::rollBack(Checkpoint checkpoint) {
    reported_.resize(checkpoint.reported);
    marked_ = std::min(marked_, checkpoint.reported);
    errorCount_ = checkpoint.errors;
    warningCount_ = checkpoint.warnings;
    keptLast_ = false;
}

void Diagnostics::markRange(const SourceManager& sources, SourceRange range) {
    const SourceRange written{sources.written(range.first), sources.written(range.last)};
    const bool isInOneFile = range && sources.fileOf(written.first) == sources.fileOf(written.last);
    for (; marked_ < reported_.size(); ++marked_) {
        const uint32_t offset = sources.written(reported_[marked_].loc).offset;
        if (isInOneFile && written.first.offset <= offset && offset <= written.last.offset)
            reported_[marked_].range = written;
    }
    awaitsRange_ = false;
}

std::optional<Severity> Diagnostics::severityOf(Category category) const {
    switch (category) {
    case Category::Note: return Severity::Note;
    case Category::Warning: return Severity::Warning;
    case Category::Pedantic: return policy_.pedantic;
    case Category::Lint: return policy_.lint;
    case Category::Error: break;
    }
    return Severity::Error;
}

bool Diagnostics::admit(Severity severity) {
    switch (severity) {
    case Severity::Note: return keptLast_ && reported_.back().notes.size() < limits::NotesPerDiagnostic;
    case Severity::Warning: keptLast_ = ++warningCount_ <= limits::Warnings && !shouldStop(); break;
    case Severity::Error: keptLast_ = ++errorCount_ <= errorLimit_; break;
    }
    return keptLast_;
}

void Diagnostics::add(Category category, const char* id, const char* format, SourceLoc loc,
                      std::initializer_list<Argument> arguments) {
    const std::optional<Severity> severity = severityOf(category);
    if (!severity)
        keptLast_ = false;
    if (!severity || !admit(*severity))
        return;
    Diagnostic diagnostic;
    diagnostic.severity = *severity;
    diagnostic.id = id;
    diagnostic.loc = loc;
    std::string_view rest = format;
    for (const Argument& argument : arguments) {
        std::string text = argument.type ? spell(argument.type) : std::string(argument.text);
        if (argument.isNumber)
            text = std::to_string(argument.number);
        if (text.size() > limits::DiagnosticArgumentLength)
            text.replace(limits::DiagnosticArgumentLength, std::string::npos, "...");
        const size_t hole = rest.find("{}");
        diagnostic.message.append(rest.substr(0, hole)).append(text);
        rest.remove_prefix(hole + 2);
        diagnostic.arguments.push_back(std::move(text));
    }
    diagnostic.message.append(rest);
    awaitsRange_ = true;
    (severity == Severity::Note ? reported_.back().notes : reported_).push_back(std::move(diagnostic));
}

} // namespace shale::core
