// Turns the preprocessor's tokens into the grammar's, and finds the place to go on from after a syntax error.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"
#include "glslang/Preprocessor/Preprocessor.h"

#include <optional>

namespace shale::core::glsl {

class Lexer {
public:
    Lexer(Unit& unit, Preprocessor& preprocessor) : unit_(unit), preprocessor_(preprocessor) {}

    int next(ParserValue& value, SourceLoc& loc);
    SourceLoc lastLocation() const;

    // Remembers a name being declared, so that it is declared even if the rest of its statement is malformed.
    Declarator* track(Declarator* declarator) {
        declared_ = *declarator;
        return declarator;
    }

    // `wanted` may be empty.
    void reportSyntaxError(Text wanted);
    void reportTooDeep();
    // Drops the rest of the malformed statement, member or declaration. `holdsToken` says that the parser has
    // not used the current token. False if there is nothing more to parse.
    bool skipConstruct(bool holdsToken);

private:
    void advance();
    const Token& peek();
    void putBack();
    int classifyWord(ParserValue& value);
    int classifyUnknownWord(ParserValue& value);
    int keywordToken(const Meaning& meaning, ParserValue& value) const;
    int typeToken(const TypeName& row, ParserValue& value);
    bool followsType() const;
    bool constructGoesOn(bool closedBody);
    void declareAbandonedName();

    Unit& unit_;
    Preprocessor& preprocessor_;
    Token current_;
    Token previous_;
    ArenaVector<Token> pending_; // A stack of tokens that were peeked at or put back.
    int lastKind_ = 0;
    uint32_t braces_ = 0;
    size_t framesAtPutBack_ = SIZE_MAX;
    uint32_t parentheses_ = 0;
    bool isInForHeader_ = false;
    Declarator declared_;
    SourceLoc lastError_;
};

} // namespace shale::core::glsl
