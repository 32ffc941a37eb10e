// Precedence climbing over expanded tokens.
#include "glslang/Preprocessor/Expression.h"

#include "glslang/Preprocessor/NumberLiteral.h"
#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/ScopedValue.h"

namespace shale::core::pp {
namespace {

using enum TokenKind;

// Higher binds tighter; 0 is not a binary operator.
int rankOf(TokenKind kind) {
    switch (kind) {
    case PipePipe: return 1;
    case AmpAmp: return 2;
    case Pipe: return 3;
    case Caret: return 4;
    case Amp: return 5;
    case EqualEqual:
    case BangEqual: return 6;
    case Less:
    case Greater:
    case LessEqual:
    case GreaterEqual: return 7;
    case ShiftLeft:
    case ShiftRight: return 8;
    case Plus:
    case Minus: return 9;
    case Star:
    case Slash:
    case Percent: return 10;
    default: return 0;
    }
}

} // namespace

std::optional<int64_t> ExpressionReader::read() {
    const int64_t value = readConditional(true);
    return failed_ ? std::nullopt : std::optional(value);
}

int64_t ExpressionReader::readConditional(bool evaluated) {
    const int64_t condition = readBinary(1, evaluated);
    if (failed_ || !env_.dialect.cExtensions || !accept(Question))
        return condition;
    const ScopedValue nested(depth_, depth_ + 1);
    const int64_t ifTrue = readConditional(evaluated && condition != 0);
    if (!accept(Colon))
        return failExpecting("':'");
    const int64_t ifFalse = readConditional(evaluated && condition == 0);
    return condition != 0 ? ifTrue : ifFalse;
}

int64_t ExpressionReader::readBinary(int lowestRank, bool evaluated) {
    const ScopedValue nested(depth_, depth_ + 1);
    int64_t left = readUnary(evaluated);
    while (!failed_ && rankOf(token_.kind) >= lowestRank) {
        const Token op = token_;
        expander_.read(token_);
        const bool decided = (op.is(AmpAmp) && left == 0) || (op.is(PipePipe) && left != 0);
        const int64_t right = readBinary(rankOf(op.kind) + 1, evaluated && !decided);
        left = apply(op, left, right, evaluated && !failed_);
    }
    return left;
}

int64_t ExpressionReader::readUnary(bool evaluated) {
    const ScopedValue nested(depth_, depth_ + 1);
    if (isTooDeep())
        return 0;
    if (accept(Plus))
        return readUnary(evaluated);
    if (accept(Minus))
        return wrap(0 - static_cast<uint64_t>(readUnary(evaluated)));
    if (accept(Tilde))
        return ~readUnary(evaluated);
    if (accept(Bang))
        return readUnary(evaluated) == 0;
    return readPrimary(evaluated);
}

int64_t ExpressionReader::readPrimary(bool evaluated) {
    if (accept(LeftParen)) {
        const int64_t value = readConditional(evaluated);
        return accept(RightParen) ? value : failExpecting("')'");
    }
    int64_t value = 0;
    if (token_.is(Number))
        value = readInteger();
    else if (token_.is(Identifier))
        value = token_.name->text() == "defined" ? readDefined() : valueOfUndefined(evaluated);
    else if (token_.is(Character) && token_.name->length == 1)
        value = static_cast<unsigned char>(token_.name->text()[0]);
    else
        return failExpecting("an integer");
    if (!failed_)
        expander_.read(token_);
    return value;
}

// Leaves the operator's last token current.
int64_t ExpressionReader::readDefined() {
    if ((token_.flags & FromMacro) != 0 && !env_.dialect.cExtensions && !env_.dialect.relaxedErrors)
        env_.report(token_.loc, diag::DefinedFromMacro);
    expander_.readUnexpanded(token_);
    const bool parenthesized = token_.is(LeftParen);
    if (parenthesized)
        expander_.readUnexpanded(token_);
    if (!token_.is(Identifier))
        return failExpecting("a macro name after 'defined'");
    const bool isDefined = macros_.findMentioned(token_) != nullptr;
    if (parenthesized)
        expander_.readUnexpanded(token_);
    return !parenthesized || token_.is(RightParen) ? isDefined : failExpecting("')'");
}

int64_t ExpressionReader::readInteger() {
    const std::optional<NumberLiteral> number = readNumber(token_, env_.diagnostics);
    if (!number) {
        failed_ = true;
        return 0;
    }
    if (number->isFloat || number->suffix.find_first_not_of("uUlL") != std::string_view::npos)
        return failExpecting("an integer");
    if (!env_.dialect.cExtensions && number->integer > UINT32_MAX)
        env_.report(token_.loc, diag::IntegerTooLarge, token_.numberSpelling(), 32);
    return wrap(number->integer);
}

// ESSL 3.20, section 3.5: undefined identifiers do not default to 0.
int64_t ExpressionReader::valueOfUndefined(bool evaluated) const {
    if (env_.dialect.isEs && evaluated) {
        if (env_.dialect.relaxedErrors)
            env_.report(token_.loc, diag::UndefinedIsZero, token_.name);
        else
            env_.report(token_.loc, diag::UndefinedInEs, token_.name);
    }
    return env_.dialect.cExtensions && token_.name->text() == "true";
}

int64_t ExpressionReader::apply(const Token& op, int64_t left, int64_t right, bool evaluated) const {
    const auto a = static_cast<uint64_t>(left);
    const auto b = static_cast<uint64_t>(right);
    if ((op.is(Slash) || op.is(Percent)) && right == 0) {
        if (evaluated)
            env_.report(op.loc, diag::DivisionByZeroInCondition);
        return 0;
    }
    switch (op.kind) {
    case PipePipe: return left != 0 || right != 0;
    case AmpAmp: return left != 0 && right != 0;
    case Pipe: return left | right;
    case Caret: return left ^ right;
    case Amp: return left & right;
    case EqualEqual: return left == right;
    case BangEqual: return left != right;
    case Less: return left < right;
    case Greater: return left > right;
    case LessEqual: return left <= right;
    case GreaterEqual: return left >= right;
    case ShiftLeft: return b < 64 ? wrap(a << b) : 0;
    case ShiftRight: return left >> (b < 64 ? b : 63);
    case Plus: return wrap(a + b);
    case Minus: return wrap(a - b);
    case Star: return wrap(a * b);
    case Slash: return right == -1 ? wrap(0 - a) : left / right;
    default: return right == -1 ? 0 : left % right;
    }
}

int64_t ExpressionReader::wrap(uint64_t value) const {
    return env_.dialect.cExtensions ? static_cast<int64_t>(value) : static_cast<int32_t>(value);
}

bool ExpressionReader::accept(TokenKind kind) {
    if (failed_ || !token_.is(kind))
        return false;
    expander_.read(token_);
    return true;
}

bool ExpressionReader::isTooDeep() {
    // A pair of parentheses is two levels here.
    if (depth_ > 2 * limits::ExpressionNesting && !std::exchange(failed_, true))
        env_.report(token_.loc, diag::ConditionTooDeep, limits::ExpressionNesting);
    return failed_;
}

int64_t ExpressionReader::failExpecting(std::string_view what) {
    if (!std::exchange(failed_, true) && !env_.diagnostics.shouldStop())
        env_.report(token_.loc, diag::ExpectedInExpression, what);
    return 0;
}

} // namespace shale::core::pp
