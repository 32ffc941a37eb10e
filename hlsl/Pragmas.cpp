// Both forms of a pragma are read as one text, in lower case and without spaces or quotes.
#include "hlsl/Pragmas.h"

#include "glslang/Preprocessor/Macros.h"
#include "glslang/Preprocessor/Spelling.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Spelling.h"

namespace shale::core::hlsl {

namespace {

bool takePrefix(std::string_view& text, std::string_view prefix) {
    const bool hasPrefix = text.starts_with(prefix);
    text.remove_prefix(hasPrefix ? prefix.size() : 0);
    return hasPrefix;
}

// The one token that a word stands for. Macros may name each other in a circle.
Token throughMacros(Token word) {
    constexpr int LongestChain = 64;
    for (int i = 0; i < LongestChain && word.is(TokenKind::Identifier); ++i) {
        const Macro* macro = word.name->macro;
        if (!macro || macro->kind != Macro::Kind::Object || macro->body.size() != 1)
            break;
        word = macro->body[0];
    }
    return word;
}

} // namespace

void Pragmas::applyDirective(SourceLoc loc, std::span<const Token> words) {
    std::string text;
    for (const Token& word : words)
        pp::appendSpelling(text, dialect_.expandsMatrixPacking && text == "pack_matrix(" ? throughMacros(word)
                                                                                         : word);
    apply(loc, text);
}

bool Pragmas::takeOperator(const Token& token) {
    constexpr TokenKind Form[] = {TokenKind::Identifier, TokenKind::LeftParen, TokenKind::String,
                                  TokenKind::RightParen};
    if (!token.is(Form[taken_])) {
        context_.diagnostics.report(token.loc, diag::Expected, "a string in parentheses after '_Pragma'");
        taken_ = 0;
        return false;
    }
    if (token.is(TokenKind::String) && token.name->text() == "once")
        context_.diagnostics.report(token.loc, diag::Expected,
                                    "'#pragma once', which '_Pragma' cannot stand for");
    else if (token.is(TokenKind::String))
        apply(token.loc, token.name->text());
    taken_ = (taken_ + 1) % std::size(Form);
    return true;
}

void Pragmas::apply(SourceLoc loc, std::string_view written) {
    std::string squeezed = toLowerCase(written);
    std::erase_if(squeezed, [](char c) { return c == ' ' || c == '"' || c == '\\'; });
    std::string_view text = squeezed;
    if (takePrefix(text, "pack_matrix"))
        setMatrixPacking(loc, text);
    else if (takePrefix(text, "dxcdiagnostic"))
        gradeWarnings(loc, text);
}

void Pragmas::setMatrixPacking(SourceLoc loc, std::string_view argument) {
    const bool isRowMajor = argument.starts_with("(row_major)");
    if (!isRowMajor && !argument.starts_with("(column_major)"))
        context_.diagnostics.report(loc, diag::UnknownMatrixPacking);
    tokens_.setMatrixOrder(isRowMajor ? MatrixOrder::ColumnMajor : MatrixOrder::RowMajor);
}

void Pragmas::gradeWarnings(SourceLoc loc, std::string_view command) {
    using Grade = WarningPragmas::Grade;
    WarningPragmas& pragmas = context_.warningPragmas;
    if (command == "push")
        pragmas.push();
    else if (command == "pop")
        pragmas.pop(loc);
    else if (takePrefix(command, "ignored-w"))
        pragmas.set(loc, command, Grade::Ignored);
    else if (takePrefix(command, "warning-w"))
        pragmas.set(loc, command, Grade::Warning);
    else if (takePrefix(command, "error-w") || takePrefix(command, "fatal-w"))
        pragmas.set(loc, command, Grade::Error);
}

} // namespace shale::core::hlsl
