// Recognizes directives, and reads those that are neither conditionals nor includes.
#include "glslang/Preprocessor/Expression.h"
#include "glslang/Preprocessor/Reader.h"
#include "glslang/Support/Catalogue/Preprocessor.h"

#include <charconv>
#include <utility>

namespace shale::core::pp {
namespace {

std::optional<int> decimalValue(const Token& token) {
    int value = 0;
    if (!token.is(TokenKind::Number))
        return std::nullopt;
    const char* last = token.digits + token.length;
    const auto [end, error] = std::from_chars(token.digits, last, value);
    return end == last && error == std::errc() ? std::optional(value) : std::nullopt;
}

} // namespace

// `token` is '#' or End.
Token Reader::passDirectives(Token token) {
    for (; !scanner_.inDirective(); token = scanner_.next()) {
        if (env_.diagnostics.shouldStop())
            return Token{.loc = token.loc};
        if (token.is(TokenKind::Hash) && (token.flags & StartsLine) != 0)
            readDirective(token);
        else if (!token.is(TokenKind::End) || !closeFile())
            break;
    }
    return token;
}

void Reader::readDirective(const Token& hash) {
    scanner_.beginDirective();
    const Token directive = scanner_.next();
    if (directive.is(TokenKind::End))
        return abandonDirective();
    const std::string_view name = directive.is(TokenKind::Identifier) ? directive.name->text() : "";
    if (name == "define" || name == "undef")
        return readDefinition(directive, name == "define");
    if (readConditional(hash, directive))
        return;
    if (name == "include")
        return readInclude(directive);
    if (name == "version")
        return readVersion(hash, directive);
    if (name == "extension")
        return readExtension(directive);
    if (name == "pragma")
        return readPragma(directive);
    if (name == "line")
        return readLine(directive);
    if (name == "error")
        return env_.report(directive.loc, diag::UserError, readMessage());
    if (name == "warning" && env_.dialect.cExtensions)
        return env_.report(directive.loc, diag::UserWarning, readMessage());
    std::string spelling;
    appendSpelling(spelling, directive);
    env_.report(directive.loc, diag::UnknownDirective, spelling);
    abandonDirective();
}

void Reader::readDefinition(const Token& directive, bool isDefine) {
    const Token name = scanner_.next();
    if (!name.is(TokenKind::Identifier)) {
        env_.report(directive.loc, diag::ExpectedMacroName, directive.name->text());
        abandonDirective();
    } else if (isDefine) {
        macros_.define(name, scanner_);
        abandonDirective();
    } else {
        macros_.undefine(name);
        finishDirective(directive, scanner_.next());
    }
}

void Reader::readVersion(const Token& hash, const Token& directive) {
    const std::optional<int> version = decimalValue(scanner_.next());
    Token token = scanner_.next();
    Name* profile = nullptr;
    if (token.is(TokenKind::Identifier))
        profile = std::exchange(token, scanner_.next()).name;
    if (version && token.is(TokenKind::End)) {
        if (printer_)
            printer_->printDirective(hash.loc, "version " + std::to_string(*version) + (profile ? " " : "") +
                                                   std::string(textOf(profile)));
        env_.client.onVersion(directive.loc, *version, profile, hash.loc == files_[0].firstToken);
    } else {
        env_.report(directive.loc, diag::BadVersionDirective);
    }
    abandonDirective();
    if (preambleWaits_)
        openPreamble();
}

void Reader::readExtension(const Token& directive) {
    const Token extension = scanner_.next();
    const Token colon = scanner_.next();
    const Token behaviour = scanner_.next();
    if (!extension.is(TokenKind::Identifier) || !colon.is(TokenKind::Colon) ||
        !behaviour.is(TokenKind::Identifier)) {
        env_.report(directive.loc, diag::BadExtensionDirective);
        return abandonDirective();
    }
    if (printer_)
        printer_->printDirective(directive.loc, "extension " + std::string(extension.name->text()) + " : " +
                                                    std::string(behaviour.name->text()));
    env_.client.onExtension(extension.loc, extension.name, behaviour.name);
    finishDirective(directive, scanner_.next());
}

void Reader::readPragma(const Token& directive) {
    pragma_.clear();
    for (Token token = scanner_.next(); !token.is(TokenKind::End); token = scanner_.next())
        pragma_.push_back(token);
    abandonDirective();
    if (printer_ || input_.pragmas) {
        std::string text;
        for (const Token& token : pragma_)
            appendSpelling(text.append((token.flags & AfterSpace) != 0 ? " " : ""), token);
        if (input_.pragmas)
            input_.pragmas->onPragma(directive.loc, text, printer_ && printer_->hasPrintedCode());
        if (printer_)
            printer_->printDirective(directive.loc, "pragma" + text);
    }
    const bool once =
        pragma_.size() == 1 && pragma_[0].is(TokenKind::Identifier) && pragma_[0].name->text() == "once";
    if (!once)
        env_.client.onPragma(directive.loc, pragma_);
    else if (Header* header = files_.back().header)
        header->once = true;
}

void Reader::readLine(const Token& directive) {
    const SourcePosition before = env_.sources.decode(directive.loc);
    std::string_view name = before.name;
    int stringNumber = before.stringNumber;
    ExpressionReader expression(env_, macros_, expander_);
    const std::optional<int64_t> line = expression.read();
    if (!line)
        return abandonDirective();

    std::string echo = "line " + std::to_string(*line);
    Token following = expression.following();
    if (following.is(TokenKind::String)) {
        if (!env_.client.allows(PreprocessorFeature::NamedLineDirective))
            env_.report(following.loc, diag::NamedLineUnavailable);
        name = fileNameIn(following);
        if (printer_)
            echo += " " + quoteFileName(name);
        following = expander_.next();
    } else if (!following.is(TokenKind::End)) {
        const std::optional<int64_t> number = expression.read();
        if (!number)
            return abandonDirective();
        name = {};
        stringNumber = static_cast<int>(*number);
        echo += " " + std::to_string(stringNumber);
        following = expression.following();
    }
    finishDirective(directive, following);
    if (env_.dialect.ignoresLineDirectives)
        return;
    if (printer_)
        printer_->printDirective(directive.loc, echo);
    const SourceFile& file = *files_.back().file;
    const SourceLoc nextLine = scanner_.loc() + 1;
    if (nextLine.offset <= file.start.offset + file.text.size())
        env_.sources.renumber(
            nextLine, static_cast<int>(static_cast<uint64_t>(*line) + lineDirectiveBias(env_.dialect)), name,
            stringNumber);
}

// A backslash in a file name is no escape, so the name is read again as it was written.
std::string_view Reader::fileNameIn(const Token& string) const {
    if ((string.flags & FromMacro) != 0)
        return string.name->text();
    const SourceFile& file = *files_.back().file;
    const std::string_view rest = file.text.substr(string.loc.offset - file.start.offset + 1);
    return rest.substr(0, rest.find('"'));
}

std::string Reader::readMessage() {
    const std::string_view rest = scanner_.endDirective();
    std::string message;
    for (size_t i = 0; i < rest.size(); ++i) {
        if (rest.substr(i).starts_with("\\\n"))
            ++i;
        else
            message += static_cast<unsigned char>(rest[i]) < ' ' ? ' ' : rest[i];
    }
    message.erase(message.find_last_not_of(' ') + 1);
    return message;
}

// `following` is the token after the last that the directive has a use for.
void Reader::finishDirective(const Token& directive, const Token& following) {
    if (!following.is(TokenKind::End)) {
        if (env_.dialect.cExtensions || env_.dialect.relaxedErrors)
            env_.report(following.loc, diag::ExtraTokensIgnored, directive.name->text());
        else
            env_.report(following.loc, diag::ExtraTokens, directive.name->text());
    }
    abandonDirective();
}

void Reader::abandonDirective() {
    expander_.abandon();
    scanner_.endDirective();
}

} // namespace shale::core::pp
