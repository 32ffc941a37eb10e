// Where a declaration lies: in a descriptor set, at a location, and within a buffer.
#include "Library/Index/Answers.h"
#include "glslang/AST/Layout.h"

#include <algorithm>
#include <set>

namespace shale::indexing {
namespace {

std::optional<uint32_t> ifSet(int32_t number) {
    return number == core::Unset ? std::nullopt : std::optional(static_cast<uint32_t>(number));
}

const core::Struct* blockOf(const core::Type* type) {
    type = type->withoutArrays();
    if (type->is(core::TypeKind::Buffer) || type->is(core::TypeKind::Reference))
        type = type->element;
    return type->isBlock() ? type->record : nullptr;
}

// Looks through buffers for a member. A struct may lie in several, by different rules.
class MemberSearch {
public:
    MemberSearch(core::Arena& arena, const DeclarationRow& row) : layouts_(arena), row_(row) {}

    void search(const core::Struct& record, core::LayoutRules rules) {
        if (rules.packing == core::Packing::None ||
            !visited_.emplace(&record, rules.packing, rules.isRowMajor).second)
            return;
        for (uint32_t i = 0; i < record.members.size(); ++i) {
            const core::Member& member = record.members[i];
            const core::LayoutRules inner = rules.forMember(member);
            if (isWanted(member) && !member.type->isInvalid())
                found_.emplace(layouts_.memberOffsets(record, rules)[i],
                               layouts_.layoutOf(member.type, inner).size);
            if (const core::Type* element = member.type->withoutArrays(); element->isStruct())
                search(*element->record, inner);
        }
    }

    bool isWanted(const core::Member& member) const {
        return member.loc == row_.loc && member.name == row_.name;
    }

    // Only what all the buffers agree on.
    void report(Description& description) const {
        if (found_.size() != 1)
            return;
        const auto [offset, size] = *found_.begin();
        if (offset <= UINT32_MAX)
            description.offset = static_cast<uint32_t>(offset);
        if (size != 0 && size <= UINT32_MAX)
            description.size = static_cast<uint32_t>(size);
    }

private:
    core::LayoutCalculator layouts_;
    const DeclarationRow& row_;
    std::set<std::tuple<const core::Struct*, core::Packing, bool>> visited_;
    std::set<std::pair<uint64_t, uint64_t>> found_;
};

void addNumbers(const IndexedCompile& compile, const core::Qualifiers& qualifiers, Description& description) {
    description.location = ifSet(qualifiers.location);
    if (qualifiers.binding == core::Unset || !compile.hasFinalBindings())
        return;
    description.binding = ifSet(qualifiers.binding);
    if (compile.hasDescriptorSets())
        description.set = ifSet(qualifiers.set).value_or(0);
}

} // namespace

void addPlacement(IndexedCompile& compile, const DeclarationRow& row, Description& description) {
    using enum core::SourceIndex::Kind;
    if (!compile.module() || (row.kind != Member && row.kind != Global && row.kind != Block))
        return;
    if (row.variable)
        return addNumbers(compile, row.variable->qualifiers, description);
    core::Arena arena;
    MemberSearch search(arena, row);
    for (const core::Variable* global : compile.module()->globals) {
        const core::Struct* block = blockOf(global->type);
        if (!block)
            continue;
        const bool isThisBlock = row.kind == Block && (block->loc == row.loc || block->loc == row.redeclares);
        const auto member =
            std::ranges::find_if(block->members, [&](auto& one) { return search.isWanted(one); });
        // The members of a struct that a buffer is made from may be in other buffers too.
        if (isThisBlock || (member != block->members.end() && !global->name))
            addNumbers(compile, global->qualifiers, description);
        if (member != block->members.end())
            description.location = ifSet(member->qualifiers.location);
        search.search(*block, core::LayoutRules::of(*block));
    }
    // The target of a buffer reference need not be in any variable.
    for (const DeclarationRow& other : compile.rows().declarations)
        if (const core::Struct* block = other.kind == Type && other.type ? blockOf(other.type) : nullptr)
            search.search(*block, core::LayoutRules::of(*block));
    search.report(description);
}

} // namespace shale::indexing
