// Diagnostics as typed data. The folder Catalogue lists them all, by topic. Their arguments are checked when
// Shale is compiled, and formatted only when something is reported.
#pragma once

#include "glslang/Support/Compiler.h"
#include "glslang/Support/Source.h"

#include <initializer_list>
#include <optional>
#include <string>

namespace shale::core {

struct Name;
struct Type;

enum class Severity : uint8_t { Note, Warning, Error };

// Decides the severity, together with the DiagnosticPolicy.
enum class Category : uint8_t {
    Note,
    Warning,
    Error,
    Pedantic, // Breaks the specification, yet has one clear meaning and compiles to a valid module.
    Lint,     // Is legal, but probably a mistake.
};

// A category without a severity is not reported.
struct DiagnosticPolicy {
    std::optional<Severity> pedantic;
    std::optional<Severity> lint;
};

// Is never defined, so that a call ends constant evaluation with this name in the compiler's message.
void formatDoesNotMatchArguments();

// `id` is stable and kebab-case; several wordings of one mistake share it. Each "{}" in `format` takes the
// next argument.
template <Category Level, class... Args>
struct DiagnosticKind {
    consteval DiagnosticKind(const char* stableId, const char* wording) : id(stableId), format(wording) {
        size_t holes = 0;
        for (const char* at = wording; *at; ++at)
            holes += at[0] == '{' && at[1] == '}' ? 1 : 0;
        if (holes != sizeof...(Args))
            formatDoesNotMatchArguments();
    }

    const char* id;
    const char* format;
};

using Text = std::string_view;

// An argument is Text, int64_t, const Name* or const Type*.
template <class... Args>
using Error = DiagnosticKind<Category::Error, Args...>;
template <class... Args>
using Warning = DiagnosticKind<Category::Warning, Args...>;
template <class... Args>
using Note = DiagnosticKind<Category::Note, Args...>;
template <class... Args>
using Pedantic = DiagnosticKind<Category::Pedantic, Args...>;
template <class... Args>
using Lint = DiagnosticKind<Category::Lint, Args...>;

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string_view id;
    SourceLoc loc;     // The token to point at. Link errors may have none.
    SourceRange range; // The construct around it, as written outside any macro; empty if that token is all.
    std::vector<std::string> arguments;
    std::string message;
    std::vector<Diagnostic> notes;
};

class Diagnostics {
public:
    using TypeSpeller = void (*)(std::string& out, const Type* type);

    // A note attaches to the error or warning reported just before it.
    template <Category Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) {
        add(Level, kind.id, kind.format, loc, {Argument(args)...});
    }

    void setPolicy(DiagnosticPolicy policy) { policy_ = policy; }
    const DiagnosticPolicy& policy() const { return policy_; }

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

    // A check knows one token to point at, and only the parser knows the construct around it. So a parser
    // calls markRange as it finishes a construct, if awaitsRange. What has been reported since the last call
    // and lies inside gets that range, which is thus the innermost.
    bool awaitsRange() const { return awaitsRange_; }
    void markRange(const SourceManager& sources, SourceRange range);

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
    SHALE_COLD void add(Category category, const char* id, const char* format, SourceLoc loc,
                        std::initializer_list<Argument> arguments);
    std::optional<Severity> severityOf(Category category) const;
    bool admit(Severity severity);

    std::vector<Diagnostic> reported_;
    DiagnosticPolicy policy_;
    TypeSpeller spellType_ = nullptr;
    uint32_t errorCount_ = 0;
    uint32_t warningCount_ = 0;
    uint32_t errorLimit_;
    size_t marked_ = 0; // How many of those reported markRange has seen.
    bool awaitsRange_ = false;
    bool keptLast_ = false;
};

} // namespace shale::core
