// Traces each component of a vector back through constructions, insertions, shuffles and extractions, and
// then makes the vector in one step if it can. The steps between are usually dead afterwards:
//
//     v.x = a.z;  v.y = a.w;  v.z = 0;          ->      v = OpVectorShuffle a (0, 0, 0)  2 3 6
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Simplify/Rules.h"

#include <algorithm>
#include <array>

namespace shale::core::ssa {
namespace {

constexpr uint32_t MostLanes = 4;

// Where one component can be had: as a scalar, in a vector, or both. With neither it is undefined.
struct Lane {
    Inst* scalar = nullptr;
    Inst* vector = nullptr;
    uint32_t index = 0;

    bool isDefined() const { return scalar || vector; }
    bool isKnown() const { return scalar && isConstant(*scalar); }
};

bool isShortVector(const Inst& type) {
    return type.is(Op::TypeVector) && type.operands[1] <= MostLanes;
}

bool isMadeOfShortVectors(const Program& program, const Inst& inst) {
    bool isShort = true;
    program.forEachOperand(inst, [&](const Inst& operand, size_t) {
        const Inst& type = program.typeOf(operand);
        isShort &= isShortVector(type) || type.id == program.typeOf(inst).operands[0];
    });
    return isShort;
}

// One step back from a component of an instruction that puts a vector together.
Lane laneWithin(const Program& program, const Inst& inst, uint32_t index) {
    if (inst.is(Op::CompositeInsert))
        return inst.operands[2] == index ? Lane{&program.operand(inst, 0)}
                                         : Lane{nullptr, &program.operand(inst, 1), index};
    const bool isShuffle = inst.is(Op::VectorShuffle);
    index = isShuffle ? inst.operands[2 + index] : index;
    for (size_t i = 0; i < (isShuffle ? 2U : inst.count); ++i) {
        Inst& piece = program.operand(inst, i);
        const Inst& type = program.typeOf(piece);
        if (index < componentCount(type))
            return type.is(Op::TypeVector) ? Lane{nullptr, &piece, index} : Lane{&piece};
        index -= componentCount(type);
    }
    return {};
}

bool assemblesVector(const Program& program, const Inst& inst) {
    return (isTransparent(inst, Op::CompositeConstruct) || isTransparent(inst, Op::CompositeInsert) ||
            isTransparent(inst, Op::VectorShuffle)) &&
           isMadeOfShortVectors(program, inst);
}

class VectorRebuilder {
public:
    VectorRebuilder(Rewriter& rewriter, Inst& inst)
        : rewriter_(rewriter), program_(rewriter.program), inst_(inst), type_(program_.typeOf(inst)),
          lanes_(storage_.data(), type_.operands[1]) {}

    Inst* run();

private:
    Lane trace(uint32_t index);
    Inst& constantOfKnownLanes();
    Inst* asShuffle();
    Inst* asConstruct();
    Inst* become(Op op, Words operands);

    Rewriter& rewriter_;
    Program& program_;
    Inst& inst_;
    const Inst& type_;
    std::array<Lane, MostLanes> storage_;
    std::span<Lane> lanes_;
    bool skipsSteps_ = false; // Otherwise another form would save nothing.
};

Lane VectorRebuilder::trace(uint32_t index) {
    constexpr int MostSteps = 6;
    Lane lane = laneWithin(program_, inst_, index);
    for (int step = 0; step < MostSteps && lane.vector && assemblesVector(program_, *lane.vector); ++step) {
        lane = laneWithin(program_, *lane.vector, lane.index);
        skipsSteps_ = true;
    }
    if (lane.vector && (isConstant(*lane.vector) || lane.vector->is(Op::Undef)))
        lane = {&partOfConstant(program_, *lane.vector, lane.index)};
    if (lane.scalar && lane.scalar->is(Op::Undef))
        return {};
    if (lane.scalar && isTransparent(*lane.scalar, Op::CompositeExtract) && lane.scalar->count == 2) {
        if (Inst& source = program_.operand(*lane.scalar, 0); isShortVector(program_.typeOf(source))) {
            lane = {lane.scalar, &source, lane.scalar->operands[1]};
            skipsSteps_ = true;
        }
    }
    return lane;
}

Inst& VectorRebuilder::constantOfKnownLanes() {
    WordList parts;
    for (const Lane& lane : lanes_)
        parts.push(lane.isKnown() ? lane.scalar->id
                                  : filledConstant(program_, program_.operand(type_, 0), 0).id);
    return program_.declare(Op::ConstantComposite, type_.id, parts);
}

Inst* VectorRebuilder::become(Op op, Words operands) {
    return inst_.is(op) && std::ranges::equal(inst_.words(), operands)
               ? nullptr
               : rewriter_.rewrite(inst_, op, operands);
}

// Returns null, and leaves the instruction, if the lanes lie in more than two vectors.
Inst* VectorRebuilder::asShuffle() {
    std::array<Inst*, 2> sources{};
    bool isIdentity = true;
    bool hasConstants = false;
    for (uint32_t i = 0; i < lanes_.size(); ++i) {
        const Lane& lane = lanes_[i];
        hasConstants |= lane.isKnown();
        if (!lane.isDefined() || lane.isKnown())
            continue;
        Inst*& source = sources[!sources[0] || sources[0] == lane.vector ? 0 : 1];
        if (!lane.vector || (source && source != lane.vector))
            return nullptr;
        source = lane.vector;
        isIdentity &= lane.index == i;
    }
    if (!sources[1] && !hasConstants && isIdentity && sources[0]->type == inst_.type)
        return sources[0];
    if (!skipsSteps_ || (sources[1] && hasConstants))
        return nullptr;
    if (!sources[1])
        sources[1] = hasConstants ? &constantOfKnownLanes() : sources[0];
    const uint32_t second = componentCount(program_.typeOf(*sources[0]));
    WordList operands;
    operands.append(Words{sources[0]->id, sources[1]->id});
    for (uint32_t i = 0; i < lanes_.size(); ++i) {
        const Lane& lane = lanes_[i];
        if (lane.isKnown())
            operands.push(second + i);
        else
            operands.push(lane.index + (lane.isDefined() && lane.vector != sources[0] ? second : 0));
    }
    return become(Op::VectorShuffle, operands);
}

// From scalars and whole vectors.
Inst* VectorRebuilder::asConstruct() {
    WordList pieces;
    for (size_t i = 0; i < lanes_.size();) {
        const Lane& lane = lanes_[i];
        const size_t length = lane.vector ? componentCount(program_.typeOf(*lane.vector)) : 0;
        bool isWhole = length != 0 && i + length <= lanes_.size();
        for (size_t k = 0; isWhole && k < length; ++k)
            isWhole = lanes_[i + k].vector == lane.vector && lanes_[i + k].index == k;
        if (!isWhole && lane.vector && !lane.scalar)
            return nullptr;
        if (isWhole)
            pieces.push(lane.vector->id);
        else
            pieces.push(lane.scalar ? lane.scalar->id : undefined(program_, type_.operands[0]).id);
        i += isWhole ? length : 1;
    }
    return pieces.size() > 1 ? become(Op::CompositeConstruct, pieces) : nullptr;
}

Inst* VectorRebuilder::run() {
    for (uint32_t i = 0; i < lanes_.size(); ++i)
        lanes_[i] = trace(i);
    if (std::ranges::none_of(lanes_, &Lane::isDefined))
        return &undefined(program_, type_.id);
    if (std::ranges::all_of(lanes_, [](const Lane& lane) { return lane.isKnown() || !lane.isDefined(); }))
        return &constantOfKnownLanes();
    if (Inst* shuffled = asShuffle())
        return shuffled;
    return skipsSteps_ ? asConstruct() : nullptr;
}

} // namespace

Inst* simplifyVector(Rewriter& rewriter, Inst& inst) {
    const Program& program = rewriter.program;
    if (inst.is(Op::VectorInsertDynamic)) {
        const uint32_t index = indexValue(program, program.operand(inst, 2)).value_or(UINT32_MAX);
        const bool isInRange = index < partCount(program, program.typeOf(inst));
        return isInRange
                   ? rewriter.rewrite(inst, Op::CompositeInsert, {inst.operands[1], inst.operands[0], index})
                   : nullptr;
    }
    const bool applies = isShortVector(program.typeOf(inst)) && isMadeOfShortVectors(program, inst);
    return applies ? VectorRebuilder(rewriter, inst).run() : nullptr;
}

} // namespace shale::core::ssa
