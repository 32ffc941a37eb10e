// Names, subscripts, members, swizzles and length() (GLSL 4.60, sections 5.5 to 5.7).
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Compiler.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// The last member of a buffer block, whose length the application decides.
bool isRuntimeSized(const Unit& unit, const Expr* array) {
    if (!array->is(ExprKind::Member))
        return false;
    const Struct& block = *array->operand(0)->type->record;
    const Storage storage = block.qualifiers.storage;
    return block.isBlock && array->index + 1U == block.members.size() &&
           (storage == Storage::Buffer ||
            (storage == Storage::Uniform && unit.has(When::UnsizedUniformArrays)));
}

void checkUnsizedVariableIndex(Unit& unit, SourceLoc loc, Expr* array) {
    const Type* element = array->type->withoutArrays();
    const Storage storage = array->is(ExprKind::Variable) ? array->variable->storage() : Storage::Local;
    if (isRuntimeSized(unit, array) || storage == Storage::Explicit)
        return;
    if ((storage == Storage::Uniform || storage == Storage::Buffer) &&
        (element->isOpaque() || element->isBlock())) {
        unit.require(loc, When::RuntimeDescriptorArrays,
                     "indexing an unsized array of resources by a variable");
        array->variable->usedLength = IndexedAtRunTime;
    } else {
        unit.report(loc, diag::IndexNotConstant, "an array whose size is not yet declared");
    }
}

void checkVariableIndex(Unit& unit, SourceLoc loc, Expr* base) {
    const Type* element = base->type->withoutArrays();
    const Qualifiers qualifiers = accessQualifiers(base);
    if (!base->type->isArray()) {
        requireArithmetic(unit, loc, base->type);
        return;
    }
    if (base->type->isUnsizedArray())
        checkUnsizedVariableIndex(unit, loc, base);
    if (element->isBlock() && qualifiers.storage == Storage::Uniform && (unit.isEs() || !unit.isSpirv()))
        unit.require(loc, When::Gpu5, "indexing an array of uniform blocks by a variable");
    else if (element->isBlock() && qualifiers.storage == Storage::Buffer && unit.isEs())
        unit.report(loc, diag::IndexNotConstant, "in ESSL an array of buffer blocks");
    else if (element->is(TypeKind::SampledImage) && !unit.has(When::Bindless) && !unit.isVulkan())
        unit.require(loc, When::SamplerArrayIndexing, "indexing an array of samplers by a variable");
    else if (unit.stage() == Stage::Fragment && qualifiers.storage == Storage::Output && unit.isEs() &&
             unit.version() >= 300 && qualifiers.builtIn != spv::BuiltIn::SampleMask)
        unit.report(loc, diag::IndexNotConstant, "in ESSL an array of fragment outputs");
}

// GL_NV_mesh_shader's per-view distances are the only arrays whose inner size follows from their use.
bool noteIndexInView(Unit& unit, SourceLoc loc, const Expr* views, int64_t index) {
    if (!views->is(ExprKind::Member))
        return true;
    Member& member = views->operand(0)->type->record->members[views->index];
    member.usedLength = std::max(member.usedLength, static_cast<uint32_t>(index + 1));
    return checkBuiltInArrayLimit(unit, loc, member.name->text(), index + 1);
}

bool isInRange(Unit& unit, SourceLoc loc, Expr* base, int64_t index) {
    const Type* type = base->type;
    const Expr* size = type->is(TypeKind::CooperativeVector) ? type->operands[0].value : nullptr;
    const bool isOpen =
        size ? !size->isConstant() : type->isUnsizedArray() || type->sizeExpr || type->isCooperative();
    const int64_t count = size && !isOpen ? size->constant->asInteger() : type->partCount();
    if (index < 0 || (isOpen ? index >= INT32_MAX && !isRuntimeSized(unit, base) : index >= count)) {
        unit.report(loc, diag::IndexOutOfRange, index, type);
        return false;
    }
    if (type->isUnsizedArray() && base->is(ExprKind::Index))
        return noteIndexInView(unit, loc, base->operand(0), index);
    const Name* name = base->is(ExprKind::Variable) ? base->variable->name : nullptr;
    if (base->is(ExprKind::Member))
        name = base->operand(0)->type->record->members[base->index].name;
    return !type->isUnsizedArray() || checkBuiltInArrayLimit(unit, loc, textOf(name), index + 1);
}

bool isSplitStruct(const Expr* base) {
    return base->is(ExprKind::Construct) && base->type->holds.has(Holds::Opaque) && !base->hasEffects();
}

constexpr uint8_t NoLetter = UINT8_MAX;
// Four times the number of each swizzle letter's set, plus its component.
constexpr std::array<uint8_t, 256> SwizzleLetters = [] {
    std::array<uint8_t, 256> table{};
    table.fill(NoLetter);
    uint8_t position = 0;
    for (const char letter : Text("xyzwrgbastpq"))
        table[static_cast<uint8_t>(letter)] = position++;
    return table;
}();

uint8_t positionOf(char letter) {
    return SwizzleLetters[static_cast<uint8_t>(letter)];
}

SHALE_COLD Expr* refuseSwizzle(Unit& unit, SourceLoc loc, const Type* type, const Name* field, size_t fault) {
    const Text text = field->text();
    if (std::ranges::any_of(text, [](char letter) { return positionOf(letter) == NoLetter; }))
        return unit.fail(loc, diag::NoSuchMember, type, field);
    const auto refuse = [&](Text reason) {
        return unit.fail(loc, diag::BadSwizzleBecause, field, type, reason);
    };
    if (text.size() > 4)
        return refuse("it has more than four components");
    if (positionOf(text[fault]) / 4 != positionOf(text[0]) / 4)
        return refuse("its letters are from different sets");
    return refuse("it selects a component that does not exist");
}

Expr* checkSwizzle(Unit& unit, SourceLoc loc, Expr* base, Name* field) {
    const Text text = field->text();
    const unsigned firstOfSet = positionOf(text[0]) / 4U * 4;
    Swizzle swizzle{static_cast<uint8_t>(text.size()), {}};
    for (size_t i = 0; i < text.size(); ++i) {
        const unsigned component = positionOf(text[i]) - firstOfSet;
        if (i == 4 || positionOf(text[i]) == NoLetter || component >= base->type->size)
            return refuseSwizzle(unit, loc, base->type, field, i);
        swizzle.components[i] = static_cast<uint8_t>(component);
    }
    if (base->type->isScalar())
        unit.require(loc, When::Pack420, "swizzling a scalar");
    if (swizzle.count > 1)
        requireArithmetic(unit, loc, base->type);
    return unit.sema.makeSwizzle(loc, base, swizzle);
}

} // namespace

Expr* checkIdentifier(Unit& unit, SourceLoc loc, Name* name) {
    const Symbol* symbol = name->symbol;
    // GLSL 1.10 keeps functions apart from variables.
    while (unit.version() == 110 && symbol && symbol->kind == Symbol::Kind::Functions && symbol->shadowed)
        symbol = symbol->shadowed;
    if (!symbol || symbol->depth == Scopes::BuiltInDepth) {
        if (Expr* builtIn = useBuiltInVariable(unit, loc, name)) {
            ifIndexing(unit, recordBuiltInValue, loc, name, builtIn);
            return builtIn;
        }
    }
    ifIndexing(unit, recordName, loc, name);
    if (symbol && symbol->kind == Symbol::Kind::Variable)
        return unit.sema.makeVariable(loc, symbol->variable);
    if (symbol && symbol->kind == Symbol::Kind::BlockMember)
        return unit.sema.makeMember(loc, unit.sema.makeVariable(loc, symbol->variable), symbol->memberIndex);
    if (symbol && symbol->kind == Symbol::Kind::Functions && symbol->functions->size() == 1 &&
        unit.has(When::MatrixCallbacks))
        return unit.sema.makeFunctionRef(loc, symbol->functions->back());
    // A struct that has been split stands for the expression that puts it together again.
    if (symbol && symbol->kind == Symbol::Kind::SplitStruct)
        return symbol->value;
    if (symbol || unit.firstAvailable(findFunctions(name)))
        return unit.fail(loc, diag::NotAValue, name);

    if (const auto keywords = findKeyword(name);
        !keywords.empty() && keywords[0].meaning.word == Word::Jump) {
        unit.require(loc, keywords[0].availability, name);
    } else {
        unit.report(loc, diag::UndeclaredIdentifier, name);
        if (!adviseReplacement(unit, loc, name->text()))
            suggestName(unit, loc, name, NameKind::Value);
    }
    declareInvalid(unit, loc, name);
    return unit.sema.makeInvalid();
}

Expr* checkIndex(Unit& unit, SourceLoc loc, Expr* base, Expr* index) {
    index = checkReadable(unit, loc, index);
    if (anyInvalid(base, index))
        return unit.sema.makeInvalid();
    const Type* type = base->type;
    if (!index->type->isScalar() || !isInteger(index->type->scalar))
        return unit.fail(loc, diag::IndexNotInteger, index->type);
    if (type->is(TypeKind::Reference))
        return tryReferenceArithmetic(unit, loc, Op::Add, base, index);
    if (!type->isArray() && !type->isMatrix() && !type->isVector() && !type->isCooperative())
        return unit.fail(loc, diag::NotSubscriptable, type);
    if (bitWidth(index->type->scalar) == 64 && !unit.isOn(Switch::EXT_shader_64bit_indexing) &&
        !index->isConstant())
        return unit.fail(loc, diag::IndexNotInteger, index->type);
    if (unit.promotesIndices && type->isArray() && index->type->isScalarOf(Scalar::Uint))
        index = unit.sema.makeConvert(loc, index, Scalar::Uint64);
    if (index->isConstant()) {
        if (!isInRange(unit, loc, base, index->constant->asInteger()))
            return unit.sema.makeInvalid();
        if (isSplitStruct(base))
            return base->operand(index->constant->components()[0]);
    } else {
        checkVariableIndex(unit, loc, base);
        checkEs100Index(unit, loc, base, index);
    }
    return unit.sema.makeIndex(loc, base, index);
}

Expr* checkField(Unit& unit, SourceLoc loc, Expr* base, Name* field) {
    ifIndexing(unit, recordField, loc, base->type, field);
    if (base->isInvalid())
        return base;
    if (base->type->isScalarOrVector() && base->type->size <= 4 && !base->type->sizeExpr)
        return checkSwizzle(unit, loc, base, field);
    if (base->type->is(TypeKind::Reference) || base->type->is(TypeKind::Buffer))
        base = unit.sema.makeDereference(loc, checkReadable(unit, loc, base));
    if (base->isInvalid())
        return base;
    if (!base->type->isStruct())
        return unit.fail(loc, diag::NoSuchMember, base->type, field);
    Struct* record = base->type->record;
    if (record->qualifiers.has(Qualifier::Predeclared) && !useBuiltInMember(unit, loc, *record, field))
        return unit.sema.makeInvalid();
    const int32_t index = unit.types.findMember(record, field);
    if (index == Unset) {
        unit.report(loc, diag::NoSuchMember, base->type, field);
        suggestMember(unit, loc, field, *record);
        return unit.sema.makeInvalid();
    }
    return isSplitStruct(base) ? base->operand(static_cast<size_t>(index))
                               : unit.sema.makeMember(loc, base, static_cast<uint32_t>(index));
}

Expr* checkMethod(Unit& unit, SourceLoc loc, Expr* base, Name* method, Arguments arguments) {
    ifIndexing(unit, offerMembers, method, base->type);
    const Type* type = base->type;
    if (type->isInvalid())
        return base;
    const bool isWide = method->text() == "length64" && unit.isOn(Switch::EXT_shader_64bit_indexing);
    if ((method->text() != "length" && !isWide) ||
        !(type->isArray() || type->isVector() || type->isMatrix() || type->isCooperative()))
        return unit.fail(loc, diag::NoSuchMethod, type, method);
    if (!arguments.empty())
        return unit.fail(loc, diag::LengthArguments);
    if (type->isArray())
        unit.require(loc, When::ArrayValues, "the 'length' of an array");
    else
        unit.require(loc, When::VectorLength, "the 'length' of a vector or matrix");
    if (type->isUnsizedArray() && !isRuntimeSized(unit, base))
        return unit.fail(loc, diag::LengthUnknown);
    return unit.sema.makeLength(loc, base, isWide ? Scalar::Int64 : Scalar::Int);
}

} // namespace shale::core::glsl
