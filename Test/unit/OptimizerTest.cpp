// The optimizer on input that is too long to keep as files. Debug builds verify the form after each pass.
#include "SPIRV/Module/Reader.h"
#include "Test/unit/Sources.h"

#include <gtest/gtest.h>

namespace {

using namespace shale::test;
using shale::core::spv::Op;

// How often an opcode occurs in the optimized module of a GLSL compute shader.
size_t countOptimized(Op wanted, const std::string& functions, const std::string& body) {
    const std::string text = "#version 450\nlayout(binding = 0) buffer Data { float x, y; };\n" + functions +
                             "void main() {" + body + "}";
    const shale::Result result =
        shale::compile({shale::Stage::Compute, text}, {.optimization = shale::Optimization::Performance});
    EXPECT_TRUE(result) << firstId(result);
    size_t count = 0;
    for (const shale::Module& module : result.modules)
        for (const auto instruction : shale::core::spirv::Reader(module.words))
            count += instruction.opcode == wanted ? 1 : 0;
    return count;
}

TEST(Optimizer, KeepsCallsPastTheBudget) {
    const std::string doubling = numbered(40, [](auto& i, auto& before) {
        return "float f" + i + "(float v) { return f" + before + "(f" + before + "(v)); }\n";
    });
    const size_t calls =
        countOptimized(Op::FunctionCall, "float f0(float v) { return sin(v); }\n" + doubling, "y = f40(x);");
    EXPECT_GT(calls, 0U);
    EXPECT_LT(calls, 10'000U);
}

TEST(Optimizer, KeepsCallsThatWouldNestTooDeeply) {
    const std::string chain = numbered(1100, [](auto& i, auto& before) {
        return "void f" + i + "() { if (x > " + i + ") f" + before + "(); }\n";
    });
    EXPECT_EQ(countOptimized(Op::FunctionCall, "void f0() { y = 1; }\n" + chain, "f1100();"), 1U);
}

} // namespace
