// Name lookup. Locals and globals hang off their names; members of other scopes share one hash table.
#include "hlsl/Check/Lookup.h"
#include "glslang/Support/ScopedValue.h"

namespace shale::core::hlsl {

namespace {

Symbol* globalSymbol(const Name* name) {
    Symbol* symbol = name->symbol;
    while (symbol && symbol->depth > Scopes::GlobalDepth)
        symbol = symbol->shadowed;
    return symbol;
}

// A variable does not hide a type or function where only those make sense, as in 'float length = length(v)'.
Entity* ifWanted(Entity* entity, Wanted wanted) {
    if (!entity || wanted == Wanted::Anything || entity->is(Entity::Kind::Type) ||
        entity->is(Entity::Kind::Template))
        return entity;
    if (wanted == Wanted::Scope && entity->is(Entity::Kind::Namespace))
        return entity;
    const bool mayHaveCallOperator = entity->type.type && entity->type.type->isStruct();
    if (wanted == Wanted::Callee && (entity->is(Entity::Kind::Functions) || mayHaveCallOperator))
        return entity;
    return entity->hiddenType;
}

uint32_t hashBinding(const Scope* scope, const Name* name) {
    return hashCombine(name->hash(), reinterpret_cast<uintptr_t>(scope));
}

} // namespace

Scope* Lookup::newScope(Scope::Kind kind, Name* name, Scope* parent) {
    return arena_.make<Scope>(kind, name, parent);
}

Site Lookup::siteIn(Scope* scope, Instance* instance) const {
    return {.scope = scope, .localFloor = locals.depth(), .instance = instance};
}

Scope* Lookup::enclosing() const {
    Scope* scope = site_.scope;
    while (scope->kind == Scope::Kind::Template || scope->kind == Scope::Kind::Directives)
        scope = scope->parent;
    return scope;
}

Entity* Lookup::find(Name* name, Wanted wanted) {
    for (const Symbol* symbol = name->symbol; symbol && symbol->depth > site_.localFloor;
         symbol = symbol->shadowed)
        if (Entity* entity = ifWanted(symbol->entity, wanted))
            return entity;
    for (Scope* scope = site_.scope; scope != &global; scope = scope->parent)
        if (Entity* entity = scope->hasDependentBase && !isLenient_ ? findVisible(scope, name, wanted)
                                                                    : findIn(scope, name, wanted))
            return scope->kind == Scope::Kind::Directives ? merge(entity, findIn(&global, name, wanted))
                                                          : entity;
    if (Entity* entity = site_.seesOuterLocals ? findOuterLocal(name, wanted) : nullptr)
        return entity;
    return findIn(&global, name, wanted);
}

Entity* Lookup::findOuterLocal(const Name* name, Wanted wanted) const {
    for (const Symbol* symbol = name->symbol; symbol && symbol->depth > Scopes::GlobalDepth;
         symbol = symbol->shadowed) {
        Entity* entity = ifWanted(symbol->entity, wanted);
        if (entity && !(entity->is(Entity::Kind::Variable) && entity->variable->storage() == Storage::Local))
            return entity;
    }
    return nullptr;
}

Entity* Lookup::findLeniently(Scope* qualifier, Name* name, Wanted wanted) {
    const ScopedValue lenient(isLenient_, true);
    return qualifier ? findIn(qualifier, name, wanted) : find(name, wanted);
}

Entity* Lookup::findVisible(const Scope* scope, Name* name, Wanted wanted) const {
    Entity* entity = findDirectly(scope, name);
    const bool isOrdered = scope->kind == Scope::Kind::Global || scope->kind == Scope::Kind::Namespace;
    while (entity && isOrdered && !isVisible(entity->declaredAt))
        entity = entity->hiddenType;
    return ifWanted(entity, wanted);
}

void Lookup::addImport(Scope* scope, Scope* imported) {
    const uint32_t declaredAt = scope->kind == Scope::Kind::Struct ? 0 : position();
    scope->imports.push(arena_, {imported, declaredAt});
    imported->importers.push(arena_, {scope, declaredAt});
}

bool Lookup::isImportedBy(Scope* imported, const Scope* scope) {
    imported->lastSearch = ++searches_;
    std::vector<Scope*> queue{imported};
    for (size_t i = 0; i < queue.size(); ++i) {
        for (const auto& [importer, declaredAt] : queue[i]->importers) {
            if (!isVisible(declaredAt) || std::exchange(importer->lastSearch, searches_) == searches_)
                continue;
            if (importer == scope)
                return true;
            queue.push_back(importer);
        }
    }
    return false;
}

Entity* Lookup::findIn(Scope* scope, Name* name, Wanted wanted) {
    // A struct's functions hide those of its base, but a namespace's join those that it uses.
    const auto isSettled = [scope](const Entity* entity) {
        return entity && (scope->kind == Scope::Kind::Struct || !entity->is(Entity::Kind::Functions));
    };
    Entity* found = findVisible(scope, name, wanted);
    if (scope->imports.empty() || isSettled(found))
        return found;

    // A scope may use thousands of namespaces, of which few have the name. Then the search starts from those.
    if (scope->kind != Scope::Kind::Struct) {
        const auto owners = namespacesOf_.find(name);
        if (owners == namespacesOf_.end())
            return found;
        if (owners->second.size() < scope->imports.size()) {
            for (Scope* owner : owners->second)
                if (!isSettled(found) && isImportedBy(owner, scope))
                    found = merge(found, findVisible(owner, name, wanted));
            return found;
        }
    }
    scope->lastSearch = ++searches_;
    std::vector<Import> queue(scope->imports.begin(), scope->imports.end());
    for (size_t i = 0; i < queue.size() && !isSettled(found); ++i) {
        const auto [imported, declaredAt] = queue[i];
        if (!isVisible(declaredAt) || std::exchange(imported->lastSearch, searches_) == searches_)
            continue;
        found = merge(found, findVisible(imported, name, wanted));
        queue.insert(queue.end(), imported->imports.begin(), imported->imports.end());
    }
    return found;
}

Entity* Lookup::merge(Entity* first, Entity* second) {
    if (!first || !second || first == second || !first->is(Entity::Kind::Functions) ||
        !second->is(Entity::Kind::Functions))
        return first ? first : second;
    Entity* merged = arena_.make<Entity>(*first);
    merged->overloads = arena_.make<OverloadSet>();
    merged->overloads->add(arena_, *first->overloads);
    merged->overloads->add(arena_, *second->overloads);
    return merged;
}

void OverloadSet::add(Arena& arena, const OverloadSet& other) {
    const auto append = [&arena](auto& to, const auto& from) {
        for (auto* item : from)
            to.push(arena, item);
    };
    append(functions, other.functions);
    append(templates, other.templates);
}

Lookup::Binding* Lookup::findBinding(const Scope* scope, const Name* name) const {
    return bindings_.find(hashBinding(scope, name), [&](const Binding* binding) {
        return binding->scope == scope && binding->name == name;
    });
}

Entity* Lookup::findDirectly(const Scope* scope, const Name* name) const {
    if (scope == &global) {
        const Symbol* symbol = globalSymbol(name);
        return symbol ? symbol->entity : nullptr;
    }
    const Binding* binding = findBinding(scope, name);
    return binding ? binding->entity : nullptr;
}

Entity* Lookup::findInnermost(Name* name) const {
    if (!isLocal())
        return findDirectly(site_.scope, name);
    const Symbol* symbol = locals.findInCurrent(name);
    return symbol ? symbol->entity : nullptr;
}

void Lookup::bind(Name* name, Entity* entity) {
    if (!isLocal())
        return bindIn(site_.scope, name, entity);
    Symbol* symbol = locals.findInCurrent(name);
    (symbol ? symbol : locals.declare(name, Symbol::Kind::HlslEntity, entity->loc))->entity = entity;
}

void Lookup::bindIn(Scope* scope, Name* name, Entity* entity) {
    if (scope == &global) {
        Symbol* symbol = globalSymbol(name);
        if (!symbol)
            symbol = locals.declareOuter(Scopes::GlobalDepth, name, Symbol::Kind::HlslEntity, entity->loc);
        symbol->entity = entity;
    } else if (Binding* binding = findBinding(scope, name)) {
        binding->entity = entity;
    } else {
        bindings_.insert(hashBinding(scope, name), arena_.make<Binding>(scope, name, entity));
        if (scope->kind == Scope::Kind::Namespace || scope->kind == Scope::Kind::Enum)
            namespacesOf_[name].push_back(scope);
    }
}

} // namespace shale::core::hlsl
