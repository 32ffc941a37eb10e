// Vulkan lets a shader use a resource only straight from its descriptor. Promotion gets it there in most
// cases. These two passes deal with what it cannot see, and with the choices that it leaves behind:
//
//     Texture2D t;  if (c) t = layers[1]; else t = layers[i];      ->      t = layers[c ? 1 : i]
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

namespace shale::core::ssa {
namespace {

// Promotion takes a variable apart by member, so a choice between whole structs is sent through one.
void sendThroughVariable(Program& program, Function& function, Inst& phi) {
    const Inst& variable = program.addVariable(function, program.typeOf(phi));
    for (size_t i = 0; i < phi.count; i += 2)
        program.emit(program.endOf(program.operand(phi, i + 1)), Op::Store, 0,
                     {variable.id, phi.operands[i]});
    program.replace(
        phi, program.emit(firstAfterPhis(program, program[phi.block]), Op::Load, phi.type, {variable.id}));
}

Inst& selectByPart(Program& program, Inst& select, const Inst& type, Id ifTrue, Id ifFalse) {
    WordList parts;
    for (uint32_t i = 0; isAggregate(type) && type.has(Trait::HoldsResource) && i < partCount(program, type);
         ++i) {
        const Inst& part = partType(program, type, i);
        const Id first = program.emit(select, Op::CompositeExtract, part.id, {ifTrue, i}).id;
        const Id second = program.emit(select, Op::CompositeExtract, part.id, {ifFalse, i}).id;
        parts.push(selectByPart(program, select, part, first, second).id);
    }
    if (parts.empty())
        return program.emit(select, Op::Select, type.id, {select.operands[0], ifTrue, ifFalse});
    return program.emit(select, Op::CompositeConstruct, type.id, parts);
}

bool isChoice(const Program& program, const Inst& inst) {
    return (inst.is(Op::Phi) || inst.is(Op::Select)) && holdsResource(program, inst);
}

template <class Visit>
void forEachAlternative(const Program& program, const Inst& choice, Visit&& visit) {
    for (size_t i = choice.is(Op::Phi) ? 0 : 1; i < choice.count; i += choice.is(Op::Phi) ? 2 : 1)
        visit(program.operand(choice, i), i);
}

// Choices that feed each other, as they do around a loop, are resolved together.
class ChoiceWeb {
public:
    explicit ChoiceWeb(Program& program) : program_(program), indexFor_(program.bound()) {}

    // False unless all alternatives are one descriptor, or elements of one array of them.
    bool resolve(Inst& choice);

private:
    bool admit(Inst& alternative);
    Id indexOf(Inst& alternative);
    void makeIndexChoices();

    Program& program_;
    IdMap<Id> indexFor_;
    std::vector<Inst*> choices_;
    Inst* variable_ = nullptr;
    Inst* example_ = nullptr; // One alternative's pointer.
    bool isLoaded_ = false;   // A buffer's handle is the pointer itself.
    Traits traits_;
};

bool ChoiceWeb::admit(Inst& alternative) {
    if (alternative.is(Op::Undef) || alternative.has(Trait::Marked))
        return true;
    if (isChoice(program_, alternative)) {
        alternative.traits.add(Trait::Marked);
        choices_.push_back(&alternative);
        return true;
    }
    isLoaded_ = alternative.is(Op::Load);
    example_ = isLoaded_ ? &program_.operand(alternative, 0) : &alternative;
    Inst& variable =
        isAccessChain(*example_) && example_->count == 2 ? program_.operand(*example_, 0) : *example_;
    traits_.add((alternative.traits | example_->traits) & Trait::NonUniform);
    const Inst* earlier = std::exchange(variable_, &variable);
    return variable.is(Op::Variable) && variable.block == 0 && !pointsToHeldResource(program_, variable) &&
           (!earlier || earlier == &variable);
}

Id ChoiceWeb::indexOf(Inst& alternative) {
    const Inst& uint = uintType(program_);
    if (alternative.is(Op::Undef))
        return uintConstant(program_, 0).id;
    if (indexFor_[alternative.id] != 0)
        return indexFor_[alternative.id];
    const Inst& index = program_.operand(isLoaded_ ? program_.operand(alternative, 0) : alternative, 1);
    const Op conversion = program_.typeOf(index).operands[0] == 32 ? Op::Bitcast : Op::UConvert;
    return index.type == uint.id ? index.id : program_.emit(alternative, conversion, uint.id, {index.id}).id;
}

void ChoiceWeb::makeIndexChoices() {
    for (Inst* choice : choices_)
        indexFor_[choice->id] =
            program_.emit(*choice, choice->op, uintType(program_).id, Words(choice->words())).id;
    for (const Inst* choice : choices_) {
        Inst& index = program_[indexFor_[choice->id]];
        forEachAlternative(program_, *choice, [&](Inst& alternative, size_t position) {
            index.operands[position] = indexOf(alternative);
        });
    }
}

bool ChoiceWeb::resolve(Inst& first) {
    choices_.clear();
    variable_ = nullptr;
    traits_ = {};
    bool isUniform = admit(first);
    for (size_t i = 0; i < choices_.size() && isUniform; ++i)
        forEachAlternative(program_, *choices_[i],
                           [&](Inst& alternative, size_t) { isUniform &= admit(alternative); });
    for (Inst* choice : choices_)
        choice->traits.remove(Trait::Marked);
    if (!isUniform || !variable_)
        return false;
    if (example_ != variable_)
        makeIndexChoices();
    for (Inst* choice : choices_) {
        Inst& position = choice->is(Op::Phi) ? firstAfterPhis(program_, program_[choice->block]) : *choice;
        Inst* value = variable_;
        if (example_ != variable_) {
            value = &program_.emit(position, Op::AccessChain, example_->type,
                                   {variable_->id, indexFor_[choice->id]});
            value->traits = traits_;
        }
        if (isLoaded_)
            value = &program_.emit(position, Op::Load, pointeeOf(program_, *value).id, {value->id});
        program_.replace(*choice, *value);
    }
    return true;
}

} // namespace

// An atomic on a texel takes a pointer to the image. Until the image is known it is given the image itself,
// so that the variable that holds it is only ever loaded and stored.
void exposeHeldResources(Program& program) {
    for (Function& function : program.functions) {
        program.forEachInstruction(function, [&](Inst& inst) {
            if (inst.is(Op::ImageTexelPointer)) {
                if (const Inst& pointer = program.operand(inst, 0); pointsToHeldResource(program, pointer))
                    inst.operands[0] =
                        program.emit(inst, Op::Load, pointeeOf(program, pointer).id, {pointer.id}).id;
            } else if (isChoice(program, inst) && isAggregate(program.typeOf(inst))) {
                if (inst.is(Op::Phi))
                    sendThroughVariable(program, function, inst);
                else
                    program.replace(inst, selectByPart(program, inst, program.typeOf(inst), inst.operands[1],
                                                       inst.operands[2]));
            }
        });
    }
}

bool resolveResources(Program& program) {
    SmallVector<Inst*, 16> choices;
    SmallVector<Inst*, 16> texelPointers;
    for (const Function& function : program.functions) {
        program.forEachInstruction(function, [&](Inst& inst) {
            if (isChoice(program, inst))
                choices.push(&inst);
            else if (inst.is(Op::ImageTexelPointer) && holdsResource(program, program.operand(inst, 0)))
                texelPointers.push(&inst);
        });
    }
    if (!choices.empty()) {
        // One that fails is an error, so there is no need to go on.
        ChoiceWeb web(program);
        for (Inst* choice : choices)
            if (!choice->is(Op::Replaced) && !web.resolve(*choice))
                break;
    }
    for (Inst* texelPointer : texelPointers)
        if (const Inst& image = program.operand(*texelPointer, 0); image.is(Op::Load))
            texelPointer->operands[0] = image.operands[0];
    return !choices.empty() || !texelPointers.empty();
}

} // namespace shale::core::ssa
