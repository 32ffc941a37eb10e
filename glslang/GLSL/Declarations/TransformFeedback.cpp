// Transform feedback buffers and geometry streams (GLSL 4.60, section 4.4.2).
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Interfaces.h"

#include <algorithm>
#include <utility>

namespace shale::core::glsl {
namespace {

struct CaptureLayout {
    uint64_t size = 0;
    uint64_t alignment = 1;
};

uint64_t roundUp(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

CaptureLayout captureLayout(const Type* type) {
    const Type* element = type->withoutArrays();
    CaptureLayout layout;
    if (!element->isStruct()) {
        layout.alignment = std::max(bitWidth(element->scalar) / 8, 1U);
        layout.size = layout.alignment * element->components();
    }
    // A struct that large is beyond any stride, and walking all of it could take exponential time.
    for (uint32_t i = 0; element->isStruct() && i < element->partCount() && layout.size <= INT16_MAX; ++i) {
        const CaptureLayout part = captureLayout(element->part(i));
        layout = {roundUp(layout.size, part.alignment) + part.size,
                  std::max(layout.alignment, part.alignment)};
    }
    return {roundUp(layout.size, layout.alignment) * elementCount(type), layout.alignment};
}

void declareStride(Unit& unit, SourceLoc loc, int32_t number, int32_t stride) {
    if (stride == Unset)
        return;
    BufferUse& buffer = bufferUse(unit.xfbBuffers, number);
    if (buffer.stride != Unset && buffer.stride != stride)
        unit.report(loc, diag::StrideConflict, number, buffer.stride, stride);

    else
        buffer.stride = stride;
}

void capture(Unit& unit, const Declared& declared, int32_t buffer, uint64_t bufferCount) {
    const CaptureLayout layout = captureLayout(declared.type);
    const auto offset = static_cast<uint64_t>(declared.qualifiers.xfbOffset);
    if (declared.type->holds.has(Holds::UnsizedArray))
        return unit.report(declared.loc, diag::CapturedUnsized, declared.name);
    if (offset % layout.alignment != 0)
        return unit.report(declared.loc, diag::OffsetUnaligned, declared.name,
                           static_cast<int64_t>(layout.alignment));
    for (int32_t number = buffer; static_cast<uint64_t>(number - buffer) < bufferCount; ++number)
        if (!claimRange(unit, bufferUse(unit.xfbBuffers, number), {offset, offset + layout.size}))
            return unit.report(declared.loc, diag::CaptureOverlap, declared.name, number);
}

// Each element of an array of blocks is captured by a buffer of its own.
void resolveMembers(Unit& unit, const Declared& block, uint64_t bufferCount) {
    Qualifiers& outer = block.qualifiers;
    const bool capturesAll = outer.xfbOffset != Unset;
    auto next = static_cast<uint64_t>(std::max(outer.xfbOffset, 0));
    if (const uint64_t alignment = captureLayout(block.type).alignment; next % alignment != 0)
        unit.report(block.loc, diag::OffsetUnaligned, block.name, static_cast<int64_t>(alignment));
    outer.xfbOffset = Unset;
    for (Member& member : block.type->withoutArrays()->record->members) {
        Qualifiers& own = member.qualifiers;
        if (own.xfbBuffer != Unset && own.xfbBuffer != outer.xfbBuffer)
            unit.report(member.loc, diag::MemberContradicts, member.name, "xfb_buffer");
        if (own.stream != Unset && own.stream != outer.stream)
            unit.report(member.loc, diag::MemberContradicts, member.name, "stream");
        declareStride(unit, member.loc, outer.xfbBuffer, own.xfbStride);
        own.xfbBuffer = own.xfbStride = own.stream = Unset;
        const CaptureLayout layout = captureLayout(member.type);
        if (capturesAll && own.xfbOffset == Unset)
            own.xfbOffset =
                static_cast<int32_t>(std::min<uint64_t>(roundUp(next, layout.alignment), INT32_MAX));
        if (own.xfbOffset == Unset)
            continue;
        if (static_cast<uint64_t>(outer.xfbBuffer) + bufferCount >
            static_cast<uint64_t>(unit.options.limits.maxTransformFeedbackBuffers))
            return unit.report(block.loc, diag::TooManyBuffers, block.name);
        capture(unit, {member.loc, member.name, member.type, own}, outer.xfbBuffer, bufferCount);
        next = static_cast<uint64_t>(own.xfbOffset) + layout.size;
    }
}

struct BufferExtent {
    int32_t stride = Unset;
    CaptureLayout captured;

    void include(const Type* type, int32_t offset) {
        if (offset == Unset)
            return;
        const CaptureLayout layout = captureLayout(type);
        captured = {std::max(captured.size, static_cast<uint64_t>(offset) + layout.size),
                    std::max(captured.alignment, layout.alignment)};
    }
};

BufferExtent& extentOf(std::vector<BufferExtent>& extents, int64_t buffer) {
    extents.resize(std::max(extents.size(), static_cast<size_t>(buffer) + 1));
    return extents[static_cast<size_t>(buffer)];
}

std::vector<BufferExtent> takeStrides(Context& context, EntryPoint& entry) {
    std::vector<BufferExtent> extents;
    for (const ExecutionMode& mode : std::exchange(entry.modes, {})) {
        if (mode.mode != spv::ExecutionMode::Xfb || mode.loc) {
            entry.modes.push(context.arena, mode);
            continue;
        }
        const int64_t buffer = mode.operands[0]->constant->asInteger();
        const auto stride = static_cast<int32_t>(mode.operands[1]->constant->asInteger());
        if (const int32_t other = std::exchange(extentOf(extents, buffer).stride, stride); other != Unset)
            context.diagnostics.report({}, diag::StrideConflict, buffer, other, stride);
    }
    return extents;
}

void settleStride(Context& context, const Options& options, int32_t number, BufferExtent& extent) {
    const uint64_t size = extent.captured.size;
    const uint64_t alignment = size == 0 ? 4 : extent.captured.alignment;
    const uint64_t stride =
        extent.stride != Unset ? static_cast<uint64_t>(extent.stride) : roundUp(size, alignment);
    const std::string fault =
        stride < size             ? "is less than the " + std::to_string(size) + " bytes that are captured"
        : stride % alignment != 0 ? "is not a multiple of " + std::to_string(alignment)
        : stride >
                uint64_t{4} * static_cast<uint64_t>(options.limits.maxTransformFeedbackInterleavedComponents)
            ? "is beyond 'gl_MaxTransformFeedbackInterleavedComponents'"
            : "";
    if (!fault.empty())
        context.diagnostics.report({}, diag::BadStride, number, static_cast<int64_t>(stride), fault);
    extent.stride = stride == 0 && extent.stride == Unset
                        ? Unset
                        : static_cast<int32_t>(std::min<uint64_t>(stride, INT32_MAX));
}

} // namespace

void applyDefaultCapture(Unit& unit, const Specifiers& specifiers) {
    const Qualifiers& written = specifiers.qualifiers;
    if (written.stream != Unset)
        unit.defaults.stream = written.stream;
    if (written.xfbBuffer != Unset)
        unit.defaults.xfbBuffer = written.xfbBuffer;
    declareStride(unit, specifiers.loc, unit.defaults.xfbBuffer, written.xfbStride);
}

void resolveCapture(Unit& unit, const Declared& declared) {
    Qualifiers& qualifiers = declared.qualifiers;
    if (!unit.has(When::VertexStage))
        return;
    if (qualifiers.stream == Unset && unit.stage() == Stage::Geometry)
        qualifiers.stream = unit.defaults.stream;
    if (qualifiers.xfbBuffer == Unset)
        qualifiers.xfbBuffer = unit.defaults.xfbBuffer;
    declareStride(unit, declared.loc, qualifiers.xfbBuffer, qualifiers.xfbStride);
    const bool isArrayed = declared.type->isArray() && isPerVertexArrayed(unit.stage(), qualifiers);
    const Type* type = isArrayed ? declared.type->element : declared.type;
    if (type->withoutArrays()->isBlock())
        resolveMembers(unit, declared, elementCount(type));
    else if (qualifiers.xfbOffset != Unset)
        capture(unit, {declared.loc, declared.name, type, qualifiers}, qualifiers.xfbBuffer, 1);
}

// A unit may declare the stride of a buffer that only another unit has outputs for. Until the stage is
// linked, each stride travels as an Xfb mode with the buffer and the stride as operands.
void recordCaptureStrides(Unit& unit) {
    for (const BufferUse& buffer : unit.xfbBuffers) {
        const std::array operands{unit.sema.makeInt({}, buffer.number), unit.sema.makeInt({}, buffer.stride)};
        if (buffer.stride != Unset)
            unit.entryPoint().modes.push(unit.arena,
                                         {spv::ExecutionMode::Xfb, {}, unit.arena.copy(operands)});
    }
}

void finishCapture(Context& context, Module& module, const Options& options) {
    const auto usesStream = [](const Variable* variable) { return variable->qualifiers.stream > 0; };
    const bool usesStreams = std::ranges::any_of(module.globals, usesStream) ||
                             std::ranges::count(module.capabilities, spv::Capability::GeometryStreams) != 0;
    std::vector<BufferExtent> extents = takeStrides(context, module.entryPoints[0]);
    for (Variable* variable : module.globals) {
        Qualifiers& qualifiers = variable->qualifiers;
        if (!usesStreams)
            qualifiers.stream = Unset;
        if (!module.capturesTransformFeedback)
            qualifiers.xfbBuffer = Unset;
        if (qualifiers.xfbBuffer == Unset)
            continue;
        BufferExtent& extent = extentOf(extents, qualifiers.xfbBuffer);
        extent.include(variable->type, qualifiers.xfbOffset);
        if (const Type* element = variable->type->withoutArrays(); element->isBlock())
            for (const Member& member : element->record->members)
                extent.include(member.type, member.qualifiers.xfbOffset);
    }
    for (size_t i = 0; i < extents.size(); ++i)
        settleStride(context, options, static_cast<int32_t>(i), extents[i]);
    for (Variable* variable : module.globals)
        if (variable->qualifiers.xfbBuffer != Unset)
            variable->qualifiers.xfbStride =
                extents[static_cast<size_t>(variable->qualifiers.xfbBuffer)].stride;
}

} // namespace shale::core::glsl
