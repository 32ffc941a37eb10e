// Runs the preprocessor's scanner over a file, and matches brackets.
#include "Library/Index/Outline.h"

#include "glslang/Preprocessor/Decoding.h"
#include "glslang/Preprocessor/Scanner.h"

#include <algorithm>

namespace shale::indexing {
namespace {

bool opens(TokenKind kind) {
    return kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket || kind == TokenKind::LeftBrace;
}

bool closes(TokenKind kind) {
    return kind == TokenKind::RightParen || kind == TokenKind::RightBracket || kind == TokenKind::RightBrace;
}

bool boundsStatement(TokenKind kind) {
    return kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace;
}

std::string_view trimmed(std::string_view text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string withoutCommentMarks(std::string_view comment) {
    std::string text;
    while (!comment.empty()) {
        const size_t end = std::min(comment.find('\n'), comment.size());
        std::string_view line = trimmed(comment.substr(0, end), " \t");
        if (line.ends_with("*/"))
            line.remove_suffix(2);
        line.remove_prefix(std::min(line.find_first_not_of("/*!"), line.size()));
        text.append(trimmed(line, " \t")).append("\n");
        comment.remove_prefix(std::min(end + 1, comment.size()));
    }
    return std::string(trimmed(text, "\n"));
}

// The lines at the end of the gap between two tokens, back to a blank one that is outside '/* */'.
std::string_view lastParagraph(std::string_view gap) {
    gap = gap.substr(0, gap.rfind('\n') + 1);
    size_t begin = gap.size();
    while (begin != 0) {
        const size_t lineStart = gap.substr(0, begin - 1).rfind('\n') + 1;
        const std::string_view line = trimmed(gap.substr(lineStart, begin - lineStart), " \t\n");
        if (!line.starts_with("//") && line.ends_with("*/"))
            return gap.substr(std::min(gap.rfind("/*", begin), begin));
        if (!line.starts_with("//"))
            break;
        begin = lineStart;
    }
    return gap.substr(begin);
}

} // namespace

Outline::Outline(std::string_view text, Language language) : text_(text) {
    core::Arena arena;
    core::NameTable names(arena);
    core::pp::Scanner scanner({&arena, &names, nullptr, language == Language::Hlsl},
                              core::pp::decodeSource(arena, text), core::SourceLoc{});
    for (core::Token token = scanner.next(); !token.is(TokenKind::End) || scanner.inDirective();
         token = scanner.next()) {
        if (token.is(TokenKind::End)) {
            scanner.endDirective();
            continue;
        }
        const bool startsDirective =
            token.is(TokenKind::Hash) && (token.flags & core::pp::StartsLine) != 0 && !scanner.inDirective();
        if (startsDirective)
            scanner.beginDirective();
        const auto clamp = [&text](core::SourceLoc loc) {
            return std::min(loc.offset, static_cast<uint32_t>(text.size()));
        };
        tokens_.push_back(
            {token.kind, startsDirective, scanner.inDirective(), clamp(token.loc), clamp(scanner.loc())});
    }
}

std::string_view Outline::spelling(size_t token) const {
    return token < tokens_.size()
               ? text_.substr(tokens_[token].begin, tokens_[token].end - tokens_[token].begin)
               : std::string_view();
}

size_t Outline::find(uint32_t offset) const {
    return static_cast<size_t>(std::ranges::lower_bound(tokens_, offset, {}, &WrittenToken::begin) -
                               tokens_.begin());
}

bool Outline::isInDirective(uint32_t offset) const {
    const size_t token = find(offset);
    return token < tokens_.size() && tokens_[token].isInDirective;
}

size_t Outline::directiveOf(size_t token) const {
    while (!tokens_[token].startsDirective)
        --token;
    return token;
}

std::optional<size_t> Outline::openBracket(size_t token, uint32_t& commas) const {
    for (size_t depth = 0; token-- != 0;) {
        const TokenKind kind = tokens_[token].kind;
        if (boundsStatement(kind))
            break;
        if (opens(kind) && depth-- == 0)
            return token;
        depth += closes(kind) ? 1 : 0;
        commas += kind == TokenKind::Comma && depth == 0 ? 1 : 0;
    }
    return std::nullopt;
}

size_t Outline::firstOfDeclaration(size_t name, bool isListItem) const {
    size_t first = name;
    for (size_t depth = 0; first != 0; --first) {
        const WrittenToken& token = tokens_[first - 1];
        if (token.isInDirective || boundsStatement(token.kind) ||
            (depth == 0 && (opens(token.kind) || (isListItem && token.kind == TokenKind::Comma))))
            break;
        depth += closes(token.kind) ? 1 : 0;
        depth -= opens(token.kind) ? 1 : 0;
    }
    return first;
}

size_t Outline::lastOfDeclaration(size_t name, bool isListItem, bool endsWithBody) const {
    size_t last = name;
    size_t depth = 0;
    for (size_t next = name + 1; next < tokens_.size(); ++next) {
        const TokenKind kind = tokens_[next].kind;
        if (tokens_[next].isInDirective)
            continue;
        if (depth == 0 && (closes(kind) || (isListItem && kind == TokenKind::Comma)))
            break;
        last = next;
        depth += opens(kind) ? 1 : 0;
        depth -= closes(kind) ? 1 : 0;
        if (depth == 0 && (kind == TokenKind::Semicolon || (endsWithBody && kind == TokenKind::RightBrace)))
            break;
    }
    return last;
}

TextRange Outline::declarationAround(TextRange name, SymbolKind kind) const {
    using enum SymbolKind;
    const size_t token = find(name.begin);
    if (token == tokens_.size() || tokens_[token].begin != name.begin || kind == TemplateParameter)
        return name;
    if (tokens_[token].isInDirective) {
        size_t last = token;
        while (last + 1 < tokens_.size() && tokens_[last + 1].isInDirective &&
               !tokens_[last + 1].startsDirective)
            ++last;
        return {name.file, tokens_[directiveOf(token)].begin, tokens_[last].end};
    }
    const bool isListItem = kind == Parameter || kind == Enumerator;
    const bool hasBody =
        kind == Namespace || kind == Type || kind == Block || kind == Function || kind == Method;
    return {name.file, tokens_[firstOfDeclaration(token, isListItem)].begin,
            tokens_[lastOfDeclaration(token, isListItem, hasBody)].end};
}

TextRange Outline::withArguments(TextRange name) const {
    size_t depth = 0;
    for (size_t next = find(name.end); next < tokens_.size(); ++next) {
        depth += tokens_[next].kind == TokenKind::LeftParen ? 1 : 0;
        if (depth == 0)
            break;
        if (tokens_[next].kind == TokenKind::RightParen && --depth == 0)
            return {name.file, name.begin, tokens_[next].end};
    }
    return name;
}

std::string Outline::commentFor(TextRange declaration) const {
    const size_t first = find(declaration.begin);
    const size_t gapStart = first == 0 ? 0 : std::min(tokens_[first - 1].end, declaration.begin);
    std::string_view above = text_.substr(gapStart, declaration.begin - gapStart);
    // What is on the line of the token before belongs to that.
    if (first != 0)
        above.remove_prefix(std::min(above.find('\n'), above.size()));
    if (std::string comment = withoutCommentMarks(lastParagraph(above)); !comment.empty())
        return comment;
    std::string_view after = text_.substr(declaration.end);
    after = trimmed(after.substr(0, after.find('\n')), " \t,");
    const bool isComment = after.starts_with("//") || (after.starts_with("/*") && after.ends_with("*/"));
    return isComment ? withoutCommentMarks(after) : std::string();
}

} // namespace shale::indexing
