// Locations of inputs, outputs and OpenGL's loose uniforms. They are counted up in order of declaration,
// stepping over those that the source has taken.
#include "glslang/AST/Context.h"
#include "glslang/AST/Layout.h"
#include "glslang/AST/Module.h"
#include "glslang/Link/LinkDiagnostics.h"
#include "glslang/Link/Mapping.h"
#include "glslang/Link/Slots.h"

#include <algorithm>

namespace shale::core {
namespace {

class LocationCounter {
public:
    LocationCounter(Context& context, uint64_t first) : context_(context), next_(first) {}

    void reserve(int32_t location, uint64_t count) { taken_.reserve(static_cast<uint64_t>(location), count); }

    void assign(Variable& variable, uint64_t count) {
        const uint64_t location = taken_.allocate(next_, count);
        next_ = location + count;
        if (location > INT32_MAX)
            context_.diagnostics.report(variable.loc, linkdiag::LocationTooLarge, variable.name);
        else
            variable.qualifiers.location = static_cast<int32_t>(location);
    }

private:
    Context& context_;
    Slots taken_;
    uint64_t next_;
};

bool holdsBuiltIns(const Variable& variable) {
    const Type* type = variable.type->withoutArrays();
    return variable.qualifiers.isBuiltIn() || (type->isStruct() && !type->record->members.empty() &&
                                               type->record->members[0].qualifiers.isBuiltIn());
}

// Returns whether the members of a block have locations of their own.
bool reserveMemberLocations(const Type* type, LocationCounter& counter) {
    bool any = false;
    if (type->isStruct()) {
        for (const Member& member : type->record->members) {
            if (member.qualifiers.location != Unset)
                counter.reserve(member.qualifiers.location, locationCount(member.type));
            any |= member.qualifiers.location != Unset;
        }
    }
    return any;
}

void mapInterface(Context& context, const Module& module, const Options& options, Storage storage) {
    const Stage stage = module.stage();
    const bool wideTakeOne =
        stage == Stage::Vertex && storage == Storage::Input && !options.target.isVulkan();
    const auto countOf = [&](const Variable& variable) {
        const bool perVertex = variable.type->isArray() && isPerVertexArrayed(stage, variable.qualifiers);
        return locationCount(perVertex ? variable.type->element : variable.type, wideTakeOne);
    };
    LocationCounter counter(context, 0);
    std::vector<Variable*> unplaced;
    for (Variable* variable : module.globals) {
        const Qualifiers& qualifiers = variable->qualifiers;
        if (qualifiers.storage != storage || variable->mergedInto || holdsBuiltIns(*variable) ||
            qualifiers.has(Qualifier::PerTask) ||
            reserveMemberLocations(variable->type->withoutArrays(), counter))
            continue;
        if (qualifiers.location != Unset)
            counter.reserve(qualifiers.location, countOf(*variable));
        else
            unplaced.push_back(variable);
    }
    for (Variable* variable : unplaced)
        counter.assign(*variable, countOf(*variable));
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

void mapUniforms(Context& context, const Module& module, const MappingRules& rules) {
    LocationCounter counter(context, rules.uniformLocationBase);
    std::map<const Type*, uint64_t> counts;
    std::vector<Variable*> unplaced;
    for (Variable* variable : module.globals) {
        const Type* type = variable->type->withoutArrays();
        if (variable->storage() != Storage::Uniform || variable->mergedInto || holdsBuiltIns(*variable) ||
            type->isBlock() || type->is(TypeKind::AtomicCounter))
            continue;
        int32_t& location = variable->qualifiers.location;
        const auto chosen = std::ranges::find(rules.uniformLocations, textOf(variable->name),
                                              &MappingRules::UniformLocation::name);
        if (location == Unset && chosen != rules.uniformLocations.end())
            location = static_cast<int32_t>(chosen->location);
        if (location != Unset)
            counter.reserve(location, uniformLocationCount(variable->type, counts));
        else
            unplaced.push_back(variable);
    }
    // Uniforms with a binding in the source are counted first.
    std::ranges::stable_partition(unplaced, [](const Variable* v) { return v->qualifiers.binding != Unset; });
    for (Variable* variable : unplaced)
        counter.assign(*variable, uniformLocationCount(variable->type, counts));
}

} // namespace

void mapLocations(Context& context, Module& module, const Options& options, const MappingRules& rules) {
    mapInterface(context, module, options, Storage::Input);
    mapInterface(context, module, options, Storage::Output);
    if (options.target.client == Client::OpenGL)
        mapUniforms(context, module, rules);
}

} // namespace shale::core
