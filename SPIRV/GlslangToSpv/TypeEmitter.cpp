// The SPIR-V declaration of each kind of type, with its layout decorations and capabilities.
#include "SPIRV/GlslangToSpv/TypeEmitter.h"

#include "SPIRV/GlslangToSpv/ModuleEmitter.h"
#include "SPIRV/GlslangToSpv/StageRequirements.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::Capability;

// Drops what cannot affect the type, so that forms which emit alike compare equal.
Form relevantPart(const Type* type, Form form) {
    if (!type->holds.has(Holds::Bool))
        form.boolIsUint = false;
    if (!type->holds.has(Holds::Matrix))
        form.layout.isRowMajor = form.matrixIsArray = false;
    if (!type->holds.hasAny({Holds::Array, Holds::Struct, Holds::Matrix}) && !type->is(TypeKind::Buffer))
        form.layout = {};
    if (!type->holds.has(Holds::Opaque))
        form.format = spv::ImageFormat::Absent;
    return form;
}

Id scalarConstant(Builder& builder, Id type, Scalar scalar, ScalarBits bits) {
    if (scalar == Scalar::Bool)
        return builder.constant(bits != 0 ? spv::Op::ConstantTrue : spv::Op::ConstantFalse, type);
    const auto low = static_cast<uint32_t>(bits);
    return bitWidth(scalar) == 64
               ? builder.constant(spv::Op::Constant, type, {low, static_cast<uint32_t>(bits >> 32)})
               : builder.wordConstant(type, low);
}

bool isInterface(Storage storage) {
    return storage == Storage::Input || storage == Storage::Output;
}

// A type that the grammar knows is one with the module's other types, which are read as well as written.
bool fitsTypeOpcode(spv::Op opcode, const std::vector<bool>& isLiteral) {
    const OpcodeShape* shape = shapeOf(opcode);
    if (!shape)
        return true;
    bool fits = shape->hasResult && !shape->hasType && opcode != spv::Op::Label &&
                isLiteral.size() >= shape->leastOperands;
    for (size_t i = 0; i < isLiteral.size(); ++i)
        fits = fits && shape->literals.has(i) == isLiteral[i];
    return fits;
}

} // namespace

bool holdsResource(const Type* type) {
    if (!type->holds.has(Holds::Opaque))
        return false;
    type = type->withoutArrays();
    if (type->isStruct())
        return std::ranges::any_of(type->record->members, holdsResource, &Member::type);
    return !type->is(TypeKind::RayQuery) && !type->is(TypeKind::HitObject) &&
           !type->is(TypeKind::HitObjectNV);
}

bool holdsRayQuery(const Type* type) {
    if (!type->holds.has(Holds::Opaque))
        return false;
    type = type->withoutArrays();
    return type->isStruct() ? std::ranges::any_of(type->record->members, holdsRayQuery, &Member::type)
                            : type->is(TypeKind::RayQuery);
}

Form Form::ofBlock(const Struct& block) {
    const LayoutRules rules = LayoutRules::of(block);
    return {rules, rules.packing != Packing::None};
}

Form Form::forMember(const Member& member) const {
    const LayoutRules rules = isLaidOut() ? layout.forMember(member) : layout;
    return {rules, boolIsUint && !member.qualifiers.isBuiltIn(), member.qualifiers.format,
            member.sharesLastRegister && isLaidOut() && !rules.isRowMajor};
}

bool Form::hasArrayOfRows(const Type* type) const {
    return layout.isRowMajor && isLaidOut() && type->isMatrix() && !liesAsVector(type, layout) &&
           !(isFloat(type->scalar) && hasColumns(type));
}

TypeEmitter::TypeEmitter(ModuleEmitter& emitter)
    : layouts(emitter.arena), emitter_(emitter), builder_(emitter.builder), types_(emitter.context.types),
      constants_(emitter.context.constants) {}

Id TypeEmitter::findOrDeclare(const Type* type, Form form) {
    while (type->isStruct() && type->record->mergedInto)
        type = type->record->mergedInto->type;
    form = relevantPart(type, form);
    const bool isPlain = form == Form{};
    const uint32_t hash = hashCombine(type->id, word(form.layout.packing));
    if (isPlain) {
        if (type->id < plain_.size() && plain_[type->id] != 0)
            return plain_[type->id];
    } else if (const Variant* known = variants_.find(
                   hash, [&](const Variant* other) { return other->type == type && other->form == form; })) {
        return known->id;
    }

    ++depth_;
    const Id id = declare(type, form);
    if (isPlain) {
        plain_.resize(std::max<size_t>(plain_.size(), types_.count()));
        plain_[type->id] = id;
    } else {
        variants_.insert(hash, emitter_.arena.make<Variant>(type, form, id));
    }
    if (depth_ == 1)
        finishForwardPointers();
    --depth_;
    return id;
}

Id TypeEmitter::declare(const Type* type, Form form) {
    Requirements& requirements = emitter_.requirements;
    switch (type->kind) {
    case TypeKind::Invalid:
    case TypeKind::String:
    case TypeKind::Void: return builder_.voidType();
    case TypeKind::Scalar: return form.boolIsUint ? scalar(Scalar::Uint) : declareScalar(type->scalar);
    case TypeKind::Vector: return declareVector(type, form);
    case TypeKind::Matrix: return declareMatrix(type, form);
    case TypeKind::Array: {
        const Id element = get(type->element, form);
        Id length = 0;
        if (type->sizeExpr)
            length = emitter_.specConstants.idOf(type->sizeExpr);
        else if (!type->isUnsizedArray())
            length = builder_.uintConstant(type->size);
        // An array of blocks or handles is an array of descriptors, not of bytes.
        const Type* inner = type->withoutArrays();
        const bool hasStride = form.isLaidOut() && !inner->isBlock() && !inner->isOpaque();
        return declareArray(element, length, hasStride ? layouts.layoutOf(type, form.layout).stride : 0);
    }
    case TypeKind::Struct: return declareStruct(*type->record, form);
    case TypeKind::Reference: return declareReference(type);
    case TypeKind::CooperativeMatrix: return declareCooperativeMatrix(type);
    case TypeKind::CooperativeMatrixNV:
        return declareParameterized(spv::Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV, type);
    case TypeKind::CooperativeVector:
        return declareParameterized(spv::Op::TypeCooperativeVectorNV, Capability::CooperativeVectorNV, type);
    case TypeKind::Tensor: return declareParameterized(spv::Op::TypeTensorARM, Capability::TensorsARM, type);
    case TypeKind::Intrinsic:
        if (type->size == word(spv::Op::TypeTensorLayoutNV) || type->size == word(spv::Op::TypeTensorViewNV))
            requirements.add(Capability::TensorAddressingNV);
        return declareParameterized(static_cast<spv::Op>(type->size), Capability::Absent, type);
    case TypeKind::Image:
    case TypeKind::SampledImage: {
        const Id image = declareImage(type, form);
        return isCombined(type) || form.imageHasSampler ? builder_.type(spv::Op::TypeSampledImage, {image})
                                                        : image;
    }
    case TypeKind::Sampler: return builder_.type(spv::Op::TypeSampler, {});
    case TypeKind::Buffer: {
        // The resource is the block itself. Anywhere else the handle is a pointer, for legalization to
        // remove.
        const Id block = get(type->element, formOfTarget(type));
        return form.isLaidOut() ? block
                                : builder_.pointerType(
                                      storageClassOfBlock(type->element->record->qualifiers.storage), block);
    }
    case TypeKind::AtomicCounter: return scalar(Scalar::Uint);
    case TypeKind::AccelerationStructure:
        if (!isRayTracingStage(emitter_.stage))
            requirements.add(Capability::RayQueryKHR);
        return builder_.type(spv::Op::TypeAccelerationStructureKHR, {});
    case TypeKind::RayQuery:
        requirements.add(Capability::RayQueryKHR);
        return builder_.type(spv::Op::TypeRayQueryKHR, {});
    case TypeKind::HitObjectNV:
        requirements.add(Capability::ShaderInvocationReorderNV);
        return builder_.type(spv::Op::TypeHitObjectNV, {});
    case TypeKind::HitObject:
        requirements.add(Capability::ShaderInvocationReorderEXT);
        return builder_.type(spv::Op::TypeHitObjectEXT, {});
    }
    return 0;
}

Id TypeEmitter::untypedPointer(spv::StorageClass storage) {
    emitter_.requirements.add(Capability::UntypedPointersKHR);
    return builder_.type(spv::Op::TypeUntypedPointerKHR, {word(storage)});
}

Id TypeEmitter::declareScalar(Scalar scalar) {
    Requirements& requirements = emitter_.requirements;
    const uint32_t width = bitWidth(scalar);
    const auto encoded = [&](Capability capability, spv::FPEncoding encoding) {
        requirements.add(capability);
        return builder_.type(spv::Op::TypeFloat, {width, word(encoding)});
    };
    if (width == 64)
        requirements.add(isFloat(scalar) ? Capability::Float64 : Capability::Int64);
    switch (scalar) {
    case Scalar::Bool: return builder_.boolType();
    case Scalar::BFloat16: return encoded(Capability::BFloat16TypeKHR, spv::FPEncoding::BFloat16KHR);
    case Scalar::FloatE5M2: return encoded(Capability::Float8EXT, spv::FPEncoding::Float8E5M2EXT);
    case Scalar::FloatE4M3: return encoded(Capability::Float8EXT, spv::FPEncoding::Float8E4M3EXT);
    case Scalar::FloatE3M2: return encoded(Capability::Float6EXT, spv::FPEncoding::Float6E3M2EXT);
    case Scalar::FloatE2M3: return encoded(Capability::Float6EXT, spv::FPEncoding::Float6E2M3EXT);
    case Scalar::FloatE2M1: return encoded(Capability::Float4EXT, spv::FPEncoding::Float4E2M1EXT);
    case Scalar::FloatUE8M0:
        return encoded(Capability::Float8UnsignedE8M0EXT, spv::FPEncoding::Float8UnsignedE8M0EXT);
    case Scalar::MxInt8: return encoded(Capability::MXInt8EXT, spv::FPEncoding::MXInt8EXT);
    default:
        return isFloat(scalar) ? builder_.type(spv::Op::TypeFloat, {width})
                               : builder_.intType(width, isSignedInteger(scalar));
    }
}

Id TypeEmitter::declareVector(const Type* type, Form form) {
    const Id component = get(type->element, form);
    if (isScalarLike(type))
        return component;
    if (type->size >= 2 && type->size <= 4 && !type->sizeExpr)
        return builder_.type(spv::Op::TypeVector, {component, type->size});
    emitter_.requirements.add(Capability::LongVectorEXT);
    builder_.useFully(component);
    if (!type->sizeExpr)
        return builder_.type(spv::Op::TypeVector, {component, type->size});
    return builder_.type(spv::Op::TypeVectorIdEXT, {component, emitter_.specConstants.idOf(type->sizeExpr)});
}

Id TypeEmitter::declareMatrix(const Type* type, Form form) {
    if (liesAsVector(type, form.layout))
        return get(types_.vector(type->scalar, type->components()), form);
    const bool byRows = form.hasArrayOfRows(type);
    const Id vector = get(byRows ? types_.vector(type->scalar, type->columns) : type->element, form);
    if (isFloat(type->scalar) && hasColumns(type) && !form.matrixIsArray)
        return builder_.type(spv::Op::TypeMatrix, {vector, type->columns});
    hasMatrixAsArray_ |= isFloat(type->scalar) || byRows || !hasColumns(type);
    return declareArray(vector, builder_.uintConstant(byRows ? type->size : type->columns),
                        form.isLaidOut() ? layouts.layoutOf(type, form.layout).stride : 0);
}

bool TypeEmitter::copiesLogically(const Type* type) const {
    return emitter_.spirvMinor() >= 4 && !type->holds.has(Holds::Bool) &&
           !(hasMatrixAsArray_ && type->holds.has(Holds::Matrix));
}

uint32_t TypeEmitter::byteCount(uint64_t bytes) {
    if (bytes > UINT32_MAX)
        builder_.reportLimit("offsets and strides", UINT32_MAX);
    return static_cast<uint32_t>(bytes);
}

Id TypeEmitter::declareArray(Id element, Id length, uint64_t stride) {
    bool isNew = false;
    const Id id = length != 0
                      ? builder_.type(spv::Op::TypeArray, {element, length}, byteCount(stride), &isNew)
                      : builder_.type(spv::Op::TypeRuntimeArray, {element}, byteCount(stride), &isNew);
    if (isNew && stride != 0)
        builder_.decorate(id, spv::Decoration::ArrayStride, {byteCount(stride)});
    return id;
}

spv::StorageClass TypeEmitter::storageClassOfBlock(Storage storage) const {
    const bool hasOwnClass = emitter_.spirvMinor() >= 3 || emitter_.module.usesStorageBufferClass;
    return storage == Storage::Buffer && hasOwnClass ? spv::StorageClass::StorageBuffer
                                                     : spv::StorageClass::Uniform;
}

Form TypeEmitter::formOfTarget(const Type* handle) const {
    return handle->element->isBlock() ? Form::ofBlock(*handle->element->record)
                                      : Form{{Packing::Scalar}, true};
}

Id TypeEmitter::declareStruct(const Struct& record, Form form) {
    std::vector<Id> members;
    members.reserve(record.members.size());
    for (const Member& member : record.members)
        members.push_back(get(member.type, form.forMember(member)));
    if (members.size() > limits::StructMembers)
        builder_.reportLimit("the members of a struct", limits::StructMembers);
    const Id id = builder_.uniqueDeclaration(spv::Op::TypeStruct, 0, members);
    builder_.name(id, textOf(record.name));
    for (uint32_t i = 0; i < members.size(); ++i) {
        builder_.nameMember(id, i, textOf(record.members[i].name));
        decorateMember(id, record, i, form);
    }

    const Storage storage = record.qualifiers.storage;
    const bool holdsValueOnly =
        !form.isLaidOut() && (storage == Storage::Uniform || storage == Storage::Buffer);
    if (record.isBlock && !holdsValueOnly) {
        // Drivers for GL_NV_ray_tracing have always been given a shader record in the style of a buffer.
        const bool isBuffer =
            storage == Storage::Buffer || (storage == Storage::ShaderRecord && emitter_.module.usesNvStages);
        const bool isOldStyle = isBuffer &&
                                storageClassOfBlock(Storage::Buffer) == spv::StorageClass::Uniform &&
                                &record != referencedBlock_;
        builder_.decorate(id, isOldStyle ? spv::Decoration::BufferBlock : spv::Decoration::Block);
    }
    return id;
}

void TypeEmitter::decorateMember(Id structType, const Struct& record, uint32_t index, Form form) {
    const Member& member = record.members[index];
    Decorator decorator(emitter_, structType, index);
    if (isRelaxed(member.qualifiers.precision, member.type))
        decorator.add(spv::Decoration::RelaxedPrecision);
    if (form.isLaidOut()) {
        bool hasOwnOffset = false;
        for (const Decoration* entry = member.qualifiers.decorations; entry; entry = entry->next)
            hasOwnOffset |= entry->decoration == spv::Decoration::Offset;
        if (!hasOwnOffset)
            decorator.add(spv::Decoration::Offset,
                          {byteCount(layouts.memberOffsets(record, form.layout)[index])});
        const Type* inner = member.type->withoutArrays();
        if (hasColumns(inner) && isFloat(inner->scalar) && !form.forMember(member).matrixIsArray) {
            const LayoutRules rules = form.layout.forMember(member);
            decorator.add(rules.isRowMajor ? spv::Decoration::RowMajor : spv::Decoration::ColMajor);
            decorator.add(spv::Decoration::MatrixStride, {byteCount(layouts.layoutOf(inner, rules).stride)});
        }
    }
    const Storage storage = record.qualifiers.storage;
    if (record.isBlock && form.isLaidOut() &&
        (storage == Storage::Buffer || storage == Storage::ShaderRecord))
        decorator.addMemory(member.qualifiers.flags | record.qualifiers.flags);
    if (record.isBlock && isInterface(storage)) {
        decorator.addInterface(member.qualifiers, member.type, storage);
        // These four stand in every gl_PerVertex, where only using them takes a capability.
        const spv::BuiltIn builtIn = member.qualifiers.builtIn;
        using enum spv::BuiltIn;
        if (builtIn != Absent &&
            (member.isUsed || !isOneOf(builtIn, {Position, PointSize, ClipDistance, CullDistance})))
            requireBuiltIn(emitter_.requirements, builtIn, emitter_.stage, false);
    }
    decorator.addExplicit(member.qualifiers.decorations);
}

bool TypeEmitter::isCombined(const Type* type) const {
    if (type->is(TypeKind::Image))
        return emitter_.options.combinesTexturesAndSamplers && !type->image.isStorage &&
               type->image.dim != spv::Dim::Buffer;
    // SPIR-V 1.6 forbids a sampled image of a buffer.
    return type->is(TypeKind::SampledImage) &&
           (type->image.dim != spv::Dim::Buffer || emitter_.spirvMinor() < 6);
}

Scalar TypeEmitter::texelScalar(const Type* image) const {
    return image->scalar == Scalar::Half && emitter_.options.target.isVulkan() ? Scalar::Float
                                                                               : image->scalar;
}

spv::Dim TypeEmitter::dimOf(const Type* image) const {
    const spv::Dim dim = image->image.dim;
    return dim == spv::Dim::Rect && emitter_.options.target.isVulkan() ? spv::Dim::Dim2D : dim;
}

void TypeEmitter::requireImage(const Type* type) {
    Requirements& requirements = emitter_.requirements;
    const ImageShape& shape = type->image;
    const auto either = [&](Capability sampled, Capability storage) {
        requirements.add(shape.isStorage ? storage : sampled);
    };
    switch (dimOf(type)) {
    case spv::Dim::Dim1D: either(Capability::Sampled1D, Capability::Image1D); break;
    case spv::Dim::Rect: either(Capability::SampledRect, Capability::ImageRect); break;
    case spv::Dim::Buffer: either(Capability::SampledBuffer, Capability::ImageBuffer); break;
    case spv::Dim::SubpassData: requirements.add(Capability::InputAttachment); break;
    case spv::Dim::TileImageDataEXT: requirements.add(Capability::TileImageColorReadAccessEXT); break;
    default:
        if (shape.dim == spv::Dim::Cube && shape.isArrayed)
            either(Capability::SampledCubeArray, Capability::ImageCubeArray);
        if (shape.isMultisampled)
            either(Capability::Absent, Capability::StorageImageMultisample);
        if (shape.isMultisampled && shape.isArrayed)
            either(Capability::Absent, Capability::ImageMSArray);
    }
    if (bitWidth(type->scalar) == 64)
        requirements.add(Capability::Int64ImageEXT);
    if (texelScalar(type) == Scalar::Half) {
        requirements.add(Capability::Float16);
        requirements.add(Capability::Float16ImageAMD);
    }
}

Id TypeEmitter::declareImage(const Type* type, Form form) {
    const ImageShape& shape = type->image;
    const spv::ImageFormat format = form.format != spv::ImageFormat::Absent ? form.format : shape.format;

    if (!formatFits(format, type->scalar))
        emitter_.report(diag::FormatUnlikeTexel, type);
    requireImage(type);
    emitter_.requirements.addFor(format);
    return builder_.type(spv::Op::TypeImage,
                         {scalar(texelScalar(type)), word(dimOf(type)), word(shape.isShadow),
                          word(shape.isArrayed), word(shape.isMultisampled), shape.isStorage ? 2U : 1U,
                          word(format)});
}

// A block may lead back to itself, and chains of blocks have any length, so targets are declared afterwards.
Id TypeEmitter::declareReference(const Type* type) {
    emitter_.requirements.add(Capability::PhysicalStorageBufferAddresses);
    if (type->size != 0)
        return get(types_.reference(type->element));
    if (!type->element->isStruct()) {
        requireStorage(type->element, Storage::Buffer, spv::StorageClass::PhysicalStorageBuffer);
        return builder_.pointerType(spv::StorageClass::PhysicalStorageBuffer,
                                    get(type->element, formOfTarget(type)));
    }
    if (const Struct* first = type->element->record->mergedInto)
        return get(types_.reference(first->type));
    const Id id = builder_.newId();
    builder_.add(Section::Globals, spv::Op::TypeForwardPointer,
                 {id, word(spv::StorageClass::PhysicalStorageBuffer)});
    forwardPointers_.push_back({type, id});
    return id;
}

void TypeEmitter::finishForwardPointers() {
    for (size_t i = 0; i < forwardPointers_.size(); ++i) {
        const auto [reference, id] = forwardPointers_[i];
        referencedBlock_ = reference->element->record;
        const Id target = get(reference->element, formOfTarget(reference));
        requireStorage(reference->element, Storage::Buffer, spv::StorageClass::PhysicalStorageBuffer);
        builder_.uniqueDeclaration(spv::Op::TypePointer, 0,
                                   {word(spv::StorageClass::PhysicalStorageBuffer), target}, id);
    }
    forwardPointers_.clear();
}

Id TypeEmitter::declareParameterized(spv::Op opcode, Capability capability, const Type* type) {
    emitter_.requirements.add(capability);
    std::vector<uint32_t> operands;
    if (type->element) {
        operands.push_back(get(type->element));
        builder_.useFully(operands[0]);
    }
    std::vector<bool> isLiteral(operands.size());
    for (const TypeOperand& operand : type->operands) {
        if (operand.type)
            operands.push_back(get(operand.type));
        else if (operand.isLiteral)
            appendLiteral(operands, operand.value);
        else
            operands.push_back(emitter_.specConstants.idOf(operand.value));
        isLiteral.resize(operands.size(), !operand.type && operand.isLiteral);
    }
    if (type->is(TypeKind::Intrinsic)) {
        if (!fitsTypeOpcode(opcode, isLiteral)) {
            emitter_.report(diag::MalformedInlineType);
            return builder_.boolType();
        }
        builder_.announceInline(Section::Globals, opcode, isLiteral, false);
    }
    return builder_.type(opcode, operands);
}

Id TypeEmitter::declareCooperativeMatrix(const Type* type) {
    if (type->scalar == Scalar::BFloat16)
        emitter_.requirements.add(Capability::BFloat16CooperativeMatrixKHR);
    if (type->scalar == Scalar::FloatE4M3 || type->scalar == Scalar::FloatE5M2)
        emitter_.requirements.add(Capability::Float8CooperativeMatrixEXT);
    return declareParameterized(spv::Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR, type);
}

void TypeEmitter::requireStorage(const Type* type, Storage storage, spv::StorageClass storageClass) {
    const auto require = [&](Capability for8, Capability for16) {
        if (type->holds.has(Holds::Int8))
            emitter_.requirements.add(for8);
        if (type->holds.hasAny({Holds::Int16, Holds::Half}))
            emitter_.requirements.add(for16);
    };
    switch (storageClass) {
    case spv::StorageClass::Input:
    case spv::StorageClass::Output: return require(Capability::Int8, Capability::StorageInputOutput16);
    case spv::StorageClass::PushConstant:
        return require(Capability::StoragePushConstant8, Capability::StoragePushConstant16);
    case spv::StorageClass::Uniform:
        return require(Capability::UniformAndStorageBuffer8BitAccess,
                       storage == Storage::Buffer ? Capability::StorageBuffer16BitAccess
                                                  : Capability::UniformAndStorageBuffer16BitAccess);
    case spv::StorageClass::StorageBuffer:
    case spv::StorageClass::PhysicalStorageBuffer:
        return require(Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess);
    case spv::StorageClass::Workgroup:
        if (!type->withoutArrays()->isBlock())
            return builder_.useFully(get(type));
        emitter_.requirements.add(Capability::WorkgroupMemoryExplicitLayoutKHR);
        return require(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
                       Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
    default:
        if (type->holds.has(Holds::Half))
            emitter_.requirements.add(Capability::Float16);
        if (type->holds.has(Holds::Int16))
            emitter_.requirements.add(Capability::Int16);
        require(Capability::Int8, Capability::Absent);
    }
}

Id TypeEmitter::constant(const Constant* constant) {
    if (constant->type->isScalarOf(Scalar::Float))
        return builder_.wordConstant(get(constant->type), static_cast<uint32_t>(constant->components()[0]));
    if (constant->id < constantIds_.size() && constantIds_[constant->id] != 0)
        return constantIds_[constant->id];
    const Id id = declareConstant(constant);
    if (constant->id >= constantIds_.size())
        constantIds_.resize(constants_.count());
    return constantIds_[constant->id] = id;
}

Id TypeEmitter::declareConstant(const Constant* value) {
    const Type* type = value->type;
    const Id typeId = get(type);
    if (isScalarLike(type))
        return scalarConstant(builder_, typeId, type->scalar, value->components()[0]);
    // Small zeros are spelled out, because some consumers take a constant operand apart.
    const bool isSpelledOut =
        type->scalarCount <= 16 && !type->sizeExpr &&
        (type->isPrimitive() || (type->isArray() && !type->holds.has(Holds::SpecSizedArray)));
    if (value->isZero && !isSpelledOut)
        return builder_.constant(spv::Op::ConstantNull, typeId);
    if (isItsOnlyPart(type))
        return constant(constants_.part(value, 0));
    WordList parts;
    if (type->isVector()) {
        const Id component = get(type->element);
        const std::span<const ScalarBits> bits = value->components();
        for (uint32_t i = 0; i < type->size; ++i)
            parts.push(i != 0 && bits[i] == bits[i - 1]
                           ? parts[i - 1]
                           : scalarConstant(builder_, component, type->scalar, bits[i]));
    } else {
        for (uint32_t i = 0; i < type->partCount(); ++i)
            parts.push(constant(constants_.part(value, i)));
    }
    if (type->is(TypeKind::CooperativeVector) || (emitter_.module.usesReplicatedComposites &&
                                                  std::ranges::count(parts, parts[0]) == std::ssize(parts))) {
        emitter_.requirements.add(Capability::ReplicatedCompositesEXT);
        return builder_.constant(spv::Op::ConstantCompositeReplicateEXT, typeId, {parts[0]});
    }
    // The value is unique already.
    return builder_.uniqueDeclaration(spv::Op::ConstantComposite, typeId, parts);
}

} // namespace shale::core::spirv
