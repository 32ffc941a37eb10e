// The preprocessed tokens of a unit in one buffer, so that any stretch of them can be read again.
#pragma once

#include "glslang/Preprocessor/Token.h"
#include "hlsl/Entities.h"

#include <algorithm>

namespace shale::core::hlsl {

class TokenStream {
public:
    // '>>' is stored as two '>', since it may close two template argument lists. The last token is End.
    void append(Token token) {
        token.flags = 0;
        if (token.is(TokenKind::ShiftRight)) {
            token.kind = TokenKind::Greater;
            tokens_.push_back(token);
            tokens_.back().flags = JoinedToNext;
        }
        tokens_.push_back(token);
    }
    // Growing would touch twice the memory, and room that stays unused is never touched.
    void reserveFor(size_t sourceBytes) { tokens_.reserve(sourceBytes / 2); }
    // '#pragma pack_matrix' takes effect with the next token appended.
    void setMatrixOrder(MatrixOrder order) { orders_.push_back({size(), order}); }
    MatrixOrder matrixOrder() const;

    const Token& peek() const { return tokens_[position_]; }
    const Token& peek(uint32_t ahead) const { return at(position_ + ahead); }
    const Token& at(uint32_t position) const { return tokens_[std::min(position, size() - 1)]; }
    bool isAtShiftRight() const { return peek().is(TokenKind::Greater) && peek().flags == JoinedToNext; }

    const Token& take() {
        const Token& token = peek();
        position_ += token.is(TokenKind::End) ? 0 : 1;
        return token;
    }
    uint32_t position() const { return position_; }
    const uint32_t* cursor() const { return &position_; }
    void seek(uint32_t position) { position_ = std::min(position, size() - 1); }

    // The position after the bracket that closes the one at `open`, or that of End. '<' counts as a bracket
    // only at `open` and directly inside it.
    uint32_t afterBrackets(uint32_t open) const;
    // The first position from `from` on, outside brackets of all four kinds, of a ',' or a closing bracket.
    uint32_t endOfListItem(uint32_t from) const;

private:
    static constexpr uint8_t JoinedToNext = 1;
    struct OrderChange {
        uint32_t position;
        MatrixOrder order;
    };

    uint32_t size() const { return static_cast<uint32_t>(tokens_.size()); }

    std::vector<Token> tokens_;
    std::vector<OrderChange> orders_;
    uint32_t position_ = 0;
};

bool isOpeningBracket(TokenKind kind);
bool isClosingBracket(TokenKind kind);

} // namespace shale::core::hlsl
