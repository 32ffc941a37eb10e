// The fuzzers' mutator is worth its time only if most of what it makes compiles.
#include "Test/fuzz/Mutator.h"

#include <gtest/gtest.h>
#include <set>
#include <shale/Shale.h>

namespace shale {
namespace {

TEST(Mutator, MostMutantsDifferAndCompile) {
    constexpr std::string_view Program = R"(#version 450
layout(binding = 0) buffer Data { vec4 values[4]; int count; };
float weigh(vec4 value, float scale) {
    float sum = value.x * 2.0 + value.w;
    if (sum > scale) { sum -= min(scale, 1.5); }
    return sum;
}
void main() {
    int total = count & 7;
    for (int i = 0; i < count; ++i) {
        if (total == 3) { continue; }
        total += i << 1;
        values[1].xy = values[2].zy * weigh(values[i], 0.5);
    }
    count = total;
})";
    constexpr size_t Mutants = 200;
    std::minstd_rand random; // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
    std::set<std::string> distinct;
    size_t compiling = 0;
    for (size_t i = 0; i < Mutants; ++i) {
        const std::string& mutant = *distinct.insert(test::mutateProgram(Program, random)).first;
        compiling += compile({Stage::Compute, mutant}).modules.size();
    }
    EXPECT_GT(distinct.size(), Mutants / 3);
    EXPECT_GT(compiling, Mutants * 3 / 4);
}

} // namespace
} // namespace shale
