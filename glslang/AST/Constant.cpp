// Makes each constant once.
#include "glslang/AST/Constant.h"

#include "glslang/Support/Compiler.h"

#include <algorithm>
#include <array>

namespace shale::core {
namespace {

bool hasComponents(const Type* type) {
    return type->isPrimitive() || type->isCooperative();
}

} // namespace

template <class Item>
SHALE_ALWAYS_INLINE inline const Constant* ConstantTable::intern(uint32_t hash, const Type* type,
                                                                 std::span<const Item> items, bool isZero) {
    const auto matches = [=](const Constant* other) {
        const auto* others = reinterpret_cast<const Item*>(other + 1);
        return other->type == type && other->count == items.size() &&
               std::equal(items.begin(), items.end(), others);
    };
    return table_.findOrInsert(hash, matches, [=, this] {
        auto* made = new (arena_.allocate(sizeof(Constant) + items.size_bytes()))
            Constant{type, count_++, static_cast<uint32_t>(items.size()), isZero};
        auto* next = reinterpret_cast<Item*>(made + 1);
        for (const Item item : items)
            *next++ = item;
        return made;
    });
}

// Most constants have one component, and finding them needs no loop.
SHALE_FLATTEN const Constant* ConstantTable::single(const Type* type, ScalarBits bits) {
    return intern(hashCombine(type->id, bits), type, std::span<const ScalarBits>(&bits, 1), bits == 0);
}

const Constant* ConstantTable::primitive(const Type* type, std::span<const ScalarBits> components) {
    assert(hasComponents(type) && components.size() == type->components());
    if (components.size() == 1)
        return single(type, components[0]);
    uint32_t hash = type->id;
    ScalarBits setBits = 0;
    for (const ScalarBits bits : components) {
        hash = hashCombine(hash, bits);
        setBits |= bits;
    }
    return intern(hash, type, components, setBits == 0);
}

const Constant* ConstantTable::aggregate(const Type* type, std::span<const Constant* const> parts) {
    uint32_t hash = type->id;
    for (const Constant* part : parts)
        hash = hashCombine(hash, part->id);
    return intern(hash, type, parts, parts.empty());
}

const Constant* ConstantTable::filled(const Type* type, double value) {
    const ScalarBits bits = convertScalar(Scalar::Double, type->scalar, encodeFloat(Scalar::Double, value));
    if (type->components() == 1)
        return primitive(type, {&bits, 1});
    return primitive(type, std::vector<ScalarBits>(type->components(), bits));
}

const Constant* ConstantTable::composite(const Type* type, std::span<const Constant* const> parts) {
    if (hasComponents(type)) {
        std::array<ScalarBits, 16> few;
        const std::span<ScalarBits> components = type->components() <= few.size()
                                                     ? std::span(few).first(type->components())
                                                     : arena_.makeArray<ScalarBits>(type->components());
        auto next = components.begin();
        for (const Constant* part : parts)
            for (const ScalarBits bits : part->components())
                *next++ = bits;
        return primitive(type, components);
    }
    if (std::ranges::all_of(parts, [](const Constant* part) { return part->isZero; }))
        return zero(type);
    return aggregate(type, parts);
}

const Constant* ConstantTable::zero(const Type* type) {
    if (hasComponents(type))
        return primitive(type, std::vector<ScalarBits>(type->components()));
    return aggregate(type, {});
}

const Constant* ConstantTable::part(const Constant* whole, uint32_t index) {
    const Type* type = whole->type->part(index);
    if (whole->type->isCooperative())
        return primitive(type, whole->components());
    if (whole->type->isPrimitive())
        return primitive(type,
                         whole->components().subspan(size_t{index} * type->components(), type->components()));
    return whole->parts().empty() ? zero(type) : whole->parts()[index];
}

} // namespace shale::core
