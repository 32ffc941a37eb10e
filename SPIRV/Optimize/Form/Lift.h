// From words to the SSA form and back.
#pragma once

#include "SPIRV/Optimize/Form/Program.h"

#include <optional>
#include <string>

namespace shale::core::ssa {

// The words are a structured module, as the builder writes them, and may hold the notes of Notes.h.
void lift(std::vector<uint32_t> words, Program& program);

// Numbers the ids afresh. The program cannot be used afterwards.
std::vector<uint32_t> lower(Program& program);

// The first rule of the form that the program breaks.
std::optional<std::string> verify(Program& program);

} // namespace shale::core::ssa
