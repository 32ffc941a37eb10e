// A depth-first search of the call graph. Chains of calls have any length, so it keeps its own stack.
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {

std::vector<Function*> calleesFirst(Program& program) {
    struct Visit {
        Function* function;
        bool isFinished;
    };
    SmallVector<Visit, 16> pending;
    size_t present = 0;
    for (Function& function : program.functions) {
        present += word(function.definition != nullptr);
        if (function.isEntryPoint || function.isExported)
            pending.push({&function, false});
    }
    if (present == 1 && pending.size() == 1)
        return {pending[0].function};
    std::vector<Function*> order;
    while (!pending.empty()) {
        const auto [function, isFinished] = pending.pop();
        if (isFinished)
            order.push_back(function);
        if (function->definition->has(Trait::Marked))
            continue;
        function->definition->traits.add(Trait::Marked);
        pending.push({function, true});
        program.forEachInstruction(*function, [&](const Inst& inst) {
            if (!mayNameFunction(inst))
                return;
            program.forEachOperand(inst, [&](const Inst& operand, size_t) {
                if (operand.is(Op::Function) && !operand.has(Trait::Marked))
                    pending.push({program.functionOf(operand), false});
            });
        });
    }
    for (const Function* function : order)
        function->definition->traits.remove(Trait::Marked);
    return order;
}

} // namespace shale::core::ssa
