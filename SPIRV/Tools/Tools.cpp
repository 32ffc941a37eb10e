// Calls into SPIRV-Tools, or says that it is not there.
#include "SPIRV/Tools/Tools.h"

#include "SPIRV/Module/Grammar.h"
#include "SPIRV/Module/Reader.h"

#include <algorithm>

#if SHALE_HAS_SPIRV_TOOLS

#include <charconv>
#include <memory>
#include <mutex>
#include <spirv-tools/libspirv.h>
#include <spirv-tools/optimizer.hpp>

#ifdef __ELF__
// Only the static command defines these; cmake/ToolsAside.ld gives the reason.
extern "C" [[gnu::weak]] void (*const shaleToolsConstructors[])();
extern "C" [[gnu::weak]] void (*const shaleToolsConstructorsEnd[])();
#endif

namespace shale::core::spirv {
namespace {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* handle) const { Destroy(handle); }
};
using ToolContext = std::unique_ptr<spv_context_t, Destroyer<spvContextDestroy>>;
using ToolDiagnostic = std::unique_ptr<spv_diagnostic_t, Destroyer<spvDiagnosticDestroy>>;
using ToolText = std::unique_ptr<spv_text_t, Destroyer<spvTextDestroy>>;

// All work of SPIRV-Tools begins with one of the two functions after this.
void startTools() {
#ifdef __ELF__
    static std::once_flag once;
    std::call_once(once, [] {
        for (const auto* construct = shaleToolsConstructors; construct != shaleToolsConstructorsEnd;
             ++construct)
            (*construct)();
    });
#endif
}

ToolContext makeContext(spv_target_env environment) {
    startTools();
    return ToolContext(spvContextCreate(environment));
}

spvtools::Optimizer makeOptimizer(spv_target_env environment) {
    startTools();
    return spvtools::Optimizer(environment);
}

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

// No client API takes a module with linkage, so their rules apply only once it is linked.
bool isForLinker(std::span<const uint32_t> words) {
    for (const Encoded instruction : Reader(words))
        if (instruction.opcode == spv::Op::Capability &&
            instruction.operands[0] == static_cast<uint32_t>(spv::Capability::Linkage))
            return true;
    return false;
}

// The year in a version such as "v2023.1".
unsigned toolsYear() {
    const std::string_view version = spvSoftwareVersionString();
    unsigned year = 0;
    std::from_chars(version.data() + 1, version.data() + version.size(), year);
    return year;
}

// What a module's first instructions say about the rest.
struct Preamble {
    void read(const Encoded& instruction) {
        using enum spv::ExecutionMode;
        const auto [opcode, operands] = instruction;
        if (opcode == spv::Op::ExtInstImport &&
            decodeString(operands.subspan(1)).starts_with("NonSemantic.Shader.DebugInfo"))
            debugSet = operands[0];
        if (opcode == spv::Op::EntryPoint)
            model = static_cast<spv::ExecutionModel>(operands[0]);
        if (opcode == spv::Op::ExecutionMode)
            hasDerivativeGroup |=
                operands[1] == word(DerivativeGroupQuadsKHR) || operands[1] == word(DerivativeGroupLinearKHR);
    }

    Id debugSet = 0;
    spv::ExecutionModel model{};
    bool hasDerivativeGroup = false;
};

// These give new rules or names to enumerants that older grammars have too, so such a SPIRV-Tools parses the
// module and then judges it wrongly.
unsigned leastYearFor(const Encoded& instruction, const Preamble& preamble) {
    // A debugger's pointer type could once point only to a scalar.
    constexpr uint32_t DebugTypePointer = 3;
    if (instruction.opcode == spv::Op::ExtInst)
        return instruction.operands[2] == preamble.debugSet && instruction.operands[3] == DebugTypePointer
                   ? 2024
                   : 0;
    if (instruction.opcode == spv::Op::Extension) {
        const std::string name = decodeString(instruction.operands);
        if (name == "SPV_EXT_split_barrier" || name == "SPV_EXT_shader_subgroup_partitioned")
            return 2026;
        return name == "SPV_KHR_compute_shader_derivatives" ? 2024 : 0;
    }
    // A mesh shader's shading rates could once be only members of a block.
    if (instruction.opcode == spv::Op::Decorate && preamble.model == spv::ExecutionModel::MeshEXT) {
        const uint32_t rate[] = {word(spv::Decoration::BuiltIn), word(spv::BuiltIn::PrimitiveShadingRateKHR)};
        return std::ranges::equal(instruction.operands.subspan(1), rate) ? 2026 : 0;
    }
    // Without a derivative group, a compute shader's derivatives are zero.
    if (instruction.opcode >= spv::Op::DPdx && instruction.opcode <= spv::Op::FwidthCoarse)
        return preamble.model == spv::ExecutionModel::GLCompute && !preamble.hasDerivativeGroup ? 2026 : 0;
    // An offset that is not constant, outside a gather, is a device feature.
    const size_t mask = imageOperandsAt(instruction.opcode) + 2;
    const bool hasOffset = mask > 2 && !gathers(instruction.opcode) && mask < instruction.operands.size() &&
                           (instruction.operands[mask] & spv::ImageOperands::Offset) != 0;
    return hasOffset && instruction.opcode != spv::Op::ImageWrite ? 2025 : 0;
}

// Whatever else the binary parser refuses in a module of ours is newer than its grammar.
bool isTooOldFor(std::span<const uint32_t> words) {
    Preamble preamble;
    for (const Encoded instruction : Reader(words)) {
        preamble.read(instruction);
        if (leastYearFor(instruction, preamble) > toolsYear())
            return true;
    }
    const ToolContext context = makeContext(SPV_ENV_UNIVERSAL_1_6);
    spv_diagnostic raw = nullptr;
    const spv_result_t result =
        spvBinaryParse(context.get(), nullptr, words.data(), words.size(), nullptr, nullptr, &raw);
    const ToolDiagnostic diagnostic(raw);
    return result != SPV_SUCCESS;
}

ToolFailure diagnose(std::span<const uint32_t> words, std::string message) {
    message.erase(message.find_last_not_of(" \n") + 1);
    if (isTooOldFor(words))
        return {ToolFailure::Cause::TooOld, std::string(spvSoftwareVersionString()) + ": " + message};
    return {ToolFailure::Cause::Rejected, std::move(message)};
}

// A template, because only newer versions have the last setter.
template <class ValidatorOptions>
void allowDeviceFeatures(ValidatorOptions& options) {
    options.SetScalarBlockLayout(true);
    options.SetWorkgroupScalarBlockLayout(true);
    options.SetAllowLocalSizeId(true);
    if constexpr (requires { options.SetAllowOffsetTextureOperand(true); })
        options.SetAllowOffsetTextureOperand(true);
}

} // namespace

std::string_view toolsVersion() {
    return spvSoftwareVersionString();
}

ToolOutcome transform(std::vector<uint32_t>& words, const Target& target, Passes passes,
                      bool preservesBindings, const std::vector<std::string>& flags) {
    spvtools::Optimizer optimizer = makeOptimizer(environmentOf(target));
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
    case Passes::Listed:
        if (!optimizer.RegisterPassesFromFlags(flags))
            return ToolFailure{ToolFailure::Cause::Rejected, std::move(messages)};
        break;
    }
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    options.set_preserve_bindings(preservesBindings);
    std::vector<uint32_t> result;
    if (!optimizer.Run(words.data(), words.size(), &result, options))
        return diagnose(words, std::move(messages));
    words = std::move(result);
    return std::nullopt;
}

ToolOutcome validate(std::span<const uint32_t> words, const Target& target) {
    const ToolContext context =
        makeContext(isForLinker(words) ? SPV_ENV_UNIVERSAL_1_6 : environmentOf(target));
    spvtools::ValidatorOptions options;
    allowDeviceFeatures(options);
    spv_const_binary_t binary{words.data(), words.size()};
    spv_diagnostic raw = nullptr;
    const spv_result_t result = spvValidateWithOptions(context.get(), options, &binary, &raw);
    const ToolDiagnostic diagnostic(raw);
    if (result == SPV_SUCCESS)
        return std::nullopt;
    return diagnose(words, diagnostic ? diagnostic->error : "");
}

ToolOutcome disassemble(std::span<const uint32_t> words, std::string& text, DisassemblyStyle style) {
    const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT |
                             (style.usesColour ? SPV_BINARY_TO_TEXT_OPTION_COLOR : 0) |
                             (style.showsOffsets ? SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET : 0);
    const ToolContext context = makeContext(SPV_ENV_UNIVERSAL_1_6);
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
    const ToolContext context = makeContext(environmentOf(target));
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

ToolOutcome transform(std::vector<uint32_t>&, const Target&, Passes, bool, const std::vector<std::string>&) {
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
