// The stack of expansions, and the reading of a call's arguments.
#include "glslang/Preprocessor/Expander.h"

#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>

namespace shale::core::pp {

void Expander::readAfterExpansion(Token& token) {
    while (!expansions_.empty() && expansions_.back().isSpent()) {
        if (!expansions_.back().macro) {
            token = {};
            return;
        }
        pop();
    }
    readUnexpanded(token);
}

size_t Expander::takeInertTokens(std::span<Token> out) {
    Expansion& top = expansions_.back();
    const Token* first = top.next;
    const Token* last = first + std::min(out.size(), static_cast<size_t>(top.end - first));
    Token* copy = out.data();
    for (const Token* token = first; token != last && isInert(*token); ++token)
        *copy++ = *token;
    const std::span<Token> taken(out.data(), copy);
    top.next += taken.size();
    if (top.loc)
        for (Token& token : taken)
            token.loc = top.loc;
    return taken.size();
}

void Expander::appendInertTokens(Tokens& out) {
    const size_t before = out.size();
    const auto most = static_cast<size_t>(expansions_.back().end - expansions_.back().next);
    out.truncate(before + takeInertTokens({out.extend(most), most}));
}

void Expander::abandon() {
    while (!expansions_.empty())
        pop();
}

bool Expander::start(const Token& name, Macro& macro) {
    if (macro.kind == Macro::Kind::Function && !continuesWithLeftParen())
        return false;
    if (env_.index) [[unlikely]]
        macros_.recordUse(name, &macro);
    if ((name.flags & FromMacro) == 0) {
        spentOnCall_ = 0;
        callEnd_ = name.loc;
    }
    if (!spend(name.loc, macro.body.size() + 1))
        return true;
    if (macro.kind == Macro::Kind::Object && !macro.hasPaste) {
        expansions_.push(
            {macro.body.data(), macro.body.data() + macro.body.size(), &macro, locationOfBody(name, macro)});
        macro.isExpanding = true;
        spaceBeforeCall_ = name.flags & AfterSpace;
    } else if (macro.kind != Macro::Kind::Object && macro.kind != Macro::Kind::Function) {
        Tokens& value = takeBuffer();
        value.push(dynamicValue(name, macro));
        value.back().loc = name.loc;
        push(name, macro, value);
    } else {
        Call call{name, macro, arguments_.size(), takeBuffer(), takeBuffer()};
        if (macro.kind == Macro::Kind::Object || readArguments(call))
            push(name, macro, macro.query == Macro::Query::None ? substitute(call) : answer(call));
        arguments_.truncate(call.firstArgument);
        recycle(call.written);
        recycle(call.expanded);
    }
    return true;
}

SourceLoc Expander::locationOfBody(const Token& name, const Macro& macro) const {
    return macro.loc ? env_.sources.addExpansion(macro.loc, name.loc) : name.loc;
}

bool Expander::continuesWithLeftParen() {
    for (; !expansions_.empty(); pop()) {
        const Expansion& top = expansions_.back();
        if (!top.isSpent())
            return top.next->is(TokenKind::LeftParen);
        if (!top.macro)
            return false;
    }
    return source_.sourceContinuesWithLeftParen();
}

void Expander::push(const Token& name, Macro& macro, Tokens& tokens) {
    expansions_.push({tokens.begin(), tokens.end(), &macro, SourceLoc{}, &tokens});
    macro.isExpanding = true;
    spaceBeforeCall_ = name.flags & AfterSpace;
}

void Expander::pop() {
    const Expansion top = expansions_.pop();
    if (top.macro)
        top.macro->isExpanding = false;
    if (top.storage)
        recycle(*top.storage);
}

void Expander::reportTooLarge(SourceLoc loc) const {
    const bool isOneCall = spentOnCall_ > limits::TokensPerMacroCall;
    env_.fatal(loc, diag::ExpansionTooLarge, isOneCall ? limits::TokensPerMacroCall : limits::ExpandedTokens);
}

// GL_GOOGLE_cpp_style_line_directive makes __FILE__ a string wherever the source has a name.
Token Expander::dynamicValue(const Token& name, const Macro& macro) {
    if (macro.kind == Macro::Kind::Counter)
        return macros_.makeNumber(counter_++);
    const SourcePosition position = env_.sources.decode(name.loc);
    if (macro.kind == Macro::Kind::Line)
        return macros_.makeNumber(position.line);
    const bool named = !position.name.empty() && env_.client.allows(PreprocessorFeature::NamedLineDirective);
    if (!named && !env_.dialect.cExtensions)
        return macros_.makeNumber(position.stringNumber);
    Token token{.kind = TokenKind::String};
    token.name = env_.names.intern(position.name);
    return token;
}

Expander::Tokens& Expander::answer(Call& call) {
    std::span<const Token> argument = writtenArgument(call, 0);
    const bool asksInclude = call.macro.query == Macro::Query::Include;
    if (asksInclude && !argument.empty() && argument[0].is(TokenKind::Identifier))
        argument = expandedArgument(call, 0);
    std::string text;
    for (const Token& token : argument)
        appendSpelling(text, token);
    const bool holds =
        asksInclude ? text.size() > 2 && source_.canInclude(text.substr(1, text.size() - 2), text[0] == '<')
                    : env_.client.hasFeature(text);
    Tokens& value = takeBuffer();
    value.push(macros_.makeNumber(holds ? 1 : 0));
    value.back().loc = call.name.loc;
    return value;
}

// Splits the arguments too, at every comma that no inner parentheses hold.
bool Expander::readToClosingParenthesis(Call& call) {
    Token opening;
    readUnexpanded(opening);
    uint32_t begin = 0;
    uint32_t count = 0;
    for (size_t depth = 1;; ++count) {
        Token& token = *call.written.extend(1);
        readUnexpanded(token);
        if (token.is(TokenKind::End))
            return false;
        if (token.is(TokenKind::LeftParen)) {
            ++depth;
        } else if (token.is(TokenKind::RightParen) && --depth == 0) {
            if ((token.flags & FromMacro) == 0)
                callEnd_ = token.loc;
            arguments_.push({begin, count});
            call.written.truncate(count);
            return true;
        } else if (token.is(TokenKind::Comma) && depth == 1) {
            arguments_.push({std::exchange(begin, count + 1), count});
        }
    }
}

bool Expander::readArguments(Call& call) {
    if (!readToClosingParenthesis(call)) {
        if (!env_.diagnostics.shouldStop())
            env_.report(call.name.loc, diag::UnterminatedCall, call.name.name);
        return false;
    }
    if (!spend(call.name.loc, call.written.size()))
        return false;

    const size_t expected = call.macro.parameters.size();
    const auto given = [&] { return arguments_.size() - call.firstArgument; };
    if (call.macro.isVariadic)
        splitArguments(call, false);
    // HLSL compilers let braces hold an initializer list together.
    if (given() > expected && env_.dialect.cExtensions)
        splitArguments(call, true);
    if (call.macro.isVariadic && given() + 1 == expected)
        arguments_.push({});
    if (given() == expected || (expected == 0 && call.written.empty()))
        return true;
    env_.report(call.name.loc, diag::MacroArgumentCount, call.name.name, static_cast<int64_t>(expected),
                static_cast<int64_t>(given()));
    env_.report(call.macro.loc, diag::MacroDefinedHere, call.name.name);
    return false;
}

void Expander::splitArguments(const Call& call, bool bracesGroup) {
    arguments_.truncate(call.firstArgument);
    const size_t most = call.macro.isVariadic ? call.macro.parameters.size() : SIZE_MAX;
    const auto count = static_cast<uint32_t>(call.written.size());
    uint32_t begin = 0;
    int depth = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const TokenKind kind = call.written[i].kind;
        if (kind == TokenKind::LeftParen || (bracesGroup && kind == TokenKind::LeftBrace)) {
            ++depth;
        } else if (kind == TokenKind::RightParen || (bracesGroup && kind == TokenKind::RightBrace)) {
            --depth;
        } else if (kind == TokenKind::Comma && depth == 0 &&
                   arguments_.size() - call.firstArgument + 1 < most) {
            arguments_.push({begin, i});
            begin = i + 1;
        }
    }
    arguments_.push({begin, count});
}

std::span<const Token> Expander::writtenArgument(const Call& call, size_t index) const {
    const Argument& argument = arguments_[call.firstArgument + index];
    return std::span(call.written).subspan(argument.begin, argument.end - argument.begin);
}

std::span<const Token> Expander::expandedArgument(Call& call, size_t index) {
    if (!arguments_[call.firstArgument + index].isExpanded) {
        const std::span<const Token> written = writtenArgument(call, index);
        if (std::ranges::all_of(written, [](const Token& token) { return isInert(token); }))
            return written;
        expandArgument(call, index);
    }
    const Argument& argument = arguments_[call.firstArgument + index];
    return {call.expanded.data() + argument.expandedBegin, call.expanded.data() + argument.expandedEnd};
}

SHALE_NOINLINE void Expander::expandArgument(Call& call, size_t index) {
    const ScopedValue nested(argumentDepth_, argumentDepth_ + 1);
    if (argumentDepth_ > limits::MacroArgumentNesting)
        env_.fatal(call.name.loc, diag::MacroCallsTooDeep, limits::MacroArgumentNesting);
    const std::span<const Token> written = writtenArgument(call, index);
    const size_t outer = expansions_.size();
    const auto begin = static_cast<uint32_t>(call.expanded.size());
    expansions_.push({written.data(), written.data() + written.size(), nullptr});
    Tokens& expanded = call.expanded;
    for (read(*expanded.extend(1)); !expanded.back().is(TokenKind::End); read(*expanded.extend(1)))
        appendInertTokens(expanded);
    expanded.pop();
    while (expansions_.size() > outer)
        pop();
    Argument& argument = arguments_[call.firstArgument + index];
    argument.expandedBegin = begin;
    argument.expandedEnd = static_cast<uint32_t>(call.expanded.size());
    argument.isExpanded = true;
}

Expander::Tokens& Expander::takeBuffer() {
    Tokens& buffer = spareBuffers_.empty() ? buffers_.emplace_front() : *spareBuffers_.pop();
    buffer.truncate(0);
    return buffer;
}

} // namespace shale::core::pp
