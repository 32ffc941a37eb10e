// The capabilities that depend on the stage, which the grammar does not record.
#pragma once

#include "SPIRV/Module/Requirements.h"
#include "glslang/AST/Options.h"

namespace shale::core::spirv {

void requireStage(Requirements& requirements, Stage stage);
void requireBuiltIn(Requirements& requirements, spv::BuiltIn builtIn, Stage stage, bool isArbSpelling);

} // namespace shale::core::spirv
