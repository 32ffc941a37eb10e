// Offsets, strides and locations.
#include "glslang/AST/Layout.h"

#include "glslang/AST/Context.h"

#include <gtest/gtest.h>

namespace shale::core {
namespace {

using Offsets = std::vector<uint64_t>;

class Layout : public testing::Test {
protected:
    const Type* floats(uint32_t size) { return context.types.scalarOrVector(Scalar::Float, size); }

    Struct* structOf(std::initializer_list<const Type*> members) {
        Struct* record = context.types.declareStruct(nullptr, {});
        for (const Type* type : members)
            record->members.push(context.arena, {.type = type});
        context.types.finishStruct(record);
        return record;
    }

    Offsets offsets(const Struct* record, Packing packing, bool isRowMajor = false) {
        const auto found = calculator.memberOffsets(*record, {packing, isRowMajor});
        return {found.begin(), found.end()};
    }

    Context context;
    LayoutCalculator calculator{context.arena};
};

TEST_F(Layout, EachPackingPlacesTheSameMembersItsOwnWay) {
    const Struct* record =
        structOf({floats(1), floats(3), context.types.array(floats(1), 2), floats(1), floats(2)});
    EXPECT_EQ(offsets(record, Packing::Std140), (Offsets{0, 16, 32, 64, 72}));
    EXPECT_EQ(offsets(record, Packing::Std430), (Offsets{0, 16, 28, 36, 40}));
    EXPECT_EQ(offsets(record, Packing::Scalar), (Offsets{0, 4, 16, 24, 28}));
    EXPECT_EQ(offsets(record, Packing::RelaxedStd140), (Offsets{0, 4, 16, 48, 52}));
    EXPECT_EQ(offsets(record, Packing::DirectXConstants), (Offsets{0, 4, 16, 36, 40}));
}

TEST_F(Layout, MatricesLieByColumnsOrRows) {
    const Struct* record = structOf({context.types.matrix(Scalar::Float, 2, 3), floats(1)});
    EXPECT_EQ(offsets(record, Packing::Std430), (Offsets{0, 32}));
    EXPECT_EQ(offsets(record, Packing::Std430, true), (Offsets{0, 24}));
    EXPECT_EQ(offsets(record, Packing::Std140, true), (Offsets{0, 48}));
}

TEST_F(Layout, ExplicitOffsetsAndAlignmentsMoveLaterMembers) {
    Struct* record = structOf({floats(1), floats(1), floats(1)});
    record->members[0].qualifiers.offset = 20;
    record->members[2].qualifiers.align = 64;
    EXPECT_EQ(offsets(record, Packing::Std430), (Offsets{20, 24, 64}));
}

TEST_F(Layout, StructsThatDoubleAtEachLevelTakeLinearTime) {
    const Type* type = floats(4);
    for (int level = 0; level < 50; ++level)
        type = structOf({type, type})->type;
    EXPECT_EQ(calculator.layoutOf(type, {Packing::Std430}).size, uint64_t{16} << 50);
}

TEST_F(Layout, WideVectorsTakeTwoLocations) {
    const Type* matrix = context.types.matrix(Scalar::Double, 3, 3);
    EXPECT_EQ(locationCount(context.types.array(matrix, 2)), 12U);
    EXPECT_EQ(locationCount(matrix, true), 3U);
    EXPECT_EQ(locationCount(structOf({floats(1), context.types.vector(Scalar::Double, 2)})->type), 2U);
}

} // namespace
} // namespace shale::core
