// The read-only types that TObjectReflection::getType gives. They last as long as their program.
// The enumerators have glslang's names but not its values, which it does not publish.
#pragma once

#include "../Public/ShaderLang.h"
#include "BaseTypes.h"

namespace glslang {

typedef std::string TString;

struct TSampler {
    TBasicType type = EbtVoid; // Of a texel's components.
    TSamplerDim dim = EsdNone;
    bool arrayed = false;
    bool shadow = false;
    bool ms = false;
    bool image = false;
    bool combined = false;
    bool sampler = false; // With no texture.

    TBasicType getBasicType() const { return type; }
    bool is1D() const { return dim == Esd1D; }
    bool is2D() const { return dim == Esd2D; }
    bool isBuffer() const { return dim == EsdBuffer; }
    bool isRect() const { return dim == EsdRect; }
    bool isSubpass() const { return dim == EsdSubpass; }
    bool isAttachmentEXT() const { return dim == EsdAttachmentEXT; }
    bool isArrayed() const { return arrayed; }
    bool isShadow() const { return shadow; }
    bool isMultiSample() const { return ms; }
    bool isCombined() const { return combined; }
    bool isPureSampler() const { return sampler; }
    bool isImageClass() const { return image; }
    bool isImage() const { return image && !isSubpass() && !isAttachmentEXT(); }
    bool isTexture() const { return !sampler && !image; }
};

class TQualifier {
public:
    // The value of a number that is not given.
    enum : unsigned {
        layoutLocationEnd = 0xFFF,
        layoutComponentEnd = 4,
        layoutIndexEnd = 0xFF,
        layoutSetEnd = 0x3F,
        layoutBindingEnd = 0xFFFF,
        layoutAttachmentEnd = 0xFF,
    };
    enum { layoutNotSet = -1 };

    TStorageQualifier storage = EvqTemporary;
    TPrecisionQualifier precision = EpqNone;
    TLayoutMatrix layoutMatrix = ElmNone;
    TLayoutPacking layoutPacking = ElpNone;
    TLayoutFormat layoutFormat = ElfNone;
    unsigned layoutLocation = layoutLocationEnd;
    unsigned layoutComponent = layoutComponentEnd;
    unsigned layoutIndex = layoutIndexEnd;
    unsigned layoutSet = layoutSetEnd;
    unsigned layoutBinding = layoutBindingEnd;
    unsigned layoutAttachment = layoutAttachmentEnd;
    int layoutOffset = layoutNotSet;
    bool layoutPushConstant = false;
    bool readonly = false;
    bool writeonly = false;
    bool coherent = false;
    bool volatil = false;
    bool restrict = false;
    bool flat = false;
    bool nopersp = false;
    bool centroid = false;
    bool sample = false;
    bool patch = false;
    bool invariant = false;

    bool hasLocation() const { return layoutLocation != layoutLocationEnd; }
    bool hasComponent() const { return layoutComponent != layoutComponentEnd; }
    bool hasIndex() const { return layoutIndex != layoutIndexEnd; }
    bool hasSet() const { return layoutSet != layoutSetEnd; }
    bool hasBinding() const { return layoutBinding != layoutBindingEnd; }
    bool hasAttachment() const { return layoutAttachment != layoutAttachmentEnd; }
    bool hasOffset() const { return layoutOffset != layoutNotSet; }
    bool hasMatrix() const { return layoutMatrix != ElmNone; }
    bool hasPacking() const { return layoutPacking != ElpNone; }
    bool hasFormat() const { return layoutFormat != ElfNone; }
    TLayoutFormat getFormat() const { return layoutFormat; }
    bool isPushConstant() const { return layoutPushConstant; }
    bool isReadOnly() const { return readonly; }
    bool isWriteOnly() const { return writeonly; }
    bool isUniform() const { return storage == EvqUniform; }
    bool isUniformOrBuffer() const { return storage == EvqUniform || storage == EvqBuffer; }
    bool isPipeInput() const { return storage == EvqVaryingIn; }
    bool isPipeOutput() const { return storage == EvqVaryingOut; }
};

// Outermost first. A size that is set at run time is 0.
class TArraySizes {
public:
    int getNumDims() const { return static_cast<int>(sizes_.size()); }
    int getDimSize(int dimension) const { return sizes_[static_cast<size_t>(dimension)]; }
    int getOuterSize() const { return sizes_.front(); }
    int getCumulativeSize() const {
        int total = 1;
        for (const int size : sizes_)
            total *= size;
        return total;
    }

private:
    friend class shale::ProgramReflection;
    std::vector<int> sizes_;
};

struct TTypeLoc {
    const TType* type;
};
typedef std::vector<TTypeLoc> TTypeList;

class TType {
public:
    TBasicType getBasicType() const { return basicType_; }
    const TQualifier& getQualifier() const { return qualifier_; }
    const TSampler& getSampler() const { return sampler_; }
    const TString& getTypeName() const { return typeName_; }   // Of a struct or block.
    const TString& getFieldName() const { return fieldName_; } // Of a member.
    const TTypeList* getStruct() const { return members_; }

    int getVectorSize() const { return vectorSize_; }
    int getMatrixCols() const { return matrixCols_; }
    int getMatrixRows() const { return matrixRows_; }
    const TArraySizes* getArraySizes() const { return isArray() ? &arraySizes_ : nullptr; }
    int getOuterArraySize() const { return arraySizes_.getOuterSize(); }
    int getCumulativeArraySize() const { return arraySizes_.getCumulativeSize(); }

    bool isScalar() const { return !isVector() && !isMatrix() && !isStruct() && !isArray(); }
    bool isVector() const { return vectorSize_ > 1; }
    bool isMatrix() const { return matrixCols_ != 0; }
    bool isStruct() const { return members_ != nullptr; }
    bool isArray() const { return arraySizes_.getNumDims() != 0; }
    bool isSizedArray() const { return isArray() && getOuterArraySize() != 0; }
    bool isUnsizedArray() const { return isArray() && getOuterArraySize() == 0; }
    bool isArrayOfArrays() const { return arraySizes_.getNumDims() > 1; }
    bool isAtomic() const { return basicType_ == EbtAtomicUint; }
    bool isReference() const { return basicType_ == EbtReference; }
    bool isOpaque() const { return basicType_ == EbtSampler || basicType_ == EbtAccStruct || isAtomic(); }
    bool isImage() const { return basicType_ == EbtSampler && sampler_.isImage(); }
    bool isSubpass() const { return basicType_ == EbtSampler && sampler_.isSubpass(); }
    bool isTexture() const { return basicType_ == EbtSampler && sampler_.isTexture(); }

private:
    friend class shale::ProgramReflection;
    TBasicType basicType_ = EbtVoid;
    int vectorSize_ = 1;
    int matrixCols_ = 0;
    int matrixRows_ = 0;
    TQualifier qualifier_;
    TSampler sampler_;
    TArraySizes arraySizes_;
    TString typeName_;
    TString fieldName_;
    const TTypeList* members_ = nullptr;
};

} // namespace glslang
