// Locations and components, and their overlap (GLSL 4.60, sections 4.4.1 to 4.4.3).
#include "glslang/AST/Layout.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Interfaces.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr uint64_t MostLocations = 1U << 16;

// Uniforms take a location for each scalar, vector, matrix or handle.
uint64_t uniformLocationCount(const Type* type) {
    const Type* element = type->withoutArrays();
    uint64_t each = element->isStruct() ? 0 : 1;
    for (uint32_t i = 0; element->isStruct() && i < element->partCount() && each < MostLocations; ++i)
        each += uniformLocationCount(element->part(i));
    return std::max<uint64_t>(each, 1) * elementCount(type);
}

// The 32-bit components of one scalar or vector, which for a dvec3 or dvec4 spill into a second location.
uint32_t componentCount(const Type* type) {
    return type->size * (bitWidth(type->scalar) == 64 ? 2 : 1);
}

bool checkComponent(Unit& unit, const Declared& declared) {
    const int32_t component = declared.qualifiers.component;
    const Type* element = declared.type->withoutArrays();
    Text fault;
    if (declared.qualifiers.location == Unset)
        fault = "needs a 'location'";
    else if (!element->isScalarOrVector())
        fault = "is only for scalars and vectors, and arrays of them";
    else if (static_cast<uint32_t>(component) + componentCount(element) > 4)
        fault = "leaves too little room in its location";
    else if (bitWidth(element->scalar) == 64 && component % 2 != 0)
        fault = "must be 0 or 2 for a 64-bit type";
    if (!fault.empty())
        unit.report(declared.loc, diag::BadComponent, declared.name, fault);
    return fault.empty();
}

LocationSpace spaceOf(const Declared& declared) {
    switch (declared.qualifiers.storage) {
    case Storage::Explicit: return LocationSpace::TileImage;
    case Storage::Input: return LocationSpace::Input;
    case Storage::Output:
        return declared.qualifiers.index == 1 ? LocationSpace::SecondOutput : LocationSpace::Output;
    default:
        return subroutineShape(declared.type->withoutArrays()) ? LocationSpace::Subroutine
                                                               : LocationSpace::Uniform;
    }
}

const Type* perVertexType(const Unit& unit, const Declared& declared, bool isMember) {
    const Type* type = declared.type;
    if (!isMember && type->isArray() && isPerVertexArrayed(unit.stage(), declared.qualifiers))
        type = type->element;
    return declared.qualifiers.has(Qualifier::PerView) && type->isArray() && !type->withoutArrays()->isBlock()
               ? type->element
               : type;
}

// The views of a mesh shader's output share their locations.
uint64_t interfaceLocationCount(const Type* type, bool wideVectorsTakeOne) {
    const Type* element = type->withoutArrays();
    if (!element->isBlock())
        return locationCount(type, wideVectorsTakeOne);
    uint64_t count = 0;
    for (const Member& member : element->record->members)
        count += locationCount(member.qualifiers.has(Qualifier::PerView) && member.type->isArray()
                                   ? member.type->element
                                   : member.type);
    return std::min(count, MostLocations) * elementCount(type);
}

// A tile image and the output at its location are the same attachment.
bool contradictsAttachment(const Unit& unit, LocationSpace space, uint64_t location, Scalar scalar) {
    if (space != LocationSpace::Output && space != LocationSpace::TileImage)
        return false;
    const auto& others = unit.locations[static_cast<size_t>(
        space == LocationSpace::Output ? LocationSpace::TileImage : LocationSpace::Output)];
    return location < others.size() && others[location].components != 0 &&
           isFloat(others[location].scalar) != isFloat(scalar);
}

// Integers of either sign can share a location.
Scalar aliasClass(Scalar scalar) {
    return isInteger(scalar) ? integerScalar(bitWidth(scalar), true) : scalar;
}

} // namespace

void claimLocations(Unit& unit, const Declared& declared, bool isMember) {
    const auto& [loc, name, whole, qualifiers] = declared;
    if (qualifiers.index != Unset &&
        (qualifiers.location == Unset || qualifiers.index > 1 || unit.stage() != Stage::Fragment))
        return reportMisplaced(unit, loc, "index",
                               "anything but a fragment output with a 'location', as 0 or 1");
    if ((qualifiers.component != Unset && !checkComponent(unit, declared)) || qualifiers.location == Unset)
        return;
    const LocationSpace space = spaceOf(declared);
    const bool isUniform = space == LocationSpace::Uniform || space == LocationSpace::Subroutine;
    const bool isAttribute = space == LocationSpace::Input && unit.stage() == Stage::Vertex;
    // OpenGL lets vertex inputs alias, as long as only one is read.
    if (isAttribute && !unit.isEs() && !unit.isVulkan())
        return;
    const Type* type = perVertexType(unit, declared, isMember);
    const uint64_t count = isUniform || space == LocationSpace::TileImage
                               ? uniformLocationCount(type)
                               : interfaceLocationCount(type, isAttribute && !unit.isVulkan());
    const auto first = static_cast<uint64_t>(qualifiers.location);
    const bool isColor =
        unit.stage() == Stage::Fragment && qualifiers.storage == Storage::Output && unit.isEs();
    if (first + count > (isColor ? static_cast<uint64_t>(unit.options.limits.maxDrawBuffers) : MostLocations))
        return unit.report(loc, diag::TooManyLocations, name);

    std::vector<LocationUse>& uses = unit.locations[static_cast<size_t>(space)];
    uses.resize(std::max<size_t>(uses.size(), first + count));
    const Type* element = type->withoutArrays();
    const uint32_t mask = isUniform || !element->isScalarOrVector()
                              ? 0xFF
                              : ((1U << std::min(componentCount(element), 8U)) - 1)
                                    << std::max(qualifiers.component, 0);
    QualifierSet interpolation = qualifiers.flags & (InterpolationQualifiers | AuxiliaryQualifiers);
    interpolation.remove(Qualifier::Smooth);
    for (uint64_t i = 0; i < count; ++i) {
        LocationUse& use = uses[first + i];
        const auto components = static_cast<uint8_t>((mask > 0xF && i % 2 == 1 ? mask >> 4 : mask) & 0xF);
        const auto location = static_cast<int64_t>(first + i);
        if ((use.components & components) != 0) {
            unit.report(loc, diag::LocationOverlap, name, location);
            return noteDeclaration(unit, use.loc, use.name);
        }
        if ((use.components != 0 &&
             (use.scalar != aliasClass(element->scalar) || use.interpolation != interpolation)) ||
            contradictsAttachment(unit, space, first + i, element->scalar))
            return unit.report(loc, diag::LocationAliasing, name, location);
        use = {static_cast<uint8_t>(use.components | components), aliasClass(element->scalar), interpolation,
               name, loc};
    }
}

void assignBlockLocations(Unit& unit, const Declared& block) {
    const Type* type = perVertexType(unit, block, false);
    const std::span<Member> members = type->withoutArrays()->record->members;
    const auto hasLocation = [](const Member& member) { return member.qualifiers.location != Unset; };
    int64_t next = block.qualifiers.location;
    if (std::ranges::none_of(members, hasLocation)) {
        for (Member& member : members)
            if (member.qualifiers.component != Unset && next == Unset)
                checkComponent(unit, {member.loc, member.name, member.type, member.qualifiers});
        const auto hasComponent = [](const Member& member) { return member.qualifiers.component != Unset; };
        if (next == Unset || std::ranges::none_of(members, hasComponent))
            return claimLocations(unit, block, false);
    }
    if (next == Unset && !std::ranges::all_of(members, hasLocation))
        return unit.report(block.loc, diag::BadMemberLocations, block.name,
                           "without a 'location' on the block, all of its members need one or none");
    if (type->isArray())
        return unit.report(block.loc, diag::BadMemberLocations, block.name,
                           "the members of an array of blocks cannot have a 'location'");
    block.qualifiers.location = Unset;
    for (Member& member : members) {
        if (!hasLocation(member))
            member.qualifiers.location = static_cast<int32_t>(std::min<int64_t>(next, INT32_MAX));
        Qualifiers qualifiers = member.qualifiers;
        qualifiers.storage = block.qualifiers.storage;
        const Declared declared{member.loc, member.name, member.type, qualifiers};
        claimLocations(unit, declared, true);
        next = int64_t{qualifiers.location} + locationCount(perVertexType(unit, declared, true));
    }
}

BufferUse& bufferUse(std::vector<BufferUse>& buffers, int32_t number) {
    const auto known = std::ranges::find(buffers, number, &BufferUse::number);
    return known != buffers.end() ? *known : buffers.emplace_back(BufferUse{number});
}

bool claimRange(Unit& unit, BufferUse& buffer, ByteRange range) {
    ArenaVector<ByteRange>& ranges = buffer.ranges;
    const ByteRange* after = std::ranges::upper_bound(ranges, range.first, {}, &ByteRange::end);
    if (after != ranges.end() && after->first < range.end)
        return false;
    const ptrdiff_t position = after - ranges.begin();
    ranges.push(unit.arena, range);
    std::rotate(ranges.begin() + position, ranges.end() - 1, ranges.end());
    return true;
}

} // namespace shale::core::glsl
