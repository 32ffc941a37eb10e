// Reads and writes values that live in several variables, converting between the type that the source
// declared and the one that Vulkan demands.
#include "hlsl/Check/Splits.h"
#include "hlsl/Check/Access.h"

namespace shale::core::hlsl {

namespace {

Expr* leafPlace(Sema& sema, SourceLoc loc, const Split& leaf, Expr* vertex) {
    Expr* place = sema.makeVariable(loc, leaf.variable);
    if (leaf.member != Unset)
        return sema.makeMember(loc, place, static_cast<uint32_t>(leaf.member));
    return leaf.isPerVertex ? sema.makeIndex(loc, place, vertex) : place;
}

void collectScalars(Sema& sema, SourceLoc loc, Expr* value, std::vector<Expr*>& scalars) {
    if (value->type->isScalar() || value->isInvalid())
        return scalars.push_back(value);
    for (uint32_t i = 0; i < value->type->partCount(); ++i)
        collectScalars(sema, loc, sema.makePart(loc, value, i), scalars);
}

// Converts, and pads with zeros when a built-in is wider or narrower than its declaration.
Expr* adapt(Sema& sema, SourceLoc loc, Expr* value, const Type* to) {
    if (value->type == to || value->isInvalid())
        return value;
    if (value->type->isPrimitive() && to->isPrimitive() && value->type->components() >= to->components())
        return sema.makeCast(loc, value, to);
    std::vector<Expr*> values{value};
    for (uint64_t count = value->type->scalarCount; count < to->scalarCount; ++count)
        values.push_back(sema.makeInt(loc, 0));
    return sema.makeFromScalars(loc, to, values);
}

Expr* readLeaf(Sema& sema, SourceLoc loc, const Split& leaf, Expr* vertex) {
    if (!leaf.variable)
        return sema.makeZero(loc, leaf.type);
    Expr* place = leafPlace(sema, loc, leaf, vertex);
    if (leaf.invertsW) {
        Expr* w = sema.makePart(loc, place, 3);
        Expr* inverse = sema.makeBinary(loc, Op::Divide, sema.makeFilled(loc, w->type, 1), w);
        place = sema.makeFromScalars(loc, place->type, std::array{sema.makeSlice(loc, place, 0, 3), inverse});
    }
    if (leaf.derivesZ) {
        Expr* x = sema.makePart(loc, place, 0);
        Expr* y = sema.makePart(loc, place, 1);
        Expr* z = sema.makeBinary(loc, Op::Subtract, sema.makeFilled(loc, x->type, 1),
                                  sema.makeBinary(loc, Op::Add, x, y));
        place = sema.makeFromScalars(loc, place->type, std::array{x, y, z});
    }
    if (leaf.origin)
        place = sema.makeBinary(loc, Op::Subtract, place,
                                sema.makeCast(loc, sema.makeVariable(loc, leaf.origin), place->type));
    if (leaf.firstElement == Unset)
        return adapt(sema, loc, place, leaf.type);
    std::vector<Expr*> scalars;
    for (uint64_t i = 0; i < leaf.type->scalarCount; ++i) {
        const auto element = static_cast<uint32_t>(static_cast<uint64_t>(leaf.firstElement) + i);
        scalars.push_back(element < place->type->size ? sema.makePart(loc, place, element)
                                                      : sema.makeInt(loc, 0));
    }
    return sema.makeFromScalars(loc, leaf.type, scalars);
}

Expr* flipY(Checker& checker, SourceLoc loc, Expr* position) {
    Sema& sema = checker.sema;
    if (position->type->isScalar())
        return sema.makeUnary(loc, Op::Negate, position);
    std::vector<Expr*> signs;
    for (uint32_t i = 0; i < position->type->size; ++i)
        signs.push_back(sema.makeInt(loc, i == 1 ? -1 : 1));
    return sema.makeBinary(loc, Op::Multiply, position, sema.makeFromScalars(loc, position->type, signs));
}

} // namespace

Expr* readSplit(Checker& checker, SourceLoc loc, const Split& split, Expr* vertex) {
    Expr* value = nullptr;
    if (split.parts.empty()) {
        value = readLeaf(checker.sema, loc, split, vertex);
        if (split.variable && split.firstElement == Unset && rootVariable(value) == split.variable &&
            !split.flipsY)
            return value;
    } else {
        std::vector<Expr*> parts;
        for (const Split& part : split.parts)
            parts.push_back(readSplit(checker, loc, part, vertex));
        value = checker.sema.makeComposite(loc, split.type, parts);
    }
    if (value->isInvalid())
        return value;
    if (split.flipsY)
        value = flipY(checker, loc, value);
    ExprNote& note = checker.notes.add(value, ExprNote::Kind::Split);
    note.split = &split;
    note.base = vertex;
    return value;
}

// A built-in output that is flipped, or shares an array with others, can still be written a part at a time.
bool canSplitFurther(const Split& leaf) {
    return leaf.variable && (leaf.flipsY || leaf.firstElement != Unset) &&
           (leaf.type->isVector() || leaf.type->isArray());
}

Split& partOfLeaf(Checker& checker, const Split& leaf, uint32_t index) {
    Split& part = *checker.arena.make<Split>(leaf);
    part.type = leaf.type->element;
    part.firstElement = std::max(leaf.firstElement, 0) + static_cast<int32_t>(index * part.type->scalarCount);
    part.padding = index + 1 == leaf.type->size ? leaf.padding : 0;
    part.flipsY = leaf.flipsY && index == 1;
    return part;
}

Split& swizzleOfLeaf(Checker& checker, const Split& leaf, Swizzle swizzle) {
    if (swizzle.count == 1)
        return partOfLeaf(checker, leaf, swizzle.components[0]);
    Split& vector = *checker.arena.make<Split>(checker.types.vector(leaf.type->scalar, swizzle.count),
                                               checker.arena.makeArray<Split>(swizzle.count));
    for (uint8_t i = 0; i < swizzle.count; ++i)
        vector.parts[i] = partOfLeaf(checker, leaf, swizzle.components[i]);
    return vector;
}

void writeSplit(Checker& checker, SourceLoc loc, const Split& split, Expr* vertex, Expr* value,
                Steps& steps) {
    Sema& sema = checker.sema;
    for (uint32_t i = 0; i < split.parts.size(); ++i)
        writeSplit(checker, loc, split.parts[i], vertex, partOf(checker, loc, value, i), steps);
    if (!split.variable)
        return;
    Expr* place = leafPlace(sema, loc, split, vertex);
    if (split.flipsY)
        value = flipY(checker, loc, value);
    if (split.firstElement == Unset)
        return steps.add(sema.makeAssign(loc, place, adapt(sema, loc, value, place->type)));
    std::vector<Expr*> scalars;
    collectScalars(sema, loc, value, scalars);
    scalars.insert(scalars.end(), split.padding, sema.makeInt(loc, 0));
    auto element = static_cast<uint32_t>(split.firstElement);
    for (size_t i = 0; i < scalars.size() && element < place->type->size; ++i, ++element)
        steps.add(sema.makeAssign(loc, sema.makePart(loc, place, element),
                                  sema.makeCast(loc, scalars[i], place->type->element)));
}

} // namespace shale::core::hlsl
