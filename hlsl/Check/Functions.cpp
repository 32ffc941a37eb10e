// Declaring functions, and the rules for the statements in their bodies.
#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Statements.h"
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

namespace {

const DeclaredType& typeOfParameter(const Parameter& parameter) {
    return parameter.declaration.type;
}

bool isMeshOutput(const Declaration& declaration) {
    return declaration.modifiers.hasAny({Modifier::Vertices, Modifier::Primitives, Modifier::Indices});
}

} // namespace

bool haveSameParameters(const FunctionInfo& left, const FunctionInfo& right) {
    return std::ranges::equal(left.parameters, right.parameters, &DeclaredType::isSameAs, typeOfParameter,
                              typeOfParameter);
}

OverloadSet* Checker::declareOverloadSet(Name* name, SourceLoc loc) {
    if (const Entity* known = lookup.findInnermost(name); known && known->is(Entity::Kind::Functions))
        return known->overloads;
    return declare(name, Entity::Kind::Functions, loc)->overloads = arena.make<OverloadSet>();
}

void Checker::checkParameters(std::span<Parameter> parameters) {
    bool hasDefault = false;
    for (Parameter& parameter : parameters) {
        Declaration& declaration = parameter.declaration;
        const Type*& type = declaration.type.type;
        if (type->isVoid() || (type->isUnsizedArray() && !type->withoutArrays()->isOpaque()) ||
            (isMeshOutput(declaration) && !type->isArray()) ||
            (type->is(TypeKind::String) && !qualifiersOf(declaration).has(Qualifier::Literal)))
            type = fail(declaration.loc, diag::BadParameterType, type)->type;
        if (hasDefault && parameter.fallback.empty())
            report(declaration.loc, diag::DefaultArgumentMissing);
        hasDefault |= !parameter.fallback.empty();
    }
    // Each buffer may bring its counter, and a method its object.
    if (parameters.size() > limits::FunctionParameters - 1)
        report(parameters.back().declaration.loc, diag::TooManyParameters, limits::FunctionParameters - 1);
}

FunctionInfo* Checker::newFunction(const Declaration& declaration, std::span<Parameter> parameters) {
    checkParameters(parameters);
    FunctionInfo* info = arena.make<FunctionInfo>(declaration, parameters);
    const Type*& result = info->declaration.type.type;
    if (result->isUnsizedArray() || declaration.type.isAuto || result->is(TypeKind::RayQuery) ||
        result->is(TypeKind::String))
        result = fail(declaration.loc, diag::BadResultType)->type;
    info->scope = place.scope;
    info->owner = lookup.enclosing()->record;
    info->instance = place.instance;

    const Name* ownerName = info->owner ? info->owner->record->name : nullptr;
    Name* name =
        ownerName ? join(ownerName->text(), "::" + std::string(declaration.name->text())) : declaration.name;
    info->function = context.newFunction(name, result, declaration.loc);
    info->function->frontEnd = info;
    info->function->returnQualifiers.precision = declaration.type.precision;
    info->function->returnQualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    info->function->returnQualifiers.decorations = decorationsOf(declaration.attributes);
    if (const KnownAttribute* instruction = findAttribute(declaration.attributes, AttributeKind::Instruction))
        info->function->intrinsic = arena.make<IntrinsicInstruction>(
            instruction->arguments.size() > 1 && !instruction->string(1)->text().empty()
                ? instruction->string(1)
                : nullptr,
            static_cast<uint32_t>(instruction->integer(0)));
    if (hasCounter(result))
        info->resultCounter = addPrivate(counterName(name)->text(), counterTypeFor(result), declaration.loc);
    makeParameters(*info);
    return info;
}

void Checker::makeParameters(FunctionInfo& function) {
    ArenaVector<Variable*> variables;
    if (function.owner && !function.declaration.has(Modifier::Static)) {
        function.self = context.newVariable(intern("this"), function.owner->record->type,
                                            function.declaration.loc, {.flags = Qualifier::ByReference});
        variables.push(arena, function.self);
    }
    for (Parameter& parameter : function.parameters) {
        const Declaration& declaration = parameter.declaration;
        if (isMeshOutput(declaration))
            continue;
        const Type* type = declaration.type.type;
        Qualifiers qualifiers = qualifiersOf(declaration);
        qualifiers.flags.remove(Qualifier::Coherent);
        if (type->is(TypeKind::RayQuery) ||
            declaration.modifiers.hasAny({Modifier::Payload, Modifier::GroupShared}))
            qualifiers.flags.add(Qualifier::ByReference);
        if (declaration.has(Modifier::Payload))
            qualifiers.flags.add(Qualifier::Immutable);
        // A stream is only a number, and is never changed.
        if (declaration.isOutput() && !qualifiers.has(Qualifier::ByReference) && !isStream(type)) {
            qualifiers.flags.add(Qualifier::Out);
            qualifiers.flags.set(Qualifier::In, declaration.isInput());
        }
        parameter.variable = context.newVariable(declaration.name, type, declaration.loc, qualifiers);
        variables.push(arena, parameter.variable);
        if (hasCounter(type)) {
            parameter.variable->counter =
                context.newVariable(counterName(declaration.name), counterTypeFor(type), declaration.loc,
                                    {.flags = qualifiers.flags});
            variables.push(arena, parameter.variable->counter);
        }
    }
    for (Variable* variable : variables)
        variable->flags.add(VariableFlag::Parameter);
    function.function->parameters = {variables.data(), variables.size()};
}

FunctionInfo* Checker::findSignature(const OverloadSet& set, std::span<const DeclaredType> parameters) const {
    return signatures_.find(hashSignature(set, parameters), [&](const FunctionInfo* other) {
        return other->set == &set &&
               std::ranges::equal(other->parameters, parameters, &DeclaredType::isSameAs, typeOfParameter);
    });
}

uint32_t Checker::hashSignature(const OverloadSet& set, std::span<const DeclaredType> parameters) {
    uint32_t hash = hashCombine(0, reinterpret_cast<uintptr_t>(&set));
    for (const DeclaredType& parameter : parameters)
        hash = hashCombine(hash, parameter.type->id);
    return hash;
}

FunctionInfo* Checker::declareFunction(const Declaration& declaration, std::span<Parameter> parameters,
                                       bool isDefinition) {
    FunctionInfo* function = newFunction(declaration, parameters);
    function->isDefined = isDefinition;
    Instance* instance = place.instance;
    if (instance && instance->pattern->isFunction && !instance->function) {
        function->arguments = instance->arguments;
        return instance->function = function;
    }

    OverloadSet* set = nullptr;
    if (!declaration.qualifier)
        set = declareOverloadSet(declaration.name, declaration.loc);
    else if (Entity* entity = lookup.findDirectly(declaration.qualifier, declaration.name))
        set = entity->is(Entity::Kind::Functions) ? entity->overloads : nullptr;
    std::vector<DeclaredType> signature;
    for (const Parameter& parameter : parameters)
        signature.push_back(parameter.declaration.type);
    const bool isSound =
        std::ranges::none_of(signature, [](const DeclaredType& one) { return one.type->isInvalid(); });

    if (FunctionInfo* known = set && isSound ? findSignature(*set, signature) : nullptr)
        return redeclare(*known, *function);
    if (declaration.qualifier) {
        if (isSound)
            report(declaration.loc, diag::NoSuchMemberFunction, declaration.name);
        return function;
    }
    function->set = set;
    set->functions.push(arena, function);
    signatures_.insert(hashSignature(*set, signature), function);
    return function;
}

// Gives the function that a body, if there is one, belongs to.
FunctionInfo* Checker::redeclare(FunctionInfo& known, FunctionInfo& again) {
    const Declaration& declaration = again.declaration;
    const auto passesAlike = [](const Parameter& left, const Parameter& right) {
        return left.declaration.isOutput() == right.declaration.isOutput() &&
               left.declaration.isInput() == right.declaration.isInput();
    };
    const bool isRedefinition = known.isDefined && again.isDefined;
    if (isRedefinition || known.declaration.type.type != declaration.type.type ||
        !std::ranges::equal(known.parameters, again.parameters, passesAlike)) {
        if (isRedefinition)
            report(declaration.loc, diag::Redefinition, declaration.name);
        else
            report(declaration.loc, diag::ConflictingDeclaration, declaration.name);
        report(known.declaration.loc, diag::DeclaredHere, declaration.name);
        return &again;
    }
    for (size_t i = 0; i < known.parameters.size(); ++i) {
        TokenRange& fallback = known.parameters[i].fallback;
        again.parameters[i].fallback = fallback = fallback.empty() ? again.parameters[i].fallback : fallback;
    }
    for (const KnownAttribute& attribute : declaration.attributes)
        known.declaration.attributes.push(arena, attribute);
    known.function->returnQualifiers.decorations = decorationsOf(known.declaration.attributes);
    if (again.isDefined) {
        known.isDefined = true;
        known.scope = again.scope;
        known.parameters = again.parameters;
        known.declaration.loc = known.function->loc = declaration.loc;
        if (declaration.semantic)
            known.declaration.semantic = declaration.semantic;
        makeParameters(known);
    }
    return &known;
}

FunctionInfo* Checker::declareSpecialization(const Declaration& declaration, std::span<Parameter> parameters,
                                             TemplateArguments arguments) {
    const Entity* entity = declaration.qualifier
                               ? lookup.findIn(declaration.qualifier, declaration.name, Wanted::Callee)
                               : lookup.find(declaration.name, Wanted::Callee);
    OverloadSet* set = entity && entity->is(Entity::Kind::Functions) ? entity->overloads : nullptr;
    if (set && set->templates.empty() && declaration.qualifier) {
        // A member of one instance of a struct template, which replaces the template's own.
        for (FunctionInfo* member : set->functions)
            if (member->instance &&
                std::ranges::equal(member->parameters, parameters, &DeclaredType::isSameAs, typeOfParameter,
                                   typeOfParameter))
                member->isDefined = false;
        return declareFunction(declaration, parameters, true);
    }
    Declaration specialization = declaration;
    if (set && !set->templates.empty() && set->templates[0]->isStatic)
        specialization.modifiers.add(Modifier::Static);
    FunctionInfo* function = newFunction(specialization, parameters);
    function->arguments = arguments;
    function->isDefined = true;
    if (set && !set->templates.empty())
        set->specializations.push(arena, function);
    else
        report(declaration.loc, diag::NotATemplate, declaration.name);
    return function;
}

Function* Checker::addGeneratedFunction(std::string_view name, std::span<const Type* const> parameters,
                                        SourceLoc loc) {
    Function* function = context.newFunction(intern(name), types.voidType(), loc);
    function->isGenerated = true;
    function->parameters = arena.makeArray<Variable*>(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        function->parameters[i] = context.newVariable(nullptr, parameters[i], loc);
        function->parameters[i]->flags.add({VariableFlag::Parameter, VariableFlag::Temporary});
    }
    function->body = sema.makeBlock(loc, {});
    module.functions.push(arena, function);
    return function;
}

void Checker::beginBody(FunctionInfo& function) {
    for (Parameter& parameter : function.parameters) {
        const Declaration& declaration = parameter.declaration;
        if (!checkObjectHasSize(declaration)) {
            declareConstant(declaration, sema.makeInvalid());
        } else if (parameter.variable) {
            bindVariable(declaration, parameter.variable);
        } else {
            Entity* entity = declare(declaration.name, Entity::Kind::Vertices, declaration.loc);
            entity->type = declaration.type;
            entity->split = parameter.outputs;
        }
    }
}

// Bindless engines wrap each 'textures[index]' in a function. If it returns the index and its callers do the
// indexing, no resource is ever a result, and the module needs no legalization, which takes 30 times as long
// as all else.
void Checker::returnIndices(FunctionInfo& function) {
    const ArenaVector<ReturnStmt*>& returns = place.body->resourceReturns;
    const auto arrayOf = [](const ReturnStmt* statement) -> Variable* {
        const Expr* array =
            statement->value->is(ExprKind::Index) ? statement->value->operand(0) : statement->value;
        const bool isGlobal =
            array != statement->value && array->is(ExprKind::Variable) &&
            (array->variable->storage() == Storage::Uniform || array->variable->storage() == Storage::Buffer);
        return isGlobal ? array->variable : nullptr;
    };
    Variable* array =
        returns.empty() || function.isCalled || function.resultCounter ? nullptr : arrayOf(returns[0]);
    if (!array ||
        !std::ranges::all_of(returns, [&](const ReturnStmt* other) { return arrayOf(other) == array; }))
        return;
    for (ReturnStmt* statement : returns)
        statement->value = sema.makeConvert(statement->loc, statement->value->operand(1), Scalar::Uint);
    function.function->returnType = types.scalar(Scalar::Uint);
    function.function->returnQualifiers = {};
    function.resultArray = array;
    function.isResultNonUniform = place.body->usesNonUniform;
}

void Checker::finishBody(FunctionInfo& function, BlockStmt* body) {
    returnIndices(function);
    for (const Expr* use : place.body->bypassedResources)
        if (!use->variable->is(VariableFlag::Written))
            report(use->loc, diag::ResourceAcrossLabel, use->variable->name);
    const Type* result = function.function->returnType;
    if (!result->isVoid() && !result->isInvalid() && !place.body->hasReturned)
        report(function.declaration.loc, diag::NeverReturns, function.declaration.name);
    if (function.function->intrinsic)
        report(function.declaration.loc, diag::InstructionWithBody);
    function.function->body = body;
    module.functions.push(arena, function.function);
    definitions_.push_back(&function);
}

Stmt* Checker::checkReturn(SourceLoc loc, const Initializer* value) {
    place.body->hasReturned = true;
    const FunctionInfo& function = *place.body->function;
    DeclaredType type = function.declaration.type;
    StmtList statements;
    if (!value) {
        if (!type.type->isVoid() && !type.type->isInvalid())
            report(loc, diag::ReturnNeedsValue, type.type);
        return sema.makeReturn(loc, nullptr);
    }
    if (type.type->isVoid()) {
        if (!value->expr || !(value->expr->type->isVoid() || value->expr->isInvalid()))
            report(loc, diag::ReturnTakesNoValue);
        else
            statements.append(sema.makeExpressionStmt(value->expr));
        statements.append(sema.makeReturn(loc, nullptr));
        return sema.makeBlock(loc, statements, {}, false);
    }
    Expr* result = checkInitializer(type, *value);
    if (Expr* counter = function.resultCounter && !result->isInvalid() ? counterOf(result) : nullptr) {
        Steps steps(sema, loc);
        result = steps.value(result);
        steps.add(sema.makeAssign(loc, sema.makeVariable(loc, function.resultCounter), counter));
        result = steps.finish(result);
    }
    Stmt* statement = sema.makeReturn(loc, result);
    if (type.type->isOpaque())
        place.body->resourceReturns.push(arena, &statement->as<ReturnStmt>());
    return statement;
}

Stmt* Checker::checkJump(SourceLoc loc, StmtKind kind) {
    const Body& body = *place.body;
    if (kind == StmtKind::Break && body.loops == 0 && !body.selector)
        report(loc, diag::BreakOutsideLoop);
    if (kind == StmtKind::Continue && body.loops == 0)
        report(loc, diag::ContinueOutsideLoop);
    place.body->hasReturned |= kind == StmtKind::Discard;
    Stmt* jump = sema.makeJump(loc, kind);
    if (kind == StmtKind::Discard)
        checkStage({.name = intern("discard"), .loc = loc, .statement = jump});
    return jump;
}

Expr* Checker::checkSelector(Expr* selector) {
    const Type* type = selector->type;
    if (type->isInvalid())
        return selector;
    if (!type->isPrimitive() || type->components() != 1)
        return fail(selector->loc, diag::BadSelector, type);
    return sema.makeCast(selector->loc, selector,
                         types.scalar(isInteger(type->scalar) ? type->scalar : Scalar::Int));
}

Stmt* Checker::checkCase(SourceLoc loc, Expr* value) {
    for (Entity* entity : std::exchange(place.body->sinceLabel, {}))
        entity->isBypassed = true;
    if (!value)
        return sema.makeCase(loc, nullptr);
    const Type* selector = place.body->selector;
    if (!checkIntegerConstant(value, "a case label") || selector->isInvalid())
        return nullptr;
    return sema.makeCase(loc, sema.makeCast(loc, value, selector)->constant);
}

} // namespace shale::core::hlsl
