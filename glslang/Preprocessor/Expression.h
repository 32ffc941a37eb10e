// The integer expressions of '#if' and '#line'.
#pragma once

#include "glslang/Preprocessor/Expander.h"

namespace shale::core::pp {

// Reads from the expander, inside a directive. GLSL computes in 32 bits and C in 64; both wrap.
class ExpressionReader {
public:
    ExpressionReader(const Environment& environment, MacroTable& macros, Expander& expander)
        : env_(environment), macros_(macros), expander_(expander), token_(expander.next()) {}

    // Nothing if the expression is malformed, which has then been reported.
    std::optional<int64_t> read();
    // The first token that is not part of an expression read so far.
    const Token& following() const { return token_; }

private:
    // `evaluated` is false in an operand that '&&', '||' or '?:' has made irrelevant.
    int64_t readConditional(bool evaluated);
    int64_t readBinary(int lowestRank, bool evaluated);
    int64_t readUnary(bool evaluated);
    int64_t readPrimary(bool evaluated);
    int64_t readDefined();
    int64_t readInteger();
    int64_t valueOfUndefined(bool evaluated) const;
    int64_t apply(const Token& op, int64_t left, int64_t right, bool evaluated) const;
    int64_t wrap(uint64_t value) const;

    bool accept(TokenKind kind);
    bool isTooDeep();
    int64_t failExpecting(std::string_view what);

    const Environment& env_;
    MacroTable& macros_;
    Expander& expander_;
    Token token_;
    uint32_t depth_ = 0;
    bool failed_ = false;
};

} // namespace shale::core::pp
