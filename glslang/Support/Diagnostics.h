// Diagnostics as typed data. Each layer keeps a catalogue of Error, Warning and Note constants; arguments
// are checked when Shale is compiled and formatted only when something is reported.
#pragma once

#include "glslang/Support/Source.h"

#include <initializer_list>
#include <string>

namespace shale::core {

struct Name;
struct Type;

enum class Severity : uint8_t { Note, Warning, Error };

// `id` is stable and kebab-case. Each "{}" in `format` takes the next argument.
template <Severity Level, class... Args>
struct DiagnosticKind {
    const char* id;
    const char* format;
};

// An argument is std::string_view, int64_t, const Name* or const Type*.
template <class... Args>
using Error = DiagnosticKind<Severity::Error, Args...>;
template <class... Args>
using Warning = DiagnosticKind<Severity::Warning, Args...>;
template <class... Args>
using Note = DiagnosticKind<Severity::Note, Args...>;

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string_view id;
    // The range is the token written here; see SourceManager::spellingAt. Link errors may have no location.
    SourceLoc loc;
    std::vector<std::string> arguments;
    std::string message;
    std::vector<Diagnostic> notes;
};

class Diagnostics {
public:
    using TypeSpeller = void (*)(std::string& out, const Type* type);

    // A note attaches to the error or warning reported just before it.
    template <Severity Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) {
        add(Level, kind.id, kind.format, loc, {Argument(args)...});
    }

    // Each front end spells types in its own language's words.
    void setTypeSpeller(TypeSpeller speller) { spellType_ = speller; }
    std::string spell(const Type* type) const;

    // Errors after the first `limit` are counted but not kept.
    void setErrorLimit(uint32_t limit) { errorLimit_ = limit; }
    // Parsers stop at their next recovery point once this is true.
    bool shouldStop() const { return errorCount_ >= errorLimit_; }

    uint32_t errorCount() const { return errorCount_; }
    bool hasErrors() const { return errorCount_ != 0; }
    std::span<const Diagnostic> all() const { return reported_; }

    // For a parser that tries one reading and then takes it back.
    struct Checkpoint {
        size_t reported;
        uint32_t errors;
        uint32_t warnings;
    };
    Checkpoint checkpoint() const { return {reported_.size(), errorCount_, warningCount_}; }
    void rollBack(Checkpoint checkpoint);

    Diagnostics();
    Diagnostics(const Diagnostics&) = delete;
    Diagnostics& operator=(const Diagnostics&) = delete;
    ~Diagnostics();

private:
    struct Argument {
        explicit Argument(std::string_view value) : text(value) {}
        explicit Argument(const Name* value);
        explicit Argument(const Type* value) : type(value) {}
        explicit Argument(int64_t value) : number(value), isNumber(true) {}

        std::string_view text;
        const Type* type = nullptr;
        int64_t number = 0;
        bool isNumber = false;
    };

    // Cold, so that the code that leads to a report is kept off the pages that a clean compile touches.
    [[gnu::cold]] void add(Severity severity, const char* id, const char* format, SourceLoc loc,
                           std::initializer_list<Argument> arguments);
    bool admit(Severity severity);

    std::vector<Diagnostic> reported_;
    TypeSpeller spellType_ = nullptr;
    uint32_t errorCount_ = 0;
    uint32_t warningCount_ = 0;
    uint32_t errorLimit_;
    bool keptLast_ = false;
};

} // namespace shale::core
