// Calls into SPIRV-Tools, or says that it is not there.
#include "SPIRV/Tools/Tools.h"

#include "SPIRV/Tools/NarrowTypeRepairs.h"
#include "glslang/Support/Spirv.h"

#include <algorithm>

#if SHALE_HAS_SPIRV_TOOLS

#include <bit>
#include <memory>
#include <spirv-tools/libspirv.h>
#include <spirv-tools/optimizer.hpp>

namespace shale::core::spirv {
namespace {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* handle) const { Destroy(handle); }
};
using ToolContext = std::unique_ptr<spv_context_t, Destroyer<spvContextDestroy>>;
using ToolDiagnostic = std::unique_ptr<spv_diagnostic_t, Destroyer<spvDiagnosticDestroy>>;
using ToolText = std::unique_ptr<spv_text_t, Destroyer<spvTextDestroy>>;

// The newest Vulkan that the target asks for or that its SPIR-V version needs.
spv_target_env environmentOf(const Target& target) {
    constexpr spv_target_env Universal[] = {
        SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
        SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};
    if (!target.isVulkan())
        return target.isSpirv() && target.spirvMinor == 0 ? SPV_ENV_OPENGL_4_5 : Universal[target.spirvMinor];
    // Looked up by name, because older headers lack the enumerant.
    if (spv_target_env newest{}; target.vulkanMinor >= 4 && spvParseTargetEnv("vulkan1.4", &newest))
        return newest;
    if (target.vulkanMinor >= 3 || target.spirvMinor >= 6)
        return SPV_ENV_VULKAN_1_3;
    if (target.vulkanMinor == 2 || target.spirvMinor == 5)
        return SPV_ENV_VULKAN_1_2;
    if (target.spirvMinor == 4)
        return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    return target.vulkanMinor == 1 || target.spirvMinor > 0 ? SPV_ENV_VULKAN_1_1 : SPV_ENV_VULKAN_1_0;
}

// Whether the validator complains of a rule that has since been relaxed for the extensions of this module.
bool isOutdatedRule(std::span<const uint32_t> words, std::string_view message) {
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    const auto applies = [&](std::string_view complaint, std::string_view extension) {
        return message.find(complaint) != message.npos && bytes.find(extension) != bytes.npos;
    };
    // A complaint about a capability is worded differently for each Vulkan version, but always names it.
    return applies("SplitBarrierINTEL", "SPV_EXT_split_barrier") ||
           applies("ComputeDerivativeGroup", "SPV_KHR_compute_shader_derivatives") ||
           applies("Offset-04663", "GL_EXT_texture_offset_non_const") ||
           applies("Offset-04663", "GL_NV_gpu_shader5");
}

// Whatever the binary parser refuses in a module of ours is newer than its grammar.
ToolFailure diagnose(std::span<const uint32_t> words, std::string message) {
    const ToolContext context(spvContextCreate(SPV_ENV_UNIVERSAL_1_6));
    spv_diagnostic raw = nullptr;
    const spv_result_t result =
        spvBinaryParse(context.get(), nullptr, words.data(), words.size(), nullptr, nullptr, &raw);
    const ToolDiagnostic diagnostic(raw);
    const std::string_view complaint = result != SPV_SUCCESS && diagnostic ? diagnostic->error : "";
    const bool unknownName =
        complaint.starts_with("Invalid opcode") || complaint.starts_with("Invalid extended") ||
        (complaint.starts_with("Invalid ") && complaint.find(" operand: ") != complaint.npos);
    if (unknownName)
        return {ToolFailure::Cause::TooOld,
                std::string(spvSoftwareVersionString()) + ": " + std::string(complaint)};
    message.erase(message.find_last_not_of(" \n") + 1);
    if (isOutdatedRule(words, message))
        return {ToolFailure::Cause::TooOld, std::string(spvSoftwareVersionString()) + ": " + message};
    return {ToolFailure::Cause::Rejected, std::move(message)};
}

// Whether a function or a private variable still holds an image or sampler. Older validators let that pass.
bool holdsResources(std::span<const uint32_t> words) {
    std::vector<bool> isResource(words[3]);
    for (size_t at = HeaderWords; at < words.size(); at += words[at] >> 16) {
        const std::span<const uint32_t> operands = words.subspan(at + 1, (words[at] >> 16) - 1);
        switch (static_cast<spv::Op>(words[at] & 0xFFFF)) {
        case spv::Op::TypeImage:
        case spv::Op::TypeSampler:
        case spv::Op::TypeSampledImage:
        case spv::Op::TypeAccelerationStructureKHR: isResource[operands[0]] = true; break;
        case spv::Op::TypeArray: isResource[operands[0]] = isResource[operands[1]]; break;
        case spv::Op::TypePointer: isResource[operands[0]] = isResource[operands[2]]; break;
        case spv::Op::TypeStruct:
            isResource[operands[0]] = std::ranges::any_of(
                operands.subspan(1), [&](uint32_t member) -> bool { return isResource[member]; });
            break;
        case spv::Op::Variable:
            if (isResource[operands[0]] &&
                static_cast<spv::StorageClass>(operands[2]) != spv::StorageClass::UniformConstant)
                return true;
            break;
        default: break;
        }
    }
    return false;
}

// With the device feature maintenance8 any sampling may have a run-time offset. Validators before 2025 cannot
// be told so, and are shown the module without those operands.
std::vector<uint32_t> withoutSamplingOffsets(std::span<const uint32_t> words) {
    using enum spv::Op;
    using Bit = spv::ImageOperands;
    std::vector<uint32_t> result(words.begin(), words.begin() + HeaderWords);
    for (size_t at = HeaderWords; at < words.size(); at += words[at] >> 16) {
        const size_t start = result.size();
        std::ranges::copy(words.subspan(at, words[at] >> 16), std::back_inserter(result));
        const auto opcode = static_cast<spv::Op>(words[at] & 0xFFFF);
        const spv::Op first =
            opcode >= ImageSparseSampleImplicitLod ? ImageSparseSampleImplicitLod : ImageSampleImplicitLod;
        // Eight opcodes sample, and the second bit of their position says whether they take a reference.
        const auto position = static_cast<uint32_t>(opcode) - static_cast<uint32_t>(first);
        const size_t mask = start + ((position & 2) != 0 ? 6 : 5);
        if (position >= 8 || mask >= result.size() || (result[mask] & Bit::Offset) == 0)
            continue;
        const int earlier =
            std::popcount(result[mask] & (Bit::Offset - 1)) + ((result[mask] & Bit::Grad) != 0 ? 1 : 0);
        result.erase(result.begin() + static_cast<ptrdiff_t>(mask) + 1 + earlier);
        result[mask] &= ~uint32_t{Bit::Offset};
        result[start] -= 1U << 16;
    }
    return result;
}

} // namespace

std::string_view toolsVersion() {
    return spvSoftwareVersionString();
}

ToolOutcome transform(std::vector<uint32_t>& words, const Target& target, Passes passes) {
    spvtools::Optimizer optimizer(environmentOf(target));
    std::string messages;
    optimizer.SetMessageConsumer(
        [&messages](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
            if (level <= SPV_MSG_ERROR && message)
                messages.append(message).append("\n");
        });
    switch (passes) {
    case Passes::Legalization: optimizer.RegisterLegalizationPasses(); break;
    case Passes::Performance: optimizer.RegisterPerformancePasses(); break;
    case Passes::Size: optimizer.RegisterSizePasses(); break;
    }
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    const std::vector<uint32_t> shielded = shieldNarrowInstructions(words);
    std::vector<uint32_t> result;
    if (!optimizer.Run(shielded.data(), shielded.size(), &result, options))
        return diagnose(words, std::move(messages));
    // Unrolling comes late among the passes, so an array that a loop indexed is taken apart only in a second
    // round.
    if (passes == Passes::Legalization && holdsResources(result)) {
        spvtools::Optimizer again(environmentOf(target));
        const std::vector<uint32_t> first = std::move(result);
        if (!again.RegisterLegalizationPasses().Run(first.data(), first.size(), &result, options) ||
            holdsResources(result))
            return ToolFailure{ToolFailure::Cause::Rejected, "a variable still holds a resource"};
    }
    words = repairNarrowTypes(result);
    return std::nullopt;
}

ToolOutcome validate(std::span<const uint32_t> words, const Target& target) {
    const ToolContext context(spvContextCreate(environmentOf(target)));
    spvtools::ValidatorOptions options;
    options.SetScalarBlockLayout(true);
    options.SetWorkgroupScalarBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    spv_const_binary_t binary{words.data(), words.size()};
    spv_diagnostic raw = nullptr;
    const spv_result_t result = spvValidateWithOptions(context.get(), options, &binary, &raw);
    const ToolDiagnostic diagnostic(raw);
    if (result == SPV_SUCCESS)
        return std::nullopt;
    if (diagnostic &&
        std::string_view(diagnostic->error).find("Offset can only be used with OpImage*Gather") !=
            std::string_view::npos)
        if (const std::vector<uint32_t> plain = withoutSamplingOffsets(words); plain.size() < words.size())
            return validate(plain, target);
    return diagnose(words, diagnostic ? diagnostic->error : "");
}

ToolOutcome disassemble(std::span<const uint32_t> words, std::string& text, DisassemblyStyle style) {
    const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT |
                             (style.usesColour ? SPV_BINARY_TO_TEXT_OPTION_COLOR : 0) |
                             (style.showsOffsets ? SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET : 0);
    const ToolContext context(spvContextCreate(SPV_ENV_UNIVERSAL_1_6));
    spv_text rawText = nullptr;
    spv_diagnostic raw = nullptr;
    const spv_result_t result =
        spvBinaryToText(context.get(), words.data(), words.size(), options, &rawText, &raw);
    const ToolText owned(rawText);
    const ToolDiagnostic diagnostic(raw);
    if (result != SPV_SUCCESS)
        return diagnose(words, diagnostic ? diagnostic->error : "");
    text.assign(owned->str, owned->length);
    return std::nullopt;
}

ToolOutcome assemble(std::string_view text, const Target& target, std::vector<uint32_t>& words) {
    const ToolContext context(spvContextCreate(environmentOf(target)));
    spv_binary rawBinary = nullptr;
    spv_diagnostic raw = nullptr;
    const spv_result_t result = spvTextToBinary(context.get(), text.data(), text.size(), &rawBinary, &raw);
    const std::unique_ptr<spv_binary_t, Destroyer<spvBinaryDestroy>> binary(rawBinary);
    const ToolDiagnostic diagnostic(raw);
    if (result != SPV_SUCCESS)
        return ToolFailure{ToolFailure::Cause::Rejected, diagnostic ? diagnostic->error : "",
                           diagnostic ? diagnostic->position.index : 0};
    words.assign(binary->code, binary->code + binary->wordCount);
    return std::nullopt;
}

} // namespace shale::core::spirv

#else

namespace shale::core::spirv {

std::string_view toolsVersion() {
    return {};
}

ToolOutcome transform(std::vector<uint32_t>&, const Target&, Passes) {
    return ToolFailure{ToolFailure::Cause::Missing};
}

ToolOutcome validate(std::span<const uint32_t>, const Target&) {
    return ToolFailure{ToolFailure::Cause::Missing};
}

ToolOutcome assemble(std::string_view, const Target&, std::vector<uint32_t>&) {
    return ToolFailure{ToolFailure::Cause::Missing};
}

ToolOutcome disassemble(std::span<const uint32_t>, std::string&, DisassemblyStyle) {
    return ToolFailure{ToolFailure::Cause::Missing};
}

} // namespace shale::core::spirv

#endif
