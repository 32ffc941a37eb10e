// The enumerations of Types.h.
#pragma once

namespace glslang {

// clang-format off
enum TBasicType {
    EbtVoid, EbtFloat, EbtDouble, EbtFloat16, EbtBFloat16, EbtFloatE5M2, EbtFloatE4M3,
    EbtInt8, EbtUint8, EbtInt16, EbtUint16, EbtInt, EbtUint, EbtInt64, EbtUint64, EbtBool,
    EbtAtomicUint, EbtSampler, EbtStruct, EbtBlock, EbtAccStruct, EbtReference, EbtNumTypes,
};

enum TStorageQualifier { EvqTemporary, EvqVaryingIn, EvqVaryingOut, EvqUniform, EvqBuffer };
enum TPrecisionQualifier { EpqNone, EpqLow, EpqMedium, EpqHigh };
enum TLayoutMatrix { ElmNone, ElmRowMajor, ElmColumnMajor, ElmCount };
enum TLayoutPacking { ElpNone, ElpShared, ElpStd140, ElpStd430, ElpPacked, ElpScalar, ElpCount };

enum TSamplerDim {
    EsdNone, Esd1D, Esd2D, Esd3D, EsdCube, EsdRect, EsdBuffer, EsdSubpass, EsdAttachmentEXT, EsdNumDims,
};

// The values are those of SPIR-V's image formats.
enum TLayoutFormat {
    ElfNone, ElfRgba32f, ElfRgba16f, ElfR32f, ElfRgba8, ElfRgba8Snorm, ElfRg32f, ElfRg16f, ElfR11fG11fB10f,
    ElfR16f, ElfRgba16, ElfRgb10A2, ElfRg16, ElfRg8, ElfR16, ElfR8, ElfRgba16Snorm, ElfRg16Snorm, ElfRg8Snorm,
    ElfR16Snorm, ElfR8Snorm,
    ElfRgba32i, ElfRgba16i, ElfRgba8i, ElfR32i, ElfRg32i, ElfRg16i, ElfRg8i, ElfR16i, ElfR8i,
    ElfRgba32ui, ElfRgba16ui, ElfRgba8ui, ElfR32ui, ElfRgb10a2ui, ElfRg32ui, ElfRg16ui, ElfRg8ui, ElfR16ui,
    ElfR8ui, ElfR64ui, ElfR64i, ElfCount,
};
// clang-format on

} // namespace glslang
