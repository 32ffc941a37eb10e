// The local rewrites. A rule looks at one instruction, whose operands are as simple as they will get, and
// returns the value that it equals; or the instruction itself, if it has rewritten that; or null.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

namespace shale::core::ssa {

// What a rule may ask of the pass that applies it.
class Rewriter {
public:
    // Emits an instruction in front of `position` and simplifies it, so the result may be an older value.
    virtual Inst& emit(Inst& position, Op op, Id type, Words operands) = 0;

    // For a rule to return.
    Inst* rewrite(Inst& inst, Op op, Words operands) const {
        program.rewrite(inst, op, operands);
        return &inst;
    }

    Program& program;

protected:
    explicit Rewriter(Program& rewritten) : program(rewritten) {}
    ~Rewriter() = default;
};

// Whether a rule may use an instruction's operands in its place, and so lose what decorates it.
inline bool isTransparent(const Inst& inst, Op op) {
    return inst.is(op) && !inst.traits.hasAny({Trait::Decorated, Trait::NonUniform});
}

Inst* simplifyInteger(Rewriter& rewriter, Inst& inst);
Inst* simplifyFloat(Rewriter& rewriter, Inst& inst);
Inst* simplifyLogic(Rewriter& rewriter, Inst& inst);
Inst* simplifyExtract(Rewriter& rewriter, Inst& inst);
Inst* simplifyAggregate(Rewriter& rewriter, Inst& construct);
// Of an OpCompositeConstruct, OpCompositeInsert or OpVectorShuffle that makes a vector.
Inst* simplifyVector(Rewriter& rewriter, Inst& inst);
Inst* simplifyAccess(Rewriter& rewriter, Inst& inst);
Inst* simplifyImageAccess(Rewriter& rewriter, Inst& inst);

} // namespace shale::core::ssa
