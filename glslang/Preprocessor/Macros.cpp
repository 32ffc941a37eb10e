// '#define', '#undef' and the predefined macros.
#include "glslang/Preprocessor/Macros.h"

#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/SourceIndex.h"

#include <algorithm>

namespace shale::core::pp {
namespace {

// GLSL 4.60, section 3.3, after C++: the same parameters, tokens and presence of white space.
bool areIdentical(const Macro& left, const Macro& right) {
    const auto sameToken = [](const Token& a, const Token& b) {
        return a.flags == b.flags && haveSameSpelling(a, b);
    };
    return left.kind == right.kind && left.isVariadic == right.isVariadic &&
           std::ranges::equal(left.parameters, right.parameters) &&
           std::ranges::equal(left.body, right.body, sameToken);
}

} // namespace

Token MacroTable::makeNumber(int64_t value) const {
    const std::string_view digits = env_.names.intern(std::to_string(value))->text();
    Token token{.kind = TokenKind::Number, .length = static_cast<uint16_t>(digits.size())};
    token.digits = digits.data();
    return token;
}

Macro* MacroTable::findMentioned(const Token& identifier) {
    Macro* macro = find(identifier);
    if (env_.index)
        recordUse(identifier, macro);
    return macro;
}

void MacroTable::recordUse(const Token& name, const Macro* macro) const {
    env_.index->uses.push_back(
        {name.loc, macro ? macro->loc : SourceLoc{}, name.name, SourceIndex::Kind::Macro});
}

// Runs once for each name.
void MacroTable::meet(const Token& identifier) {
    Name* name = identifier.name;
    if (settleOrdinaryName(*name))
        return;
    name->checkedForPredefinition = true;
    if (env_.index && name == env_.index->cursor.marker)
        env_.index->cursor.noteMacros(env_.names);
    if (name->length > limits::TokenLength)
        env_.report(identifier.loc, diag::TokenTooLong, limits::TokenLength);
    else
        name->macro = predefinition(name);
}

Macro* MacroTable::predefinition(Name* name) const {
    if (name->text() == "__LINE__")
        return env_.arena.make<Macro>(Macro::Kind::Line);
    if (name->text() == "__FILE__")
        return env_.arena.make<Macro>(Macro::Kind::File);
    if (name->text() == "__COUNTER__" && env_.dialect.cExtensions)
        return env_.arena.make<Macro>(Macro::Kind::Counter);
    const bool asksInclude = name->text() == "__has_include";
    if (env_.dialect.hasQueries &&
        (asksInclude || name->text() == "__has_feature" || name->text() == "__has_extension")) {
        auto* query = env_.arena.make<Macro>(Macro::Kind::Function,
                                             asksInclude ? Macro::Query::Include : Macro::Query::Feature);
        query->parameters = env_.arena.copy(std::array{env_.names.intern("name")});
        return query;
    }
    const bool isVersion = name->text() == "__VERSION__" && env_.dialect.version != 0;
    const std::optional<int> value = isVersion ? env_.dialect.version : env_.client.predefinedValue(name);
    if (!value)
        return nullptr;
    auto* macro = env_.arena.make<Macro>();
    macro->body = env_.arena.makeArray<Token>(1);
    macro->body[0] = makeNumber(*value);
    return macro;
}

// GLSL 4.60, section 3.3 and ESSL 3.20, section 3.5. ESSL 1.00 forbids what later versions only reserve.
// The names are reserved for the software below the shader, and that is who writes the preamble.
bool MacroTable::mayChange(const Token& name, bool defines) const {
    const std::string_view text = name.name->text();
    const PreprocessorDialect& dialect = env_.dialect;
    bool forbidden = text == "defined";
    const bool underscores = dialect.reservesGlNames && text.find("__") != text.npos;
    if (underscores || (dialect.reservesGlNames && text.starts_with("GL_"))) {
        if (env_.client.allows(PreprocessorFeature::ReservedMacroNames))
            return true;
        const bool predefined = text == "__LINE__" || text == "__FILE__" || text == "__VERSION__";
        if (defines && !predefined && env_.sources.fileOf(name.loc)->stringNumber < 0)
            return true;
        forbidden = text.starts_with("GL_") ||
                    (dialect.isEs && (predefined || (dialect.version < 300 && !dialect.relaxedErrors)));
    }
    if (forbidden)
        env_.report(name.loc, diag::ReservedMacroName, name.name);
    else if (underscores)
        env_.report(name.loc, diag::DoubleUnderscore, name.name);
    return !forbidden;
}

void MacroTable::define(const Token& name, Scanner& scanner) {
    const Macro* old = find(name);
    if (!mayChange(name, true))
        return;
    Macro macro{.loc = name.loc};
    parameters_.truncate(0);
    if (scanner.touchesLeftParen() && !readParameters(scanner, macro))
        return;
    readBody(scanner, macro);
    if (old)
        checkRedefinition(name, *old, macro);
    name.name->macro = env_.arena.make<Macro>(macro);
    if (env_.index)
        env_.index->declarations.push_back({.kind = SourceIndex::Kind::Macro,
                                            .name = name.name,
                                            .loc = name.loc,
                                            .macro = name.name->macro});
}

void MacroTable::undefine(const Token& name) {
    findMentioned(name);
    if (mayChange(name, false))
        name.name->macro = nullptr;
}

bool MacroTable::readParameters(Scanner& scanner, Macro& macro) {
    macro.kind = Macro::Kind::Function;
    scanner.next();
    Token token = scanner.next();
    bool expectsName = !token.is(TokenKind::RightParen);
    while (expectsName && parameters_.size() < limits::MacroParameters) {
        macro.isVariadic = token.is(TokenKind::Ellipsis) && env_.dialect.cExtensions;
        if (!macro.isVariadic && !token.is(TokenKind::Identifier))
            break;
        Name* name = macro.isVariadic ? env_.names.intern("__VA_ARGS__") : token.name;
        if (std::ranges::find(parameters_, name) != parameters_.end()) {
            env_.report(token.loc, diag::DuplicateParameter, name);
            return false;
        }
        parameters_.push(name);
        token = scanner.next();
        expectsName = token.is(TokenKind::Comma) && !macro.isVariadic;
        if (expectsName)
            token = scanner.next();
    }
    if (expectsName || !token.is(TokenKind::RightParen)) {
        env_.report(token.loc, diag::BadParameterList);
        return false;
    }
    macro.parameters = env_.arena.copy(parameters_);
    return true;
}

namespace {

bool isOptionalPart(const Token& token) {
    return token.is(TokenKind::Identifier) && token.name->text() == "__VA_OPT__";
}

// Replaces each '__VA_OPT__(tokens)' by its tokens or by nothing, in place.
std::span<Token> resolveOptionalParts(std::span<Token> body, bool keepsTokens) {
    size_t count = 0;
    size_t depth = 0;
    for (size_t i = 0; i < body.size(); ++i) {
        const Token token = body[i];
        if (depth == 0 && isOptionalPart(token) && i + 1 < body.size() &&
            body[i + 1].is(TokenKind::LeftParen)) {
            depth = 1;
            ++i;
        } else if (depth == 1 && token.is(TokenKind::RightParen)) {
            depth = 0;
            const bool pastesOn = (token.flags & PastedToNext) != 0;
            if (count != 0 && keepsTokens && pastesOn)
                body[count - 1].flags |= PastedToNext;
            else if (count != 0 && !pastesOn)
                body[count - 1].flags &= ~PastedToNext;
        } else {
            if (depth != 0)
                depth = depth + (token.is(TokenKind::LeftParen) ? 1 : 0) -
                        (token.is(TokenKind::RightParen) ? 1 : 0);
            if (depth == 0 || keepsTokens)
                body[count++] = token;
        }
    }
    return body.first(count);
}

} // namespace

void MacroTable::readBody(Scanner& scanner, Macro& macro) {
    body_.truncate(0);
    for (;;) {
        const bool followsHash = !body_.empty() && body_.back().is(TokenKind::Hash);
        Token& token = *body_.extend(1);
        scanner.read(token);
        if (token.is(TokenKind::End))
            break;
        markParameter(token);
        if (token.is(TokenKind::HashHash)) {
            notePaste(body_.pop(), scanner, macro);
        } else if (followsHash && (token.flags & Parameter) != 0) {
            Token operand = body_.pop();
            if (!env_.client.allows(PreprocessorFeature::TokenPasting))
                env_.report(body_.back().loc, diag::StringifyingUnavailable);
            operand.flags = Parameter | Stringified | (body_.back().flags & AfterSpace);
            body_.back() = operand;
        }
    }
    body_.pop();
    if (body_.empty())
        return;
    body_[0].flags &= ~AfterSpace;
    macro.hasMisplacedPaste |= (body_.back().flags & PastedToNext) != 0;
    body_.back().flags &= ~PastedToNext;
    macro.body = env_.arena.copy(body_);
    if (macro.isVariadic && env_.dialect.cExtensions && std::ranges::any_of(macro.body, isOptionalPart)) {
        macro.shortBody = resolveOptionalParts(env_.arena.copy(body_), false);
        macro.body = resolveOptionalParts(macro.body, true);
    }
}

void MacroTable::markParameter(Token& token) const {
    if (!token.is(TokenKind::Identifier))
        return;
    const auto found = std::ranges::find(parameters_, token.name);
    if (found == parameters_.end())
        return;
    token.flags |= Parameter;
    token.length = static_cast<uint16_t>(found - parameters_.begin());
}

void MacroTable::notePaste(const Token& paste, Scanner& scanner, Macro& macro) {
    macro.hasPaste = true;
    if (!body_.empty())
        body_.back().flags |= PastedToNext;
    else if (scanner.peek() == '#')
        env_.report(paste.loc, diag::AmbiguousHashes);
    else
        macro.hasMisplacedPaste = true;
}

void MacroTable::checkRedefinition(const Token& name, const Macro& old, const Macro& macro) const {
    if (areIdentical(old, macro))
        return;
    if (env_.dialect.cExtensions)
        env_.report(name.loc, diag::MacroRedefined, name.name);
    else
        env_.report(name.loc, diag::MacroRedefinition, name.name);
    if (old.loc)
        env_.report(old.loc, diag::PreviousDefinition);
}

} // namespace shale::core::pp
