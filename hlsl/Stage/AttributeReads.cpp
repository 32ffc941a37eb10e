// Follows an attribute back through copies and calls to the pixel shader's input that it came from.
#include "hlsl/Stage/AttributeReads.h"

#include "glslang/AST/Layout.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Splits.h"

namespace shale::core::hlsl {

namespace {

// An input, and the swizzles and components that are then taken of it, in order.
struct Origin {
    Split* split = nullptr;
    std::vector<const Expr*> selections;

    bool operator==(const Origin&) const = default;
};

class Tracer {
public:
    Tracer(Checker& checker, const FunctionInfo& entry, std::span<Split* const> inputs)
        : arena_(checker.arena), entry_(entry), inputs_(inputs),
          copies_(checker.stageUses.copies.begin(), checker.stageUses.copies.end()) {}

    // Has no split if the value is not certainly one input's.
    Origin trace(const Expr* expr, uint32_t depth);

private:
    Origin traceVariable(Variable* variable, uint32_t depth);

    Arena& arena_;
    const FunctionInfo& entry_;
    std::span<Split* const> inputs_;
    std::unordered_multimap<const Variable*, const Expr*> copies_;
    std::unordered_map<const Variable*, Origin> known_;
};

Origin Tracer::trace(const Expr* expr, uint32_t depth) {
    if (depth > limits::ExpressionNesting)
        return {};
    if (expr->is(ExprKind::Variable)) {
        if (const auto [entry, isNew] = known_.try_emplace(expr->variable); !isNew)
            return entry->second;
        const Origin origin = traceVariable(expr->variable, depth);
        return known_[expr->variable] = origin;
    }
    if (!expr->isAccess() || (expr->is(ExprKind::Index) && !expr->operand(1)->isConstant()))
        return {};
    Origin origin = trace(expr->operand(0), depth + 1);
    if (origin.split && !origin.split->parts.empty())
        origin.split =
            &origin.split->parts[expr->is(ExprKind::Member)
                                     ? expr->index
                                     : static_cast<size_t>(expr->operand(1)->constant->asInteger())];
    else
        origin.selections.push_back(expr);
    return origin;
}

Origin Tracer::traceVariable(Variable* variable, uint32_t depth) {
    if (variable->storage() == Storage::Input) // Declared with inline SPIR-V.
        return {arena_.make<Split>(Split{.type = variable->type, .variable = variable})};
    for (size_t i = 0; i < inputs_.size(); ++i)
        if (entry_.parameters[i].variable == variable)
            return {inputs_[i]};
    std::optional<Origin> agreed;
    for (auto [copy, end] = copies_.equal_range(variable); copy != end; ++copy) {
        const Origin origin = trace(copy->second, depth + 1);
        if (agreed && *agreed != origin)
            return {};
        agreed = origin;
    }
    return agreed.value_or(Origin());
}

bool canRead(const AttributeRead& read, const Split* leaf) {
    if (leaf && !leaf->parts.empty())
        return std::ranges::all_of(leaf->parts, [&read](const Split& part) { return canRead(read, &part); });
    if (!leaf || !leaf->variable)
        return false;
    const Variable& variable = *leaf->variable;
    // Of the built-ins, those that a semantic names may have another type or scale than the input.
    if (variable.qualifiers.isBuiltIn())
        return read.instruction && !variable.qualifiers.semantic && variable.type == leaf->type;
    if (read.instruction)
        return !leaf->isPerVertex;
    return leaf->variable->qualifiers.flags.hasAny({Qualifier::Flat, Qualifier::PerVertex});
}

// SPIR-V interpolates only scalars and vectors.
Expr* interpolate(Sema& sema, SourceLoc loc, const Instruction* instruction, Expr* input, Expr* operand) {
    if (liesAsVector(input->type, {})) {
        const std::array operands{input, operand};
        return sema.makeInstruction(loc, instruction, input->type,
                                    Arguments(operands).first(operand ? 2 : 1));
    }
    std::vector<Expr*> parts;
    for (uint32_t i = 0; i < input->type->partCount(); ++i)
        parts.push_back(interpolate(sema, loc, instruction, sema.makePart(loc, input, i), operand));
    return sema.makeComposite(loc, input->type, parts);
}

// The input becomes an array of the triangle's vertices, of which the first is what a flat read gives.
void makePerVertex(Checker& checker, Split& leaf) {
    if (std::exchange(leaf.isPerVertex, true))
        return;
    leaf.variable->type = checker.types.array(leaf.variable->type, 3);
    auto& flags = leaf.variable->qualifiers.flags;
    flags.set(Qualifier::Flat, leaf.isDeclaredFlat && checker.dialect().readsAllFlatInputsPerVertex);
    flags.add(Qualifier::PerVertex);
}

void makeFlatInputsPerVertex(Checker& checker, Split& split) {
    if (split.isDeclaredFlat)
        makePerVertex(checker, split);
    for (Split& part : split.parts)
        makeFlatInputsPerVertex(checker, part);
}

Expr* readInput(Checker& checker, const AttributeRead& read, Split& leaf) {
    Sema& sema = checker.sema;
    const SourceLoc loc = read.function->loc;
    if (!leaf.parts.empty()) {
        std::vector<Expr*> elements;
        for (Split& element : leaf.parts)
            elements.push_back(readInput(checker, read, element));
        return sema.makeComposite(loc, leaf.type, elements);
    }
    Variable* variable = leaf.variable;
    Expr* operand =
        read.function->parameters.empty() ? nullptr : sema.makeVariable(loc, read.function->parameters[0]);
    if (read.instruction) {
        Instruction* instruction = checker.arena.make<Instruction>(*read.instruction);
        instruction->pointerArguments = 1;
        instruction->capabilities[0] = spv::Capability::InterpolationFunction;
        return interpolate(sema, loc, instruction, sema.makeVariable(loc, variable), operand);
    }
    makePerVertex(checker, leaf);
    return readSplit(checker, loc, leaf, operand);
}

} // namespace

void resolveAttributeReads(Checker& checker, const FunctionInfo& entry, std::span<Split* const> inputs) {
    if (checker.stageUses.attributeReads.empty())
        return;
    Sema& sema = checker.sema;
    Tracer tracer(checker, entry, inputs);
    bool readsVertices = false;
    for (const AttributeRead& read : checker.stageUses.attributeReads) {
        const SourceLoc loc = read.function->loc;
        const Origin origin = tracer.trace(read.attribute, 0);
        if (!canRead(read, origin.split))
            continue;
        Expr* value = readInput(checker, read, *origin.split);
        for (const Expr* selection : origin.selections)
            value = selection->is(ExprKind::Swizzle) ? sema.makeSwizzle(loc, value, selection->swizzle)
                                                     : sema.makeIndex(loc, value, selection->operand(1));
        read.function->body = sema.makeBlock(loc, {});
        read.function->body->first = sema.makeReturn(loc, value);
        readsVertices |= !read.instruction;
    }
    for (Split* input : inputs)
        if (input && readsVertices && checker.dialect().readsAllFlatInputsPerVertex)
            makeFlatInputsPerVertex(checker, *input);
}

} // namespace shale::core::hlsl
