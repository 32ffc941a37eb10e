// Disassembly through the SPIRV-Tools that Shale was built with.
#pragma once

#include "GlslangToSpv.h"

#include <ostream>

namespace glslang {

// Writes the reason, as a comment, if the module cannot be disassembled.
GLSLANG_EXPORT void SpirvToolsDisassemble(std::ostream& out, const std::vector<unsigned>& spirv);

// The environment (a spv_target_env) is not needed: the newest is always used.
template <class Environment>
void SpirvToolsDisassemble(std::ostream& out, const std::vector<unsigned>& spirv, Environment) {
    SpirvToolsDisassemble(out, spirv);
}

} // namespace glslang
