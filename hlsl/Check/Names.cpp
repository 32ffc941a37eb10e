// Declaring names, and turning a name into the value that it stands for.
#include "glslang/Support/Catalogue/Names.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Suggestion.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

bool isVulkanNamespace(const Scope* scope) {
    return scope->kind == Scope::Kind::Namespace && scope->parent->kind == Scope::Kind::Global &&
           scope->name->text() == "vk";
}

} // namespace

Entity* Checker::declare(Name* name, Entity::Kind kind, SourceLoc loc) {
    Entity* entity = arena.make<Entity>();
    entity->kind = kind;
    entity->loc = loc;
    if (!name)
        return entity;
    if (Entity* known = lookup.findInnermost(name); known && !known->isLeaked) {
        const bool namesValue = kind <= Entity::Kind::Constant || kind == Entity::Kind::Functions;
        if (!(namesValue && known->is(Entity::Kind::Type) && place.scope->kind != Scope::Kind::Template)) {
            report(loc, diag::Redefinition, name);
            report(known->loc, diag::DeclaredHere, name);
            return entity;
        }
        entity->hiddenType = known;
    }
    Instance* instance = place.instance;
    if (instance && !instance->entity && place.scope->kind == Scope::Kind::Template && !lookup.isLocal() &&
        name == instance->pattern->name) {
        instance->entity = entity;
        entity->pattern = instance->pattern;
    }
    if (place.body && place.body->loopVariables)
        place.body->loopVariables->emplace_back(name, entity);
    if (place.body && place.body->selector)
        place.body->sinceLabel.push(arena, entity);
    lookup.bind(name, entity);
    return entity;
}

void Checker::declareAlias(Name* name, SourceLoc loc, const DeclaredType& type) {
    const Entity* known = lookup.findInnermost(name);
    if (known && known->is(Entity::Kind::Type) && known->type.isSameAs(type))
        return;
    if (type.type->isStruct() && !type.type->record->name)
        type.type->record->name = name;
    declare(name, Entity::Kind::Type, loc)->type = type;
}

Scope* Checker::declareNamespace(Name* name, SourceLoc loc) {
    if (const Entity* known = lookup.findInnermost(name); known && known->is(Entity::Kind::Namespace))
        return known->scope;
    return declare(name, Entity::Kind::Namespace, loc)->scope =
               lookup.newScope(Scope::Kind::Namespace, name, place.scope);
}

void Checker::declareUsing(const NameRef& name) {
    if (!name.entity && name.isType())
        return declareAlias(name.name, name.loc, name.type);
    if (!name.entity)
        return reportUnknown(name, "name");
    if (lookup.findInnermost(name.name) == name.entity)
        return;
    if (!name.entity->is(Entity::Kind::Functions)) {
        Entity* entity = declare(name.name, name.entity->kind, name.loc);
        *entity = *name.entity;
        return;
    }
    declareOverloadSet(name.name, name.loc)->add(arena, OverloadSet(*name.entity->overloads));
}

void Checker::declareUsingNamespace(const NameRef& name) {
    Scope* used = checkQualifier(name);
    if (!used)
        return;
    // Within a function the directive lasts to the function's end, since the body's Place is then dropped.
    if (lookup.isLocal() && place.scope->kind != Scope::Kind::Directives)
        place.scope = lookup.newScope(Scope::Kind::Directives, nullptr, place.scope);
    place.scope->imports.push(arena, used);
    usesVulkanNamespace_ |= isVulkanNamespace(used);
}

void Checker::selectBuiltIns(const Scope* qualifier) {
    bool isInVulkan = qualifier ? isVulkanNamespace(qualifier) : usesVulkanNamespace_;
    for (const Scope* scope = place.scope; !qualifier && scope; scope = scope->parent)
        isInVulkan |= isVulkanNamespace(scope);
    environment.set(Switch::free, !qualifier || qualifier == &lookup.global);
    environment.set(Switch::vk, isInVulkan);
}

Scope* Checker::checkQualifier(const NameRef& name) {
    if (name.entity && name.entity->is(Entity::Kind::Namespace))
        return name.entity->scope;
    if (name.type.enumeration)
        return name.type.enumeration;
    if (name.isType() && name.type.type->isStruct())
        return infoOf(name.type.type).scope;
    if (!name.entity && name.name->text() == "vk" && (!name.qualifier || name.qualifier == &lookup.global)) {
        Entity* entity = arena.make<Entity>(Entity::Kind::Namespace);
        entity->scope = lookup.newScope(Scope::Kind::Namespace, name.name, &lookup.global);
        entity->loc = name.loc;
        lookup.bindIn(&lookup.global, name.name, entity);
        return entity->scope;
    }
    if (!name.isType())
        reportUnknown(name, "namespace or type");
    else if (!name.type.type->isInvalid())
        report(name.loc, diag::HasNoMembers, name.type.type);
    return nullptr;
}

void Checker::reportUnknown(const NameRef& name, std::string_view what) {
    if (name.qualifier && name.qualifier->name)
        report(name.loc, diag::UnknownMember, name.qualifier->name, what, name.name);
    else if (!findNumberType(name.name).empty() && !findNumericType(name.name).type)
        return report(name.loc, diag::Needs16BitTypes, name.name);
    else
        report(name.loc, diag::Undeclared, what, name.name);
    if (const std::string translation = hlslNameOf(name.name->text()); !translation.empty())
        return report(name.loc, diag::GlslName, name.name, translation);

    selectBuiltIns(name.qualifier);
    Suggestion suggestion(*this, name.name);
    suggestion.offerDeclared(name.qualifier);
    suggestion.offerBuiltInTypesAndConstants();
    if (what == "function")
        suggestion.offerIntrinsics();
    suggestion.report(name.loc);
}

Expr* Checker::checkName(const NameRef& name) {
    if (!name.entity)
        return checkBuiltInName(name);
    switch (name.entity->kind) {
    case Entity::Kind::Field: return checkImplicitField(name);
    case Entity::Kind::Functions: return fail(name.loc, diag::FunctionNotCalled, name.name);
    case Entity::Kind::Type:
    case Entity::Kind::Namespace:
    case Entity::Kind::Template: return fail(name.loc, diag::NotAValue, name.name);
    default: return readEntity(name.loc, *name.entity);
    }
}

Expr* Checker::checkBuiltInName(const NameRef& name) {
    selectBuiltIns(name.qualifier);
    if (const NamedConstant* row = available(findNamedConstant(name.name)))
        return sema.makeUint(name.loc, row->value);
    const std::string_view text = name.name->text();
    if (text == "ResourceDescriptorHeap" || text == "SamplerDescriptorHeap")
        return sema.makeZero(name.loc, builtInStruct(Family::Heap, intern("descriptor heap")));

    reportUnknown(name, "variable");
    // Said once for each scope. A real declaration may still follow.
    if (!name.qualifier && lookup.isLocal()) {
        Entity* entity = declare(name.name, Entity::Kind::Constant, name.loc);
        entity->constant = sema.makeInvalid();
        entity->isLeaked = true;
    }
    return sema.makeInvalid();
}

Expr* Checker::checkImplicitField(const NameRef& name) {
    const StructInfo& owner = *name.entity->owner;
    const FunctionInfo* function = place.body ? place.body->function : nullptr;
    if (!function || !function->self || distanceToBase(function->self->type, owner.record->type) == Unset)
        return fail(name.loc, diag::NeedsObject, name.name);
    return makeField(name.loc, upcast(checkThis(name.loc), owner), owner.fields[name.entity->index]);
}

Expr* Checker::checkThis(SourceLoc loc) {
    if (!place.body || !place.body->function->self)
        return fail(loc, diag::ThisOutsideMethod);
    return sema.makeVariable(loc, place.body->function->self);
}

Expr* Checker::readEntity(SourceLoc loc, const Entity& entity) {
    Expr* value = nullptr;
    switch (entity.kind) {
    case Entity::Kind::Variable:
        value = sema.makeVariable(loc, entity.variable);
        if (entity.isBypassed && place.body && entity.variable->storage() == Storage::Local) {
            // Its initializer does not dominate this use, so it cannot be a plain value.
            entity.variable->flags.add(VariableFlag::NeedsMemory);
            if (value->type->holds.has(Holds::Opaque) &&
                !value->type->withoutArrays()->is(TypeKind::RayQuery))
                place.body->bypassedResources.push(arena, value);
        }
        if (value->type->isArray() && value->type->nesting != entity.type.type->nesting)
            addNote(value, ExprNote::Kind::Rows).rows = entity.type.type;
        break;
    case Entity::Kind::BlockMember:
        value = sema.makeMember(loc, sema.makeVariable(loc, entity.variable), entity.index);
        break;
    case Entity::Kind::Split: value = readSplit(loc, *entity.split, nullptr); break;
    case Entity::Kind::Vertices:
        value = sema.makeZero(loc, entity.type.type);
        addNote(value, ExprNote::Kind::Vertices).split = entity.split;
        break;
    default:
        value = entity.constant->isConstant()
                    ? sema.makeConstant(loc, entity.constant->constant, entity.type.precision)
                    : entity.constant;
    }
    return withDeclaredType(value, entity.type);
}

} // namespace shale::core::hlsl
