// Locations go in order of declaration or of semantics, whole or packed by components.
#include "hlsl/Stage/Locations.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Interfaces.h"

#include <map>

namespace shale::core::hlsl {

namespace {

constexpr int32_t ComponentsInLocation = 4;

using Owners = std::map<std::pair<int32_t, int32_t>, const Variable*>; // By location and index.

int32_t countOf(const LocatedVarying& varying) {
    return static_cast<int32_t>(locationCount(varying.type));
}

Owners findOwners(Checker& checker, std::span<const LocatedVarying> varyings) {
    Owners owners;
    for (const LocatedVarying& varying : varyings) {
        const Variable* variable = varying.variable;
        const int32_t location = variable->qualifiers.location;
        const int32_t index = std::max(variable->qualifiers.index, 0);
        for (int32_t i = 0; location != Unset && i < countOf(varying); ++i) {
            if (const auto [owner, isNew] = owners.emplace(std::pair(location + i, index), variable);
                !isNew) {
                checker.report(variable->loc, diag::LocationReused, variable->name, location + i,
                               owner->second->name);
                break;
            }
        }
    }
    return owners;
}

void numberWhole(std::span<const LocatedVarying> varyings, const Owners& owners, int32_t next) {
    for (const LocatedVarying& varying : varyings) {
        if (varying.variable->qualifiers.location != Unset)
            continue;
        for (auto taken = owners.lower_bound({next, 0});
             taken != owners.end() && taken->first.first < next + countOf(varying); ++taken)
            next = taken->first.first + 1;
        varying.variable->qualifiers.location = std::exchange(next, next + countOf(varying));
    }
}

// Each takes the first run of locations that are equally full and have room for it.
void numberPacked(std::span<const LocatedVarying> varyings, const Owners& owners) {
    std::map<int32_t, int32_t> used; // Components, by location.
    for (const auto& [place, owner] : owners)
        used[place.first] = ComponentsInLocation;
    // By width: no location before this has room.
    std::array<int32_t, ComponentsInLocation + 1> firstWithRoom{};
    for (size_t first = 0; first < varyings.size(); first += varyings[first].rows) {
        const LocatedVarying& varying = varyings[first];
        if (varying.variable->qualifiers.location != Unset)
            continue;
        const Type* element = varying.type->withoutArrays();
        const int32_t step = bitWidth(element->scalar) == 64 ? 2 : 1;
        const int32_t width =
            std::min(static_cast<int32_t>(element->components()) * step, ComponentsInLocation);
        const auto startAt = [&](int32_t location) { return (used[location] + step - 1) / step * step; };
        int32_t& lowest = firstWithRoom[static_cast<size_t>(width)];
        while (used[lowest] + width > ComponentsInLocation)
            ++lowest;
        const int32_t count = countOf(varying) * static_cast<int32_t>(varying.rows);
        int32_t location = lowest;
        for (int32_t next = location; next < location + count; ++next) {
            if (startAt(next) + width > ComponentsInLocation)
                location = next + 1;
            else if (startAt(next) != startAt(location))
                location = next;
        }
        const int32_t component = startAt(location);
        for (int32_t i = 0; i < count; ++i)
            used[location + i] = component + width;
        for (const LocatedVarying& row : varyings.subspan(first, varying.rows)) {
            row.variable->qualifiers.location = std::exchange(location, location + countOf(row));
            row.variable->qualifiers.component = component != 0 ? component : Unset;
        }
    }
}

} // namespace

bool packsLocations(const Checker& checker, Stage stage, Storage storage) {
    return checker.options.hlsl.packsSignatures &&
           stage != (storage == Storage::Input ? Stage::Vertex : Stage::Fragment);
}

void assignLocations(Checker& checker, Stage stage, Storage storage, std::span<LocatedVarying> varyings,
                     int32_t first) {
    const Owners owners = findOwners(checker, varyings);
    // A domain shader may take the control points and the patch's constants in either order.
    const bool joinsPatches =
        stage == (storage == Storage::Output ? Stage::TessControl : Stage::TessEvaluation);
    if (checker.options.hlsl.ordersLocationsBySemantic ||
        (joinsPatches && checker.dialect().sortsPatchLocations))
        std::ranges::stable_sort(varyings, {}, [](const LocatedVarying& one) {
            return textOf(one.variable->qualifiers.semantic);
        });
    if (packsLocations(checker, stage, storage))
        numberPacked(varyings, owners);
    else
        numberWhole(varyings, owners, first);
}

} // namespace shale::core::hlsl
