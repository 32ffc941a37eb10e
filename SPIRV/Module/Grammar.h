// What SPIR-V's grammar says of opcodes and capabilities, from tables that are generated at build time.
#pragma once

#include "SPIRV/Module/Words.h"

namespace shale::core::spirv {

// Which operands are literals rather than ids, counted after the result id. The top bit stands for its own
// operand and for all that follow.
class LiteralMask {
public:
    static constexpr size_t Last = 15;

    constexpr LiteralMask() = default;
    constexpr explicit LiteralMask(uint32_t bits) : bits_(static_cast<uint16_t>(bits)) {}
    // Every operand from `position` on.
    static constexpr LiteralMask from(size_t position) { return LiteralMask(UINT32_MAX << position); }

    constexpr bool has(size_t position) const { return (bits_ >> std::min(position, Last) & 1) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr uint16_t bits() const { return bits_; }
    // As a number that repeats the top bit when it is shifted right.
    constexpr int extended() const { return static_cast<int16_t>(bits_); }
    // For the same operands behind one more literal.
    constexpr LiteralMask afterLiteral() const { return LiteralMask(uint32_t{bits_} << 1 | 1); }

private:
    uint16_t bits_ = 0;
};

struct OpcodeShape {
    spv::Op opcode;
    LiteralMask literals;   // Memory operands aside.
    uint8_t leastOperands;  // After the result id.
    uint8_t memoryAccessAt; // The position of its memory operands, or 0.
    bool hasType;
    bool hasResult;
};

// Null for an opcode that the grammar lacks.
const OpcodeShape* shapeOf(spv::Op opcode);
// `operands` follow the result id. They decide what a set of memory operands holds.
LiteralMask literalsWithMemoryOperands(const OpcodeShape& shape, Words operands);
inline LiteralMask literalsOf(const OpcodeShape& shape, Words operands) {
    const bool hasSome = shape.memoryAccessAt != 0 && shape.memoryAccessAt < operands.size();
    return hasSome ? literalsWithMemoryOperands(shape, operands) : shape.literals;
}

// The position of an image instruction's mask of optional operands, which may be past its end. 0 for others.
size_t imageOperandsAt(spv::Op opcode);

constexpr bool gathers(spv::Op opcode) {
    using enum spv::Op;
    return opcode == ImageGather || opcode == ImageDrefGather || opcode == ImageSparseGather ||
           opcode == ImageSparseDrefGather || opcode == ImageGatherQCOM;
}

// Whether it ends its block without going to another or returning.
constexpr bool leavesShader(spv::Op opcode) {
    using enum spv::Op;
    return opcode == Kill || opcode == TerminateInvocation || opcode == EmitMeshTasksEXT ||
           opcode == IgnoreIntersectionKHR || opcode == TerminateRayKHR || opcode == AbortKHR ||
           opcode == Unreachable;
}

constexpr bool takesAtomics(spv::ImageFormat format) {
    using enum spv::ImageFormat;
    return format == R32f || format == R32i || format == R32ui || format == R64i || format == R64ui;
}

// What users call the variables of a class, for those of which Vulkan lets an entry point use only one.
constexpr std::string_view pluralOf(spv::StorageClass storage) {
    switch (storage) {
    case spv::StorageClass::PushConstant: return "blocks of push constants";
    case spv::StorageClass::ShaderRecordBufferKHR: return "shader records";
    case spv::StorageClass::TaskPayloadWorkgroupEXT: return "task payloads";
    case spv::StorageClass::HitAttributeKHR: return "kinds of hit attribute";
    default: return {};
    }
}
constexpr bool allowsOneVariable(spv::StorageClass storage) {
    return !pluralOf(storage).empty();
}

struct CapabilityFacts {
    std::string_view name;
    std::string_view extension;       // The most widely standardized one that brings it, if any.
    std::string_view vendorExtension; // An older alternative, if any.
    unsigned coreSince = UINT8_MAX;   // The minor version of SPIR-V that no longer needs the extension.
};

CapabilityFacts factsOf(spv::Capability capability);

// An enumerant can be used with any one of its capabilities. The first is the usual choice.
struct Enabler {
    uint16_t value;
    spv::Capability capability;
};

std::span<const Enabler> enablersOf(spv::BuiltIn builtIn);
std::span<const Enabler> enablersOf(spv::Decoration decoration);
std::span<const Enabler> enablersOf(spv::ExecutionMode mode);
std::span<const Enabler> enablersOf(spv::ImageFormat format);
std::span<const Enabler> enablersOf(spv::Op opcode);
std::span<const Enabler> enablersOf(spv::StorageClass storageClass);

} // namespace shale::core::spirv
