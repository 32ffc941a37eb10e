// Declares variables (GLSL 4.60, sections 4.2 and 4.3).
#include "glslang/Support/Catalogue/Variables.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Cooperative/Cooperative.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Stage/Stage.h"
#include "glslang/Support/Catalogue/Names.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// A later declaration may give an implicitly sized array its size. Null if this is no such declaration.
Variable* findResizableArray(Unit& unit, const Name* name, const Type* type, Storage storage) {
    const Symbol* symbol = type->isArray() && !unit.isEs() ? unit.scopes.findInCurrent(name) : nullptr;
    if (!symbol || symbol->kind != Symbol::Kind::Variable)
        return nullptr;
    Variable* earlier = symbol->variable;
    const bool isOpen = earlier->type->isUnsizedArray() ||
                        (isPerVertexArrayed(unit.stage(), earlier->qualifiers) && earlier->type == type);
    return isOpen && earlier->type->element == type->element && earlier->storage() == storage ? earlier
                                                                                              : nullptr;
}

Text whyNoInitializer(const Unit& unit, const Variable& variable, const Initializer& initializer) {
    const bool isEmptyList = !initializer.value && initializer.items.empty();
    switch (variable.storage()) {
    case Storage::Local:
    case Storage::Private:
    case Storage::Const:
    case Storage::SpecConstant: return "";
    case Storage::Uniform: return unit.has(When::UniformInitializers) ? "" : "it is a uniform";
    case Storage::Workgroup: return isEmptyList ? "" : "it is shared; GL_EXT_null_initializer allows '{}'";
    default: return "it is part of the shader's interface";
    }
}

Expr* checkInitialValue(Unit& unit, Variable& variable, const Initializer& initializer) {
    const SourceLoc loc = variable.loc;
    if (const Text reason = whyNoInitializer(unit, variable, initializer); !reason.empty())
        return unit.fail(loc, diag::InitializerForbidden, variable.name, reason);
    if (!initializer.value && !initializer.items.empty())
        unit.require(loc, When::Pack420, "an initializer list");
    if (variable.type->isArray())
        unit.require(loc, When::ArrayValues, "initializing an array");
    if (variable.type->isArray() && variable.type->holds.has(Holds::SpecSizedArray) &&
        initializer.items.size() != 0)
        return unit.fail(loc, diag::InitializerForbidden, variable.name,
                         "a specialization constant gives its size");
    Expr* value = checkInitializer(unit, variable.type, initializer);
    if (variable.type->isArray() && variable.type->holds.has(Holds::UnsizedArray))
        variable.type = value->type;
    return value;
}

// A 'const' whose value is known only at run time is a variable that cannot be assigned.
void makeImmutable(Unit& unit, Variable& variable) {
    variable.qualifiers.storage = unit.function ? Storage::Local : Storage::Private;
    variable.qualifiers.flags.add(Qualifier::Immutable);
}

// Returns the value that has to be assigned at run time, if any.
Expr* settleInitializer(Unit& unit, Variable& variable, Expr* value) {
    // As in glslang, a value that follows from other specialization constants makes 'constant_id' moot.
    if (variable.storage() == Storage::SpecConstant && value->flags.has(ExprFlag::Specializable))
        variable.qualifiers = {.storage = Storage::Const, .precision = variable.qualifiers.precision};
    const Storage storage = variable.storage();
    const bool takesSpecialized = storage == Storage::Const;
    if (storage != Storage::Local &&
        (value->isInvalid() ||
         (takesSpecialized ? value->isConstantOrSpecializable() : value->isConstant()))) {
        variable.initializer = value;
        return nullptr;
    }
    if (storage == Storage::Const && unit.function) {
        unit.require(variable.loc, When::Pack420, "a 'const' whose initializer is not a constant expression");
        makeImmutable(unit, variable);
    } else if (storage == Storage::Const && unit.isOn(Switch::EXT_shader_non_constant_global_initializers)) {
        makeImmutable(unit, variable);
    } else if (storage == Storage::Private) {
        if (!value->isConstantOrSpecializable())
            unit.require(variable.loc, When::NonConstantGlobalInitializers,
                         "a global initializer that is not constant");
    } else if (storage != Storage::Local) {
        variable.initializer = unit.fail(variable.loc, diag::InitializerNotConstant, variable.name);
        return nullptr;
    }
    return value;
}

void resizeArray(Unit& unit, Specifiers& specifiers, const Declared& declared, Variable& array,
                 const Initializer* initializer) {
    Sema& sema = unit.sema;
    const SourceLoc loc = declared.loc;
    array.type = declared.type;
    if (Expr* value = initializer
                          ? settleInitializer(unit, array, checkInitialValue(unit, array, *initializer))
                          : nullptr)
        (unit.function ? specifiers.statements : unit.module.initializers)
            .append(sema.makeExpressionStmt(sema.makeAssign(loc, sema.makeVariable(loc, &array), value)));
    if (array.type->isArray() && !array.type->isUnsizedArray() && array.usedLength > array.type->size)
        unit.report(loc, diag::SizeBelowIndex, array.name, array.usedLength - 1);
    if (isPerVertexArrayed(unit.stage(), array.qualifiers))
        sizePerVertexArray(unit, loc, array);
}

void checkSpecConstant(Unit& unit, Variable& variable) {
    const int32_t id = variable.qualifiers.specId;
    const uint32_t hash = hashCombine(0, static_cast<uint64_t>(id));
    variable.qualifiers.storage = Storage::SpecConstant;
    if (!variable.type->isScalar() && !variable.type->isInvalid()) {
        unit.report(variable.loc, diag::SpecConstantType, variable.type);
    } else if (const Variable* earlier = unit.specConstants.find(
                   hash, [id](const Variable* other) { return other->qualifiers.specId == id; })) {
        unit.report(variable.loc, diag::SpecIdReused, id);
        noteDeclaration(unit, earlier->loc, earlier->name);
    } else {
        unit.specConstants.insert(hash, &variable);
    }
}

void checkQualifiers(Unit& unit, const Declared& declared) {
    const auto& [loc, name, type, qualifiers] = declared;
    const Storage storage = qualifiers.storage;
    const bool isInterface = storage == Storage::Input || storage == Storage::Output;
    forbidQualifiers(unit, loc, qualifiers, ParameterQualifiers, "anything but a parameter");
    if (!isInterface)
        dropQualifiers(unit, loc, qualifiers, InterfaceQualifiers, "anything but an input or an output");
    if (storage != Storage::Input && storage != Storage::Local && storage != Storage::Private)
        forbidQualifiers(unit, loc, qualifiers, Qualifier::NonUniform,
                         "anything but an input or an ordinary variable");
    if (qualifiers.has(Qualifier::Invariant))
        checkInvariant(unit, loc, qualifiers);
    if (storage == Storage::Buffer)
        reportMisplaced(unit, loc, "buffer", "anything but a block");
    if (storage != Storage::Uniform && storage != Storage::Buffer && !isInterface)
        requireArithmetic(unit, loc, type);
    checkOpaqueUse(unit, declared);
    checkImageQualifiers(unit, declared);
    if (isInterface)
        checkStageInterface(unit, declared, false);
    else if (storage == Storage::Uniform)
        checkResource(unit, declared);
}

void checkSizes(Unit& unit, Variable& variable) {
    const bool outerMayBeOpen =
        !unit.isEs() || isPerVertexArrayed(unit.stage(), variable.qualifiers) ||
        (variable.storage() == Storage::Uniform && unit.has(When::RuntimeDescriptorArrays));
    if (!checkSizesAreGiven(unit, variable.loc, variable.name, variable.type, outerMayBeOpen))
        variable.type = unit.types.invalid();
    if (unit.function && variable.type->isUnsizedArray())
        unit.unsizedLocals.push_back(&variable);
}

void checkRayData(Unit& unit, Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    const auto isPayload = [](Storage storage) {
        return storage == Storage::RayPayload || storage == Storage::IncomingRayPayload;
    };
    const auto isCallable = [](Storage storage) {
        return storage == Storage::CallableData || storage == Storage::IncomingCallableData;
    };
    const Storage storage = qualifiers.storage;
    for (const Variable* other : unit.rayData) {
        const bool sharesLocations = other->storage() == storage ||
                                     (isPayload(storage) && isPayload(other->storage())) ||
                                     (isCallable(storage) && isCallable(other->storage()));
        if (sharesLocations && qualifiers.location != Unset &&
            other->qualifiers.location == qualifiers.location)
            unit.report(variable.loc, diag::RayLocationRepeated, qualifiers.location);
    }
    unit.rayData.push_back(&variable);
}

void applyVariableLayouts(Unit& unit, Specifiers& specifiers, Variable& variable) {
    checkLayoutPlaces(unit, specifiers, OnVariable, variable.qualifiers);
    for (const WrittenLayout& layout : specifiers.layouts) {
        const LayoutKind kind = layout.row->kind;
        if (BuiltInModeLayouts.has(kind))
            reportMisplaced(unit, layout.loc, layout.name->text(), "anything but its built-in variable");
        else if (kind == LayoutKind::Decoration &&
                 layout.row->code.as<spv::Decoration>() != spv::Decoration::PassthroughNV)
            reportMisplaced(unit, layout.loc, layout.name->text(), "anything but its built-in variable");
        else if (kind == LayoutKind::Location && specifiers.storage == StorageWord::Attribute)
            unit.report(layout.loc, diag::AttributeLocation);
        else if (kind == LayoutKind::ConstantId && unit.function)
            reportMisplaced(unit, layout.loc, layout.name->text(), "a declaration inside a function");
    }
    if (variable.qualifiers.specId != Unset && variable.storage() == Storage::Const)
        checkSpecConstant(unit, variable);
    if (specifiers.findLayout(LayoutKind::TileAttachment))
        variable.qualifiers.storageClass = spv::StorageClass::TileAttachmentQCOM;
    if (specifiers.instruction ||
        (specifiers.subroutine != nullptr) != (subroutineShape(variable.type->withoutArrays()) != nullptr) ||
        (specifiers.subroutine && variable.storage() != Storage::Uniform))
        reportMisplaced(unit, variable.loc, specifiers.instruction ? "spirv_instruction" : "subroutine",
                        "this variable");
}

} // namespace

void checkReservedName(Unit& unit, SourceLoc loc, const Name* name, Underscores underscores) {
    if (unit.has(When::SpirvIntrinsics))
        return;
    if (name->text().starts_with("gl_"))
        unit.report(loc, diag::ReservedPrefix, name);
    else if (name->text().find("__") != Text::npos &&
             (underscores == Underscores::Reported || !unit.isSpirv()))
        unit.report(loc, diag::ReservedUnderscores, name);
}

bool checkNewName(Unit& unit, SourceLoc loc, Name* name, Underscores underscores) {
    checkReservedName(unit, loc, name, underscores);
    const Symbol* earlier = unit.scopes.findInCurrent(name);
    // Since ESSL 3.00 the built-in functions are in the global scope.
    const bool isBuiltIn = unit.isEs() && unit.version() >= 300 && !unit.isSpirv() &&
                           unit.scopes.isGlobal() && unit.firstAvailable(findFunctions(name));
    if (!isBuiltIn && (!earlier || !earlier->loc))
        return true;
    unit.report(loc, diag::Redefinition, name);
    noteDeclaration(unit, earlier ? earlier->loc : SourceLoc(), name);
    return false;
}

void declareVariable(Unit& unit, Variable* variable) {
    checkGenericStorage(unit, variable->loc,
                        variable->type->withoutArrays()->isBlock() ? unit.types.voidType() : variable->type,
                        variable->storage());
    // Only that model can make the accesses through one reference coherent, and not those through another.
    if (variable->type->withoutArrays()->is(TypeKind::Reference) &&
        variable->qualifiers.flags.hasAny(CoherenceQualifiers | Qualifier::NonPrivate))
        unit.module.usesVulkanMemoryModel = true;
    if (isInHeap(variable->qualifiers) || variable->qualifiers.descriptorSize != Unset)
        moveIntoHeap(unit, *variable);
    const Storage storage = variable->storage();
    const Symbol* earlier = variable->name && unit.version() == 110 ? variable->name->symbol : nullptr;
    const bool isBesideFunction = earlier && earlier->kind == Symbol::Kind::Functions;
    if (variable->name && (isBesideFunction || checkNewName(unit, variable->loc, variable->name)))
        unit.scopes.declare(variable->name, Symbol::Kind::Variable, variable->loc)->variable = variable;
    if (storage == Storage::Output && unit.outputsAreInvariant)
        variable->qualifiers.flags.add(Qualifier::Invariant);
    if (RayDataStorages.has(storage) || (storage == Storage::Explicit && isRayTracingStage(unit.stage())))
        checkRayData(unit, *variable);
    if (storage == Storage::Const
            ? variable->initializer && !variable->initializer->isConstant() && !unit.function
            : storage != Storage::Local)
        unit.addGlobal(variable);
}

// The symbol has no location, so a real declaration may follow.
void declareInvalid(Unit& unit, SourceLoc loc, Name* name) {
    Variable* variable = unit.context.newVariable(name, unit.types.invalid(), loc);
    unit.scopes.declare(name, Symbol::Kind::Variable, {})->variable = variable;
}

Specifiers* checkVariable(Unit& unit, Specifiers* specifiers, const Declarator& declarator,
                          const Initializer* initializer) {
    const auto& [loc, name, sizes] = declarator;
    const Type* type = checkArrayType(unit, loc, specifiers->type, sizes);
    if (type->isVoid())
        type = unit.fail(loc, diag::VoidVariable, name)->type;
    Qualifiers qualifiers = resolveStorage(unit, *specifiers);
    if (!initializer && tryRedeclareBuiltIn(unit, *specifiers, {loc, name, type, qualifiers}))
        return specifiers;
    if (initializer && tryRedeclareMicromapSwitch(unit, {loc, name, type, qualifiers}, *initializer))
        return specifiers;
    qualifiers.precision = checkPrecision(unit, loc, type, qualifiers.precision);
    if (initializer && type->holds.has(Holds::Opaque) && !unit.has(When::Bindless)) {
        unit.report(loc, diag::InitializerForbidden, name, "it is opaque");
        initializer = nullptr;
    }
    if (Variable* earlier = findResizableArray(unit, name, type, qualifiers.storage)) {
        ifIndexing(unit, recordName, loc, name);
        resizeArray(unit, *specifiers, {loc, name, type, qualifiers}, *earlier, initializer);
        return specifiers;
    }
    if (tryGatherIntoBlock(unit, loc, name, type, qualifiers, initializer) ||
        trySplitResources(unit, loc, name, type, qualifiers))
        return specifiers;

    Variable* variable = unit.context.newVariable(name, type, loc, qualifiers);
    applyVariableLayouts(unit, *specifiers, *variable);
    Expr* value = initializer
                      ? settleInitializer(unit, *variable, checkInitialValue(unit, *variable, *initializer))
                      : nullptr;
    if (!initializer && qualifiers.storage == Storage::Const)
        unit.report(loc, diag::InitializerMissing, name);
    checkMeshViews(unit, {loc, name, variable->type, variable->qualifiers}, variable->type, false);
    checkSizes(unit, *variable);
    if (!variable->type->isInvalid())
        checkQualifiers(unit, {loc, name, variable->type, variable->qualifiers});
    if (isPerVertexArrayed(unit.stage(), variable->qualifiers))
        sizePerVertexArray(unit, loc, *variable);
    declareVariable(unit, variable);

    Sema& sema = unit.sema;
    if (variable->storage() == Storage::Local)
        specifiers->statements.append(sema.makeExpressionStmt(sema.makeDeclare(loc, variable, value)));
    else if (variable->storage() == Storage::Const && unit.function &&
             unit.options.debugInfo >= DebugInfo::NonSemantic)
        specifiers->statements.append(
            sema.makeExpressionStmt(sema.makeDeclare(loc, variable, variable->initializer)));
    else if (value)
        unit.module.initializers.append(
            sema.makeExpressionStmt(sema.makeAssign(loc, sema.makeVariable(loc, variable), value)));
    return specifiers;
}

Stmt* finishDeclarators(Unit& unit, const Specifiers& specifiers) {
    const StmtList statements = specifiers.statements;
    if (statements.first == statements.last)
        return statements.first;
    return unit.sema.makeBlock(specifiers.loc, statements, {}, false);
}

} // namespace shale::core::glsl
