// One file's tokens as they are written, with no macro expanded and nothing skipped. They answer what is a
// matter of text: where a declaration begins and ends, and what stands around the cursor.
#pragma once

#include "glslang/Preprocessor/Token.h"

#include <shale/Index.h>

namespace shale::indexing {

using core::TokenKind;

struct WrittenToken {
    TokenKind kind = TokenKind::End;
    bool startsDirective = false;
    bool isInDirective = false;
    uint32_t begin = 0;
    uint32_t end = 0;
};

class Outline {
public:
    // `text` is decoded, and outlives the outline.
    Outline(std::string_view text, Language language);

    std::span<const WrittenToken> tokens() const { return tokens_; }
    std::string_view spelling(size_t token) const;
    // The first token that begins at the offset or later.
    size_t find(uint32_t offset) const;
    bool isInDirective(uint32_t offset) const;
    // The '#' of the directive that the token is in.
    size_t directiveOf(size_t token) const;
    // The bracket that is open before the token, within its statement. Adds the commas since to `commas`.
    std::optional<size_t> openBracket(size_t token, uint32_t& commas) const;

    // The declaration around a name, and the call of a macro that starts with one.
    TextRange declarationAround(TextRange name, SymbolKind kind) const;
    TextRange withArguments(TextRange name) const;
    // Without its slashes and stars.
    std::string commentFor(TextRange declaration) const;

private:
    size_t firstOfDeclaration(size_t name, bool isListItem) const;
    size_t lastOfDeclaration(size_t name, bool isListItem, bool endsWithBody) const;

    std::string_view text_;
    std::vector<WrittenToken> tokens_;
};

inline bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

} // namespace shale::indexing
