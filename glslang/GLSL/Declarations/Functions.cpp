// Prototypes, definitions and subroutines (GLSL 4.60, section 6.1).
#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr QualifierSet ComparedQualifiers = MemoryQualifiers | ParameterQualifiers |
                                            QualifierSet{Qualifier::In, Qualifier::Out, Qualifier::Immutable};

Qualifiers checkParameterQualifiers(Unit& unit, Specifiers& specifiers, SourceLoc loc, const Type* type) {
    Qualifiers qualifiers = specifiers.qualifiers;
    dropHarmlessLayouts(unit, specifiers, qualifiers, "a parameter");
    const StorageWord word = specifiers.storage;
    constexpr Flags<StorageWord> ParameterWords{StorageWord::None, StorageWord::Const, StorageWord::In,
                                                StorageWord::Out, StorageWord::InOut};
    if (!ParameterWords.has(word))
        reportMisplaced(unit, loc, specifiers.storageName->text(), "a parameter");
    if (!specifiers.layouts.empty() &&
        !(qualifiers.format != spv::ImageFormat::Absent && unit.has(When::Bindless)))
        reportMisplaced(unit, loc, "layout", "a parameter");
    forbidQualifiers(unit, loc, qualifiers, InterfaceQualifiers | Qualifier::Invariant, "a parameter");
    qualifiers.flags.set(Qualifier::In, word != StorageWord::Out);
    qualifiers.flags.set(Qualifier::Out, word == StorageWord::Out || word == StorageWord::InOut);
    qualifiers.flags.set(Qualifier::Immutable, specifiers.isConst);
    qualifiers.precision = checkPrecision(unit, loc, type, qualifiers.precision);
    if (specifiers.isConst && qualifiers.has(Qualifier::Out))
        reportMisplaced(unit, loc, "const", "an output parameter");

    if (qualifiers.has(Qualifier::Out) && type->isArray() && !unit.isEs())
        unit.require(loc, When::ArrayValues, "an array as an output parameter");
    const Type* element = type->withoutArrays();
    constexpr Flags<TypeKind> MutableHandles{TypeKind::RayQuery, TypeKind::HitObjectNV, TypeKind::HitObject,
                                             TypeKind::Tensor};
    const bool isMutableHandle = MutableHandles.has(element->kind) ||
                                 (unit.has(When::Bindless) && !element->is(TypeKind::AtomicCounter));
    if (qualifiers.has(Qualifier::Out) && type->holds.has(Holds::Opaque) && !isMutableHandle)
        reportMisplaced(unit, loc, specifiers.storageName->text(), "an opaque parameter");
    return qualifiers;
}

void checkResult(Unit& unit, const Prototype& prototype, Function& function) {
    Specifiers& result = *prototype.result;
    const Type* type = result.type;
    const SourceLoc loc = prototype.loc;
    if (!result.subroutine) {
        dropAllLayouts(unit, result, "a function's result");
        dropQualifiers(unit, loc, result.qualifiers, InterfaceQualifiers, "a function's result");
        forbidGlobalQualifiers(unit, result, "a function's result");
    }
    forbidQualifiers(unit, loc, result.qualifiers,
                     type->is(TypeKind::Reference) ? ParameterQualifiers
                                                   : MemoryQualifiers | ParameterQualifiers,
                     "a function's result");
    if (result.definesStruct && unit.isEs() && unit.version() >= 300)
        unit.report(loc, diag::StructInPrototype, "a function's result");
    if (type->holds.has(Holds::Array))
        unit.require(loc, When::ArrayValues, "returning an array");
    if (type->holds.has(Holds::UnsizedArray) ||
        (type->holds.has(Holds::Opaque) && !unit.has(When::Bindless) && !result.instruction))
        unit.report(loc, diag::CannotReturnType, prototype.name, type);
    requireArithmetic(unit, loc, type, Strictness::Tolerated);
    function.returnQualifiers = result.qualifiers;
    function.returnQualifiers.precision = checkPrecision(unit, loc, type, result.qualifiers.precision);
}

Function* makeFunction(Unit& unit, const Prototype& prototype) {
    Function* function = unit.context.newFunction(prototype.name, prototype.result->type, prototype.loc);
    function->parameters = prototype.parameters;
    function->intrinsic = prototype.result->instruction;
    function->inlining = prototype.inlining;
    checkResult(unit, prototype, *function);
    if (prototype.isVariadic)
        markVariadic(unit, prototype.loc, *function);
    for (const Variable* parameter : function->parameters)
        if (!function->intrinsic)
            forbidQualifiers(unit, parameter->loc, parameter->qualifiers, Qualifier::Literal,
                             "a function without 'spirv_instruction'");
    return function;
}

// What differs between two functions that have the same parameter types; empty if nothing.
Text difference(const Function& first, const Function& second) {
    if (first.returnType != second.returnType && !first.returnType->isInvalid() &&
        !second.returnType->isInvalid())
        return "return type";
    if (first.returnQualifiers.precision != second.returnQualifiers.precision)
        return "precision for its result";
    for (size_t i = 0; i < first.parameters.size(); ++i) {
        const Qualifiers& one = first.parameters[i]->qualifiers;
        const Qualifiers& other = second.parameters[i]->qualifiers;
        if ((one.flags & ComparedQualifiers) != (other.flags & ComparedQualifiers))
            return "qualifier on a parameter";
        if (one.precision != other.precision)
            return "precision for a parameter";
    }
    return "";
}

std::vector<const Type*> parameterTypes(const Function& function) {
    std::vector<const Type*> types(function.parameters.size());
    std::ranges::transform(function.parameters, types.begin(), &Variable::type);
    return types;
}

// ESSL 1.00 lets a built-in function be overloaded, and later versions not even that.
void checkAgainstBuiltIns(Unit& unit, const Function& function) {
    const auto rows = unit.isEs() ? findFunctions(function.name) : std::span<const FunctionRow>();
    if (!unit.firstAvailable(rows))
        return;
    std::vector<Expr*> arguments;
    for (const Variable* parameter : function.parameters)
        arguments.push_back(unit.arena.make<Expr>(Expr{.type = parameter->type}));
    if (unit.version() >= 300 || findBuiltInOverload(unit, rows, arguments))
        unit.report(function.loc, diag::BuiltInRedefined, function.name);
}

// The overloads of a name are one list, which a prototype inside a function shares with the global ones.
ArenaVector<Function*>* overloadsOf(Unit& unit, SourceLoc loc, Name* name) {
    const Symbol* current = unit.scopes.findInCurrent(name);
    if (current && current->kind == Symbol::Kind::Functions)
        return current->functions;
    const bool isBesideVariable = current && current->kind == Symbol::Kind::Variable && unit.version() == 110;
    if (!current)
        checkReservedName(unit, loc, name, Underscores::Overlooked);
    else if (!isBesideVariable && !checkNewName(unit, loc, name))
        return unit.arena.make<ArenaVector<Function*>>();
    const Symbol* outer = name->symbol;
    while (outer && outer->kind != Symbol::Kind::Functions)
        outer = outer->shadowed;
    auto* functions = outer ? outer->functions : unit.arena.make<ArenaVector<Function*>>();
    if (!outer && unit.function)
        unit.scopes.declareOuter(Scopes::GlobalDepth, name, Symbol::Kind::Functions, loc)->functions =
            functions;
    return unit.scopes.declare(name, Symbol::Kind::Functions, loc)->functions = functions;
}

// Returns the earlier declaration of the same function, if there is one.
Function* declareFunction(Unit& unit, Function* function) {
    checkAgainstBuiltIns(unit, *function);
    ArenaVector<Function*>* overloads = overloadsOf(unit, function->loc, function->name);
    if (Function* earlier = findRedeclared(unit, *overloads, *function)) {
        if (const Text what = difference(*earlier, *function); !what.empty()) {
            unit.report(function->loc, diag::PrototypeMismatch, function->name, what);
            noteDeclaration(unit, earlier->loc, earlier->name);
        }
        mergeInlining(unit, function->loc, earlier->inlining, function->inlining);
        ifIndexing(unit, recordFunction, *function, earlier);
        return earlier;
    }
    ifIndexing(unit, recordFunction, *function, nullptr);
    addOverload(unit, *overloads, function);
    if (!function->intrinsic)
        unit.module.functions.push(unit.arena, function);
    return nullptr;
}

bool isEntryPoint(const Unit& unit, const Name* name) {
    return name->text() == (unit.options.sourceEntryPoint.empty() ? "main" : unit.options.sourceEntryPoint);
}

// A subroutine type is an empty struct that stands for a function. Shaders that use one are only ever
// checked.
void declareSubroutineType(Unit& unit, Function* shape) {
    shape->body = unit.sema.makeBlock(shape->loc, {});
    unit.module.functions.push(unit.arena, shape);
    Struct* record = unit.types.declareStruct(shape->name, shape->loc);
    record->subroutine = shape;
    if (checkNewName(unit, shape->loc, shape->name))
        unit.scopes.declare(shape->name, Symbol::Kind::Type, shape->loc)->type =
            unit.types.finishStruct(record);
}

void checkSubroutineTypes(Unit& unit, const WrittenQualifier& subroutine, const Function& function) {
    if (subroutine.items.empty())
        unit.report(function.loc, diag::BadSubroutine, function.name,
                    "is a subroutine type, which has no body");
    for (const Item& item : subroutine.items) {
        const Symbol* symbol = item.name->symbol;
        const Function* shape =
            symbol && symbol->kind == Symbol::Kind::Type ? subroutineShape(symbol->type) : nullptr;
        if (!shape)
            unit.report(item.loc, diag::BadSubroutine, item.name, "is not a subroutine type");
        else if (parameterTypes(*shape) != parameterTypes(function) || !difference(*shape, function).empty())
            unit.report(item.loc, diag::BadSubroutine, item.name,
                        "has other parameters or another result than this function");
    }
}

} // namespace

Function* subroutineShape(const Type* type) {
    return type->isStruct() ? type->record->subroutine : nullptr;
}

Prototype* addParameter(Unit& unit, Prototype* prototype, Specifiers& specifiers,
                        const Declarator& declarator) {
    const auto& [loc, name, sizes] = declarator;
    const Type* type = checkArrayType(unit, loc, specifiers.type, sizes);
    const bool isAlone = prototype->parameters.empty() && !prototype->hasVoidParameter;
    if (prototype->hasVoidParameter || (type->isVoid() && (name || !isAlone || specifiers.storageName)))
        unit.report(loc, diag::VoidParameter);
    if (type->isVoid()) {
        prototype->hasVoidParameter = true;
        return prototype;
    }
    if (specifiers.definesStruct)
        unit.report(loc, diag::StructInPrototype, "a parameter");
    if (!checkSizesAreGiven(unit, loc, name ? name : prototype->name, type, false))
        type = unit.types.invalid();
    requireArithmetic(unit, loc, type);
    Variable* parameter =
        unit.context.newVariable(name, type, loc, checkParameterQualifiers(unit, specifiers, loc, type));
    parameter->flags.add(VariableFlag::Parameter);
    prototype->parameters.push(unit.arena, parameter);
    if (prototype->parameters.size() == limits::FunctionParameters + 1)
        unit.report(loc, diag::TooManyParameters, limits::FunctionParameters);
    return prototype;
}

void checkPrototype(Unit& unit, Prototype& prototype) {
    Function* function = makeFunction(unit, prototype);
    const WrittenQualifier* subroutine = prototype.result->subroutine;
    if (subroutine && subroutine->items.empty())
        return declareSubroutineType(unit, function);
    if (subroutine)
        unit.report(prototype.loc, diag::BadSubroutine, prototype.name,
                    "is a subroutine, so it needs a body");
    if (unit.function && unit.version() != 110 && !(unit.isSpirv() && !unit.isEs()))
        unit.report(prototype.loc, diag::LocalPrototype, prototype.name);
    const Function* earlier = declareFunction(unit, function);
    if (earlier && !earlier->body && unit.has(When::Es100))
        unit.report(prototype.loc, diag::FunctionRepeated, prototype.name, "prototype");

    // The names of the parameters may not repeat, though they declare nothing.
    unit.scopes.push();
    for (Variable* parameter : function->parameters)
        declareVariable(unit, parameter);
    unit.scopes.pop();
}

Function* beginFunction(Unit& unit, Prototype& prototype) {
    Function* function = makeFunction(unit, prototype);
    if (const WrittenQualifier* subroutine = prototype.result->subroutine)
        checkSubroutineTypes(unit, *subroutine, *function);
    Function* earlier = declareFunction(unit, function);
    if (function->intrinsic || (earlier && (earlier->body || earlier->intrinsic))) {
        unit.report(prototype.loc, diag::FunctionRepeated, prototype.name,
                    earlier && earlier->body ? "body" : "SPIR-V instruction");
        noteDeclaration(unit, earlier ? earlier->loc : SourceLoc(), prototype.name);
    } else if (earlier && earlier->returnType == function->returnType) {
        earlier->parameters = function->parameters;
        earlier->loc = function->loc;
        earlier->returnQualifiers.flags.add(function->returnQualifiers.flags);
        function = earlier;
    }
    if (isEntryPoint(unit, function->name)) {
        if (!function->parameters.empty() || !function->returnType->isVoid())
            unit.report(prototype.loc, diag::BadEntryPoint, function->name);
        else if (!unit.options.compilesOnly)
            unit.entryPoint().function = function;
    }
    function->isExported = unit.options.compilesOnly;
    enterFrame(unit, prototype.loc, Frame::Kind::Function);
    unit.function = function;
    unit.functionReturnsValue = false;
    for (Variable* parameter : function->parameters)
        declareVariable(unit, parameter);
    return function;
}

void finishFunction(Unit& unit, Function* function, Stmt* body) {
    leaveFrame(unit);
    function->body = &body->as<BlockStmt>();
    if (!unit.functionReturnsValue && !function->returnType->isVoid() && !function->returnType->isInvalid())
        unit.report(function->loc, diag::NeverReturns, function->name);
}

} // namespace shale::core::glsl
