// Writes types as GLSL spells them.
#include "glslang/AST/Decl.h"

namespace shale::core {
namespace {

struct ScalarSpelling {
    char name[14];
    char prefix[8];
};

// clang-format off
constexpr ScalarSpelling Spellings[ScalarCount] = {
    {"bool", "b"}, {"int8_t", "i8"}, {"uint8_t", "u8"}, {"int16_t", "i16"}, {"uint16_t", "u16"},
    {"int", "i"}, {"uint", "u"}, {"int64_t", "i64"}, {"uint64_t", "u64"},
    {"float16_t", "f16"}, {"float", ""}, {"double", "d"}, {"bfloat16_t", "bf16"},
    {"floate5m2_t", "fe5m2"}, {"floate4m3_t", "fe4m3"}, {"floate3m2_t", "fe3m2"}, {"floate2m3_t", "fe2m3"},
    {"floate2m1_t", "fe2m1"}, {"floatue8m0_t", "fue8m0"}, {"floatmxint8_t", "fmxint8"},
};
// clang-format on

const ScalarSpelling& spellingOf(Scalar scalar) {
    return Spellings[static_cast<unsigned>(scalar)];
}

void spellValue(std::string& out, const Expr* value) {
    if (value->isConstant() && value->type->isScalar())
        out += std::to_string(value->constant->asInteger());
    else if (value->is(ExprKind::Variable))
        out += textOf(value->variable->name);
    else
        out += "...";
}

void spellSize(std::string& out, const Type* type) {
    if (type->sizeExpr)
        spellValue(out, type->sizeExpr);
    else if (type->size != Type::Unsized)
        out += std::to_string(type->size);
}

void spellImage(std::string& out, const Type* type) {
    const ImageShape& shape = type->image;
    out += spellingOf(type->scalar).prefix;
    if (shape.dim == spv::Dim::SubpassData || shape.dim == spv::Dim::TileImageDataEXT) {
        out += shape.dim == spv::Dim::SubpassData ? "subpassInput" : "attachmentEXT";
    } else {
        constexpr char dimensions[][7] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
        out += type->is(TypeKind::SampledImage) ? "sampler" : shape.isStorage ? "image" : "texture";
        out += dimensions[static_cast<unsigned>(shape.dim)];
    }
    out.append(shape.isMultisampled ? "MS" : "").append(shape.isArrayed ? "Array" : "");
    out.append(shape.isShadow ? "Shadow" : "");
}

void spellParameterized(std::string& out, const char* name, const Type* type) {
    out.append(name).append("<").append(spellingOf(type->scalar).name);
    for (const TypeOperand& operand : type->operands) {
        out += ", ";
        spellValue(out, operand.value);
    }
    out += '>';
}

void spellVector(std::string& out, const Type* type) {
    if (type->size >= 2 && type->size <= 4 && !type->sizeExpr) {
        out.append(spellingOf(type->scalar).prefix).append("vec").append(std::to_string(type->size));
        return;
    }
    out.append("vector<").append(spellingOf(type->scalar).name).append(", ");
    spellSize(out, type);
    out += '>';
}

} // namespace

void spellTypeAsGlsl(std::string& out, const Type* type) {
    switch (type->kind) {
    case TypeKind::Invalid: out += "<error>"; break;
    case TypeKind::Void: out += "void"; break;
    case TypeKind::String: out += "string"; break;
    case TypeKind::Scalar: out += spellingOf(type->scalar).name; break;
    case TypeKind::Vector: spellVector(out, type); break;
    case TypeKind::Matrix:
        out.append(spellingOf(type->scalar).prefix).append("mat").append(std::to_string(type->columns));
        if (type->columns != type->size)
            out.append("x").append(std::to_string(type->size));
        break;
    case TypeKind::Array:
        spellTypeAsGlsl(out, type->withoutArrays());
        for (; type->isArray(); type = type->element) {
            out += '[';
            spellSize(out, type);
            out += ']';
        }
        break;
    case TypeKind::Struct: out += type->record->name ? type->record->name->text() : "struct"; break;
    case TypeKind::Reference: spellTypeAsGlsl(out, type->element); break;
    case TypeKind::CooperativeMatrix: spellParameterized(out, "coopmat", type); break;
    case TypeKind::CooperativeMatrixNV: spellParameterized(out, "coopmatNV", type); break;
    case TypeKind::CooperativeVector: spellParameterized(out, "coopvecNV", type); break;
    case TypeKind::Tensor: spellParameterized(out, "tensorARM", type); break;
    case TypeKind::Intrinsic:
    case TypeKind::Buffer: out += type->spelling ? type->spelling->text() : "spirv_type"; break;
    case TypeKind::Image:
    case TypeKind::SampledImage: spellImage(out, type); break;
    case TypeKind::Sampler: out += type->image.isShadow ? "samplerShadow" : "sampler"; break;
    case TypeKind::AtomicCounter: out += "atomic_uint"; break;
    case TypeKind::AccelerationStructure: out += "accelerationStructureEXT"; break;
    case TypeKind::RayQuery: out += "rayQueryEXT"; break;
    case TypeKind::HitObjectNV: out += "hitObjectNV"; break;
    case TypeKind::HitObject: out += "hitObjectEXT"; break;
    }
}

} // namespace shale::core
