// The bridge to SPIRV-Tools, which validates, assembles and disassembles, and on request optimizes.
#pragma once

#include "SPIRV/Module/Words.h"
#include "glslang/Support/Target.h"

#include <optional>
#include <string>
#include <vector>

namespace shale::core::spirv {

struct ToolFailure {
    enum class Cause : uint8_t {
        Rejected,
        TooOld,  // The module holds something that the linked SPIRV-Tools does not know.
        Missing, // Shale was built with ENABLE_OPT=OFF.
    };

    Cause cause = Cause::Rejected;
    std::string message;
    size_t textOffset = 0; // Where assembling stopped.
};

// Nothing means success.
using ToolOutcome = std::optional<ToolFailure>;

enum class Passes : uint8_t { Legalization, Performance, Size, Listed };

// As "v2023.1"; empty without SPIRV-Tools.
std::string_view toolsVersion();

// Leaves the words as they were if it fails. `flags` are spirv-opt's, for Passes::Listed.
ToolOutcome transform(std::vector<uint32_t>& words, const Target& target, Passes passes,
                      bool preservesBindings, const std::vector<std::string>& flags = {});
// Allows every block layout that a Vulkan feature can allow.
ToolOutcome validate(std::span<const uint32_t> words, const Target& target);

struct DisassemblyStyle {
    bool usesColour = false;
    bool showsOffsets = false;
};
ToolOutcome disassemble(std::span<const uint32_t> words, std::string& text, DisassemblyStyle style = {});
ToolOutcome assemble(std::string_view text, const Target& target, std::vector<uint32_t>& words);

} // namespace shale::core::spirv
