// Structural comparison. Names are compared as text, because each stage has its own name table.
#include "glslang/Link/Merge/Agreement.h"

#include <algorithm>
#include <utility>

namespace shale::core {
namespace {

bool sameName(const Name* left, const Name* right) {
    return textOf(left) == textOf(right);
}

bool constantsAgree(const Constant* left, const Constant* right) {
    return left->isZero == right->isZero &&
           (left->isZero || (std::ranges::equal(left->components(), right->components()) &&
                             std::ranges::equal(left->parts(), right->parts(), constantsAgree)));
}

bool valuesAgree(const Expr* left, const Expr* right) {
    return !left || !right || !left->isConstant() || !right->isConstant() ||
           constantsAgree(left->constant, right->constant);
}

bool conflict(int32_t left, int32_t right) {
    return left != Unset && right != Unset && left != right;
}

// A layout that only one side gives is no conflict.
const char* findLayoutDifference(const Qualifiers& left, const Qualifiers& right) {
    constexpr std::pair<const char*, int32_t Qualifiers::*> Layouts[] = {
        {"location", &Qualifiers::location}, {"component", &Qualifiers::component},
        {"index", &Qualifiers::index},       {"binding", &Qualifiers::binding},
        {"offset", &Qualifiers::offset},     {"alignment", &Qualifiers::align},
        {"constant_id", &Qualifiers::specId}};
    for (const auto& [name, field] : Layouts)
        if (conflict(left.*field, right.*field))
            return name;
    if (left.format != right.format)
        return "image format";
    if (left.has(Qualifier::Patch) != right.has(Qualifier::Patch))
        return "'patch' qualifier";
    return nullptr;
}

const char* findBlockDifference(const Struct& left, const Struct& right) {
    const Storage storage = left.qualifiers.storage;
    if (storage == Storage::Input || storage == Storage::Output)
        return nullptr;
    if (left.qualifiers.packing != right.qualifiers.packing)
        return "packing";
    const auto isRowMajor = [](const Struct& block, const Member& member) {
        const MatrixOrder own = member.qualifiers.matrixOrder;
        return member.type->holds.has(Holds::Matrix) &&
               (own == MatrixOrder::Inherit ? block.qualifiers.matrixOrder : own) == MatrixOrder::RowMajor;
    };
    for (uint32_t i = 0; i < left.members.size(); ++i)
        if (isRowMajor(left, left.members[i]) != isRowMajor(right, right.members[i]))
            return "matrix order";
    return nullptr;
}

template <class Declaration>
bool shareLength(Declaration& left, Declaration& right) {
    if (!left.type->isArray() || !right.type->isArray())
        return true;
    if (left.type->isUnsizedArray() && right.type->isUnsizedArray()) {
        left.usedLength = right.usedLength = std::max(left.usedLength, right.usedLength);
        return true;
    }
    Declaration& implicit = left.type->isUnsizedArray() ? left : right;
    const uint32_t declared = std::max(left.type->size, right.type->size);
    if (!implicit.type->isUnsizedArray())
        return true;
    return std::exchange(implicit.usedLength, declared) <= declared;
}

} // namespace

std::string linkName(const Variable& variable) {
    const Type* type = variable.type->withoutArrays();
    if (!type->isBlock())
        return std::string(textOf(variable.name));
    const Storage storage = variable.storage();
    const char* interface = storage == Storage::Input    ? "in "
                            : storage == Storage::Output ? "out "
                            : storage == Storage::Buffer ? "buffer "
                                                         : "uniform ";
    return interface + std::string(textOf(type->record->name));
}

std::string_view displayName(const Variable& variable) {
    const Type* type = variable.type->withoutArrays();
    return textOf(type->isBlock() ? type->record->name : variable.name);
}

bool Agreement::typesAgree(const Type* left, const Type* right) {
    for (; left != right; left = left->element, right = right->element) {
        if (!left || !right || left->kind != right->kind || left->scalar != right->scalar ||
            left->columns != right->columns || left->image != right->image)
            return false;
        if (left->isStruct())
            return structsAgree(left->record, right->record);
        // Following references could go on without end; their blocks are told apart by name.
        if (left->is(TypeKind::Reference) && left->element->isStruct() && right->element->isStruct())
            return sameName(left->element->record->name, right->element->record->name);
        const bool sizesAgree =
            left->size == right->size || left->isUnsizedArray() || right->isUnsizedArray();
        if (!sizesAgree || !operandsAgree(left->operands, right->operands))
            return false;
    }
    return true;
}

bool Agreement::operandsAgree(std::span<const TypeOperand> left, std::span<const TypeOperand> right) {
    return std::ranges::equal(left, right, [this](const TypeOperand& a, const TypeOperand& b) {
        return typesAgree(a.type, b.type) && valuesAgree(a.value, b.value);
    });
}

bool Agreement::structsAgree(Struct* left, Struct* right) {
    if (equalStructs_.contains({left, right}))
        return true;
    if (!sameName(left->name, right->name) || findMemberDifference(*left, *right))
        return false;
    equalStructs_.emplace(left, right);
    return true;
}

std::optional<std::string> Agreement::findMemberDifference(const Struct& left, const Struct& right) {
    const uint32_t common = std::min(left.members.size(), right.members.size());
    for (uint32_t i = 0; i < common; ++i) {
        const Member& a = left.members[i];
        const Member& b = right.members[i];
        const char* what = !sameName(a.name, b.name)     ? "name"
                           : !typesAgree(a.type, b.type) ? "type"
                                                         : findLayoutDifference(a.qualifiers, b.qualifiers);
        if (what)
            return "the " + std::string(what) + " of member '" + std::string(textOf(b.name)) + "'";
    }
    if (left.members.size() == right.members.size())
        return std::nullopt;
    const Struct& longer = left.members.size() > common ? left : right;
    return "having a member '" + std::string(textOf(longer.members[common].name)) + "'";
}

std::optional<std::string> Agreement::findDifference(const Variable& left, const Type* leftType,
                                                     const Variable& right, const Type* rightType) {
    const Type* leftBase = leftType->withoutArrays();
    const Type* rightBase = rightType->withoutArrays();
    if (const char* what = findLayoutDifference(left.qualifiers, right.qualifiers))
        return "the " + std::string(what);
    if (leftBase->isBlock() && rightBase->isBlock()) {
        if (std::optional<std::string> difference =
                findMemberDifference(*leftBase->record, *rightBase->record))
            return difference;
        if (const char* what = findBlockDifference(*leftBase->record, *rightBase->record))
            return "the " + std::string(what);
    }
    if (!typesAgree(leftType, rightType))
        return leftType->isArray() && typesAgree(leftBase, rightBase) ? "the array size" : "the type";
    if (!valuesAgree(left.initializer, right.initializer))
        return "the initial value";
    return std::nullopt;
}

bool shareImplicitSizes(Variable& left, Variable& right, bool includesOutermost) {
    bool fits = !includesOutermost || shareLength(left, right);
    const Type* leftBase = left.type->withoutArrays();
    const Type* rightBase = right.type->withoutArrays();
    if (leftBase->isBlock() && rightBase->isBlock()) {
        const ArenaVector<Member>& a = leftBase->record->members;
        const ArenaVector<Member>& b = rightBase->record->members;
        for (uint32_t i = 0; i < std::min(a.size(), b.size()); ++i)
            if (sameName(a[i].name, b[i].name))
                fits &= shareLength(a[i], b[i]);
    }
    return fits;
}

} // namespace shale::core
