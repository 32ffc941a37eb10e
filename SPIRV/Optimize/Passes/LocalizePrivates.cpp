// A private variable that only entry points name lives no longer than a local does, so it becomes one, for
// promotion to take away. One that nothing writes is a constant table instead, and stays where it is.
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

struct Usage {
    bool isWritten = false;
    bool mustStay = false;
    Id local = 0; // Its stand-in in the entry point at hand.
};

bool isPrivate(const Program& program, const Inst& pointer) {
    return storageOf(program, pointer) == spv::StorageClass::Private;
}

void surveyUses(const Program& program, const Function& function, IdMap<Usage>& usages) {
    program.forEachInstruction(function, [&](const Inst& inst) {
        forEachPossiblePointer(program, inst, [&](Inst& operand, size_t position) {
            if (!isPrivate(program, operand) || inst.is(Op::DebugDeclare))
                return;
            Usage& usage = usages[rootOf(program, operand).id];
            const bool reads =
                position == 0 && (inst.is(Op::Load) || isAccessChain(inst) || inst.is(Op::ImageTexelPointer));
            usage.isWritten |= !reads;
            // Anything else has the pointer's type built in.
            usage.mustStay |= !function.isEntryPoint || !(reads || (position == 0 && inst.is(Op::Store)));
        });
    });
}

void localize(Program& program, Function& function, IdMap<Usage>& usages) {
    const auto standInFor = [&](const Inst& global) -> Inst& {
        Id& local = usages[global.id].local;
        if (local != 0 && program[local].block == function.entry->id)
            return program[local];
        Inst& variable = program.addVariable(function, pointeeOf(program, global));
        variable.annotations = global.annotations;
        variable.traits = global.traits;
        if (global.count > 1)
            program.emit(program[function.entry->next], Op::Store, 0, {variable.id, global.operands[1]});
        local = variable.id;
        return variable;
    };
    program.forEachInstruction(function, [&](Inst& inst) {
        const size_t position = word(inst.is(Op::DebugDeclare));
        if (!inst.is(Op::Load) && !inst.is(Op::Store) && !isAccessChain(inst) &&
            !inst.is(Op::ImageTexelPointer) && position == 0)
            return;
        const Inst& pointer = program.operand(inst, position);
        if (pointer.is(Op::Variable) && isPrivate(program, pointer) && !usages[pointer.id].mustStay)
            inst.operands[position] = standInFor(pointer).id;
        if (isAccessChain(inst) && isPrivate(program, inst) && !isPrivate(program, program.operand(inst, 0)))
            inst.type = pointerType(program, spv::StorageClass::Function, pointeeOf(program, inst)).id;
    });
}

} // namespace

void localizePrivateVariables(Program& program) {
    const auto isPrivateVariable = [&](const Inst* global) {
        return global->is(Op::Variable) && isPrivate(program, *global);
    };
    // Another module may use the variables of one that is still to be linked.
    if (std::ranges::none_of(program.globals, isPrivateVariable) || program.entryPoints.empty())
        return;
    IdMap<Usage> usages(program.bound());
    for (const Function& function : program.functions)
        surveyUses(program, function, usages);
    bool movesAny = false;
    for (Inst* global : program.globals) {
        if (!isPrivateVariable(global))
            continue;
        Usage& usage = usages[global->id];
        if (!usage.isWritten && global->count > 1) {
            global->traits.add(Trait::ReadOnly);
            usage.mustStay = true;
        }
        movesAny |= !usage.mustStay;
    }
    for (Function& function : program.functions)
        if (function.isEntryPoint && movesAny)
            localize(program, function, usages);
}

} // namespace shale::core::ssa
