// Type arguments (GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix, GL_NV_cooperative_vector,
// GL_ARM_tensors, GL_EXT_long_vector).
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace shale::core::glsl {
namespace {

constexpr int64_t MostTensorDimensions = 5;
constexpr int64_t LongestVector = 1 << 15;

// The scalar that a spirv_type spells out, or None.
Scalar scalarOfIntrinsic(const Type* type) {
    const auto opcode = static_cast<spv::Op>(type->size);
    const auto is = [type](size_t count, int64_t width) {
        return type->operands.size() == count && type->operands[0].value && type->operands.back().value &&
               hasOperand(type, 0, width);
    };
    for (const unsigned width : {8U, 16U, 32U, 64U}) {
        if (opcode == spv::Op::TypeInt && is(2, width))
            return integerScalar(width, hasOperand(type, 1, 1));
        if (opcode == spv::Op::TypeFloat && width > 8 && is(1, width))
            return width == 16 ? Scalar::Half : width == 32 ? Scalar::Float : Scalar::Double;
    }
    return Scalar::None;
}

class TypeArguments {
public:
    TypeArguments(Unit& unit, SourceLoc loc, Text name) : unit_(unit), loc_(loc), name_(name) {}

    bool refuse(size_t position, Text wanted) {
        unit_.report(loc_, diag::BadTypeArgument, static_cast<int64_t>(position + 1), name_, wanted);
        return false;
    }

    // Signedness is dropped, so that 8 and 8u, or N and uint(N), give one type.
    bool addInteger(size_t position, Expr* value, int64_t least, int64_t most = INT32_MAX) {
        if (value && value->isInvalid())
            return false;
        if (!value || !value->isConstantOrSpecializable() || !value->type->isScalar() ||
            !isInteger(value->type->scalar))
            return refuse(position, "a constant integer");
        if (value->isConstant() &&
            (value->constant->asInteger() < least || value->constant->asInteger() > most))
            return refuse(position, "from " + std::to_string(least) + " to " + std::to_string(most));
        while (value->op == Op::Convert && isInteger(value->operand(0)->type->scalar) &&
               bitWidth(value->operand(0)->type->scalar) == 32 && bitWidth(value->type->scalar) == 32)
            value = value->operand(0);
        const bool keepsType = !value->isConstant() && bitWidth(value->type->scalar) == 32;
        operands.push_back({keepsType ? value : unit_.sema.makeConvert(loc_, value, Scalar::Uint)});
        return true;
    }

    // None after a report.
    Scalar component(const Item& item, const TypeRecipe& recipe) {
        if (recipe.kind == TypeKind::CooperativeMatrixNV)
            return componentByWidth(item, recipe.scalar);
        const bool takesBool = recipe.kind == TypeKind::Vector || recipe.kind == TypeKind::Tensor;
        if (item.type && item.type->is(TypeKind::Intrinsic))
            if (const Scalar same = scalarOfIntrinsic(item.type); same != Scalar::None)
                return same;
        if (item.type && item.type->isScalar() && (takesBool || item.type->scalar != Scalar::Bool))
            return item.type->scalar;
        if (!item.type || !item.type->isInvalid())
            refuse(0, takesBool ? "a scalar type" : "a numeric scalar type");
        return Scalar::None;
    }

    std::vector<TypeOperand> operands;

private:
    Scalar componentByWidth(const Item& item, Scalar family) {
        const bool isKnown = item.value && item.value->isConstant() && item.value->type->isScalar();
        const int64_t width = isKnown ? item.value->constant->asInteger() : 0;
        if (isFloat(family) && (width == 16 || width == 32 || width == 64))
            return width == 16 ? Scalar::Half : width == 32 ? Scalar::Float : Scalar::Double;
        if (!isFloat(family) && (width == 8 || width == 16 || width == 32))
            return integerScalar(static_cast<unsigned>(width), isSignedInteger(family));
        refuse(0, isFloat(family) ? "16, 32 or 64" : "8, 16 or 32");
        return Scalar::None;
    }

    Unit& unit_;
    SourceLoc loc_;
    Text name_;
};

const Type* makeLongVector(Unit& unit, Scalar scalar, Expr* size) {
    const Constant* initial = unit.sema.defaultValue(size);
    const auto count =
        static_cast<uint32_t>(std::clamp<int64_t>(initial ? initial->asInteger() : 1, 1, LongestVector));
    return unit.types.longVector(scalar, count, size->isConstant() ? nullptr : size);
}

// Whether any part of a type that is no array or struct passes the test. Each struct is searched once.
template <class Test>
bool holdsPart(const Type* type, std::unordered_set<const Type*>& searched, Test test) {
    type = type->withoutArrays();
    if (!type->isStruct())
        return test(type);
    return searched.insert(type).second &&
           std::ranges::any_of(type->record->members,
                               [&](const Member& member) { return holdsPart(member.type, searched, test); });
}

bool holdsSubByteFloat(const Type* type) {
    std::unordered_set<const Type*> searched;
    return type->holds.has(Holds::SmallFloat) && holdsPart(type, searched, [](const Type* part) {
               return part->isPrimitive() && bitWidth(part->scalar) < 8;
           });
}

void checkLongVectors(Unit& unit, SourceLoc loc, const Type* type, Storage storage) {
    const bool isMemory = ResourceStorages.has(storage);
    const auto isUnfit = [isMemory](const Type* part) {
        return part->isVector() && (part->sizeExpr || (part->size > 4 && !isMemory));
    };
    std::unordered_set<const Type*> searched;
    if (storage != Storage::Workgroup && holdsPart(type, searched, isUnfit))
        unit.report(loc, diag::GenericStorage, type,
                    isMemory ? "memory whose layout needs its length" : "what one stage passes to another");
}

ConditionId conditionOfTensor(Scalar narrow) {
    switch (narrow) {
    case Scalar::BFloat16: return When::BFloat16Tensors;
    case Scalar::FloatE5M2: return When::E5M2Tensors;
    case Scalar::FloatE4M3: return When::E4M3Tensors;
    default: return ConditionId::Never;
    }
}

void requireTensorOf(Unit& unit, SourceLoc loc, Scalar scalar) {
    if (isNarrowFloat(scalar))
        unit.require(loc, conditionOfTensor(scalar),
                     "a tensor of " + quoted(unit.context.diagnostics.spell(unit.types.scalar(scalar))));
}

} // namespace

// tensorLayoutNV<dimensions, clampMode = 0> and tensorViewNV<dimensions, hasDimensions = false,
// permutation...>.
const Type* checkTensorAddressingType(Unit& unit, SourceLoc loc, bool isView, Arguments arguments) {
    Name* name = unit.intern(isView ? "tensorViewNV" : "tensorLayoutNV");
    TypeArguments checked(unit, loc, name->text());
    if (!checked.addInteger(0, arguments[0], 1, MostTensorDimensions))
        return unit.types.invalid();
    const Constant* dimensions = unit.sema.defaultValue(arguments[0]);
    const int64_t count =
        isView && dimensions ? 2 + std::clamp<int64_t>(dimensions->asInteger(), 1, MostTensorDimensions) : 2;
    if (std::ssize(arguments) > count) {
        unit.report(loc, diag::TypeArgumentCount, name->text(), count);
        return unit.types.invalid();
    }
    for (size_t i = 1; std::cmp_less(i, count); ++i) {
        const bool isFlag = isView && i == 1;
        Expr* value = i < arguments.size() ? arguments[i]
                      : isFlag             ? unit.sema.makeBool(loc, false)
                               : unit.sema.makeUint(loc, isView ? static_cast<int64_t>(i) - 2 : 0);
        if (isFlag && value && value->isConstantOrSpecializable() && value->type->isScalarOf(Scalar::Bool))
            checked.operands.push_back({value});
        else if (!(isFlag ? checked.refuse(i, "a constant 'bool'")
                          : checked.addInteger(i, value, 0, isView ? count - 3 : MostTensorDimensions - 1)))
            return unit.types.invalid();
    }
    const spv::Op opcode = isView ? spv::Op::TypeTensorViewNV : spv::Op::TypeTensorLayoutNV;
    return unit.types.intrinsic(name, static_cast<uint32_t>(opcode), checked.operands);
}

const Type* checkGenericType(Unit& unit, SourceLoc loc, const TypeName& name, ItemList arguments) {
    const TypeKind kind = name.recipe.kind;
    const Text spelling = nameOf(name);
    if (kind == TypeKind::Intrinsic && !arguments.empty()) {
        std::vector<Expr*> values;
        std::ranges::transform(arguments, std::back_inserter(values), &Item::value);
        return checkTensorAddressingType(unit, loc, spelling == "tensorViewNV", values);
    }
    const bool isMatrix = kind == TypeKind::CooperativeMatrix || kind == TypeKind::CooperativeMatrixNV;
    const uint32_t count = kind == TypeKind::CooperativeMatrix ? 5 : isMatrix ? 4 : 2;
    if (arguments.size() != count) {
        unit.report(loc, diag::TypeArgumentCount, spelling, count);
        return unit.types.invalid();
    }
    TypeArguments checked(unit, loc, spelling);
    const Scalar scalar = checked.component(arguments[0], name.recipe);
    if (scalar == Scalar::None)
        return unit.types.invalid();
    for (uint32_t i = 1; i < count; ++i) {
        const bool isUse = isMatrix && i - 1 == MatrixUse;
        if (!checked.addInteger(i, arguments[i].value, isUse ? 0 : 1,
                                isUse ? int64_t{UseAccumulator} : LongestVector))
            return unit.types.invalid();
    }
    if (const Expr* scope = checked.operands[0].value;
        isMatrix && !hasWorkgroups(unit.stage()) && scope->isConstant() &&
        scope->constant->asInteger() == static_cast<int64_t>(spv::Scope::Workgroup)) {
        checked.refuse(1, "'gl_ScopeSubgroup' in a stage without workgroups");
        return unit.types.invalid();
    }
    if (kind == TypeKind::Vector)
        return makeLongVector(unit, scalar, checked.operands[0].value);
    if (kind == TypeKind::Tensor)
        requireTensorOf(unit, loc, scalar);
    // SPIR-V defines the cooperative types in terms of that model and that class.
    if (kind != TypeKind::Tensor && unit.isSpirv())
        unit.module.usesVulkanMemoryModel = unit.module.usesStorageBufferClass = true;
    return unit.types.parameterized(kind, scalar, checked.operands);
}

void checkGenericStorage(Unit& unit, SourceLoc loc, const Type* type, Storage storage) {
    if (OwnStorages.has(storage))
        return;
    const bool crossesStages = storage == Storage::Input || storage == Storage::Output;
    if (type->holds.has(Holds::Cooperative) || holdsSubByteFloat(type))
        unit.report(loc, diag::GenericStorage, type,
                    "memory that other invocations or the application can see");
    else if (crossesStages && type->holds.has(Holds::SmallFloat))
        unit.report(loc, diag::GenericStorage, type, "an input or output");
    else if (unit.isOn(Switch::EXT_long_vector))
        checkLongVectors(unit, loc, type, storage);
}

} // namespace shale::core::glsl
