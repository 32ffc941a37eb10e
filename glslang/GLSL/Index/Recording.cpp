// GLSL's declarations and uses as rows of the index, and what it can tell of its built-ins.
#include "glslang/GLSL/Index/Recording.h"

#include "glslang/Builtins/Spelling.h"

namespace shale::core::glsl {
namespace {

using IndexKind = SourceIndex::Kind;

class Guide final : public BuiltInGuide {
public:
    explicit Guide(const Unit& unit) : context_(unit.context), environment_(unit.environment) {}

    std::vector<SpelledSignature> signatures(std::string_view name, const Type* object) const override {
        if (object)
            return {{"int"}}; // 'length' is the only method.
        return RowSpeller{context_, environment_, functionTables(), PatternNames, RoleNames}.spell(
            findFunctions(name));
    }

    std::string availability(std::string_view name) const override {
        std::vector<ConditionId> conditions;
        const auto add = [&conditions](const auto& rows) {
            for (const auto& row : rows)
                conditions.push_back(row.availability);
        };
        add(findFunctions(name));
        add(findBuiltInVariable(name));
        add(findBuiltInMember(name));
        add(findBuiltInConstant(name));
        const Environment oldest = oldestEnvironment();
        if (std::ranges::any_of(conditions, [&](ConditionId one) { return oldest.holds(one); }))
            return {};
        std::ranges::stable_partition(conditions, [&](ConditionId one) { return environment_.holds(one); });
        for (const ConditionId condition : conditions)
            if (const std::vector<Remedy> remedies = oldest.remedies(condition); !remedies.empty())
                return describe(remedies);
        return {};
    }

private:
    // The first version of this profile, without extensions.
    Environment oldestEnvironment() const {
        Environment oldest = environment_;
        oldest.version = oldest.isEs ? 100 : 110;
        oldest.set(Switch::lenient, false);
        const auto switches = oldest.tables().switches;
        for (size_t i = 0; i < switches.size(); ++i)
            if (switches[i].isExtension)
                oldest.set(i, false);
        return oldest;
    }

    Context& context_;
    Environment environment_;
};

// Returns false for a symbol that has a better row of its own, or that stands for an error.
bool settleDeclaration(SourceIndex::Declaration& row) {
    const Symbol& symbol = *row.symbol;
    const bool isGlobal = symbol.depth <= Scopes::GlobalDepth;
    switch (symbol.kind) {
    case Symbol::Kind::Variable:
        row.variable = symbol.variable;
        row.type = symbol.variable->type;
        row.kind = isGlobal ? IndexKind::Global : IndexKind::Local;
        if (symbol.variable->is(VariableFlag::Parameter))
            row.kind = IndexKind::Parameter;
        return !row.type->withoutArrays()->isBlock() || row.type->withoutArrays()->record->loc != row.loc;
    case Symbol::Kind::BlockMember:
        row.kind = IndexKind::Global;
        row.type = symbol.variable->type->record->members[symbol.memberIndex].type;
        return true;
    case Symbol::Kind::SplitStruct:
        row.kind = IndexKind::Global;
        row.type = symbol.value->type;
        return true;
    case Symbol::Kind::Type:
        row.kind = IndexKind::Type;
        row.type = symbol.type;
        return true;
    case Symbol::Kind::BlockName: row.kind = IndexKind::Block; return true;
    default: return false;
    }
}

} // namespace

void recordMembers(Unit& unit, const Struct& record) {
    if (record.qualifiers.has(Qualifier::Predeclared))
        return;
    for (const Member& member : record.members)
        unit.context.index->declarations.push_back({.kind = IndexKind::Member,
                                                    .name = member.name,
                                                    .loc = member.loc,
                                                    .owner = record.loc,
                                                    .type = member.type});
}

void recordInstance(Unit& unit, SourceLoc loc, const Variable& variable) {
    if (variable.name)
        unit.context.index->declarations.push_back({.kind = IndexKind::Global,
                                                    .name = variable.name,
                                                    .loc = loc,
                                                    .redeclares = variable.loc,
                                                    .type = variable.type,
                                                    .variable = &variable});
}

void recordFunction(Unit& unit, const Function& declared, const Function* earlier) {
    unit.context.index->declarations.push_back({.kind = IndexKind::Function,
                                                .name = declared.name,
                                                .loc = declared.loc,
                                                .function = earlier ? earlier : &declared});
}

void recordName(Unit& unit, SourceLoc loc, const Name* name) {
    if (name->symbol && name->symbol->loc)
        unit.context.index->uses.push_back({loc, name->symbol->loc, name});
}

void recordBuiltInValue(Unit& unit, SourceLoc loc, const Name* name, const Expr* value) {
    unit.context.index->uses.push_back({.loc = loc, .name = name, .type = value->type});
}

void recordField(Unit& unit, SourceLoc loc, const Type* base, const Name* field) {
    if (base->is(TypeKind::Reference) || base->is(TypeKind::Buffer))
        base = base->element;
    offerMembers(unit, field, base);
    SourceIndex::Use use{.loc = loc, .name = field, .kind = IndexKind::Member};
    if (base->isScalarOrVector() && field->length <= 4) {
        use.type = unit.types.scalarOrVector(base->scalar, field->length);
    } else if (const int32_t index = base->isStruct() ? unit.types.findMember(base->record, field) : Unset;
               index != Unset) {
        const Member& member = base->record->members[static_cast<size_t>(index)];
        use.declaration = base->record->qualifiers.has(Qualifier::Predeclared) ? SourceLoc{} : member.loc;
        use.type = member.type;
    }
    if (use.type)
        unit.context.index->uses.push_back(use);
}

void recordCallee(Unit& unit, SourceLoc loc, Name* name) {
    const SourceLoc declaration = name->symbol ? name->symbol->loc : SourceLoc{};
    if (declaration || !findFunctions(name).empty())
        unit.context.index->uses.push_back({loc, declaration, name, IndexKind::Function, true});
}

void recordCall(Unit& unit, SourceLoc loc, const Function& function) {
    unit.context.index->uses.push_back(
        {.loc = loc, .declaration = function.loc, .name = function.name, .function = &function});
}

void recordBuiltInCall(Unit& unit, SourceLoc loc, const Signature& signature) {
    SourceIndex& index = *unit.context.index;
    index.uses.push_back(
        {.loc = loc, .name = unit.intern(nameOf(*signature.row)), .kind = IndexKind::Function});
    const std::span<const Type* const> types = std::span(signature.types).first(signature.parameters.size());
    index.builtInCalls.push_back({loc, signature.result, unit.arena.copy(types)});
}

void finishIndex(Unit& unit) {
    SourceIndex& index = *unit.context.index;
    for (SourceIndex::Declaration& row : index.declarations)
        if (row.symbol && !settleDeclaration(row))
            row.name = nullptr;
    std::erase_if(index.declarations, [](const SourceIndex::Declaration& row) { return !row.name; });
    index.builtIns = std::make_unique<Guide>(unit);
    if (index.cursor.marker)
        finishOffers(unit);
}

} // namespace shale::core::glsl
