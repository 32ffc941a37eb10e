// Keeps SPIRV-Tools' optimizer from going wrong on 8- and 16-bit types, as versions 2023.1 and 2025.1 do.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace shale::core::spirv {

// Constant propagation loses track of a GLSL.std.450 instruction that it tries and fails to fold, so that
// after `for (...) x = min(x, 2.0hf)` it takes x for unchanged. It does not try those of a second import, and
// this moves the narrow ones there.
std::vector<uint32_t> shieldNarrowInstructions(std::span<const uint32_t> words);

// Merges the imports again, and gives narrow integer constants the high bits that folding leaves out.
std::vector<uint32_t> repairNarrowTypes(std::span<const uint32_t> words);

} // namespace shale::core::spirv
