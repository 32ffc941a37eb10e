// Turns a chosen overload of a built-in function into nodes.
#pragma once

#include "glslang/Builtins/Overloads.h"
#include "glslang/Sema/Sema.h"

namespace shale::core {

// Casts each input in `arguments` to its parameter's type.
void castInputs(Sema& sema, const Signature& signature, std::span<Expr*> arguments);

// For a row with an operator or an instruction. Casts inputs, and outputs of other types on their way back.
Expr* makeBuiltinCall(Sema& sema, SourceLoc loc, const Signature& signature, Arguments arguments);

} // namespace shale::core
