// OpenGL's type numbers, and the text of '-q'.
#include "glslang/Link/Reflection/ActiveResources.h"

#include <charconv>

namespace shale::core {
namespace {

// The number of a scalar type, and that of its two-component vector, which the longer ones follow.
std::pair<int, int> numbersOf(Scalar scalar) {
    switch (scalar) {
    case Scalar::Bool: return {0x8B56, 0x8B57};
    case Scalar::Int8: return {0x8FE0, 0x8FE1};
    case Scalar::Uint8: return {0x8FEC, 0x8FED};
    case Scalar::Int16: return {0x8FE4, 0x8FE5};
    case Scalar::Uint16: return {0x8FF0, 0x8FF1};
    case Scalar::Int: return {0x1404, 0x8B53};
    case Scalar::Uint: return {0x1405, 0x8DC6};
    case Scalar::Int64: return {0x140E, 0x8FE9};
    case Scalar::Uint64: return {0x140F, 0x8FF5};
    case Scalar::Half: return {0x8FF8, 0x8FF9};
    case Scalar::Float: return {0x1406, 0x8B50};
    case Scalar::Double: return {0x140A, 0x8FFC};
    default: return {0, 0};
    }
}

int vectorNumber(Scalar scalar, uint32_t size) {
    const auto [single, pair] = numbersOf(scalar);
    return size == 1 || single == 0 ? single : size <= 4 ? pair + static_cast<int>(size) - 2 : 0;
}

// Square matrices are numbered from 2x2, and the others from 2x3 in the order 2x3, 2x4, 3x2, 3x4, 4x2, 4x3.
int matrixNumber(const Type* type) {
    const int columns = type->columns;
    const auto rows = static_cast<int>(type->size);
    const auto [square, oblong] = type->scalar == Scalar::Float    ? std::pair(0x8B5A, 0x8B65)
                                  : type->scalar == Scalar::Double ? std::pair(0x8F46, 0x8F49)
                                  : type->scalar == Scalar::Half   ? std::pair(0x91C5, 0x91C8)
                                                                   : std::pair(0, 0);
    if (square == 0 || columns < 2 || rows < 2)
        return 0;
    return columns == rows ? square + columns - 2
                           : oblong + (columns - 2) * 2 + rows - (rows > columns ? 3 : 2);
}

// In the order of OpenGL's image types: 1D, 2D, 3D, rectangle, cube, buffer, 1D array, 2D array, cube array,
// multisampled, and multisampled array.
int shapeIndex(const ImageShape& shape) {
    switch (shape.dim) {
    case spv::Dim::Dim1D: return shape.isArrayed ? 6 : 0;
    case spv::Dim::Dim2D: return shape.isMultisampled ? (shape.isArrayed ? 10 : 9) : shape.isArrayed ? 7 : 1;
    case spv::Dim::Dim3D: return 2;
    case spv::Dim::Rect: return 3;
    case spv::Dim::Cube: return shape.isArrayed ? 8 : 4;
    case spv::Dim::Buffer: return 5;
    default: return -1;
    }
}

int imageNumber(const Type* type) {
    constexpr int ShapeCount = 11;
    constexpr int FirstImage = 0x904C;
    constexpr uint16_t Samplers[][ShapeCount] = {
        {0x8B5D, 0x8B5E, 0x8B5F, 0x8B63, 0x8B60, 0x8DC2, 0x8DC0, 0x8DC1, 0x900C, 0x9108, 0x910B}, // float
        {0x8DC9, 0x8DCA, 0x8DCB, 0x8DCD, 0x8DCC, 0x8DD0, 0x8DCE, 0x8DCF, 0x900E, 0x9109, 0x910C}, // int
        {0x8DD1, 0x8DD2, 0x8DD3, 0x8DD5, 0x8DD4, 0x8DD8, 0x8DD6, 0x8DD7, 0x900F, 0x910A, 0x910D}, // uint
        {0x8B61, 0x8B62, 0, 0x8B64, 0x8DC5, 0, 0x8DC3, 0x8DC4, 0x900D, 0, 0}};                    // shadow
    const int shape = shapeIndex(type->image);
    const int texel = isSignedInteger(type->scalar) ? 1 : isInteger(type->scalar) ? 2 : 0;
    if (shape < 0)
        return 0;
    if (type->image.isStorage)
        return FirstImage + texel * ShapeCount + shape;
    return Samplers[type->image.isShadow ? 3 : texel][shape];
}

void appendList(std::string& text, std::string_view heading, const ActiveResources::List& list) {
    text.append(heading).append(" reflection:\n");
    for (const ActiveResource& resource : list)
        text += describe(resource);
    text += '\n';
}

} // namespace

int glTypeOf(const Type* type) {
    type = type->withoutArrays();
    switch (type->kind) {
    case TypeKind::Scalar:
    case TypeKind::Vector: return vectorNumber(type->scalar, type->size);
    case TypeKind::Matrix: return matrixNumber(type);
    case TypeKind::Image:
    case TypeKind::SampledImage: return imageNumber(type);
    case TypeKind::AtomicCounter: return GlAtomicCounter;
    default: return 0;
    }
}

std::string describe(const ActiveResource& resource) {
    char digits[8];
    char* end = std::to_chars(digits, std::end(digits), static_cast<uint32_t>(resource.glType), 16).ptr;
    std::string text =
        resource.name + ": offset " + std::to_string(resource.offset) + ", type " + std::string(digits, end);
    const auto add = [&text](std::string_view name, int value, bool isShown = true) {
        if (isShown)
            text.append(", ").append(name).append(" ").append(std::to_string(value));
    };
    add("size", resource.size);
    add("index", resource.index);
    add("binding", resource.binding);
    add("stages", static_cast<int>(resource.stages));
    add("counter", resource.counterIndex, resource.counterIndex != -1);
    add("numMembers", resource.memberCount, resource.memberCount != -1);
    add("arrayStride", resource.arrayStride, resource.arrayStride != 0);
    add("topLevelArrayStride", resource.topLevelArrayStride, resource.topLevelArrayStride != 0);
    return text + "\n";
}

std::string describe(const ActiveResources& resources) {
    std::string text;
    appendList(text, "Uniform", resources.uniforms);
    appendList(text, "Uniform block", resources.uniformBlocks);
    appendList(text, "Buffer variable", resources.bufferVariables);
    appendList(text, "Buffer block", resources.bufferBlocks);
    appendList(text, "Pipeline input", resources.inputs);
    appendList(text, "Pipeline output", resources.outputs);
    for (int axis = 0; axis < 3; ++axis)
        if (resources.localSize[axis] > 1)
            text += std::string("Local size ") + "XYZ"[axis] + ": " +
                    std::to_string(resources.localSize[axis]) + "\n";
    return text;
}

} // namespace shale::core
