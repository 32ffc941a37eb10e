// The types that HLSL has names or templates for.
#pragma once

#include "glslang/Sema/Sema.h"
#include "hlsl/Entities.h"

namespace shale::core::hlsl {

struct Checker;

// An instance of a built-in template, which is made once.
struct BuiltInType {
    Family family;
    TemplateArguments arguments;
    uint8_t variant;
    const Type* type;
};

// Each gives null if `name` is no built-in type of its kind.
DeclaredType findNumericType(Checker& checker, Name* name);
const ObjectType* findObjectTypeRow(Checker& checker, Name* name);
DeclaredType checkObjectType(Checker& checker, const ObjectType& row, const NameRef& name, MatrixOrder order);
// Gives vk::ext_type<N> the meaning that a vk::ext_type_def has for it.
void defineNumberedType(Checker& checker, const KnownAttribute& definition);
// A writable buffer of those scalars, as another view of any buffer.
const Type* integerBuffer(Checker& checker, Scalar scalar, SourceLoc loc);
const Type* counterType(Checker& checker);
const Type* pointerTo(Checker& checker, const DeclaredType& target, uint32_t alignment);
void finishPointersTo(Checker& checker, const StructInfo& target);
const Type* builtInStruct(Checker& checker, Family family, Name* name, TemplateArguments arguments = {},
                          uint8_t variant = 0);
const Type* checkArray(Checker& checker, const Type* element, Expr* size, SourceLoc loc);
Packing packingFor(const Checker& checker, Storage storage);
// The template arguments that `type` would be written with.
std::vector<TemplateArgument> argumentsOf(Checker& checker, const DeclaredType& declared);

} // namespace shale::core::hlsl
