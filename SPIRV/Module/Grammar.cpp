#include "SPIRV/Module/Grammar.h"

#include <algorithm>
#include <bit>

namespace shale::core::spirv {
namespace {

struct CapabilityRow {
    uint16_t value;
    uint8_t coreSince;
    // Its name, its usual extension and a vendor's alternative, each ended by a NUL. Pointers would have to
    // be relocated at start-up.
    char text[141];
};

#include "glslang/Support/SpirvTables.inc"

template <size_t Count, class Enum>
std::span<const Enabler> findEnablers(const Enabler (&rows)[Count], Enum key) {
    return std::ranges::equal_range(rows, static_cast<uint16_t>(key), {}, &Enabler::value);
}

std::string_view textAfter(std::string_view text) {
    return text.data() + text.size() + 1;
}

} // namespace

const OpcodeShape* shapeOf(spv::Op opcode) {
    if (word(opcode) < std::size(commonShapeIndices)) [[likely]] {
        const OpcodeShape& shape = opcodeShapes[commonShapeIndices[word(opcode)]];
        return shape.opcode == opcode ? &shape : nullptr;
    }
    const OpcodeShape* shape = std::ranges::lower_bound(opcodeShapes, opcode, {}, &OpcodeShape::opcode);
    return shape != std::end(opcodeShapes) && shape->opcode == opcode ? shape : nullptr;
}

// A set of memory operands is a mask, then an alignment if the mask says so, then ids. A copy may have two
// sets, and a tensor's access has another mask behind its set.
LiteralMask literalsWithMemoryOperands(const OpcodeShape& shape, Words operands) {
    size_t position = shape.memoryAccessAt;
    using Access = spv::MemoryAccess;
    constexpr uint32_t TakeIds = Access::MakePointerAvailable | Access::MakePointerVisible |
                                 Access::AliasScopeINTELMask | Access::NoAliasINTELMask;
    const bool isCopy = shape.opcode == spv::Op::CopyMemory || shape.opcode == spv::Op::CopyMemorySized;
    uint32_t bits = shape.literals.bits();
    for (int set = 0; set < 2 && position < operands.size(); ++set) {
        const uint32_t mask = operands[position];
        bits |= 1U << position++;
        if ((set == 0 || isCopy) && (mask & Access::Aligned) != 0)
            bits |= 1U << position++;
        position += static_cast<size_t>(std::popcount(mask & TakeIds));
    }
    return LiteralMask(bits);
}

size_t imageOperandsAt(spv::Op opcode) {
    using enum spv::Op;
    // clang-format off
    switch (opcode) {
    case ImageSampleImplicitLod: case ImageSampleExplicitLod: case ImageSampleProjImplicitLod:
    case ImageSampleProjExplicitLod: case ImageFetch: case ImageRead: case ImageSparseSampleImplicitLod:
    case ImageSparseSampleExplicitLod: case ImageSparseFetch: case ImageSparseRead:
        return 2;
    case ImageSampleDrefImplicitLod: case ImageSampleDrefExplicitLod: case ImageSampleProjDrefImplicitLod:
    case ImageSampleProjDrefExplicitLod: case ImageGather: case ImageDrefGather: case ImageWrite:
    case ImageSparseSampleDrefImplicitLod: case ImageSparseSampleDrefExplicitLod: case ImageSparseGather:
    case ImageSparseDrefGather:
        return 3;
    case ImageGatherQCOM: case ImageSampleFootprintNV:
        return 4;
    default: return 0;
    }
    // clang-format on
}

CapabilityFacts factsOf(spv::Capability capability) {
    const auto value = static_cast<uint16_t>(capability);
    const CapabilityRow* row = std::ranges::lower_bound(capabilityRows, value, {}, &CapabilityRow::value);
    if (row == std::end(capabilityRows) || row->value != value)
        return {};
    const std::string_view name = row->text;
    return {name, textAfter(name), textAfter(textAfter(name)), row->coreSince};
}

std::span<const Enabler> enablersOf(spv::BuiltIn builtIn) {
    return findEnablers(builtInEnablers, builtIn);
}

std::span<const Enabler> enablersOf(spv::Decoration decoration) {
    return findEnablers(decorationEnablers, decoration);
}

std::span<const Enabler> enablersOf(spv::ExecutionMode mode) {
    return findEnablers(executionModeEnablers, mode);
}

std::span<const Enabler> enablersOf(spv::ImageFormat format) {
    return findEnablers(imageFormatEnablers, format);
}

std::span<const Enabler> enablersOf(spv::Op opcode) {
    return findEnablers(opEnablers, opcode);
}

std::span<const Enabler> enablersOf(spv::StorageClass storageClass) {
    return findEnablers(storageClassEnablers, storageClass);
}

} // namespace shale::core::spirv
