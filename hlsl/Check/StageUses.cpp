// Keeps what bodies do that only an entry point can settle.
#include "hlsl/Check/StageUses.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

void settleNeeds(Checker& checker, std::span<const FunctionInfo* const> reached) {
    // After an error there are no entry points to go by.
    const bool countsAll = checker.context.diagnostics.hasErrors();
    std::vector<bool> isReached(checker.context.functionCount);
    for (const FunctionInfo* function : reached)
        isReached[function->function->id] = true;
    for (const Need& need : checker.stageUses.needs) {
        if (!countsAll && need.function && !isReached[need.function->function->id])
            continue;
        if (need.extension)
            requireExtension(checker, need.extension);
        else
            checker.report(need.loc, diag::Unsupported, need.unsupported);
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

void noteNeed(Checker& checker, SourceLoc loc, std::string_view unsupported, Name* extension) {
    const Site& site = checker.site;
    if (!site.isUnevaluated)
        checker.stageUses.needs.push_back(
            {site.body ? site.body->function : nullptr, loc, unsupported, extension});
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
    settleNeeds(checker, reached);
    for (const FunctionInfo* function : reached) {
        applyRequirements(checker, function->declaration.attributes);
        if (const auto found = uses.typeRequirements.find(function->function->returnType);
            found != uses.typeRequirements.end())
            applyRequirements(checker, found->second);
    }
    for (const ForeignUse& use : checker.stageUses.restricted) {
        const bool isAtHome = std::ranges::any_of(checker.module.entryPoints, [&](const EntryPoint& entry) {
            checker.environment.stage = entry.stage;
            return !entry.function || checker.available(findStageRule(use.name));
        });
        if (isAtHome)
            continue;
        checker.module.foreignUses.push(checker.arena, use);
        if (use.expr)
            use.expr->flags.add(ExprFlag::Foreign);
        else if (use.statement)
            use.statement->isForeign = true;
        else
            use.variable->flags.add(VariableFlag::Foreign);
    }
}

Variable* builtInInput(Checker& checker, spv::BuiltIn builtIn, const Type* type, SourceLoc loc, Name* name) {
    for (Variable* variable : checker.stageUses.sharedVariables)
        if (variable->qualifiers.builtIn == builtIn && variable->type == type)
            return variable;
    Qualifiers qualifiers{.storage = Storage::Input, .builtIn = builtIn};
    const bool isInterpolated = !type->holds.hasAny({Holds::Integer, Holds::Int64, Holds::Double});
    qualifiers.flags.set(Qualifier::Flat, checker.environment.stage == Stage::Fragment && !isInterpolated);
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
