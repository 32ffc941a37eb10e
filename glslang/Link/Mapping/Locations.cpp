// Locations of inputs, outputs and OpenGL's loose uniforms. They are counted up in order of declaration,
// stepping over those that the source has taken.
#include "glslang/AST/Context.h"
#include "glslang/AST/Layout.h"
#include "glslang/Link/Mapping/Mapping.h"
#include "glslang/Link/Mapping/Slots.h"
#include "glslang/Link/Merge/Agreement.h"
#include "glslang/Support/Catalogue/Link.h"

#include <algorithm>
#include <unordered_map>

namespace shale::core {
namespace {

// One range of locations: the outputs of a stage with the inputs of the next, or a program's uniforms.
class LocationRange {
public:
    void reserve(int32_t location, uint64_t count) { taken_.reserve(static_cast<uint64_t>(location), count); }

    void add(const MappedStage& stage, Variable& variable, uint64_t count) {
        const Claim claim{&stage, &variable, count};
        if (variable.qualifiers.location == Unset)
            return unplaced_.push_back(claim);
        reserve(variable.qualifiers.location, count);
        placed_.emplace(displayName(variable), claim);
    }

    // Uniforms with a binding in the source are counted first.
    void assignFrom(uint64_t next) {
        std::ranges::stable_partition(
            unplaced_, [](const Claim& claim) { return claim.variable->qualifiers.binding != Unset; });
        for (const Claim& claim : unplaced_) {
            Variable& variable = *claim.variable;
            const Claim& namesake = placed_.emplace(displayName(variable), claim).first->second;
            if (namesake.stage != claim.stage) {
                variable.qualifiers.location = namesake.variable->qualifiers.location;
                continue;
            }
            const uint64_t location = taken_.allocate(next, claim.count);
            next = location + claim.count;
            if (location > INT32_MAX)
                claim.stage->context->diagnostics.report(variable.loc, diag::LocationTooLarge, variable.name);
            else
                variable.qualifiers.location = static_cast<int32_t>(location);
        }
    }

private:
    struct Claim {
        const MappedStage* stage;
        Variable* variable;
        uint64_t count;
    };

    Slots taken_;
    std::vector<Claim> unplaced_;
    std::unordered_map<std::string_view, Claim> placed_;
};

bool holdsBuiltIns(const Variable& variable) {
    const Type* type = variable.type->withoutArrays();
    return variable.qualifiers.isBuiltIn() || (type->isStruct() && !type->record->members.empty() &&
                                               type->record->members[0].qualifiers.isBuiltIn());
}

// Returns whether the members of a block have locations of their own.
bool reserveMemberLocations(const Type* type, LocationRange& range) {
    bool any = false;
    if (type->isStruct()) {
        for (const Member& member : type->record->members) {
            if (member.qualifiers.location != Unset)
                range.reserve(member.qualifiers.location, locationCount(member.type));
            any |= member.qualifiers.location != Unset;
        }
    }
    return any;
}

void addInterface(const MappedStage& stage, Storage storage, LocationRange& range) {
    const Stage kind = stage.module->stage();
    const bool wideTakeOne =
        kind == Stage::Vertex && storage == Storage::Input && !stage.options.target.isVulkan();
    for (Variable* variable : stage.module->globals) {
        const Qualifiers& qualifiers = variable->qualifiers;
        if (qualifiers.storage != storage || holdsBuiltIns(*variable) ||
            reserveMemberLocations(variable->type->withoutArrays(), range))
            continue;
        const bool perVertex = variable->type->isArray() && isPerVertexArrayed(kind, qualifiers);
        range.add(stage, *variable,
                  locationCount(perVertex ? variable->type->element : variable->type, wideTakeOne));
    }
}

// GLSL 4.60, section 4.4.3: one location for each element and member, whatever its size.
uint64_t uniformLocationCount(const Type* type, std::map<const Type*, uint64_t>& known) {
    if (!type->isAggregate())
        return 1;
    if (const auto found = known.find(type); found != known.end())
        return found->second;
    uint64_t count = 0;
    if (type->isArray())
        count = std::max(type->size, 1U) * uniformLocationCount(type->element, known);
    else
        for (const Member& member : type->record->members)
            count += uniformLocationCount(member.type, known);
    return known[type] = std::min<uint64_t>(count, INT32_MAX);
}

void addUniforms(const MappedStage& stage, LocationRange& range) {
    std::map<const Type*, uint64_t> counts;
    const std::vector<MappingRules::UniformLocation>& chosen = stage.rules.uniformLocations;
    for (Variable* variable : stage.module->globals) {
        const Type* type = variable->type->withoutArrays();
        if (variable->storage() != Storage::Uniform || holdsBuiltIns(*variable) || type->isBlock() ||
            type->is(TypeKind::AtomicCounter))
            continue;
        const auto found =
            std::ranges::find(chosen, textOf(variable->name), &MappingRules::UniformLocation::name);
        if (variable->qualifiers.location == Unset && found != chosen.end())
            variable->qualifiers.location = static_cast<int32_t>(found->location);
        range.add(stage, *variable, uniformLocationCount(variable->type, counts));
    }
}

} // namespace

void mapLocations(std::span<const MappedStage> stages) {
    std::vector<const MappedStage*> pipeline;
    for (const MappedStage& stage : stages)
        if (stage.options.mapsLocations)
            pipeline.push_back(&stage);
    if (pipeline.empty())
        return;
    // In the order of Stage, task and mesh shaders come after the fragment shader that they feed.
    std::ranges::stable_partition(
        pipeline, [](const MappedStage* stage) { return stage->module->stage() != Stage::Fragment; });
    LocationRange uniforms;
    LocationRange boundary;
    for (const MappedStage* stage : pipeline) {
        addInterface(*stage, Storage::Input, boundary);
        boundary.assignFrom(0);
        boundary = {};
        addInterface(*stage, Storage::Output, boundary);
        if (stage->options.target.client == Client::OpenGL)
            addUniforms(*stage, uniforms);
    }
    boundary.assignFrom(0);
    uniforms.assignFrom(pipeline.front()->rules.uniformLocationBase);
}

} // namespace shale::core
