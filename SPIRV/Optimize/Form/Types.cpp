#include "SPIRV/Optimize/Form/Types.h"

#include "SPIRV/Optimize/Form/Constants.h"

namespace shale::core::ssa {
namespace {

bool isStorageOnlyScalar(const Program& program, const Inst& type) {
    using spv::Capability;
    const uint32_t width = type.operands[0];
    if (type.is(Op::TypeFloat))
        return type.count > 1 || (width == 16 && !program.hasCapability(Capability::Float16));
    return width < 32 && !program.hasCapability(width == 8 ? Capability::Int8 : Capability::Int16);
}

// HLSL's handle to a buffer is a pointer to its block.
bool isBufferHandle(const Program& program, const Inst& pointer) {
    const auto storage = static_cast<spv::StorageClass>(pointer.operands[0]);
    return (storage == spv::StorageClass::Uniform || storage == spv::StorageClass::StorageBuffer) &&
           program.operand(pointer, 1).traits.hasAny({Trait::Block, Trait::BufferBlock});
}

} // namespace

void deriveTypeTraits(const Program& program, Inst& type) {
    constexpr Traits OfParts{Trait::Volatile, Trait::HoldsResource, Trait::HoldsQuery, Trait::StorageOnly};
    switch (type.op) {
    case Op::TypeInt:
    case Op::TypeFloat: return type.traits.set(Trait::StorageOnly, isStorageOnlyScalar(program, type));
    case Op::TypeImage:
    case Op::TypeSampler:
    case Op::TypeSampledImage:
    case Op::TypeAccelerationStructureKHR:
    case Op::TypeTensorARM: return type.traits.add(Trait::HoldsResource);
    case Op::TypeRayQueryKHR: return type.traits.add(Trait::HoldsQuery);
    case Op::TypePointer: return type.traits.set(Trait::HoldsResource, isBufferHandle(program, type));
    case Op::TypeVector:
    case Op::TypeMatrix:
    case Op::TypeArray:
    case Op::TypeRuntimeArray:
        return type.traits.add(program.operand(type, 0).traits &
                               (OfParts | Trait::Block | Trait::BufferBlock));
    case Op::TypeStruct:
        return program.forEachOperand(
            type, [&](const Inst& member, size_t) { type.traits.add(member.traits & OfParts); });
    default: return;
    }
}

Scalar scalarOf(const Program& program, const Inst& type) {
    switch (type.op) {
    case Op::TypeBool: return Scalar::Bool;
    case Op::TypeInt: return integerScalar(type.operands[0], type.operands[1] != 0);
    case Op::TypeFloat:
        if (type.count > 1)
            return Scalar::None;
        if (type.operands[0] == 32)
            return Scalar::Float;
        return type.operands[0] == 64 ? Scalar::Double : Scalar::Half;
    case Op::TypeVector:
    case Op::TypeMatrix: return scalarOf(program, program.operand(type, 0));
    default: return Scalar::None;
    }
}

uint32_t partCount(const Program& program, const Inst& type) {
    switch (type.op) {
    case Op::TypeStruct: return type.count;
    case Op::TypeVector:
    case Op::TypeMatrix: return type.operands[1];
    case Op::TypeArray: return indexValue(program, program.operand(type, 1)).value_or(0);
    default: return 0;
    }
}

Inst& partType(const Program& program, const Inst& type, uint32_t index) {
    return program.operand(type, type.is(Op::TypeStruct) ? index : 0);
}

bool matchLogically(const Program& program, const Inst& left, const Inst& right) {
    if (&left == &right)
        return true;
    if (left.op != right.op || !isAggregate(left) || left.count != right.count)
        return false;
    if (left.is(Op::TypeArray))
        return left.operands[1] == right.operands[1] &&
               matchLogically(program, program.operand(left, 0), program.operand(right, 0));
    for (size_t i = 0; i < left.count; ++i)
        if (!matchLogically(program, program.operand(left, i), program.operand(right, i)))
            return false;
    return true;
}

Inst& uintType(Program& program) {
    return program.declare(Op::TypeInt, 0, {32, 0});
}

Inst& pointerType(Program& program, spv::StorageClass storage, const Inst& pointee) {
    return program.declare(Op::TypePointer, 0, {word(storage), pointee.id});
}

Inst& rootOf(const Program& program, Inst& pointer) {
    Inst* root = &pointer;
    while (isAccessChain(*root))
        root = &program.operand(*root, 0);
    return *root;
}

bool isVolatile(const Program& program, Inst& pointer) {
    const Inst& root = rootOf(program, pointer);
    return root.has(Trait::Volatile) ||
           (program.typeOf(root).is(Op::TypePointer) && pointeeOf(program, root).has(Trait::Volatile));
}

bool mayBeVolatile(const Program& program, Inst& pointer) {
    using enum spv::StorageClass;
    const spv::StorageClass storage = storageOf(program, pointer);
    const bool isTraced = rootOf(program, pointer).is(Op::Variable) || storage == Function ||
                          storage == Private || storage == PhysicalStorageBuffer;
    return !isTraced || isVolatile(program, pointer);
}

Inst& pointerToPart(Program& program, Inst& position, Inst& pointer, const Inst& extract) {
    WordList operands(1, pointer.id);
    for (const uint32_t index : extract.words().subspan(1))
        operands.push(uintConstant(program, index).id);
    Inst& chain =
        program.emit(position, Op::AccessChain,
                     pointerType(program, storageOf(program, pointer), program.typeOf(extract)).id, operands);
    chain.traits = pointer.traits & Trait::NonUniform;
    return chain;
}

bool isDescriptorArray(const Program& program, const Inst& pointer) {
    using enum spv::StorageClass;
    const spv::StorageClass storage = storageOf(program, pointer);
    if (!pointer.is(Op::Variable) ||
        (storage != UniformConstant && storage != Uniform && storage != StorageBuffer))
        return false;
    const Inst& type = pointeeOf(program, pointer);
    return (type.is(Op::TypeArray) || type.is(Op::TypeRuntimeArray)) &&
           type.traits.hasAny({Trait::HoldsResource, Trait::Block, Trait::BufferBlock});
}

bool pointsToHeldResource(const Program& program, const Inst& pointer) {
    const spv::StorageClass storage = storageOf(program, pointer);
    return (storage == spv::StorageClass::Function || storage == spv::StorageClass::Private) &&
           pointeeOf(program, pointer).has(Trait::HoldsResource);
}

std::optional<Words> findDecoration(const Program& program, const Inst& target, spv::Decoration decoration) {
    for (Id id = target.annotations; id != 0; id = program[id].next)
        if (program[id].is(Op::Decorate) && program[id].operands[0] == word(decoration))
            return Words(program[id].words().subspan(1));
    return std::nullopt;
}

} // namespace shale::core::ssa
