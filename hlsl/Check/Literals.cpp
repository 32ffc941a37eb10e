// Number and character literals, and the places that need a constant.
#include "hlsl/Check/Literals.h"

#include "glslang/Preprocessor/NumberLiteral.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Spelling.h"

namespace shale::core::hlsl {

namespace {

Scalar floatScalar(std::string_view suffix, bool hasHalf) {
    if (suffix.empty() || suffix == "f")
        return Scalar::Float;
    if (suffix == "h" || suffix == "hf")
        return hasHalf ? Scalar::Half : Scalar::Float;
    return suffix == "l" || suffix == "lf" ? Scalar::Double : Scalar::None;
}

// As in C, a literal takes the first type that holds it.
Scalar integerScalarFor(std::string_view suffix, uint64_t value) {
    const bool isUnsigned = suffix.starts_with('u') || suffix.ends_with('u');
    const std::string_view length =
        suffix.substr(suffix.starts_with('u') ? 1 : 0, suffix.size() - (isUnsigned ? 1 : 0));
    if (!length.empty() && length != "l" && length != "ll")
        return Scalar::None;
    if (length.empty() && value <= UINT32_MAX)
        return isUnsigned || value > INT32_MAX ? Scalar::Uint : Scalar::Int;
    return isUnsigned || value > INT64_MAX ? Scalar::Uint64 : Scalar::Int64;
}

// HLSL 202x does: a decimal is the first signed type that holds it.
bool followsC(const Checker& checker) {
    return checker.dialect().literalsAdapt && !checker.hasAdaptingLiterals();
}

} // namespace

Expr* checkNumber(Checker& checker, const Token& token) {
    Sema& sema = checker.sema;
    const std::optional<NumberLiteral> literal = readNumber(token, checker.context.diagnostics);
    if (!literal)
        return sema.makeInvalid();
    if (literal->suffix.empty() && !literal->isFloat && literal->integer <= INT32_MAX && !followsC(checker))
        return sema.makeIntegerLiteral(token.loc, static_cast<int64_t>(literal->integer));
    const std::string suffix = toLowerCase(literal->suffix);
    const bool isFloating = literal->isFloat || (literal->radix == 10 && (suffix == "f" || suffix == "h"));
    const Scalar scalar = isFloating ? floatScalar(suffix, checker.options.hlsl.enables16BitTypes)
                                     : integerScalarFor(suffix, literal->integer);
    if (scalar == Scalar::None)
        return checker.fail(token.loc, diag::BadSuffix, literal->suffix);

    const bool isUntyped = suffix.empty() && !followsC(checker);
    if (isUntyped && isFloating)
        return sema.makeFloatLiteral(token.loc, literal->asFloat, literal->asDouble);
    if (isUntyped && literal->integer <= INT64_MAX &&
        (literal->radix == 10 || scalar == Scalar::Int || checker.hasAdaptingLiterals()))
        return sema.makeIntegerLiteral(token.loc, static_cast<int64_t>(literal->integer));
    if (suffix.empty() && literal->radix == 10 && scalar == Scalar::Uint)
        return sema.makeInteger(token.loc, Scalar::Int64, static_cast<int64_t>(literal->integer));
    if (suffix == "h" && scalar == Scalar::Float && checker.dialect().hasDistinctMinTypes)
        return sema.makeWithPrecision(
            sema.makeFilled(token.loc, checker.types.scalar(scalar), literal->asFloat), Precision::Half);
    if (!isFloating)
        return sema.makeInteger(token.loc, scalar, static_cast<int64_t>(literal->integer));
    return sema.makeFilled(token.loc, checker.types.scalar(scalar),
                           scalar == Scalar::Float ? literal->asFloat : literal->asDouble);
}

Expr* checkCharacter(Checker& checker, const Token& token) {
    const std::string_view text = token.name->text();
    // An escape that means nothing stands for its character.
    if (text.size() != (text.size() == 2 && text[0] == '\\' ? 2 : 1))
        return checker.fail(token.loc, diag::BadCharacterLiteral);
    return checker.sema.makeInt(token.loc, static_cast<unsigned char>(text.back()));
}

std::optional<int64_t> checkIntegerConstant(Checker& checker, Expr* expr, std::string_view what) {
    if (expr->isInvalid())
        return std::nullopt;
    if (!expr->isConstant() || !expr->type->isPrimitive() || expr->type->components() != 1 ||
        isFloat(expr->type->scalar)) {
        checker.report(expr->loc, diag::NotIntegerConstant, what);
        return std::nullopt;
    }
    return expr->constant->asInteger();
}

void checkStaticAssert(Checker& checker, Expr* condition, Name* message) {
    condition = checkCondition(checker, condition);
    if (checkIntegerConstant(checker, condition, "an assertion") == 0)
        checker.report(condition->loc, diag::AssertionFailed, textOf(message));
}

bool isLiteralTyped(const Expr* expr) {
    const bool isChoice =
        (expr->is(ExprKind::Conditional) || expr->is(ExprKind::Select)) && expr->type->isScalar();
    return expr->isLiteral() ||
           (isChoice && isLiteralTyped(expr->operand(1)) && isLiteralTyped(expr->operand(2)));
}

} // namespace shale::core::hlsl
