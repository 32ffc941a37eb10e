// What can be written at the cursor, in this dialect and with these options.
#include "glslang/Builtins/Spelling.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Intrinsics/Intrinsics.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {
namespace {

using OfferKind = SourceIndex::Kind;

template <class Row>
void offerRows(Checker& checker, OfferKind kind, std::span<const Row> rows, const Type* type = nullptr) {
    for (const Row& row : rows)
        if (checker.environment.holds(row.availability))
            checker.context.index->offer(kind, nameOf(row), {}, type);
}

void offerEntity(SourceIndex& index, const Name* name, const Entity& entity) {
    if (!entity.is(Entity::Kind::Functions))
        return index.offer(OfferKind::Member, name->text(), entity.loc, entity.type.type);
    if (name->text().starts_with("operator"))
        return;
    for (const FunctionInfo* function : entity.overloads->functions)
        index.offer(OfferKind::Function, name->text(), function->declaration.loc);
    for (const Template* pattern : entity.overloads->templates)
        index.offer(OfferKind::Function, name->text(), pattern->loc);
}

// What the source has declared in `scope`, or, if that is null, what is visible.
void offerEntities(Checker& checker, Scope* scope, bool takesTypes) {
    Lookup& lookup = checker.lookup;
    checker.context.names.forEach([&](Name* name) {
        const Entity* entity =
            scope ? lookup.findIn(scope, name, Wanted::Anything) : lookup.find(name, Wanted::Anything);
        if (entity && (takesTypes || !entity->is(Entity::Kind::Type)))
            offerEntity(*checker.context.index, name, *entity);
    });
}

void offerCells(Checker& checker, const Type* matrix) {
    for (uint32_t row = 0; row < matrix->columns; ++row)
        for (uint32_t column = 0; column < matrix->size; ++column)
            checker.context.index->offer(
                OfferKind::Member, checker.join("_m", std::to_string(row) + std::to_string(column))->text(),
                {}, checker.types.scalar(matrix->scalar));
}

// The tables have "vk_binding" for 'vk::binding', and "layout_set" for the 'set' in 'layout(...)'.
void offerAttributes(Checker& checker, bool isInLayout) {
    constexpr std::string_view Layout = "layout_";
    constexpr std::string_view Vulkan = "vk_";
    for (const AttributeRow& row : allAttributeRow()) {
        std::string_view name = nameOf(row);
        if (name.starts_with(Layout) != isInLayout)
            continue;
        if (isInLayout)
            name.remove_prefix(Layout.size());
        else if (name.starts_with(Vulkan))
            name = checker.join("vk::", name.substr(Vulkan.size()))->text();
        checker.context.index->offer(OfferKind::Attribute, name);
    }
}

} // namespace

void offerVisibleNames(Checker& checker, const Name* word, Scope* qualifier) {
    SourceIndex& index = *checker.context.index;
    if (!index.cursor.claim(word))
        return;
    offerEntities(checker, qualifier, true);
    index.cursor.takesMacros = !qualifier;
    if (qualifier && qualifier->kind != Scope::Kind::Global && textOf(qualifier->name) != "vk")
        return;
    selectBuiltIns(checker, qualifier);
    offerRows(checker, OfferKind::Function, functionTables().functions);
    offerRows(checker, OfferKind::Type, allObjectType());
    offerRows(checker, OfferKind::Global, allNamedConstant(), checker.types.scalar(Scalar::Uint));
    if (qualifier)
        return;
    offerRows(checker, OfferKind::Type, allNumberType());
    offerRows(checker, OfferKind::Keyword, allKeyword());
}

void offerMembers(Checker& checker, const Name* word, const Type* base) {
    SourceIndex& index = *checker.context.index;
    if (!index.cursor.claim(word))
        return;
    index.cursor.takesMacros = false;
    if (isUserStruct(base)) {
        offerEntities(checker, infoOf(base).scope, false);
    } else if (base->isScalarOrVector()) {
        offerSwizzles(index, checker.context, base, {"xyzw", "rgba"});
    } else if (base->isMatrix()) {
        offerCells(checker, base);
    } else if (!base->isInvalid() && !base->isArray()) {
        selectMethods(checker.environment, base, true);
        offerRows(checker, OfferKind::Method, functionTables().functions, base);
        selectMethods(checker.environment, base, false);
    }
}

// A struct may serve any stage, so all are offered.
void offerSemantics(Checker& checker, const Name* word) {
    SourceIndex& index = *checker.context.index;
    if (!index.cursor.claim(word))
        return;
    index.cursor.takesMacros = false;
    for (const SystemValue& row : allSystemValue())
        if (nameOf(row).starts_with("SV_"))
            index.offer(OfferKind::Semantic, nameOf(row));
    for (const std::string_view name : {"SV_TARGET", "POSITION", "NORMAL", "TANGENT", "BINORMAL", "TEXCOORD",
                                        "COLOR", "BLENDINDICES", "BLENDWEIGHT"})
        index.offer(OfferKind::Semantic, name);
    index.offer(OfferKind::Keyword, "register");
    index.offer(OfferKind::Keyword, "packoffset");
}

void offerNothing(Checker& checker, const Name* word) {
    if (checker.context.index->cursor.claim(word))
        checker.context.index->cursor.takesMacros = false;
}

void finishOffers(Checker& checker) {
    using Place = SourceIndex::Cursor::Place;
    const SourceIndex::Cursor& cursor = checker.context.index->cursor;
    if (cursor.place == Place::Attribute || cursor.place == Place::Layout)
        offerAttributes(checker, cursor.place == Place::Layout);
    else
        offerVisibleNames(checker, cursor.marker, nullptr);
}

} // namespace shale::core::hlsl
