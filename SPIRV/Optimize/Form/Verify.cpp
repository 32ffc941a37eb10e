// Checks what every pass relies on: whole rings, true block lists, and definitions that dominate their uses.
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Effects.h"
#include "SPIRV/Optimize/Form/Lift.h"
#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

class Verifier {
public:
    explicit Verifier(Program& program) : program_(program), positions_(program.bound()) {}

    void check(const Function& function);

    std::optional<std::string> fault;

private:
    void require(bool holds, const Inst& inst, const char* rule) {
        if (!holds && !fault)
            fault =
                "%" + std::to_string(inst.id) + " (opcode " + std::to_string(word(inst.op)) + "): " + rule;
    }
    bool isListed(const Inst& label) const {
        return label.is(Op::Label) && label.block < function_->blocks.size() &&
               function_->blocks[label.block].label == &label;
    }
    void checkLinks(const Block& block);
    void checkOperands(const Inst& user, const DominatorTree& dominators);
    void checkPhi(const Inst& phi, const Block& block);
    void checkTypes(const Inst& inst);

    Program& program_;
    const Function* function_ = nullptr;
    IdMap<uint32_t> positions_; // Counted from 1, of the values that are defined.
    uint32_t nextPosition_ = 1;
};

void Verifier::checkLinks(const Block& block) {
    const Inst* before = block.label;
    require(isListed(*before), *before, "a label has its index");
    for (const Inst& inst : program_.instructionsOf(*block.label)) {
        require(inst.previous == before->id, inst, "the ring is whole");
        require(inst.block == block.label->id, inst, "an instruction knows its block");
        require(!inst.is(Op::Nop) && !inst.is(Op::Replaced), inst, "what is removed is in no block");
        require(!inst.is(Op::Phi) || before->is(Op::Phi) || before == block.label, inst, "phis come first");
        require(!inst.traits.hasAny({Trait::Marked, Trait::Reached}), inst, "a pass clears its marks");
        positions_[inst.id] = nextPosition_++;
        before = &inst;
    }
    require(before != block.label && before->id == block.label->previous, *before,
            "a block has a terminator");
    require(block.isReachable || before->is(Op::Unreachable), *before, "what nothing reaches is empty");
    std::vector<uint32_t> targets;
    forEachTarget(program_, *before, [&](const Inst& target, size_t) { targets.push_back(target.block); });
    std::vector<uint32_t> listed(block.successors.begin(), block.successors.end());
    std::ranges::sort(targets);
    std::ranges::sort(listed);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    require(targets == listed, *before, "the edges are up to date");
}

void Verifier::checkOperands(const Inst& user, const DominatorTree& dominators) {
    program_.forEachOperand(user, [&](const Inst& value, size_t position) {
        require(!value.is(Op::Nop), user, "an operand is defined");
        if (value.is(Op::Label))
            return require(isListed(value), user, "a label is one of the function's");
        if (value.block == 0 || fault)
            return;
        require(positions_[value.id] != 0 && isListed(program_[value.block]), user,
                "an operand is in the function");
        if (fault)
            return;
        const uint32_t definedIn = program_.blockIndexOf(value);
        const bool isPhi = user.is(Op::Phi);
        const uint32_t usedIn =
            isPhi ? program_.operand(user, position + 1).block : program_.blockIndexOf(user);
        require(dominators.dominates(definedIn, usedIn) &&
                    (isPhi || positions_[value.id] < positions_[user.id]),
                user, "a definition dominates its uses");
    });
}

void Verifier::checkPhi(const Inst& phi, const Block& block) {
    std::vector<uint32_t> named;
    for (size_t i = 1; i < phi.count; i += 2)
        named.push_back(program_.operand(phi, i).block);
    std::ranges::sort(named);
    require(std::ranges::equal(named, block.predecessors), phi, "a phi names each predecessor once");
}

// Until it is resolved, a resource may stand in for one of a kindred type, such as an image of another
// format.
void Verifier::checkTypes(const Inst& inst) {
    const auto agree = [&](const Inst& expected, const Inst& value) {
        require(expected.id == value.type || expected.has(Trait::HoldsResource), inst, "the types agree");
    };
    if (inst.is(Op::Phi)) {
        for (size_t i = 0; i < inst.count; i += 2)
            agree(program_.typeOf(inst), program_.operand(inst, i));
    } else if (inst.is(Op::Select)) {
        agree(program_.typeOf(inst), program_.operand(inst, 1));
        agree(program_.typeOf(inst), program_.operand(inst, 2));
    } else if (inst.is(Op::Load) || inst.is(Op::Store)) {
        const Inst& pointer = program_.operand(inst, 0);
        if (storageOf(program_, pointer) != spv::StorageClass::Absent)
            agree(pointeeOf(program_, pointer), inst.is(Op::Load) ? inst : program_.operand(inst, 1));
    }
}

void Verifier::check(const Function& function) {
    function_ = &function;
    for (const std::vector<Inst*>* values : {&function.parameters, &function.variables}) {
        for (const Inst* value : *values) {
            require(value->block == function.entry->id, *value, "it belongs to the entry block");
            positions_[value->id] = nextPosition_++;
        }
    }
    for (const Block& block : function.blocks)
        checkLinks(block);
    if (fault)
        return;
    const DominatorTree dominators(function);
    for (const Block& block : function.blocks) {
        for (const Inst& inst : program_.instructionsOf(*block.label)) {
            if (inst.is(Op::Phi))
                checkPhi(inst, block);
            if (!fault)
                checkOperands(inst, dominators);
            if (!fault)
                checkTypes(inst);
        }
    }
}

} // namespace

std::optional<std::string> verify(Program& program) {
    Verifier verifier(program);
    for (const Function& function : program.functions)
        if (function.entry && !verifier.fault)
            verifier.check(function);
    return verifier.fault;
}

} // namespace shale::core::ssa
