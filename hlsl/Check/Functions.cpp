// Declaring functions, their parameters and their bodies.
#include "hlsl/Check/Functions.h"

#include "glslang/Support/Catalogue/Functions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Stages.h"
#include "glslang/Support/Catalogue/Statements.h"
#include "glslang/Support/Catalogue/Templates.h"
#include "glslang/Support/Catalogue/Types.h"
#include "glslang/Support/Limits.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/Structs.h"
#include "hlsl/Check/Variables.h"

namespace shale::core::hlsl {

namespace {

// To DXC this is a warning that counts as an error until an option or a pragma says otherwise.
void reportMissingReturn(Checker& checker, SourceLoc loc, const Name* function) {
    using Grade = WarningPragmas::Grade;
    const Grade grade =
        checker.context.warningPragmas.gradeAt(checker.context.sources, loc, diag::NeverReturns.id);
    if (grade == Grade::AsByOptions ? checker.options.hlsl.allowsMissingReturn : grade != Grade::Error)
        checker.report(loc, diag::ResultUndefined, function);
    else
        checker.report(loc, diag::NeverReturns, function);
}

bool isMeshOutput(const Declaration& declaration) {
    return declaration.modifiers.hasAny({Modifier::Vertices, Modifier::Primitives, Modifier::Indices});
}

void checkParameters(Checker& checker, std::span<Parameter> parameters) {
    bool hasDefault = false;
    for (Parameter& parameter : parameters) {
        Declaration& declaration = parameter.declaration;
        const Type*& type = declaration.type.type;
        if (type->isVoid() || (type->isUnsizedArray() && !type->withoutArrays()->isOpaque()) ||
            (isMeshOutput(declaration) && !type->isArray()) ||
            (type->is(TypeKind::String) && !qualifiersOf(checker, declaration).has(Qualifier::Literal)))
            type = checker.fail(declaration.loc, diag::BadParameterType, type)->type;
        if (isMeshOutput(declaration) && declaration.has(Modifier::In) && !declaration.isOutput())
            checker.report(declaration.loc, diag::MeshOutputIsInput);
        if (hasDefault && parameter.fallback.empty())
            checker.report(declaration.loc, diag::DefaultArgumentMissing);
        hasDefault |= !parameter.fallback.empty();
    }
    // Each buffer may bring its counter, and a method its object.
    if (parameters.size() > limits::FunctionParameters - 1)
        checker.report(parameters.back().declaration.loc, diag::TooManyParameters,
                       limits::FunctionParameters - 1);
}

void makeParameters(Checker& checker, FunctionInfo& function) {
    ArenaVector<Variable*> variables;
    if (function.owner && !function.declaration.has(Modifier::Static)) {
        function.self =
            checker.context.newVariable(checker.intern("this"), function.owner->record->type,
                                        function.declaration.loc, {.flags = Qualifier::ByReference});
        variables.push(checker.arena, function.self);
    }
    for (Parameter& parameter : function.parameters) {
        const Declaration& declaration = parameter.declaration;
        if (isMeshOutput(declaration))
            continue;
        const Type* type = declaration.type.type;
        Qualifiers qualifiers = qualifiersOf(checker, declaration);
        qualifiers.flags.remove(Qualifier::Coherent);
        if (type->is(TypeKind::RayQuery) ||
            declaration.modifiers.hasAny({Modifier::Payload, Modifier::GroupShared}))
            qualifiers.flags.add(Qualifier::ByReference);
        // Only a pointer can be aliased, so such a parameter is the caller's memory.
        for (const Decoration* entry = qualifiers.decorations; entry; entry = entry->next)
            if (entry->decoration == spv::Decoration::Aliased && declaration.isOutput())
                qualifiers.flags.add(Qualifier::ByReference);
        if (declaration.has(Modifier::Payload))
            qualifiers.flags.add(Qualifier::Immutable);
        // A stream is only a number, and is never changed.
        if (declaration.isOutput() && !qualifiers.has(Qualifier::ByReference) && !isStream(type)) {
            qualifiers.flags.add(Qualifier::Out);
            qualifiers.flags.set(Qualifier::In, declaration.isInput());
        }
        parameter.variable = checker.context.newVariable(declaration.name, type, declaration.loc, qualifiers);
        variables.push(checker.arena, parameter.variable);
        if (hasCounter(type)) {
            parameter.variable->counter = checker.context.newVariable(
                counterName(checker, declaration.name), counterTypeFor(checker, type), declaration.loc,
                {.flags = qualifiers.flags});
            variables.push(checker.arena, parameter.variable->counter);
        }
    }
    // SPIR-V cannot copy a ray query, so the caller provides the one that is returned.
    if (const Type* result = function.declaration.type.type; result->is(TypeKind::RayQuery)) {
        function.resultQuery = checker.context.newVariable(
            checker.intern("@result"), result, function.declaration.loc, {.flags = Qualifier::ByReference});
        variables.push(checker.arena, function.resultQuery);
    }
    for (Variable* variable : variables)
        variable->flags.add(VariableFlag::Parameter);
    function.function->parameters = {variables.data(), variables.size()};
}

// Those that any declaration of a function may add.
void applyAttributes(Checker& checker, const FunctionInfo& info) {
    const Attributes& attributes = info.declaration.attributes;
    info.function->returnQualifiers.decorations = decorationsOf(checker, attributes);
    if (findAttribute(attributes, AttributeKind::NoInline))
        info.function->inlining = Inlining::Never;
}

FunctionInfo* newFunction(Checker& checker, const Declaration& declaration, std::span<Parameter> parameters) {
    checkParameters(checker, parameters);
    FunctionInfo* info = checker.arena.make<FunctionInfo>(declaration, parameters);
    const Type*& result = info->declaration.type.type;
    if (result->isUnsizedArray() || declaration.type.isAuto || result->is(TypeKind::String))
        result = checker.fail(declaration.loc, diag::BadResultType)->type;
    info->scope = checker.site.scope;
    info->owner = checker.lookup.enclosing()->record;
    info->instance = checker.site.instance;
    info->declaredAt = info->owner ? 0 : checker.lookup.position();

    const Name* ownerName = info->owner ? info->owner->record->name : nullptr;
    Name* name = ownerName ? checker.join(ownerName->text(), "::" + std::string(declaration.name->text()))
                           : declaration.name;
    info->function = checker.context.newFunction(
        name, result->is(TypeKind::RayQuery) ? checker.types.voidType() : result, declaration.loc);
    info->function->returnQualifiers.precision = declaration.type.precision;
    info->function->returnQualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    applyAttributes(checker, *info);
    if (const KnownAttribute* instruction = findAttribute(declaration.attributes, AttributeKind::Instruction))
        info->function->intrinsic = checker.arena.make<IntrinsicInstruction>(
            instruction->arguments.size() > 1 && !instruction->string(1)->text().empty()
                ? instruction->string(1)
                : nullptr,
            static_cast<uint32_t>(instruction->integer(0)));
    if (const KnownAttribute* type = findAttribute(declaration.attributes, AttributeKind::TypeDefinition)) {
        if (!parameters.empty())
            checker.report(type->loc, diag::TypeDefinitionWithOperands);
        defineNumberedType(checker, *type);
    }
    if (hasCounter(result))
        info->function->resultCounter = addPrivate(checker, counterName(checker, name)->text(),
                                                   counterTypeFor(checker, result), declaration.loc);
    makeParameters(checker, *info);
    return info;
}

// Gives the function that a body, if there is one, belongs to.
FunctionInfo* redeclareFunction(Checker& checker, FunctionInfo& known, FunctionInfo& again) {
    const Declaration& declaration = again.declaration;
    const auto passesAlike = [](const Parameter& left, const Parameter& right) {
        return left.declaration.isOutput() == right.declaration.isOutput() &&
               left.declaration.isInput() == right.declaration.isInput();
    };
    // The template's own definition is attached last, and gives way.
    if (known.isSpecialized && checker.site.instance)
        return &again;
    const bool isRedefinition = known.isDefined && again.isDefined;
    if (isRedefinition || known.declaration.type.type != declaration.type.type ||
        !std::ranges::equal(known.parameters, again.parameters, passesAlike)) {
        if (isRedefinition)
            checker.report(declaration.loc, diag::Redefinition, declaration.name);
        else
            checker.report(declaration.loc, diag::ConflictingDeclaration, declaration.name);
        checker.report(known.declaration.loc, diag::DeclaredHere, declaration.name);
        return &again;
    }
    for (size_t i = 0; i < known.parameters.size(); ++i) {
        TokenRange& fallback = known.parameters[i].fallback;
        again.parameters[i].fallback = fallback = fallback.empty() ? again.parameters[i].fallback : fallback;
    }
    for (const KnownAttribute& attribute : declaration.attributes)
        known.declaration.attributes.push(checker.arena, attribute);
    applyAttributes(checker, known);
    if (again.isDefined) {
        known.isDefined = true;
        known.scope = again.scope;
        const std::span<const Parameter> declared = std::exchange(known.parameters, again.parameters);
        known.declaration.loc = known.function->loc = declaration.loc;
        if (declaration.semantic)
            known.declaration.semantic = declaration.semantic;
        makeParameters(checker, known);
        // Earlier calls gave their arguments to the prototype's parameters.
        for (size_t i = 0; known.isCalled && i < declared.size(); ++i)
            if (declared[i].variable && known.parameters[i].variable)
                recordCopy(checker, known.parameters[i].variable,
                           checker.sema.makeVariable(declaration.loc, declared[i].variable));
    }
    return &known;
}

} // namespace

std::vector<DeclaredType> signatureOf(std::span<const Parameter> parameters) {
    std::vector<DeclaredType> signature;
    for (const Parameter& parameter : parameters)
        signature.push_back(parameter.type());
    return signature;
}

bool haveSameParameters(const FunctionInfo& left, const FunctionInfo& right) {
    return std::ranges::equal(left.parameters, right.parameters, &DeclaredType::isSameAs, &Parameter::type,
                              &Parameter::type);
}

OverloadSet* declareOverloadSet(Checker& checker, Name* name, SourceLoc loc) {
    if (const Entity* known = checker.lookup.findInnermost(name); known && known->is(Entity::Kind::Functions))
        return known->overloads;
    OverloadSet* set = checker.arena.make<OverloadSet>();
    set->isOfStruct = checker.site.scope->kind == Scope::Kind::Struct;
    return declareName(checker, name, Entity::Kind::Functions, loc)->overloads = set;
}

FunctionInfo* declareFunction(Checker& checker, const Declaration& declaration,
                              std::span<Parameter> parameters, bool isDefinition) {
    Instance* instance = checker.site.instance;
    const bool isInstance = instance && instance->pattern->kind == Template::Kind::Function &&
                            instance->state == Instance::State::InProgress && !instance->function;
    Declaration completed = declaration;
    if (isInstance && instance->pattern->isStatic)
        completed.modifiers.add(Modifier::Static);
    FunctionInfo* function = newFunction(checker, completed, parameters);
    function->isDefined = isDefinition;
    if (isInstance) {
        function->arguments = instance->arguments;
        return instance->function = function;
    }

    OverloadSet* set = nullptr;
    if (!declaration.qualifier)
        set = declareOverloadSet(checker, declaration.name, declaration.loc);
    else if (Entity* entity = checker.lookup.findDirectly(declaration.qualifier, declaration.name))
        set = entity->is(Entity::Kind::Functions) ? entity->overloads : nullptr;
    const std::vector<DeclaredType> signature = signatureOf(parameters);
    const bool isSound =
        std::ranges::none_of(signature, [](const DeclaredType& one) { return one.type->isInvalid(); });

    if (FunctionInfo* known = set && isSound ? checker.overloadTable.findExact(*set, signature) : nullptr)
        return redeclareFunction(checker, *known, *function);
    if (declaration.qualifier) {
        if (isSound)
            checker.report(declaration.loc, diag::NoSuchMemberFunction, declaration.name);
        return function;
    }
    checker.overloadTable.add(*set, *function);
    return function;
}

FunctionInfo* declareSpecialization(Checker& checker, const Declaration& declaration,
                                    std::span<Parameter> parameters, TemplateArguments arguments,
                                    bool isDefinition) {
    const Entity* entity =
        declaration.qualifier ? checker.lookup.findIn(declaration.qualifier, declaration.name, Wanted::Callee)
                              : checker.lookup.find(declaration.name, Wanted::Callee);
    OverloadSet* set = entity && entity->is(Entity::Kind::Functions) ? entity->overloads : nullptr;
    if (set && set->templates.empty() && declaration.qualifier) {
        // A member of one instance of a struct template, which replaces the template's own.
        for (FunctionInfo* member : set->functions)
            if (member->instance &&
                std::ranges::equal(member->parameters, parameters, &DeclaredType::isSameAs, &Parameter::type,
                                   &Parameter::type)) {
                member->isDefined = false;
                member->isSpecialized = true;
            }
        return declareFunction(checker, declaration, parameters, true);
    }
    Declaration specialization = declaration;
    if (set && !set->templates.empty() && set->templates[0]->isStatic)
        specialization.modifiers.add(Modifier::Static);
    FunctionInfo* function = newFunction(checker, specialization, parameters);
    function->arguments = arguments;
    function->isDefined = isDefinition;
    if (!set || set->templates.empty()) {
        checker.report(declaration.loc, diag::NotATemplate, declaration.name);
        return function;
    }
    const OverloadSet* previous = nullptr;
    for (const Template* pattern : set->templates)
        if (std::exchange(previous, pattern->home) != pattern->home)
            checker.overloadTable.addSpecialization(*pattern->home, *function);
    return function;
}

Function* addGeneratedFunction(Checker& checker, std::string_view name,
                               std::span<const Type* const> parameters, SourceLoc loc) {
    Function* function = checker.context.newFunction(checker.intern(name), checker.types.voidType(), loc);
    function->isGenerated = true;
    function->parameters = checker.arena.makeArray<Variable*>(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        function->parameters[i] = checker.context.newVariable(nullptr, parameters[i], loc);
        function->parameters[i]->flags.add({VariableFlag::Parameter, VariableFlag::Temporary});
    }
    function->body = checker.sema.makeBlock(loc, {});
    checker.module.functions.push(checker.arena, function);
    return function;
}

void beginBody(Checker& checker, FunctionInfo& function) {
    completeType(checker, function.declaration.type.type);
    for (Parameter& parameter : function.parameters) {
        const Declaration& declaration = parameter.declaration;
        if (!checkObjectHasSize(checker, declaration)) {
            declareConstant(checker, declaration, checker.sema.makeInvalid());
        } else if (parameter.variable) {
            bindVariable(checker, declaration, parameter.variable);
        } else {
            Entity* entity = declareName(checker, declaration.name, Entity::Kind::Vertices, declaration.loc);
            entity->type = declaration.type;
            entity->split = parameter.outputs;
        }
    }
}

void finishBody(Checker& checker, FunctionInfo& function, BlockStmt* body) {
    for (const Expr* use : checker.site.body->bypassedResources)
        if (!use->variable->is(VariableFlag::Written))
            checker.report(use->loc, diag::ResourceAcrossLabel, use->variable->name);
    bindReturnedQuery(checker, function);
    const Type* result = function.declaration.type.type;
    if (!result->isVoid() && !result->isInvalid() && !checker.site.body->hasReturned)
        reportMissingReturn(checker, body->end, function.declaration.name);
    if (function.function->intrinsic)
        checker.report(function.declaration.loc, diag::InstructionWithBody);
    function.function->body = body;
    checker.module.functions.push(checker.arena, function.function);
    checker.definitions.push_back(&function);
}

} // namespace shale::core::hlsl
