// GL_EXT_spirv_intrinsics: instructions, types, decorations, storage classes and execution modes by number.
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// The arguments of a spirv_* word, once its requirements have gone to the module.
struct Intrinsic {
    Name* set = nullptr;
    std::optional<uint16_t> id;
    ArenaVector<Item> operands;
};

std::optional<uint16_t> checkEnumerant(Unit& unit, SourceLoc loc, const Expr* value) {
    if (value && value->isConstant() && value->type->isScalar() && isInteger(value->type->scalar) &&
        value->constant->components()[0] < UINT16_MAX)
        return static_cast<uint16_t>(value->constant->asInteger());
    if (!value || !value->isInvalid())
        unit.report(loc, diag::BadIntrinsicArgument, "the number of a SPIR-V enumerant");
    return std::nullopt;
}

Name* checkText(Unit& unit, SourceLoc loc, const Expr* value) {
    if (value && value->is(ExprKind::String))
        return value->text;
    unit.report(loc, diag::BadIntrinsicArgument, "a string");
    return nullptr;
}

Intrinsic readIntrinsic(Unit& unit, std::span<const Item> items) {
    Intrinsic result;
    for (const Item& item : items) {
        const Text key = textOf(item.name);
        if (key.empty()) {
            result.operands.push(unit.arena, item);
        } else if (key == "id") {
            result.id = checkEnumerant(unit, item.loc, item.value);
        } else if (key == "set") {
            result.set = checkText(unit, item.loc, item.value);
        } else if (key == "extensions" && !item.value) {
            for (const Expr* value : item.values)
                if (Name* extension = checkText(unit, item.loc, value))
                    unit.module.extensions.push(unit.arena, extension);
        } else if (key == "capabilities" && !item.value) {
            for (const Expr* value : item.values)
                if (const auto capability = checkEnumerant(unit, item.loc, value))
                    unit.module.capabilities.push(unit.arena, spv::Capability{*capability});
        } else {
            unit.report(item.loc, diag::BadIntrinsicArgument,
                        "'id', 'set', 'extensions = [...]' or 'capabilities = [...]'");
        }
    }
    return result;
}

// The operands after the enumerant.
std::span<Expr*> checkOperands(Unit& unit, std::span<const Item> items, bool areIds, bool areStrings) {
    const auto fits = [=](const Expr& value) {
        if (areIds)
            return value.isConstantOrSpecializable() || value.is(ExprKind::Variable);
        return value.is(ExprKind::String) || (!areStrings && value.isConstant() && value.type->isScalar());
    };
    ExprList operands;
    for (const Item& item : items) {
        const Expr* value = item.value;
        if (value && fits(*value))
            operands.push(unit.arena, item.value);
        else if (!value || !value->isInvalid())
            unit.report(item.loc, diag::BadIntrinsicArgument, areStrings ? "a string" : "a constant");
    }
    return {operands.begin(), operands.end()};
}

} // namespace

void addSpirvQualifier(Unit& unit, Specifiers& specifiers, const WrittenQualifier& qualifier) {
    const Intrinsic intrinsic = readIntrinsic(unit, qualifier.items);
    const Word word = qualifier.keyword.meaning.keyword->word;
    const std::span<const Item> items = intrinsic.operands;
    if (word == Word::SpirvInstruction) {
        if (!intrinsic.id || !items.empty())
            unit.report(qualifier.loc, diag::BadIntrinsicArgument, "'id = number'");
        specifiers.instruction =
            unit.arena.make<IntrinsicInstruction>(intrinsic.set, intrinsic.id.value_or(0));
        return;
    }
    const auto number = checkEnumerant(unit, qualifier.loc, items.empty() ? nullptr : items[0].value);
    if (!number)
        return;
    const bool areIds = word == Word::SpirvDecorateId || word == Word::SpirvExecutionModeId;
    const std::span<Expr*> operands =
        checkOperands(unit, items.subspan(1), areIds, word == Word::SpirvDecorateString);
    Qualifiers& qualifiers = specifiers.qualifiers;
    if (word == Word::SpirvStorageClass) {
        qualifiers.storageClass = spv::StorageClass{*number};
    } else if (word == Word::SpirvExecutionMode || word == Word::SpirvExecutionModeId) {
        unit.entryPoint().modes.push(unit.arena,
                                     {spv::ExecutionMode{*number}, qualifier.loc, operands, areIds});
        specifiers.setsExecutionMode = true;
    } else if (spv::Decoration{*number} == spv::Decoration::BuiltIn && operands.size() == 1) {
        qualifiers.builtIn = spv::BuiltIn{checkEnumerant(unit, qualifier.loc, operands[0]).value_or(0)};
    } else {
        addDecoration(unit, qualifiers, spv::Decoration{*number}, operands, areIds);
    }
}

const Type* checkSpirvType(Unit& unit, SourceLoc loc, std::span<const Item> items) {
    const Intrinsic intrinsic = readIntrinsic(unit, items);
    if (!intrinsic.id)
        return unit.fail(loc, diag::BadIntrinsicArgument, "'id = number'")->type;
    ArenaVector<TypeOperand> operands;
    for (const Item& item : intrinsic.operands) {
        if (item.value ? item.value->isInvalid() : item.type->isInvalid())
            return unit.types.invalid();
        if (item.value && !item.value->isConstantOrSpecializable() && !item.value->is(ExprKind::String))
            return unit.fail(item.loc, diag::BadIntrinsicArgument, "a constant or a type")->type;
        operands.push(unit.arena,
                      {item.value, item.type,
                       item.value && !item.isId && !item.value->flags.has(ExprFlag::Specializable)});
    }
    return unit.sema.checkTypeLimits(
        loc, unit.types.intrinsic(unit.intern("spirv_type"), *intrinsic.id, operands));
}

void markVariadic(Unit& unit, SourceLoc loc, Function& function) {
    if (function.intrinsic)
        function.isVariadic = true;
    else
        unit.report(loc, diag::VariadicFunction, function.name);
}

Function* withArgumentCount(Unit& unit, Function* function, Arguments arguments) {
    if (arguments.size() == function->parameters.size())
        return function;
    Function* copy = unit.context.newFunction(function->name, function->returnType, function->loc);
    copy->intrinsic = function->intrinsic;
    copy->parameters = unit.arena.makeArray<Variable*>(arguments.size());
    std::ranges::copy(function->parameters, copy->parameters.begin());
    for (size_t i = function->parameters.size(); i < arguments.size(); ++i)
        copy->parameters[i] = unit.context.newVariable(nullptr, arguments[i]->type, function->loc);
    return copy;
}

} // namespace shale::core::glsl
