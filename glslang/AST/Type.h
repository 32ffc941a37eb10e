// Types. Each is unique within a compile, so two types are equal exactly when their addresses are.
#pragma once

#include "glslang/AST/Qualifiers.h"
#include "glslang/Scalar/Scalar.h"
#include "glslang/Support/Name.h"
#include "glslang/Support/Source.h"

#include <string>

namespace shale::core {

struct Function;
struct Type;
namespace hlsl {
struct StructInfo;
}

enum class TypeKind : uint8_t {
    Invalid, // Of something already reported. Checks pass over it in silence.
    Void,
    String,
    Scalar,
    Vector, // `size` components. One component (HLSL's float1) is emitted as a scalar.
    Matrix, // `columns` vectors of `size` rows. Any scalar type and 1 to 4 in each direction.
    Array,  // `size` elements, or Unsized.
    Struct,
    Reference, // A 64-bit address of an `element` in a buffer. `size` is its alignment, or 0 for the block's.
    CooperativeMatrix,   // operands: scope, rows, columns, use.
    CooperativeMatrixNV, // operands: scope, rows, columns.
    CooperativeVector,   // operands: component count.
    Intrinsic,           // Any SPIR-V type: `size` is its opcode, followed by the operands.

    // Handles to things outside the shader.
    Image,   // `element` is the texel as declared (a scalar, vector or struct); `scalar` is its sampled type.
    Sampler, // Only `image.isShadow` is set.
    SampledImage, // `element` is the image, whose `image` and `scalar` it repeats.
    Buffer,       // A uniform or storage block (`element`) that can be passed around, as in HLSL.
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObjectNV,
    HitObject,
    Tensor, // operands: rank.
};

inline constexpr Flags<TypeKind> OpaqueKinds{TypeKind::Image,         TypeKind::Sampler,
                                             TypeKind::SampledImage,  TypeKind::Buffer,
                                             TypeKind::AtomicCounter, TypeKind::AccelerationStructure,
                                             TypeKind::RayQuery,      TypeKind::HitObjectNV,
                                             TypeKind::HitObject,     TypeKind::Tensor};

struct ImageShape {
    spv::Dim dim = spv::Dim::Dim2D;
    spv::ImageFormat format = spv::ImageFormat::Unknown;
    bool isArrayed = false;
    bool isMultisampled = false;
    bool isShadow = false;
    bool isStorage = false; // Also true of subpass inputs and tile images.
    // Tells apart types that SPIR-V does not, such as samplerExternalOES. The front end gives it meaning.
    uint16_t flavour = 0;

    // Coordinates that address a texel within one layer; a cube's direction has three.
    unsigned dimensions() const;
    bool operator==(const ImageShape&) const = default;
};

// Whether an image of that format, if it has one, holds numbers of the sampled type.
bool formatFits(spv::ImageFormat format, Scalar sampled);

// A parameter of a type: a constant, a specialization constant expression, or another type.
struct TypeOperand {
    Expr* value = nullptr;
    const Type* type = nullptr;
    bool isLiteral = false;
};

struct Member {
    Name* name = nullptr;
    const Type* type = nullptr;
    SourceLoc loc;
    // Set when an expression selects the member. Unused predeclared members need no capability.
    bool isUsed = false;
    // One more than the largest constant index seen, while the member is an implicitly sized array.
    uint32_t usedLength = 0;
    Qualifiers qualifiers;
    // Another member lies in the padding after this matrix's last column, as Direct3D allows.
    bool sharesLastRegister = false;
};

// A struct or the body of an interface block. Each declaration is a type of its own.
struct Struct {
    Name* name = nullptr;
    SourceLoc loc;
    bool isBlock = false;
    // What the block as a whole says: its storage, packing, matrix order and memory qualifiers. For the
    // target of a Reference, `align` is the alignment of the address. Alignment of members stands on the
    // members.
    Qualifiers qualifiers;
    ArenaVector<Member> members;
    uint32_t indexedMembers = 0; // How many of them TypeTable::findMember finds by hash.
    const Type* type = nullptr;
    // The same declaration in an earlier unit of the stage.
    const Struct* mergedInto = nullptr;
    Function* subroutine = nullptr;       // Of a GLSL subroutine type: the prototype that it stands for.
    hlsl::StructInfo* hlslInfo = nullptr; // Member functions, bit fields and the like; only hlsl/ reads it.
};

// What a type holds, at any depth but not through a Reference.
// clang-format off
enum class Holds : uint8_t {
    Bool, Integer, Float, Double, Int8, Int16, Int64, Half, SmallFloat,
    Matrix, Array, UnsizedArray, SpecSizedArray, Struct, Reference, Cooperative, Opaque,
};
// clang-format on

struct Type {
    static constexpr uint32_t Unsized = 0;

    TypeKind kind = TypeKind::Invalid;
    Scalar scalar = Scalar::None; // Of a scalar, vector, matrix, cooperative type or image.
    uint8_t columns = 1;
    uint8_t nesting = 0; // Saturates.
    uint32_t size = 1;
    uint32_t id = 0; // Dense, for side tables.
    Flags<Holds> holds;
    // Of a vector that has one component and yet is no scalar to SPIR-V; see TypeTable::longVector.
    bool staysVector = false;
    uint64_t scalarCount = 0; // Saturates. A handle counts as one.
    // A vector's scalar, a matrix's column, an array's element, or as TypeKind says.
    const Type* element = nullptr;
    // The specialization constant expression that gives the size; `size` is then its default value.
    Expr* sizeExpr = nullptr;
    Struct* record = nullptr;
    Name* spelling = nullptr; // Of an Intrinsic or Buffer type, for messages.
    std::span<const TypeOperand> operands;
    ImageShape image;
    // The room that an Intrinsic type takes in a buffer; 0 if the source does not say.
    uint32_t byteSize = 0;
    uint32_t byteAlignment = 0;

    bool is(TypeKind other) const { return kind == other; }
    bool isInvalid() const { return kind == TypeKind::Invalid; }
    bool isVoid() const { return kind == TypeKind::Void; }
    bool isScalar() const { return kind == TypeKind::Scalar; }
    bool isVector() const { return kind == TypeKind::Vector; }
    bool isMatrix() const { return kind == TypeKind::Matrix; }
    bool isArray() const { return kind == TypeKind::Array; }
    bool isStruct() const { return kind == TypeKind::Struct; }
    bool isScalarOrVector() const { return isScalar() || isVector(); }
    // A scalar, vector or matrix, of bool too.
    bool isPrimitive() const { return isScalar() || isVector() || isMatrix(); }
    bool isAggregate() const { return isArray() || isStruct(); }
    bool isCooperative() const {
        return is(TypeKind::CooperativeMatrix) || is(TypeKind::CooperativeMatrixNV) ||
               is(TypeKind::CooperativeVector);
    }
    bool isOpaque() const { return OpaqueKinds.has(kind); }
    bool isBlock() const { return isStruct() && record->isBlock; }
    bool isUnsizedArray() const { return isArray() && size == Unsized; }
    bool isScalarOf(Scalar other) const { return isScalar() && scalar == other; }

    // The scalars of a primitive type.
    uint32_t components() const { return columns * size; }
    // The parts of a vector, matrix, array or struct, and the type of each.
    uint32_t partCount() const {
        if (isStruct())
            return record->members.size();
        return isMatrix() ? columns : size;
    }
    const Type* part(uint32_t index) const { return isStruct() ? record->members[index].type : element; }
    const Type* withoutArrays() const {
        const Type* type = this;
        while (type->isArray())
            type = type->element;
        return type;
    }
};

class TypeTable {
public:
    explicit TypeTable(Arena& arena) : arena_(arena) {}

    // A type with no parameters: Invalid, Void, String, AtomicCounter, AccelerationStructure, RayQuery,
    // HitObject.
    const Type* simple(TypeKind kind);
    const Type* invalid() { return simple(TypeKind::Invalid); }
    const Type* voidType() { return simple(TypeKind::Void); }

    const Type* scalar(Scalar scalar) {
        const Type* known = scalars_[static_cast<unsigned>(scalar)];
        return known ? known : makeScalar(scalar);
    }
    const Type* vector(Scalar scalar, uint32_t size, Expr* sizeExpr = nullptr) {
        const Type* known =
            size - 1 < 4 && !sizeExpr ? vectors_[static_cast<unsigned>(scalar)][size - 1] : nullptr;
        return known ? known : makeVector(scalar, size, sizeExpr, false);
    }
    // A vector of any size, as SPV_EXT_long_vector has them.
    const Type* longVector(Scalar scalar, uint32_t size, Expr* sizeExpr = nullptr) {
        return size == 1 && !sizeExpr ? makeVector(scalar, 1, nullptr, true) : vector(scalar, size, sizeExpr);
    }
    const Type* scalarOrVector(Scalar element, uint32_t size) {
        return size == 1 ? scalar(element) : vector(element, size);
    }
    const Type* matrix(Scalar scalar, uint32_t columns, uint32_t rows);
    // The same primitive or cooperative shape, of another scalar.
    const Type* withScalar(const Type* shape, Scalar scalar) {
        return shape->scalar == scalar ? shape : withOtherScalar(shape, scalar);
    }

    const Type* array(const Type* element, uint32_t size, Expr* sizeExpr = nullptr);
    const Type* image(const Type* texel, Scalar sampled, ImageShape shape);
    const Type* sampler(bool isShadow);
    const Type* sampledImage(const Type* image);
    const Type* reference(const Type* target, uint32_t alignment = 0);
    const Type* buffer(const Type* block, Name* spelling);
    // A cooperative type or a Tensor.
    const Type* parameterized(TypeKind kind, Scalar scalar, std::span<const TypeOperand> operands);
    const Type* intrinsic(Name* spelling, uint32_t opcode, std::span<const TypeOperand> operands,
                          uint32_t byteSize = 0, uint32_t byteAlignment = 0);

    // A new, empty struct; its `type` can be referred to at once. Add members, then call finishStruct.
    Struct* declareStruct(Name* name, SourceLoc loc);
    // Computes the type's summary and indexes the members. Call it again after changing them.
    const Type* finishStruct(Struct* record);
    // The index of the first member of that name, or Unset.
    int32_t findMember(const Struct* record, const Name* name) const;

    uint32_t count() const { return count_; }

private:
    struct MemberEntry {
        const Struct* record;
        uint32_t index;
    };

    const MemberEntry* findIndexed(const Struct* record, const Name* name) const;
    const Type* withOtherScalar(const Type* shape, Scalar element);
    const Type* makeScalar(Scalar scalar);
    const Type* makeVector(Scalar element, uint32_t size, Expr* sizeExpr, bool staysVector);
    const Type* intern(const Type& type);

    Arena& arena_;
    InternTable<const Type*> table_;
    InternTable<const MemberEntry*> members_;
    const Type* scalars_[ScalarCount] = {};
    const Type* vectors_[ScalarCount][4] = {};
    const Type* void_ = nullptr;
    uint32_t count_ = 0;
};

// Spells a type as GLSL does. The default for diagnostics and debug information.
void spellTypeAsGlsl(std::string& out, const Type* type);

} // namespace shale::core
