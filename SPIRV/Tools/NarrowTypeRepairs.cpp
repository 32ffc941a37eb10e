// One pass over the words before the optimizer, and one after it.
#include "SPIRV/Tools/NarrowTypeRepairs.h"

#include "SPIRV/Tools/Tools.h"
#include "glslang/Support/Spirv.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace shale::core::spirv {
namespace {

// Appends each instruction to the result and shows it to `edit`, which returns whether it stays.
template <class Edit>
std::vector<uint32_t> rewrite(std::span<const uint32_t> words, Edit&& edit) {
    std::vector<uint32_t> result(words.begin(), words.begin() + HeaderWords);
    for (size_t at = HeaderWords; at < words.size(); at += words[at] >> 16) {
        const size_t start = result.size();
        std::ranges::copy(words.subspan(at, words[at] >> 16), std::back_inserter(result));
        if (!edit(static_cast<spv::Op>(words[at] & 0xFFFF), std::span(result).subspan(start), start))
            result.resize(start);
    }
    return result;
}

bool importsStandardSet(spv::Op opcode, std::span<const uint32_t> instruction) {
    constexpr std::string_view Name("GLSL.std.450\0\0\0\0", 16);
    return opcode == spv::Op::ExtInstImport && instruction.size() == 2 + Name.size() / 4 &&
           std::string_view(reinterpret_cast<const char*>(&instruction[2]), Name.size()) == Name;
}

// The optimizer must recognize these to see what they read and write.
bool takesPointer(uint32_t number) {
    using enum spv::GlslStd450;
    const auto which = static_cast<spv::GlslStd450>(number);
    return which == Modf || which == Frexp ||
           (which >= InterpolateAtCentroid && which <= InterpolateAtOffset);
}

} // namespace

std::vector<uint32_t> shieldNarrowInstructions(std::span<const uint32_t> words) {
    const uint32_t secondSet = words[BoundWord];
    std::unordered_set<uint32_t> narrowTypes;
    std::vector<uint32_t> import;
    size_t afterImport = 0;
    bool isNeeded = false;
    std::vector<uint32_t> result = rewrite(words, [&](spv::Op opcode, std::span<uint32_t> instruction,
                                                      size_t start) {
        // Inline SPIR-V can leave out any operand.
        if (instruction.size() < 3)
            return true;
        if (importsStandardSet(opcode, instruction)) {
            import.assign(instruction.begin(), instruction.end());
            afterImport = start + instruction.size();
        } else if (((opcode == spv::Op::TypeInt || opcode == spv::Op::TypeFloat) && instruction[2] < 32) ||
                   (opcode == spv::Op::TypeVector && narrowTypes.contains(instruction[2]))) {
            narrowTypes.insert(instruction[1]);
        } else if (opcode == spv::Op::ExtInst && instruction.size() > 4 &&
                   narrowTypes.contains(instruction[1]) && !import.empty() && instruction[3] == import[1] &&
                   !takesPointer(instruction[4])) {
            instruction[3] = secondSet;
            isNeeded = true;
        }
        return true;
    });
    if (isNeeded) {
        import[1] = result[BoundWord]++;
        result.insert(result.begin() + static_cast<ptrdiff_t>(afterImport), import.begin(), import.end());
    }
    return result;
}

std::vector<uint32_t> repairNarrowTypes(std::span<const uint32_t> words) {
    struct Integer {
        uint8_t unusedBits = 0;
        bool isSigned = false;
    };
    std::unordered_map<uint32_t, Integer> integers;
    uint32_t firstSet = 0;
    uint32_t secondSet = 0;
    return rewrite(words, [&](spv::Op opcode, std::span<uint32_t> instruction, size_t) {
        if (importsStandardSet(opcode, instruction)) {
            (firstSet == 0 ? firstSet : secondSet) = instruction[1];
            return secondSet == 0;
        }
        if (opcode == spv::Op::ExtInst && instruction[3] == secondSet) {
            instruction[3] = firstSet;
        } else if (opcode == spv::Op::TypeInt && (instruction[2] == 8 || instruction[2] == 16)) {
            integers[instruction[1]] = {static_cast<uint8_t>(32 - instruction[2]), instruction[3] != 0};
        } else if (opcode == spv::Op::Constant) {
            const auto [unusedBits, isSigned] = integers[instruction[1]];
            const uint32_t atTop = instruction[3] << unusedBits;
            instruction[3] = isSigned ? static_cast<uint32_t>(static_cast<int32_t>(atTop) >> unusedBits)
                                      : atTop >> unusedBits;
        }
        return true;
    });
}

} // namespace shale::core::spirv
