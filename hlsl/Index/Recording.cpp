// HLSL's declarations and uses as rows of the index, and what it can tell of its intrinsics.
#include "hlsl/Index/Recording.h"

#include "glslang/Builtins/Spelling.h"
#include "hlsl/Intrinsics/Intrinsics.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {
namespace {

using IndexKind = SourceIndex::Kind;

class Guide final : public BuiltInGuide {
public:
    explicit Guide(const Checker& checker) : context_(checker.context), environment_(checker.environment) {}

    std::vector<SpelledSignature> signatures(std::string_view name, const Type* object) const override {
        Environment environment = environment_;
        environment.set(Switch::free, true);
        environment.set(Switch::vk, true);
        if (object)
            selectMethods(environment, object, true);
        return RowSpeller{context_, environment, functionTables(), PatternNames, RoleNames, object ? 1U : 0U}
            .spell(findFunctions(name));
    }

    // HLSL has neither '#version' nor '#extension'.
    std::string availability(std::string_view) const override { return {}; }

private:
    Context& context_;
    Environment environment_;
};

// Where the name of what is being declared into is written.
SourceLoc ownerOf(const Checker& checker) {
    if (checker.lookup.isLocal())
        return {};
    const Scope* scope = checker.lookup.enclosing();
    if (scope->record)
        return scope->record->record->loc;
    if (checker.site.block)
        return checker.site.block->loc;
    const Entity* entity = scope->name ? checker.lookup.findDirectly(scope->parent, scope->name) : nullptr;
    return entity ? entity->loc : SourceLoc{};
}

const Name* typeNameOf(Checker& checker, const DeclaredType& type) {
    if (!type.type || type.type->isArray())
        return nullptr;
    if (type.enumeration)
        return type.enumeration->name;
    if (type.wrapper != Family::ConstantBuffer && type.wrapper != Family::TextureBuffer)
        return nullptr;
    return checker.join(type.wrapper == Family::ConstantBuffer ? "ConstantBuffer<" : "TextureBuffer<",
                        checker.context.diagnostics.spell(type.type) + '>');
}

// Returns false for an entity that only stands for an error.
bool settleDeclaration(Checker& checker, SourceIndex::Declaration& row) {
    const Entity& entity = *row.entity;
    row.type = entity.type.type;
    row.typeName = typeNameOf(checker, entity.type);
    if (entity.loc != row.loc) // A using-declaration.
        row.redeclares = entity.loc;
    switch (entity.kind) {
    case Entity::Kind::Variable:
        row.variable = entity.variable;
        if (entity.variable && entity.variable->is(VariableFlag::Parameter))
            row.kind = IndexKind::Parameter;
        break;
    case Entity::Kind::Vertices: row.kind = IndexKind::Parameter; break;
    case Entity::Kind::Field: row.kind = IndexKind::Member; break;
    case Entity::Kind::Constant:
        if (!entity.constant || (entity.isLeaked && entity.constant->isInvalid()))
            return false;
        row.value = entity.constant->isConstant() ? entity.constant->constant : nullptr;
        if (entity.type.enumeration &&
            checker.lookup.findDirectly(entity.type.enumeration, row.name) == &entity)
            row.kind = IndexKind::Enumerator;
        break;
    case Entity::Kind::Type:
    case Entity::Kind::Template: row.kind = IndexKind::Type; break;
    case Entity::Kind::Namespace: row.kind = IndexKind::Namespace; break;
    default: break;
    }
    return true;
}

void recordUse(Checker& checker, const NameRef& name, const Entity& entity) {
    checker.context.index->uses.push_back({.loc = name.loc,
                                           .declaration = entity.loc,
                                           .name = name.name,
                                           .kind = IndexKind::Member,
                                           .isOverloadSet = entity.is(Entity::Kind::Functions),
                                           .type = entity.type.type});
}

} // namespace

void recordEntity(Checker& checker, const Name* name, const Entity& entity) {
    offerNothing(checker, name);
    if (entity.is(Entity::Kind::Functions))
        return;
    // An instance of a specialization is known by the name of its template.
    const Instance* instance = checker.site.instance;
    const Scope* around = checker.site.scope;
    const bool isInstance = instance && around->kind == Scope::Kind::Template && !checker.lookup.isLocal();
    const Entity* primary = isInstance ? checker.lookup.findDirectly(around->parent, name) : nullptr;
    checker.context.index->declarations.push_back(
        {.kind = checker.lookup.isLocal() ? IndexKind::Local : IndexKind::Global,
         .name = name,
         .loc = entity.loc,
         .owner = ownerOf(checker),
         .redeclares = primary && primary->is(Entity::Kind::Template) ? primary->loc : SourceLoc{},
         .entity = &entity});
}

void recordBuffer(Checker& checker, const Name* name, SourceLoc loc, SourceLoc known) {
    offerNothing(checker, name);
    if (name)
        checker.context.index->declarations.push_back({IndexKind::Block, name, loc, ownerOf(checker), known});
}

void recordTemplateParameter(Checker& checker, const Name* name, SourceLoc loc, SourceLoc known) {
    if (name)
        checker.context.index->declarations.push_back({IndexKind::TemplateParameter, name, loc, {}, known});
}

void recordStruct(Checker& checker, const Name* name, SourceLoc loc, const StructInfo& record) {
    if (name && loc != record.record->loc)
        checker.context.index->declarations.push_back(
            {IndexKind::Type, name, loc, ownerOf(checker), record.record->loc, record.record->type});
}

void recordFunction(Checker& checker, const Declaration& declaration, const FunctionInfo& function) {
    checker.context.index->declarations.push_back(
        {.kind = function.owner ? IndexKind::Method : IndexKind::Function,
         .name = declaration.name,
         .loc = declaration.loc,
         .owner = ownerOf(checker),
         .typeName = typeNameOf(checker, declaration.type),
         .function = function.function});
}

void recordFunctionTemplate(Checker& checker, const Template& pattern) {
    if (pattern.kind == Template::Kind::Function)
        checker.context.index->declarations.push_back(
            {checker.lookup.enclosing()->record ? IndexKind::Method : IndexKind::Function, pattern.name,
             pattern.loc, ownerOf(checker)});
}

void recordPrototypeParameters(Checker& checker, std::span<const Parameter> parameters) {
    for (const Parameter& parameter : parameters)
        if (const Declaration& declaration = parameter.declaration; declaration.name)
            checker.context.index->declarations.push_back({.kind = IndexKind::Parameter,
                                                           .name = declaration.name,
                                                           .loc = declaration.loc,
                                                           .type = declaration.type.type,
                                                           .variable = parameter.variable});
}

void recordName(Checker& checker, const NameRef& name, const Entity* entity) {
    offerVisibleNames(checker, name.name, name.qualifier);
    SourceIndex& index = *checker.context.index;
    if (entity)
        recordUse(checker, name, *entity);
    else if (!findFunctions(name.name).empty())
        index.uses.push_back({name.loc, {}, name.name, IndexKind::Function, true});
    else if (!findNamedConstant(name.name).empty())
        index.uses.push_back(
            {.loc = name.loc, .name = name.name, .type = checker.types.scalar(Scalar::Uint)});
}

void recordMember(Checker& checker, const Type* base, const NameRef& member) {
    offerMembers(checker, member.name, base);
    SourceIndex& index = *checker.context.index;
    if (isUserStruct(base)) {
        if (const Entity* entity = checker.lookup.findIn(infoOf(base).scope, member.name, Wanted::Anything);
            entity && !member.qualifier)
            recordUse(checker, member, *entity);
    } else if (base->isScalarOrVector() && member.name->length <= 4) {
        index.uses.push_back({member.loc,
                              {},
                              member.name,
                              IndexKind::Member,
                              false,
                              checker.types.scalarOrVector(base->scalar, member.name->length)});
    } else if (!base->isPrimitive() && !base->isInvalid() && !findFunctions(member.name).empty()) {
        index.uses.push_back({member.loc, {}, member.name, IndexKind::Method, true, base});
    }
}

void recordCall(Checker& checker, SourceLoc loc, const FunctionInfo& function) {
    checker.context.index->uses.push_back({.loc = loc,
                                           .declaration = function.declaration.loc,
                                           .name = function.declaration.name,
                                           .function = function.function});
}

void recordIntrinsicCall(Checker& checker, const NameRef& callee, const Signature& signature,
                         const Type* object, size_t hiddenArguments) {
    SourceIndex& index = *checker.context.index;
    index.uses.push_back(
        {callee.loc, {}, callee.name, object ? IndexKind::Method : IndexKind::Function, false, object});
    const std::span<const Type* const> types = std::span(signature.types).first(signature.parameters.size());
    index.builtInCalls.push_back(
        {callee.loc, signature.result,
         checker.arena.copy(types.subspan(std::min(hiddenArguments, types.size())))});
}

void finishIndex(Checker& checker) {
    SourceIndex& index = *checker.context.index;
    for (SourceIndex::Declaration& row : index.declarations)
        if (row.entity && !settleDeclaration(checker, row))
            row.name = nullptr;
    std::erase_if(index.declarations, [](const SourceIndex::Declaration& row) { return !row.name; });
    index.builtIns = std::make_unique<Guide>(checker);
    if (index.cursor.marker)
        finishOffers(checker);
}

} // namespace shale::core::hlsl
