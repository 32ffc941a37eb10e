// Descriptor sets and bindings.
#include "glslang/AST/Context.h"
#include "glslang/Link/LinkDiagnostics.h"
#include "glslang/Link/Mapping.h"
#include "glslang/Link/Reach.h"
#include "glslang/Link/Slots.h"

#include <algorithm>

namespace shale::core {
namespace {

bool isReadOnly(const Variable& variable, const Type* type) {
    return variable.qualifiers.has(Qualifier::ReadOnly) ||
           (type->isStruct() && type->record->qualifiers.has(Qualifier::ReadOnly));
}

std::optional<ResourceKind> kindOf(const Variable& variable, bool byRegisterKind) {
    if (variable.storage() != Storage::Uniform && variable.storage() != Storage::Buffer)
        return std::nullopt;
    const Type* type = variable.type->withoutArrays();
    const bool isHandle = type->is(TypeKind::Buffer);
    if (isHandle)
        type = type->element;
    switch (type->kind) {
    case TypeKind::Sampler: return ResourceKind::Sampler;
    case TypeKind::SampledImage: return ResourceKind::CombinedSampler;
    case TypeKind::AccelerationStructure: return ResourceKind::AccelerationStructure;
    case TypeKind::Tensor: return ResourceKind::Tensor;
    case TypeKind::Image:
        if (!type->image.isStorage || type->image.dim == spv::Dim::SubpassData)
            return ResourceKind::Texture;
        return byRegisterKind ? ResourceKind::Uav : ResourceKind::Image;
    case TypeKind::Struct:
        if ((isHandle ? type->record->qualifiers.storage : variable.storage()) != Storage::Buffer)
            return ResourceKind::UniformBuffer;
        if (!byRegisterKind)
            return ResourceKind::StorageBuffer;
        return isReadOnly(variable, type) ? ResourceKind::Texture : ResourceKind::Uav;
    default: return std::nullopt;
    }
}

template <class Shifts, class Matches>
uint32_t findShift(const Shifts& shifts, uint32_t set, Matches matches) {
    uint32_t general = 0;
    std::optional<uint32_t> specific;
    for (const auto& shift : shifts) {
        if (matches(shift) && !shift.set)
            general = shift.amount;
        else if (matches(shift) && shift.set == set)
            specific = shift.amount;
    }
    return specific.value_or(general);
}

class BindingMapper {
public:
    BindingMapper(Context& context, const Options& options, const MappingRules& rules)
        : context_(context), options_(options), rules_(rules) {}

    void run(const Module& module) {
        std::vector<Resource> unbound;
        for (Variable* variable : module.globals) {
            const std::optional<ResourceKind> kind = kindOf(*variable, rules_.usesHlslRegisterKinds);
            if (!kind || variable->mergedInto || variable->qualifiers.isBuiltIn())
                continue;
            const Resource resource{variable, *kind, variable->qualifiers.set != Unset};
            chooseSet(variable->qualifiers);
            if (variable->qualifiers.binding != Unset)
                shiftBinding(resource);
            else if (options_.mapsBindings)
                unbound.push_back(resource);
        }
        if (unbound.empty())
            return;
        const std::vector<bool> reached = findReachedVariables(context_, module);
        std::ranges::stable_partition(unbound, &Resource::namesItsSet);
        for (const Resource& resource : unbound)
            if (reached[resource.variable->id] ||
                (module.dropsDeadCode && resource.variable->is(VariableFlag::Live)))
                bind(resource, slotsOf(resource).allocate(shiftOf(resource), widthOf(resource)));
    }

private:
    struct Resource {
        Variable* variable;
        ResourceKind kind;
        bool namesItsSet;

        uint32_t set() const { return static_cast<uint32_t>(std::max(variable->qualifiers.set, 0)); }
    };

    void chooseSet(Qualifiers& qualifiers) const {
        if (qualifiers.registerClass != 0 && qualifiers.binding != Unset &&
            !rules_.registerBindings.empty()) {
            const std::string name = qualifiers.registerClass + std::to_string(qualifiers.binding);
            const auto moved =
                std::ranges::find(rules_.registerBindings, name, &MappingRules::RegisterBinding::name);
            if (moved != rules_.registerBindings.end()) {
                qualifiers.set = static_cast<int32_t>(moved->set);
                qualifiers.binding = static_cast<int32_t>(moved->binding);
            }
        }
        if (qualifiers.set == Unset && rules_.defaultSet)
            qualifiers.set = static_cast<int32_t>(*rules_.defaultSet);
    }

    void shiftBinding(const Resource& resource) {
        const Qualifiers& qualifiers = resource.variable->qualifiers;
        uint64_t binding = static_cast<uint64_t>(qualifiers.binding) + shiftOf(resource);
        if (!qualifiers.bindingIsFinal)
            binding += findShift(rules_.registerShifts, resource.set(), [&](const auto& shift) {
                return shift.registerClass == qualifiers.registerClass;
            });
        if (options_.mapsBindings)
            slotsOf(resource).reserve(binding, widthOf(resource));
        bind(resource, binding);
    }

    void bind(const Resource& resource, uint64_t binding) const {
        Variable& variable = *resource.variable;
        if (binding > INT32_MAX)
            context_.diagnostics.report(variable.loc, linkdiag::BindingTooLarge, variable.name);
        else
            variable.qualifiers.binding = static_cast<int32_t>(binding);
    }

    uint32_t shiftOf(const Resource& resource) const {
        return findShift(rules_.shifts, resource.set(),
                         [&](const auto& shift) { return shift.kind == resource.kind; });
    }

    // In Vulkan an array is one binding; in OpenGL each element is.
    uint64_t widthOf(const Resource& resource) const {
        uint64_t width = 1;
        if (options_.target.client == Client::OpenGL)
            for (const Type* type = resource.variable->type; type->isArray(); type = type->element)
                width = std::min<uint64_t>(width * std::max(type->size, 1U), INT32_MAX);
        return width;
    }

    Slots& slotsOf(const Resource& resource) {
        if (!rules_.countsPerResourceKind)
            return slots_[{resource.set(), ResourceKind::Sampler}];
        return slots_[{resource.set(), resource.kind}];
    }

    Context& context_;
    const Options& options_;
    const MappingRules& rules_;
    std::map<std::pair<uint32_t, ResourceKind>, Slots> slots_;
};

} // namespace

void mapBindings(Context& context, Module& module, const Options& options, const MappingRules& rules) {
    if (options.mapsBindings || rules.defaultSet || !rules.shifts.empty() || !rules.registerShifts.empty() ||
        !rules.registerBindings.empty())
        BindingMapper(context, options, rules).run(module);
}

} // namespace shale::core
