// Macro definitions. The current one hangs off its Name, so that finding it costs one load.
#pragma once

#include "glslang/Preprocessor/Environment.h"
#include "glslang/Preprocessor/Scanner.h"
#include <optional>

namespace shale::core {

struct Macro {
    enum class Kind : uint8_t { Object, Function, Line, File, Counter };
    // What a predefined function asks about its argument.
    enum class Query : uint8_t { None, Include, Feature };

    Kind kind = Kind::Object;
    Query query = Query::None;
    bool isVariadic = false;
    bool hasPaste = false;
    bool hasMisplacedPaste = false; // A fault only if the macro is used.
    bool isExpanding = false;
    SourceLoc loc; // Nowhere for a predefined macro.
    std::span<Name*> parameters;
    // '#' and '##' are not in it: they have become flags of their operands.
    std::span<Token> body;
    // Of a macro with __VA_OPT__: the body for a call without variable arguments.
    std::optional<std::span<Token>> shortBody;
};

namespace pp {

class MacroTable {
public:
    explicit MacroTable(const Environment& environment) : env_(environment) {}

    Macro* find(const Token& identifier) {
        if (!identifier.name->checkedForPredefinition) [[unlikely]]
            meet(identifier);
        return identifier.name->macro;
    }
    // The same for a name that a directive asks about, which an index counts as a use.
    Macro* findMentioned(const Token& identifier);
    void recordUse(const Token& name, const Macro* macro) const;

    // Reads the parameters and the body that follow `name` in a '#define'.
    void define(const Token& name, Scanner& scanner);
    void undefine(const Token& name);

    Token makeNumber(int64_t value) const;

private:
    void meet(const Token& identifier);
    Macro* predefinition(Name* name) const;
    bool mayChange(const Token& name, bool defines) const;
    bool readParameters(Scanner& scanner, Macro& macro);
    void readBody(Scanner& scanner, Macro& macro);
    void markParameter(Token& token) const;
    void notePaste(const Token& paste, Scanner& scanner, Macro& macro);
    void checkRedefinition(const Token& name, const Macro& old, const Macro& macro) const;

    const Environment& env_;
    SmallVector<Name*> parameters_;
    SmallVector<Token> body_;
};

} // namespace pp
} // namespace shale::core
