// The preprocessed tokens of a unit in one buffer, so that any stretch of them can be read again.
#pragma once

#include "glslang/Preprocessor/Token.h"
#include "glslang/Support/SmallVector.h"
#include "hlsl/Entities.h"

#include <algorithm>

namespace shale::core::hlsl {

class TokenStream {
public:
    // '>>' is stored as two '>', since it may close two template argument lists. The last token is End.
    void append(const Token& token) {
        Token& stored = *tokens_.extend(1) = token;
        stored.flags = 0;
        if (token.is(TokenKind::ShiftRight)) [[unlikely]] {
            stored = {.kind = TokenKind::Greater, .flags = JoinedToNext, .loc = token.loc};
            tokens_.push({.kind = TokenKind::Greater, .loc = token.loc});
        }
    }
    // Growing would touch twice the memory, and room that stays unused is never touched.
    void reserveFor(size_t sourceBytes) { tokens_.reserveMore(sourceBytes / 2); }
    // '#pragma pack_matrix' takes effect with the next token appended.
    void setMatrixOrder(MatrixOrder order) { orders_.push_back({size(), order}); }
    void setDefaultMatrixOrder(MatrixOrder order) { defaultOrder_ = order; }
    // Inherit above the first pragma.
    MatrixOrder matrixOrderOfPragma() const;
    MatrixOrder matrixOrder() const;

    // Reading starts with a seek.
    const Token& peek() const { return *current_; }
    const Token& peek(uint32_t ahead) const { return at(position_ + ahead); }
    const Token& at(uint32_t position) const { return tokens_[std::min(position, size() - 1)]; }
    bool isAtShiftRight() const { return peek().is(TokenKind::Greater) && peek().flags == JoinedToNext; }

    const Token& take() {
        const Token& token = peek();
        if (!token.is(TokenKind::End)) [[likely]] {
            ++position_;
            ++current_;
        }
        return token;
    }
    uint32_t position() const { return position_; }
    const uint32_t* cursor() const { return &position_; }
    void seek(uint32_t position) {
        position_ = std::min(position, size() - 1);
        current_ = &tokens_[position_];
    }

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

    SmallVector<Token> tokens_;
    std::vector<OrderChange> orders_;
    MatrixOrder defaultOrder_ = MatrixOrder::RowMajor;
    uint32_t position_ = 0;
    const Token* current_ = nullptr; // At that position.
};

bool isOpeningBracket(TokenKind kind);
bool isClosingBracket(TokenKind kind);

} // namespace shale::core::hlsl
