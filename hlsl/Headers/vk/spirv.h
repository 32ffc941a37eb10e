// SPIR-V's enumerants for inline SPIR-V, and pointers into groupshared memory.
#pragma once

namespace vk {

enum Scope {
    ScopeCrossDevice = 0,
    ScopeDevice = 1,
    ScopeWorkgroup = 2,
    ScopeSubgroup = 3,
    ScopeInvocation = 4,
    ScopeQueueFamily = 5,
    ScopeQueueFamilyKHR = 5,
    ScopeShaderCallKHR = 6,
};

enum StorageClass {
    StorageClassWorkgroup = 4,
    StorageClassFunction = 7,
};

enum MemoryAccessMask {
    MemoryAccessMaskNone = 0,
    MemoryAccessVolatileMask = 0x1,
    MemoryAccessAlignedMask = 0x2,
    MemoryAccessNontemporalMask = 0x4,
    MemoryAccessMakePointerAvailableMask = 0x8,
    MemoryAccessMakePointerAvailableKHRMask = 0x8,
    MemoryAccessMakePointerVisibleMask = 0x10,
    MemoryAccessMakePointerVisibleKHRMask = 0x10,
    MemoryAccessNonPrivatePointerMask = 0x20,
    MemoryAccessNonPrivatePointerKHRMask = 0x20,
};

enum CooperativeMatrixUse {
    CooperativeMatrixUseMatrixAKHR = 0,
    CooperativeMatrixUseMatrixBKHR = 1,
    CooperativeMatrixUseMatrixAccumulatorKHR = 2,
};

enum CooperativeMatrixLayout {
    CooperativeMatrixLayoutRowMajorKHR = 0,
    CooperativeMatrixLayoutColumnMajorKHR = 1,
    CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202,
    CooperativeMatrixLayoutColumnBlockedInterleavedARM = 4203,
};

enum CooperativeMatrixOperandsMask {
    CooperativeMatrixOperandsMaskNone = 0,
    CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 0x1,
    CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 0x2,
    CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 0x4,
    CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 0x8,
    CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 0x10,
};

template <uint storageClass, typename Pointee>
using __Pointer = SpirvOpaqueType</* OpTypePointer */ 32, Literal<integral_constant<uint, storageClass> >, Pointee>;

// It is const because choosing between two at run time would need variable pointers.
template <typename Pointee>
using WorkgroupSpirvPointer = const __Pointer<StorageClassWorkgroup, Pointee>;

template <typename T>
[[vk::ext_instruction(/* OpCopyObject */ 83)]]
WorkgroupSpirvPointer<T> GetGroupSharedAddress([[vk::ext_reference]] T groupShared);

} // namespace vk
