// An array of resources that has been flattened is a variable for each element, so an index that is known
// only at run time cannot choose one. The code branches instead, and each arm makes the access to one
// element:
//
//     layers[i].Load(p)      ->      (i < 1 ? layer0 : layer1).Load(p)      ->      i < 1 ? layer0.Load(p) :
//     ...
//
// An index past the end selects a null resource, which reads as zero and is not written.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// Writes a load from a local array as selections among loads with constant indices.
class ElementSelector {
public:
    ElementSelector(Program& program, Inst& load, size_t& budget)
        : program_(program), load_(load), chain_(program.operand(load, 0)), budget_(budget) {
        path_.append(chain_.words());
    }

    // Null if an array has no fixed length, or the budget has run out.
    Inst* select() { return descend(1, pointeeOf(program_, program_.operand(chain_, 0))); }

private:
    Inst* descend(size_t step, const Inst& type) {
        if (step == chain_.count) {
            const Inst& pointer = program_.emit(load_, Op::AccessChain, chain_.type, path_);
            return &program_.emit(load_, Op::Load, load_.type, {pointer.id});
        }
        if (const std::optional<uint32_t> index = indexValue(program_, program_.operand(chain_, step))) {
            path_[step] = chain_.operands[step];
            return descend(step + 1, partType(program_, type, *index));
        }
        const uint32_t count = partCount(program_, type);
        if (count == 0 || count > budget_)
            return nullptr;
        budget_ -= count;
        return bisect(step, type, 0, count + 1);
    }

    Inst* bisect(size_t step, const Inst& array, uint32_t first, uint32_t end) {
        if (first == partCount(program_, array))
            return &program_.declare(Op::ConstantNull, load_.type);
        if (end - first == 1) {
            path_[step] = uintConstant(program_, first).id;
            return descend(step + 1, partType(program_, array, first));
        }
        const uint32_t middle = first + (end - first) / 2;
        const Inst* low = bisect(step, array, first, middle);
        const Inst* high = low ? bisect(step, array, middle, end) : nullptr;
        if (!high)
            return nullptr;
        const Inst& index = program_.operand(chain_, step);
        const Inst& bound = filledConstant(program_, program_.typeOf(index), middle);
        const Inst& isLow =
            program_.emit(load_, Op::ULessThan, program_.declare(Op::TypeBool, 0).id, {index.id, bound.id});
        return &program_.emit(load_, Op::Select, load_.type, {isLow.id, low->id, high->id});
    }

    Program& program_;
    Inst& load_;
    const Inst& chain_;
    WordList path_;
    size_t& budget_;
};

bool loadsHeldElement(const Program& program, const Inst& inst) {
    if (!inst.is(Op::Load) || !holdsResource(program, inst) || isAggregate(program.typeOf(inst)))
        return false;
    const Inst& chain = program.operand(inst, 0);
    bool isVariable = false;
    for (size_t i = 1; isAccessChain(chain) && i < chain.count; ++i)
        isVariable |= !isConstant(program.operand(chain, i));
    return isVariable && pointsToHeldResource(program, chain);
}

// These lead from a resource to its access, and cannot pass through a phi.
bool isOnTheWay(const Inst& inst) {
    return inst.is(Op::SampledImage) || inst.is(Op::Image) || inst.is(Op::ImageTexelPointer) ||
           isAccessChain(inst);
}

// A selection of resources that the instruction depends on, or null.
const Inst* findSelection(const Program& program, const Inst& user) {
    const Inst* found = nullptr;
    program.forEachOperand(user, [&](const Inst& operand, size_t) {
        if (!found && operand.is(Op::Select) && holdsResource(program, operand))
            found = &operand;
        else if (!found && isOnTheWay(operand))
            found = findSelection(program, operand);
    });
    return found;
}

Inst& copyWith(Program& program, Inst& label, const Inst& original, const Inst& selection,
               const Inst& chosen) {
    Inst& copy = program.clone(original);
    program.forEachOperand(original, [&](const Inst& operand, size_t position) {
        if (&operand == &selection)
            copy.operands[position] = chosen.id;
        else if (isOnTheWay(operand))
            copy.operands[position] = copyWith(program, label, operand, selection, chosen).id;
    });
    program.insert(label, copy);
    return copy;
}

// Adds the copies to `pending`, since they may depend on further selections.
void branchAround(Program& program, Inst& access, const Inst& selection, std::vector<Inst*>& pending) {
    Inst* header = &program.resolve(access.block);
    if (Inst* merge = program.mergeOf(*header); merge && merge->is(Op::LoopMerge)) {
        Inst& body = splitBlock(program, *header, access);
        program.unlink(*merge);
        program.insert(*header, *merge);
        program.emit(*header, Op::Branch, 0, {body.id});
        header = &body;
    }
    const Inst& rest = splitBlock(program, *header, access);
    WordList incoming;
    for (const size_t arm : {1U, 2U}) {
        Inst& label = program.makeLabel();
        if (const Inst& chosen = program.operand(selection, arm); chosen.is(Op::ConstantNull))
            incoming.push(access.type != 0 ? program.declare(Op::ConstantNull, access.type).id : 0);
        else
            incoming.push(pending.emplace_back(&copyWith(program, label, access, selection, chosen))->id);
        program.emit(label, Op::Branch, 0, {rest.id});
        incoming.push(label.id);
    }
    program.emit(*header, Op::SelectionMerge, 0, {rest.id, spv::SelectionControl::None});
    program.emit(*header, Op::BranchConditional, 0,
                 {program.operand(selection, 0).id, incoming[1], incoming[3]});
    if (access.type == 0)
        return program.remove(access);
    Inst& phi = program.emit(access, Op::Phi, access.type, incoming);
    phi.traits = access.traits & Trait::Relaxed;
    program.replace(access, phi);
}

} // namespace

bool selectHeldElements(Program& program, size_t budget) {
    bool hasChanged = false;
    for (const Function& function : program.functions) {
        program.forEachInstruction(function, [&](Inst& load) {
            if (Inst* value = loadsHeldElement(program, load)
                                  ? ElementSelector(program, load, budget).select()
                                  : nullptr) {
                program.replace(load, *value);
                hasChanged = true;
            }
        });
    }
    return hasChanged;
}

void branchOnResources(Program& program, size_t budget) {
    for (Function& function : program.functions) {
        std::vector<Inst*> pending;
        program.forEachInstruction(function, [&](Inst& inst) {
            if (!isOnTheWay(inst) && !holdsResource(program, inst) && !inst.is(Op::DebugValue) &&
                findSelection(program, inst))
                pending.push_back(&inst);
        });
        if (pending.empty())
            continue;
        // The last comes first, so that no instruction is moved to a new block twice.
        while (!pending.empty() && budget != 0) {
            Inst& access = *pending.back();
            pending.pop_back();
            if (const Inst* selection = findSelection(program, access)) {
                branchAround(program, access, *selection, pending);
                --budget;
            }
        }
        analyzeControlFlow(program, function);
    }
}

} // namespace shale::core::ssa
