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
#include <tuple>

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

// By member: whether something else lies in its last register. For the last member, `isFollowed` tells.
std::vector<bool> findSharedRegisters(const Struct& record, LayoutRules rules, bool isFollowed,
                                      LayoutCalculator& layouts) {
    constexpr uint64_t RegisterBytes = 16;
    const std::span<const uint64_t> offsets = layouts.memberOffsets(record, rules);
    std::vector<uint64_t> sorted(offsets.begin(), offsets.end());
    std::ranges::sort(sorted);
    std::vector<bool> shared;
    for (uint32_t i = 0; i < offsets.size(); ++i) {
        const Member& member = record.members[i];
        const uint64_t end = offsets[i] + layouts.layoutOf(member.type, rules.forMember(member)).size;
        const auto next = std::ranges::lower_bound(sorted, end);
        shared.push_back(end % RegisterBytes != 0 &&
                         (next != sorted.end() ? *next / RegisterBytes == end / RegisterBytes : isFollowed));
    }
    return shared;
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
    std::vector<std::tuple<Struct*, LayoutRules, bool>> pending{{&block, LayoutRules::of(block), false}};
    std::set<std::tuple<const Struct*, bool, bool>> seen;
    while (!pending.empty() && !checker.context.diagnostics.hasErrors()) {
        const auto [record, rules, isFollowed] = pending.back();
        pending.pop_back();
        if (hasExplicitLayout(*record))
            checkOwnOffsets(checker, *record, rules, layouts);
        const std::vector<bool> shared = mayShare(record->type)
                                             ? findSharedRegisters(*record, rules, isFollowed, layouts)
                                             : std::vector<bool>(record->members.size());
        for (uint32_t i = 0; i < shared.size(); ++i) {
            Member& member = record->members[i];
            const Type* inner = member.type->withoutArrays();
            const LayoutRules own = rules.forMember(member);
            member.sharesLastRegister |= shared[i] && inner->isMatrix() && !own.isRowMajor;
            if (inner->isStruct() && (infoOf(inner).hasExplicitLayout || mayShare(inner)) &&
                seen.emplace(inner->record, own.isRowMajor, shared[i]).second)
                pending.emplace_back(inner->record, own, shared[i]);
        }
    }
}

} // namespace shale::core::hlsl
