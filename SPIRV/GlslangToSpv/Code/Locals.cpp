// Local variables, parameters and temporaries. One that is never reassigned or indexed at run time is a plain
// value.
#include "SPIRV/GlslangToSpv/Code/FunctionEmitter.h"
#include "SPIRV/GlslangToSpv/DebugInfo.h"

namespace shale::core::spirv {

Place placeOfVariable(FunctionEmitter& fn, Variable& named) {
    Variable& variable = *named.canonical();
    if (variable.is(VariableFlag::Foreign) && fn.emitter.findForeignUse(&variable))
        fn.emitter.refuse(&variable);
    if (isInHeap(variable))
        return placeInHeap(fn, variable);
    const LocalBinding& local = fn.emitter.locals[variable.id];
    if (local.owner != &fn.instance) {
        if (variable.storage() != Storage::Local)
            return fn.emitter.globals.placeOf(variable, &fn.instance);
        // A jump into a switch can pass the declaration by.
        bindLocal(fn, variable, newLocal(fn, variable));
    }
    if (local.place->global)
        fn.emitter.globals.noteUse(local.place->base, fn.instance);
    return *local.place;
}

void bindLocal(FunctionEmitter& fn, const Variable& variable, const Place& place) {
    fn.emitter.locals[variable.id] = {&fn.instance, fn.emitter.arena.make<Place>(place)};
}

bool needsMemory(FunctionEmitter& fn, const Variable& variable) {
    // A debugger shows only variables that have memory.
    return variable.is(VariableFlag::NeedsMemory) || (fn.emitter.debug && variable.name);
}

Place newTemporary(FunctionEmitter& fn, const Type* type) {
    if (holdsResource(type))
        fn.emitter.holdResource();
    const Id id = fn.builder.localVariable(fn.types.get(type));
    decorateAliasing(fn.builder, id, type, {}, true);
    return Place::ofLocal(id, type);
}

Place newLocal(FunctionEmitter& fn, const Variable& variable) {
    const Type* type = variable.type;
    Place place;
    if (type->withoutArrays()->is(TypeKind::Reference)) {
        place = Place::ofLocal(fn.builder.localVariable(fn.types.get(type)), type);
        decorateAliasing(fn.builder, place.base, type, variable.qualifiers.flags, true);
    } else {
        place = newTemporary(fn, type);
    }
    if (variable.name)
        fn.builder.name(place.base, variable.name->text());
    if (isRelaxed(variable.qualifiers.precision, type))
        fn.builder.relax(place.base);
    Decorator(fn.emitter, place.base).addExplicit(variable.qualifiers.decorations);
    return place;
}

void emitDeclaration(FunctionEmitter& fn, const Expr& declaration) {
    const Variable& variable = *declaration.variable;
    Expr* initializer = declaration.operandCount != 0 ? declaration.operand(0) : nullptr;
    // A resource that is never reassigned is another name for the global, so it needs no legalization.
    const bool namesResource =
        initializer && holdsResource(variable.type) && !variable.is(VariableFlag::Written);
    if (variable.is(VariableFlag::Alias) || namesResource) {
        const Place target = emitPlace(fn, initializer);
        const bool mayChange = !variable.is(VariableFlag::Alias) && target.isPointer() && target.isOwn();
        return bindLocal(fn, variable,
                         mayChange ? Place::ofValue(loadFrom(fn, target), variable.type) : target);
    }
    if (!variable.is(VariableFlag::Used) && !fn.emitter.debug)
        return initializer ? emitForEffects(fn, initializer) : void();
    const Id initial = initializer ? emitValue(fn, initializer) : 0;
    if (initializer && !needsMemory(fn, variable))
        return bindLocal(fn, variable, Place::ofValue(initial, variable.type));
    fn.emitter.locate(variable.loc);
    const Place local = newLocal(fn, variable);
    bindLocal(fn, variable, local);
    if (fn.emitter.debug)
        fn.emitter.debug->describeLocal(variable, local.base);
    if (initializer)
        storeTo(fn, local, initial);
}

} // namespace shale::core::spirv
