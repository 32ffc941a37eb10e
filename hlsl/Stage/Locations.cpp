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

// Each takes the first run of locations that has room for it after the components in use.
void numberPacked(std::span<const LocatedVarying> varyings, const Owners& owners) {
    std::map<int32_t, int32_t> used; // Components, by location.
    for (const auto& [place, owner] : owners)
        used[place.first] = ComponentsInLocation;
    // By width: no location before this has room.
    std::array<int32_t, ComponentsInLocation + 1> firstWithRoom{};
    for (const LocatedVarying& varying : varyings) {
        Qualifiers& qualifiers = varying.variable->qualifiers;
        if (qualifiers.location != Unset)
            continue;
        const Type* element = varying.type->withoutArrays();
        const int32_t step = bitWidth(element->scalar) == 64 ? 2 : 1;
        const int32_t width =
            std::min(static_cast<int32_t>(element->components()) * step, ComponentsInLocation);
        int32_t& lowest = firstWithRoom[static_cast<size_t>(width)];
        while (used[lowest] + width > ComponentsInLocation)
            ++lowest;
        int32_t location = lowest;
        int32_t component = 0;
        for (int32_t next = location; next < location + countOf(varying); ++next) {
            component = std::max(component, (used[next] + step - 1) / step * step);
            if (component + width > ComponentsInLocation) {
                location = next + 1;
                component = 0;
            }
        }
        for (int32_t i = 0; i < countOf(varying); ++i)
            used[location + i] = component + width;
        qualifiers.location = location;
        qualifiers.component = component != 0 ? component : Unset;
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
