// GLSL that is long, deep or badly broken. It is too long to keep as files.
#include "Test/unit/Sources.h"

#include <gtest/gtest.h>

namespace {

using namespace shale::test;

TEST(GlslLimits, FlatChainsAreOrdinary) {
    EXPECT_EQ(firstError("int x; void main() { x = x" + repeated(100000, "+x") + "; }"), "");
    EXPECT_EQ(firstError("int x; void main() { x" + repeated(100000, ",x") + "; }"), "");
    EXPECT_EQ(firstError("int x; void main() {" + repeated(1000, "if (x > 0) { x++; } else ") + "x--; }"),
              "");
}

TEST(GlslLimits, NestingIsBounded) {
    const auto blocks = [](int depth) {
        return "void main() {" + repeated(depth, "{") + repeated(depth, "}") + "}";
    };
    EXPECT_EQ(firstError(blocks(256)), "");
    EXPECT_EQ(firstError(blocks(257)), "statements-too-deep");
    EXPECT_EQ(firstError("void main() {" + repeated(50000, "while (true)") + "; }"), "statements-too-deep");
    EXPECT_EQ(firstError("void main() {" + repeated(3000000, "(")), "parser-too-deep");
    EXPECT_EQ(firstError("int x[1] = " + repeated(50000, "{") + "1" + repeated(50000, "}") + ";"),
              "initializer-list-type");
}

TEST(GlslLimits, ParametersAreBounded) {
    EXPECT_EQ(firstError("void f(int" + repeated(254, ", int") + "); void main() {}"), "");
    EXPECT_EQ(firstError("void f(int" + repeated(255, ", int") + "); void main() {}"), "too-many-parameters");
}

TEST(GlslRecovery, AlwaysMovesOn) {
    for (const char* broken :
         {"void main() { do }", "void main() { struct S ) } }", "uniform B { int a = { } } }",
          "void main() { switch (1) { [[ } } }", "void main() { for (;; { ; } }"})
        EXPECT_TRUE(firstError(broken).starts_with("syntax-error")) << broken;
    EXPECT_EQ(firstError("void main() { int i; i + 1 }"), "syntax-error-expecting");
}

} // namespace
