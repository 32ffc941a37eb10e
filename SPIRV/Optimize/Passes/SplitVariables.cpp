// Scalar replacement of the structs that promotion has had to leave in memory. One member that is indexed at
// run time should not keep the others there, least of all a resource, so each member becomes a variable.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Form/Uses.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// Structs of structs can have exponentially many members.
constexpr size_t MostNewVariables = 1 << 16;
constexpr uint32_t LongestSplitArray = 64;

bool isWorthSplitting(const Program& program, const Inst& variable) {
    const Inst& type = pointeeOf(program, variable);
    const uint32_t parts = partCount(program, type);
    if (type.is(Op::TypeArray))
        return parts != 0 && parts <= LongestSplitArray && type.has(Trait::HoldsResource);
    return type.is(Op::TypeStruct) && parts != 0;
}

class Splitter {
public:
    explicit Splitter(Program& program) : program_(program), uses_(program) {}

    bool run(Function& function);

private:
    bool canSplit(const Inst& variable);
    void split(Function& function, Inst& variable);
    Inst& access(Inst& position, Op op, Id type, Words operands);

    Program& program_;
    Uses uses_;
    size_t made_ = 0;
};

bool Splitter::canSplit(const Inst& variable) {
    const uint32_t parts = partCount(program_, pointeeOf(program_, variable));
    bool isAccessedByPart = pointsToHeldResource(program_, variable);
    return made_ < MostNewVariables && isWorthSplitting(program_, variable) &&
           uses_.all(
               variable,
               [&](const Inst& user, size_t position) {
                   if (isAccessChain(user) && user.count > 1) {
                       isAccessedByPart = true;
                       return indexValue(program_, program_.operand(user, 1)).value_or(parts) < parts;
                   }
                   return user.is(Op::DebugDeclare) ||
                          (position == 0 && (user.is(Op::Load) || user.is(Op::Store)));
               }) &&
           isAccessedByPart;
}

Inst& Splitter::access(Inst& position, Op op, Id type, Words operands) {
    Inst& inst = program_.emit(position, op, type, operands);
    uses_.add(program_[operands[0]], inst, 0);
    return inst;
}

void Splitter::split(Function& function, Inst& variable) {
    const Inst& type = pointeeOf(program_, variable);
    SmallVector<Inst*, 16> parts;
    for (uint32_t i = 0; i < partCount(program_, type); ++i)
        parts.push(&program_.addVariable(function, partType(program_, type, i)));
    made_ += parts.size();
    uses_.forEach(variable, [&](Inst& user, size_t) {
        if (isAccessChain(user)) {
            Inst& part = *parts[*indexValue(program_, program_.operand(user, 1))];
            if (user.count == 2) {
                uses_.forEach(
                    user, [&](const Inst& further, size_t position) { uses_.add(part, further, position); });
                return program_.replace(user, part);
            }
            user.operands[1] = part.id;
            program_.rewrite(user, user.op, Words(user.words().subspan(1)));
            return uses_.add(part, user, 0);
        }
        WordList values;
        for (uint32_t i = 0; i < parts.size() && !user.is(Op::DebugDeclare); ++i) {
            const Id partTypeId = partType(program_, type, i).id;
            if (user.is(Op::Load))
                values.push(access(user, Op::Load, partTypeId, {parts[i]->id}).id);
            else
                access(user, Op::Store, 0,
                       {parts[i]->id,
                        program_.emit(user, Op::CompositeExtract, partTypeId, {user.operands[1], i}).id});
        }
        user.is(Op::Load) ? program_.rewrite(user, Op::CompositeConstruct, values) : program_.remove(user);
    });
    variable.op = Op::Nop;
}

bool Splitter::run(Function& function) {
    if (std::ranges::none_of(function.variables,
                             [this](const Inst* variable) { return isWorthSplitting(program_, *variable); }))
        return false;
    uses_.collectLocalPointers(function);
    // The list grows meanwhile, so members are split in their turn.
    for (size_t i = 0; i < function.variables.size(); ++i)
        if (canSplit(*function.variables[i]))
            split(function, *function.variables[i]);
    return std::erase_if(function.variables, [](const Inst* variable) { return variable->is(Op::Nop); }) != 0;
}

} // namespace

bool splitVariables(Program& program) {
    Splitter splitter(program);
    bool hasChanged = false;
    for (Function& function : program.functions)
        hasChanged |= splitter.run(function);
    return hasChanged;
}

} // namespace shale::core::ssa
