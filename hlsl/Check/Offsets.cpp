// Where the members of a buffer lie: offsets that the source gives, and members that share a matrix's
// register.
#include "hlsl/Check/Offsets.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Resources.h"
#include "hlsl/Check/TypeRules.h"

#include "hlsl/Check/Overloads.h"
#include <algorithm>
#include <numeric>
#include <set>

namespace shale::core::hlsl {

namespace {

// Explicit offsets may come in any order, but must be aligned and must not overlap.
void checkOwnOffsets(Checker& checker, const Struct& record, LayoutRules rules, LayoutCalculator& layouts) {
    const std::span<const uint64_t> offsets = layouts.memberOffsets(record, rules);
    std::vector<uint32_t> order(offsets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [offsets](uint32_t index) { return offsets[index]; });
    uint64_t end = 0;
    for (const uint32_t index : order) {
        const Member& member = record.members[index];
        if (const Type* inner = member.type->withoutArrays();
            inner->is(TypeKind::Intrinsic) && inner->byteSize == 0)
            checker.report(member.loc, diag::TypeWithoutSize, inner);
        else if (offsets[index] < end)
            checker.report(member.loc, diag::MembersOverlap, member.name);
        else if (offsets[index] % packedAlignment(member.type) != 0)
            checker.report(member.loc, diag::MemberMisaligned, member.name, packedAlignment(member.type));
        end = offsets[index] + layouts.layoutOf(member.type, rules.forMember(member)).size;
    }
}

bool packsAfterMatrices(Packing packing) {
    return packing == Packing::HlslConstants || packing == Packing::HlslGlobals ||
           packing == Packing::DirectXConstants;
}

void markSharedRegisters(Struct& record, LayoutRules rules, LayoutCalculator& layouts) {
    constexpr uint64_t RegisterBytes = 16;
    const std::span<const uint64_t> offsets = layouts.memberOffsets(record, rules);
    std::vector<uint64_t> sorted(offsets.begin(), offsets.end());
    std::ranges::sort(sorted);
    for (uint32_t i = 0; i < offsets.size(); ++i) {
        Member& member = record.members[i];
        const LayoutRules own = rules.forMember(member);
        if (!member.type->withoutArrays()->isMatrix() || own.isRowMajor)
            continue;
        const uint64_t end = offsets[i] + layouts.layoutOf(member.type, own).size;
        const auto next = std::ranges::lower_bound(sorted, end);
        // In Direct3D's layout, whatever follows a struct may follow in its last register.
        const bool isFollowed = next != sorted.end()
                                    ? *next / RegisterBytes == end / RegisterBytes
                                    : rules.packing == Packing::DirectXConstants && !record.isBlock;
        member.sharesLastRegister |= isFollowed && end % RegisterBytes != 0;
    }
}

} // namespace

void placeAfterRegisters(Checker& checker, Struct& block) {
    const auto offsetOf = [&block](uint32_t index) {
        return static_cast<uint32_t>(block.members[index].qualifiers.offset);
    };
    std::vector<uint32_t> order(block.members.size());
    std::iota(order.begin(), order.end(), 0);
    // Unset is the greatest offset.
    std::ranges::stable_sort(order, {}, offsetOf);
    if (order.empty() || block.members[order[0]].qualifiers.offset == Unset)
        return;
    Struct& sorted = *checker.types.declareStruct(nullptr, block.loc);
    for (const uint32_t index : order)
        sorted.members.push(checker.arena, block.members[index]);
    const std::span<const uint64_t> offsets =
        LayoutCalculator(checker.arena).memberOffsets(sorted, LayoutRules::of(block));
    for (uint32_t i = 0; i < order.size(); ++i)
        block.members[order[i]].qualifiers.offset =
            static_cast<int32_t>(std::min<uint64_t>(offsets[i], INT32_MAX));
}

void checkOffsets(Checker& checker, Struct& block) {
    const auto mayShare = [packs = packsAfterMatrices(block.qualifiers.packing)](const Type* type) {
        return packs && type->holds.has(Holds::Matrix);
    };
    if (!hasExplicitLayout(block) && !mayShare(block.type))
        return;
    LayoutCalculator layouts(checker.arena);
    std::vector<std::pair<Struct*, LayoutRules>> pending{{&block, LayoutRules::of(block)}};
    std::set<std::pair<const Struct*, bool>> seen;
    while (!pending.empty() && !checker.context.diagnostics.hasErrors()) {
        const auto [record, rules] = pending.back();
        pending.pop_back();
        if (hasExplicitLayout(*record))
            checkOwnOffsets(checker, *record, rules, layouts);
        if (mayShare(record->type))
            markSharedRegisters(*record, rules, layouts);
        for (const Member& member : record->members) {
            const Type* inner = member.type->withoutArrays();
            const LayoutRules own = rules.forMember(member);
            if (inner->isStruct() && (infoOf(inner).hasExplicitLayout || mayShare(inner)) &&
                seen.emplace(inner->record, own.isRowMajor).second)
                pending.emplace_back(inner->record, own);
        }
    }
}

} // namespace shale::core::hlsl
