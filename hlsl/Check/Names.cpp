// Declaring names, and turning a name into the value that it stands for.
#include "hlsl/Check/Names.h"

#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Advice.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Splits.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

bool isVulkanNamespace(const Scope* scope) {
    return scope->kind == Scope::Kind::Namespace && scope->parent->kind == Scope::Kind::Global &&
           scope->name->text() == "vk";
}

Expr* checkBuiltInName(Checker& checker, const NameRef& name) {
    Sema& sema = checker.sema;
    selectBuiltIns(checker, name.qualifier);
    if (const NamedConstant* row = checker.available(findNamedConstant(name.name)))
        return sema.makeUint(name.loc, row->value);
    const std::string_view text = name.name->text();
    if (text == "ResourceDescriptorHeap" || text == "SamplerDescriptorHeap")
        return makeHeap(checker, name.loc, text.starts_with("Sampler"));

    if (Initialized* own = checker.site.initialized;
        own && own->declaration.name == name.name && !name.qualifier)
        if (const Entity* entity = declareBeforeInitializer(checker, *own))
            return readEntity(checker, name.loc, *entity);

    reportUnknown(checker, name, "variable");
    // Said once for each scope. A real declaration may still follow.
    if (!name.qualifier && checker.lookup.isLocal()) {
        Entity* entity = declareName(checker, name.name, Entity::Kind::Constant, name.loc);
        entity->constant = sema.makeInvalid();
        entity->isLeaked = true;
    }
    return sema.makeInvalid();
}

Expr* checkImplicitField(Checker& checker, const NameRef& name) {
    const StructInfo& owner = *name.entity->owner;
    const FunctionInfo* function = checker.site.body ? checker.site.body->function : nullptr;
    if (!function || !function->self || distanceToBase(function->self->type, owner.record->type) == Unset)
        return checker.fail(name.loc, diag::NeedsObject, name.name);
    return makeField(checker, name.loc, upcast(checker, checkThis(checker, name.loc), owner),
                     owner.fields[name.entity->index]);
}

} // namespace

Entity* declareName(Checker& checker, Name* name, Entity::Kind kind, SourceLoc loc) {
    Entity* entity = checker.arena.make<Entity>();
    entity->kind = kind;
    entity->loc = loc;
    entity->declaredAt = checker.lookup.position();
    if (!name)
        return entity;
    if (Entity* known = checker.lookup.findInnermost(name); known && !known->isLeaked) {
        const bool namesValue =
            kind != Entity::Kind::Type && kind != Entity::Kind::Namespace && kind != Entity::Kind::Template;
        if (!(namesValue && known->is(Entity::Kind::Type) &&
              checker.site.scope->kind != Scope::Kind::Template)) {
            checker.report(loc, diag::Redefinition, name);
            checker.report(known->loc, diag::DeclaredHere, name);
            return entity;
        }
        entity->hiddenType = known;
    }
    Instance* instance = checker.site.instance;
    if (instance && !instance->entity && instance->state == Instance::State::InProgress &&
        checker.site.scope->kind == Scope::Kind::Template && !checker.lookup.isLocal() &&
        name == instance->pattern->name) {
        instance->entity = entity;
        entity->pattern = instance->pattern;
    }
    if (checker.site.body && checker.site.body->loopVariables)
        checker.site.body->loopVariables->emplace_back(name, entity);
    if (checker.site.body && checker.site.body->selector)
        checker.site.body->sinceLabel.push(checker.arena, entity);
    ifIndexing(checker, recordEntity, name, *entity);
    checker.lookup.bind(name, entity);
    return entity;
}

void declareAlias(Checker& checker, Name* name, SourceLoc loc, const DeclaredType& type) {
    const Entity* known = checker.lookup.findInnermost(name);
    if (known && known->is(Entity::Kind::Type) && known->type.isSameAs(type))
        return;
    if (type.type->isStruct() && !type.type->record->name)
        type.type->record->name = name;
    declareName(checker, name, Entity::Kind::Type, loc)->type = type;
}

Scope* declareNamespace(Checker& checker, Name* name, SourceLoc loc) {
    ifIndexing(checker, recordName, {name, loc}, checker.lookup.findInnermost(name));
    if (const Entity* known = checker.lookup.findInnermost(name); known && known->is(Entity::Kind::Namespace))
        return known->scope;
    return declareName(checker, name, Entity::Kind::Namespace, loc)->scope =
               checker.lookup.newScope(Scope::Kind::Namespace, name, checker.site.scope);
}

void declareUsing(Checker& checker, const NameRef& name) {
    if (!name.entity && name.isType())
        return declareAlias(checker, name.name, name.loc, name.type);
    if (!name.entity)
        return reportUnknown(checker, name, "name");
    if (checker.lookup.findInnermost(name.name) == name.entity)
        return;
    if (!name.entity->is(Entity::Kind::Functions)) {
        Entity* entity = declareName(checker, name.name, name.entity->kind, name.loc);
        *entity = *name.entity;
        return;
    }
    declareOverloadSet(checker, name.name, name.loc)
        ->add(checker.arena, OverloadSet(*name.entity->overloads));
}

void declareUsingNamespace(Checker& checker, const NameRef& name) {
    Scope* used = checkQualifier(checker, name);
    if (!used)
        return;
    // Within a function the directive lasts to the function's end, since the body's Site is then dropped.
    if (checker.lookup.isLocal() && checker.site.scope->kind != Scope::Kind::Directives)
        checker.site.scope = checker.lookup.newScope(Scope::Kind::Directives, nullptr, checker.site.scope);
    checker.lookup.addImport(checker.site.scope, used);
    checker.lookup.usesVulkanNamespace |= isVulkanNamespace(used);
}

void selectBuiltIns(Checker& checker, const Scope* qualifier) {
    bool isInVulkan = qualifier ? isVulkanNamespace(qualifier) : checker.lookup.usesVulkanNamespace;
    for (const Scope* scope = checker.site.scope; !qualifier && scope; scope = scope->parent)
        isInVulkan |= isVulkanNamespace(scope);
    checker.environment.set(Switch::free, !qualifier || qualifier == &checker.lookup.global);
    checker.environment.set(Switch::vk, isInVulkan);
}

Scope* checkQualifier(Checker& checker, const NameRef& name) {
    if (name.entity && name.entity->is(Entity::Kind::Namespace))
        return name.entity->scope;
    if (name.type.enumeration)
        return name.type.enumeration;
    if (name.isType() && name.type.type->isStruct()) {
        completeType(checker, name.type.type);
        return infoOf(name.type.type).scope;
    }
    if (!name.entity && name.name->text() == "vk" &&
        (!name.qualifier || name.qualifier == &checker.lookup.global)) {
        Entity* entity = checker.arena.make<Entity>(Entity::Kind::Namespace);
        entity->scope = checker.lookup.newScope(Scope::Kind::Namespace, name.name, &checker.lookup.global);
        entity->loc = name.loc;
        checker.lookup.bindIn(&checker.lookup.global, name.name, entity);
        return entity->scope;
    }
    if (!name.isType())
        reportUnknown(checker, name, "namespace or type");
    else if (!name.type.type->isInvalid())
        checker.report(name.loc, diag::HasNoMembers, name.type.type);
    return nullptr;
}

void reportUnknown(Checker& checker, const NameRef& name, std::string_view what) {
    if (name.qualifier && name.qualifier->name)
        checker.report(name.loc, diag::UnknownMember, name.qualifier->name, what, name.name);
    else if (!findNumberType(name.name).empty() && !findNumericType(checker, name.name).type)
        return checker.report(name.loc, diag::Needs16BitTypes, name.name);
    else
        checker.report(name.loc, diag::Undeclared, what, name.name);
    selectBuiltIns(checker, name.qualifier);
    suggestName(checker, name, what == "function");
}

Expr* checkName(Checker& checker, const NameRef& name) {
    if (!name.entity)
        return checkBuiltInName(checker, name);
    switch (name.entity->kind) {
    case Entity::Kind::Field: return checkImplicitField(checker, name);
    case Entity::Kind::Functions: return checker.fail(name.loc, diag::FunctionNotCalled, name.name);
    case Entity::Kind::Type:
    case Entity::Kind::Namespace:
    case Entity::Kind::Template: return checker.fail(name.loc, diag::NotAValue, name.name);
    default: return readEntity(checker, name.loc, *name.entity);
    }
}

Expr* checkThis(Checker& checker, SourceLoc loc) {
    if (!checker.site.body || !checker.site.body->function->self)
        return checker.fail(loc, diag::ThisOutsideMethod);
    return checker.sema.makeVariable(loc, checker.site.body->function->self);
}

Expr* readEntity(Checker& checker, SourceLoc loc, const Entity& entity) {
    Sema& sema = checker.sema;
    Expr* value = nullptr;
    switch (entity.kind) {
    case Entity::Kind::Variable:
        value = sema.makeVariable(loc, entity.variable);
        if (entity.variable->qualifiers.isBuiltIn())
            noteUse(checker, entity.variable);
        if (entity.isBypassed && checker.site.body && entity.variable->storage() == Storage::Local) {
            // Its initializer does not dominate this use, so it cannot be a plain value.
            entity.variable->flags.add(VariableFlag::NeedsMemory);
            if (value->type->holds.has(Holds::Opaque) &&
                !value->type->withoutArrays()->is(TypeKind::RayQuery))
                checker.site.body->bypassedResources.push(checker.arena, value);
        }
        if (value->type->isArray() && value->type->nesting != entity.type.type->nesting)
            checker.notes.add(value, ExprNote::Kind::Rows).rows = entity.type.type;
        break;
    case Entity::Kind::BlockMember:
        value = sema.makeMember(loc, sema.makeVariable(loc, entity.variable), entity.index);
        break;
    case Entity::Kind::Split: value = readSplit(checker, loc, *entity.split, nullptr); break;
    case Entity::Kind::Vertices:
        value = sema.makeZero(loc, entity.type.type);
        checker.notes.add(value, ExprNote::Kind::Vertices).split = entity.split;
        break;
    default:
        if (entity.constant->is(ExprKind::String))
            return checker.sema.makeString(loc, entity.constant->text);
        value = entity.constant->isConstant()
                    ? sema.makeConstant(loc, entity.constant->constant, entity.type.precision)
                    : entity.constant;
    }
    return checker.notes.withType(value, entity.type);
}

} // namespace shale::core::hlsl
