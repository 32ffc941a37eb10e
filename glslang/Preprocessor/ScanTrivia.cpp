// The half of the scanner that makes no tokens: white space, comments and inactive lines.
#include "glslang/Preprocessor/Characters.h"
#include "glslang/Preprocessor/Decoding.h"
#include "glslang/Preprocessor/Scanner.h"

namespace shale::core::pp {
namespace {

const char* find(const char* from, const char* to, char wanted) {
    return static_cast<const char*>(std::memchr(from, wanted, static_cast<size_t>(to - from)));
}

} // namespace

Scanner::Scanner(const Setup& setup, std::string_view text, SourceLoc start)
    : setup_(setup), begin_(text.data()), cursor_(begin_), end_(scanEnd(text)), start_(start) {}

const char* Scanner::findLineEnd(const char* from) const {
    return find(from, end_, '\n');
}

// The text never ends in a continuation, so there is always a character after one.
const char* Scanner::skipContinuations(const char* at) const {
    while (at[0] == '\\' && at[1] == '\n')
        at += 2;
    return at;
}

bool Scanner::joinsLines(const char* backslash, bool inComment) const {
    return !setup_.listener || setup_.listener->onContinuation(locOf(backslash), inComment);
}

// Stops at a token, at the end of a directive's line, or on the text's last '\n'.
void Scanner::skipTrivia() {
    for (;;) {
        const char c = *cursor_;
        if (hasClass(c, Blank)) {
            do
                ++cursor_;
            while (*cursor_ == ' ');
            pendingFlags_ |= AfterSpace;
        } else if (c == '\n') {
            if (inDirective_ || cursor_ + 1 == end_)
                return;
            ++cursor_;
            pendingFlags_ |= StartsLine | AfterSpace;
        } else if (c == '/' && skipComment()) {
            pendingFlags_ |= AfterSpace;
        } else if (c == '\\' && cursor_[1] == '\n') {
            joinsLines(cursor_, false);
            cursor_ += 2;
        } else {
            return;
        }
    }
}

bool Scanner::skipComment() {
    const char* second = skipContinuations(cursor_ + 1);
    if (*second == '/')
        skipLineComment(second + 1);
    else if (*second == '*')
        skipBlockComment(second + 1);
    else
        return false;
    return true;
}

void Scanner::skipLineComment(const char* body) {
    cursor_ = findLineEnd(body);
    while (cursor_[-1] == '\\' && joinsLines(cursor_ - 1, true))
        cursor_ = findLineEnd(cursor_ + 1);
}

// Looks for slashes, which are rarer in comments than stars.
void Scanner::skipBlockComment(const char* body) {
    for (const char* slash = find(body, end_, '/'); slash; slash = find(slash + 1, end_, '/')) {
        const char* before = slash - 1;
        while (before > body && before[0] == '\n' && before[-1] == '\\')
            before -= 2;
        if (before >= body && *before == '*') {
            cursor_ = slash + 1;
            return;
        }
    }
    if (setup_.listener)
        setup_.listener->onUnterminatedComment(loc());
    cursor_ = end_ - 1;
}

void Scanner::skipRestOfLine() {
    const char* lineEnd = findLineEnd(cursor_);
    if (lineEnd == cursor_ || (lineEnd[-1] != '\\' && !find(cursor_, lineEnd, '/'))) {
        cursor_ = lineEnd;
        return;
    }
    bool inString = false;
    while (*cursor_ != '\n') {
        if (*cursor_ == '/' && !inString && skipComment())
            continue;
        inString ^= *cursor_ == '"';
        cursor_ += *cursor_ == '\\' && (inString || cursor_[1] == '\n') ? 2 : 1;
    }
}

char Scanner::peek() {
    skipTrivia();
    return *cursor_;
}

bool Scanner::touchesLeftParen() {
    return *skipContinuations(cursor_) == '(';
}

std::string_view Scanner::endDirective() {
    skipTrivia();
    const char* rest = cursor_;
    skipRestOfLine();
    inDirective_ = false;
    return {rest, static_cast<size_t>(cursor_ - rest)};
}

Token Scanner::skipToDirective() {
    for (char c = peek(); c != '\n' && c != '#'; c = peek())
        skipRestOfLine();
    return next();
}

Name* Scanner::readFileName() {
    const char open = peek();
    if (open != '"' && open != '<')
        return nullptr;
    std::string name;
    const char* at = skipContinuations(cursor_ + 1);
    for (; *at != (open == '<' ? '>' : '"'); at = skipContinuations(at + 1)) {
        if (*at == '\n')
            return nullptr;
        name += *at;
    }
    cursor_ = at + 1;
    return setup_.names->intern(name);
}

} // namespace shale::core::pp
