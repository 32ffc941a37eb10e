// What resources are called in the module. Reflection libraries hand these names to applications, so each
// dialect has those of its own compiler.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// A cbuffer, a tbuffer, or the block of loose uniforms.
void nameBuffer(Checker& checker, Variable& block);
// A block that stands for a struct, as ConstantBuffer<T> does.
void nameBlockVariable(Checker& checker, Variable& variable, const DeclaredType& declared);
// A texture, sampler or buffer, and its counter.
void nameResource(Checker& checker, Variable& variable, const DeclaredType& declared);

} // namespace shale::core::hlsl
