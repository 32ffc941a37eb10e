// Turns the preprocessor's tokens into the grammar's, and finds the place to go on from after a syntax error.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"
#include "glslang/GLSL/Parser/Terminals.h"
#include "glslang/Preprocessor/Preprocessor.h"
#include "glslang/Support/Compiler.h"

namespace shale::core::glsl {

// What the parser could have taken in place of a token.
struct Expectation {
    std::string description; // May be empty.
    bool isName = false;
    bool includesSemicolon = false;
};

class Lexer {
public:
    Lexer(Unit& unit, Preprocessor& preprocessor) : unit_(unit), preprocessor_(preprocessor) {}
    Lexer(const Lexer&) = delete;
    Lexer& operator=(const Lexer&) = delete;

    // Goes on to the next token, and returns the grammar's symbol for it.
    SHALE_ALWAYS_INLINE int next() {
        const Token& token = advance();
        if (!token.is(TokenKind::Identifier))
            return countNesting(token).symbol;
        // Most words are fields, or variables whose names mean nothing to the language.
        const Name* name = token.name;
        const bool isOrdinary =
            previous().is(TokenKind::Dot) ||
            (name->word == WordTable::NoWord && name->symbol && name->symbol->kind != Symbol::Kind::Type);
        return lastWord_ = isOrdinary ? TOKEN_IDENTIFIER : classifyWord();
    }
    // Sets an entry's value and location to those of that token. Every load is from one earlier store,
    // because the processor stalls on one that spans several.
    SHALE_ALWAYS_INLINE void shift(int symbol, ParserEntry& entry) const {
        entry.loc = current().loc;
        if (symbol >= TOKEN_BUILT_IN_TYPE && symbol <= TOKEN_JUMP)
            entry.value.word = {current().name, meaning_};
        else
            entry.value.token = current();
    }
    // The parser looks for an 'else' before it ends an 'if', and with it perhaps the loop around it. A name
    // that it read then may have another meaning outside that loop's scope.
    void reclassify(int& symbol) {
        if (symbol == TOKEN_IDENTIFIER || symbol == TOKEN_TYPE_NAME) {
            const Symbol* meaning = current().name->symbol;
            symbol = lastWord_ =
                meaning && meaning->kind == Symbol::Kind::Type ? TOKEN_TYPE_NAME : TOKEN_IDENTIFIER;
        }
    }
    SourceLoc lastLocation() const;
    // Of the last token that the parser has shifted. `holdsToken` says that it has read another since.
    SourceLoc lastShifted(bool holdsToken) const { return holdsToken ? previous().loc : current().loc; }

    // Remembers a name being declared, so that it is declared even if the rest of its statement is malformed.
    Declarator* track(Declarator* declarator) {
        declared_ = *declarator;
        return declarator;
    }
    void forgetDeclarator() { declared_.name = nullptr; }
    // Inside one, a ';' does not end the malformed statement.
    void setInForHeader(bool isInside) { isInForHeader_ = isInside; }

    void reportSyntaxError(const Expectation& expected);
    void reportTooDeep();
    // Drops the rest of the malformed statement, member or declaration. `holdsToken` says that the parser has
    // not used the current token. False if there is nothing more to parse.
    bool skipConstruct(bool holdsToken);

private:
    static constexpr size_t Remembered = 2; // The current token and the one before it.

    // What the tables said of a word.
    struct KnownWord {
        const Name* name = nullptr;
        WordMeaning meaning{};
        uint32_t extensionChanges = 0;
        int symbol = 0; // TOKEN_IDENTIFIER if it is neither a type nor a keyword here.
    };

    const Token& advance() {
        if (next_ == end_) [[unlikely]]
            refill();
        return *next_++;
    }
    const Terminal& countNesting(const Token& token) {
        const Terminal& terminal = terminalOf(token.kind);
        parentheses_ += terminal.parentheses;
        braces_ += terminal.braces;
        return terminal;
    }
    // Like what `advance` returns, these last until the next call of it or of `peek`.
    const Token& current() const { return next_[-1]; }
    const Token& previous() const { return next_[-2]; }
    const Token& peek();
    void refill();
    void skipToken();
    void repairNesting();
    int wordBefore() const;
    int classifyWord();
    int lookUpWord(KnownWord& known);
    int classifyName();
    int classifyUnknownWord();
    int keywordToken(const Meaning& meaning);
    int typeToken(const TypeName& row);
    bool followsType() const;
    bool constructGoesOn(bool closedBody);
    void declareAbandonedName();

    Unit& unit_;
    Preprocessor& preprocessor_;
    // The tokens that were read ahead, behind the last ones that were taken.
    std::array<Token, Remembered + 64> window_;
    const Token* next_ = &window_[Remembered];
    const Token* end_ = next_;
    int lastWord_ = 0;
    WordMeaning meaning_{};
    std::array<KnownWord, 64> knownWords_;
    int braces_ = 0;
    int parentheses_ = 0;
    bool isInForHeader_ = false;
    // The closing brace that the parser was given a second time, while it is in the window.
    const Token* putBack_ = nullptr;
    size_t framesAtPutBack_ = 0;
    Declarator declared_;
    SourceLoc lastError_;
};

} // namespace shale::core::glsl
