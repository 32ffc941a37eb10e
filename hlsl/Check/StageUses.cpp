// Keeps what bodies do that only an entry point can settle.
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

void recordCopy(Checker& checker, const Variable* variable, const Expr* source) {
    if (source && (checker.options.stage == Stage::Fragment || checker.options.hlsl.isLibrary))
        checker.stageUses.copies.emplace_back(variable, source);
}

void checkStage(Checker& checker, const ForeignUse& use) {
    if (!findStageRule(use.name).empty())
        checker.stageUses.restricted.push_back(use);
}

void finishStageUses(Checker& checker) {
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
