// Input past the limits of the shared layers gets one clear error. It is too long to keep as files.
#include "Test/unit/Sources.h"

#include <gtest/gtest.h>

namespace {

using namespace shale::test;

TEST(ModuleLimits, Types) {
    const auto nest = [](auto& i, auto& before) { return "struct S" + i + " { S" + before + " inner; };\n"; };
    EXPECT_EQ(firstError("struct S0 { int x; };\n" + numbered(200, nest)), "type-too-deep");
    EXPECT_EQ(firstError("float huge[65536][65536];"), "type-too-large");
    EXPECT_EQ(firstError("struct Wide {" + numbered(17000, [](auto& i, auto&) { return "int m" + i + ";"; }) +
                         "};"),
              "struct-too-wide");
    EXPECT_EQ(firstError("float a[1000000], b[1000000]; void main() { a == b; }"),
              "value-too-large-to-expand");
}

TEST(ModuleLimits, ControlFlow) {
    const auto cases = [](int count) {
        return "int x; void main() { switch (x) {" +
               numbered(count, [](auto& i, auto&) { return "case " + i + ": x++;"; }) + "} }";
    };
    EXPECT_EQ(firstError(cases(16383)), "");
    EXPECT_EQ(firstError(cases(16384)), "switch-too-wide");
    EXPECT_EQ(firstError("int x; void main() { switch (x) { case 1: case 2 - 1: x++; } }"),
              "repeated-case-label");

    const auto chain = [](int count) {
        return "int x; void main() {" +
               numbered(count, [](auto& i, auto&) { return "if (x == " + i + ") x++; else "; }) + "x--; }";
    };
    EXPECT_EQ(firstError(chain(1000)), "");
    EXPECT_EQ(firstError(chain(1100)), "spirv-limit-passed");
}

TEST(ModuleLimits, FunctionsThatShuffleTheirResources) {
    // Each level passes its nine buffers on in two orders, which soon reaches most of the 362,880.
    std::string text =
        "#define B ByteAddressBuffer\nB t[9];\n#define ALL B a, B b, B c, B d, B e, B f, B g, B h, B i\n"
        "void f0(ALL) {}\n";
    text += numbered(40, [](auto& i, auto& before) {
        const std::string call = "f" + before;
        return "void f" + i + "(ALL) {" + call + "(b, a, c, d, e, f, g, h, i);" + call +
               "(b, c, d, e, f, g, h, i, a); }\n";
    });
    text +=
        "[numthreads(1, 1, 1)] void main() { f40(t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8]); }";
    const shale::Result result = shale::compile({shale::Stage::Compute, text, "", shale::Language::Hlsl});
    ASSERT_FALSE(result);
    EXPECT_EQ(result.diagnostics.front().id, "too-many-specializations");
}

} // namespace
