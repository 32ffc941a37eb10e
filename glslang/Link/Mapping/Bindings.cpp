// Descriptor sets and bindings.
#include "glslang/AST/Context.h"
#include "glslang/Link/CallGraph.h"
#include "glslang/Link/Mapping/Mapping.h"
#include "glslang/Link/Mapping/Slots.h"
#include "glslang/Link/Merge/Agreement.h"
#include "glslang/Support/Catalogue/Link.h"
#include "glslang/Support/Limits.h"

#include <algorithm>
#include <set>
#include <utility>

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

bool isHeap(Numbering numbering) {
    return numbering == Numbering::ResourceHeap || numbering == Numbering::SamplerHeap ||
           numbering == Numbering::CounterHeap;
}

bool formCombinedSampler(const Type* first, const Type* second) {
    const auto isTexture = [](const Type* type) {
        return type->is(TypeKind::Image) && !type->image.isStorage && type->image.dim != spv::Dim::Buffer;
    };
    first = first->withoutArrays();
    second = second->withoutArrays();
    return first->is(TypeKind::Sampler) ? isTexture(second)
                                        : isTexture(first) && second->is(TypeKind::Sampler);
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

// What the stages that are mapped together share.
struct Bindings {
    std::map<std::pair<uint32_t, ResourceKind>, Slots> slots;
    std::map<std::string, const Qualifiers*> byName;
};

class BindingMapper {
public:
    BindingMapper(const MappedStage& stage, Bindings& shared, bool sharesByName)
        : context_(*stage.context), module_(*stage.module), options_(stage.options), rules_(stage.rules),
          shared_(shared), sharesByName_(sharesByName) {}

    void placeExplicit() {
        for (const Variable* variable : module_.globals)
            if (variable->counter)
                counters_.insert(variable->counter);
        for (Variable* variable : module_.globals) {
            const std::optional<ResourceKind> kind = kindOf(*variable, rules_.usesHlslRegisterKinds);
            const bool isRemoved = kind == ResourceKind::Sampler && options_.combinesTexturesAndSamplers;
            if (!kind || isRemoved || variable->qualifiers.isBuiltIn())
                continue;
            if (module_.numbersAllResources && variable->qualifiers.numbering == Numbering::IfUsed &&
                !variable->is(VariableFlag::Used))
                continue;
            const Resource resource{variable, *kind, variable->qualifiers.set != Unset};
            const bool isMoved = moveRegister(variable->qualifiers);
            if (variable->qualifiers.set == Unset && rules_.defaultSet)
                variable->qualifiers.set = static_cast<int32_t>(*rules_.defaultSet);
            if (rules_.requiresRegisterBindings && !isMoved && !variable->qualifiers.bindingIsFinal &&
                !counters_.contains(variable) && !isHeap(variable->qualifiers.numbering))
                context_.diagnostics.report(variable->loc, diag::RegisterNotBound, displayName(*variable));
            if (variable->qualifiers.binding != Unset)
                shiftBinding(resource);
            else if (options_.mapsBindings || separatesByDefault(*variable))
                unbound_.push_back(resource);
        }
    }

    void placeRest() {
        if (unbound_.empty())
            return;
        if (module_.numbersAllResources)
            return numberAll();
        if (options_.mapsBindings)
            std::ranges::stable_partition(unbound_, &Resource::namesItsSet);
        // Resources that are only preserved come last, so that they move none that is used.
        if (options_.preservesBindings)
            std::ranges::stable_partition(unbound_, [](const Resource& resource) {
                return resource.variable->is(VariableFlag::Reached);
            });
        if (!options_.mapsBindings)
            return separateClashes();
        for (const Resource& resource : unbound_) {
            Variable& variable = *resource.variable;
            if (!followsNamesake(variable) && isUsed(variable))
                bind(resource, slotsOf(resource).allocate(firstBindingFor(resource), widthOf(resource)));
        }
    }

private:
    struct Resource {
        Variable* variable;
        ResourceKind kind;
        bool namesItsSet;

        uint32_t set() const { return static_cast<uint32_t>(std::max(variable->qualifiers.set, 0)); }
    };

    // Gives a resource the binding that it has in an earlier stage, if it has one.
    bool followsNamesake(Variable& variable) const {
        const auto known = shared_.byName.find(linkName(variable));
        if (known == shared_.byName.end())
            return false;
        variable.qualifiers.set = known->second->set;
        variable.qualifiers.binding = known->second->binding;
        return true;
    }

    uint64_t firstBindingFor(const Resource& resource) const {
        return uint64_t{shiftOf(resource)} +
               (rules_.shiftsUnnumberedResources ? registerShiftOf(resource) : 0);
    }

    void numberTogether(std::span<const Resource> run) {
        if (std::ranges::all_of(run, [this](const Resource& one) { return followsNamesake(*one.variable); }))
            return;
        uint64_t width = 0;
        for (const Resource& resource : run)
            width += widthOf(resource);
        uint64_t next = slotsOf(run[0]).allocate(firstBindingFor(run[0]), width);
        for (const Resource& resource : run)
            bind(resource, std::exchange(next, next + widthOf(resource)));
    }

    void numberAll() {
        std::vector<std::vector<Resource>> runs;
        std::map<const Variable*, Resource> waiting;
        std::map<Numbering, std::vector<Resource>> heaps;
        size_t lastDeclaration = 0;
        for (const Resource& resource : unbound_) {
            const Numbering numbering = resource.variable->qualifiers.numbering;
            if (numbering == Numbering::InOrder || (numbering == Numbering::Continued && runs.empty())) {
                lastDeclaration = counters_.contains(resource.variable) ? lastDeclaration : runs.size();
                runs.push_back({resource});
            } else if (numbering == Numbering::Continued) {
                runs[lastDeclaration].push_back(resource);
            } else if (numbering == Numbering::IfUsed) {
                waiting.emplace(resource.variable, resource);
            } else if (resource.variable->is(VariableFlag::Reached)) {
                heaps[numbering].push_back(resource);
            }
        }
        if (!waiting.empty())
            forEachReachedExpr(context_, module_, Branches::All, [&](const Expr& node) {
                if (const auto used = waiting.extract(node.is(ExprKind::Variable) ? node.variable : nullptr))
                    runs.push_back({used.mapped()});
            });
        for (const std::vector<Resource>& run : runs)
            numberTogether(run);
        for (const Numbering heap :
             {Numbering::ResourceHeap, Numbering::SamplerHeap, Numbering::CounterHeap}) {
            const std::vector<Resource>& views = heaps[heap];
            const uint64_t binding = views.empty() ? 0 : slotsOf(views[0]).allocate(0, 1);
            for (const Resource& view : views)
                bind(view, binding);
        }
    }
    bool isUsed(const Variable& variable) const {
        return variable.is(VariableFlag::Reached) || options_.preservesBindings;
    }

    // GLSL insists on bindings. HLSL does not, and glslang puts every resource without a register at binding
    // 0.
    bool separatesByDefault(const Variable& variable) const {
        return variable.qualifiers.registerClass != 0 &&
               (options_.target.isVulkan() || module_.numbersAllResources);
    }

    // Binding 0 stays with the first resource that is used. Only a texture and a sampler can share it, as a
    // combined descriptor; any other takes the lowest free binding.
    void separateClashes() {
        std::map<uint32_t, std::vector<const Type*>> atZero; // By set.
        for (const Resource& resource : bound_)
            if (resource.variable->qualifiers.binding == 0 && isUsed(*resource.variable))
                atZero[resource.set()].push_back(resource.variable->type);
        for (const Resource& resource : unbound_) {
            Variable& variable = *resource.variable;
            if (!isUsed(variable))
                continue;
            std::vector<const Type*>& others = atZero[resource.set()];
            if (others.empty() || (others.size() == 1 && formCombinedSampler(others[0], variable.type)))
                others.push_back(variable.type);
            else
                bind(resource, slotsOf(resource).allocate(1, 1));
        }
    }

    bool moveRegister(Qualifiers& qualifiers) const {
        if (qualifiers.registerClass == 0 || qualifiers.binding == Unset || rules_.registerBindings.empty())
            return false;
        const std::string name = qualifiers.registerClass + std::to_string(qualifiers.binding);
        const auto space = static_cast<uint32_t>(std::max(qualifiers.set, 0));
        const auto moved = std::ranges::find_if(rules_.registerBindings, [&](const auto& rule) {
            return rule.name == name && rule.space.value_or(space) == space;
        });
        if (moved == rules_.registerBindings.end() ||
            (rules_.requiresRegisterBindings && qualifiers.bindingIsFinal))
            return false;
        qualifiers.set = static_cast<int32_t>(moved->set);
        qualifiers.binding = static_cast<int32_t>(moved->binding);
        return true;
    }

    void shiftBinding(const Resource& resource) {
        const Qualifiers& qualifiers = resource.variable->qualifiers;
        uint64_t binding = static_cast<uint64_t>(qualifiers.binding) + shiftOf(resource);
        if (!qualifiers.bindingIsFinal)
            binding += registerShiftOf(resource);
        slotsOf(resource).reserve(binding, widthOf(resource));
        bound_.push_back(resource);
        bind(resource, binding);
    }

    void bind(const Resource& resource, uint64_t binding) const {
        Variable& variable = *resource.variable;
        const uint64_t last = options_.relaxesSetAndBindingLimits ? INT32_MAX : limits::LastBinding;
        if (binding > last && std::cmp_not_equal(binding, variable.qualifiers.binding))
            context_.diagnostics.report(variable.loc, diag::BindingTooLarge, displayName(variable),
                                        static_cast<int64_t>(last));
        else
            variable.qualifiers.binding = static_cast<int32_t>(binding);
        if (sharesByName_)
            shared_.byName.emplace(linkName(variable), &variable.qualifiers);
    }

    uint32_t shiftOf(const Resource& resource) const {
        return findShift(rules_.shifts, resource.set(),
                         [&](const auto& shift) { return shift.kind == resource.kind; });
    }

    uint32_t registerShiftOf(const Resource& resource) const {
        return findShift(rules_.registerShifts, resource.set(), [&](const auto& shift) {
            return shift.registerClass == resource.variable->qualifiers.registerClass;
        });
    }

    // In Vulkan an array is one binding; in OpenGL each element is.
    uint64_t widthOf(const Resource& resource) const {
        uint64_t width = 1;
        if (options_.target.client == Client::OpenGL || module_.arraysSpanBindings)
            for (const Type* type = resource.variable->type; type->isArray(); type = type->element)
                width = std::min<uint64_t>(width * std::max(type->size, 1U), INT32_MAX);
        return width;
    }

    Slots& slotsOf(const Resource& resource) const {
        return shared_.slots[{resource.set(), rules_.countsPerResourceKind ? resource.kind : ResourceKind{}}];
    }

    Context& context_;
    const Module& module_;
    const Options& options_;
    const MappingRules& rules_;
    Bindings& shared_;
    bool sharesByName_;
    std::set<const Variable*> counters_;
    std::vector<Resource> bound_;
    std::vector<Resource> unbound_;
};

} // namespace

void mapBindings(std::span<const MappedStage> stages) {
    Bindings shared;
    std::vector<BindingMapper> mappers;
    for (const MappedStage& stage : stages)
        mappers.emplace_back(stage, shared, stages.size() > 1).placeExplicit();
    for (BindingMapper& mapper : mappers)
        mapper.placeRest();
}

} // namespace shale::core
