// Macro expansion with C's rules for rescanning, '#' and '##' (C 6.10.3).
#pragma once

#include "glslang/Preprocessor/Macros.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Limits.h"

#include <forward_list>
#include <utility>

namespace shale::core::pp {

// Where tokens come from when no expansion is under way.
class TokenSource {
public:
    virtual void readSourceToken(Token& token) = 0;
    virtual bool sourceContinuesWithLeftParen() = 0;
    virtual bool canInclude(std::string_view header, bool angled) = 0;

protected:
    ~TokenSource() = default;
};

// Expansions under way are an explicit stack, so a chain of macros costs no native stack. Only calls inside
// the arguments of calls recurse, and their depth is limited.
class Expander {
public:
    Expander(const Environment& environment, MacroTable& macros, TokenSource& source)
        : env_(environment), macros_(macros), source_(source) {}

    Token next() {
        Token token;
        read(token);
        return token;
    }
    // As with the scanner, a token is made where it will stay.
    void read(Token& token) {
        do
            readUnexpanded(token);
        while (expand(token));
    }
    void readUnexpanded(Token& token) {
        if (env_.diagnostics.shouldStop()) {
            token = {};
        } else if (expansions_.empty()) {
            spaceBeforeCall_ = 0;
            source_.readSourceToken(token);
        } else if (expansions_.back().isSpent()) {
            readAfterExpansion(token);
        } else {
            expansions_.back().take(token, std::exchange(spaceBeforeCall_, 0));
        }
    }
    // From the innermost expansion, which must exist. Returns how many it took.
    size_t takeInertTokens(std::span<Token> out);

    // If `token` calls a macro, reads the arguments, starts the expansion and returns true.
    bool expand(const Token& token) {
        Macro* macro = token.is(TokenKind::Identifier) ? macros_.find(token) : nullptr;
        return macro && (token.flags & NeverExpand) == 0 && start(token, *macro);
    }

    bool isIdle() const { return expansions_.empty(); }
    // Drops what is left of all expansions.
    void abandon();
    // The last token of the newest call that was written in the source.
    SourceLoc callEnd() const { return callEnd_; }

private:
    using Tokens = SmallVector<Token>;

    struct Expansion {
        const Token* next;
        const Token* end;
        Macro* macro;    // Null for an argument being expanded by itself; reading does not pass its end.
        SourceLoc loc;   // If set, it replaces the tokens' own.
        Tokens* storage; // Null when the tokens live elsewhere.

        bool isSpent() const { return next == end; }
        void take(Token& token, uint8_t space) {
            token = *next++;
            token.flags |= FromMacro | space;
            if (loc)
                token.loc = loc;
            if (token.is(TokenKind::Identifier) && token.name->macro && token.name->macro->isExpanding)
                token.flags |= NeverExpand;
        }
    };

    // An argument's place in the tokens as written, and in the tokens after expansion.
    struct Argument {
        uint32_t begin = 0;
        uint32_t end = 0;
        uint32_t expandedBegin = 0;
        uint32_t expandedEnd = 0;
        bool isExpanded = false;
    };

    struct Call {
        Token name;
        Macro& macro;
        size_t firstArgument; // In arguments_.
        Tokens& written;
        Tokens& expanded;
    };

    SHALE_NOINLINE void readAfterExpansion(Token& token);
    bool start(const Token& name, Macro& macro);
    SourceLoc locationOfBody(const Token& name, const Macro& macro) const;
    bool continuesWithLeftParen();
    void push(const Token& name, Macro& macro, Tokens& tokens);
    void pop();
    void appendInertTokens(Tokens& out);
    // Every token that is copied or produced is counted, which bounds time and memory alike.
    bool spend(SourceLoc loc, size_t tokens) {
        spentOnCall_ += tokens;
        spentInAll_ += tokens;
        if (spentOnCall_ > limits::TokensPerMacroCall || spentInAll_ > limits::ExpandedTokens) [[unlikely]]
            reportTooLarge(loc);
        return !env_.diagnostics.shouldStop();
    }
    void reportTooLarge(SourceLoc loc) const;
    Token dynamicValue(const Token& name, const Macro& macro);
    Tokens& answer(Call& call);

    bool readArguments(Call& call);
    bool readToClosingParenthesis(Call& call);
    void splitArguments(const Call& call, bool bracesGroup);
    std::span<const Token> writtenArgument(const Call& call, size_t index) const;
    std::span<const Token> expandedArgument(Call& call, size_t index);
    void expandArgument(Call& call, size_t index);

    Tokens& substitute(Call& call);
    void appendArgument(Call& call, const Token& operand, bool isPasted, Tokens& out);
    Token stringify(std::span<const Token> tokens) const;
    void paste(Tokens& tokens, size_t right, SourceLoc loc);
    void checkPasting(const Token& name, const Macro& macro) const;

    Tokens& takeBuffer();
    void recycle(Tokens& buffer) { spareBuffers_.push(&buffer); }

    const Environment& env_;
    MacroTable& macros_;
    TokenSource& source_;
    SmallVector<Expansion> expansions_;
    SmallVector<Argument> arguments_; // Of all calls under way.
    std::forward_list<Tokens> buffers_;
    SmallVector<Tokens*> spareBuffers_;
    SourceLoc callEnd_;
    uint8_t spaceBeforeCall_ = 0;
    uint32_t argumentDepth_ = 0;
    size_t spentOnCall_ = 0;
    size_t spentInAll_ = 0;
    int64_t counter_ = 0; // The next value of __COUNTER__.
};

} // namespace shale::core::pp
