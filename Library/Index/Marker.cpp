// Directives, layout qualifiers, attributes and the call around the cursor are told by their tokens.
#include "Library/Index/Marker.h"

#include "Library/Index/Outline.h"

#include <algorithm>

namespace shale::indexing {
namespace {

using Place = Marking::Place;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

// `line` ends at the cursor.
std::optional<PartialHeaderName> partialHeaderIn(std::string_view line) {
    for (const std::string_view word : {"#", "include"}) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!line.starts_with(word))
            return std::nullopt;
        line.remove_prefix(word.size());
    }
    const size_t quote = line.find_first_not_of(" \t");
    if (quote == line.npos || (line[quote] != '"' && line[quote] != '<') ||
        line.find_first_of("\">", quote + 1) != line.npos)
        return std::nullopt;
    return PartialHeaderName{std::string(line.substr(quote + 1)), line[quote] == '<'};
}

Marking markInDirective(const Outline& outline, size_t marker, Language language) {
    const size_t hash = outline.directiveOf(marker);
    const size_t position = marker - hash;
    const std::string_view directive = outline.spelling(hash + 1);
    Marking marking;
    if (position == 1) {
        marking.keywords = {"define", "undef", "if",      "ifdef",  "ifndef", "elif",
                            "else",   "endif", "include", "pragma", "line",   "error"};
        if (language == Language::Glsl)
            marking.keywords.insert(marking.keywords.end(), {"version", "extension"});
    } else if (isOneOf(directive, {"if", "elif"})) {
        marking = {.place = Place::Macro, .keywords = {"defined"}};
    } else if (isOneOf(directive, {"ifdef", "ifndef", "undef"})) {
        marking.place = Place::Macro;
    } else if (directive == "define" && position > 2) {
        marking.place = Place::Code;
    } else if (directive == "extension" && position == 2 && language == Language::Glsl) {
        marking.place = Place::Extension;
    } else if (directive == "extension" && position == 4) {
        marking.keywords = {"require", "enable", "warn", "disable"};
    } else if (directive == "version" && position == 3) {
        marking.keywords = {"core", "compatibility", "es"};
    }
    return marking;
}

// A subscript follows an operand, and an attribute does not.
bool opensAttribute(const Outline& outline, size_t bracket, Language language) {
    if (outline.spelling(bracket - 1) == "[")
        return true;
    uint32_t commas = 0;
    while (bracket != 0 && outline.spelling(bracket - 1) == "]") {
        const std::optional<size_t> before = outline.openBracket(bracket - 1, commas);
        if (!before)
            return false;
        bracket = *before;
    }
    return language == Language::Hlsl && (bracket == 0 || outline.tokens()[bracket - 1].isInDirective ||
                                          isOneOf(outline.spelling(bracket - 1), {";", "{", "}", "(", ","}));
}

Marking markInCode(const Outline& outline, size_t marker, Language language) {
    const bool isScoped = outline.spelling(marker - 1) == "::" && outline.spelling(marker - 2) == "vk";
    const size_t item = isScoped ? marker - 2 : marker;
    uint32_t commas = 0;
    const std::optional<size_t> bracket = outline.openBracket(item, commas);
    if (!bracket || (*bracket != item - 1 && outline.spelling(item - 1) != ","))
        return {Place::Code};
    if (outline.spelling(*bracket) == "(")
        return {outline.spelling(*bracket - 1) == "layout" ? Place::Layout : Place::Code};
    if (!opensAttribute(outline, *bracket, language))
        return {Place::Code};
    return {.place = Place::Attribute, .typedScope = isScoped ? "vk::" : ""};
}

Marking markWord(std::string& text, size_t offset, Language language) {
    const std::string_view before = std::string_view(text).substr(0, offset);
    if (std::optional<PartialHeaderName> header = partialHeaderIn(before.substr(before.rfind('\n') + 1)))
        return {.header = std::move(header)};
    size_t begin = offset;
    size_t end = offset;
    while (begin != 0 && isWordCharacter(text[begin - 1]))
        --begin;
    while (end != text.size() && isWordCharacter(text[end]))
        ++end;
    if (begin != end && text[begin] >= '0' && text[begin] <= '9')
        return {};
    text.replace(begin, end - begin, MarkerWord);
    const Outline outline(text, language);
    const size_t marker = outline.find(static_cast<uint32_t>(begin));
    // A comment, string or number has swallowed it.
    if (outline.spelling(marker) != MarkerWord)
        return {};
    Marking marking = outline.tokens()[marker].isInDirective ? markInDirective(outline, marker, language)
                                                             : markInCode(outline, marker, language);
    marking.followsDot = outline.spelling(marker - 1) == ".";
    return marking;
}

// The name before a '(', and before the template arguments between them.
size_t calleeBefore(const Outline& outline, size_t parenthesis) {
    size_t depth = 0;
    for (size_t token = parenthesis; token-- != 0;) {
        const std::string_view spelling = outline.spelling(token);
        depth += spelling == ">" || spelling == ">>" ? spelling.size() : 0;
        if (depth == 0 || isOneOf(spelling, {";", "(", ")", "{", "}"}))
            return token;
        depth -= spelling == "<" ? 1 : 0;
    }
    return parenthesis;
}

Marking markCallee(std::string& text, uint32_t offset, Language language) {
    const Outline outline(text, language);
    for (size_t token = outline.find(offset);;) {
        uint32_t commas = 0;
        const std::optional<size_t> bracket = outline.openBracket(token, commas);
        if (!bracket)
            return {};
        token = *bracket;
        const size_t callee = calleeBefore(outline, token);
        const WrittenToken& name = outline.tokens()[callee];
        if (outline.spelling(token) == "(" && name.kind == TokenKind::Identifier &&
            !isOneOf(outline.spelling(callee), {"if", "for", "while", "switch", "return"})) {
            Marking marking{
                .place = Place::Code, .callee = std::string(outline.spelling(callee)), .argument = commas};
            text.replace(name.begin, name.end - name.begin, MarkerWord);
            return marking;
        }
    }
}

} // namespace

Marking mark(std::string& text, const IndexRequest::Cursor& cursor, Language language) {
    const uint32_t offset = std::min(cursor.offset, static_cast<uint32_t>(text.size()));
    return cursor.wanted == IndexRequest::Cursor::Wanted::Completions ? markWord(text, offset, language)
                                                                      : markCallee(text, offset, language);
}

} // namespace shale::indexing
