// Decides what kind of variable a declaration makes, and makes the locals, statics and constants.
#include "hlsl/Check/Variables.h"

#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Catalogue/Variables.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/Structs.h"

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

bool isInBuffer(const Checker& checker, const Declaration& declaration) {
    return !checker.lookup.isLocal() && !declaration.has(Modifier::Static) &&
           (checker.site.block || declaration.has(Modifier::Uniform) ||
            checker.dialect().constGlobalsAreUniform);
}

// Completes the type from the initializer, or makes it invalid. Returns the initial value, if there is one.
Expr* checkVariableType(Checker& checker, Declaration& declaration, const Initializer* initializer) {
    DeclaredType& type = declaration.type;
    if (!(type.isAuto && initializer) && !checkObjectHasSize(checker, declaration))
        type.type = checker.types.invalid();
    Expr* value = initializer ? checkInitializer(checker, type, *initializer) : nullptr;
    const bool isResourceArray = !checker.lookup.isLocal() && !declaration.has(Modifier::Static) &&
                                 (type.type->withoutArrays()->isOpaque() || type.wrapper != Family::None);
    if (type.type->isUnsizedArray() && !isResourceArray)
        type.type = value ? checker.types.invalid()
                          : checker.fail(declaration.loc, diag::ArrayNeedsSize, declaration.name)->type;
    noteUse(checker, type.type);
    return value;
}

void declareSpecConstant(Checker& checker, const Declaration& declaration, Expr* value,
                         const KnownAttribute& id) {
    const Type* type = declaration.type.type;
    if (!value || !value->isConstant() || !type->isScalar() || checker.lookup.isLocal()) {
        if (!value || !value->isInvalid())
            checker.report(declaration.loc, diag::BadSpecConstant);
        return declareConstant(checker, declaration, checker.sema.makeInvalid());
    }
    if (checker.dialect().checksInterface && declaration.has(Modifier::Static))
        checker.report(declaration.loc, diag::AttributeDoesNotApply, id.name, "a 'static' variable");
    if (!checker.resources.specIds.insert(id.integer(0)).second && !checker.dialect().sharesConstantIds)
        checker.report(id.loc, diag::SpecIdReused, id.integer(0));
    Variable* variable = addGlobal(checker, declaration.name, type, declaration.loc,
                                   {.storage = Storage::SpecConstant, .specId = id.integer(0)});
    variable->initializer = value;
    bindVariable(checker, declaration, variable);
}

// It is left out of the module's list, so that one which a header declares exists only if it is used.
Variable* builtInOutput(Checker& checker, const Declaration& declaration, const KnownAttribute& attribute) {
    const auto builtIn = static_cast<spv::BuiltIn>(attribute.integer(0));
    const auto isSame = [builtIn](const Variable* other) { return other->qualifiers.builtIn == builtIn; };
    if (checker.dialect().checksInterface && std::ranges::any_of(checker.stageUses.sharedVariables, isSame))
        checker.report(attribute.loc, diag::AttributeDoesNotApply, attribute.name,
                       "a built-in that is an input");
    Qualifiers qualifiers{.storage = Storage::Output, .builtIn = builtIn};
    qualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    qualifiers.decorations = decorationsOf(checker, declaration.attributes);
    return checker.context.newVariable(declaration.name, declaration.type.type, declaration.loc, qualifiers);
}

// Inline SPIR-V's variables: built-ins by number, and any storage class.
bool declareExplicitStorage(Checker& checker, const Declaration& declaration) {
    const KnownAttribute* input = findAttribute(declaration.attributes, AttributeKind::BuiltInInput);
    const KnownAttribute* output = findAttribute(declaration.attributes, AttributeKind::BuiltInOutput);
    const KnownAttribute* storage = findAttribute(declaration.attributes, AttributeKind::StorageClass);
    if (!input && !output && !storage)
        return false;
    if (checker.dialect().checksInterface && (input || output) &&
        (!declaration.has(Modifier::Static) || (input && (output || !declaration.type.isConst))))
        checker.report(declaration.loc, diag::AttributeDoesNotApply, (input ? input : output)->name,
                       input ? "anything but a 'static const' input" : "a variable that is not 'static'");
    if (input || output) {
        Variable* variable = input ? builtInInput(checker, static_cast<spv::BuiltIn>(input->integer(0)),
                                                  declaration.type.type, declaration.loc, declaration.name)
                                   : builtInOutput(checker, declaration, *output);
        attachRequirements(checker, variable, declaration.attributes);
        bindVariable(checker, declaration, variable);
        return true;
    }
    Qualifiers qualifiers = qualifiersOf(checker, declaration);
    qualifiers.storageClass = static_cast<spv::StorageClass>(storage->integer(0));
    qualifiers.storage = Storage::Explicit;
    if (qualifiers.storageClass == spv::StorageClass::Function)
        return false;
    bindVariable(checker, declaration,
                 addGlobal(checker, declaration.name, declaration.type.type, declaration.loc, qualifiers));
    return true;
}

Stmt* declareLocal(Checker& checker, const Declaration& declaration, Expr* value) {
    Sema& sema = checker.sema;
    const SourceLoc loc = declaration.loc;
    Variable* variable = checker.context.newVariable(declaration.name, declaration.type.type, loc,
                                                     qualifiersOf(checker, declaration));
    bindVariable(checker, declaration, variable);
    recordCopy(checker, variable, value);
    if (variable->type->is(TypeKind::RayQuery) && checker.site.body)
        return declareQuery(checker, variable, value);
    Expr* declare = sema.makeDeclare(loc, variable, value);
    if (!hasCounter(variable->type))
        return sema.makeExpressionStmt(declare);
    variable->counter = checker.context.newVariable(counterName(checker, variable->name),
                                                    counterTypeFor(checker, variable->type), loc);
    variable->counter->flags.add(VariableFlag::Temporary);
    Expr* counter = sema.makeDeclare(loc, variable->counter, value ? counterOf(checker, value) : nullptr);
    return sema.makeExpressionStmt(sema.makeSequence(loc, std::array{declare, counter}));
}

// A static starts as zero. A local one with a computed value gets it when control first passes.
Stmt* initializeStatic(Checker& checker, Variable* variable, Expr* value) {
    Sema& sema = checker.sema;
    const SourceLoc loc = variable->loc;
    recordCopy(checker, variable, value);
    if (variable->type->holds.has(Holds::Reference))
        value = value ? value : checkCast(checker, loc, {variable->type}, sema.makeInt(loc, 0));
    else if (!variable->type->holds.has(Holds::Opaque) && !variable->type->is(TypeKind::Intrinsic))
        variable->initializer = value && value->isConstant() ? value : sema.makeZero(loc, variable->type);
    if (!value || value == variable->initializer)
        return nullptr;
    Stmt* assign = sema.makeExpressionStmt(storeTo(checker, loc, sema.makeVariable(loc, variable), value));
    if (!checker.lookup.isLocal()) {
        if (checker.site.instance)
            checker.instanceInitializers.emplace_back(variable, assign);
        else
            checker.module.initializers.append(assign);
        return nullptr;
    }
    Variable* isSet = addPrivate(checker, checker.join(variable->name->text(), "@isSet")->text(),
                                 checker.types.scalar(Scalar::Bool), loc);
    isSet->initializer = sema.makeBool(loc, false);
    StmtList once;
    once.append(assign);
    once.append(sema.makeExpressionStmt(
        sema.makeAssign(loc, sema.makeVariable(loc, isSet), sema.makeBool(loc, true))));
    return sema.makeIf(loc, sema.makeUnary(loc, Op::LogicalNot, sema.makeVariable(loc, isSet)),
                       sema.makeBlock(loc, once), nullptr);
}

Stmt* declareStatic(Checker& checker, const Declaration& declaration, Expr* value) {
    const Type* type = declaration.type.type;
    Qualifiers qualifiers = qualifiersOf(checker, declaration);
    qualifiers.storage = declaration.has(Modifier::GroupShared) ? Storage::Workgroup : Storage::Private;
    Variable* variable = addGlobal(checker, declaration.name, type, declaration.loc, qualifiers);
    bindVariable(checker, declaration, variable);
    if (const KnownAttribute* index = findAttribute(declaration.attributes, AttributeKind::InputAttachment);
        index && checker.dialect().checksInterface)
        checker.report(declaration.loc, diag::AttributeDoesNotApply, index->name, "a 'static' variable");
    if (qualifiers.storage == Storage::Workgroup) {
        checkStage(checker,
                   {.name = checker.intern("groupshared"), .loc = declaration.loc, .variable = variable});
        if (type->holds.has(Holds::Opaque))
            checker.report(declaration.loc, diag::BadGroupShared, type);
        if (value)
            checker.report(declaration.loc, diag::GroupSharedInitializerIgnored, declaration.name);
        return nullptr;
    }
    if (hasCounter(type))
        variable->counter = addPrivate(checker, counterName(checker, variable->name)->text(),
                                       counterTypeFor(checker, type), declaration.loc);
    return initializeStatic(checker, variable, value);
}

// 'float S::scale = 2;'
void defineStaticMember(Checker& checker, Declaration& declaration, const Initializer* initializer) {
    Entity* entity = checker.lookup.findDirectly(declaration.qualifier, declaration.name);
    if (!entity || !entity->is(Entity::Kind::Variable) || entity->variable->storage() == Storage::Uniform)
        return reportUnknown(
            checker, {.name = declaration.name, .loc = declaration.loc, .qualifier = declaration.qualifier},
            "static variable");
    Expr* value = checkVariableType(checker, declaration, initializer);
    Variable* variable = entity->variable;
    if (declaration.type.type->isInvalid() || variable->storage() != Storage::Private)
        return;
    if (declaration.type.type != variable->type)
        return checker.report(declaration.loc, diag::ConflictingDeclaration, declaration.name);
    entity->isSpecialized = value && !checker.site.instance;
    initializeStatic(checker, variable, value);
    if (value && value->isConstant() && entity->type.isConst) {
        entity->kind = Entity::Kind::Constant;
        entity->constant = value;
    }
}

} // namespace

const Entity* declareBeforeInitializer(Checker& checker, Initialized& variable) {
    Declaration declaration = variable.declaration;
    if (variable.early || !checker.lookup.isLocal() || declaration.has(Modifier::Static) ||
        declaration.type.isAuto || declaration.type.type->isUnsizedArray() ||
        !checkObjectHasSize(checker, declaration))
        return nullptr;
    variable.early = declareLocal(checker, declaration, nullptr);
    return checker.lookup.findInnermost(declaration.name);
}

Stmt* initializeDeclared(Checker& checker, const Initialized& variable, const Initializer& initializer) {
    Sema& sema = checker.sema;
    const SourceLoc loc = variable.declaration.loc;
    DeclaredType type = variable.declaration.type;
    Expr* value = checkInitializer(checker, type, initializer);
    Expr* target = readEntity(checker, loc, *checker.lookup.findInnermost(variable.declaration.name));
    StmtList statements;
    statements.append(variable.early);
    statements.append(sema.makeExpressionStmt(storeTo(checker, loc, target, value)));
    return sema.makeBlock(loc, statements, {}, false);
}

Stmt* declareVariable(Checker& checker, Declaration& declaration, const Initializer* initializer) {
    if (declaration.qualifier) {
        defineStaticMember(checker, declaration, initializer);
        return nullptr;
    }
    const bool isLocal = checker.lookup.isLocal();
    StructInfo* owner = isLocal ? nullptr : checker.lookup.enclosing()->record;
    if (checker.site.block && !isLocal && checker.dialect().keepsGroupSharedInBuffer)
        declaration.modifiers.remove(Modifier::GroupShared);
    const bool isStatic = declaration.modifiers.hasAny({Modifier::Static, Modifier::GroupShared});
    if (!owner && declaration.modifiers.hasAny({Modifier::In, Modifier::Out, Modifier::InOut}))
        checker.report(declaration.loc, diag::DirectionOutsideParameter);
    if (owner && !isStatic) {
        if (initializer)
            checker.report(initializer->loc, diag::MemberInitializer);
        declareField(checker, *owner, declaration);
        return nullptr;
    }

    Expr* value = checkVariableType(checker, declaration, initializer);
    if (checker.dialect().refusesMistakes && !value && declaration.type.type->is(TypeKind::String))
        checker.report(declaration.loc, diag::StringWithoutValue, declaration.name);
    if (declaration.type.type->isInvalid()) {
        declareConstant(checker, declaration, checker.sema.makeInvalid());
    } else if (declaration.type.type->is(TypeKind::String)) {
        declareConstant(checker, declaration,
                        value ? value : checker.sema.makeString(declaration.loc, checker.intern("")));
    } else if (const KnownAttribute* id = findAttribute(declaration.attributes, AttributeKind::ConstantId)) {
        declareSpecConstant(checker, declaration, value, *id);
    } else if (declareExplicitStorage(checker, declaration)) {
        return nullptr;
    } else if (value && declaration.type.isConst &&
               (value->isConstantOrSpecializable() || (isStatic && isFixedResource(value))) &&
               !isInBuffer(checker, declaration)) {
        declareConstant(checker, declaration, value);
    } else if (isLocal && !isStatic) {
        return declareLocal(checker, declaration, value);
    } else if (isStatic || (value && declaration.type.isConst && !isInBuffer(checker, declaration))) {
        return declareStatic(checker, declaration, value);
    } else {
        if (value)
            checker.report(declaration.loc, diag::UniformInitializerIgnored, declaration.name);
        const Entity uniform = declareUniform(checker, declaration);
        Entity* entity = declareName(checker, declaration.name, uniform.kind, declaration.loc);
        Entity* hiddenType = entity->hiddenType;
        *entity = uniform;
        entity->hiddenType = hiddenType;
    }
    return nullptr;
}

void bindVariable(Checker& checker, const Declaration& declaration, Variable* variable) {
    Entity* entity = declareName(checker, declaration.name, Entity::Kind::Variable, declaration.loc);
    entity->variable = variable;
    entity->type = declaration.type;
}

void declareConstant(Checker& checker, const Declaration& declaration, Expr* value) {
    if (value->flags.has(ExprFlag::Specializable)) {
        Variable* variable =
            addGlobal(checker, declaration.name, value->type, declaration.loc, {.storage = Storage::Const});
        variable->initializer = value;
        return bindVariable(checker, declaration, variable);
    }
    Entity* entity = declareName(checker, declaration.name, Entity::Kind::Constant, declaration.loc);
    entity->constant = value;
    entity->type = declaration.type;
}

// Before HLSL 2021 a loop's variable outlives the loop. glslang ends it there, so unless a version is asked
// for, it lives on only where the name would otherwise mean nothing.
void leakLoopVariables(Checker& checker, std::span<const LoopVariable> variables) {
    if (checker.isHlsl2021())
        return;
    for (const auto& [name, entity] : variables) {
        const Entity* known =
            checker.languageVersion == 0 ? checker.lookup.find(name, Wanted::Anything) : nullptr;
        if (known && !known->isLeaked)
            continue;
        entity->isLeaked = true;
        checker.lookup.bind(name, entity);
    }
}

Variable* addGlobal(Checker& checker, Name* name, const Type* type, SourceLoc loc,
                    const Qualifiers& qualifiers) {
    Variable* variable = checker.context.newVariable(name, type, loc, qualifiers);
    checker.module.globals.push(checker.arena, variable);
    if (qualifiers.storage == Storage::ShaderRecord)
        checkStage(checker, {.name = checker.intern("shader_record_ext"), .loc = loc, .variable = variable});
    return variable;
}

Variable* addPrivate(Checker& checker, std::string_view name, const Type* type, SourceLoc loc) {
    return addGlobal(checker, checker.intern(name), type, loc, {.storage = Storage::Private});
}

} // namespace shale::core::hlsl
