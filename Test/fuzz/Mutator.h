// Small edits of a GLSL or HLSL program that nearly always keep it well typed, so that fuzzing reaches the
// emitter and the optimizer. Mutating bytes rarely gets past the parser.
#pragma once

#include <random>
#include <string>

namespace shale::test {

// Makes one edit. The text comes back unchanged if the edit that was drawn has no place in it.
std::string mutateProgram(std::string_view text, std::minstd_rand& random);

} // namespace shale::test
