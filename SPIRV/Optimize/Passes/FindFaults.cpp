// Finds what the passes were to remove and could not.
#include "SPIRV/Module/Grammar.h"
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

using Kind = Fault::Kind;

// How well an instruction shows a user why a resource is not resolved. The best is reported.
enum class Evidence : uint8_t { None, Held, Unassigned, Chosen };

Evidence evidenceIn(const Program& program, const Inst& inst) {
    const bool isResource = holdsResource(program, inst);
    if (isResource && (inst.is(Op::Phi) || inst.is(Op::Select)))
        return Evidence::Chosen;
    const bool isComposed = isResource && (isAggregate(program.typeOf(inst)) || inst.is(Op::FunctionCall));
    Evidence evidence = isComposed ? Evidence::Held : Evidence::None;
    program.forEachOperand(inst, [&](const Inst& operand, size_t) {
        if (holdsResource(program, operand) && (operand.is(Op::Undef) || operand.is(Op::ConstantNull)))
            evidence = std::max(evidence, Evidence::Unassigned);
        else if (pointsToHeldResource(program, operand))
            evidence =
                std::max(evidence, isAccessChain(inst) && !isConstant(program.operand(inst, inst.count - 1U))
                                       ? Evidence::Chosen
                                       : Evidence::Held);
    });
    return evidence;
}

// Of an image that was held in a variable, the emitter could not know the format.
bool pointsIntoUnfitImage(const Program& program, const Inst& texelPointer) {
    constexpr size_t FormatOperand = 6;
    const Inst& image = pointeeOf(program, program.operand(texelPointer, 0));
    return !spirv::takesAtomics(static_cast<spv::ImageFormat>(image.operands[FormatOperand]));
}

} // namespace

void findFaults(Program& program, bool checksResources, std::vector<Fault>& faults) {
    Evidence best = Evidence::None;
    SourceLoc blamed;
    for (const Function& function : program.functions) {
        program.forEachInstruction(function, [&](const Inst& inst) {
            if (inst.is(Op::RefusedValue) || inst.is(Op::RefusedEffect))
                faults.push_back({Kind::Refused, inst.loc, inst.words().back()});
            if (inst.is(Op::Store) && program.typeOf(program.operand(inst, 1)).has(Trait::HoldsQuery))
                faults.push_back({Kind::QueryCopied, inst.loc});
            if (checksResources && inst.is(Op::ImageTexelPointer) && pointsIntoUnfitImage(program, inst))
                faults.push_back({Kind::AtomicFormat, inst.loc});
            if (const Evidence evidence = checksResources ? evidenceIn(program, inst) : Evidence::None;
                evidence > best) {
                best = evidence;
                blamed = inst.loc;
            }
        });
    }
    if (best != Evidence::None)
        faults.push_back(
            {best == Evidence::Unassigned ? Kind::NeverAssigned : Kind::ChosenAtRunTime, blamed});
}

} // namespace shale::core::ssa
