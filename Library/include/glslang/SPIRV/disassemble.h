// glslang has a disassembly format of its own; Shale gives the standard one.
#pragma once

#include "SpvTools.h"

namespace spv {

inline void Disassemble(std::ostream& out, const std::vector<unsigned>& spirv) {
    glslang::SpirvToolsDisassemble(out, spirv);
}

} // namespace spv
