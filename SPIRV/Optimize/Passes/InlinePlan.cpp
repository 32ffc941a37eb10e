// Calls that fan out make a module grow exponentially, so there is a budget. Past it, ever smaller functions
// keep their calls, until only those are inlined that are called once or that legality needs gone.
#include "SPIRV/Optimize/Passes/InlinePlan.h"

#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

struct Survey {
    std::span<const uint32_t> callees; // One for each call.
    uint64_t size = 0;
    uint64_t weight = 0; // Without the traffic through variables, which promotion will remove.
    uint32_t callSites = 0;
    bool usesHeldGlobal = false;
    bool refusesInlining = false;

    // With the calls that the plan inlines.
    uint64_t inlinedSize = 0;
    uint64_t inlinedWeight = 0;
};

uint64_t saturated(uint64_t size) {
    return std::min<uint64_t>(size, UINT32_MAX);
}

uint32_t indexOf(const Function& function) {
    return function.definition->next;
}

// An image or sampler may be passed by value or by a pointer to its descriptor, and in no other way.
bool isIllegalParameter(const Program& program, const Inst& parameter) {
    const Inst& type = program.typeOf(parameter);
    if (type.is(Op::TypePointer))
        return type.has(Trait::HoldsResource) || pointsToHeldResource(program, parameter);
    return type.has(Trait::HoldsResource) && isAggregate(type);
}

bool isHeldVariable(const Program& program, const Inst& inst) {
    return inst.is(Op::Variable) && pointsToHeldResource(program, inst);
}

bool hasHeldVariable(const Program& program, std::span<Inst* const> declarations) {
    return std::ranges::any_of(declarations,
                               [&](const Inst* inst) { return isHeldVariable(program, *inst); });
}

bool vanishesInPromotion(const Program& program, const Inst& inst) {
    return isDebugRecord(inst) || inst.is(Op::CompositeExtract) ||
           (inst.count != 0 && !inst.literals.has(0) &&
            storageOf(program, program.operand(inst, 0)) == spv::StorageClass::Function);
}

class Planner {
public:
    Planner(Program& program, std::span<Function* const> order, Inlining policy)
        : program_(program), order_(order), policy_(policy),
          hasHeldGlobal_(hasHeldVariable(program, program.globals)), surveys_(program.functions.size()),
          plan_(program.functions.size()) {}

    std::optional<std::vector<PlannedFunction>> run();

private:
    void survey(const Function& function);
    uint64_t choose(uint64_t largestInlined);
    void countUses();

    Program& program_;
    std::span<Function* const> order_;
    Inlining policy_;
    bool hasHeldGlobal_;
    std::vector<Survey> surveys_;
    std::vector<PlannedFunction> plan_;
};

void Planner::survey(const Function& function) {
    Survey& own = surveys_[indexOf(function)];
    PlannedFunction& planned = plan_[indexOf(function)];
    planned.staysAnyway |= function.isEntryPoint || function.isExported;
    own.refusesInlining = (function.definition->operands[0] & spv::FunctionControl::DontInline) != 0;
    own.size = function.blocks.size() + function.variables.size();
    own.weight = function.blocks.size();
    WordList callees;
    for (const Block& block : function.blocks) {
        planned.leavesShader |=
            block.isReachable && spirv::leavesShader(program_.terminatorOf(*block.label).op);
        for (const Inst& inst : program_.instructionsOf(*block.label)) {
            ++own.size;
            if (policy_ == Inlining::WhereSmaller)
                own.weight += word(!vanishesInPromotion(program_, inst));
            if (!mayNameFunction(inst) && !hasHeldGlobal_)
                continue;
            program_.forEachOperand(inst, [&](Inst& operand, size_t position) {
                if (operand.is(Op::Function) && inst.is(Op::FunctionCall) && position == 0)
                    callees.push(operand.next);
                else if (operand.is(Op::Function))
                    plan_[operand.next].staysAnyway = true;
                else if (operand.block == 0 && isHeldVariable(program_, operand))
                    own.usesHeldGlobal = true;
            });
        }
    }
    own.callees = program_.arena.copy(callees);
    for (const uint32_t callee : callees) {
        ++surveys_[callee].callSites;
        own.usesHeldGlobal |= surveys_[callee].usesHeldGlobal;
        planned.leavesShader |= plan_[callee].leavesShader;
    }
    planned.mustBeInlined = holdsResource(program_, *function.definition) || own.usesHeldGlobal ||
                            hasHeldVariable(program_, function.variables) ||
                            std::ranges::any_of(function.parameters, [this](const Inst* parameter) {
                                return isIllegalParameter(program_, *parameter);
                            });
}

// Returns the size of the module under the plan.
uint64_t Planner::choose(uint64_t largestInlined) {
    uint64_t total = 0;
    for (const Function* function : order_) {
        Survey& own = surveys_[indexOf(*function)];
        own.inlinedSize = own.size;
        own.inlinedWeight = own.weight;
        for (const uint32_t callee : own.callees) {
            if (plan_[callee].isInlined) {
                own.inlinedSize = saturated(own.inlinedSize + surveys_[callee].inlinedSize);
                own.inlinedWeight = saturated(own.inlinedWeight + surveys_[callee].inlinedWeight);
            }
        }
        // A call takes an instruction, and a variable with a store and a load for each pointer.
        const auto pointers =
            static_cast<uint64_t>(std::ranges::count_if(function->parameters, [this](const Inst* parameter) {
                return storageOf(program_, *parameter) == spv::StorageClass::Function;
            }));
        const uint64_t withCalls =
            own.inlinedWeight + 2 + function->parameters.size() + own.callSites * (3 + 3 * pointers);
        const bool pays = policy_ == Inlining::All || own.callSites * own.inlinedWeight <= withCalls;
        const bool isWanted = own.callSites == 1 || (pays && own.inlinedSize <= largestInlined);
        PlannedFunction& planned = plan_[indexOf(*function)];
        planned.isInlined = function->entry && (planned.mustBeInlined || (isWanted && !own.refusesInlining));
        if (planned.staysAnyway || !planned.isInlined)
            total += own.inlinedSize;
    }
    return total;
}

void Planner::countUses() {
    std::vector<uint64_t> copies(plan_.size());
    for (size_t i = order_.size(); i-- > 0;) {
        const uint32_t index = indexOf(*order_[i]);
        PlannedFunction& planned = plan_[index];
        const Survey& own = surveys_[index];
        copies[index] = planned.isInlined ? saturated(copies[index] + word(planned.staysAnyway)) : 1;
        planned.isUsedOnce = copies[index] == 1 && !planned.staysAnyway;
        for (const uint32_t callee : own.callees)
            copies[callee] = saturated(copies[callee] + copies[index]);
    }
}

std::optional<std::vector<PlannedFunction>> Planner::run() {
    uint64_t written = 0;
    for (const Function* function : order_) {
        survey(*function);
        written += surveys_[indexOf(*function)].size;
    }
    const uint64_t budget = std::max<uint64_t>(limits::InlinedInstructions, 4 * written);
    constexpr uint64_t FirstCut = 1024;
    uint64_t largestInlined = UINT32_MAX;
    uint64_t total = choose(largestInlined);
    while (total > budget && largestInlined != 0) {
        largestInlined = std::min(largestInlined / 4, FirstCut);
        total = choose(largestInlined);
    }
    if (total > std::max<uint64_t>(budget, limits::IdBound / 2))
        return std::nullopt;
    countUses();
    return std::move(plan_);
}

} // namespace

std::optional<std::vector<PlannedFunction>> planInlining(Program& program, std::span<Function* const> order,
                                                         Inlining policy) {
    return Planner(program, order, policy).run();
}

} // namespace shale::core::ssa
