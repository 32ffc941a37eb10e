// Where things lie: byte offsets in blocks, and the locations that inputs and outputs take up.
#pragma once

#include "glslang/AST/Type.h"

namespace shale::core {

struct LayoutRules {
    Packing packing = Packing::None;
    bool isRowMajor = false;

    // The rules inside a block, and those for one of its members.
    static LayoutRules of(const Struct& block);
    LayoutRules forMember(const Member& member) const;
    bool operator==(const LayoutRules&) const = default;
};

// Whether a value is stored as one vector. A matrix of one row or column is, unless Direct3D's layout gives
// each of its components a register.
bool liesAsVector(const Type* type, LayoutRules rules);

// Sizes saturate far above what a module can hold. An unsized array has size 0.
struct TypeLayout {
    uint64_t size = 0;
    uint32_t alignment = 1;
    uint64_t stride = 0; // Between an array's elements, or a matrix's columns or rows.
};

// Remembers each struct's layout, so that nested structs cost linear time. Make it after the structs are
// complete.
class LayoutCalculator {
public:
    explicit LayoutCalculator(Arena& arena) : arena_(arena) {}

    TypeLayout layoutOf(const Type* type, LayoutRules rules);
    // Honours the members' `offset` and `align`. An explicit offset is taken as given, then aligned to
    // `align`.
    std::span<const uint64_t> memberOffsets(const Struct& record, LayoutRules rules);
    // The end of the last member, without padding.
    uint64_t unpaddedSize(const Struct& record, LayoutRules rules);

private:
    struct StructLayout {
        const Struct* record;
        LayoutRules rules;
        TypeLayout whole;
        uint64_t end;
        std::span<const uint64_t> offsets;
    };

    const StructLayout& structLayout(const Struct& record, LayoutRules rules);

    Arena& arena_;
    InternTable<const StructLayout*> structs_;
};

// A dvec3 or dvec4 takes two locations, except as an OpenGL vertex input. Saturates.
uint32_t locationCount(const Type* type, bool wideVectorsTakeOne = false);

} // namespace shale::core
