// Passes the arguments of a call: by value, by reference, or through a copy.
#include "hlsl/Check/Calls.h"

#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Index/Recording.h"

namespace shale::core::hlsl {

namespace {

// DXC checks neither the object of a member function nor what its outputs are given, so a const variable is
// written like any other, and shaders rely on that. While this lives, the variable under `place` is not
// const.
class LiftedConst {
public:
    LiftedConst(const Checker& checker, Expr* place) {
        Variable* root = checker.dialect().methodsIgnoreConst ? rootVariable(place) : nullptr;
        if (root && root->qualifiers.has(Qualifier::Immutable) &&
            !root->qualifiers.has(Qualifier::ByReference)) {
            lifted_ = &root->qualifiers;
            lifted_->flags.remove(Qualifier::Immutable);
        }
    }
    LiftedConst(const LiftedConst&) = delete;
    LiftedConst& operator=(const LiftedConst&) = delete;
    ~LiftedConst() {
        if (lifted_)
            lifted_->flags.add(Qualifier::Immutable);
    }

private:
    Qualifiers* lifted_ = nullptr;
};

// Memory to bind a reference to. What cannot be written is copied first.
Expr* makeAddressable(Checker& checker, Expr* value, Steps& before, Steps& call) {
    value = asTarget(checker, value);
    if (hasCounter(value->type) && value->hasEffects())
        value = pinPath(checker, value, before);
    const LiftedConst lifted(checker, value);
    if (isWritable(checker, value) && accessRoot(value)->op != Op::Texel && !checker.notes.isProxy(value))
        return value;
    const bool isCopiedOut = isWritable(checker, value);
    if (isCopiedOut)
        value = pinTarget(checker, value, before);
    Expr* copy = before.standIn(value->type, value);
    if (isCopiedOut)
        call.addCopyOut(storeTo(checker, value->loc, value, copy));
    if (Expr* counter = hasCounter(value->type) ? counterOf(checker, value) : nullptr)
        copy->variable->counter = before.standIn(counter->type, counter)->variable;
    return copy;
}

Expr* passArgument(Checker& checker, const Parameter& parameter, Expr* argument, Steps& before, Steps& call) {
    const Declaration& declaration = parameter.declaration;
    const Qualifiers& qualifiers = parameter.variable->qualifiers;
    const Type* type = parameter.variable->type;
    argument = pinReturnedQuery(checker, argument, before);
    if (qualifiers.has(Qualifier::ByReference) && argument->type == type) {
        bindToCallersMemory(argument);
        const Variable* root = rootVariable(argument);
        const bool isMemory =
            root ? root->storage() != Storage::Const : accessRoot(argument)->op == Op::Dereference;
        const bool isBound = isMemory && !declaration.isOutput() && !declaration.has(Modifier::GroupShared);
        // An inline instruction's pointer may also be to a value that has no memory yet.
        if (!isMemory && !declaration.isOutput() && !declaration.has(Modifier::GroupShared) &&
            (root || !checker.dialect().refusesMistakes))
            return makeAddressable(checker, argument, before, call);
        return isBound ? argument : prepareOutput(checker, argument, type, true, before, call);
    }
    if (declaration.isOutput() && declaration.isInput() && type->isOpaque() && argument->type == type)
        return makeAddressable(checker, argument, before, call);
    if (qualifiers.has(Qualifier::Out) || qualifiers.has(Qualifier::ByReference))
        return prepareOutput(checker, argument, type, declaration.isInput(), before, call);
    if (type->isUnsizedArray())
        return argument;
    Expr* value = convert(checker, argument, declaration.type);
    if (qualifiers.has(Qualifier::Literal) && !value->isConstant() && !value->is(ExprKind::String) &&
        !value->isInvalid())
        return checker.fail(value->loc, diag::NotConstant, "a literal operand");
    return value;
}

// What is read-only all the same is copied.
Expr* passUncheckedOutput(Checker& checker, const Parameter& parameter, Expr* argument, Steps& own,
                          Steps& steps) {
    argument = asTarget(checker, argument);
    const LiftedConst lifted(checker, argument);
    const Type* type = parameter.variable->type;
    return isWritable(checker, argument) ? own.finish(passArgument(checker, parameter, argument, own, steps))
                                         : own.standIn(type, convert(checker, argument, type));
}

} // namespace

Expr* prepareOutput(Checker& checker, Expr* argument, const Type* type, bool isRead, Steps& before,
                    Steps& call) {
    const SourceLoc loc = argument->loc;
    argument = asTarget(checker, argument);
    if (!checkWritable(checker, argument))
        return checker.sema.makeInvalid();
    if (hasCounter(argument->type) && argument->hasEffects())
        argument = pinPath(checker, argument, before);
    if (argument->type == type && !checker.notes.isProxy(argument))
        return argument;
    if (argument->type->isStruct() && argument->type != type)
        return upcast(checker, argument, infoOf(type));
    Expr* target = pinTarget(checker, argument, before);
    Expr* standIn = before.standIn(type, isRead ? makeConversion(checker, target, type) : nullptr);
    call.addCopyOut(storeTo(checker, loc, target, makeConversion(checker, standIn, target->type)));
    return standIn;
}

void bindToCallersMemory(Expr* target) {
    Variable* variable = rootVariable(target);
    if (variable && variable->is(VariableFlag::Parameter) && variable->qualifiers.has(Qualifier::Out)) {
        variable->qualifiers.flags.remove({Qualifier::In, Qualifier::Out});
        variable->qualifiers.flags.add(Qualifier::ByReference);
    }
}

Expr* callFunction(Checker& checker, SourceLoc loc, FunctionInfo& function, Expr* object,
                   Arguments arguments) {
    Sema& sema = checker.sema;
    if (!checker.site.isUnevaluated) {
        ifIndexing(checker, recordCall, loc, function);
        if (!std::exchange(function.isCalled, true) && function.instance)
            checker.wantedBodies.push_back(&function);
        (checker.site.body ? checker.site.body->function->callees : checker.stageUses.roots)
            .push(checker.arena, &function);
    }
    completeType(checker, function.declaration.type.type);
    // Such a function has defined its type where it was declared. The call only brings its capabilities.
    if (findAttribute(function.declaration.attributes, AttributeKind::TypeDefinition))
        return sema.makeSequence(loc, {});

    Steps steps(sema, loc);
    std::vector<Expr*> passed;
    if (function.self) {
        if (!object && checker.site.body && checker.site.body->function->self)
            object = checkThis(checker, loc);
        if (!object || distanceToBase(object->type, function.self->type) == Unset)
            return checker.fail(loc, diag::NeedsObject, function.declaration.name);
        passed.push_back(makeAddressable(checker, upcast(checker, object, *function.owner), steps, steps));
    } else if (object && object->hasEffects()) {
        steps.add(object);
    }
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        Parameter& parameter = function.parameters[i];
        const ExprNote* note =
            i < arguments.size() && arguments[i] ? checker.notes.on(arguments[i]) : nullptr;
        const bool isMeshArray = note && note->kind == ExprNote::Kind::Vertices;
        if (isMeshArray && parameter.variable)
            return checker.fail(loc, diag::MustBeIndexed);
        if (!parameter.variable) {
            // The callee's body is parsed later, and writes the caller's outputs directly.
            const bool isBound = isMeshArray && !note->split->isUnused;
            if (i < arguments.size() && arguments[i] &&
                (!isMeshArray || (isBound && parameter.outputs && parameter.outputs != note->split) ||
                 arguments[i]->type != parameter.type().type))
                return checker.fail(loc, diag::MeshOutputsPassed, function.declaration.name);
            if (isBound)
                parameter.outputs = note->split;
            continue;
        }
        if (parameter.variable->type->isInvalid() || (i >= arguments.size() && parameter.fallback.empty()))
            return sema.makeInvalid();
        Expr* argument = i < arguments.size() ? arguments[i]
                                              : checker.replayer->replayDefaultArgument(function, parameter);
        // What an argument needs done stays in its own place, so that the arguments are evaluated in order.
        Steps own(sema, loc);
        if (!argument->isInvalid() && function.owner && parameter.declaration.isOutput() &&
            checker.dialect().methodsIgnoreConst && !argument->type->isOpaque())
            argument = passUncheckedOutput(checker, parameter, argument, own, steps);
        else if (!argument->isInvalid())
            argument = own.finish(passArgument(checker, parameter, argument, own, steps));
        passed.push_back(argument);
        recordCopy(checker, parameter.variable, argument);
        if (const Variable* hidden = parameter.variable->counter) {
            Expr* counter = argument->isInvalid() ? argument : counterOf(checker, argument);
            passed.push_back(counter ? counter : steps.temporary(hidden->type));
        }
    }
    if (function.resultQuery) {
        Variable* query = checker.context.newVariable(nullptr, function.resultQuery->type, loc);
        query->flags.add(VariableFlag::Temporary);
        passed.push_back(checker.sema.makeVariable(loc, query));
        Expr* call = steps.finish(checker.sema.makeCall(loc, function.function, passed));
        return checker.notes.withType(makeQueryResult(checker, call, query), function.declaration.type);
    }
    Expr* call = steps.finish(sema.makeCall(loc, function.function, passed));
    return checker.notes.withType(call, function.declaration.type);
}

} // namespace shale::core::hlsl
