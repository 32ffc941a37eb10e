// Cuts one decoded text into preprocessing tokens. It knows lines, comments and continuations, not
// directives.
#pragma once

#include "glslang/Preprocessor/Spelling.h"

namespace shale::core::pp {

// Hears of the rare things between tokens that may deserve a message.
class ScanListener {
public:
    // Returns whether the backslash does join the two lines.
    virtual bool onContinuation(SourceLoc loc, bool inComment) = 0;
    virtual void onUnterminatedComment(SourceLoc loc) = 0;

protected:
    ~ScanListener() = default;
};

class Scanner {
public:
    struct Setup {
        Arena* arena;
        NameTable* names;
        ScanListener* listener; // May be null.
        bool cExtensions;
    };

    // `text` comes from decodeSource.
    Scanner(const Setup& setup, std::string_view text, SourceLoc start);

    // Gives End at the end of the text and, inside a directive, at the end of the line. Copying a token whose
    // parts have only just been stored stalls the processor, so busy callers have it made where it will stay.
    void read(Token& token);
    Token next() {
        Token token;
        read(token);
        return token;
    }
    // Outside directives, reads on from a token while only white space and inert tokens follow. Their flags
    // are not set. Returns how many it read.
    size_t readInertTokens(std::span<Token> out);
    // The first character of the next token; '\n' where next() would return End.
    char peek();

    // A directive lasts from its '#' to the end of its line.
    void beginDirective() { inDirective_ = true; }
    // Passes over what is left of the line, and returns it.
    std::string_view endDirective();
    bool inDirective() const { return inDirective_; }

    // Passes over inactive lines without making tokens. Returns the next '#' that starts a line, or End.
    Token skipToDirective();

    // Reads "text" or <text> with no escapes, as file names are written. Null if neither comes next.
    Name* readFileName();

    bool touchesLeftParen();
    SourceLoc loc() const { return locOf(cursor_); }

private:
    SourceLoc locOf(const char* at) const { return start_ + static_cast<size_t>(at - begin_); }
    const char* findLineEnd(const char* from) const;
    const char* skipContinuations(const char* at) const;
    bool joinsLines(const char* backslash, bool inComment) const;

    void skipTrivia();
    bool skipComment();
    void skipLineComment(const char* body);
    void skipBlockComment(const char* body);
    void skipRestOfLine();

    const char* begin(Token& token);
    void readWord(Token& token);
    void readAny(Token& token);
    void rescan(const char* start, Token& token);
    const char* scanPlain(const char* at, Token& token) const;
    const char* scanIdentifier(const char* at, Token& token) const;
    const char* scanNumber(const char* at, Token& token) const;
    const char* scanQuoted(const char* at, Token& token) const;
    const char* scanPunctuation(const char* at, Token& token) const;
    const char* scanAcrossContinuations(const char* at, Token& token) const;
    const char* makeStray(const char* from, const char* to, Fault fault, Token& token) const;

    Setup setup_;
    const char* begin_;
    const char* cursor_;
    const char* end_;
    SourceLoc start_;
    uint8_t pendingFlags_ = StartsLine;
    bool inDirective_ = false;
};

} // namespace shale::core::pp
