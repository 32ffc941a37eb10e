// Copies blocks, for inlining and unrolling.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

class Cloner {
public:
    explicit Cloner(Program& program) : program_(program), copies_(program.bound()) {}

    // From now on, copies use `copy` where the originals use `original`.
    void map(const Inst& original, const Inst& copy) { copies_[original.id] = copy.id; }
    // What was never copied or mapped stands for itself.
    Inst& copyOf(Inst& original) {
        const Id copy = copies_[original.id];
        return copy != 0 ? program_.resolve(copy) : original;
    }

    // Copies the blocks' labels, and those of their instructions for which isCopied(inst) holds.
    template <class IsCopied>
    void cloneBlocks(std::span<const Block> blocks, IsCopied&& isCopied) {
        for (const Block& block : blocks)
            map(*block.label, program_.makeLabel());
        SmallVector<Inst*, 16> phis; // Which may name values that come later.
        for (const Block& block : blocks) {
            Inst& label = copyOf(*block.label);
            for (const Inst& original : program_.instructionsOf(*block.label)) {
                if (!isCopied(original))
                    continue;
                Inst& copy = program_.clone(original);
                map(original, copy);
                program_.insert(label, copy);
                copy.is(Op::Phi) ? phis.push(&copy) : redirectOperands(copy);
            }
        }
        for (Inst* phi : phis)
            redirectOperands(*phi);
    }

private:
    void redirectOperands(Inst& copy) {
        program_.forEachOperand(
            copy, [&](Inst& value, size_t position) { copy.operands[position] = copyOf(value).id; });
    }

    Program& program_;
    IdMap<Id> copies_;
};

} // namespace shale::core::ssa
