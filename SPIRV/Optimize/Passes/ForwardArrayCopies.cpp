// A variable that is set once, to a copy of read-only memory, is read from that memory instead:
//
//     Light lights[64] = scene.lights;  ... lights[i] ...      ->      ... scene.lights[i] ...
//
// This is also what lets a local array of resources be indexed at run time. A copy of a constant becomes an
// initialized private variable, which is set up once rather than at each pass.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Form/Uses.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

// A part of a global variable.
struct Source {
    Inst* variable = nullptr;
    std::vector<Id> indices;
    Traits traits;
};

class CopyForwarder {
public:
    explicit CopyForwarder(Program& program)
        : program_(program), uses_(program), positions_(program.bound()) {}

    bool run(Function& function);

private:
    void appendIndex(Source& source, const Inst& index);
    Source sourceAt(Inst& pointer);
    Source sourceOf(Inst& value, unsigned depth);
    const Inst& typeAt(const Source& source) const;
    Source sourceOfParts(const Inst& construct, unsigned depth);
    bool collectAccesses(const Inst& pointer, bool isWhole);
    Inst& convertLayout(Inst& position, Inst& value, const Inst& type);
    void redirect(Inst& load, Source source);
    bool forward(const Inst& variable, const DominatorTree& dominators);

    Program& program_;
    Uses uses_;
    IdMap<uint32_t> positions_;
    std::vector<Inst*> loads_;
    Inst* store_ = nullptr;
};

// Equal constants get one id, whatever their signs.
void CopyForwarder::appendIndex(Source& source, const Inst& index) {
    const std::optional<uint32_t> value = indexValue(program_, index);
    source.indices.push_back(value ? uintConstant(program_, *value).id : index.id);
}

Source CopyForwarder::sourceAt(Inst& pointer) {
    if (!isAccessChain(pointer))
        return {pointer.is(Op::Variable) ? &pointer : nullptr};
    Source source = sourceAt(program_.operand(pointer, 0));
    for (size_t i = 1; i < pointer.count; ++i)
        appendIndex(source, program_.operand(pointer, i));
    source.traits.add(pointer.traits & Trait::NonUniform);
    return source;
}

const Inst& CopyForwarder::typeAt(const Source& source) const {
    const Inst* type = &pointeeOf(program_, *source.variable);
    for (const Id index : source.indices)
        type = &partType(program_, *type, indexValue(program_, program_.resolve(index)).value_or(0));
    return *type;
}

// A value that changes its layout is put together again from its parts.
Source CopyForwarder::sourceOfParts(const Inst& construct, unsigned depth) {
    Source whole;
    for (uint32_t i = 0; i < construct.count; ++i) {
        Source part = sourceOf(program_.operand(construct, i), depth);
        if (!part.variable || part.indices.empty() ||
            indexValue(program_, program_[part.indices.back()]) != i)
            return {};
        part.indices.pop_back();
        if (i == 0)
            whole = std::move(part);
        else if (part.variable != whole.variable || part.indices != whole.indices)
            return {};
    }
    const bool isAll = whole.variable && typeAt(whole).op == program_.typeOf(construct).op &&
                       partCount(program_, typeAt(whole)) == construct.count;
    return isAll ? whole : Source{};
}

Source CopyForwarder::sourceOf(Inst& value, unsigned depth) {
    constexpr unsigned MostDepth = 16;
    if (depth > MostDepth)
        return {};
    // The handle of a buffer is its address.
    if (program_.typeOf(value).is(Op::TypePointer) && holdsResource(program_, value))
        return sourceAt(value);
    switch (value.op) {
    case Op::Load: {
        // Push constants may be indexed only by what is the same for all invocations.
        const Source source = sourceAt(program_.operand(value, 0));
        const bool isUsable = source.variable && source.variable->has(Trait::ReadOnly) &&
                              storageOf(program_, *source.variable) != spv::StorageClass::PushConstant;
        return isUsable ? source : Source{};
    }
    case Op::CopyLogical: return sourceOf(program_.operand(value, 0), depth + 1);
    case Op::CompositeConstruct: return sourceOfParts(value, depth + 1);
    case Op::CompositeExtract: {
        Source source = sourceOf(program_.operand(value, 0), depth + 1);
        for (const uint32_t index : value.words().subspan(1))
            source.indices.push_back(uintConstant(program_, index).id);
        return source;
    }
    default: return {};
    }
}

bool CopyForwarder::collectAccesses(const Inst& pointer, bool isWhole) {
    return uses_.all(pointer, [&](Inst& user, size_t position) {
        if (user.is(Op::DebugDeclare))
            return true;
        if (position != 0)
            return false;
        if (user.is(Op::Store))
            return isWhole && !std::exchange(store_, &user);
        if (user.is(Op::Load))
            loads_.push_back(&user);
        return user.is(Op::Load) || (isAccessChain(user) && collectAccesses(user, false));
    });
}

Inst& CopyForwarder::convertLayout(Inst& position, Inst& value, const Inst& type) {
    const Inst& given = program_.typeOf(value);
    if (&given == &type || !isAggregate(type))
        return value;
    if (program_.spirvMinor >= 4 && matchLogically(program_, given, type))
        return program_.emit(position, Op::CopyLogical, type.id, {value.id});
    WordList parts;
    for (uint32_t i = 0; i < partCount(program_, type); ++i) {
        Inst& part =
            program_.emit(position, Op::CompositeExtract, partType(program_, given, i).id, {value.id, i});
        parts.push(convertLayout(position, part, partType(program_, type, i)).id);
    }
    return program_.emit(position, Op::CompositeConstruct, type.id, parts);
}

void CopyForwarder::redirect(Inst& load, Source source) {
    const Source local = sourceAt(program_.operand(load, 0));
    source.indices.insert(source.indices.end(), local.indices.begin(), local.indices.end());
    const Inst& type = typeAt(source);
    WordList operands(1, source.variable->id);
    operands.append(source.indices);
    Inst& pointer =
        program_.emit(load, Op::AccessChain,
                      pointerType(program_, storageOf(program_, *source.variable), type).id, operands);
    pointer.traits = source.traits | local.traits;
    if (program_.typeOf(load).is(Op::TypePointer) && holdsResource(program_, load))
        return program_.replace(load, pointer);
    program_.replace(load, convertLayout(load, program_.emit(load, Op::Load, type.id, {pointer.id}),
                                         program_.typeOf(load)));
}

bool CopyForwarder::forward(const Inst& variable, const DominatorTree& dominators) {
    loads_.clear();
    store_ = nullptr;
    if (!collectAccesses(variable, true) || !store_ || loads_.empty())
        return false;
    const auto followsStore = [&](const Inst* load) {
        return dominators.dominates(program_.blockIndexOf(*store_), program_.blockIndexOf(*load)) &&
               positions_[load->id] > positions_[store_->id];
    };
    if (!std::ranges::all_of(loads_, followsStore))
        return false;
    Inst& value = program_.operand(*store_, 1);
    Source source = sourceOf(value, 0);
    if (isConstant(value)) {
        constexpr auto Storage = spv::StorageClass::Private;
        source.variable =
            &program_.addGlobal(Op::Variable, pointerType(program_, Storage, program_.typeOf(value)).id,
                                {word(Storage), value.id});
        source.variable->traits = variable.traits | Trait::ReadOnly;
        source.variable->annotations = variable.annotations;
    }
    // Buffers' handles can be taken only one at a time.
    const auto loadsHandles = [&](const Inst* load) {
        return isAggregate(program_.typeOf(*load)) && holdsResource(program_, *load);
    };
    if (!source.variable ||
        (!source.variable->has(Trait::ReadOnly) && std::ranges::any_of(loads_, loadsHandles)))
        return false;
    // Any index may choose among copies of blocks, but among their descriptors only a uniform or marked one.
    if (source.indices.empty() && isDescriptorArray(program_, *source.variable) &&
        !holdsResource(program_, value))
        return false;
    for (Inst* load : loads_)
        redirect(*load, source);
    return true;
}

bool CopyForwarder::run(Function& function) {
    if (function.variables.empty())
        return false;
    uses_.collectLocalPointers(function);
    uint32_t position = 0;
    program_.forEachInstruction(function, [&](const Inst& inst) { positions_[inst.id] = ++position; });
    const DominatorTree dominators(function);
    // A copy of a copy is found once the first has been forwarded.
    constexpr int MostLinks = 8;
    bool hasChanged = false;
    for (int link = 0; link < MostLinks; ++link) {
        bool hasMore = false;
        for (const Inst* variable : function.variables)
            hasMore |= forward(*variable, dominators);
        if (!hasMore)
            break;
        hasChanged = true;
    }
    return hasChanged;
}

} // namespace

bool forwardArrayCopies(Program& program) {
    CopyForwarder forwarder(program);
    bool hasChanged = false;
    for (Function& function : program.functions)
        hasChanged |= forwarder.run(function);
    return hasChanged;
}

} // namespace shale::core::ssa
