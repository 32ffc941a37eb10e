// Spells types as HLSL does, for messages and debug information.
#include "hlsl/Check/TypeRules.h"

namespace shale::core::hlsl {

namespace {

// A template's arguments may name ever longer instances; messages need only their start.
constexpr size_t LongestSpelling = 200;

std::string_view scalarName(Scalar scalar) {
    switch (scalar) {
    case Scalar::Bool: return "bool";
    case Scalar::Int16: return "int16_t";
    case Scalar::Uint16: return "uint16_t";
    case Scalar::Int: return "int";
    case Scalar::Uint: return "uint";
    case Scalar::Int64: return "int64_t";
    case Scalar::Uint64: return "uint64_t";
    case Scalar::Half: return "half";
    case Scalar::Double: return "double";
    default: return "float";
    }
}

std::string_view dimensionName(spv::Dim dim) {
    switch (dim) {
    case spv::Dim::Dim1D: return "Texture1D";
    case spv::Dim::Dim3D: return "Texture3D";
    case spv::Dim::Cube: return "TextureCube";
    case spv::Dim::Buffer: return "Buffer";
    case spv::Dim::SubpassData: return "SubpassInput";
    default: return "Texture2D";
    }
}

void spellImage(std::string& out, const Type* type) {
    const Family family = familyOf(type);
    if (family == Family::RWTexture)
        out += isRasterizerOrdered(type) ? "RasterizerOrdered" : "RW";
    else if (family == Family::SampledTexture)
        out += "vk::Sampled";
    out += dimensionName(type->image.dim);
    out += type->image.isMultisampled ? "MS" : "";
    out += type->image.isArrayed ? "Array<" : "<";
    spellType(out, elementOf(type));
    out += '>';
}

void spellArray(std::string& out, const Type* type) {
    spellType(out, type->withoutArrays());
    for (; type->isArray(); type = type->element)
        out += type->isUnsizedArray() ? "[]" : '[' + std::to_string(type->size) + ']';
}

} // namespace

void spellType(std::string& out, const Type* type) {
    switch (type->kind) {
    case TypeKind::Void: out += "void"; break;
    case TypeKind::String: out += "string"; break;
    case TypeKind::Scalar: out += scalarName(type->scalar); break;
    case TypeKind::Vector: (out += scalarName(type->scalar)) += std::to_string(type->size); break;
    case TypeKind::Matrix:
        (out += scalarName(type->scalar)) += std::to_string(type->columns) + 'x' + std::to_string(type->size);
        break;
    case TypeKind::Array: spellArray(out, type); break;
    case TypeKind::Struct: out += type->record->name ? type->record->name->text() : "struct"; break;
    case TypeKind::Reference:
        out += "vk::BufferPointer<";
        spellType(out, elementOf(type));
        out += '>';
        break;
    case TypeKind::Image:
    case TypeKind::SampledImage: spellImage(out, type); break;
    case TypeKind::Sampler: out += type->image.isShadow ? "SamplerComparisonState" : "SamplerState"; break;
    case TypeKind::Buffer:
    case TypeKind::Intrinsic: out += textOf(type->spelling); break;
    case TypeKind::AccelerationStructure: out += "RaytracingAccelerationStructure"; break;
    case TypeKind::RayQuery: out += "RayQuery"; break;
    default: out += "<error>"; break;
    }
}

std::string spellArgumentCount(size_t least, size_t most, size_t given) {
    const size_t bound = given < least ? least : most;
    std::string text;
    if (least != most)
        text = given < least ? "at least " : "at most ";
    return text + std::to_string(bound) + (bound == 1 ? " argument, not " : " arguments, not ") +
           std::to_string(given);
}

std::string spellTemplateId(const Name* name, TemplateArguments arguments) {
    std::string text(textOf(name));
    for (const TemplateArgument& argument : arguments) {
        text += &argument == arguments.data() ? "<" : ", ";
        if (!argument.value)
            spellType(text, argument.type.type);
        else if (argument.value->type->isScalarOf(Scalar::Bool))
            text += argument.value->asBool() ? "true" : "false";
        else
            text += std::to_string(argument.value->asInteger());
        if (text.size() > LongestSpelling)
            return text.substr(0, LongestSpelling) + "...>";
    }
    return arguments.empty() ? text : text + '>';
}

} // namespace shale::core::hlsl
