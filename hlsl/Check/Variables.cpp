// Decides what kind of variable a declaration makes, and makes the locals, statics and constants.
#include "glslang/Support/Catalogue/Variables.h"
#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

namespace {

// Whether an expression gives the same wherever it is evaluated, because it reads only uniforms.
bool readsOnlyUniforms(const Expr* expr) {
    if (expr->is(ExprKind::Variable))
        return expr->variable->storage() == Storage::Uniform ||
               expr->variable->storage() == Storage::PushConstant ||
               (expr->variable->storage() == Storage::Buffer && expr->type->withoutArrays()->isOpaque());
    const bool isSimple = expr->isConstant() || expr->isAccess() || expr->op == Op::Convert;
    return isSimple && std::ranges::all_of(expr->operands(), readsOnlyUniforms);
}

// A static const with such a value is only another name for it, and so needs no legalization.
bool isFixedResource(const Expr* value) {
    return value->type->isOpaque() && readsOnlyUniforms(value);
}

} // namespace

Stmt* Checker::declareVariable(Declaration& declaration, const Initializer* initializer) {
    if (declaration.qualifier) {
        defineStaticMember(declaration, initializer);
        return nullptr;
    }
    const bool isLocal = lookup.isLocal();
    StructInfo* owner = isLocal ? nullptr : lookup.enclosing()->record;
    const bool isStatic = declaration.modifiers.hasAny({Modifier::Static, Modifier::GroupShared});
    if (!owner && declaration.modifiers.hasAny({Modifier::In, Modifier::Out, Modifier::InOut}))
        report(declaration.loc, diag::DirectionOutsideParameter);
    if (owner && !isStatic) {
        if (initializer)
            report(initializer->loc, diag::MemberInitializer);
        declareField(*owner, declaration);
        return nullptr;
    }

    Expr* value = checkVariableType(declaration, initializer);
    if (declaration.type.type->isInvalid()) {
        declareConstant(declaration, sema.makeInvalid());
    } else if (declaration.type.type->is(TypeKind::String)) {
        declareConstant(declaration, value ? value : sema.makeString(declaration.loc, intern("")));
    } else if (const KnownAttribute* id = findAttribute(declaration.attributes, AttributeKind::ConstantId)) {
        declareSpecConstant(declaration, value, *id);
    } else if (declareExplicitStorage(declaration)) {
        return nullptr;
    } else if (value && declaration.type.isConst &&
               (value->isConstantOrSpecializable() || (isStatic && isFixedResource(value))) &&
               !isInBuffer(declaration)) {
        declareConstant(declaration, value);
    } else if (isLocal && !isStatic) {
        return declareLocal(declaration, value);
    } else if (isStatic || (value && declaration.type.isConst && !isInBuffer(declaration))) {
        return declareStatic(declaration, value);
    } else {
        if (value)
            report(declaration.loc, diag::UniformInitializerIgnored, declaration.name);
        const Entity uniform = declareUniform(declaration);
        Entity* entity = declare(declaration.name, uniform.kind, declaration.loc);
        Entity* hiddenType = entity->hiddenType;
        *entity = uniform;
        entity->hiddenType = hiddenType;
    }
    return nullptr;
}

bool Checker::isInBuffer(const Declaration& declaration) const {
    return !lookup.isLocal() && !declaration.has(Modifier::Static) &&
           (place.block || declaration.has(Modifier::Uniform));
}

// Completes the type from the initializer, or makes it invalid. Returns the initial value, if there is one.
Expr* Checker::checkVariableType(Declaration& declaration, const Initializer* initializer) {
    DeclaredType& type = declaration.type;
    if (!(type.isAuto && initializer) && !checkObjectHasSize(declaration))
        type.type = types.invalid();
    Expr* value = initializer ? checkInitializer(type, *initializer) : nullptr;
    const bool isResourceArray = !lookup.isLocal() && !declaration.has(Modifier::Static) &&
                                 (type.type->withoutArrays()->isOpaque() || type.wrapper != Family::None);
    if (type.type->isUnsizedArray() && !isResourceArray)
        type.type =
            value ? types.invalid() : fail(declaration.loc, diag::ArrayNeedsSize, declaration.name)->type;
    return value;
}

void Checker::bindVariable(const Declaration& declaration, Variable* variable) {
    Entity* entity = declare(declaration.name, Entity::Kind::Variable, declaration.loc);
    entity->variable = variable;
    entity->type = declaration.type;
}

void Checker::declareConstant(const Declaration& declaration, Expr* value) {
    if (value->flags.has(ExprFlag::Specializable)) {
        Variable* variable =
            addGlobal(declaration.name, value->type, declaration.loc, {.storage = Storage::Const});
        variable->initializer = value;
        return bindVariable(declaration, variable);
    }
    Entity* entity = declare(declaration.name, Entity::Kind::Constant, declaration.loc);
    entity->constant = value;
    entity->type = declaration.type;
}

void Checker::declareSpecConstant(const Declaration& declaration, Expr* value, const KnownAttribute& id) {
    const Type* type = declaration.type.type;
    if (!value || !value->isConstant() || !type->isScalar() || lookup.isLocal()) {
        if (!value || !value->isInvalid())
            report(declaration.loc, diag::BadSpecConstant);
        return declareConstant(declaration, sema.makeInvalid());
    }
    if (!specIds_.insert(id.integer(0)).second)
        report(id.loc, diag::SpecIdReused, id.integer(0));
    Variable* variable = addGlobal(declaration.name, type, declaration.loc,
                                   {.storage = Storage::SpecConstant, .specId = id.integer(0)});
    variable->initializer = value;
    bindVariable(declaration, variable);
}

// Inline SPIR-V's variables: built-ins by number, and any storage class.
bool Checker::declareExplicitStorage(const Declaration& declaration) {
    const KnownAttribute* input = findAttribute(declaration.attributes, AttributeKind::BuiltInInput);
    const KnownAttribute* output = findAttribute(declaration.attributes, AttributeKind::BuiltInOutput);
    const KnownAttribute* storage = findAttribute(declaration.attributes, AttributeKind::StorageClass);
    if (!input && !output && !storage)
        return false;
    if (input) {
        const auto builtIn = static_cast<spv::BuiltIn>(input->integer(0));
        bindVariable(declaration,
                     builtInInput(builtIn, declaration.type.type, declaration.loc, declaration.name));
        return true;
    }
    Qualifiers qualifiers = qualifiersOf(declaration);
    if (output) {
        qualifiers.storage = Storage::Output;
        qualifiers.builtIn = static_cast<spv::BuiltIn>(output->integer(0));
    } else {
        qualifiers.storageClass = static_cast<spv::StorageClass>(storage->integer(0));
        qualifiers.storage = Storage::Explicit;
        if (qualifiers.storageClass == spv::StorageClass::Function)
            return false;
    }
    bindVariable(declaration,
                 addGlobal(declaration.name, declaration.type.type, declaration.loc, qualifiers));
    return true;
}

Stmt* Checker::declareLocal(const Declaration& declaration, Expr* value) {
    const SourceLoc loc = declaration.loc;
    Variable* variable =
        context.newVariable(declaration.name, declaration.type.type, loc, qualifiersOf(declaration));
    bindVariable(declaration, variable);
    recordCopy(variable, value);
    Expr* declare = sema.makeDeclare(loc, variable, value);
    if (!hasCounter(variable->type))
        return sema.makeExpressionStmt(declare);
    variable->counter = context.newVariable(counterName(variable->name), counterTypeFor(variable->type), loc);
    Expr* counter = sema.makeDeclare(loc, variable->counter, value ? counterOf(value) : nullptr);
    return sema.makeExpressionStmt(sema.makeSequence(loc, std::array{declare, counter}));
}

Stmt* Checker::declareStatic(const Declaration& declaration, Expr* value) {
    const Type* type = declaration.type.type;
    Qualifiers qualifiers = qualifiersOf(declaration);
    qualifiers.storage = declaration.has(Modifier::GroupShared) ? Storage::Workgroup : Storage::Private;
    Variable* variable = addGlobal(declaration.name, type, declaration.loc, qualifiers);
    bindVariable(declaration, variable);
    if (qualifiers.storage == Storage::Workgroup) {
        checkStage({.name = intern("groupshared"), .loc = declaration.loc, .variable = variable});
        if (type->holds.has(Holds::Opaque))
            report(declaration.loc, diag::BadGroupShared, type);
        if (value)
            report(declaration.loc, diag::UniformInitializerIgnored, declaration.name);
        return nullptr;
    }
    if (hasCounter(type))
        variable->counter =
            addPrivate(counterName(variable->name)->text(), counterTypeFor(type), declaration.loc);
    return initializeStatic(variable, value);
}

// A static starts as zero. A local one with a computed value gets it when control first passes.
Stmt* Checker::initializeStatic(Variable* variable, Expr* value) {
    const SourceLoc loc = variable->loc;
    recordCopy(variable, value);
    if (variable->type->holds.has(Holds::Reference))
        value = value ? value : checkCast(loc, {variable->type}, sema.makeInt(loc, 0));
    else if (!variable->type->holds.has(Holds::Opaque) && !variable->type->is(TypeKind::Intrinsic))
        variable->initializer = value && value->isConstant() ? value : sema.makeZero(loc, variable->type);
    if (!value || value == variable->initializer)
        return nullptr;
    Stmt* assign = sema.makeExpressionStmt(store(loc, sema.makeVariable(loc, variable), value));
    if (!lookup.isLocal()) {
        module.initializers.append(assign);
        return nullptr;
    }
    // A resource cannot wait in a variable for the next call, and is the same each time anyway.
    if (variable->type->holds.has(Holds::Opaque))
        return assign;
    Variable* isSet =
        addPrivate(join(variable->name->text(), "@isSet")->text(), types.scalar(Scalar::Bool), loc);
    isSet->initializer = sema.makeBool(loc, false);
    StmtList once;
    once.append(assign);
    once.append(sema.makeExpressionStmt(
        sema.makeAssign(loc, sema.makeVariable(loc, isSet), sema.makeBool(loc, true))));
    return sema.makeIf(loc, sema.makeUnary(loc, Op::LogicalNot, sema.makeVariable(loc, isSet)),
                       sema.makeBlock(loc, once), nullptr);
}

// 'float S::scale = 2;'
void Checker::defineStaticMember(Declaration& declaration, const Initializer* initializer) {
    Entity* entity = lookup.findDirectly(declaration.qualifier, declaration.name);
    if (!entity || !entity->is(Entity::Kind::Variable) || entity->variable->storage() == Storage::Uniform)
        return reportUnknown({declaration.name, declaration.loc, declaration.qualifier}, "static variable");
    Expr* value = checkVariableType(declaration, initializer);
    Variable* variable = entity->variable;
    if (declaration.type.type->isInvalid() || variable->storage() != Storage::Private)
        return;
    if (declaration.type.type != variable->type)
        return report(declaration.loc, diag::ConflictingDeclaration, declaration.name);
    initializeStatic(variable, value);
    if (value && value->isConstant() && entity->type.isConst) {
        entity->kind = Entity::Kind::Constant;
        entity->constant = value;
    }
}

// Before HLSL 2021 a loop's variable outlives the loop. glslang ends it there, so unless a version is asked
// for, it lives on only where the name would otherwise mean nothing.
void Checker::leakLoopVariables(std::span<const LoopVariable> variables) {
    if (isHlsl2021())
        return;
    for (const auto& [name, entity] : variables) {
        const Entity* known =
            options.hlsl.languageVersion == 0 ? lookup.find(name, Wanted::Anything) : nullptr;
        if (known && !known->isLeaked)
            continue;
        entity->isLeaked = true;
        lookup.bind(name, entity);
    }
}

Variable* Checker::addGlobal(Name* name, const Type* type, SourceLoc loc, const Qualifiers& qualifiers) {
    Variable* variable = context.newVariable(name, type, loc, qualifiers);
    module.globals.push(arena, variable);
    if (qualifiers.storage == Storage::ShaderRecord)
        checkStage({.name = intern("shader_record_ext"), .loc = loc, .variable = variable});
    return variable;
}

Variable* Checker::addPrivate(std::string_view name, const Type* type, SourceLoc loc) {
    return addGlobal(intern(name), type, loc, {.storage = Storage::Private});
}

Variable* Checker::builtInInput(spv::BuiltIn builtIn, const Type* type, SourceLoc loc, Name* name) {
    for (Variable* variable : sharedVariables_)
        if (variable->qualifiers.builtIn == builtIn && variable->type == type)
            return variable;
    Qualifiers qualifiers{.storage = Storage::Input, .builtIn = builtIn};
    const bool isInterpolated = !type->holds.hasAny({Holds::Integer, Holds::Int64, Holds::Double});
    qualifiers.flags.set(Qualifier::Flat, environment.stage == Stage::Fragment && !isInterpolated);
    return sharedVariables_.emplace_back(addGlobal(name, type, loc, qualifiers));
}

Variable* Checker::rayVariable(Storage storage, const Type* type, SourceLoc loc) {
    int32_t location = 0;
    for (Variable* variable : sharedVariables_) {
        if (variable->storage() == storage && variable->type == type)
            return variable;
        location += variable->storage() == storage ? 1 : 0;
    }
    Qualifiers qualifiers{.storage = storage};
    if (storage == Storage::RayPayload || storage == Storage::CallableData)
        qualifiers.location = location;
    Name* name = intern(storage == Storage::HitAttribute ? "@attributes" : "@payload");
    return sharedVariables_.emplace_back(addGlobal(name, type, loc, qualifiers));
}

} // namespace shale::core::hlsl
