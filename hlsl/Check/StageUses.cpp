// Keeps what bodies do that only an entry point can settle.
#include "hlsl/Check/StageUses.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Tables.h"

#include <set>

namespace shale::core::hlsl {

namespace {

const FunctionInfo* currentFunction(const Checker& checker) {
    return checker.site.body ? checker.site.body->function : nullptr;
}

std::vector<Requirement> requirementsIn(const Attributes& attributes) {
    std::vector<Requirement> requirements;
    for (const KnownAttribute& attribute : attributes) {
        if (attribute.row->kind == AttributeKind::Extension)
            requirements.push_back({attribute.string(0)});
        else if (attribute.row->kind == AttributeKind::Capability)
            requirements.push_back({nullptr, static_cast<spv::Capability>(attribute.integer(0))});
    }
    return requirements;
}

std::span<const Requirement> attachedTo(const Checker& checker, const void* owner) {
    const auto found = checker.stageUses.attached.find(owner);
    return found == checker.stageUses.attached.end() ? std::span<const Requirement>() : found->second;
}

std::span<const Requirement> requirementsOf(const Checker& checker, const Type* type) {
    type = type->withoutArrays();
    const bool hasElement =
        (type->is(TypeKind::Buffer) && familyOf(type) != Family::Counter) || type->is(TypeKind::Reference);
    return attachedTo(checker, hasElement ? elementOf(type)->withoutArrays() : type);
}

void attach(Checker& checker, const void* owner, std::span<const Requirement> requirements) {
    for (const Requirement requirement : requirements)
        if (auto& known = checker.stageUses.attached[owner]; std::ranges::count(known, requirement) == 0)
            known.push_back(requirement);
}

void require(Checker& checker, std::span<const Requirement> requirements) {
    Module& module = checker.module;
    for (const auto [extension, capability] : requirements) {
        module.usesVulkanMemoryModel |= capability == spv::Capability::VulkanMemoryModel;
        if (extension && std::ranges::count(module.extensions, extension) == 0)
            module.extensions.push(checker.arena, extension);
        else if (!extension && std::ranges::count(module.capabilities, capability) == 0)
            module.capabilities.push(checker.arena, capability);
    }
}

bool isDerivative(Name* intrinsic) {
    const std::span<const QuadRule> rules = findQuadRule(intrinsic);
    return !rules.empty() && rules[0].use == QuadUse::Derivative;
}

// Only the sparse instructions on images give a residency code, and no value is known to mean "resident".
// That does no harm unless CheckAccessFullyMapped may be given it.
void settleBufferStatuses(Checker& checker) {
    StageUses& uses = checker.stageUses;
    for (const Need& status : uses.bufferStatuses) {
        if (uses.testsResidency)
            uses.needs.push_back(status);
        else
            checker.report(status.loc, diag::BufferStatusUnset);
    }
}

void settleNeeds(Checker& checker, std::span<const FunctionInfo* const> reached) {
    // After an error there are no entry points to go by.
    const bool countsAll = checker.context.diagnostics.hasErrors();
    std::vector<bool> isReached(checker.context.functionCount);
    for (const FunctionInfo* function : reached)
        isReached[function->function->id] = true;
    for (const Need& need : checker.stageUses.needs) {
        if (!countsAll && need.function && !isReached[need.function->function->id])
            continue;
        if (need.unsupported.empty())
            require(checker, {&need.requirement, 1});
        else
            checker.report(need.loc, diag::Unsupported, need.unsupported);
    }
}

void markForeign(Checker& checker, const ForeignUse& use) {
    checker.module.foreignUses.push(checker.arena, use);
    if (use.expr)
        use.expr->flags.add(ExprFlag::Foreign);
    else if (use.statement)
        use.statement->isForeign = true;
    else
        use.variable->flags.add(VariableFlag::Foreign);
}

void settleRestrictedUses(Checker& checker) {
    const auto& entries = checker.module.entryPoints;
    if (!std::ranges::all_of(entries, &EntryPoint::function))
        return;
    // An exported function has no stage of its own, so whatever some entry point has must pass.
    const bool hasExports = std::ranges::any_of(checker.module.functions, &Function::isExported);
    std::set<std::pair<Stage, bool>> kinds;
    for (const EntryPoint& entry : entries)
        kinds.emplace(entry.stage, entry.formsQuads());
    std::vector<ForeignUse> lacks;
    for (ForeignUse use : checker.stageUses.restricted) {
        lacks.clear();
        for (const auto& [stage, formsQuads] : kinds) {
            checker.environment.stage = use.stage = stage;
            use.formsQuads = formsQuads;
            const bool isInStage = checker.available(findStageRule(use.name)) != nullptr;
            use.lacksQuads = isInStage && hasWorkgroups(stage) && !formsQuads && isDerivative(use.name);
            if (!isInStage || use.lacksQuads)
                lacks.push_back(use);
        }
        if (!hasExports || lacks.size() == kinds.size())
            for (const ForeignUse& lack : lacks)
                markForeign(checker, lack);
    }
}

} // namespace

void recordCopy(Checker& checker, const Variable* variable, const Expr* source) {
    if (source && (checker.options.stage == Stage::Fragment || checker.options.hlsl.isLibrary))
        checker.stageUses.copies.emplace_back(variable, source);
}

void checkStage(Checker& checker, const ForeignUse& use) {
    if (!checker.site.isUnevaluated && !findStageRule(use.name).empty())
        checker.stageUses.restricted.push_back(use);
}

void noteUnsupported(Checker& checker, SourceLoc loc, std::string_view what) {
    if (!checker.site.isUnevaluated)
        checker.stageUses.needs.push_back({currentFunction(checker), loc, what});
}

void noteBufferStatus(Checker& checker, SourceLoc loc) {
    if (!checker.site.isUnevaluated)
        checker.stageUses.bufferStatuses.push_back(
            {currentFunction(checker), loc, "asking whether a buffer's memory is resident is"});
}

void noteRequirement(Checker& checker, Requirement requirement) {
    if (!checker.site.isUnevaluated)
        checker.stageUses.needs.push_back({.function = currentFunction(checker), .requirement = requirement});
}

void noteRequirements(Checker& checker, const Attributes& attributes) {
    for (const Requirement requirement : requirementsIn(attributes))
        noteRequirement(checker, requirement);
}

void attachRequirements(Checker& checker, const void* owner, const Attributes& attributes) {
    attach(checker, owner, requirementsIn(attributes));
}

void inheritRequirements(Checker& checker, const Type* whole, const Type* member) {
    attach(checker, whole, requirementsOf(checker, member));
}

void noteUse(Checker& checker, const Variable* variable) {
    for (const Requirement requirement : attachedTo(checker, variable))
        noteRequirement(checker, requirement);
}

void noteUse(Checker& checker, const Type* type) {
    for (const Requirement requirement : requirementsOf(checker, type))
        noteRequirement(checker, requirement);
}

void noteAccess(Checker& checker, SourceLoc loc, const Type* resource) {
    const bool isImage = resource->is(TypeKind::Image) || resource->is(TypeKind::SampledImage);
    if (isImage && elementOf(resource)->holds.has(Holds::Double))
        noteUnsupported(checker, loc, "a texel of doubles is");
    if (isRasterizerOrdered(resource) && checker.site.body && !checker.site.isUnevaluated)
        checker.site.body->function->usesOrderedViews = true;
}

std::vector<const FunctionInfo*> reachedFrom(const Checker& checker, std::span<FunctionInfo* const> roots) {
    std::vector<bool> isReached(checker.context.functionCount);
    std::vector<const FunctionInfo*> reached;
    const auto reach = [&](std::span<FunctionInfo* const> functions) {
        for (const FunctionInfo* function : functions) {
            if (!isReached[function->function->id])
                reached.push_back(function);
            isReached[function->function->id] = true;
        }
    };
    reach(roots);
    for (size_t i = 0; i < reached.size(); ++i)
        reach(reached[i]->callees);
    return reached;
}

void finishStageUses(Checker& checker) {
    // A library of inline SPIR-V must not make every shader that includes it need every capability.
    StageUses& uses = checker.stageUses;
    for (FunctionInfo* function : checker.definitions)
        if (function->function->isExported)
            uses.roots.push(checker.arena, function);
    const std::vector<const FunctionInfo*> reached = reachedFrom(checker, uses.roots);
    settleBufferStatuses(checker);
    settleNeeds(checker, reached);
    for (const FunctionInfo* function : reached) {
        require(checker, requirementsIn(function->declaration.attributes));
        require(checker, requirementsOf(checker, function->function->returnType));
        for (const Parameter& parameter : function->parameters)
            require(checker, requirementsOf(checker, parameter.type().type));
    }
    settleRestrictedUses(checker);
}

Variable* builtInInput(Checker& checker, spv::BuiltIn builtIn, const Type* type, SourceLoc loc, Name* name) {
    for (Variable* variable : checker.stageUses.sharedVariables)
        if (variable->qualifiers.builtIn == builtIn && variable->type == type)
            return variable;
    const Qualifiers qualifiers{.storage = Storage::Input, .builtIn = builtIn};
    return checker.stageUses.sharedVariables.emplace_back(addGlobal(checker, name, type, loc, qualifiers));
}

Variable* rayVariable(Checker& checker, Storage storage, const Type* type, SourceLoc loc) {
    int32_t location = 0;
    for (Variable* variable : checker.stageUses.sharedVariables) {
        if (variable->storage() == storage && variable->type == type)
            return variable;
        location += variable->storage() == storage ? 1 : 0;
    }
    Qualifiers qualifiers{.storage = storage};
    if (storage == Storage::RayPayload || storage == Storage::CallableData)
        qualifiers.location = location;
    Name* name = checker.intern(storage == Storage::HitAttribute ? "@attributes" : "@payload");
    return checker.stageUses.sharedVariables.emplace_back(addGlobal(checker, name, type, loc, qualifiers));
}

} // namespace shale::core::hlsl
