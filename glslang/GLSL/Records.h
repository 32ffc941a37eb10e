// The rows of the tables in Tables/: keywords, type names, layout qualifiers and built-in variables.
#pragma once

#include "glslang/AST/Decl.h"
#include "glslang/Builtins/Availability.h"

namespace shale::core::glsl {

// ---- Keywords

// clang-format off
enum class Word : uint8_t {
    Reserved,
    Storage, Flag, Precision, Layout, Subroutine, NonUniform,
    SpirvInstruction, SpirvDecorate, SpirvDecorateId, SpirvDecorateString, SpirvStorageClass,
    SpirvExecutionMode, SpirvExecutionModeId, SpirvType, SpirvId,
    True, False, Struct, PrecisionStatement,
    If, Else, Switch, Case, Default, While, Do, For, Return, Jump,
};

enum class StorageWord : uint8_t {
    None, Const, In, Out, InOut, Attribute, Varying, Uniform, Buffer, Shared, TaskPayload,
    RayPayload, IncomingRayPayload, CallableData, IncomingCallableData, HitAttribute,
    HitObjectAttributeNV, HitObjectAttribute, TileImage, ResourceHeap, SamplerHeap,
};
// clang-format on

struct Meaning {
    constexpr Meaning(Word value) : word(value) {}
    constexpr Meaning(StorageWord value) : word(Word::Storage), storage(value) {}
    constexpr Meaning(Qualifier value) : word(Word::Flag), flag(value) {}
    constexpr Meaning(Precision value) : word(Word::Precision), precision(value) {}
    constexpr Meaning(StmtKind value) : word(Word::Jump), jump(value) {}

    Word word;
    StorageWord storage = StorageWord::None;
    Qualifier flag = Qualifier::Smooth;
    Precision precision = Precision::None;
    StmtKind jump = StmtKind::Break;
};

struct Keyword {
    ConditionId availability;
    Meaning meaning;
};

// ---- Type names

// What ImageShape::flavour means in GLSL.
enum ImageFlavour : uint16_t { PlainImage, ExternalImage, YuvImage };
enum ImageTrait : uint8_t { Single = 0, Arrayed = 1, Multisampled = 2, Shadow = 4, Writable = 8 };

struct TypeRecipe {
    TypeKind kind = TypeKind::Invalid;
    Scalar scalar = Scalar::None;
    uint8_t rows = 1;
    uint8_t columns = 1;
    uint8_t traits = Single;
    spv::Dim dim = spv::Dim::Dim2D;
    ImageFlavour flavour = PlainImage;
    bool takesArguments = false; // Written as name<arguments>.
};

constexpr TypeRecipe simple(TypeKind kind, uint8_t traits = Single) {
    return {.kind = kind, .traits = traits};
}
constexpr TypeRecipe numeric(Scalar scalar, uint8_t rows = 1, uint8_t columns = 1) {
    if (columns > 1)
        return {TypeKind::Matrix, scalar, rows, columns};
    return {rows > 1 ? TypeKind::Vector : TypeKind::Scalar, scalar, rows};
}
constexpr TypeRecipe generic(TypeKind kind, Scalar family = Scalar::None) {
    return {.kind = kind, .scalar = family, .takesArguments = true};
}
constexpr TypeRecipe texture(Scalar scalar, spv::Dim dim, uint8_t traits, ImageFlavour flavour = PlainImage) {
    return {TypeKind::Image, scalar, 1, 1, traits, dim, flavour};
}
constexpr TypeRecipe sampler(Scalar scalar, spv::Dim dim, uint8_t traits, ImageFlavour flavour = PlainImage) {
    return {TypeKind::SampledImage, scalar, 1, 1, traits, dim, flavour};
}

struct TypeName {
    ConditionId availability;
    TypeRecipe recipe;
};

// ---- Layout qualifiers

// clang-format off
enum class LayoutKind : uint8_t {
    Packing, MatrixOrder, Format, PushConstant, ShaderRecord, BufferReference, Bindless, Yuv, BlendEquation,
    Decoration, HitObjectRecord, TileAttachment, DescriptorHeap, BufferType,
    Mode,           // An execution mode; `group` tells which others it excludes.
    FragCoordMode, FragDepthMode, StencilMode, PrimitiveCulling,
    Location, Component, Index, Set, Binding, Offset, Align, XfbBuffer, XfbOffset, XfbStride, Stream,
    InputAttachment, ConstantId, BufferReferenceAlign, DecorationWithValue, ViewCount, DescriptorSize, HeapOffset,
    ModeWithValue, LocalSize, LocalSizeId, TileShadingRate,
};
enum class ModeGroup : uint8_t { None, Primitive, OutputPrimitive, Spacing, Winding, Depth, StencilFront,
                                 StencilBack, Interlock, Derivatives };
// clang-format on

using LayoutKinds = Flags<LayoutKind, uint64_t>;
inline constexpr LayoutKinds CaptureLayouts{LayoutKind::XfbBuffer, LayoutKind::XfbOffset,
                                            LayoutKind::XfbStride};
// Execution modes that are written on a redeclared built-in variable.
inline constexpr LayoutKinds BuiltInModeLayouts{LayoutKind::FragCoordMode, LayoutKind::FragDepthMode,
                                                LayoutKind::StencilMode};
inline constexpr LayoutKinds LayoutsWithValue = CaptureLayouts | LayoutKinds{LayoutKind::Location,
                                                                             LayoutKind::Component,
                                                                             LayoutKind::Index,
                                                                             LayoutKind::Set,
                                                                             LayoutKind::Binding,
                                                                             LayoutKind::Offset,
                                                                             LayoutKind::Align,
                                                                             LayoutKind::Stream,
                                                                             LayoutKind::InputAttachment,
                                                                             LayoutKind::ConstantId,
                                                                             LayoutKind::BufferReferenceAlign,
                                                                             LayoutKind::DecorationWithValue,
                                                                             LayoutKind::ViewCount,
                                                                             LayoutKind::DescriptorSize,
                                                                             LayoutKind::HeapOffset,
                                                                             LayoutKind::ModeWithValue,
                                                                             LayoutKind::LocalSize,
                                                                             LayoutKind::LocalSizeId,
                                                                             LayoutKind::TileShadingRate};

// Where a layout qualifier may stand: one of its forms, with one of its storages.
enum LayoutPlace : uint16_t {
    OnDefault = 1 << 0,
    OnVariable = 1 << 1,
    OnBlock = 1 << 2,
    OnMember = 1 << 3,
    OfInput = 1 << 4,
    OfOutput = 1 << 5,
    OfUniform = 1 << 6,
    OfBuffer = 1 << 7,
    OfShared = 1 << 8,
    OfConstant = 1 << 9,
    OfPayload = 1 << 10,
    OfParameter = 1 << 11,
    OfLocal = 1 << 12,
    OnDeclaration = OnVariable | OnBlock | OnMember,
    OfResource = OfUniform | OfBuffer,
    AnyImagePlace = OnVariable | OnMember | OfResource | OfInput | OfOutput | OfLocal,
};

struct LayoutName {
    // Any enumerant or small number.
    struct Code {
        constexpr Code() = default;
        template <class E>
        constexpr Code(E value) : bits(static_cast<uint16_t>(value)) {}
        template <class E>
        constexpr E as() const {
            return static_cast<E>(bits);
        }
        uint16_t bits = 0;
    };

    ConditionId availability;
    LayoutKind kind;
    uint16_t places;
    Code code{};
    ModeGroup group = ModeGroup::None;
    Scalar texel = Scalar::None; // Of a format.

    bool takesValue() const { return LayoutsWithValue.has(kind); }
};

// ---- Built-in variables

using Limit = int ResourceLimits::*;

// The predeclared blocks and structs, whose members are rows of their own.
// clang-format off
enum class Owner : uint8_t {
    None, VertexOutput, VertexInput, FragmentInput, MeshVertexEXT, MeshPrimitiveEXT, MeshVertexNV, MeshPrimitiveNV,
    DepthRange, Point, Material, LightSource, LightModel, LightModelProducts, LightProducts, Fog,
    YuvStandard, Footprint2D, Footprint3D,
};
// clang-format on

inline constexpr Flags<Owner> BlockOwners{
    Owner::VertexOutput,     Owner::VertexInput,  Owner::FragmentInput,  Owner::MeshVertexEXT,
    Owner::MeshPrimitiveEXT, Owner::MeshVertexNV, Owner::MeshPrimitiveNV};

struct ArrayLength {
    constexpr ArrayLength(int value = 0) : fixed(static_cast<int16_t>(value)) {}
    constexpr ArrayLength(Limit value) : limit(value) {}

    Limit limit = nullptr;
    int16_t fixed = 0; // 0 for no array.
};

enum BuiltInTrait : uint16_t {
    NoTraits = 0,
    IsPatch = 1 << 0,
    IsPerPrimitive = 1 << 1,
    IsPerView = 1 << 2, // The variable is an array of views, whose element may be an array too.
    IsRedeclarable = 1 << 3,
    IsTransposed = 1 << 4, // The transpose of the SPIR-V built-in.
    IsPackedMask = 1 << 5, // A uint64_t view of a uvec4 built-in.
    IsSampleMask = 1 << 6, // Has one element for every 32 samples.
    IsFirstColor = 1 << 7, // Is the fragment output at location 0.
};

struct BuiltInVariable {
    ConditionId availability;
    Storage storage;
    TypeRecipe type;
    spv::BuiltIn builtIn;
    Precision precision = Precision::High;
    ArrayLength length{};
    uint16_t traits = NoTraits;
    Owner members = Owner::None; // Replaces `type`.
};

struct BuiltInMember {
    ConditionId availability;
    Owner owner;
    uint8_t position;
    TypeRecipe type;
    spv::BuiltIn builtIn = spv::BuiltIn::Absent;
    ArrayLength length{};
    uint16_t traits = NoTraits;
};

struct BuiltInStruct {
    ConditionId availability;
    Owner members;
};

// Short names that keep the rows of Variables.def and State.def on one line.
inline constexpr int Implicit = -1; // An ArrayLength.
inline constexpr auto NoBuiltIn = spv::BuiltIn::Absent;
inline constexpr auto In = Storage::Input, Out = Storage::Output;
inline constexpr auto Low = Precision::Low, Medium = Precision::Medium, High = Precision::High;
inline constexpr auto Bool = numeric(Scalar::Bool), Int = numeric(Scalar::Int),
                      Ivec2 = numeric(Scalar::Int, 2);
inline constexpr auto Uint = numeric(Scalar::Uint), Uvec2 = numeric(Scalar::Uint, 2),
                      Uvec3 = numeric(Scalar::Uint, 3), Uvec4 = numeric(Scalar::Uint, 4);
inline constexpr auto Float = numeric(Scalar::Float), Vec2 = numeric(Scalar::Float, 2),
                      Vec3 = numeric(Scalar::Float, 3), Vec4 = numeric(Scalar::Float, 4),
                      Mat4x3 = numeric(Scalar::Float, 3, 4);

struct BuiltInConstant {
    ConditionId availability;
    Scalar scalar;
    int64_t value;
    // Replace `value`; three of them make a vector.
    Limit x = nullptr;
    Limit y = nullptr;
    Limit z = nullptr;
};

struct AttributeName {
    ConditionId availability;
    Hint hint;
    // On a function, one of these replaces `hint`.
    spv::ExecutionMode mode = spv::ExecutionMode::Absent;
    Inlining inlining = Inlining::Default;

    bool isForFunctions() const {
        return mode != spv::ExecutionMode::Absent || inlining != Inlining::Default;
    }
};

} // namespace shale::core::glsl
