#include "SPIRV/Optimize/Passes/PlacePhis.h"

#include "SPIRV/Optimize/Form/Types.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// A phi has two words for each, and may get a few more edges later.
constexpr size_t MostEdgesOfPhi = limits::InstructionWords / 2 - 8;
constexpr size_t MostEdgesInAll = size_t{1} << 20;

// For each block, the joins where its dominance ends.
class Frontiers {
public:
    Frontiers(const Function& function, const DominatorTree& dominators) : newest_(function.blocks.size()) {
        links_.push({NoBlock, 0});
        for (uint32_t join = 0; join < function.blocks.size(); ++join) {
            for (uint32_t block : function.blocks[join].predecessors) {
                for (; block != dominators.parentOf(join) && links_[newest_[block]].join != join;
                     block = dominators.parentOf(block)) {
                    links_.push({join, newest_[block]});
                    newest_[block] = static_cast<uint32_t>(links_.size() - 1);
                }
            }
        }
    }

    template <class Visit>
    void forEach(uint32_t block, Visit&& visit) const {
        for (uint32_t link = newest_[block]; link != 0; link = links_[link].older)
            visit(links_[link].join);
    }

private:
    struct Link {
        uint32_t join;
        uint32_t older;
    };

    std::vector<uint32_t> newest_;
    SmallVector<Link> links_;
};

// A cheap bound on where a variable is live. After inlining most are temporaries deep inside other
// constructs, and would otherwise get a dead phi at every level on the way out.
struct Lifetime {
    uint32_t birth = NoBlock; // A block that sets all of it before any other access; else the entry block.
    uint32_t lastRead = 0;

    bool includes(uint32_t join, const DominatorTree& dominators) const {
        return join <= lastRead && join != birth && dominators.dominates(birth, join);
    }
};

std::vector<Lifetime> findLifetimes(const Program& program, const Function& function,
                                    const DominatorTree& dominators, const Slots& slots) {
    std::vector<Lifetime> lifetimes(slots.variables.size());
    for (const SlotAccess& access : slots.accesses) {
        const Address& address = slots.addresses[access.address];
        const SlottedVariable& slotted = slots.variables[address.variable];
        if (!slotted.isPromotable)
            continue;
        Lifetime& lifetime = lifetimes[address.variable];
        if (lifetime.birth == NoBlock)
            lifetime.birth =
                !access.reads && address.type == pointeeOf(program, *slotted.variable).id ? access.block : 0;
        else if (!dominators.dominates(lifetime.birth, access.block))
            lifetime.birth = 0;
        if (access.reads)
            lifetime.lastRead = access.block;
    }
    // A read in a loop happens again, unless the variable is born anew first.
    for (Lifetime& lifetime : lifetimes) {
        for (uint32_t loop = function.blocks[lifetime.lastRead].loop;
             loop != NoBlock && loop > lifetime.birth;) {
            const Block& header = function.blocks[loop];
            lifetime.lastRead = header.merge - 1;
            loop = header.construct == NoBlock ? NoBlock : function.blocks[header.construct].loop;
        }
    }
    return lifetimes;
}

} // namespace

std::vector<PlacedPhi> placePhis(const Program& program, const Function& function,
                                 const DominatorTree& dominators, Slots& slots) {
    std::vector<PlacedPhi> phis;
    if (function.blocks.size() == 1)
        return phis;
    const Frontiers frontiers(function, dominators);
    const std::vector<Lifetime> lifetimes = findLifetimes(program, function, dominators, slots);

    std::vector<PlacedPhi> stores;
    for (const SlotAccess& access : slots.accesses) {
        const Address& address = slots.addresses[access.address];
        if (!access.writes || !slots.variables[address.variable].isPromotable)
            continue;
        bool meetsOthers = false;
        frontiers.forEach(access.block, [&](uint32_t join) {
            meetsOthers |= lifetimes[address.variable].includes(join, dominators);
        });
        const uint32_t count = meetsOthers ? slots.countOf(program[address.type]) : 0;
        for (uint32_t i = 0; i < count; ++i)
            stores.push_back({access.block, slots.firstSlotOf(address) + i, address.variable});
    }
    std::ranges::stable_sort(stores, {}, &PlacedPhi::slot);

    std::vector<uint32_t> lastSlotPlaced(function.blocks.size(), UINT32_MAX);
    SmallVector<uint32_t, 16> pending;
    // Many variables that meet at a block with many edges need the product of the two.
    size_t room = MostEdgesInAll + 16 * slots.accesses.size();
    for (const PlacedPhi& store : stores) {
        SlottedVariable& slotted = slots.variables[store.variable];
        const bool mayStay = !pointsToHeldResource(program, *slotted.variable);
        for (pending.push(store.block); !pending.empty();) {
            frontiers.forEach(pending.pop(), [&](uint32_t join) {
                if (!slotted.isPromotable || std::exchange(lastSlotPlaced[join], store.slot) == store.slot ||
                    !lifetimes[store.variable].includes(join, dominators))
                    return;
                const size_t edges = function.blocks[join].predecessors.size();
                slotted.isPromotable = (edges <= room || !mayStay) && edges < MostEdgesOfPhi;
                room -= std::min(edges, room);
                phis.push_back({join, store.slot, store.variable});
                pending.push(join);
            });
        }
    }
    std::erase_if(phis,
                  [&](const PlacedPhi& placed) { return !slots.variables[placed.variable].isPromotable; });
    std::ranges::stable_sort(phis, {}, &PlacedPhi::block);
    return phis;
}

} // namespace shale::core::ssa
