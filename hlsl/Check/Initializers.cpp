// Initializer lists. HLSL ignores their inner braces: the scalars and resources fill the type in order.
#include "hlsl/Check/Initializers.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Structs.h"

namespace shale::core::hlsl {

namespace {

void flatten(const Initializer& initializer, std::vector<Expr*>& values) {
    if (initializer.expr)
        values.push_back(initializer.expr);
    for (const Initializer& item : initializer.items)
        flatten(item, values);
}

uint64_t countLeaves(Arguments values) {
    uint64_t count = 0;
    for (const Expr* value : values)
        count += leafCount(value->type);
    return count;
}

bool isRegular(const Type* type) {
    const Type* element = type->withoutArrays();
    return element->isPrimitive() || (isUserStruct(element) && !infoOf(element).isIrregular &&
                                      !type->holds.hasAny({Holds::Opaque, Holds::Reference}));
}

// Builds a value from a sequence of others, taking each apart only as far as it has to.
class Assembler {
public:
    Assembler(Checker& checker, SourceLoc loc, Arguments values)
        : checker_(checker), sema_(checker.sema), loc_(loc), steps_(sema_, loc) {
        // Parts are read out of order of evaluation, so effects happen first.
        const bool hasEffects = std::ranges::any_of(values, &Expr::hasEffects);
        pending_.reserve(values.size());
        for (Expr* value : values) {
            if (hasEffects)
                value = hasCounter(value->type) ? pinPath(checker, value, steps_) : steps_.value(value);
            pending_.push_back(value);
        }
        std::ranges::reverse(pending_);
    }
    // Every scalar is `value`; resources are left unset.
    Assembler(Checker& checker, SourceLoc loc, Expr* value)
        : checker_(checker), sema_(checker.sema), loc_(loc), steps_(sema_, loc), splat_(steps_.value(value)) {
    }

    Expr* finish(const Type* type) { return steps_.finish(take(type)); }

private:
    Expr* take(const Type* type);
    Expr* takeLeaf(const Type* type);
    Expr* takeStruct(const Type* type);
    void expandNext();

    Checker& checker_;
    Sema& sema_;
    SourceLoc loc_;
    Steps steps_;
    Expr* splat_ = nullptr;
    bool isCoherent_ = false;    // The member that is being filled.
    std::vector<Expr*> pending_; // The next is last.
};

Expr* Assembler::take(const Type* type) {
    // SPIR-V has no constant pointers, so even a null one is converted from an address.
    if (splat_ && type->is(TypeKind::Reference))
        return sema_.makeCast(loc_, sema_.makeCast(loc_, splat_, checker_.types.scalar(Scalar::Uint64)),
                              type);
    if (splat_ && !type->isAggregate())
        return type->isPrimitive() ? sema_.makeCast(loc_, splat_, type) : steps_.temporary(type);
    while (!pending_.empty() && pending_.back()->type->isAggregate() && pending_.back()->type != type &&
           (leafCount(pending_.back()->type) > leafCount(type) || !type->isAggregate()))
        expandNext();
    const Type* next = pending_.empty() ? nullptr : pending_.back()->type;
    if (next == type || (next && type->isPrimitive() && next->kind == type->kind &&
                         next->size == type->size && next->columns == type->columns))
        return takeLeaf(type);
    if (type->isStruct())
        return takeStruct(type);
    if (!type->isArray() && !type->isVector() && !type->isMatrix()) {
        while (!pending_.empty() && (pending_.back()->type->isVector() || pending_.back()->type->isMatrix()))
            expandNext();
        return takeLeaf(type);
    }
    SmallVector<Expr*, 4> parts(type->partCount(), nullptr);
    for (Expr*& part : parts)
        part = take(type->element);
    return sema_.makeComposite(loc_, type, parts);
}

Expr* Assembler::takeLeaf(const Type* type) {
    if (pending_.empty())
        return sema_.makeInvalid();
    Expr* value = pending_.back();
    pending_.pop_back();
    return convert(checker_, value, {.type = type, .isCoherent = isCoherent_});
}

Expr* Assembler::takeStruct(const Type* type) {
    std::vector<Expr*> members(type->partCount());
    for (const Field& field : infoOf(type).fields) {
        Expr*& member = members[field.member];
        const Type* memberType = type->part(field.member);
        if (field.kind == Field::Kind::Counter) {
            Expr* buffer = members[field.member - 1];
            Expr* counter = buffer->isInvalid() ? buffer : counterOf(checker_, buffer);
            member = counter ? counter : steps_.temporary(memberType);
        } else if (field.kind == Field::Kind::BitField) {
            Expr* word = member ? member : sema_.makeZero(loc_, memberType);
            member = field.hasValue()
                         ? insertBits(checker_, loc_, word, field, take(field.declaration.type.type))
                         : word;
        } else {
            const ScopedValue coherence(isCoherent_, field.declaration.type.isCoherent);
            member = take(memberType);
        }
    }
    return sema_.makeComposite(loc_, type, members);
}

void Assembler::expandNext() {
    Expr* whole = pending_.back();
    pending_.pop_back();
    const Type* type = whole->type;
    if (!whole->isAccess() && !whole->is(ExprKind::Variable) && !type->holds.has(Holds::Opaque))
        whole = steps_.value(whole);
    if (!type->isStruct()) {
        for (uint32_t i = type->partCount(); i-- > 0;)
            pending_.push_back(partOf(checker_, loc_, whole, i));
        return;
    }
    const ArenaVector<Field>& fields = infoOf(type).fields;
    for (size_t i = fields.size(); i-- > 0;)
        if (fields[i].hasValue())
            pending_.push_back(makeField(checker_, loc_, whole, fields[i]));
}

// glslang takes a list that is too short. As in C, braces then matter and the rest is zero.
Expr* fillPartially(Checker& checker, const Type* type, const Initializer& initializer) {
    Sema& sema = checker.sema;
    const SourceLoc loc = initializer.loc;
    std::vector<Expr*> values;
    flatten(initializer, values);
    if (values.empty())
        return sema.makeZero(loc, type);
    if (!checkExpandable(checker, loc, type))
        return sema.makeInvalid();
    const auto isList = [](const Initializer& item) { return !item.expr; };
    if (!type->isScalarOrVector() && initializer.items.size() <= type->partCount() &&
        std::ranges::any_of(initializer.items, isList)) {
        std::vector<Expr*> parts;
        for (uint32_t i = 0; i < type->partCount(); ++i)
            parts.push_back(i < initializer.items.size()
                                ? fillPartially(checker, type->part(i), initializer.items[i])
                                : sema.makeZero(loc, type->part(i)));
        return sema.makeComposite(loc, type, parts);
    }
    const uint64_t given = countLeaves(values);
    if (given > leafCount(type))
        return checker.fail(loc, diag::WrongElementCount, type, static_cast<int64_t>(leafCount(type)),
                            static_cast<int64_t>(given));
    values.insert(values.end(), leafCount(type) - given, sema.makeInt(loc, 0));
    return makeFromLeaves(checker, loc, type, values);
}

} // namespace

bool checkExpandable(Checker& checker, SourceLoc loc, const Type* type) {
    if (type->scalarCount <= limits::ExpandedScalars && partsInAll(type) <= limits::ExpandedScalars * 2)
        return true;
    checker.report(loc, diag::TooLargeToFill, type, limits::ExpandedScalars);
    return false;
}

Expr* makeFromLeaves(Checker& checker, SourceLoc loc, const Type* type, Arguments values) {
    const auto isNumeric = [](const Expr* value) { return value->type->isPrimitive(); };
    if (type->isPrimitive() && std::ranges::all_of(values, isNumeric))
        return checker.sema.makeFromScalars(loc, type, values);
    const auto isSmall = [&](const Expr* value) { return checkExpandable(checker, loc, value->type); };
    if (!checkExpandable(checker, loc, type) || !std::ranges::all_of(values, isSmall))
        return checker.sema.makeInvalid();
    return Assembler(checker, loc, values).finish(type);
}

Expr* makeSplatted(Checker& checker, SourceLoc loc, const Type* type, Expr* value) {
    return checkExpandable(checker, loc, type) ? Assembler(checker, loc, value).finish(type)
                                               : checker.sema.makeInvalid();
}

Expr* checkInitializer(Checker& checker, DeclaredType& declared, const Initializer& initializer) {
    Sema& sema = checker.sema;
    const SourceLoc loc = initializer.loc;
    const Type*& type = declared.type;
    completeType(checker, type);
    if (Expr* value = initializer.expr) {
        if (declared.isAuto) {
            const bool isConst = declared.isConst;
            declared = checker.notes.typeOf(value);
            declared.isConst = isConst;
            type = value->type->isVoid() ? checker.fail(loc, diag::IncompleteType, value->type)->type
                                         : value->type;
        } else if (type->isUnsizedArray() && value->type->isArray()) {
            type = checker.types.array(type->element, value->type->size);
        }
        const bool isSplat = value->type->isScalar() && type->isAggregate() && isRegular(type);
        return isSplat ? castExplicitly(checker, loc, type, value) : convert(checker, value, declared);
    }

    std::vector<Expr*> values;
    flatten(initializer, values);
    if (type->isInvalid() || anyInvalid(values))
        return sema.makeInvalid();
    if (type->isVoid() || type->is(TypeKind::String))
        return checker.fail(loc, diag::IncompleteType, type);
    if (declared.isCoherent && type->withoutArrays()->isOpaque())
        for (Expr*& value : values)
            if (!value->type->isAggregate() || familyOf(value->type) == Family::HeapEntry)
                value = convert(checker, value, {.type = type->withoutArrays(), .isCoherent = true});
    const uint64_t given = countLeaves(values);
    if (type->isUnsizedArray()) {
        const uint64_t each = std::max<uint64_t>(leafCount(type->element), 1);
        const uint64_t length = given % each == 0 && given != 0 ? given / each : initializer.items.size();
        type = checkArray(checker, type->element,
                          sema.makeInteger(loc, Scalar::Int64, static_cast<int64_t>(length)), loc);
        if (type->isInvalid())
            return sema.makeInvalid();
    }
    const uint64_t needed = leafCount(type);
    if (given == needed)
        return values.empty() ? sema.makeZero(loc, type) : makeFromLeaves(checker, loc, type, values);
    if (given > needed || !isRegular(type))
        return checker.fail(loc, diag::WrongElementCount, type, static_cast<int64_t>(needed),
                            static_cast<int64_t>(given));
    if (given != 0)
        checker.report(loc, diag::ShortInitializer, type);
    return fillPartially(checker, type, initializer);
}

} // namespace shale::core::hlsl
