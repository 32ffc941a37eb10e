// If-conversion: a selection whose arms only compute a few cheap values runs both, and selects.
//
//     if (c) x = a + 1; else x = b;      ->      x = OpSelect c (a + 1) b
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <array>

namespace shale::core::ssa {
namespace {

// About what a divergent branch costs, and what [flatten] asks for.
constexpr int MostSpeculated = 8;
constexpr int MostSpeculatedOnRequest = 64;

bool isSelectable(const Program& program, const Inst& type) {
    if (type.traits.hasAny({Trait::HoldsResource, Trait::StorageOnly}))
        return false;
    return scalarOf(program, type) != Scalar::None && componentCount(type) <= 4 &&
           (isScalarOrVector(type) || program.spirvMinor >= 4);
}

class IfConverter {
public:
    IfConverter(Program& program, Inst& header, Inst& merge)
        : program_(program), header_(header), merge_(merge), branch_(program.terminatorOf(header)),
          arms_{&program.operand(branch_, 1), &program.operand(branch_, 2)} {}

    bool pays(uint32_t control) const;
    void convert();

private:
    Inst& conditionFor(const Inst& type);

    Program& program_;
    Inst& header_;
    Inst& merge_;
    Inst& branch_;
    std::array<Inst*, 2> arms_; // The merge block for one that is missing.
};

bool IfConverter::pays(uint32_t control) const {
    if ((control & spv::SelectionControl::DontFlatten) != 0 || arms_[0] == arms_[1])
        return false;
    int room = (control & spv::SelectionControl::Flatten) != 0 ? MostSpeculatedOnRequest : MostSpeculated;
    for (const Inst* arm : arms_) {
        if (arm == &merge_)
            continue;
        const Inst& end = program_.terminatorOf(*arm);
        if (!end.is(Op::Branch) || &program_.operand(end, 0) != &merge_)
            return false;
        for (const Inst& inst : program_.instructionsOf(*arm))
            if (&inst != &end && !isDebugRecord(inst) &&
                (effectOf(program_, inst) != Effect::None || --room < 0))
                return false;
    }
    // Phis are free, and selections are not.
    int selections = room + MostSpeculated / 2;
    bool canSelect = true;
    forEachPhi(program_, merge_, [&](const Inst& phi) {
        canSelect = canSelect && --selections >= 0 && !phi.has(Trait::Decorated) &&
                    isSelectable(program_, program_.typeOf(phi));
    });
    return canSelect;
}

// Before SPIR-V 1.4, a vector is selected by as many bools.
Inst& IfConverter::conditionFor(const Inst& type) {
    Inst& condition = program_.operand(branch_, 0);
    if (!type.is(Op::TypeVector) || program_.spirvMinor >= 4)
        return condition;
    const uint32_t count = componentCount(type);
    return program_.emit(header_, Op::CompositeConstruct,
                         program_.declare(Op::TypeVector, 0, {condition.type, count}).id,
                         WordList(count, condition.id));
}

void IfConverter::convert() {
    program_.remove(*program_.mergeOf(header_));
    program_.remove(branch_);
    for (const Inst* arm : arms_) {
        if (arm == &merge_)
            continue;
        // What a debugger was told in one arm would now be true of both.
        for (Inst& inst : program_.instructionsOf(*arm)) {
            program_.unlink(inst);
            if (!inst.is(Op::Branch) && !isDebugRecord(inst))
                program_.insert(header_, inst);
        }
    }
    forEachPhi(program_, merge_, [&](Inst& phi) {
        const auto valueFrom = [&](const Inst* arm) {
            return incomingValue(program_, phi, arm == &merge_ ? header_ : *arm).id;
        };
        const Id condition = conditionFor(program_.typeOf(phi)).id;
        Inst& select = program_.emit(header_, Op::Select, phi.type,
                                     {condition, valueFrom(arms_[0]), valueFrom(arms_[1])});
        select.traits = phi.traits;
        select.origin = branch_.origin;
        program_.replace(phi, select);
    });
    absorbBlock(program_, header_, merge_);
}

} // namespace

// In the order of their merge blocks, inner selections come first and each block is moved once.
bool convertIfs(Program& program) {
    bool hasChanged = false;
    for (Function& function : program.functions) {
        bool hasConverted = false;
        for (const Block& block : function.blocks) {
            if (block.header == NoBlock || block.predecessors.size() != 2 ||
                function.blocks[block.header].isLoopHeader())
                continue;
            Inst& header = program.resolve(function.blocks[block.header].label->id);
            if (!program.terminatorOf(header).is(Op::BranchConditional))
                continue;
            IfConverter converter(program, header, *block.label);
            if (converter.pays(program.mergeOf(header)->operands[1])) {
                converter.convert();
                hasConverted = true;
            }
        }
        if (hasConverted)
            analyzeControlFlow(program, function);
        hasChanged |= hasConverted;
    }
    return hasChanged;
}

} // namespace shale::core::ssa
