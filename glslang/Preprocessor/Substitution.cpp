// Puts a call's arguments into a macro's body, and applies '#' and '##'.
#include "glslang/Preprocessor/Expander.h"
#include "glslang/Support/Catalogue/Preprocessor.h"

namespace shale::core::pp {
namespace {

bool isVariadicTail(const Macro& macro, const Token& operand) {
    return macro.isVariadic && (operand.flags & Parameter) != 0 &&
           operand.length + 1U == macro.parameters.size();
}

} // namespace

Expander::Tokens& Expander::substitute(Call& call) {
    if (call.macro.hasPaste)
        checkPasting(call.name, call.macro);
    const SourceLoc bodyLoc = locationOfBody(call.name, call.macro);
    Tokens& out = takeBuffer();
    const auto appendPlain = [&out, bodyLoc](const Token& operand) {
        Token& token = *out.extend(1) = operand;
        token.flags = operand.flags & AfterSpace;
        token.loc = bodyLoc;
    };
    bool afterPaste = false;
    // An empty operand of '##' leaves the other as it is, so `left` is where the run of operands began.
    size_t left = 0;
    const bool isShort =
        call.macro.shortBody && expandedArgument(call, call.macro.parameters.size() - 1).empty();
    for (const Token& operand : isShort ? *call.macro.shortBody : call.macro.body) {
        if ((operand.flags & (Parameter | PastedToNext)) == 0 && !afterPaste) {
            appendPlain(operand);
            continue;
        }
        const bool beforePaste = (operand.flags & PastedToNext) != 0;
        const size_t start = out.size();
        if ((operand.flags & Parameter) != 0) {
            appendArgument(call, operand, afterPaste || beforePaste, out);
            if (env_.diagnostics.shouldStop())
                break;
        } else {
            appendPlain(operand);
        }
        if (!afterPaste) {
            left = start;
        } else if (isVariadicTail(call.macro, operand) && start > left &&
                   out[start - 1].is(TokenKind::Comma)) {
            // ", ## __VA_ARGS__" drops the comma when nothing follows it.
            if (out.size() == start)
                out.pop();
        } else if (start > left && out.size() > start) {
            paste(out, start, bodyLoc);
        }
        afterPaste = beforePaste;
    }
    return out;
}

void Expander::appendArgument(Call& call, const Token& operand, bool isPasted, Tokens& out) {
    const size_t start = out.size();
    if ((operand.flags & Stringified) != 0) {
        // GLSL has no rule for '#'; glslang expands the argument first.
        const auto tokens = env_.dialect.cExtensions ? writtenArgument(call, operand.length)
                                                     : expandedArgument(call, operand.length);
        out.push(stringify(tokens));
        out.back().loc = call.name.loc;
        spend(call.name.loc, out.back().name->length);
    } else {
        const auto tokens = isPasted && !env_.dialect.expandsBeforePasting
                                ? writtenArgument(call, operand.length)
                                : expandedArgument(call, operand.length);
        if (spend(call.name.loc, tokens.size()))
            out.append(tokens);
    }
    if (out.size() > start)
        out[start].flags = (out[start].flags & NeverExpand) | (operand.flags & AfterSpace);
}

Token Expander::stringify(std::span<const Token> tokens) const {
    std::string text;
    for (const Token& token : tokens) {
        if (!text.empty() && (token.flags & AfterSpace) != 0)
            text += ' ';
        if (token.is(TokenKind::String) && !env_.dialect.cExtensions)
            text += token.name->text();
        else
            appendSpelling(text, token);
        if (text.size() > limits::TokensPerMacroCall)
            break;
    }
    Token result{.kind = TokenKind::String};
    result.name = env_.names.intern(text);
    return result;
}

// Joins tokens[right - 1] and tokens[right].
void Expander::paste(Tokens& tokens, size_t right, SourceLoc loc) {
    const auto dropRight = [&tokens, right] {
        std::copy(tokens.begin() + right + 1, tokens.end(), tokens.begin() + right);
        tokens.pop();
    };
    std::string text;
    appendSpelling(text, tokens[right - 1]);
    appendSpelling(text, tokens[right]);
    if (text.size() > limits::TokenLength) {
        env_.report(loc, diag::TokenTooLong, limits::TokenLength);
        return dropRight();
    }
    const std::string line = text + " \n";
    Scanner scanner({&env_.arena, &env_.names, nullptr, env_.dialect.cExtensions}, line, SourceLoc{});
    Token joined = scanner.next();
    if (joined.is(TokenKind::End) || scanner.loc().offset != text.size()) {
        if (env_.dialect.cExtensions)
            env_.report(loc, diag::PasteIgnored, text);
        else
            env_.report(loc, diag::InvalidPaste, text);
        return;
    }
    if (joined.is(TokenKind::Number))
        joined.digits = env_.names.intern(text)->text().data();
    joined.flags = tokens[right - 1].flags & AfterSpace;
    joined.loc = loc;
    tokens[right - 1] = joined;
    dropRight();
}

void Expander::checkPasting(const Token& name, const Macro& macro) const {
    if (macro.hasMisplacedPaste)
        env_.report(name.loc, diag::MisplacedPaste, name.name);
    else if (!env_.client.allows(PreprocessorFeature::TokenPasting))
        env_.report(name.loc, diag::PastingUnavailable);
    else
        return;
    env_.report(macro.loc, diag::MacroDefinedHere, name.name);
}

} // namespace shale::core::pp
