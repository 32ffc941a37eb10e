// Everything that a declaration says besides its name and type.
#pragma once

#include "glslang/Support/Flags.h"
#include "glslang/Support/Spirv.h"

#include <span>

namespace shale::core {

struct Expr;
struct Name;

enum class Storage : uint8_t {
    Local,   // Also parameters and struct members.
    Private, // A global of one invocation.
    Const,   // Has no memory: its initializer is a constant or an expression of specialization constants.
    SpecConstant, // A scalar whose constant initializer the application may replace.
    Input,
    Output,
    Uniform, // A uniform block, an opaque resource, or one of OpenGL's loose uniforms.
    Buffer,
    PushConstant,
    ShaderRecord,
    Workgroup,
    TaskPayload,
    RayPayload,
    IncomingRayPayload,
    CallableData,
    IncomingCallableData,
    HitAttribute,
    Explicit, // In Qualifiers::storageClass: tile images, hit object attributes, spirv_storage_class.
    // A variable whose BuiltIn is ResourceHeapEXT or SamplerHeapEXT lies in that heap, at its initializer.
};

// An operation has the greatest precision of its operands. Low and Medium are relaxed.
// What no other invocation, stage or the application can see.
inline constexpr Flags<Storage> OwnStorages{Storage::Local, Storage::Private, Storage::Const,
                                            Storage::SpecConstant};
// What the application supplies.
inline constexpr Flags<Storage> ResourceStorages{Storage::Uniform, Storage::Buffer, Storage::PushConstant,
                                                 Storage::ShaderRecord};
inline constexpr Flags<Storage> RayDataStorages{Storage::RayPayload, Storage::IncomingRayPayload,
                                                Storage::CallableData, Storage::IncomingCallableData,
                                                Storage::HitAttribute};

// From the lowest to the highest.
enum class Precision : uint8_t {
    None,
    Low,
    Medium,
    Half, // HLSL's 'half' without 16-bit types: a full float, which overloads still tell from 'float'.
    High,
};

enum class Packing : uint8_t {
    None, // No explicit layout.
    Std140,
    Std430,
    Scalar,
    PaddedScalar, // The same, with the size of a struct rounded up to its alignment, as in C.
    Shared,       // OpenGL's two implementation-defined layouts, which we lay out as std140.
    Packed,
    // A vector aligns as its component unless it would straddle 16 bytes. As in glslang, a struct still takes
    // the room that it would without that.
    RelaxedStd140,
    RelaxedStd430,
    // DXC's form of those two, in which a struct takes only the room that it has, and 64-bit vectors are
    // relaxed too.
    VulkanStd140,
    VulkanStd430,
    // glslang's layout of a cbuffer: relaxed std140 in which a member may follow in the last register of an
    // array or matrix. Its block of loose uniforms is std140 itself, and has that layout only inside structs.
    HlslConstants,
    HlslGlobals,
    DirectXConstants, // Relaxed std140 in which a member may follow in an array's or struct's last register.
};

// In SPIR-V's terms, whatever the source language calls them.
enum class MatrixOrder : uint8_t { Inherit, ColumnMajor, RowMajor };

// clang-format off
enum class Qualifier : uint8_t {
    // Interpolation and auxiliary storage.
    Smooth, Flat, NoPerspective, ExplicitInterpolation, PerVertex, Centroid, Sample, Patch,
    PerPrimitive, PerView, PerTask,
    // Memory.
    ReadOnly, WriteOnly, Restrict, Volatile, Nontemporal, NonPrivate, Coherent,
    DeviceCoherent, QueueFamilyCoherent, WorkgroupCoherent, SubgroupCoherent, ShaderCallCoherent,
    // Parameters. One with neither In nor Out is an input. ByReference binds the argument's own memory,
    // and Literal passes a constant as words of an intrinsic instruction.
    In, Out, ByReference, Literal,
    // 'const' on something that has memory: it cannot be assigned.
    Immutable,
    Invariant, Precise, NonUniform,
    // A texture that is declared together with the sampler of the same binding, or that sampler.
    Combined,
    // Declared by the language, whether or not SPIR-V has a BuiltIn for it.
    Predeclared,
};
// clang-format on
using QualifierSet = Flags<Qualifier, uint64_t>;

inline constexpr QualifierSet CoherenceQualifiers{
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent};
inline constexpr QualifierSet MemoryQualifiers =
    CoherenceQualifiers | QualifierSet{Qualifier::ReadOnly, Qualifier::WriteOnly,   Qualifier::Restrict,
                                       Qualifier::Volatile, Qualifier::Nontemporal, Qualifier::NonPrivate};

// A SPIR-V decoration that has no field of its own in Qualifiers. Its capability is added on emission.
struct Decoration {
    spv::Decoration decoration = spv::Decoration::Absent;
    bool usesIds = false;            // OpDecorateId. Otherwise the operands are literals.
    std::span<Expr* const> operands; // Constants, specialization constants or strings.
    const Decoration* next = nullptr;
};

// When a resource without a binding gets one, in a module that numbers them all.
enum class Numbering : uint8_t {
    InOrder,
    Continued, // Right after the resource before it, which came from the same declaration.
    IfUsed,    // After all those.
    // Last. The views of one heap share a binding.
    ResourceHeap,
    SamplerHeap,
    CounterHeap,
};

inline constexpr int32_t Unset = -1;

struct Qualifiers {
    Storage storage = Storage::Local;
    Precision precision = Precision::None;
    Packing packing = Packing::None;
    MatrixOrder matrixOrder = MatrixOrder::Inherit;
    spv::BuiltIn builtIn = spv::BuiltIn::Absent;
    spv::ImageFormat format = spv::ImageFormat::Absent; // Overrides the image type's.
    QualifierSet flags;

    spv::StorageClass storageClass = spv::StorageClass::Absent;
    // HLSL's register class ('b', 's', 't' or 'u'), which picks the binding shift. 0 in GLSL.
    char registerClass = 0;
    // Whether `binding` is final, as with vk::binding, or a number that shifts apply to.
    bool bindingIsFinal = false;
    Numbering numbering = Numbering::InOrder;

    int32_t location = Unset;
    int32_t component = Unset;
    int32_t index = Unset;
    int32_t set = Unset;
    int32_t binding = Unset;
    int32_t offset = Unset; // Of a block member or an atomic counter.
    int32_t align = Unset;
    int32_t xfbBuffer = Unset;
    int32_t xfbOffset = Unset;
    int32_t xfbStride = Unset;
    int32_t stream = Unset;
    int32_t inputAttachment = Unset;
    int32_t specId = Unset;
    int32_t descriptorSize = Unset; // In a descriptor heap, in place of the size that the driver gives.

    Name* semantic = nullptr;
    const Decoration* decorations = nullptr;

    bool has(Qualifier flag) const { return flags.has(flag); }
    bool isBuiltIn() const { return builtIn != spv::BuiltIn::Absent || has(Qualifier::Predeclared); }
};

} // namespace shale::core
