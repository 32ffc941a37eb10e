// The output of '-E'.
#include "glslang/Preprocessor/TextPrinter.h"

#include "glslang/Preprocessor/Characters.h"
#include "glslang/Preprocessor/NumberLiteral.h"
#include "glslang/Preprocessor/Spelling.h"
#include "glslang/Support/Catalogue/Preprocessor.h"

#include <algorithm>

namespace shale::core::pp {
namespace {

bool isOperatorCharacter(char c) {
    return std::string_view("+-*/%<>=!&|^:#.").find(c) != std::string_view::npos;
}

// Whether two tokens could read as one if nothing stood between them.
bool wouldFuse(TokenKind previous, char last, char first) {
    if (previous == TokenKind::Number)
        return isWordCharacter(first) || first == '.' ||
               ((first == '+' || first == '-') &&
                std::string_view("eEpP").find(last) != std::string_view::npos);
    if (previous == TokenKind::Dot && isDigit(first))
        return true;
    return isWordCharacter(last) ? isWordCharacter(first)
                                 : isOperatorCharacter(last) && isOperatorCharacter(first);
}

} // namespace

std::string quoteFileName(std::string_view name) {
    std::string quoted = "\"";
    bool isEscaped = false;
    for (const char c : name) {
        quoted += c == '\n' || c == '\r' || (c == '"' && !isEscaped) ? '?' : c;
        isEscaped = c == '\\' && !isEscaped;
    }
    if (isEscaped)
        quoted.back() = '?';
    return quoted + '"';
}

void TextPrinter::print(const Token& token, SourceLoc where) {
    advanceTo(where);
    spelling_.clear();
    appendSpelling(spelling_, token);
    if (atLineStart()) {
        const std::string_view line = env_.sources.decode(where).lineText;
        out_ += line.substr(0, line.find_first_not_of(" \t"));
    } else if ((token.flags & AfterSpace) != 0 || wouldFuse(previous_, out_.back(), spelling_.front())) {
        out_ += ' ';
    }
    previous_ = token.kind;
    if (token.is(TokenKind::Number) && !env_.dialect.cExtensions)
        printNumber(token);
    else
        out_ += spelling_;
}

// No parser will see the number, so what every version of GLSL refuses is refused here. By GLSL's lexical
// grammar, letters after an integer's suffix are a token of their own.
void TextPrinter::printNumber(const Token& token) {
    const std::optional<NumberLiteral> number = readNumber(token, env_.diagnostics);
    if (number && !number->isFloat) {
        const std::string_view suffix = number->suffix;
        if (suffix == "f" || suffix == "F")
            env_.report(token.loc, diag::MalformedNumber, spelling_);
        else if (number->integer > UINT32_MAX && suffix.find_first_of("lL") == suffix.npos)
            env_.report(token.loc, diag::IntegerTooLarge, spelling_, 32);
        if (const size_t rest = suffix.find_first_not_of("uUlLsS"); rest != suffix.npos)
            spelling_.insert(spelling_.size() - suffix.size() + rest, 1, ' ');
    }
    out_ += spelling_;
}

void TextPrinter::printDirective(SourceLoc where, std::string_view text) {
    advanceTo(where);
    startLine();
    out_.append("#").append(text);
}

void TextPrinter::enterFile(const SourceFile& file) {
    if (file.includedFrom) {
        advanceTo(file.includedFrom);
        printLineMarker({.name = file.name}, 1);
    }
    files_.push_back({&file, 0, out_.size()});
}

void TextPrinter::leaveFile(SourceLoc resumeAt, bool marksLine) {
    const FileProgress left = files_.back();
    files_.pop_back();
    if (out_.size() == left.outputSizeAtEntry && !left.file->includedFrom)
        return;
    if (!marksLine)
        return startLine();
    // A preamble is entered either at the end of the '#version' line or before the first line.
    FileProgress& place = files_.back();
    const bool atFileStart = resumeAt == place.file->start;
    const SourcePosition position = env_.sources.decode(resumeAt);
    const bool mayName = env_.client.allows(PreprocessorFeature::NamedLineDirective);
    printLineMarker({.name = mayName ? position.name : "", .stringNumber = position.stringNumber},
                    position.line + (atFileStart ? 0 : 1));
    place.offset = resumeAt.offset - place.file->start.offset + (atFileStart ? 0 : 1);
}

void TextPrinter::finish() {
    startLine();
}

void TextPrinter::advanceTo(SourceLoc where) {
    FileProgress& place = files_.back();
    const std::string_view text = place.file->text;
    const size_t offset = where.offset - place.file->start.offset;
    if (offset > text.size() || offset < place.offset)
        return;
    const bool inPreamble = place.file->stringNumber < 0;
    const auto lines = std::count(text.begin() + place.offset, text.begin() + offset, '\n');
    // The preamble's lines have no numbers worth keeping.
    if (inPreamble && (lines > 0 || out_.size() == place.outputSizeAtEntry))
        startLine();
    else
        out_.append(static_cast<size_t>(lines), '\n');
    place.offset = offset;
}

void TextPrinter::startLine() {
    if (!atLineStart())
        out_ += '\n';
}

void TextPrinter::printLineMarker(const SourcePosition& position, int nextLine) {
    startLine();
    out_.append("#line ").append(std::to_string(nextLine - lineDirectiveBias(env_.dialect)));
    if (position.name.empty())
        out_.append(" ").append(std::to_string(position.stringNumber)).append("\n");
    else
        out_.append(" ").append(quoteFileName(position.name)).append("\n");
}

} // namespace shale::core::pp
