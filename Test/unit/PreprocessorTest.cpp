// The preprocessor by itself, with a client that allows everything.
#include "glslang/Preprocessor/Preprocessor.h"

#include "Test/unit/Sources.h"
#include "glslang/Preprocessor/NumberLiteral.h"
#include "glslang/Preprocessor/Spelling.h"
#include "glslang/Support/Limits.h"

#include <cmath>
#include <gtest/gtest.h>
#include <map>

namespace shale::core {
namespace {

using namespace std::string_literals;
using test::repeated;

class Preprocessing : public testing::Test, PreprocessorClient, IncludeResolver {
protected:
    // The tokens, separated by spaces, and then the id of each message after a '!'.
    std::string run(const std::vector<SourceText>& strings) {
        Arena arena;
        NameTable names(arena);
        SourceManager sources(arena);
        Diagnostics diagnostics;
        Preprocessor preprocessor({arena, names, sources, diagnostics}, {strings, preamble, this}, dialect,
                                  *this);
        std::string text;
        std::array<Token, 8> run;
        for (size_t count = preprocessor.read(run); !run[0].is(TokenKind::End);
             count = preprocessor.read(run))
            for (const Token& token : std::span(run).first(count))
                pp::appendSpelling(text.append(text.empty() ? "" : " "), token);
        for (const Diagnostic& diagnostic : diagnostics.all())
            text.append("!").append(diagnostic.id);
        filesRead = sources.files().size();
        return text;
    }
    std::string run(std::string_view source) { return run(std::vector<SourceText>{{"main", source}}); }
    std::string errors(std::string_view source) {
        const std::string text = run(source);
        return text.substr(std::min(text.find('!') + 1, text.size()));
    }

    PreprocessorDialect dialect{.cExtensions = true};
    std::string preamble;
    std::map<std::string, std::string> headers;
    size_t filesRead = 0;
    bool allowsFeatures = true;

private:
    void onVersion(SourceLoc, int, Name*, bool) override {}
    void onExtension(SourceLoc, Name*, Name*) override {}
    void onPragma(SourceLoc, std::span<const Token>) override {}
    bool allows(PreprocessorFeature) override { return allowsFeatures; }
    std::optional<int> predefinedValue(Name* name) override {
        return name->text() == "GL_known" ? std::optional(7) : std::nullopt;
    }
    std::optional<SourceText> resolve(const Request& request) override {
        const auto found = headers.find(std::string(request.header));
        return found == headers.end() ? std::nullopt : std::optional(SourceText{found->first, found->second});
    }
};

TEST_F(Preprocessing, ScansTheLongestToken) {
    EXPECT_EQ(run("a<<=b+++c...0xE+1 1e+5f 1.0.xx 1.xx 2D"),
              "a <<= b ++ + c ... 0xE + 1 1e+5f 1.0 . xx 1 . xx 2D");
    EXPECT_EQ(run("a^^b"), "a ^ ^ b");
    dialect.cExtensions = false;
    EXPECT_EQ(run("a^^b"), "a ^^ b");
}

TEST_F(Preprocessing, ReadingAheadStopsAtWhateverIsNotInert) {
    EXPECT_EQ(run("a a a\n#define a b\na a/**/a// a\na\\\na +\\\n+ \"a\" /\\\n* a */ /"),
              "a a a b b b aa ++ \"a\" /");
    EXPECT_EQ(run("#define M x x N x\n#define N y\nx M x @ x"), "x x x y x x x!stray-character");
}

TEST_F(Preprocessing, JoinsLinesAnywhere) {
    EXPECT_EQ(run("ab\\\ncd 1\\\n.\\\n5 <\\\n<\\\n= \"x\\\ny\" /\\\n* c *\\\n/ // d \\\n e\nf\\\n"),
              "abcd 1.5 <<= \"xy\" f");
    EXPECT_EQ(run(repeated(100, "a\\\n")), repeated(100, "a"));
}

TEST_F(Preprocessing, ReadsEveryEncodingAlike) {
    for (const std::string& source : {"a\r\n__LINE__"s, "a\r__LINE__\r"s,
                                      "\xEF\xBB\xBF"
                                      "a\n__LINE__"s,
                                      "\xFF\xFE"
                                      "a\0\r\0\n\0"
                                      "2\0"s,
                                      "\xFE\xFF\0a\0\n\0"
                                      "2"s,
                                      "a /* \xFF\0 */\n2"s})
        EXPECT_EQ(run(source), "a 2");
}

TEST_F(Preprocessing, JoinsStringsButNumbersTheirLinesApart) {
    dialect.cExtensions = false;
    EXPECT_EQ(
        run({{"", "#def"}, {"", "ine A 1\r"}, {"", "\nA __FILE__\n__LI"}, {"", "NE__ __FILE__ __LINE__"}}),
        "1 2 2 3 1");
}

TEST_F(Preprocessing, ReadsThePreambleAfterTheVersion) {
    preamble = "#define A 1\nfirst";
    EXPECT_EQ(run("// c\n#version 450\nA __LINE__"), "first 1 3");
    EXPECT_EQ(run("A __LINE__"), "first 1 1");
}

TEST_F(Preprocessing, DoesNotExpandAMacroInsideItself) {
    EXPECT_EQ(run("#define A A B\n#define B A\n#define I(x) x\nI(I(A))"), "A A");
    EXPECT_EQ(run("#define F(x) x G\n#define G(x) F(x)\nF(1)(2)(3)"), "1 2 G ( 3 )");
    EXPECT_EQ(run("#define F(x) [x]\n#define C(f) f\nC(F)\n(1) F + F"), "[ 1 ] F + F");
}

TEST_F(Preprocessing, PastesUnexpandedOperands) {
    const std::string macros = "#define P(a, b, c) a ## b ## c\n#define X no\n#define XY yes\n";
    EXPECT_EQ(run(macros + "P(X, Y, ) P(, , ) P(1, , UL) P(>, >, =) P(a b, , c d)"), "yes 1UL >>= a bc d");
    EXPECT_EQ(run(macros + "P(+, -, )"), "+ -!paste-ignored");
}

TEST_F(Preprocessing, StringifiesAndTakesVariadicArguments) {
    EXPECT_EQ(run("#define S(x) #x\n#define A 1\nS( A  +\"q\" )"), R"("A +\"q\"")");
    EXPECT_EQ(run("#define V(a, ...) f(a, ## __VA_ARGS__)\nV(1) V(1, 2, 3)"), "f ( 1 ) f ( 1 , 2 , 3 )");
    EXPECT_EQ(run("#define I(x) x\nI({1, 2})"), "{ 1 , 2 }");
}

TEST_F(Preprocessing, AllowsConditionalsAmongArguments) {
    EXPECT_EQ(run("#define F(a, b) a b\n#define T 1\nF(x,\n#if T\ny\n#else\nz\n#endif\n)"), "x y");
}

TEST_F(Preprocessing, EvaluatesConditions) {
    for (const std::string condition :
         {"1 + 2 * 3 == 7", "-1 < 0", "1 || 1 / 0", "(0 ? 1 : 2) == 2", "GL_known == 7",
          "defined GL_known && !defined(GL_other)", "true", "'a' == 97", "1 << 40", "010 == 8"})
        EXPECT_EQ(run("#if " + condition + "\nyes\n#else\nno\n#endif"), "yes") << condition;
    dialect.cExtensions = false;
    EXPECT_EQ(run("#if 0x7FFFFFFF + 1 < 0 && (-2147483647 - 1) / -1 < 0\nyes\n#endif"), "yes");
}

TEST_F(Preprocessing, SkipsInactiveLinesWithoutReadingThem) {
    EXPECT_EQ(run("#if 0\n' @ \"/*\" \\\n#endif\n/*\n#endif */\n#if 1/0\n#else\nno\n#endif\n#elif "
                  "1\nyes\n#elif 1/0\n#endif"),
              "yes");
}

TEST_F(Preprocessing, NumbersLinesAsEachVersionSays) {
    dialect = {.version = 150};
    EXPECT_EQ(run("#line 10 3\n__LINE__ __FILE__ __VERSION__"), "11 3 150");
    dialect = {.version = 330};
    EXPECT_EQ(run("#line 10 \"a\\n\"\n__LINE__ __FILE__"), R"(10 "a\\n")");
}

TEST_F(Preprocessing, ReadsGuardedHeadersOnce) {
    headers = {{"guard", "// c\n#ifndef G\n#define G\ng\n#endif\n"},
               {"once", "#pragma once\no"},
               {"open", "#ifndef H\n#define H\n#endif\nh"}};
    EXPECT_EQ(run(repeated(3, "#include \"guard\"\n#include <once>\n")), "g o");
    EXPECT_EQ(filesRead, 3U);
    EXPECT_EQ(run("#include \"guard\"\n#undef G\n#define N <guard>\n#include N\n" +
                  repeated(2, "#include \"open\"\n")),
              "g g h h");
}

TEST_F(Preprocessing, TakesLongFlatInput) {
    std::string chain = "#define M0 x\n";
    for (int i = 1; i <= 20000; ++i)
        chain += "#define M" + std::to_string(i) + " M" + std::to_string(i - 1) + "\n";
    EXPECT_EQ(run(chain + "M20000"), "x");
    EXPECT_EQ(run(repeated(20000, "#if 1\n") + "x\n" + repeated(20000, "#endif\n")), "x");
}

TEST_F(Preprocessing, StopsAtItsLimits) {
    headers = {{"self", "#include \"self\""}, {"empty", ""}};
    EXPECT_EQ(errors("#include \"self\""), "include-too-deep");
    EXPECT_EQ(errors(repeated(limits::Inclusions + 1, "#include <empty>\n")), "too-many-includes");
    EXPECT_EQ(errors("#define I(x) x\n" + repeated(300, "I(") + repeated(300, ")")), "macro-calls-too-deep");
    EXPECT_EQ(errors("#define D(x) x x\n" + repeated(40, "D(") + "x" + repeated(40, ")")),
              "macro-expansion-too-large");
    EXPECT_EQ(errors("#if " + repeated(9000, "(") + "\n#endif"), "preprocessor-expression-too-deep");
    EXPECT_EQ(errors(repeated(1025, "a")), "token-too-long");
    EXPECT_EQ(errors(repeated(70000, "1")), "token-too-long");
    EXPECT_EQ(errors("/* a"), "unterminated-comment");
}

TEST_F(Preprocessing, StopsWhenLocationsRunOut) {
    headers = {{"megabyte", "//" + std::string(size_t{1} << 20, ' ') + "\n"}};
    EXPECT_EQ(errors(repeated(4096, "#include <megabyte>\n")), "source-too-large");
}

TEST_F(Preprocessing, RefusesWhatTheClientDoesNotAllow) {
    dialect = {.version = 110};
    allowsFeatures = false;
    EXPECT_EQ(errors("a\\\nb"), "line-continuation-unavailable");
    EXPECT_EQ(run("// a \\\nb"), "b!comment-continuation");
    EXPECT_EQ(errors("#define P a ## b\nP"), "pasting-unavailable");
    EXPECT_EQ(errors("#line 1 \"a\""), "named-line-unavailable");
    EXPECT_EQ(errors("#include \"a\""), "include-unavailable");
    dialect.relaxedErrors = dialect.isEs = true;
    EXPECT_EQ(errors("a\\\nb"), "line-continuation");
    EXPECT_EQ(errors("#if U\n#endif"), "undefined-macro");
}

std::optional<NumberLiteral> number(std::string_view spelling) {
    Diagnostics diagnostics;
    Token token{.kind = TokenKind::Number, .length = static_cast<uint16_t>(spelling.size())};
    token.digits = spelling.data();
    return readNumber(token, diagnostics);
}

NumberLiteral valid(std::string_view spelling) {
    return number(spelling).value_or(NumberLiteral{.suffix = "invalid"});
}

TEST(NumberLiteral, RoundsPlainDecimalsAsTheStandardLibraryDoes) {
    // Each of the first two gives a double that lies halfway between two floats, though the digits do not.
    std::vector<std::string> spellings{".50001659989357", ".50002321600914", "16777217.0", "0.1", ".5", "5.",
                                       "999999999999999."};
    uint64_t random = 1;
    for (size_t i = 0; i < 20000; ++i) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        std::string digits = std::to_string(random).substr(0, 1 + i % 17);
        spellings.push_back(digits.insert(i / 17 % (digits.size() + 1), "."));
    }
    for (const std::string& spelling : spellings) {
        ASSERT_EQ(valid(spelling).asFloat, std::strtof(spelling.c_str(), nullptr)) << spelling;
        ASSERT_EQ(valid(spelling).asDouble, std::strtod(spelling.c_str(), nullptr)) << spelling;
    }
}

TEST(NumberLiteral, ReadsEveryRadixAndKeepsTheSuffix) {
    EXPECT_EQ(valid("0x1fUL").integer, 31U);
    EXPECT_EQ(valid("0x1fUL").suffix, "UL");
    EXPECT_EQ(valid("017").integer, 15U);
    EXPECT_EQ(valid("0b101").integer, 5U);
    EXPECT_EQ(valid("18446744073709551615").integer, UINT64_MAX);
    EXPECT_EQ(valid("09.5hf").asDouble, 9.5);
    EXPECT_EQ(valid("0x1.8p1").asDouble, 3.0);
    EXPECT_EQ(valid("0x1.00000000000008000001p0").asDouble, 0x1.0000000000001p0);
    EXPECT_EQ(valid("0xABCDEF0123456789ABp-4").asDouble, 0xABCDEF0123456789ABp-4);
}

TEST(NumberLiteral, RoundsOnceAndSaturates) {
    EXPECT_EQ(valid("1.00000005960464477539062500000000001").asFloat, std::nextafter(1.0F, 2.0F));
    EXPECT_TRUE(std::isinf(valid("1e39").asFloat));
    EXPECT_TRUE(std::isinf(valid("0.1e999").asDouble));
    EXPECT_TRUE(std::isinf(valid("1.#INF").asDouble));
    EXPECT_EQ(valid("100e-999").asDouble, 0.0);
    EXPECT_GT(valid("1e-45").asFloat, 0.0F);
}

TEST(NumberLiteral, ShortDecimalsRoundAsLongOnesDo) {
    for (uint32_t digits = 1; digits < 100'000'000; digits += digits / 300 + 1) {
        for (size_t point = 0; point <= std::to_string(digits).size(); ++point) {
            const std::string text = std::to_string(digits).insert(point, ".");
            const NumberLiteral expected = valid(text + "e0");
            ASSERT_EQ(valid(text).asFloat, expected.asFloat) << text;
            ASSERT_EQ(valid(text).asDouble, expected.asDouble) << text;
        }
    }
}

TEST(NumberLiteral, RefusesMalformedNumbers) {
    for (const char* spelling : {"08", "0x", "0b2", "1e+", "0x1.8", "18446744073709551616"})
        EXPECT_FALSE(number(spelling)) << spelling;
}

} // namespace
} // namespace shale::core
