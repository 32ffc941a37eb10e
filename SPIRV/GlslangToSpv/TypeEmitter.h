// Declares types and constants. One source type becomes a SPIR-V type for each form in which it is held.
#pragma once

#include "SPIRV/GlslangToSpv/Decorator.h"
#include "glslang/AST/Layout.h"

namespace shale::core::spirv {

// How a value is held in memory. The default is how it is computed with: no layout, and real bools.
struct Form {
    LayoutRules layout;
    bool boolIsUint = false;
    spv::ImageFormat format = spv::ImageFormat::Absent;
    // The validator counts the padding after a matrix's last column as taken, but not that of an array.
    bool matrixIsArray = false;
    bool imageHasSampler = false;

    static Form ofBlock(const Struct& block);
    Form forMember(const Member& member) const;
    bool isLaidOut() const { return layout.packing != Packing::None; }
    // Only floats in several rows and columns make a SPIR-V matrix, which can be RowMajor. Whether `type` is
    // another matrix that lies by rows, and so is declared as an array of them.
    bool hasArrayOfRows(const Type* type) const;
    bool operator==(const Form&) const = default;
};

// Core SPIR-V has no vector of one component and no matrix of one row or column; those shrink to what
// remains.
inline bool isScalarLike(const Type* type) {
    return type->isPrimitive() && type->components() == 1 && !type->sizeExpr && !type->staysVector;
}
inline bool hasColumns(const Type* type) {
    return type->isMatrix() && type->columns > 1 && type->size > 1;
}
// Whether a value's only part is emitted as the value itself.
inline bool isItsOnlyPart(const Type* type) {
    return type->isPrimitive() && type->partCount() == 1 && !type->sizeExpr && !type->staysVector;
}

// Whether a type has a handle in it that Vulkan allows only in a global of its own.
bool holdsResource(const Type* type);
bool holdsRayQuery(const Type* type);

class TypeEmitter {
public:
    explicit TypeEmitter(ModuleEmitter& emitter);

    Id get(const Type* type) {
        return type->id < plain_.size() && plain_[type->id] != 0 ? plain_[type->id] : findOrDeclare(type, {});
    }
    Id get(const Type* type, const Form& form) {
        const bool hasOneForm = type->isScalarOrVector() && type->scalar != Scalar::Bool;
        return hasOneForm ? get(type) : findOrDeclare(type, form);
    }
    Id scalar(Scalar scalar) { return get(types_.scalar(scalar)); }
    Id untypedPointer(spv::StorageClass storage);
    Id constant(const Constant* constant);
    Id filled(const Type* type, double value) { return constant(constants_.filled(type, value)); }

    // Where a uniform or buffer block, or a Buffer's, lives on this target.
    spv::StorageClass storageClassOfBlock(Storage storage) const;
    // The form of what a Reference or Buffer leads to.
    Form formOfTarget(const Type* handle) const;
    // Whether the emitted type is an OpTypeSampledImage.
    bool isCombined(const Type* type) const;
    // Vulkan has neither 16-bit texels nor rectangles. These give what stands in for them.
    Scalar texelScalar(const Type* image) const;
    spv::Dim dimOf(const Type* image) const;
    // Whether OpCopyLogical can convert between all the forms of a type that have been declared.
    bool copiesLogically(const Type* type) const;
    // Adds the capabilities for keeping a type's 8- and 16-bit scalars in a storage class.
    void requireStorage(const Type* type, Storage storage, spv::StorageClass storageClass);

    LayoutCalculator layouts;

private:
    struct Variant {
        const Type* type;
        Form form;
        Id id;
    };
    struct ForwardPointer {
        const Type* reference;
        Id id;
    };

    Id findOrDeclare(const Type* type, Form form);
    Id declare(const Type* type, Form form);
    Id declareScalar(Scalar scalar);
    Id declareVector(const Type* type, Form form);
    Id declareMatrix(const Type* type, Form form);
    Id declareArray(Id element, Id length, uint64_t stride);
    Id declareStruct(const Struct& record, Form form);
    void decorateMember(Id structType, const Struct& record, uint32_t index, Form form);
    Id declareImage(const Type* type, Form form);
    void requireImage(const Type* type);
    Id declareReference(const Type* type);
    Id declareParameterized(spv::Op opcode, spv::Capability capability, const Type* type);
    Id declareCooperativeMatrix(const Type* type);
    void finishForwardPointers();
    uint32_t byteCount(uint64_t bytes);
    Id declareConstant(const Constant* constant);

    ModuleEmitter& emitter_;
    Builder& builder_;
    TypeTable& types_;
    ConstantTable& constants_;
    std::vector<Id> plain_; // By type id.
    std::vector<Id> constantIds_;
    InternTable<const Variant*> variants_;
    std::vector<ForwardPointer> forwardPointers_;
    const Struct* referencedBlock_ = nullptr; // The target of the forward pointer that is being finished.
    unsigned depth_ = 0;
    bool hasMatrixAsArray_ = false;
};

} // namespace shale::core::spirv
