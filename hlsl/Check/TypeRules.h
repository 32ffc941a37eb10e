// Questions about HLSL's types that need no context: what kind of object one is, what it converts to and at
// what cost, and how it is spelled.
#pragma once

#include "hlsl/Entities.h"

namespace shale::core::hlsl {

// The built-in object type that `type` is, or None.
Family familyOf(const Type* type);
// Whether a type, or the element of an array, is a structured buffer that can have a counter.
bool hasCounter(const Type* type);
bool isRasterizerOrdered(const Type* type);
// The element of a structured buffer, stream or pointer, or the texel of a texture.
const Type* elementOf(const Type* object);
// A struct that the source declared, and that may therefore have members and operators.
bool isUserStruct(const Type* type);
// The scalars and resources that an initializer list has to supply.
uint64_t leafCount(const Type* type);
bool isStream(const Type* type);
// Whether a member at any depth has a packoffset, a vk::offset or a type of inline SPIR-V.
bool hasExplicitLayout(const Struct& record);
// The members and elements at every depth, which is the work of taking a value apart. Saturates.
uint64_t partsInAll(const Type* type);
// How many steps of inheritance lead from one struct to another, or Unset.
int32_t distanceToBase(const Type* derived, const Type* base);
// The coordinates that address a texture, its layer included.
uint32_t coordinateCount(const ImageShape& shape);
// The size and alignment with every scalar aligned to itself, as 'sizeof' and byte-address buffers have it.
uint64_t packedSize(const Type* type);
uint32_t packedAlignment(const Type* type);
// Where a member goes when the one before it ends at `end`.
uint64_t packedOffset(uint64_t end, const Type* member);

// The lower the better, and small enough to be summed over a call's arguments.
using Cost = uint64_t;
inline constexpr Cost NoConversion = UINT64_MAX;
// Costs below this only break ties, between types that the module does not tell apart.
inline constexpr Cost LeastConversion = Cost{1} << 4;
constexpr Cost withoutTieBreaks(Cost cost) {
    return cost - cost % LeastConversion;
}
Cost conversionCost(const Type* from, const Type* to);
// The same where the minimum-precision types are types of their own.
Cost conversionCost(const DeclaredType& from, const DeclaredType& to);
// Of a literal, which is at home in any type of its kind.
Cost literalCost(const Type* from, const DeclaredType& to);
// For types that the module does not tell apart.
Cost tieBreakCost(const DeclaredType& from, const DeclaredType& to);
inline constexpr Cost FlatConversion = Cost{1} << 54;
// For an output, from the parameter to the argument. A derived struct can be bound as its base.
Cost outputCost(const DeclaredType& parameter, const DeclaredType& argument);
bool isTruncation(const Type* from, const Type* to);

// An array with the dimensions of `shape`, or `element` itself if that is no array.
const Type* withElement(TypeTable& types, const Type* shape, const Type* element);

// The usual arithmetic conversions.
Scalar commonScalar(Scalar left, Scalar right);
// Whichever of two primitives' shapes both convert to, cut to the smaller; null if there is none.
const Type* commonShape(TypeTable& types, const Type* left, const Type* right);

void spellType(std::string& out, const Type* type);
std::string spellTemplateId(const Name* name, TemplateArguments arguments);
// The bound that `given` misses, as "at least 2 arguments, not 1".
std::string spellArgumentCount(size_t least, size_t most, size_t given);
uint32_t hashArguments(uint32_t seed, TemplateArguments arguments);
bool areSameArguments(TemplateArguments left, TemplateArguments right);

} // namespace shale::core::hlsl
