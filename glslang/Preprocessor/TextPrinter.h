// Writes preprocessed source as text, with each token on the line that it came from.
#pragma once

#include "glslang/Preprocessor/Environment.h"

namespace shale::core::pp {

// '#line' takes its name as written, so a character that would end the string or the line becomes '?'.
std::string quoteFileName(std::string_view name);

class TextPrinter {
public:
    TextPrinter(const Environment& environment, std::string& out) : env_(environment), out_(out) {}

    // `where` is in the current file.
    void print(const Token& token, SourceLoc where);
    // `text` follows the '#'.
    void printDirective(SourceLoc where, std::string_view text);

    void enterFile(const SourceFile& file);
    // `resumeAt` is the line end after which the enclosing file goes on.
    void leaveFile(SourceLoc resumeAt, bool marksLine);
    void finish();

    bool hasPrintedCode() const { return previous_ != TokenKind::End; }

private:
    struct FileProgress {
        const SourceFile* file;
        size_t offset;
        size_t outputSizeAtEntry;
    };

    void advanceTo(SourceLoc where);
    void startLine();
    bool atLineStart() const { return out_.empty() || out_.back() == '\n'; }
    void printLineMarker(const SourcePosition& position, int nextLine);
    void printNumber(const Token& token);

    const Environment& env_;
    std::string& out_;
    std::vector<FileProgress> files_;
    std::string spelling_;
    TokenKind previous_ = TokenKind::End;
};

// GLSL before 3.30 gives the number in '#line' to the directive itself, not to the line after it.
inline int lineDirectiveBias(const PreprocessorDialect& dialect) {
    return !dialect.cExtensions && !dialect.isEs && dialect.version < 330 ? 1 : 0;
}

} // namespace shale::core::pp
