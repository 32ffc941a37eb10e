// The stack of expansions, and the reading of a call's arguments.
#include "glslang/Preprocessor/Expander.h"

#include "glslang/Support/ScopedValue.h"

#include <algorithm>

namespace shale::core::pp {

Token Expander::next() {
    Token token = nextUnexpanded();
    while (expand(token))
        token = nextUnexpanded();
    return token;
}

Token Expander::nextAfterExpansion() {
    while (!expansions_.empty() && expansions_.back().isSpent()) {
        if (!expansions_.back().macro)
            return {};
        pop();
    }
    return nextUnexpanded();
}

size_t Expander::takeInertTokens(std::span<Token> out) {
    Expansion& top = expansions_.back();
    const size_t most = std::min(out.size(), static_cast<size_t>(top.end - top.next));
    size_t count = 0;
    for (; count < most && isInert(top.next[count]); ++count) {
        out[count] = top.next[count];
        if (top.loc)
            out[count].loc = top.loc;
    }
    top.next += count;
    return count;
}

void Expander::appendInertTokens(Tokens& out) {
    Expansion& top = expansions_.back();
    for (; !top.isSpent() && isInert(*top.next); ++top.next) {
        Token& token = out.emplace_back(*top.next);
        if (top.loc)
            token.loc = top.loc;
    }
}

void Expander::abandon() {
    while (!expansions_.empty())
        pop();
}

bool Expander::start(const Token& name, Macro& macro) {
    if (macro.kind == Macro::Kind::Function && !continuesWithLeftParen())
        return false;
    if ((name.flags & FromMacro) == 0) {
        spentOnCall_ = 0;
        callEnd_ = name.loc;
    }
    if (!spend(name.loc, macro.body.size() + 1))
        return true;
    if (macro.kind == Macro::Kind::Object && !macro.hasPaste) {
        expansions_.push_back(
            {macro.body.data(), macro.body.data() + macro.body.size(), &macro, locationOfBody(name, macro)});
        macro.isExpanding = true;
        spaceBeforeCall_ = name.flags & AfterSpace;
    } else if (macro.kind == Macro::Kind::Line || macro.kind == Macro::Kind::File) {
        Tokens value = takeBuffer();
        value.push_back(dynamicValue(name, macro));
        value.back().loc = name.loc;
        push(name, macro, std::move(value));
    } else {
        Call call{name, macro, arguments_.size(), takeBuffer(), takeBuffer()};
        if (macro.kind == Macro::Kind::Object || readArguments(call))
            push(name, macro, substitute(call));
        arguments_.resize(call.firstArgument);
        recycle(std::move(call.written));
        recycle(std::move(call.expanded));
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

void Expander::push(const Token& name, Macro& macro, Tokens tokens) {
    const Token* first = tokens.data();
    const Token* last = first + tokens.size();
    expansions_.push_back({first, last, &macro, SourceLoc{}, std::move(tokens)});
    macro.isExpanding = true;
    spaceBeforeCall_ = name.flags & AfterSpace;
}

void Expander::pop() {
    Expansion& top = expansions_.back();
    if (top.macro)
        top.macro->isExpanding = false;
    recycle(std::move(top.storage));
    expansions_.pop_back();
}

void Expander::reportTooLarge(SourceLoc loc) const {
    const bool isOneCall = spentOnCall_ > limits::TokensPerMacroCall;
    env_.fatal(loc, ppdiag::ExpansionTooLarge,
               isOneCall ? limits::TokensPerMacroCall : limits::ExpandedTokens);
}

// GL_GOOGLE_cpp_style_line_directive makes __FILE__ a string wherever the source has a name.
Token Expander::dynamicValue(const Token& name, const Macro& macro) const {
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

bool Expander::readArguments(Call& call) {
    nextUnexpanded();
    for (size_t depth = 1;;) {
        const Token token = nextUnexpanded();
        if (token.is(TokenKind::End)) {
            if (!env_.diagnostics.shouldStop())
                env_.report(call.name.loc, ppdiag::UnterminatedCall, call.name.name);
            return false;
        }
        depth += token.is(TokenKind::LeftParen) ? 1 : 0;
        if (token.is(TokenKind::RightParen) && --depth == 0) {
            if ((token.flags & FromMacro) == 0)
                callEnd_ = token.loc;
            break;
        }
        call.written.push_back(token);
    }
    if (!spend(call.name.loc, call.written.size()))
        return false;

    const size_t expected = call.macro.parameters.size();
    const auto given = [&] { return arguments_.size() - call.firstArgument; };
    splitArguments(call, false);
    // HLSL compilers let braces hold an initializer list together.
    if (given() > expected && env_.dialect.cExtensions)
        splitArguments(call, true);
    if (call.macro.isVariadic && given() + 1 == expected)
        arguments_.emplace_back();
    if (given() == expected || (expected == 0 && call.written.empty()))
        return true;
    env_.report(call.name.loc, ppdiag::ArgumentCount, call.name.name, static_cast<int64_t>(expected),
                static_cast<int64_t>(given()));
    env_.report(call.macro.loc, ppdiag::MacroDefinedHere, call.name.name);
    return false;
}

void Expander::splitArguments(const Call& call, bool bracesGroup) {
    arguments_.resize(call.firstArgument);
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
            arguments_.push_back({begin, i});
            begin = i + 1;
        }
    }
    arguments_.push_back({begin, count});
}

std::span<const Token> Expander::writtenArgument(const Call& call, size_t index) const {
    const Argument& argument = arguments_[call.firstArgument + index];
    return std::span(call.written).subspan(argument.begin, argument.end - argument.begin);
}

std::span<const Token> Expander::expandedArgument(Call& call, size_t index) {
    const size_t slot = call.firstArgument + index;
    if (!arguments_[slot].isExpanded) {
        const std::span<const Token> written = writtenArgument(call, index);
        if (std::ranges::all_of(written, isInert))
            return written;
        const ScopedValue nested(argumentDepth_, argumentDepth_ + 1);
        if (argumentDepth_ > limits::MacroArgumentNesting)
            env_.fatal(call.name.loc, ppdiag::MacroCallsTooDeep, limits::MacroArgumentNesting);
        const size_t outer = expansions_.size();
        arguments_[slot].expandedBegin = static_cast<uint32_t>(call.expanded.size());
        expansions_.push_back({written.data(), written.data() + written.size(), nullptr});
        for (Token token = next(); !token.is(TokenKind::End); token = next()) {
            call.expanded.push_back(token);
            appendInertTokens(call.expanded);
        }
        while (expansions_.size() > outer)
            pop();
        arguments_[slot].expandedEnd = static_cast<uint32_t>(call.expanded.size());
        arguments_[slot].isExpanded = true;
    }
    const Argument& argument = arguments_[slot];
    return std::span(call.expanded)
        .subspan(argument.expandedBegin, argument.expandedEnd - argument.expandedBegin);
}

Expander::Tokens Expander::takeBuffer() {
    if (spareBuffers_.empty())
        return {};
    Tokens buffer = std::move(spareBuffers_.back());
    spareBuffers_.pop_back();
    buffer.clear();
    return buffer;
}

void Expander::recycle(Tokens&& buffer) {
    if (buffer.capacity() != 0)
        spareBuffers_.push_back(std::move(buffer));
}

} // namespace shale::core::pp
