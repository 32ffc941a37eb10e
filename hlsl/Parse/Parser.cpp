// The parser's plumbing: matching tokens, reporting syntax errors and recovering from them, and replay.
#include "hlsl/Parse/Parser.h"

#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

Parser::Parser(TokenStream& tokens, Checker& checker)
    : tokens_(tokens), checker_(checker), sema_(checker.sema), arena_(checker.arena) {
    checker.replayer = this;
}

Parser::Nested::Nested(Parser& parser, uint32_t& depth, uint32_t limit, std::string_view what)
    : depth_(depth) {
    if (depth >= limit) {
        parser.checker_.report(parser.here(), diag::NestedTooDeeply, what, limit);
        throw SyntaxError();
    }
    ++depth;
}

Parser::Replay::Replay(Parser& parser, uint32_t position, const Place& place)
    : parser_(parser), position_(parser.tokens_.position()), place_(parser.checker_.place, place),
      inTemplateArguments_(parser.inTemplateArguments_, false) {
    parser.tokens_.seek(position);
    parser.peeked_.reset();
}

Parser::Replay::~Replay() {
    parser_.tokens_.seek(position_);
    parser_.peeked_.reset();
}

void Parser::parseUnit() {
    parseDeclarationsUntil(TokenKind::End);
    parseWantedBodies();
}

void Parser::parseDeclarationsUntil(TokenKind end) {
    while (!at(end) && !at(TokenKind::End) && !checker_.context.diagnostics.shouldStop()) {
        const uint32_t start = tokens_.position();
        try {
            StmtList none;
            parseDeclaration(none);
        } catch (const SyntaxError&) {
            recover(start);
        }
    }
}

void Parser::parseBracedDeclarations() {
    const Nested nested(*this, declarationDepth_, DeclarationNesting, "declarations");
    expect(TokenKind::LeftBrace);
    parseDeclarationsUntil(TokenKind::RightBrace);
    expect(TokenKind::RightBrace);
}

bool Parser::accept(TokenKind kind) {
    if (!at(kind))
        return false;
    tokens_.take();
    return true;
}

bool Parser::accept(Word word) {
    if (!at(word))
        return false;
    tokens_.take();
    return true;
}

SourceLoc Parser::expect(TokenKind kind) {
    if (!at(kind))
        failExpecting("'" + std::string(punctuationSpelling(kind)) + "'");
    return tokens_.take().loc;
}

const Token& Parser::expectName() {
    if (!at(TokenKind::Identifier) || isReserved(tokens_.peek()))
        failExpecting("a name");
    return tokens_.take();
}

bool Parser::isReserved(const Token& token) {
    const auto rows = findKeyword(token.name);
    return !rows.empty() && rows[0].isReserved;
}

// A keyword that is not reserved gives way to a declaration of its name.
Word Parser::wordOf(const Token& token) const {
    if (!token.is(TokenKind::Identifier))
        return Word::None;
    const auto rows = findKeyword(token.name);
    if (rows.empty() || (!rows[0].isReserved && checker_.lookup.find(token.name, Wanted::Anything)))
        return Word::None;
    return rows[0].word;
}

void Parser::failExpecting(std::string_view what) {
    const Token& token = tokens_.peek();
    const SourceLoc previous = tokens_.at(std::max(tokens_.position(), 1U) - 1).loc;
    // Every construct that is open at the end of the input would complain about the same token.
    if (std::exchange(lastSyntaxError_, tokens_.position()) != tokens_.position() ||
        !token.is(TokenKind::End)) {
        if (token.is(TokenKind::End))
            checker_.report(previous, diag::UnexpectedEnd, what);
        else
            checker_.report(token.loc, diag::Expected, what);
        const SourceManager& sources = checker_.context.sources;
        if (what == "';'" && sources.decode(previous).line != sources.decode(token.loc).line)
            checker_.report(previous, diag::SemicolonGoesHere);
    }
    throw SyntaxError();
}

void Parser::skipBrackets() {
    const bool isAngle = at(TokenKind::Less);
    const uint32_t end = tokens_.afterBrackets(tokens_.position());
    tokens_.seek(end);
    const TokenKind last = tokens_.at(end - 1).kind;
    if (isAngle ? last != TokenKind::Greater : !isClosingBracket(last))
        failExpecting("a closing bracket");
}

// Moves past the statement or declaration that began at `start`: to its ';' or the end of its braces.
void Parser::recover(uint32_t start) {
    const uint32_t failed = std::max(tokens_.position(), start);
    peeked_.reset();
    tokens_.seek(start);
    while (!at(TokenKind::End) && !(at(TokenKind::RightBrace) && tokens_.position() > start)) {
        const TokenKind kind = tokens_.peek().kind;
        if (kind == TokenKind::LeftBrace) {
            for (uint32_t depth = 0; !at(TokenKind::End);) {
                const TokenKind inner = tokens_.take().kind;
                depth += (inner == TokenKind::LeftBrace) - (inner == TokenKind::RightBrace);
                if (depth == 0)
                    break;
            }
        } else {
            tokens_.take();
        }
        const bool endsHere =
            kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace;
        if (endsHere && tokens_.position() > failed && !at(Word::Else))
            return;
    }
}

} // namespace shale::core::hlsl
