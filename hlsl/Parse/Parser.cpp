// The parser's plumbing: matching tokens, reporting syntax errors and recovering from them, and replay.
#include "hlsl/Parse/Parser.h"

#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

Parser::Parser(TokenStream read, Checker& checker)
    : tokens(std::move(read)), checker(checker), sema(checker.sema), arena(checker.arena),
      diagnostics(checker.context.diagnostics) {
    tokens.seek(0);
    checker.lookup.cursor = tokens.cursor();
}

void Nested::fail(Parser& parser, uint32_t limit, std::string_view what) {
    parser.checker.report(parser.here(), diag::NestedTooDeeply, what, limit);
    throw SyntaxError();
}

Replay::Replay(Parser& parser, uint32_t position, const Site& site)
    : parser_(parser), position_(parser.tokens.position()), site_(parser.checker.site, site),
      inTemplateArguments_(parser.inTemplateArguments, false) {
    parser.tokens.seek(position);
    parser.peeked.reset();
}

Replay::~Replay() {
    parser_.tokens.seek(position_);
    parser_.peeked.reset();
}

void Parser::failExpecting(TokenKind kind) {
    failExpecting("'" + std::string(punctuationSpelling(kind)) + "'");
}

const Token& Parser::expectName() {
    if (!at(TokenKind::Identifier) || isReserved(tokens.peek()))
        failExpecting("a name");
    return tokens.take();
}

bool Parser::isReserved(Name* name) {
    const auto rows = findKeyword(name);
    return !rows.empty() && rows[0].isReserved;
}

// A keyword that is not reserved gives way to a declaration of its name.
Word Parser::wordOf(Name* name) const {
    const auto rows = findKeyword(name);
    name->isNoKeyword = rows.empty();
    if (rows.empty() || (!rows[0].isReserved && checker.lookup.find(name, Wanted::Anything)))
        return Word::None;
    return rows[0].word;
}

void Parser::failExpecting(std::string_view what) {
    const Token& token = tokens.peek();
    const SourceLoc previous = tokens.at(std::max(tokens.position(), 1U) - 1).loc;
    // Every construct that is open at the end of the input would complain about the same token.
    if (std::exchange(lastSyntaxError, tokens.position()) != tokens.position() || !token.is(TokenKind::End)) {
        if (token.is(TokenKind::End))
            checker.report(previous, diag::UnexpectedEnd, what);
        else
            checker.report(token.loc, diag::Expected, what);
        const SourceManager& sources = checker.context.sources;
        if (what == "';'" && sources.decode(previous).line != sources.decode(token.loc).line)
            checker.report(previous, diag::SemicolonGoesHere);
    }
    throw SyntaxError();
}

void Parser::markRangeFrom(SourceLoc first) {
    diagnostics.markRange(sema.context.sources, {first, tokens.at(tokens.position() - 1).loc});
}

void Parser::skipBrackets() {
    const bool isAngle = at(TokenKind::Less);
    const uint32_t end = tokens.afterBrackets(tokens.position());
    tokens.seek(end);
    const TokenKind last = tokens.at(end - 1).kind;
    if (isAngle ? last != TokenKind::Greater : !isClosingBracket(last))
        failExpecting("a closing bracket");
}

// Moves past the statement or declaration that began at `start`: to its ';' or the end of its braces.
void recover(Parser& parser, uint32_t start) {
    TokenStream& tokens = parser.tokens;
    const uint32_t failed = std::max(tokens.position(), start);
    parser.peeked.reset();
    tokens.seek(start);
    while (!parser.at(TokenKind::End) && !(parser.at(TokenKind::RightBrace) && tokens.position() > start)) {
        const TokenKind kind = tokens.peek().kind;
        if (kind == TokenKind::LeftBrace) {
            for (uint32_t depth = 0; !parser.at(TokenKind::End);) {
                const TokenKind inner = tokens.take().kind;
                depth += (inner == TokenKind::LeftBrace) - (inner == TokenKind::RightBrace);
                if (depth == 0)
                    break;
            }
        } else if (const Token& token = tokens.take(); kind == TokenKind::Identifier) {
            ifIndexing(parser.checker, offerVisibleNames, token.name, nullptr);
        }
        const bool endsHere =
            kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace;
        if (endsHere && tokens.position() > failed && !parser.at(Word::Else))
            return;
    }
}

} // namespace shale::core::hlsl
