// Finding the ends of constructs without parsing them.
#include "hlsl/Parse/TokenStream.h"

namespace shale::core::hlsl {

bool isOpeningBracket(TokenKind kind) {
    return kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket || kind == TokenKind::LeftBrace;
}

bool isClosingBracket(TokenKind kind) {
    return kind == TokenKind::RightParen || kind == TokenKind::RightBracket || kind == TokenKind::RightBrace;
}

MatrixOrder TokenStream::matrixOrder() const {
    const MatrixOrder order = matrixOrderOfPragma();
    return order == MatrixOrder::Inherit ? defaultOrder_ : order;
}

MatrixOrder TokenStream::matrixOrderOfPragma() const {
    // The declaration that asks has been read up to the token before this one.
    const auto later =
        std::partition_point(orders_.begin(), orders_.end(),
                             [this](const OrderChange& change) { return change.position < position_; });
    return later == orders_.begin() ? MatrixOrder::Inherit : (later - 1)->order;
}

uint32_t TokenStream::afterBrackets(uint32_t open) const {
    const bool countsAngles = at(open).is(TokenKind::Less);
    int32_t depth = 0;
    int32_t angles = 0;
    uint32_t position = open;
    do {
        const TokenKind kind = at(position).kind;
        if (kind == TokenKind::End || (depth == 0 && isClosingBracket(kind)))
            break;
        if (countsAngles && depth == 0)
            angles += (kind == TokenKind::Less) - (kind == TokenKind::Greater);
        depth += isOpeningBracket(kind) - isClosingBracket(kind);
        ++position;
    } while (depth > 0 || angles > 0);
    return position;
}

uint32_t TokenStream::endOfListItem(uint32_t from) const {
    for (;;) {
        const TokenKind kind = at(from).kind;
        if (kind == TokenKind::End || kind == TokenKind::Comma || kind == TokenKind::Greater ||
            isClosingBracket(kind))
            return from;
        from = isOpeningBracket(kind) || kind == TokenKind::Less ? afterBrackets(from) : from + 1;
    }
}

} // namespace shale::core::hlsl
