// Numbers and strings (GLSL 4.60, sections 4.1.3 and 4.1.4).
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/Preprocessor/NumberLiteral.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "glslang/Support/Compiler.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

struct Suffix {
    std::array<char, 8> lower;
    std::array<char, 8> upper;
    Scalar scalar;
    ConditionId availability;
};

constexpr std::array<Suffix, 18> Suffixes{{
    {{""}, {""}, Scalar::Int, ConditionId::Always},
    {{""}, {""}, Scalar::Float, ConditionId::Always},
    {{"f"}, {"F"}, Scalar::Float, When::Glsl120},
    {{"u"}, {"U"}, Scalar::Uint, When::Glsl130},
    {{"l"}, {"L"}, Scalar::Int64, When::Int64},
    {{"ul"}, {"UL"}, Scalar::Uint64, When::Int64},
    {{"s"}, {"S"}, Scalar::Int16, When::Int16Math},
    {{"us"}, {"US"}, Scalar::Uint16, When::Int16Math},
    {{"lf"}, {"LF"}, Scalar::Double, When::Fp64},
    {{"hf"}, {"HF"}, Scalar::Half, When::HalfMath},
    {{"bf"}, {"BF"}, Scalar::BFloat16, When::BFloat16},
    {{"fe5m2"}, {"FE5M2"}, Scalar::FloatE5M2, When::FloatE5M2},
    {{"fe4m3"}, {"FE4M3"}, Scalar::FloatE4M3, When::FloatE4M3},
    {{"fe3m2"}, {"FE3M2"}, Scalar::FloatE3M2, When::FloatE3M2},
    {{"fe2m3"}, {"FE2M3"}, Scalar::FloatE2M3, When::FloatE2M3},
    {{"fe2m1"}, {"FE2M1"}, Scalar::FloatE2M1, When::FloatE2M1},
    {{"fue8m0"}, {"FUE8M0"}, Scalar::FloatUE8M0, When::FloatUE8M0},
    {{"fmxint8"}, {"FMXINT8"}, Scalar::MxInt8, When::MxInt8},
}};

SHALE_NOINLINE Expr* checkAnyNumber(Unit& unit, const Token& token) {
    const std::optional<NumberLiteral> read = readNumber(token, unit.context.diagnostics);
    if (!read)
        return unit.sema.makeInvalid();
    const NumberLiteral& literal = *read;
    if (literal.isFloat && literal.suffix.empty())
        return unit.sema.makeFloatLiteral(token.loc, literal.asFloat, literal.asDouble);
    std::string lower(literal.suffix);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    const auto suffix = std::ranges::find_if(Suffixes, [&](const Suffix& row) {
        return isFloat(row.scalar) == literal.isFloat && lower == row.lower.data();
    });
    if (suffix == Suffixes.end())
        return unit.fail(token.loc, diag::BadLiteralSuffix, literal.suffix,
                         literal.isFloat ? "a floating-point" : "an integer");
    if (literal.suffix != suffix->lower.data() && literal.suffix != suffix->upper.data())
        unit.report(token.loc, diag::MixedCaseSuffix, literal.suffix);
    if (literal.radix == 2)
        return unit.fail(token.loc, diag::BinaryLiteral, token.numberSpelling());
    const Scalar scalar = suffix->scalar;
    const bool isForgiven = scalar == Scalar::Float && unit.options.relaxedErrors;
    if (!literal.suffix.empty() && !isForgiven)
        unit.require(token.loc, suffix->availability, "the suffix " + quoted(literal.suffix));

    const unsigned width = bitWidth(scalar);
    if (!literal.isFloat && width < 64 && literal.integer >> width != 0)
        return unit.fail(token.loc, diag::LiteralTooWide, token.numberSpelling(), width);
    if (scalar == Scalar::Float)
        return unit.sema.makeFloatLiteral(token.loc, literal.asFloat, literal.asFloat);
    const ScalarBits bits =
        literal.isFloat ? encodeFloat(scalar, literal.asDouble) : wrapInteger(scalar, literal.integer);
    return unit.sema.makeConstant(token.loc, unit.sema.constants.scalar(scalar, bits));
}

} // namespace

Expr* checkNumber(Unit& unit, const Token& token) {
    // Most numbers need no search for a suffix, which saves a fifth on a large table.
    const std::optional<NumberLiteral> plain = readPlainDecimal(token.numberSpelling());
    if (!plain || !plain->suffix.empty() || plain->integer > INT32_MAX)
        return checkAnyNumber(unit, token);
    if (plain->isFloat)
        return unit.sema.makeFloatLiteral(token.loc, plain->asFloat, plain->asDouble);
    return unit.sema.makeConstant(token.loc, unit.sema.constants.scalar(Scalar::Int, plain->integer));
}

Expr* checkString(Unit& unit, const Token& token) {
    if (token.length != 0 && unit.has(When::Strings))
        return unit.fail(token.loc, diag::UnknownEscape);
    return unit.require(token.loc, When::Strings, "a string") ? unit.sema.makeString(token.loc, token.name)
                                                              : unit.sema.makeInvalid();
}

} // namespace shale::core::glsl
