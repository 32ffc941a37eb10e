// The arena, names, locations and diagnostics.
#include "glslang/AST/Context.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/SmallVector.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace shale::core {
namespace {

TEST(Arena, KeepsObjectsInPlaceAsItGrows) {
    Arena arena;
    const int* first = arena.make<int>(7);
    ArenaVector<uint32_t> numbers;
    for (uint32_t i = 0; i < 100000; ++i)
        numbers.push(arena, i);
    EXPECT_EQ(*first, 7);
    EXPECT_EQ(numbers[0], 0U);
    EXPECT_EQ(numbers.back(), 99999U);
}

TEST(Arena, UsesItsMemoryAgainAfterRewinding) {
    Arena arena;
    const int* first = arena.make<int>(7);
    arena.make<int>(8);
    arena.rewind();
    EXPECT_EQ(arena.make<int>(9), first);
}

TEST(Arena, HoldsBlocksOfManyMegabytes) {
    Arena arena;
    const std::span<char> large = arena.makeArray<char>(5'000'001);
    const std::span<char> other = arena.makeArray<char>(2 * 1024 * 1024 - 16);
    std::ranges::fill(large, 'a');
    std::ranges::fill(other, 'b');
    EXPECT_EQ(std::ranges::count(large, 'a'), std::ssize(large));
}

TEST(SmallVector, KeepsItsItemsWhenItOutgrowsItsRoom) {
    SmallVector<uint32_t, 2> numbers;
    for (uint32_t i = 0; i < 5000; ++i)
        numbers.push(i);
    numbers.append(std::vector<uint32_t>(100000, 7));
    EXPECT_EQ(numbers.size(), 105000U);
    EXPECT_EQ(numbers.pop(), 7U);
    numbers.truncate(5000);
    for (uint32_t i = 0; i < 5000; ++i)
        ASSERT_EQ(numbers[i], i);
}

TEST(SmallVector, MovesItemsFromItsRoomAndFromTheHeap) {
    for (const size_t count : {0, 2, 3}) {
        auto from = std::make_unique<SmallVector<int, 2>>(count, 9);
        SmallVector<int, 2> to(std::move(*from));
        from.reset();
        to.push(9);
        EXPECT_TRUE(std::ranges::equal(to, std::vector<int>(count + 1, 9)));
    }
}

TEST(InternTable, TellsApartEntriesWhoseHashesCollide) {
    const auto hashOf = [](uint32_t number) { return number % 7 == 0 ? UINT32_MAX : number << 20; };
    InternTable<uint32_t> table;
    for (uint32_t number = 1; number <= 600; ++number)
        table.insert(hashOf(number), number);
    for (uint32_t number = 1; number <= 700; ++number)
        ASSERT_EQ(table.find(hashOf(number), [number](uint32_t other) { return other == number; }),
                  number <= 600 ? number : 0);
}

TEST(InternTable, MakesEachEntryOnceAndKeepsTheirOrder) {
    InternTable<uint32_t> table;
    std::vector<uint32_t> made;
    for (uint32_t i = 0; i < 3000; ++i) {
        const uint32_t number = 1 + i * 7 % 1000;
        const auto isSame = [number](uint32_t other) { return other == number; };
        ASSERT_EQ(table.findOrInsert(number / 3, isSame, [&] { return made.emplace_back(number); }), number);
    }
    std::vector<uint32_t> listed;
    table.forEach([&listed](uint32_t number) { listed.push_back(number); });
    EXPECT_EQ(made.size(), 1000U);
    EXPECT_EQ(listed, made);
}

TEST(Names, DifferEvenIfTheirDigestsDoNot) {
    // The digits of 2^64 in base 257, which is the shortest text to have the digest of as many zeros.
    const std::string wrapping = "\xF9\x1B\xC9\x45\xC9\x1B\xF9\x01";
    const std::string zeros(wrapping.size(), '\0');
    ASSERT_EQ(TextDigest::of(wrapping), TextDigest::of(zeros));
    Context context;
    EXPECT_NE(context.names.intern(wrapping), context.names.intern(zeros));
    EXPECT_NE(context.names.intern(zeros.substr(0, 1)), context.names.intern(zeros.substr(0, 2)));
}

TEST(Names, AreUniqueAcrossGrowthOfTheTable) {
    Context context;
    const Name* early = context.names.intern("early");
    for (int i = 0; i < 5000; ++i)
        context.names.intern("name" + std::to_string(i));
    EXPECT_EQ(context.names.intern("early"), early);
    EXPECT_NE(context.names.intern("Early"), early);
    EXPECT_EQ(early->text(), "early");
}

TEST(Sources, DecodeLinesColumnsAndRenumbering) {
    Context context;
    context.sources.addFile("other", "x", 0);
    const SourceLoc start = context.sources.addFile("a.glsl", "one\n  two <<= 3.5f\nthree\n", 0)->start;
    context.sources.renumber(start + 19, 40, "b.glsl", 2);

    const SourcePosition before = context.sources.decode(start + 6);
    EXPECT_EQ(before.name, "a.glsl");
    EXPECT_EQ(before.line, 2);
    EXPECT_EQ(before.column, 3);
    EXPECT_EQ(before.lineText, "  two <<= 3.5f");
    const SourcePosition after = context.sources.decode(start + 20);
    EXPECT_EQ(after.name, "b.glsl");
    EXPECT_EQ(after.line, 40);

    EXPECT_EQ(context.sources.spellingAt(start + 6), "two");
    EXPECT_EQ(context.sources.spellingAt(start + 10), "<<=");
    EXPECT_EQ(context.sources.spellingAt(start + 14), "3.5f");
    EXPECT_EQ(context.sources.spellingAt({}), "");
}

constexpr Error<const Type*, int64_t> Sample{"sample", "'{}' has {} parts"};
constexpr Note<std::string_view> Remark{"remark", "{}"};

TEST(Diagnostics, FormatArgumentsAndAttachNotes) {
    Context context;
    context.diagnostics.report({}, Sample, context.types.array(context.types.vector(Scalar::Uint, 3), 2), 6);
    context.diagnostics.report({}, Remark, "here");
    ASSERT_EQ(context.diagnostics.all().size(), 1U);
    EXPECT_EQ(context.diagnostics.all()[0].message, "'uvec3[2]' has 6 parts");
    ASSERT_EQ(context.diagnostics.all()[0].notes.size(), 1U);
    EXPECT_EQ(context.diagnostics.all()[0].notes[0].message, "here");
}

TEST(Diagnostics, StopAtTheLimitAndRollBack) {
    Context context;
    const auto checkpoint = context.diagnostics.checkpoint();
    for (uint32_t i = 0; i < 2 * limits::Errors; ++i)
        context.diagnostics.report({}, Sample, context.types.voidType(), i);
    EXPECT_TRUE(context.diagnostics.shouldStop());
    EXPECT_EQ(context.diagnostics.all().size(), limits::Errors);
    context.diagnostics.rollBack(checkpoint);
    EXPECT_FALSE(context.diagnostics.hasErrors());
}

} // namespace
} // namespace shale::core
