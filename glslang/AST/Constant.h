// Compile-time values. Each is unique within a compile, so two are equal exactly when their addresses are.
#pragma once

#include "glslang/AST/Type.h"

namespace shale::core {

// Its components or parts follow it in memory.
struct Constant {
    const Type* type = nullptr;
    uint32_t id = 0; // Dense, for side tables.
    uint32_t count : 31 = 0;
    bool isZero : 1 = false; // Every bit is zero.

    // Of a primitive, column by column. A cooperative matrix has the one value that fills it.
    std::span<const ScalarBits> components() const {
        return {reinterpret_cast<const ScalarBits*>(this + 1), type->isAggregate() ? 0U : count};
    }
    // Of an array or struct. Empty when it is all zero, so that a huge zero array costs nothing.
    std::span<const Constant* const> parts() const {
        return {reinterpret_cast<const Constant* const*>(this + 1), type->isAggregate() ? count : 0U};
    }

    int64_t asInteger(uint32_t index = 0) const { return static_cast<int64_t>(components()[index]); }
    double asDouble(uint32_t index = 0) const { return toDouble(type->scalar, components()[index]); }
    bool asBool(uint32_t index = 0) const { return components()[index] != 0; }
};

class ConstantTable {
public:
    ConstantTable(Arena& arena, TypeTable& types) : arena_(arena), types_(types) {}

    const Constant* primitive(const Type* type, std::span<const ScalarBits> components);
    const Constant* scalar(Scalar scalar, ScalarBits bits) { return single(types_.scalar(scalar), bits); }
    // A primitive with every component set to `value`, converted to its scalar type.
    const Constant* filled(const Type* type, double value);
    // A vector from scalars, a matrix from columns, or an array or struct from its parts.
    const Constant* composite(const Type* type, std::span<const Constant* const> parts);
    const Constant* zero(const Type* type);

    // A component, column, element or member.
    const Constant* part(const Constant* whole, uint32_t index);

    uint32_t count() const { return count_; }

private:
    const Constant* single(const Type* type, ScalarBits bits);
    const Constant* aggregate(const Type* type, std::span<const Constant* const> parts);
    template <class Item>
    const Constant* intern(uint32_t hash, const Type* type, std::span<const Item> items, bool isZero);

    Arena& arena_;
    TypeTable& types_;
    InternTable<const Constant*> table_;
    uint32_t count_ = 0;
};

} // namespace shale::core
