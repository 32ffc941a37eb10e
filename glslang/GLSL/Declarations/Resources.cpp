// Uniforms, opaque types and bindings (GLSL 4.60, sections 4.1.7, 4.3.5 and 4.4.6 to 4.4.7).
#include "glslang/Support/Catalogue/Resources.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

const Type* findInside(const Type* type, bool (*matches)(const Type*)) {
    type = type->withoutArrays();
    if (matches(type))
        return type;
    if (type->isStruct() && type->holds.has(Holds::Opaque))
        for (const Member& member : type->record->members)
            if (member.type->holds.has(Holds::Opaque) && member.type->withoutArrays()->isOpaque() &&
                matches(member.type->withoutArrays()))
                return member.type->withoutArrays();
    return nullptr;
}

bool isInvocationHandle(const Type* type) {
    return type->is(TypeKind::RayQuery) || type->is(TypeKind::HitObjectNV) || type->is(TypeKind::HitObject);
}

bool isStorageImage(const Type* type) {
    return type->is(TypeKind::Image) && type->image.isStorage && type->image.dim != spv::Dim::SubpassData &&
           type->image.dim != spv::Dim::TileImageDataEXT;
}

Scalar texelOf(spv::ImageFormat format) {
    for (const LayoutName& row : allLayoutName())
        if (row.kind == LayoutKind::Format && row.code.as<spv::ImageFormat>() == format)
            return row.texel;
    return Scalar::None;
}

void checkCounter(Unit& unit, const Declared& declared) {
    const auto& [loc, name, type, qualifiers] = declared;
    const ResourceLimits& limits = unit.options.limits;
    if (unit.isVulkan())
        return unit.report(loc, diag::CounterInVulkan);
    if (qualifiers.binding == Unset)
        return reportLayoutMissing(unit, loc, name, "binding");
    if (qualifiers.binding >= limits.maxAtomicCounterBindings)
        return unit.report(loc, diag::BindingsBeyondLimit, name, "gl_MaxAtomicCounterBindings");
    if (!checkSizesAreGiven(unit, loc, name, type, false))
        return;
    BufferUse& buffer = bufferUse(unit.counterBuffers, qualifiers.binding);
    const uint64_t offset =
        qualifiers.offset == Unset ? buffer.nextOffset : static_cast<uint64_t>(qualifiers.offset);
    buffer.nextOffset = offset + 4 * elementCount(type);
    qualifiers.offset = static_cast<int32_t>(std::min<uint64_t>(offset, INT32_MAX));
    if (offset % 4 != 0)
        unit.report(loc, diag::CounterOffset, qualifiers.offset, "is not aligned to 4 bytes");
    else if (buffer.nextOffset > static_cast<uint64_t>(limits.maxAtomicCounterBufferSize))
        unit.report(loc, diag::CounterOffset, qualifiers.offset,
                    "goes beyond 'gl_MaxAtomicCounterBufferSize'");
    else if (!claimRange(unit, buffer, {offset, buffer.nextOffset}))
        unit.report(loc, diag::CounterOffset, qualifiers.offset, "overlaps another");
}

void checkBinding(Unit& unit, const Declared& declared) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Type* element = type->withoutArrays();
    const bool isBound = element->isBlock() || element->isOpaque() || element->is(TypeKind::Intrinsic);
    if (qualifiers.storage == Storage::PushConstant || qualifiers.storage == Storage::ShaderRecord ||
        !isBound) {
        if (qualifiers.binding != Unset || qualifiers.set != Unset)
            reportMisplaced(unit, loc, qualifiers.binding != Unset ? "binding" : "set",
                            isBound ? "a block that has no descriptor"
                                    : "a uniform that is neither a block nor opaque");
    } else if (qualifiers.binding == Unset) {
        if (!unit.options.mapsBindings && !isInHeap(qualifiers) &&
            (element->isBlock() ? unit.isSpirv() : unit.isVulkan()))
            reportLayoutMissing(unit, loc, name, "binding");
    } else if (!unit.isVulkan() && !element->isBlock() &&
               static_cast<uint64_t>(qualifiers.binding) + elementCount(type) >
                   static_cast<uint64_t>(unit.options.limits.maxCombinedTextureImageUnits)) {
        unit.report(loc, diag::BindingsBeyondLimit, name, "gl_MaxCombinedTextureImageUnits");
    }
    if (qualifiers.set > 0 && !unit.isVulkan())
        unit.require(loc, When::Vulkan, "a descriptor 'set'");
}

void checkAttachment(Unit& unit, const Declared& declared) {
    const Type* element = declared.type->withoutArrays();
    const bool isSubpass = element->is(TypeKind::Image) && element->image.dim == spv::Dim::SubpassData;
    const bool hasIndex = declared.qualifiers.inputAttachment != Unset;
    if (isSubpass && unit.stage() != Stage::Fragment)
        unit.report(declared.loc, diag::OpaqueStorage, declared.name, element, "fragment shaders");
    else if (isSubpass && unit.isOn(Switch::EXT_shader_tile_image))
        unit.report(declared.loc, diag::OpaqueStorage, declared.name, element,
                    "shaders without GL_EXT_shader_tile_image");
    else if (isSubpass && !hasIndex &&
             (!unit.isOn(Switch::EXT_optional_input_attachment_index) || declared.type->isArray()))
        reportLayoutMissing(unit, declared.loc, declared.name, "input_attachment_index");
    else if (!isSubpass && hasIndex)
        reportMisplaced(unit, declared.loc, "input_attachment_index", "anything but a subpass input");
}

} // namespace

void reportLayoutMissing(Unit& unit, SourceLoc loc, const Name* name, Text layout) {
    unit.report(loc, diag::LayoutMissing, name, layout);
    advise(unit, loc, "begin the declaration with 'layout(" + std::string(layout) + " = N)'");
}

uint64_t elementCount(const Type* type) {
    uint64_t count = 1;
    for (; type->isArray(); type = type->element)
        count *= std::max(type->size, 1U);
    return count;
}

void checkOpaqueUse(Unit& unit, const Declared& declared) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Type* element = type->withoutArrays();
    const Storage storage = qualifiers.storage;
    const bool isTileImage = element->is(TypeKind::Image) && element->image.dim == spv::Dim::TileImageDataEXT;
    if (isTileImage != (qualifiers.storageClass == spv::StorageClass::TileImageEXT))
        return unit.report(loc, diag::OpaqueStorage, name, type,
                           isTileImage ? "'tileImageEXT' variables" : "other storage");
    if (isTileImage && qualifiers.location == Unset)
        return reportLayoutMissing(unit, loc, name, "location");
    if (isTileImage)
        return claimLocations(unit, declared, false);
    if (!type->holds.has(Holds::Opaque) || storage == Storage::Explicit)
        return;
    const auto isCounter = [](const Type* part) { return part->is(TypeKind::AtomicCounter); };
    if (findInside(type, isInvocationHandle)) {
        if ((storage != Storage::Local && storage != Storage::Private) || element->isStruct())
            unit.report(loc, diag::OpaqueStorage, name, type, "ordinary variables and parameters");
    } else if (element->isStruct() && findInside(type, isCounter)) {
        unit.report(loc, diag::OpaqueStorage, name, unit.types.simple(TypeKind::AtomicCounter),
                    "uniforms outside structs");
    } else if (storage != Storage::Uniform &&
               (!unit.has(When::Bindless) || isCounter(element) || storage == Storage::Workgroup)) {
        unit.report(loc, diag::OpaqueStorage, name, type, "uniforms and parameters");
    }
}

void checkImageQualifiers(Unit& unit, const Declared& declared, bool isMember) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Type* element = type->withoutArrays();
    const spv::ImageFormat format = qualifiers.format;
    if (!isStorageImage(element)) {
        const bool isMemory = qualifiers.storage == Storage::Buffer ||
                              qualifiers.storage == Storage::ShaderRecord ||
                              (element->isBlock() && unit.isSpirv()) || element->is(TypeKind::Reference) ||
                              element->is(TypeKind::Tensor);
        QualifierSet forbidden = isMemory ? QualifierSet() : MemoryQualifiers;
        if (element->isBlock() || element->isOpaque() || qualifiers.storage == Storage::Workgroup)
            forbidden.remove({Qualifier::NonPrivate, Qualifier::Nontemporal});
        constexpr Text Elsewhere = "anything but an image or a buffer";
        if (isMember || qualifiers.storage == Storage::Local || qualifiers.storage == Storage::Private ||
            qualifiers.storage == Storage::Const)
            dropQualifiers(unit, loc, qualifiers, forbidden, Elsewhere);
        else
            forbidQualifiers(unit, loc, qualifiers, forbidden, Elsewhere);
        if (std::exchange(qualifiers.format, spv::ImageFormat::Absent) != spv::ImageFormat::Absent)
            unit.report(loc, diag::QualifierIgnored, "format", "anything but an image");
    } else if (format == spv::ImageFormat::Absent) {
        if (qualifiers.storage == Storage::Uniform &&
            (!qualifiers.has(Qualifier::WriteOnly) ||
             (unit.isEs() && !unit.isSpirv() && unit.version() < 310)))
            unit.require(loc, When::FormatlessLoads, "an image with neither a format nor 'writeonly'");
    } else if (texelOf(format) != (element->scalar == Scalar::Half ? Scalar::Float : element->scalar)) {
        unit.report(loc, diag::FormatMismatch, name, element);
    } else if (unit.isEs() && format != spv::ImageFormat::R32f && format != spv::ImageFormat::R32i &&
               format != spv::ImageFormat::R32ui &&
               !qualifiers.flags.hasAny({Qualifier::ReadOnly, Qualifier::WriteOnly})) {
        unit.report(loc, diag::ImageAccess, name);
    }
}

void checkResource(Unit& unit, const Declared& declared) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Type* element = type->withoutArrays();
    const bool isPlainData =
        !element->isBlock() && !element->is(TypeKind::Intrinsic) && !type->holds.has(Holds::Opaque);
    if (qualifiers.location != Unset) {
        if (element->isBlock() || element->is(TypeKind::AtomicCounter))
            reportMisplaced(unit, loc, "location",
                            element->isBlock() ? "a uniform block" : "an atomic counter");
        else if (unit.require(loc, When::UniformLocations, "a 'location' on a uniform"))
            claimLocations(unit, declared, false);
    }
    if (element->is(TypeKind::AtomicCounter))
        return checkCounter(unit, declared);
    if (qualifiers.offset != Unset)
        reportMisplaced(unit, loc, "offset", "anything but a block's member or an atomic counter");
    if ((isPlainData || (element->isStruct() && !element->isBlock())) && unit.isVulkan()) {
        unit.report(loc, diag::LooseUniform, name);
        return advise(unit, loc,
                      "write 'layout(binding = N) uniform Name { ... };' around it, or compile with -R");
    }
    if (isPlainData && unit.isSpirv() && qualifiers.location == Unset && !unit.options.mapsLocations)
        reportLayoutMissing(unit, loc, name, "location");
    if (unit.isVulkan() && element->isOpaque() && element->image.dim == spv::Dim::Rect)
        unit.report(loc, diag::NotInVulkan, element);
    checkBinding(unit, declared);
    checkAttachment(unit, declared);
}

void checkDefaultCounterOffset(Unit& unit, const Specifiers& specifiers) {
    const Qualifiers& qualifiers = specifiers.qualifiers;
    if (qualifiers.binding >= unit.options.limits.maxAtomicCounterBindings)
        unit.report(specifiers.loc, diag::BindingsBeyondLimit, unit.intern("atomic_uint"),
                    "gl_MaxAtomicCounterBindings");
    else if (qualifiers.binding != Unset && qualifiers.offset != Unset)
        bufferUse(unit.counterBuffers, qualifiers.binding).nextOffset =
            static_cast<uint64_t>(qualifiers.offset);
}

} // namespace shale::core::glsl
