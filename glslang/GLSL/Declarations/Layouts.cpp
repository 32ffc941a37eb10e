// Reads layout qualifiers and their values (GLSL 4.60, section 4.4).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "glslang/Support/Limits.h"

#include <algorithm>
#include <bit>

namespace shale::core::glsl {
namespace {

// The largest values that glslang takes, which applications' reflection code is sized for.
constexpr int32_t LastLocation = 4094;
constexpr int32_t LastSet = 62;
constexpr int32_t LastAttachment = 254;
constexpr int32_t LastStream = 3;

int32_t largestModeValue(const Unit& unit, spv::ExecutionMode mode) {
    const ResourceLimits& limits = unit.options.limits;
    const bool isExt = unit.isOn(Switch::EXT_mesh_shader);
    if (mode == spv::ExecutionMode::OutputPrimitivesEXT)
        return isExt ? limits.maxMeshOutputPrimitivesEXT : limits.maxMeshOutputPrimitivesNV;
    if (mode != spv::ExecutionMode::OutputVertices)
        return INT32_MAX;
    switch (unit.stage()) {
    case Stage::Geometry: return limits.maxGeometryOutputVertices;
    case Stage::TessControl: return limits.maxPatchVertices;
    default: return isExt ? limits.maxMeshOutputVerticesEXT : limits.maxMeshOutputVerticesNV;
    }
}

int32_t largestValue(const Unit& unit, const LayoutName& row) {
    const ResourceLimits& limits = unit.options.limits;
    switch (row.kind) {
    case LayoutKind::Location: return LastLocation;
    case LayoutKind::Component: return 3;
    case LayoutKind::Index: return unit.has(When::Subroutines) ? INT32_MAX : 1;
    case LayoutKind::Set: return unit.options.relaxesSetAndBindingLimits ? INT32_MAX : LastSet;
    case LayoutKind::Binding:
        return unit.options.relaxesSetAndBindingLimits ? INT32_MAX : int32_t{core::limits::LastBinding};
    case LayoutKind::XfbBuffer: return limits.maxTransformFeedbackBuffers - 1;
    case LayoutKind::XfbStride: return limits.maxTransformFeedbackInterleavedComponents * 4;
    case LayoutKind::Stream: return LastStream;
    case LayoutKind::InputAttachment: return LastAttachment;
    case LayoutKind::ModeWithValue: return largestModeValue(unit, row.code.as<spv::ExecutionMode>());
    default: return INT32_MAX;
    }
}

// Unset if the value is wrong.
int32_t checkValue(Unit& unit, const Item& item, const LayoutName& row) {
    const auto refuse = [&](Text wanted) {
        unit.report(item.loc, diag::LayoutValue, item.name, wanted);
        return Unset;
    };
    const Expr* value = item.value;
    if (value && value->isInvalid())
        return Unset;
    if (!value || !value->isConstant() || !value->type->isScalar() || !isInteger(value->type->scalar))
        return refuse("a constant integer");
    const int64_t number = value->constant->asInteger();
    const LayoutKind kind = row.kind;
    // A geometry shader may emit nothing, and so may NVIDIA's mesh shaders.
    const bool mayBeEmpty =
        item.name->text().starts_with("max_") &&
        !(unit.stage() == Stage::Mesh && unit.isOn(Switch::EXT_mesh_shader) && unit.isVulkan());
    const bool isCount = kind == LayoutKind::LocalSize || kind == LayoutKind::ViewCount ||
                         (kind == LayoutKind::ModeWithValue && !mayBeEmpty);
    if (number < (isCount ? 1 : 0))
        return refuse(isCount ? "a positive value" : "a value that is not negative");
    if ((kind == LayoutKind::Align || kind == LayoutKind::BufferReferenceAlign ||
         kind == LayoutKind::DescriptorSize || (kind == LayoutKind::TileShadingRate && row.code.bits != 2)) &&
        !std::has_single_bit(static_cast<uint64_t>(number)))
        return refuse("a power of two");
    if (number > largestValue(unit, row)) {
        unit.report(item.loc, diag::LayoutTooLarge, item.name, number, largestValue(unit, row));
        return Unset;
    }
    return static_cast<int32_t>(number);
}

void apply(Unit& unit, Qualifiers& qualifiers, const WrittenLayout& layout) {
    const LayoutName::Code code = layout.row->code;
    switch (layout.row->kind) {
    case LayoutKind::Packing:
        // '-R' ignores the two layouts that only OpenGL has.
        if (!unit.isVulkan() ||
            (code.as<Packing>() != Packing::Shared && code.as<Packing>() != Packing::Packed))
            qualifiers.packing = code.as<Packing>();
        break;
    case LayoutKind::MatrixOrder: qualifiers.matrixOrder = code.as<MatrixOrder>(); break;
    case LayoutKind::Format: qualifiers.format = code.as<spv::ImageFormat>(); break;
    case LayoutKind::Location: qualifiers.location = layout.value; break;
    case LayoutKind::Component: qualifiers.component = layout.value; break;
    case LayoutKind::Index: qualifiers.index = layout.value; break;
    case LayoutKind::Set: qualifiers.set = layout.value; break;
    case LayoutKind::Binding: qualifiers.binding = layout.value; break;
    case LayoutKind::Offset: qualifiers.offset = layout.value; break;
    case LayoutKind::Align: qualifiers.align = layout.value; break;
    case LayoutKind::XfbBuffer: qualifiers.xfbBuffer = layout.value; break;
    case LayoutKind::XfbOffset: qualifiers.xfbOffset = layout.value; break;
    case LayoutKind::XfbStride: qualifiers.xfbStride = layout.value; break;
    case LayoutKind::Stream: qualifiers.stream = layout.value; break;
    case LayoutKind::InputAttachment: qualifiers.inputAttachment = layout.value; break;
    case LayoutKind::ConstantId: qualifiers.specId = layout.value; break;
    case LayoutKind::DescriptorHeap: qualifiers.builtIn = spv::BuiltIn::ResourceHeapEXT; break;
    case LayoutKind::DescriptorSize: qualifiers.descriptorSize = layout.value; break;
    case LayoutKind::HitObjectRecord:
    case LayoutKind::Decoration: addDecoration(unit, qualifiers, code.as<spv::Decoration>()); break;
    case LayoutKind::DecorationWithValue:
        addDecoration(unit, qualifiers, code.as<spv::Decoration>(),
                      std::array{unit.sema.makeInt(layout.loc, layout.value)});
        break;
    default: break; // The declaration looks the others up.
    }
    if (CaptureLayouts.has(layout.row->kind))
        unit.module.capturesTransformFeedback = true;
}

// ESSL's layout qualifiers are case-sensitive; GLSL's are not.
Name* canonicalName(Unit& unit, Name* written) {
    if (!findLayoutName(written).empty() || (unit.isEs() && !unit.isSpirv()))
        return written;
    std::string lower(written->text());
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return unit.intern(lower);
}

} // namespace

Item* checkLayoutValue(Unit& unit, SourceLoc loc, Name* name, Expr* value) {
    const Text spelling = unit.context.sources.spellingAt(value->loc);
    const bool isLiteral =
        !spelling.empty() && ((spelling[0] >= '0' && spelling[0] <= '9') ||
                              unit.context.sources.expansionAt(value->loc) || unit.intern(spelling)->macro);
    if (!isLiteral && value->isConstant() && !unit.isSpirv())
        unit.require(loc, When::EnhancedLayouts, "an expression as the value of a layout qualifier");
    return unit.arena.make<Item>(loc, name, value);
}

void addLayout(Unit& unit, Specifiers& specifiers, const Item& item) {
    Name* name = canonicalName(unit, item.name);
    if (findLayoutName(name).empty()) {
        unit.report(item.loc, diag::UnknownLayout, item.name);
        // Going on with the likely qualifier spares the message that it is missing.
        name = suggestName(unit, item.loc, name, NameKind::Layout);
        if (!name || !item.value || !findLayoutName(name)[0].takesValue())
            return;
    }
    const auto rows = findLayoutName(name);
    const LayoutName* row = unit.requireRow(item.loc, rows, item.name);
    if (!row->takesValue() && item.value)
        return unit.report(item.loc, diag::LayoutValue, item.name, "no value");
    if (row->kind == LayoutKind::HeapOffset) {
        specifiers.layouts.push(unit.arena, {item.loc, name, row, 0});
        return addHeapOffset(unit, specifiers.qualifiers, item);
    }
    const int32_t value = row->takesValue() ? checkValue(unit, item, *row) : 0;
    if (value == Unset || (!unit.has(row->availability) && !unit.options.relaxedErrors))
        return;
    const bool isRepeated = row->kind != LayoutKind::Packing && row->kind != LayoutKind::MatrixOrder &&
                            std::ranges::count(specifiers.layouts, row, &WrittenLayout::row) != 0;
    if (isRepeated && !unit.has(When::EnhancedLayouts))
        unit.tolerate(item.loc, When::AnyQualifierOrder, "repeating " + quoted(item.name->text()));
    specifiers.layouts.push(unit.arena, {item.loc, name, row, value});
    apply(unit, specifiers.qualifiers, specifiers.layouts.back());
}

} // namespace shale::core::glsl
