// Questions about types and pointers.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"
#include "glslang/Scalar/Scalar.h"

#include <optional>

namespace shale::core::ssa {

// Sets the traits that follow from a new type's operands.
void deriveTypeTraits(const Program& program, Inst& type);

inline bool isAggregate(const Inst& type) {
    return type.is(Op::TypeStruct) || type.is(Op::TypeArray);
}
inline bool isScalarOrVector(const Inst& type) {
    return type.is(Op::TypeFloat) || type.is(Op::TypeInt) || type.is(Op::TypeBool) || type.is(Op::TypeVector);
}
// Of a vector; 1 for any other type.
inline uint32_t componentCount(const Inst& type) {
    return type.is(Op::TypeVector) ? type.operands[1] : 1;
}

// Of a scalar, vector or matrix. None for other types, and for floats that are not IEEE's.
Scalar scalarOf(const Program& program, const Inst& type);
// The members, elements, columns or components; 0 if there is no fixed number of them.
uint32_t partCount(const Program& program, const Inst& type);
Inst& partType(const Program& program, const Inst& type, uint32_t index);
// Whether two types differ only in their layouts, as OpCopyLogical asks.
bool matchLogically(const Program& program, const Inst& left, const Inst& right);

Inst& uintType(Program& program);
Inst& pointerType(Program& program, spv::StorageClass storage, const Inst& pointee);

inline bool isAccessChain(const Inst& inst) {
    return inst.is(Op::AccessChain) || inst.is(Op::InBoundsAccessChain);
}
// Absent for a value that is no typed pointer.
inline spv::StorageClass storageOf(const Program& program, const Inst& pointer) {
    const Inst& type = program.typeOf(pointer);
    return type.is(Op::TypePointer) ? static_cast<spv::StorageClass>(type.operands[0])
                                    : spv::StorageClass::Absent;
}
inline Inst& pointeeOf(const Program& program, const Inst& pointer) {
    return program.operand(program.typeOf(pointer), 1);
}
// What a pointer leads into: a variable, a parameter, or any instruction but an access chain.
Inst& rootOf(const Program& program, Inst& pointer);
// Emits the access chain to what an OpCompositeExtract takes from the value at `pointer`.
Inst& pointerToPart(Program& program, Inst& position, Inst& pointer, const Inst& extract);
// Whether anyone else may write what the pointer leads to, between two reads by this invocation.
bool isVolatile(const Program& program, Inst& pointer);
// Behind a handle that is not yet resolved there may be a coherent buffer too.
bool mayBeVolatile(const Program& program, Inst& pointer);

inline bool isLocalVariable(const Inst& inst) {
    return inst.is(Op::Variable) && inst.block != 0;
}
inline bool holdsResource(const Program& program, const Inst& value) {
    return program.typeOf(value).has(Trait::HoldsResource);
}
// Whether it is a global variable that is an array of images, samplers or buffers.
bool isDescriptorArray(const Program& program, const Inst& pointer);
// Whether it points to a local or private variable that holds a resource, which Vulkan forbids.
bool pointsToHeldResource(const Program& program, const Inst& pointer);

// The operands of a decoration of the target itself, after the decoration's name.
std::optional<Words> findDecoration(const Program& program, const Inst& target, spv::Decoration decoration);

} // namespace shale::core::ssa
