// Makes each constant once.
#include "glslang/AST/Constant.h"

#include <algorithm>
#include <array>

namespace shale::core {
namespace {

bool hasComponents(const Type* type) {
    return type->isPrimitive() || type->isCooperative();
}

} // namespace

// Most constants have one component, and finding them needs no loop.
const Constant* ConstantTable::single(const Type* type, ScalarBits bits) {
    const uint32_t hash = hashCombine(type->id, bits);
    if (const Constant* known = table_.find(hash, [type, bits](const Constant* other) {
            return other->type == type && other->components[0] == bits;
        }))
        return known;
    const std::span<const ScalarBits> components(arena_.make<ScalarBits>(bits), 1);
    const Constant* made = arena_.make<Constant>(type, count_++, bits == 0, components);
    table_.insert(hash, made);
    return made;
}

const Constant* ConstantTable::intern(const Constant& constant) {
    uint32_t hash = constant.type->id;
    for (const ScalarBits bits : constant.components)
        hash = hashCombine(hash, bits);
    for (const Constant* part : constant.parts)
        hash = hashCombine(hash, part->id);
    const auto matches = [&constant](const Constant* other) {
        return other->type == constant.type && std::ranges::equal(other->components, constant.components) &&
               std::ranges::equal(other->parts, constant.parts);
    };
    if (const Constant* known = table_.find(hash, matches))
        return known;
    const bool isZero = constant.parts.empty() &&
                        std::ranges::all_of(constant.components, [](ScalarBits bits) { return bits == 0; });
    const Constant* made = arena_.make<Constant>(
        constant.type, count_++, isZero, arena_.copy(constant.components), arena_.copy(constant.parts));
    table_.insert(hash, made);
    return made;
}

const Constant* ConstantTable::primitive(const Type* type, std::span<const ScalarBits> components) {
    assert(hasComponents(type) && components.size() == type->components());
    return components.size() == 1 ? single(type, components[0])
                                  : intern({.type = type, .components = components});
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
            for (const ScalarBits bits : part->components)
                *next++ = bits;
        return primitive(type, components);
    }
    if (std::ranges::all_of(parts, [](const Constant* part) { return part->isZero; }))
        return zero(type);
    return intern({.type = type, .parts = parts});
}

const Constant* ConstantTable::zero(const Type* type) {
    if (hasComponents(type))
        return primitive(type, std::vector<ScalarBits>(type->components()));
    return intern({.type = type});
}

const Constant* ConstantTable::part(const Constant* whole, uint32_t index) {
    const Type* type = whole->type->part(index);
    if (whole->type->isCooperative())
        return primitive(type, whole->components);
    if (whole->type->isPrimitive())
        return primitive(type,
                         whole->components.subspan(size_t{index} * type->components(), type->components()));
    return whole->parts.empty() ? zero(type) : whole->parts[index];
}

} // namespace shale::core
