// Resolves the '@' patterns of the function tables, most of which depend on the texture that a call names
// first.
#include "glslang/GLSL/BuiltIns/BuiltIns.h"

namespace shale::core::glsl {
namespace {

using spv::Dim;

bool isStorageImage(const Type* type) {
    return type->is(TypeKind::Image) && type->image.isStorage && type->image.dim != Dim::SubpassData &&
           type->image.dim != Dim::TileImageDataEXT;
}

// Whether an argument's type is among those that a pattern for a texture or image stands for.
bool accepts(Pattern pattern, const Type* type) {
    const ImageShape& shape = type->image;
    const bool isCombined = type->is(TypeKind::SampledImage);
    const bool isTexture = isCombined || (type->is(TypeKind::Image) && !shape.isStorage);
    const bool hasLevels = shape.dim != Dim::Rect && shape.dim != Dim::Buffer && !shape.isMultisampled;
    const bool isFiltered = isCombined && shape.dim != Dim::Buffer && !shape.isMultisampled;
    const bool isCubeArrayShadow = shape.dim == Dim::Cube && shape.isArrayed && shape.isShadow;
    const auto is = [&](Dim dim, uint8_t traits) {
        return isFiltered && type->scalar == Scalar::Float && shape.dim == dim &&
               shape.isArrayed == ((traits & Arrayed) != 0) && shape.isShadow == ((traits & Shadow) != 0);
    };
    const auto isAttachment = [&](Dim dim) { return type->is(TypeKind::Image) && shape.dim == dim; };
    switch (pattern) {
    case Pattern::Sampler: return isFiltered && !isCubeArrayShadow;
    case Pattern::CubeArrayShadow: return isFiltered && isCubeArrayShadow;
    case Pattern::ColorSampler: return isFiltered && !shape.isShadow;
    case Pattern::Planar: return isFiltered && !shape.isShadow && shape.dim == Dim::Dim2D;
    case Pattern::ShadowSampler: return isFiltered && shape.isShadow;
    case Pattern::MipmappedSampler: return isCombined && hasLevels;
    case Pattern::Mipmapped: return isTexture && hasLevels;
    case Pattern::Unmipmapped: return isTexture && !hasLevels;
    case Pattern::SingleLevel: return isTexture && !hasLevels && !shape.isMultisampled;
    case Pattern::Multisampled: return isTexture && shape.isMultisampled;
    case Pattern::AnyImage: return isStorageImage(type);
    case Pattern::Image: return isStorageImage(type) && !shape.isMultisampled;
    case Pattern::MultisampledImage: return isStorageImage(type) && shape.isMultisampled;
    case Pattern::Subpass: return isAttachment(Dim::SubpassData) && !shape.isMultisampled;
    case Pattern::MultisampledSubpass: return isAttachment(Dim::SubpassData) && shape.isMultisampled;
    case Pattern::TileImage: return isAttachment(Dim::TileImageDataEXT);
    case Pattern::CooperativeVector: return type->is(TypeKind::CooperativeVector);
    case Pattern::CooperativeFloats: return type->is(TypeKind::CooperativeVector) && isFloat(type->scalar);
    case Pattern::Weights: return is(Dim::Dim1D, Arrayed) || is(Dim::Dim2D, Arrayed);
    case Pattern::Old1D: return is(Dim::Dim1D, Single);
    case Pattern::Old2D: return is(Dim::Dim2D, Single);
    case Pattern::Old3D: return is(Dim::Dim3D, Single);
    case Pattern::OldCube: return is(Dim::Cube, Single);
    case Pattern::OldRect: return is(Dim::Rect, Single);
    case Pattern::Old1DArray: return is(Dim::Dim1D, Arrayed);
    case Pattern::Old2DArray: return is(Dim::Dim2D, Arrayed);
    case Pattern::OldShadow1D: return is(Dim::Dim1D, Shadow);
    case Pattern::OldShadow2D: return is(Dim::Dim2D, Shadow);
    case Pattern::OldShadowRect: return is(Dim::Rect, Shadow);
    case Pattern::OldShadow1DArray: return is(Dim::Dim1D, Arrayed | Shadow);
    case Pattern::OldShadow2DArray: return is(Dim::Dim2D, Arrayed | Shadow);
    default: return false;
    }
}

class Patterns final : public PatternResolver {
public:
    explicit Patterns(Unit& unit) : unit_(unit), types_(unit.types) {}

    const Type* resolvePattern(uint8_t number, size_t position, Arguments arguments) override {
        const Pattern pattern{number};
        switch (pattern) {
        case Pattern::Counter: return types_.simple(TypeKind::AtomicCounter);
        case Pattern::Scene: return types_.simple(TypeKind::AccelerationStructure);
        case Pattern::Query: return types_.simple(TypeKind::RayQuery);
        case Pattern::HitNV: return types_.simple(TypeKind::HitObjectNV);
        case Pattern::HitEXT: return types_.simple(TypeKind::HitObject);
        case Pattern::YuvStandard: return builtInStruct(unit_, Owner::YuvStandard);
        default: break;
        }
        const Type* own = position == Result ? arguments.back()->type : arguments[position]->type;
        if (const Type* derived = fromTexture(pattern, arguments[0]->type, own))
            return derived;
        return accepts(pattern, own) ? own : nullptr;
    }

    OverloadMatcher matcher() {
        unit_.environment.hasLongVectors = unit_.isOn(Switch::EXT_long_vector);
        return {functionTables(), unit_.environment, types_, *this};
    }

private:
    // Null for a pattern that does not follow from the texture.
    const Type* fromTexture(Pattern pattern, const Type* texture, const Type* own) {
        if (!texture->is(TypeKind::Image) && !texture->is(TypeKind::SampledImage))
            return nullptr;
        const ImageShape& shape = texture->image;
        const unsigned dimensions = shape.dimensions();
        const unsigned layered = dimensions + (shape.isArrayed ? 1 : 0);
        const auto floats = [this](unsigned size) { return types_.scalarOrVector(Scalar::Float, size); };
        const auto ints = [this](unsigned size) { return types_.scalarOrVector(Scalar::Int, size); };
        switch (pattern) {
        case Pattern::Direction: return floats(dimensions);
        case Pattern::Layered: return floats(layered);
        case Pattern::Coordinate: return floats(shape.isShadow ? std::max(layered + 1, 3U) : layered);
        case Pattern::Projective: return floats(shape.isShadow || own->size == 4 ? 4 : dimensions + 1);
        case Pattern::Offset: return ints(dimensions);
        case Pattern::Position: return ints(shape.dim == Dim::Cube ? 3 : layered);
        case Pattern::Size: return ints(shape.dim == Dim::Cube ? layered - 1 : layered);
        case Pattern::Texel: return types_.scalarOrVector(texture->scalar, shape.isShadow ? 1 : 4);
        case Pattern::Gathered: return types_.vector(texture->scalar, 4);
        case Pattern::Datum:
            return own->scalar == Scalar::Half && own->isVector() &&
                           unit_.isOn(Switch::NV_shader_atomic_fp16_vector)
                       ? own
                       : types_.scalar(texture->scalar);
        case Pattern::Footprint:
            return builtInStruct(unit_, dimensions == 3 ? Owner::Footprint3D : Owner::Footprint2D);
        default: return nullptr;
        }
    }

    Unit& unit_;
    TypeTable& types_;
};

} // namespace

// A shader calls a few overloads again and again, and a match depends on nothing but the arguments' types.
const Signature* findBuiltInOverload(Unit& unit, std::span<const FunctionRow> rows, Arguments arguments) {
    if (rows.empty())
        return nullptr;
    const uint32_t name = rows[0].name.offset;
    uint32_t hash = hashCombine(0, name);
    for (const Expr* argument : arguments)
        hash = hashCombine(hash, argument->type->id);
    if (const Signature* known = unit.matchedBuiltIns.find(hash, [=](const Signature* other) {
            return other->row->name.offset == name && other->parameters.size() == arguments.size() &&
                   other->fitsExactly(arguments);
        }))
        return known;
    Signature signature;
    if (!Patterns(unit).matcher().findExact(rows, arguments, signature))
        return nullptr;
    const Signature* match = unit.arena.make<Signature>(signature);
    if (arguments.size() == signature.parameters.size())
        unit.matchedBuiltIns.insert(hash, match);
    return match;
}

std::vector<Signature> listBuiltInOverloads(Unit& unit, std::span<const FunctionRow> rows,
                                            Arguments arguments) {
    Patterns patterns(unit);
    std::vector<Signature> instances;
    patterns.matcher().listCandidates(rows, arguments, instances);
    return instances;
}

} // namespace shale::core::glsl
