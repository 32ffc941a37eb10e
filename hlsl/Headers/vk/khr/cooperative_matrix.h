// SPV_KHR_cooperative_matrix: a matrix whose components are spread over the invocations of a scope.
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need SPIR-V 1.6
#endif

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

#define __VK_MATRIX_INSTRUCTION(opcode) \
    [[vk::ext_instruction(opcode), vk::ext_extension("SPV_KHR_cooperative_matrix"), \
      vk::ext_capability(/* CooperativeMatrixKHR */ 6022), vk::ext_capability(/* VulkanMemoryModel */ 5345)]]

namespace vk {
namespace khr {
namespace __instructions {

// Loads and stores, through a pointer or at an element of a buffer. SCOPE is empty, or a last operand.
#define __VK_MATRIX_MEMORY(SCOPE_PARAMETER, SCOPE) \
    template <typename Matrix, typename Pointer> __VK_MATRIX_INSTRUCTION(/* OpCooperativeMatrixLoadKHR */ 4457) \
    static Matrix rawLoad(Pointer pointer, int order, uint stride, [[vk::ext_literal]] uint mask SCOPE_PARAMETER); \
    template <typename Matrix, typename Element> __VK_MATRIX_INSTRUCTION(4457) \
    static Matrix rawLoadAt([[vk::ext_reference]] Element first, int order, uint stride, [[vk::ext_literal]] uint mask SCOPE_PARAMETER); \
    template <typename Pointer, typename Matrix> __VK_MATRIX_INSTRUCTION(/* OpCooperativeMatrixStoreKHR */ 4458) \
    static void rawStore(Pointer pointer, Matrix value, int order, uint stride, [[vk::ext_literal]] uint mask SCOPE_PARAMETER); \
    template <typename Element, typename Matrix> __VK_MATRIX_INSTRUCTION(4458) \
    static void rawStoreAt([[vk::ext_reference]] Element first, Matrix value, int order, uint stride, [[vk::ext_literal]] uint mask SCOPE_PARAMETER); \
    \
    template <typename Matrix, int order, typename Pointer> \
    static Matrix load(Pointer pointer, uint stride) { return rawLoad<Matrix>(pointer, order, stride, operands SCOPE); } \
    template <typename Matrix, int order, typename Data> \
    static Matrix loadAt(Data data, uint index, uint stride) { return rawLoadAt<Matrix>(data[index], order, stride, operands SCOPE); } \
    template <int order, typename Pointer, typename Matrix> \
    static void store(Pointer pointer, Matrix value, uint stride) { rawStore(pointer, value, order, stride, operands SCOPE); } \
    template <int order, typename Data, typename Matrix> \
    static void storeAt(Data data, uint index, Matrix value, uint stride) { rawStoreAt(data[index], value, order, stride, operands SCOPE); }
#define __VK_COMMA ,

// Memory operands that make a pointer available or visible are followed by a scope.
template <uint operands, Scope scope,
          bool hasScope = (operands & (MemoryAccessMakePointerAvailableMask | MemoryAccessMakePointerVisibleMask)) != 0>
struct Memory {
    __VK_MATRIX_MEMORY(, )
};
template <uint operands, Scope scope>
struct Memory<operands, scope, true> {
    __VK_MATRIX_MEMORY(__VK_COMMA int reach, __VK_COMMA scope)
};

#undef __VK_COMMA
#undef __VK_MATRIX_MEMORY

template <typename Result, typename A, typename B>
__VK_MATRIX_INSTRUCTION(/* OpCooperativeMatrixMulAddKHR */ 4459)
Result multiplyAdd(A a, B b, Result c, [[vk::ext_literal]] uint operands);
template <typename Matrix, typename Component>
__VK_MATRIX_INSTRUCTION(/* OpCompositeConstruct */ 80) Matrix splat(Component value);
template <typename Matrix, typename Component>
__VK_MATRIX_INSTRUCTION(/* OpMatrixTimesScalar */ 143) Matrix scale(Matrix value, Component factor);
template <typename Component, typename Matrix>
__VK_MATRIX_INSTRUCTION(/* OpAccessChain */ 65)
__Pointer<StorageClassFunction, Component> component([[vk::ext_reference]] Matrix local, uint index);
template <typename Component>
__VK_MATRIX_INSTRUCTION(/* OpLoad */ 61) Component read(__Pointer<StorageClassFunction, Component> pointer);
template <typename Component>
__VK_MATRIX_INSTRUCTION(/* OpStore */ 62) void write(__Pointer<StorageClassFunction, Component> pointer, Component value);

} // namespace __instructions

template <typename ComponentType, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    using SpirvMatrixType =
        SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, ComponentType, integral_constant<uint, scope>,
                        integral_constant<uint, rows>, integral_constant<uint, columns>, integral_constant<uint, use> >;
    using __Arithmetic = util::ArithmeticSelector<ComponentType>;
    static const bool hasSignedIntegerComponentType =
        util::__Component<ComponentType>::isSigned && !util::__Component<ComponentType>::isFloat;
    static const uint __Visible = MemoryAccessMakePointerVisibleMask | MemoryAccessNonPrivatePointerMask;
    static const uint __Available = MemoryAccessMakePointerAvailableMask | MemoryAccessNonPrivatePointerMask;

    SpirvMatrixType _matrix;

    static CooperativeMatrix __of(SpirvMatrixType value) {
        CooperativeMatrix result;
        result._matrix = value;
        return result;
    }

    // ---- Components. Each invocation has GetLength() of them, in an order that only the driver knows.
    static CooperativeMatrix Splat(ComponentType value) { return __of(__instructions::splat<SpirvMatrixType>(value)); }
    static uint GetLength() {
        SpirvMatrixType any;
        return __cooperative_matrix_length(any);
    }
    ComponentType Get(uint index) {
        SpirvMatrixType local = _matrix;
        return __instructions::read<ComponentType>(__instructions::component<ComponentType>(local, index));
    }
    void Set(ComponentType value, uint index) {
        SpirvMatrixType local = _matrix;
        __instructions::write<ComponentType>(__instructions::component<ComponentType>(local, index), value);
        _matrix = local;
    }

    // ---- Arithmetic, per component.
    template <typename Other>
    CooperativeMatrix<Other, scope, rows, columns, use> cast() {
        using Result = CooperativeMatrix<Other, scope, rows, columns, use>;
        using Selector = util::ConversionSelector<ComponentType, Other>;
        return Result::__of(Selector::template Convert<typename Result::SpirvMatrixType>(_matrix));
    }
    CooperativeMatrix negate() { return __of(__Arithmetic::Negate(_matrix)); }
    CooperativeMatrix operator+(CooperativeMatrix other) { return __of(__Arithmetic::Add(_matrix, other._matrix)); }
    CooperativeMatrix operator-(CooperativeMatrix other) { return __of(__Arithmetic::Sub(_matrix, other._matrix)); }
    CooperativeMatrix operator*(CooperativeMatrix other) { return __of(__Arithmetic::Mul(_matrix, other._matrix)); }
    CooperativeMatrix operator/(CooperativeMatrix other) { return __of(__Arithmetic::Div(_matrix, other._matrix)); }
    CooperativeMatrix operator*(ComponentType factor) { return __of(__instructions::scale(_matrix, factor)); }

    // ---- Memory. `stride` counts elements between rows or columns. Groupshared memory is coherent unless
    // operands are given, and a buffer is only through CoherentLoad and CoherentStore.
    template <uint operands, CooperativeMatrixLayout order, typename Type>
    static CooperativeMatrix Load(WorkgroupSpirvPointer<Type> data, uint stride) {
        return __of(__instructions::Memory<operands, ScopeWorkgroup>::template load<SpirvMatrixType, order>(data, stride));
    }
    template <CooperativeMatrixLayout order, typename Type>
    static CooperativeMatrix Load(WorkgroupSpirvPointer<Type> data, uint stride) {
        return Load<__Visible, order>(data, stride);
    }
    template <uint operands, CooperativeMatrixLayout order, typename Data>
    static CooperativeMatrix Load(Data data, uint index, uint stride) {
        return __of(__instructions::Memory<operands, ScopeQueueFamily>::template loadAt<SpirvMatrixType, order>(data, index, stride));
    }
    template <CooperativeMatrixLayout order, typename Data>
    static CooperativeMatrix Load(Data data, uint index, uint stride) {
        return Load<MemoryAccessMaskNone, order>(data, index, stride);
    }
    template <CooperativeMatrixLayout order, typename Type>
    static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<Type> data, uint index, uint stride) {
        return Load<__Visible, order>(data, index, stride);
    }

    template <uint operands, CooperativeMatrixLayout order, typename Type>
    void Store(WorkgroupSpirvPointer<Type> data, uint stride) {
        __instructions::Memory<operands, ScopeWorkgroup>::template store<order>(data, _matrix, stride);
    }
    template <CooperativeMatrixLayout order, typename Type>
    void Store(WorkgroupSpirvPointer<Type> data, uint stride) { Store<__Available, order>(data, stride); }
    template <uint operands, CooperativeMatrixLayout order, typename Type>
    void Store(RWStructuredBuffer<Type> data, uint index, uint stride) {
        __instructions::Memory<operands, ScopeQueueFamily>::template storeAt<order>(data, index, _matrix, stride);
    }
    template <CooperativeMatrixLayout order, typename Type>
    void Store(RWStructuredBuffer<Type> data, uint index, uint stride) { Store<MemoryAccessMaskNone, order>(data, index, stride); }
    template <CooperativeMatrixLayout order, typename Type>
    void CoherentStore(globallycoherent RWStructuredBuffer<Type> data, uint index, uint stride) {
        Store<__Available, order>(data, index, stride);
    }
};

template <typename ComponentType, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<ComponentType, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename ComponentType, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<ComponentType, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename ComponentType, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<ComponentType, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <uint operands, typename A, typename B, typename C>
C __multiplyAdd(A a, B b, C c) {
    const uint signs =
        (A::hasSignedIntegerComponentType ? CooperativeMatrixOperandsMatrixASignedComponentsKHRMask : 0) |
        (B::hasSignedIntegerComponentType ? CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask : 0) |
        (C::hasSignedIntegerComponentType ? CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                                                CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask : 0);
    return C::__of(__instructions::multiplyAdd(a._matrix, b._matrix, c._matrix, signs | operands));
}

// a * b + c, as linear algebra.
template <typename T, typename Sum, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<Sum, scope, rows, columns>
cooperativeMatrixMultiplyAdd(CooperativeMatrixA<T, scope, rows, inner> a, CooperativeMatrixB<T, scope, inner, columns> b,
                             CooperativeMatrixAccumulator<Sum, scope, rows, columns> c) {
    return __multiplyAdd<CooperativeMatrixOperandsMaskNone>(a, b, c);
}

template <typename T, typename Sum, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<Sum, scope, rows, columns>
cooperativeMatrixSaturatingMultiplyAdd(CooperativeMatrixA<T, scope, rows, inner> a, CooperativeMatrixB<T, scope, inner, columns> b,
                                       CooperativeMatrixAccumulator<Sum, scope, rows, columns> c) {
    return __multiplyAdd<CooperativeMatrixOperandsSaturatingAccumulationKHRMask>(a, b, c);
}

} // namespace khr
} // namespace vk

#undef __VK_MATRIX_INSTRUCTION
