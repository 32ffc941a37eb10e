// What can be written at the cursor, in this version and stage and with the extensions that are on.
#include "glslang/Builtins/Spelling.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Index/Recording.h"

namespace shale::core::glsl {
namespace {

using OfferKind = SourceIndex::Kind;

template <class Row>
void offerRows(Unit& unit, OfferKind kind, std::span<const Row> rows) {
    for (const Row& row : rows)
        if (unit.has(row.availability))
            unit.context.index->offer(kind, nameOf(row));
}

void offerDeclared(SourceIndex& index, const Name* name) {
    const Symbol* symbol = name->symbol;
    if (!symbol || !symbol->loc || symbol->kind == Symbol::Kind::BlockName)
        return;
    if (symbol->kind != Symbol::Kind::Functions)
        return index.offer(OfferKind::Global, name->text(), symbol->loc);
    for (const Function* function : *symbol->functions)
        index.offer(OfferKind::Function, name->text(), function->loc);
}

void offerBuiltInValues(Unit& unit) {
    offerRows(unit, OfferKind::Global, allBuiltInVariable());
    offerRows(unit, OfferKind::Global, allBuiltInConstant());
    for (const BuiltInMember& row : allBuiltInMember())
        if (unit.has(row.availability) && findLooseMemberRow(unit, unit.intern(nameOf(row))) == &row)
            unit.context.index->offer(OfferKind::Global, nameOf(row));
}

} // namespace

void offerVisibleNames(Unit& unit, const Name* word) {
    SourceIndex& index = *unit.context.index;
    if (!index.cursor.claim(word))
        return;
    unit.context.names.forEach([&index](const Name* name) { offerDeclared(index, name); });
    offerBuiltInValues(unit);
    offerRows(unit, OfferKind::Function, functionTables().functions);
    offerRows(unit, OfferKind::Type, allTypeName());
    for (const Keyword& row : allKeyword())
        if (unit.has(row.availability) && row.meaning.word != Word::Reserved)
            index.offer(OfferKind::Keyword, nameOf(row));
}

void offerNothing(Unit& unit, const Name* word) {
    if (unit.context.index->cursor.claim(word))
        unit.context.index->cursor.takesMacros = false;
}

void offerMembers(Unit& unit, const Name* word, const Type* base) {
    SourceIndex& index = *unit.context.index;
    if (!index.cursor.claim(word))
        return;
    index.cursor.takesMacros = false;
    if (base->isStruct()) {
        const bool isBuiltIn = base->record->qualifiers.has(Qualifier::Predeclared);
        for (const Member& member : base->record->members)
            index.offer(OfferKind::Member, member.name->text(), isBuiltIn ? SourceLoc{} : member.loc,
                        member.type);
    }
    if (base->isVector() || (base->isScalar() && unit.has(When::Pack420)))
        offerSwizzles(index, unit.context, base, {"xyzw", "rgba", "stpq"});
    if (base->isArray() ? unit.has(When::ArrayValues)
                        : (base->isVector() || base->isMatrix()) && unit.has(When::VectorLength))
        index.offer(OfferKind::Method, "length", {}, base);
}

void finishOffers(Unit& unit) {
    using Place = SourceIndex::Cursor::Place;
    SourceIndex& index = *unit.context.index;
    const AvailabilityTables& tables = unit.environment.tables();
    switch (index.cursor.place) {
    case Place::Code: return offerVisibleNames(unit, index.cursor.marker);
    case Place::Layout: return offerRows(unit, OfferKind::Attribute, allLayoutName());
    case Place::Attribute: return offerRows(unit, OfferKind::Attribute, allAttributeName());
    case Place::Extension:
        for (const SwitchRow& row : tables.switches)
            if (row.isExtension && unit.has(row.availability))
                index.offer(OfferKind::Extension, tables.textOf(row.name));
        return;
    case Place::Macro: return;
    }
}

} // namespace shale::core::glsl
