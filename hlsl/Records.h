// The rows of HLSL's tables of keywords, type names, constants, attributes and semantics.
#pragma once

#include "glslang/AST/Stmt.h"
#include "glslang/Builtins/Availability.h"

namespace shale::core::hlsl {

// clang-format off
enum class Word : uint8_t {
    None, Modifier,
    If, Else, For, While, Do, Switch, Case, Default, Break, Continue, Return, Discard,
    True, False, This, Sizeof, Operator,
    Struct, Interface, Enum, Typedef, Using, Namespace, Template, Typename, Auto, Decltype, Signed, Unsigned,
    CBuffer, TBuffer, StaticAssert, Register, PackOffset, Layout, SamplerStateBlock,
    Effect, // Starts a declaration that only Direct3D's runtime reads, such as a technique.
};

enum class Modifier : uint8_t {
    Ignored, Inline, Static, Const, Uniform, GroupShared, Export, Precise, Coherent, Volatile,
    In, Out, InOut, RowMajor, ColumnMajor,
    Centroid, NoInterpolation, NoPerspective, Sample,
    Point, Line, Triangle, LineAdjacency, TriangleAdjacency,
    Vertices, Primitives, Indices, Payload,
};
// clang-format on

struct Keyword {
    ConditionId availability;
    Word word;
    bool isReserved = false; // Any other keyword can also be used as a name.
    Modifier modifier = Modifier::Ignored;
};

struct NumberType {
    ConditionId availability;
    Scalar scalar;
    Precision precision;
    uint8_t size = 0; // A vector's components or a matrix's rows.
    uint8_t columns = 0;
    bool isDistinct = false; // In overloads and templates, as an enum is.
};

// clang-format off
enum class Family : uint8_t {
    None, Void, String, Vector, Matrix,
    Texture, RWTexture, SampledTexture, SubpassInput, Sampler, ComparisonSampler,
    ConstantBuffer, TextureBuffer,
    StructuredBuffer, RWStructuredBuffer, AppendBuffer, ConsumeBuffer, ByteBuffer, RWByteBuffer,
    InputPatch, OutputPatch, PointStream, LineStream, TriangleStream,
    AccelerationStructure, RayQuery, RayDesc, TriangleAttributes,
    Counter, Heap, HeapEntry,
    BufferPointer, SpirvType, SpirvOpaqueType, IntegralConstant, Literal, NumberedType, ResultId,
    Unsupported,
};
// clang-format on

// A built-in type that is not a plain number, or a built-in template of types.
struct ObjectType {
    enum Trait : uint8_t { Plain = 0, Arrayed = 1, Multisampled = 2, RasterizerOrdered = 4 };

    ConditionId availability;
    Family family;
    uint8_t leastArguments = 0;
    uint8_t mostArguments = 0;
    uint8_t traits = Plain;
    spv::Dim dim = spv::Dim::Dim2D;
};

struct NamedConstant {
    ConditionId availability;
    uint32_t value;
};

// clang-format off
enum class AttributeKind : uint8_t {
    Ignored, Hint, NoInline, ExecutionMode, Qualifier, Format,
    Shader, HelperLanes, NumThreads, Domain, Partitioning, OutputTopology, PatchConstantFunction,
    Binding, CounterBinding, GlobalBinding, Set, Location, Index, Offset, InputAttachment, ConstantId,
    CombinedSampler, PushConstant, ShaderRecord, BuiltIn, ImageFormat, Packing,
    Capability, Extension, Instruction, Decorate, DecorateId, StorageClass, BuiltInInput, BuiltInOutput,
    TypeDefinition,
};
// clang-format on

// Named in lower case, with '_' for '::'.
struct AttributeRow {
    ConditionId availability;
    AttributeKind kind;
    // A letter for each argument: 'i' an integer constant, 'x' one that may be specialized, 's' a string and
    // 'c' any constant. Those after '|' are optional, and '*' repeats the one before. "?" skips them unread.
    char arguments[6] = "";
    uint16_t value = 0; // The hint, execution mode, qualifier, format or packing.
};

// A string argument of an attribute, named as "attribute_string".
struct AttributeValue {
    ConditionId availability;
    uint16_t value;
};

// A semantic, in upper case and without its index, or the argument of vk::builtin.
struct SystemValue {
    ConditionId availability;
    spv::BuiltIn builtIn;
    Scalar scalar;
    uint8_t components = 1;
    uint8_t arrayLength = 0;
    spv::ExecutionMode mode = spv::ExecutionMode::Absent;
};

// Where a system value without a built-in may stand as an ordinary input or output.
struct OrdinaryUse {
    ConditionId availability;
};

// The stages that have an intrinsic or keyword, if not all do.
struct StageRule {
    ConditionId availability;
};

// An intrinsic that needs invocations to be arranged in quads, and why.
enum class QuadUse : uint8_t { Derivative, ImplicitLevel, Read };
struct QuadRule {
    ConditionId availability;
    QuadUse use;
};

// An intrinsic that reads a built-in variable.
struct BuiltInInput {
    ConditionId availability;
    spv::BuiltIn builtIn;
};

} // namespace shale::core::hlsl
