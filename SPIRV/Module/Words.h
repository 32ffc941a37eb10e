// The encoding of SPIR-V as words, for whatever writes or reads them.
#pragma once

#include "glslang/Support/SmallVector.h"
#include "glslang/Support/Spirv.h"

#include <initializer_list>
#include <string_view>
#include <vector>

namespace shale::core::spirv {

using Id = uint32_t;

inline constexpr uint32_t MagicNumber = 0x07230203;
// The header is the magic number, the version, the generator, the bound of the ids and a zero.
inline constexpr size_t HeaderWords = 5;
inline constexpr size_t VersionWord = 1;
inline constexpr size_t BoundWord = 3;

// The operands of one instruction, while they are being gathered.
using WordList = SmallVector<uint32_t, 16>;

// Operand words, from a braced list or any contiguous range. For parameters only: it owns nothing.
// One that no longer fits in registers is passed by reference, because copying it on the stack stalls.
struct Words : std::span<const uint32_t> {
    using span::span;
    Words(std::span<const uint32_t> words) : span(words) {}
    Words(std::initializer_list<uint32_t> words) : span(words.begin(), words.size()) {}
};

template <class Enum>
constexpr uint32_t word(Enum value) {
    return static_cast<uint32_t>(value);
}

constexpr uint32_t firstWord(spv::Op opcode, size_t wordCount) {
    return static_cast<uint32_t>(wordCount) << 16 | word(opcode);
}

// Returns the end of the copy. Operand lists are too short for memcpy to pay.
inline uint32_t* copyWords(Words words, uint32_t* out) {
    for (const uint32_t word : words)
        *out++ = word;
    return out;
}

void appendString(std::vector<uint32_t>& words, std::string_view text);

} // namespace shale::core::spirv
