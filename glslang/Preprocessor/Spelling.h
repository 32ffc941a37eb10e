// The preprocessor's own marks on tokens, and the way from a token back to text.
#pragma once

#include "glslang/Preprocessor/Token.h"

#include <string>

namespace shale::core::pp {

enum TokenFlag : uint8_t {
    AfterSpace = 1,
    StartsLine = 2,
    FromMacro = 4,
    NeverExpand = 8, // It named a macro that was being expanded (C 6.10.3.4).
    // In macro bodies only.
    Parameter = 16, // Its `length` is the parameter's index.
    Stringified = 32,
    PastedToNext = 64,
};

// What is wrong with a Stray token. Its `length` holds this, and its `name` the text.
enum class Fault : uint8_t { Character, UnterminatedLiteral, TooLong };

// Marks a name as checked for predefinition and returns true, if its spelling alone rules that out.
bool settleOrdinaryName(Name& name);

// Whether a token is known to reach the parser as it is, with no expansion, directive or message.
inline bool isInert(const Token& token) {
    if (token.is(TokenKind::Identifier))
        return !token.name->macro && (token.name->checkedForPredefinition || settleOrdinaryName(*token.name));
    return !token.is(TokenKind::Hash) && !token.is(TokenKind::HashHash) && !token.is(TokenKind::Stray);
}

void appendSpelling(std::string& out, const Token& token);
bool haveSameSpelling(const Token& left, const Token& right);

} // namespace shale::core::pp
