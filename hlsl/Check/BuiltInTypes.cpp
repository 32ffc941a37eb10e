// Makes the types that HLSL has names or templates for: numbers, arrays, textures, buffers and the rest.
#include "hlsl/Check/BuiltInTypes.h"

#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Check/Checker.h"
#include "hlsl/Check/Literals.h"
#include "hlsl/Check/Offsets.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

constexpr int64_t MostPatchPoints = 32;

// The format that glslang gives a storage image or a texel buffer that names none.
spv::ImageFormat impliedFormat(Scalar sampled, uint64_t components) {
    using enum spv::ImageFormat;
    const size_t width = components >= 3 ? 2 : components - 1;
    switch (sampled) {
    case Scalar::Int: return std::array{R32i, Rg32i, Rgba32i}[width];
    case Scalar::Uint: return std::array{R32ui, Rg32ui, Rgba32ui}[width];
    case Scalar::Int64: return R64i;
    case Scalar::Uint64: return R64ui;
    default: return std::array{R32f, Rg32f, Rgba32f}[width];
    }
}

// Vulkan samples in 32 bits, or in 64 for integers.
Scalar sampledScalar(Scalar declared) {
    if (isFloat(declared))
        return Scalar::Float;
    return integerScalar(std::max(bitWidth(declared), 32U), isSignedInteger(declared));
}

// DXC's, for a texel of that declared type.
spv::ImageFormat impliedNarrowFormat(const Type* texel, Scalar declared, Precision precision) {
    using enum spv::ImageFormat;
    const uint64_t components = texel->scalarCount;
    if (components == 3 || (bitWidth(declared) == 64 && components > 1))
        return Unknown;
    if (bitWidth(declared) != 16 && precision == Precision::None)
        return impliedFormat(sampledScalar(declared), components);
    const size_t width = components / 2;
    if (isFloat(declared))
        return std::array{R16f, Rg16f, Rgba16f}[width];
    return isSignedInteger(declared) ? std::array{R16i, Rg16i, Rgba16i}[width]
                                     : std::array{R16ui, Rg16ui, Rgba16ui}[width];
}

// The one scalar type of a texel, or None.
Scalar texelScalar(const Type* texel) {
    if (texel->isPrimitive())
        return texel->scalar;
    if (!isUserStruct(texel) || texel->partCount() == 0 || infoOf(texel).isIrregular)
        return Scalar::None;
    const Scalar first = texel->part(0)->scalar;
    const bool isUniform = std::ranges::all_of(texel->record->members, [first](const Member& member) {
        return member.type->isScalarOrVector() && member.type->scalar == first;
    });
    return isUniform ? first : Scalar::None;
}

TemplateArgument countArgument(ConstantTable& constants, uint32_t count) {
    const Constant* value = constants.scalar(Scalar::Int, count);
    return {{value->type}, value};
}

// `kinds` has a 't' for each type and a 'v' for each value.
bool checkArgumentKinds(Checker& checker, const NameRef& name, std::string_view kinds) {
    for (size_t i = 0; i < name.arguments.size() && i < kinds.size(); ++i) {
        const TemplateArgument& argument = name.arguments[i];
        const bool isInteger =
            argument.value && argument.value->type->isScalar() && !isFloat(argument.value->type->scalar);
        if (kinds[i] == 'v' ? !isInteger : argument.value || argument.type.type->isVoid()) {
            checker.report(name.loc, diag::TemplateArgumentsDoNotFit,
                           spellTemplateId(name.name, name.arguments));
            return false;
        }
    }
    return true;
}

uint32_t checkCountArgument(Checker& checker, const NameRef& name, size_t index, int64_t least,
                            int64_t most) {
    const int64_t value = index < name.arguments.size() ? name.arguments[index].value->asInteger() : most;
    if (value < least || value > most)
        checker.report(name.loc, diag::OutOfRange, "this template argument", least, most);
    return static_cast<uint32_t>(std::clamp(value, least, most));
}

const Type* checkNumericTemplate(Checker& checker, Family family, const NameRef& name) {
    const Type* element =
        name.arguments.empty() ? checker.types.scalar(Scalar::Float) : name.arguments[0].type.type;
    if (!element->isScalar())
        return checker.fail(name.loc, diag::BadElementType, name.name, element)->type;
    const uint32_t size = checkCountArgument(checker, name, 1, 1, 4);
    return family == Family::Vector
               ? checker.types.vector(element->scalar, size)
               : checker.types.matrix(element->scalar, size, checkCountArgument(checker, name, 2, 1, 4));
}

const Type* checkImage(Checker& checker, const ObjectType& row, const NameRef& name) {
    const Type* texel =
        name.arguments.empty() ? checker.types.vector(Scalar::Float, 4) : name.arguments[0].type.type;
    const Scalar scalar = texelScalar(texel);
    const bool needsNumbers = checker.dialect().checksInterface &&
                              (row.family == Family::SubpassInput ||
                               (row.family == Family::RWTexture && row.dim == spv::Dim::Buffer));
    if (scalar == Scalar::None || texel->scalarCount > 4 || (needsNumbers && texel->isStruct()))
        return checker.fail(name.loc, diag::BadTexelType, texel)->type;
    ImageShape shape;
    shape.dim = row.dim;
    shape.isArrayed = (row.traits & ObjectType::Arrayed) != 0;
    shape.isMultisampled = (row.traits & ObjectType::Multisampled) != 0;
    shape.isStorage = row.family == Family::RWTexture || row.family == Family::SubpassInput;
    shape.flavour = row.traits & ObjectType::RasterizerOrdered;
    if ((row.family == Family::RWTexture || row.dim == spv::Dim::Buffer) &&
        !checker.options.omitsStorageFormats)
        shape.format = checker.dialect().impliesNarrowFormats
                           ? impliedNarrowFormat(texel, scalar,
                                                 name.arguments.empty() ? Precision::None
                                                                        : name.arguments[0].type.precision)
                           : impliedFormat(sampledScalar(scalar), texel->scalarCount);
    const Type* image = checker.types.image(texel, sampledScalar(scalar), shape);
    return row.family == Family::SampledTexture ? checker.types.sampledImage(image) : image;
}

const Type*& builtInTypeSlot(Checker& checker, Family family, TemplateArguments arguments,
                             uint8_t variant = 0) {
    const uint32_t hash = hashArguments(hashCombine(variant, static_cast<unsigned>(family)), arguments);
    BuiltInType* entry = checker.builtInTypes.find(hash, [&](const BuiltInType* other) {
        return other->family == family && other->variant == variant &&
               areSameArguments(other->arguments, arguments);
    });
    if (!entry) {
        entry = checker.arena.make<BuiltInType>(family, checker.arena.copy(arguments), variant, nullptr);
        checker.builtInTypes.insert(hash, entry);
    }
    return entry->type;
}

// A storage block with one member.
const Type* newBlock(Checker& checker, Family family, TemplateArguments arguments, const Declaration& member,
                     QualifierSet access) {
    StructInfo& block = *newStruct(checker, nullptr, member.loc);
    block.family = family;
    block.arguments = checker.arena.copy(arguments);
    block.record->isBlock = true;
    block.record->qualifiers = {.storage = Storage::Buffer,
                                .packing = packingFor(checker, Storage::Buffer),
                                .matrixOrder = MatrixOrder::RowMajor,
                                .flags = access};
    block.record->members.push(checker.arena, {member.name, member.type.type, member.loc, false, 0,
                                               memberQualifiers(checker, member)});
    block.isComplete = true;
    checker.types.finishStruct(block.record);
    checkOffsets(checker, *block.record);
    return block.record->type;
}

const Type* checkBuffer(Checker& checker, const ObjectType& row, const NameRef& name, MatrixOrder order) {
    Declaration data{.name = checker.intern(checker.dialect().usesDxcNames ? "" : "@data"), .loc = name.loc};
    data.type =
        name.arguments.empty() ? DeclaredType{checker.types.scalar(Scalar::Uint)} : name.arguments[0].type;
    const Type* element = data.type.type;
    if (element->holds.hasAny({Holds::Opaque, Holds::UnsizedArray}) || element->is(TypeKind::String))
        return checker.fail(name.loc, diag::BadElementType, name.name, element)->type;
    if (!checkObjectHasSize(checker, data))
        return checker.types.invalid();
    if (data.type.order == MatrixOrder::Inherit)
        data.type.order = order;
    const bool hasRowVectors =
        element->withoutArrays()->isMatrix() && data.type.order == MatrixOrder::ColumnMajor;

    const TemplateArgument argument{data.type};
    const Type*& type =
        builtInTypeSlot(checker, row.family, {&argument, 1}, row.traits | (hasRowVectors ? 1 : 0));
    if (!type) {
        QualifierSet access;
        access.set(Qualifier::ReadOnly,
                   row.family == Family::StructuredBuffer || row.family == Family::ByteBuffer);
        access.set(Qualifier::Coherent, row.traits == ObjectType::RasterizerOrdered);
        data.type.type = checker.types.array(element, Type::Unsized);
        type = checker.types.buffer(newBlock(checker, row.family, {&argument, 1}, data, access),
                                    checker.intern(spellTemplateId(name.name, name.arguments)));
    }
    return type;
}

// The operands of vk::SpirvType are types, vk::integral_constant<T, value>, or vk::Literal of one of those.
const Type* checkSpirvType(Checker& checker, const ObjectType& row, const NameRef& name) {
    std::vector<TypeOperand> operands;
    for (const TemplateArgument& argument : name.arguments.subspan(row.leastArguments)) {
        const bool isLiteral = !argument.value && familyOf(argument.type.type) == Family::Literal;
        const Type* type = isLiteral ? elementOf(argument.type.type) : argument.type.type;
        const bool isConstant = familyOf(type) == Family::IntegralConstant && elementOf(type)->isScalar();
        if (argument.value || (isLiteral && !isConstant))
            return checker.fail(name.loc, diag::BadElementType, name.name, type)->type;
        if (isConstant) {
            Expr* value = checker.sema.makeConstant(name.loc, infoOf(type).arguments[1].value);
            operands.push_back({checker.sema.makeCast(name.loc, value, elementOf(type)), nullptr, isLiteral});
        } else {
            operands.push_back({nullptr, type});
        }
    }
    // A size of 0, like vk::SpirvOpaqueType, keeps the type out of buffers.
    const uint32_t size =
        row.family == Family::SpirvType ? checkCountArgument(checker, name, 1, 0, 1 << 16) : 0;
    const uint32_t alignment = size != 0 ? checkCountArgument(checker, name, 2, 1, 1 << 16) : 0;
    if (size != 0 && !std::has_single_bit(alignment))
        return checker.fail(name.loc, diag::BadAlignment)->type;
    const Type* type = checker.types.intrinsic(checker.intern(spellTemplateId(name.name, name.arguments)),
                                               checkCountArgument(checker, name, 0, 0, UINT16_MAX),
                                               checker.arena.copy(operands), size, alignment);
    checker.spirvTypeArguments.emplace(type, name.arguments);
    return type;
}

const Type* findNumberedType(Checker& checker, const NameRef& name) {
    const int64_t number = name.arguments[0].value->asInteger();
    const auto found = checker.numberedTypes.find(number);
    return found != checker.numberedTypes.end() ? found->second
                                                : checker.fail(name.loc, diag::TypeNotDefined, number)->type;
}

const Type* makeObjectType(Checker& checker, const ObjectType& row, const NameRef& name, MatrixOrder order) {
    const Type* element = name.arguments.empty() ? nullptr : name.arguments[0].type.type;
    switch (row.family) {
    case Family::Void: return checker.types.voidType();
    case Family::String: return checker.types.simple(TypeKind::String);
    case Family::Vector:
    case Family::Matrix: return checkNumericTemplate(checker, row.family, name);
    case Family::Texture:
    case Family::RWTexture:
    case Family::SampledTexture:
    case Family::SubpassInput: return checkImage(checker, row, name);
    case Family::Sampler: return checker.types.sampler(false);
    case Family::ComparisonSampler: return checker.types.sampler(true);
    case Family::ConstantBuffer:
    case Family::TextureBuffer:
        if (isUserStruct(element) && infoOf(element).isComplete && !element->holds.has(Holds::Opaque))
            return element;
        return checker.fail(name.loc, diag::BadElementType, name.name, element)->type;
    case Family::InputPatch:
    case Family::OutputPatch:
        return checkArray(
            checker, element,
            checker.sema.makeUint(name.loc, checkCountArgument(checker, name, 1, 1, MostPatchPoints)),
            name.loc);
    case Family::AccelerationStructure: return checker.types.simple(TypeKind::AccelerationStructure);
    case Family::RayQuery: return checker.types.simple(TypeKind::RayQuery);
    case Family::BufferPointer:
        if (element->holds.hasAny({Holds::Opaque, Holds::UnsizedArray}) || element->is(TypeKind::String))
            return checker.fail(name.loc, diag::BadElementType, name.name, element)->type;
        return pointerTo(checker, name.arguments[0].type,
                         name.arguments.size() > 1 ? checkCountArgument(checker, name, 1, 1, 1 << 16) : 0);
    case Family::SpirvType:
    case Family::SpirvOpaqueType: return checkSpirvType(checker, row, name);
    case Family::NumberedType: return findNumberedType(checker, name);
    case Family::ResultId: return element;
    case Family::StructuredBuffer:
    case Family::RWStructuredBuffer:
    case Family::AppendBuffer:
    case Family::ConsumeBuffer:
    case Family::ByteBuffer:
    case Family::RWByteBuffer: return checkBuffer(checker, row, name, order);
    default: return builtInStruct(checker, row.family, name.name, name.arguments);
    }
}

} // namespace

DeclaredType findNumericType(Checker& checker, Name* name) {
    const NumberType* row = checker.available(findNumberType(name));
    if (!row)
        return {};
    const Type* type = row->columns != 0 ? checker.types.matrix(row->scalar, row->size, row->columns)
                       : row->size != 0  ? checker.types.vector(row->scalar, row->size)
                                         : checker.types.scalar(row->scalar);
    if (!row->isDistinct)
        return {.type = type, .precision = row->precision};
    Scope*& identity = checker.distinctNumbers[name];
    if (!identity)
        identity = checker.lookup.newScope(Scope::Kind::Enum, name, &checker.lookup.global);
    return {type, identity};
}

const ObjectType* findObjectTypeRow(Checker& checker, Name* name) {
    return checker.available(findObjectType(name));
}

DeclaredType checkObjectType(Checker& checker, const ObjectType& row, const NameRef& written,
                             MatrixOrder order) {
    NameRef name = written;
    const std::span<TemplateArgument> unqualified = checker.arena.copy(written.arguments);
    for (TemplateArgument& argument : unqualified) {
        argument.type.isConst = argument.type.isVolatile = argument.type.isCoherent = false;
        completeType(checker, argument.type.type);
    }
    name.arguments = unqualified;
    const TemplateArguments arguments = name.arguments;
    const DeclaredType invalid{checker.types.invalid()};
    if (std::ranges::any_of(arguments,
                            [](const TemplateArgument& one) { return one.type.type->isInvalid(); }))
        return invalid;
    if (row.family == Family::Unsupported) {
        checker.report(name.loc, diag::Unsupported, "sampler feedback and work graphs are");
        return invalid;
    }
    if (arguments.size() < row.leastArguments || arguments.size() > row.mostArguments) {
        checker.report(name.loc, diag::TemplateArgumentsDoNotFit, spellTemplateId(name.name, arguments));
        return invalid;
    }
    const bool startsWithValue = row.family == Family::RayQuery || row.family == Family::SpirvType ||
                                 row.family == Family::SpirvOpaqueType || row.family == Family::NumberedType;
    const std::string_view kinds = startsWithValue ? "vvv" : "tvv";
    if (!checkArgumentKinds(checker, name, row.family == Family::SpirvOpaqueType ? "v" : kinds))
        return invalid;

    DeclaredType result = arguments.empty() || startsWithValue ? DeclaredType() : arguments[0].type;
    result.type = makeObjectType(checker, row, name, order);
    if (row.family == Family::RayQuery)
        result.rayFlags = static_cast<uint16_t>(checkCountArgument(checker, name, 0, 0, UINT16_MAX));
    if (row.family == Family::ConstantBuffer || row.family == Family::TextureBuffer ||
        row.family == Family::InputPatch || row.family == Family::OutputPatch)
        result.wrapper = row.family;
    if (!result.type->isPrimitive() && !result.type->is(TypeKind::Image))
        result.precision = Precision::None;
    result.enumeration = nullptr;
    result.omitsTexel = arguments.empty();
    if (result.type->isOpaque() && (row.traits & ObjectType::Multisampled) != 0 && arguments.size() > 1)
        result.samples = static_cast<uint8_t>(arguments[1].value->asInteger());
    return result;
}

void defineNumberedType(Checker& checker, const KnownAttribute& definition) {
    Name* name = checker.intern("vk::ext_type<" + std::to_string(definition.integer(0)) + '>');
    const Type* type = checker.types.intrinsic(name, static_cast<uint32_t>(definition.integer(1)), {}, 0, 0);
    checker.spirvTypeArguments.emplace(type, TemplateArguments());
    if (checker.numberedTypes.emplace(definition.integer(0), type).first->second != type)
        checker.report(definition.loc, diag::Redefinition, name);
}

const Type* integerBuffer(Checker& checker, Scalar scalar, SourceLoc loc) {
    const TemplateArgument element{{checker.types.scalar(scalar)}};
    return checkBuffer(checker, {ConditionId::Always, Family::RWStructuredBuffer},
                       {.name = checker.intern("RWStructuredBuffer"), .loc = loc, .arguments = {&element, 1}},
                       MatrixOrder::Inherit);
}

const Type* counterType(Checker& checker) {
    const Type*& type = builtInTypeSlot(checker, Family::Counter, {});
    if (!type) {
        const Declaration count{.name = checker.intern(checker.dialect().usesDxcNames ? "counter" : "@count"),
                                .type = {checker.types.scalar(Scalar::Uint)}};
        type = checker.types.buffer(newBlock(checker, Family::Counter, {}, count, {}),
                                    checker.intern("counter"));
    }
    return type;
}

// An alignment of 0 asks for the target's own.
const Type* pointerTo(Checker& checker, const DeclaredType& target, uint32_t alignment) {
    const TemplateArgument argument{target};
    const Type*& block = builtInTypeSlot(checker, Family::BufferPointer, {&argument, 1});
    if (!block)
        block = newBlock(checker, Family::BufferPointer, {&argument, 1},
                         {.name = checker.intern("@data"), .type = target}, {});
    if (alignment == 0 && (!target.type->isStruct() || infoOf(target.type).isComplete))
        alignment = std::max(packedAlignment(target.type), 2U);
    return checker.types.reference(block, std::bit_floor(alignment));
}

// A pointer may be declared before its target is defined, as in a linked list.
void finishPointersTo(Checker& checker, const StructInfo& target) {
    const TemplateArgument argument{{target.record->type}};
    const Type* block = builtInTypeSlot(checker, Family::BufferPointer, {&argument, 1});
    if (!block)
        return;
    if (target.record->type->holds.has(Holds::Opaque))
        return checker.report(target.record->loc, diag::BadElementType, checker.intern("BufferPointer"),
                              target.record->type);
    block->record->qualifiers.align = static_cast<int32_t>(std::max(target.packedAlignment, 2U));
    checker.types.finishStruct(block->record);
    checkOffsets(checker, *block->record);
}

const Type* builtInStruct(Checker& checker, Family family, Name* name, TemplateArguments arguments,
                          uint8_t variant) {
    const Type*& type = builtInTypeSlot(checker, family, arguments, variant);
    if (type)
        return type;
    const ScopedValue outside(checker.site, checker.lookup.siteIn(&checker.lookup.global, nullptr));
    StructInfo& record = *newStruct(checker, checker.intern(spellTemplateId(name, arguments)), {});
    checker.site.scope = record.scope;
    const auto add = [&](std::string_view member, Scalar scalar, uint32_t size) {
        declareField(checker, record,
                     {.name = checker.intern(member), .type = {checker.types.scalarOrVector(scalar, size)}});
    };
    if (family == Family::RayDesc) {
        add("Origin", Scalar::Float, 3);
        add("TMin", Scalar::Float, 1);
        add("Direction", Scalar::Float, 3);
        add("TMax", Scalar::Float, 1);
    } else if (family == Family::TriangleAttributes) {
        add("barycentrics", Scalar::Float, 2);
    } else {
        // Which stream it is, or which entry of a descriptor heap.
        add("@index", Scalar::Uint, 1);
        record.family = family;
    }
    record.arguments = checker.arena.copy(arguments);
    finishStruct(checker, record);
    return type = record.record->type;
}

const Type* checkArray(Checker& checker, const Type* element, Expr* size, SourceLoc loc) {
    Sema& sema = checker.sema;
    if (element->isInvalid() || (size && size->isInvalid()))
        return checker.types.invalid();
    completeType(checker, element);
    if (element->isUnsizedArray() || element->isVoid() || element->is(TypeKind::String) ||
        (element->isStruct() && !infoOf(element).isComplete))
        return checker.fail(loc, diag::BadArrayElement, element)->type;
    if (!size)
        return sema.checkTypeLimits(loc, checker.types.array(element, Type::Unsized));
    const Constant* value = size->isConstantOrSpecializable() ? sema.defaultValue(size) : nullptr;
    const std::optional<int64_t> length =
        checkIntegerConstant(checker, value ? sema.makeConstant(size->loc, value) : size, "an array's size");
    if (!length)
        return checker.types.invalid();
    if (*length == 0 && size->isConstant() && checker.dialect().toleratesOverruns) {
        checker.report(size->loc, diag::EmptyArray);
        return sema.checkTypeLimits(loc, checker.types.array(element, 1));
    }
    if (*length < 1 || *length > INT32_MAX)
        return checker.fail(size->loc, diag::OutOfRange, "an array's size", 1, INT32_MAX)->type;
    return sema.checkTypeLimits(loc, checker.types.array(element, static_cast<uint32_t>(*length),
                                                         size->isConstant() ? nullptr : size));
}

Packing packingFor(const Checker& checker, Storage storage) {
    const bool isUniform = storage == Storage::Uniform;
    switch (checker.options.hlsl.layout) {
    case HlslOptions::Layout::Scalar: return Packing::PaddedScalar;
    case HlslOptions::Layout::OpenGL: return isUniform ? Packing::Std140 : Packing::Std430;
    case HlslOptions::Layout::DirectX: return isUniform ? Packing::DirectXConstants : Packing::PaddedScalar;
    default: break;
    }
    if (checker.dialect().usesVulkanLayout)
        return isUniform ? Packing::VulkanStd140 : Packing::VulkanStd430;
    return isUniform ? Packing::HlslConstants : Packing::RelaxedStd430;
}

std::vector<TemplateArgument> argumentsOf(Checker& checker, const DeclaredType& declared) {
    const Type* type = declared.type;
    const auto count = [&checker](uint32_t value) { return countArgument(checker.context.constants, value); };
    const auto of = [&declared](const Type* part) {
        return TemplateArgument{{.type = part, .precision = declared.precision}};
    };
    switch (type->kind) {
    case TypeKind::Scalar:
    case TypeKind::Vector: return {of(checker.types.scalar(type->scalar)), count(type->size)};
    case TypeKind::Matrix:
        return {of(checker.types.scalar(type->scalar)), count(type->columns), count(type->size)};
    case TypeKind::Array: return {of(type->element), count(type->size)};
    case TypeKind::Image:
    case TypeKind::SampledImage: return {of(elementOf(type))};
    case TypeKind::Buffer: return {infoOf(type->element).arguments[0]};
    case TypeKind::Reference: return {infoOf(type->element).arguments[0], count(type->size)};
    case TypeKind::Intrinsic: {
        const TemplateArguments arguments = checker.spirvTypeArguments.at(type);
        return {arguments.begin(), arguments.end()};
    }
    case TypeKind::RayQuery: return {count(declared.rayFlags)};
    case TypeKind::Struct: {
        const TemplateArguments arguments = infoOf(type).arguments;
        // A struct that is no instance may still be the T of 'ConstantBuffer<T>'.
        return arguments.empty() ? std::vector{of(type)} : std::vector(arguments.begin(), arguments.end());
    }
    default: return {};
    }
}

} // namespace shale::core::hlsl
