// Puts the reader and the expander together, and keeps from the parsers what is no token of theirs.
#include "glslang/Preprocessor/Preprocessor.h"

#include "glslang/Preprocessor/Decoding.h"
#include "glslang/Preprocessor/Reader.h"
#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/Limits.h"

#include <charconv>

namespace shale::core {

using namespace pp;

namespace {

std::string describeCharacter(std::string_view bytes) {
    constexpr std::string_view HexDigits = "0123456789ABCDEF";
    const auto first = static_cast<unsigned char>(bytes[0]);
    if (first > ' ' && first <= '~')
        return {'\'', bytes[0], '\''};
    // Typographic quotes and spaces come in with pasted text; the byte is for those that cannot be seen.
    const std::string shown = first > '~' && bytes.size() > 1 ? "'" + std::string(bytes) + "' " : "";
    return shown + "(byte 0x" + HexDigits[first / 16] + HexDigits[first % 16] + ")";
}

} // namespace

class Preprocessor::Engine {
public:
    Engine(Services services, const SourceInput& input, const PreprocessorDialect& dialect,
           PreprocessorClient& client)
        : env_{services.arena, services.names, services.sources, services.diagnostics,
               dialect,        client,         services.index},
          reader_(env_, input) {}

    void read(Token& token) {
        if (!started_) [[unlikely]]
            start(nullptr);
        Expander& expander = reader_.expander();
        while (!env_.diagnostics.shouldStop()) {
            if (expander.isIdle())
                reader_.readSourceToken(token);
            else
                expander.readUnexpanded(token);
            if (token.is(TokenKind::Stray) || token.is(TokenKind::Hash) || token.is(TokenKind::HashHash))
                [[unlikely]]
                reportStray(token);
            else if (!expander.expand(token))
                return;
        }
        token = {};
    }

    size_t readInertTokens(std::span<Token> out) { return reader_.readInertTokens(out); }

    void printAll(std::string& out) {
        TextPrinter printer(env_, out);
        start(&printer);
        Token token;
        for (read(token); !token.is(TokenKind::End); read(token))
            printer.print(token, (token.flags & FromMacro) != 0 ? reader_.expander().callEnd() : token.loc);
        printer.finish();
    }

private:
    void start(TextPrinter* printer) {
        assert(!started_);
        started_ = true;
        reader_.start(printer);
    }

    void reportStray(const Token& token) const {
        if (!token.is(TokenKind::Stray))
            return env_.report(token.loc, diag::StrayHash);
        switch (static_cast<Fault>(token.length)) {
        case Fault::Character:
            return env_.report(token.loc, diag::StrayCharacter, describeCharacter(token.name->text()));
        case Fault::UnterminatedLiteral: return env_.report(token.loc, diag::UnterminatedLiteral);
        case Fault::TooLong: return env_.report(token.loc, diag::TokenTooLong, limits::TokenLength);
        }
    }

    Environment env_;
    Reader reader_;
    bool started_ = false;
};

Preprocessor::Preprocessor(Services services, const SourceInput& input, const PreprocessorDialect& dialect,
                           PreprocessorClient& client)
    : engine_(std::make_unique<Engine>(services, input, dialect, client)) {}

Preprocessor::~Preprocessor() = default;

size_t Preprocessor::read(std::span<Token> out) {
    engine_->read(out[0]);
    return out[0].is(TokenKind::End) ? 1 : 1 + engine_->readInertTokens(out.subspan(1));
}

void Preprocessor::printAll(std::string& out) {
    engine_->printAll(out);
}

std::optional<VersionDirective> findVersionDirective(const SourceInput& input) {
    Arena arena;
    NameTable names(arena);
    std::vector<size_t> starts;
    const std::string_view text = decodeSources(arena, input.strings, starts);
    Scanner scanner({&arena, &names, nullptr, false}, text, SourceLoc{});
    scanner.peek();
    const SourceLoc firstToken = scanner.loc();
    for (Token hash = scanner.skipToDirective(); !hash.is(TokenKind::End); hash = scanner.skipToDirective()) {
        scanner.beginDirective();
        const Token name = scanner.next();
        const Token number = scanner.next();
        if (name.is(TokenKind::Identifier) && name.name->text() == "version" &&
            number.is(TokenKind::Number)) {
            VersionDirective directive{.isFirst = hash.loc == firstToken,
                                       .isOnFirstLine = text.find_first_not_of(" \t") == hash.loc.offset};
            std::from_chars(number.digits, number.digits + number.length, directive.version);
            if (const Token profile = scanner.next(); profile.is(TokenKind::Identifier))
                directive.profile = profile.name->text();
            return directive;
        }
        scanner.endDirective();
    }
    return std::nullopt;
}

} // namespace shale::core
