// From the compiler's types and qualifiers to glslang's names for them.
#include "Library/Compatibility/ProgramReflection.h"

#include "glslang/AST/Decl.h"

namespace shale {
namespace {

using namespace glslang;
using core::Qualifier;
using core::Scalar;
using core::TypeKind;

TBasicType basicTypeOf(Scalar scalar) {
    switch (scalar) {
    case Scalar::Bool: return EbtBool;
    case Scalar::Int8: return EbtInt8;
    case Scalar::Uint8: return EbtUint8;
    case Scalar::Int16: return EbtInt16;
    case Scalar::Uint16: return EbtUint16;
    case Scalar::Int: return EbtInt;
    case Scalar::Uint: return EbtUint;
    case Scalar::Int64: return EbtInt64;
    case Scalar::Uint64: return EbtUint64;
    case Scalar::Half: return EbtFloat16;
    case Scalar::Float: return EbtFloat;
    case Scalar::Double: return EbtDouble;
    case Scalar::BFloat16: return EbtBFloat16;
    case Scalar::FloatE5M2: return EbtFloatE5M2;
    case Scalar::FloatE4M3: return EbtFloatE4M3;
    default: return EbtVoid;
    }
}

TBasicType basicTypeOf(const core::Type& type) {
    switch (type.kind) {
    case TypeKind::Struct: return type.isBlock() ? EbtBlock : EbtStruct;
    case TypeKind::Image:
    case TypeKind::Sampler:
    case TypeKind::SampledImage: return EbtSampler;
    case TypeKind::AtomicCounter: return EbtAtomicUint;
    case TypeKind::AccelerationStructure: return EbtAccStruct;
    case TypeKind::Reference: return EbtReference;
    default: return basicTypeOf(type.scalar);
    }
}

TSamplerDim dimensionOf(core::spv::Dim dim) {
    using enum core::spv::Dim;
    switch (dim) {
    case Dim1D: return Esd1D;
    case Dim2D: return Esd2D;
    case Dim3D: return Esd3D;
    case Cube: return EsdCube;
    case Rect: return EsdRect;
    case Buffer: return EsdBuffer;
    case SubpassData: return EsdSubpass;
    default: return EsdAttachmentEXT;
    }
}

TSampler samplerOf(const core::Type& type) {
    TSampler sampler;
    sampler.shadow = type.image.isShadow;
    sampler.sampler = type.is(TypeKind::Sampler);
    if (sampler.sampler)
        return sampler;
    sampler.type = basicTypeOf(type.scalar);
    sampler.dim = dimensionOf(type.image.dim);
    sampler.arrayed = type.image.isArrayed;
    sampler.ms = type.image.isMultisampled;
    sampler.image = type.image.isStorage;
    sampler.combined = type.is(TypeKind::SampledImage);
    return sampler;
}

TStorageQualifier storageOf(core::Storage storage) {
    switch (storage) {
    case core::Storage::Input: return EvqVaryingIn;
    case core::Storage::Output: return EvqVaryingOut;
    case core::Storage::Uniform:
    case core::Storage::PushConstant: return EvqUniform;
    case core::Storage::Buffer: return EvqBuffer;
    default: return EvqTemporary;
    }
}

TLayoutPacking packingOf(core::Packing packing) {
    using enum core::Packing;
    switch (packing) {
    case None: return ElpNone;
    case Shared: return ElpShared;
    case Packed: return ElpPacked;
    case Std430:
    case RelaxedStd430: return ElpStd430;
    case Scalar:
    case PaddedScalar: return ElpScalar;
    default: return ElpStd140;
    }
}

TPrecisionQualifier precisionOf(core::Precision precision) {
    switch (precision) {
    case core::Precision::Low: return EpqLow;
    case core::Precision::Medium: return EpqMedium;
    case core::Precision::High: return EpqHigh;
    default: return EpqNone;
    }
}

// Adds what one declaration says to what those around it have said.
void addQualifiers(TQualifier& to, const core::Qualifiers& from) {
    if (from.storage != core::Storage::Local)
        to.storage = storageOf(from.storage);
    if (from.packing != core::Packing::None)
        to.layoutPacking = packingOf(from.packing);
    if (from.matrixOrder != core::MatrixOrder::Inherit)
        to.layoutMatrix = from.matrixOrder == core::MatrixOrder::RowMajor ? ElmRowMajor : ElmColumnMajor;
    if (from.precision != core::Precision::None)
        to.precision = precisionOf(from.precision);
    if (from.format != core::spv::ImageFormat::Absent)
        to.layoutFormat = static_cast<TLayoutFormat>(from.format);
    const auto take = [](auto& field, int32_t value) { field = value == core::Unset ? field : value; };
    take(to.layoutLocation, from.location);
    take(to.layoutComponent, from.component);
    take(to.layoutIndex, from.index);
    take(to.layoutSet, from.set);
    take(to.layoutBinding, from.binding);
    take(to.layoutOffset, from.offset);
    take(to.layoutAttachment, from.inputAttachment);
    to.layoutPushConstant |= from.storage == core::Storage::PushConstant;
    to.readonly |= from.has(Qualifier::ReadOnly);
    to.writeonly |= from.has(Qualifier::WriteOnly);
    to.coherent |= from.has(Qualifier::Coherent);
    to.volatil |= from.has(Qualifier::Volatile);
    to.restrict |= from.has(Qualifier::Restrict);
    to.flat |= from.has(Qualifier::Flat);
    to.nopersp |= from.has(Qualifier::NoPerspective);
    to.centroid |= from.has(Qualifier::Centroid);
    to.sample |= from.has(Qualifier::Sample);
    to.patch |= from.has(Qualifier::Patch);
    to.invariant |= from.has(Qualifier::Invariant);
}

// A member has its block's storage, layout and memory qualifiers, but not its numbers.
TQualifier qualifierOf(const core::ActiveResource& resource) {
    TQualifier qualifier;
    if (!resource.root)
        return qualifier;
    const core::Type* whole = resource.root->type->withoutArrays();
    if (whole->is(TypeKind::Buffer))
        whole = whole->element;
    if (whole->isBlock())
        addQualifiers(qualifier, whole->record->qualifiers);
    addQualifiers(qualifier, resource.root->qualifiers);
    if (resource.member && whole->isBlock()) {
        qualifier.layoutSet = TQualifier::layoutSetEnd;
        qualifier.layoutBinding = TQualifier::layoutBindingEnd;
    }
    if (resource.member)
        addQualifiers(qualifier, resource.member->qualifiers);
    if (resource.isRowMajor)
        qualifier.layoutMatrix = ElmRowMajor;
    return qualifier;
}

} // namespace

ProgramReflection::ProgramReflection(const core::ActiveResources& resources) {
    uniforms = convert(resources.uniforms);
    uniformBlocks = convert(resources.uniformBlocks);
    bufferVariables = convert(resources.bufferVariables);
    bufferBlocks = convert(resources.bufferBlocks);
    inputs = convert(resources.inputs);
    outputs = convert(resources.outputs);
    for (const TObjectReflection& uniform : uniforms)
        if (uniform.glDefineType == core::GlAtomicCounter)
            atomicCounters.push_back(uniform);
}

ProgramReflection::Objects ProgramReflection::convert(const core::ActiveResources::List& list) {
    Objects objects;
    objects.reserve(list.size());
    for (const core::ActiveResource& resource : list) {
        TObjectReflection& object = objects.emplace_back();
        object.name = resource.name;
        object.offset = resource.offset;
        object.glDefineType = resource.glType;
        object.size = resource.size;
        object.index = resource.index;
        object.counterIndex = resource.counterIndex;
        object.numMembers = resource.memberCount;
        object.arrayStride = resource.arrayStride;
        object.topLevelArraySize = resource.topLevelArraySize;
        object.topLevelArrayStride = resource.topLevelArrayStride;
        object.stages = static_cast<EShLanguageMask>(resource.stages);
        object.binding_ = resource.binding;
        object.location_ = resource.location;
        TType& type = describeType(resource.type, qualifierOf(resource));
        if (resource.member)
            type.fieldName_ = core::textOf(resource.member->name);
        object.type_ = &type;
    }
    return objects;
}

TType& ProgramReflection::describeType(const core::Type* type, const TQualifier& qualifier) {
    TType& described = types_.emplace_back();
    described.qualifier_ = qualifier;
    for (; type->isArray(); type = type->element)
        described.arraySizes_.sizes_.push_back(static_cast<int>(type->size));
    described.basicType_ = basicTypeOf(*type);
    if (type->isMatrix()) {
        described.vectorSize_ = 0;
        described.matrixCols_ = type->columns;
        described.matrixRows_ = static_cast<int>(type->size);
    } else if (type->isVector()) {
        described.vectorSize_ = static_cast<int>(type->size);
    } else if (type->isStruct()) {
        described.typeName_ = core::textOf(type->record->name);
        described.members_ = &membersOf(*type->record);
    } else if (described.basicType_ == EbtSampler) {
        described.sampler_ = samplerOf(*type);
        if (!qualifier.hasFormat())
            described.qualifier_.layoutFormat = static_cast<TLayoutFormat>(type->image.format);
    }
    return described;
}

const TTypeList& ProgramReflection::membersOf(const core::Struct& record) {
    const auto [entry, isNew] = members_.try_emplace(&record);
    if (!isNew)
        return entry->second;
    for (const core::Member& member : record.members) {
        TQualifier qualifier;
        addQualifiers(qualifier, record.qualifiers);
        addQualifiers(qualifier, member.qualifiers);
        TType& type = describeType(member.type, qualifier);
        type.fieldName_ = core::textOf(member.name);
        entry->second.push_back({&type});
    }
    return entry->second;
}

} // namespace shale
