// Walks the source and its includes, carries out directives, and yields the tokens of the active lines.
#pragma once

#include "glslang/Preprocessor/Expander.h"
#include "glslang/Preprocessor/TextPrinter.h"

#include <map>

namespace shale::core::pp {

class Reader final : public TokenSource, private ScanListener {
public:
    Reader(const Environment& environment, const SourceInput& input);

    // Opens the source. The printer, if any, hears of files and of the directives that '-E' keeps.
    void start(TextPrinter* printer);

    void readSourceToken(Token& token) override {
        scanner_.read(token);
        if (token.is(TokenKind::End) || token.is(TokenKind::Hash))
            token = passDirectives(token);
    }
    bool sourceContinuesWithLeftParen() override { return scanner_.peek() == '('; }
    bool canInclude(std::string_view header, bool angled) override;

    // Takes the inert tokens that come next, from the expansion under way or else from the source.
    size_t readInertTokens(std::span<Token> out) {
        return expander_.isIdle() ? scanner_.readInertTokens(out) : expander_.takeInertTokens(out);
    }

    Expander& expander() { return expander_; }

private:
    // What is remembered about a header between its inclusions.
    struct Header {
        std::string_view bytes;
        std::string_view text;
        Name* guard = nullptr; // While this macro is defined, the header holds nothing.
        bool once = false;
    };

    struct OpenFile {
        const SourceFile* file;
        Header* header;
        Scanner enclosing; // Resumes when this file ends.
        size_t outerConditionals;
        SourceLoc firstToken;
    };

    struct Conditional {
        SourceLoc loc;
        Name* guard = nullptr; // Set while this may still turn out to be an include guard.
        bool taken = false;    // No later branch can be active.
        bool sawElse = false;
    };

    bool onContinuation(SourceLoc loc, bool inComment) override;
    void onUnterminatedComment(SourceLoc loc) override;

    // Files.cpp
    Scanner::Setup scannerSetup();
    void openMainFile();
    void openPreamble();
    const SourceFile* open(std::string_view name, std::string_view text, int stringNumber, SourceLoc from,
                           Header* header);
    bool closeFile();
    void readInclude(const Token& directive);
    Name* readHeaderName(bool& angled);
    std::optional<SourceText> resolve(std::string_view header, bool angled, std::string& failure) const;
    void include(SourceLoc loc, Name* header, bool angled);
    Header& headerFor(const SourceText& source);

    // Directives.cpp
    Token passDirectives(Token token);
    void readDirective(const Token& hash);
    void readDefinition(const Token& directive, bool isDefine);
    void readVersion(const Token& hash, const Token& directive);
    void readExtension(const Token& directive);
    void readPragma(const Token& directive);
    void readLine(const Token& directive);
    std::string_view fileNameIn(const Token& string) const;
    std::string readMessage();
    void finishDirective(const Token& directive, const Token& following);
    void abandonDirective();

    // Conditionals.cpp
    bool readConditional(const Token& hash, const Token& directive);
    bool readCondition(const Token& directive, Name*& guard);
    Conditional* innermostConditional(const Token& directive);
    bool enterBranch(const Token& directive);
    void readEndif(const Token& directive);
    void skipInactiveLines();

    const Environment& env_;
    SourceInput input_;
    MacroTable macros_;
    Expander expander_;
    Scanner scanner_;
    TextPrinter* printer_ = nullptr;
    std::vector<OpenFile> files_;
    std::vector<Conditional> conditionals_;
    std::map<const Name*, Header> headers_;
    std::vector<Token> pragma_;
    uint32_t inclusions_ = 0;
    bool preambleWaits_ = false;
};

} // namespace shale::core::pp
