// Finds the entry points and builds their wrappers.
#include "hlsl/Stage/EntryPoints.h"

#include "glslang/Support/Catalogue/Interfaces.h"
#include "glslang/Support/Catalogue/Stages.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/Calls.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Functions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/Splits.h"
#include "hlsl/Check/Variables.h"
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Stage/AttributeReads.h"
#include "hlsl/Stage/ExecutionModes.h"
#include "hlsl/Stage/ImpliedModes.h"
#include "hlsl/Stage/Varyings.h"

#include <set>

namespace shale::core::hlsl {

namespace {

FunctionInfo* findDefinition(Checker& checker, Name* name) {
    const Entity* entity = checker.lookup.findIn(&checker.lookup.global, name, Wanted::Callee);
    FunctionInfo* found = nullptr;
    if (entity && entity->is(Entity::Kind::Functions))
        for (FunctionInfo* function : entity->overloads->functions)
            found = function->isDefined ? function : found;
    return found;
}

std::string_view sourceEntryPointOf(const Options& options) {
    return options.sourceEntryPoint.empty() ? options.entryPoint : options.sourceEntryPoint;
}

bool isEntryPoint(const Checker& checker, const FunctionInfo& function) {
    if (function.owner)
        return false;
    if (checker.options.hlsl.isLibrary)
        return findAttribute(function.declaration.attributes, AttributeKind::Shader) != nullptr;
    return function.declaration.name->text() == sourceEntryPointOf(checker.options);
}

bool isStreamParameter(const Parameter& parameter) {
    return isStream(parameter.declaration.type.type);
}

// A function of the source that the wrapper calls, and where each of its values comes from and goes.
struct Call {
    FunctionInfo* function = nullptr;
    std::vector<Split*> inputs;
    std::vector<Split*> outputs;
    Split* result = nullptr;
};

class Wrapper {
public:
    Wrapper(Checker& checker, Stage stage)
        : checker_(checker), sema_(checker.sema), stage_(stage), inputs_(checker, stage, Storage::Input),
          outputs_(checker, stage, Storage::Output) {}

    void wrap(FunctionInfo& function, Name* name);

private:
    bool isPerVertex(const Declaration& parameter) const;
    bool isStageInput(const Parameter& parameter) const;
    Split* declareVertices(const Declaration& declaration, bool isForPatch);
    void declareInputs(Call& call);
    Split* declareOutput(const Declaration& declaration, std::string_view name, const Placement& placement);
    void declareOutputs(Call& call, std::string_view resultName, const Placement& placement);
    void findPatchFunction(const FunctionInfo& entry);
    void declarePatchFunction();
    void declareInterface();
    Expr* readVertices(const Split& split, const Type* array);
    Expr* rayArgument(const Parameter& parameter);
    Expr* argumentFor(const Call& call, size_t index, Steps& steps);
    Stmt* makeCall(const Call& call, Expr* vertex);
    Stmt* makePatchCall(Expr* vertex);
    BlockStmt* makeBody();
    void defineStreamFunction(const StreamFunction& stream);
    bool usesRasterizerOrder() const;
    Stmt* effect(spv::Op opcode, Arguments operands = {}) {
        return sema_.makeExpressionStmt(makeEffect(sema_, loc_, opcode, operands));
    }

    Checker& checker_;
    Sema& sema_;
    Stage stage_;
    SourceLoc loc_;
    EntryPoint entry_;
    Varyings inputs_;
    Varyings outputs_;
    Call main_;
    Call patch_;
    // A hull shader's.
    Split* inputPatch_ = nullptr;
    Split* invocation_ = nullptr;
    uint32_t inputPoints_ = 0;
    uint32_t outputPoints_ = 0;
    // One for each stream parameter, in order.
    std::vector<Split*> streams_;
    std::vector<const Type*> streamTypes_;
};

bool Wrapper::isPerVertex(const Declaration& parameter) const {
    if (stage_ == Stage::Geometry)
        return parameter.type.wrapper == Family::InputPatch ||
               parameter.modifiers.hasAny({Modifier::Point, Modifier::Line, Modifier::Triangle,
                                           Modifier::LineAdjacency, Modifier::TriangleAdjacency});
    return (stage_ == Stage::TessControl || stage_ == Stage::TessEvaluation) &&
           (parameter.type.wrapper == Family::InputPatch || parameter.type.wrapper == Family::OutputPatch);
}

bool Wrapper::isStageInput(const Parameter& parameter) const {
    const Declaration& declaration = parameter.declaration;
    const Type* type = declaration.type.type;
    const bool isUniform = declaration.has(Modifier::Uniform) &&
                           (!checker_.dialect().uniformParametersVary || type->holds.has(Holds::Opaque));
    return parameter.variable && declaration.isInput() && !isStream(type) && !isRayTracingStage(stage_) &&
           !isUniform && !declaration.has(Modifier::Payload) && !type->withoutArrays()->isOpaque();
}

// The patch constant function reads the same patches as the entry point reads and writes.
Split* Wrapper::declareVertices(const Declaration& declaration, bool isForPatch) {
    const Type* array = declaration.type.type;
    const Type* vertex = array->isArray() ? array->element : array;
    const uint32_t count = array->isArray() ? array->size : 1;
    const bool readsOutputs = isForPatch && declaration.type.wrapper == Family::OutputPatch;
    if (!readsOutputs && !(isForPatch && inputPatch_)) {
        inputPoints_ = count;
        return inputPatch_ = inputs_.add(declaration, textOf(declaration.name), vertex, {count});
    }
    Split* known = readsOutputs ? main_.result : inputPatch_;
    const bool sizesDiffer =
        checker_.dialect().checksInterface && count != (readsOutputs ? outputPoints_ : inputPoints_);
    if (!known || leafCount(known->type) != leafCount(vertex) || sizesDiffer)
        checker_.report(declaration.loc, diag::PatchMismatch, array);
    return known;
}

// A domain shader's control points take their locations before its patch constants, as a hull shader's do.
void Wrapper::declareInputs(Call& call) {
    const std::span<const Parameter> parameters = call.function->parameters;
    call.inputs.resize(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i)
        if (isStageInput(parameters[i]) && isPerVertex(parameters[i].declaration))
            call.inputs[i] = declareVertices(parameters[i].declaration, &call == &patch_);
    Placement placement;
    placement.flags.set(Qualifier::Patch, stage_ == Stage::TessEvaluation);
    for (size_t i = 0; i < parameters.size(); ++i)
        if (const Declaration& declaration = parameters[i].declaration;
            isStageInput(parameters[i]) && !isPerVertex(declaration))
            call.inputs[i] =
                inputs_.add(declaration, textOf(declaration.name), declaration.type.type, placement);
}

Split* Wrapper::declareOutput(const Declaration& declaration, std::string_view name,
                              const Placement& placement) {
    if (!hasWorkgroups(stage_))
        return outputs_.add(declaration, name, declaration.type.type, placement);
    if (checker_.dialect().checksInterface)
        checker_.report(declaration.loc, diag::NoSuchVarying, stageName(stage_), "output");
    else
        checker_.report(declaration.loc, diag::OutputIgnored, stageName(stage_));
    return checker_.arena.make<Split>(declaration.type.type);
}

void Wrapper::declareOutputs(Call& call, std::string_view resultName, const Placement& placement) {
    const FunctionInfo& function = *call.function;
    call.outputs.resize(function.parameters.size());
    if (isRayTracingStage(stage_))
        return;
    if (!function.declaration.type.type->isVoid()) {
        call.result = declareOutput(function.declaration, resultName, placement);
        function.function->returnQualifiers.decorations = nullptr; // They belong to the output.
    }
    const bool hasSeveralStreams = std::ranges::count_if(function.parameters, isStreamParameter) > 1;
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        const Declaration& declaration = function.parameters[i].declaration;
        const Type* type = declaration.type.type;
        if (isStream(type) && stage_ == Stage::Geometry) {
            const int32_t stream = hasSeveralStreams ? static_cast<int32_t>(streams_.size()) : Unset;
            streams_.push_back(
                outputs_.add(declaration, textOf(declaration.name), elementOf(type), {.stream = stream}));
            streamTypes_.push_back(type);
        } else if (function.parameters[i].variable && declaration.isOutput() && !isStream(type)) {
            call.outputs[i] = declareOutput(declaration, textOf(declaration.name), placement);
        }
    }
}

void Wrapper::findPatchFunction(const FunctionInfo& entry) {
    const KnownAttribute* attribute =
        findAttribute(entry.declaration.attributes, AttributeKind::PatchConstantFunction);
    if (!attribute && checker_.dialect().checksInterface)
        checker_.report(loc_, diag::EntryPointNeeds, stageName(stage_), "[patchconstantfunc]");
    if (!attribute)
        return;
    patch_.function = findDefinition(checker_, attribute->string(0));
    if (!patch_.function)
        checker_.report(attribute->loc, diag::MissingPatchFunction, attribute->string(0));
}

void Wrapper::declarePatchFunction() {
    if (!patch_.function)
        return;
    inputs_.beginSignature();
    declareInputs(patch_);
    declareOutputs(patch_, "@patchConstantOutput", {0, Qualifier::Patch});
}

void Wrapper::declareInterface() {
    if (const ExecutionMode* vertices = entry_.findMode(spv::ExecutionMode::OutputVertices);
        vertices && stage_ == Stage::TessControl)
        outputPoints_ = std::max(static_cast<uint32_t>(vertices->operands[0]->constant->asInteger()), 1U);
    declareInputs(main_);
    declareOutputs(main_, "@entryPointOutput", {outputPoints_});
    if (stage_ == Stage::TessControl) {
        declarePatchFunction();
        inputs_.beginSignature();
        const Declaration id{.loc = loc_, .semantic = checker_.intern("SV_OutputControlPointID")};
        invocation_ = inputs_.add(id, "InvocationId", checker_.types.scalar(Scalar::Uint));
    }
    inputs_.finish();
    outputs_.finish();
    for (const spv::ExecutionMode mode : outputs_.modes)
        addMode(checker_, entry_, mode, loc_);
}

Expr* Wrapper::readVertices(const Split& split, const Type* array) {
    if (!array->isArray())
        return readSplit(checker_, loc_, split, sema_.makeInt(loc_, 0));
    // A patch constant function may declare more points than there are, or another struct of the same values.
    uint32_t count = array->size;
    if (&split == main_.result)
        count = outputPoints_;
    else if (&split == inputPatch_)
        count = inputPoints_;
    std::vector<Expr*> vertices;
    for (uint32_t i = 0; i < array->size; ++i)
        vertices.push_back(i < count ? checkCast(checker_, loc_, {array->element},
                                                 readSplit(checker_, loc_, split, sema_.makeInt(loc_, i)))
                                     : sema_.makeZero(loc_, array->element));
    return sema_.makeComposite(loc_, array, vertices);
}

// A payload is bound rather than copied, because the shader may end before it returns.
Expr* Wrapper::rayArgument(const Parameter& parameter) {
    const Declaration& declaration = parameter.declaration;
    Storage storage = Storage::TaskPayload;
    if (stage_ == Stage::Callable)
        storage = Storage::IncomingCallableData;
    else if (isRayTracingStage(stage_))
        storage = &parameter == main_.function->parameters.data() ? Storage::IncomingRayPayload
                                                                  : Storage::HitAttribute;
    const bool isHit = stage_ == Stage::AnyHit || stage_ == Stage::ClosestHit;
    const bool hasPayload = isHit || stage_ == Stage::Miss || stage_ == Stage::Callable;
    const int taken = (hasPayload ? 1 : 0) + (isHit ? 1 : 0);
    if ((stage_ != Stage::Mesh && &parameter - main_.function->parameters.data() >= taken) ||
        declaration.type.type->holds.has(Holds::Opaque))
        return checker_.fail(declaration.loc, diag::BadVaryingType, declaration.type.type);
    if (declaration.isOutput()) {
        parameter.variable->qualifiers.flags.remove({Qualifier::In, Qualifier::Out});
        parameter.variable->qualifiers.flags.add(Qualifier::ByReference);
    }
    return sema_.makeVariable(loc_, addGlobal(checker_, declaration.name, declaration.type.type,
                                              declaration.loc, {.storage = storage}));
}

Expr* Wrapper::argumentFor(const Call& call, size_t index, Steps& steps) {
    const Parameter& parameter = call.function->parameters[index];
    const Declaration& declaration = parameter.declaration;
    const Type* type = declaration.type.type;
    Expr* value = nullptr;
    if (const Split* input = call.inputs[index]) {
        value = isPerVertex(declaration) ? readVertices(*input, type)
                                         : readSplit(checker_, loc_, *input, sema_.makeInt(loc_, 0));
    } else if (isStream(type)) {
        const auto number = std::ranges::count_if(call.function->parameters.first(index), isStreamParameter);
        return sema_.makeComposite(loc_, type, std::array{sema_.makeUint(loc_, number)});
    } else if (declaration.has(Modifier::Uniform) || type->withoutArrays()->isOpaque()) {
        value = asValue(checker_, readEntity(checker_, loc_, declareUniform(checker_, declaration)));
    } else if (!call.outputs[index]) {
        return rayArgument(parameter);
    }
    if (!declaration.isOutput())
        return value;
    Variable* variable = checker_.context.newVariable(declaration.name, type, declaration.loc);
    steps.add(sema_.makeDeclare(loc_, variable, value));
    return sema_.makeVariable(loc_, variable);
}

// `vertex` is the control point whose outputs a hull shader writes.
Stmt* Wrapper::makeCall(const Call& call, Expr* vertex) {
    Steps steps(sema_, loc_);
    std::vector<Expr*> arguments;
    for (size_t i = 0; i < call.inputs.size(); ++i)
        arguments.push_back(call.function->parameters[i].variable ? argumentFor(call, i, steps) : nullptr);
    Expr* result = callFunction(checker_, loc_, *call.function, nullptr, arguments);
    if (call.result)
        writeSplit(checker_, loc_, *call.result, vertex, steps.value(result), steps);
    else
        steps.add(result);
    for (size_t i = 0; i < call.outputs.size(); ++i)
        if (call.outputs[i])
            writeSplit(checker_, loc_, *call.outputs[i], vertex, arguments[i], steps);
    return sema_.makeExpressionStmt(steps.finish());
}

// One invocation computes the patch's constants, after all have written their control points.
Stmt* Wrapper::makePatchCall(Expr* vertex) {
    constexpr int64_t Workgroup = 2;
    constexpr int64_t Invocation = 4;
    StmtList statements;
    statements.append(effect(spv::Op::ControlBarrier,
                             std::array{sema_.makeUint(loc_, Workgroup), sema_.makeUint(loc_, Invocation),
                                        sema_.makeUint(loc_, 0)}));
    Expr* isFirst = sema_.makeBinary(loc_, Op::Equal, vertex, sema_.makeZero(loc_, vertex->type));
    statements.append(sema_.makeIf(loc_, isFirst, makeCall(patch_, nullptr), nullptr));
    return sema_.makeBlock(loc_, statements);
}

void Wrapper::defineStreamFunction(const StreamFunction& stream) {
    const std::span<Variable*> parameters = stream.function->parameters;
    const bool isOnlyOfType = std::ranges::count(streamTypes_, stream.stream) == 1;
    StmtList statements;
    for (size_t i = 0; i < streams_.size(); ++i) {
        if (streamTypes_[i] != stream.stream)
            continue;
        Steps steps(sema_, loc_);
        if (stream.appends)
            writeSplit(checker_, loc_, *streams_[i], nullptr, sema_.makeVariable(loc_, parameters[1]), steps);
        Expr* number = sema_.makeUint(loc_, static_cast<int64_t>(i));
        steps.add(
            streams_.size() == 1
                ? makeEffect(sema_, loc_, stream.appends ? spv::Op::EmitVertex : spv::Op::EndPrimitive, {})
                : makeEffect(sema_, loc_,
                             stream.appends ? spv::Op::EmitStreamVertex : spv::Op::EndStreamPrimitive,
                             {&number, 1}, spv::Capability::GeometryStreams));
        Stmt* emit = sema_.makeExpressionStmt(steps.finish());
        Expr* named = sema_.makeMember(loc_, sema_.makeVariable(loc_, parameters[0]), 0);
        statements.append(isOnlyOfType ? emit
                                       : sema_.makeIf(loc_, sema_.makeBinary(loc_, Op::Equal, named, number),
                                                      emit, nullptr));
    }
    stream.function->body = sema_.makeBlock(loc_, statements);
}

bool Wrapper::usesRasterizerOrder() const {
    return stage_ == Stage::Fragment &&
           std::ranges::any_of(reachedFrom(checker_, {&main_.function, 1}), &FunctionInfo::usesOrderedViews);
}

BlockStmt* Wrapper::makeBody() {
    // The whole shader is the critical section, since SPIR-V allows only one and not under any branch.
    const bool isOrdered = usesRasterizerOrder();
    Expr* vertex = invocation_ ? readSplit(checker_, loc_, *invocation_, nullptr) : nullptr;
    StmtList body;
    if (isOrdered) {
        addMode(checker_, entry_, interlockModeOf(checker_), loc_);
        body.append(effect(spv::Op::BeginInvocationInterlockEXT));
    }
    body.append(makeCall(main_, vertex));
    if (patch_.function)
        body.append(makePatchCall(vertex));
    if (isOrdered)
        body.append(effect(spv::Op::EndInvocationInterlockEXT));
    return sema_.makeBlock(loc_, body);
}

void Wrapper::wrap(FunctionInfo& function, Name* name) {
    const ScopedValue stage(checker_.environment.stage, stage_);
    loc_ = function.declaration.loc;
    entry_ = {stage_, name};
    main_.function = &function;
    addDeclaredModes(checker_, entry_, function);
    addImpliedModes(checker_, entry_, function);
    if (stage_ == Stage::TessControl)
        findPatchFunction(function);
    declareInterface();
    if (checker_.context.diagnostics.hasErrors())
        return;
    if (stage_ == Stage::Fragment)
        resolveAttributeReads(checker_, function, main_.inputs);
    for (size_t i = 0; stage_ == Stage::Geometry && i < checker_.stageUses.streamFunctions.size(); ++i)
        defineStreamFunction(checker_.stageUses.streamFunctions[i]);

    function.function->name = checker_.join("@", function.declaration.name->text());
    entry_.function = addGeneratedFunction(checker_, name->text(), {}, loc_);
    entry_.function->body = makeBody();
    checker_.module.entryPoints.push(checker_.arena, entry_);
}

std::optional<Stage> stageByAttribute(Checker& checker, const FunctionInfo& function) {
    const KnownAttribute* shader = findAttribute(function.declaration.attributes, AttributeKind::Shader);
    const std::optional<uint16_t> stage = shader ? checkAttributeValue(checker, *shader) : std::nullopt;
    return stage ? std::optional(static_cast<Stage>(*stage)) : std::nullopt;
}

void addLibraryEntryPoints(Checker& checker, SourceLoc end) {
    bool isEmpty = true;
    std::set<std::pair<const Name*, Stage>> added;
    for (FunctionInfo* function : checker.definitions) {
        const Declaration& declaration = function->declaration;
        const bool isEntry = isEntryPoint(checker, *function);
        function->function->isExported = !isEntry && declaration.has(Modifier::Export);
        isEmpty &= !isEntry && !function->function->isExported;
        const std::optional<Stage> stage = isEntry ? stageByAttribute(checker, *function) : std::nullopt;
        if (stage && !added.emplace(declaration.name, *stage).second)
            checker.report(declaration.loc, diag::EntryPointRepeated, stageName(*stage), declaration.name);
        else if (stage)
            Wrapper(checker, *stage).wrap(*function, declaration.name);
    }
    if (isEmpty)
        checker.report(end, diag::EmptyLibrary);
}

void addNamedEntryPoint(Checker& checker, FunctionInfo& function, Name* name) {
    const Stage stage = checker.options.stage;
    const Stage marked =
        checker.dialect().checksInterface ? stageByAttribute(checker, function).value_or(stage) : stage;
    if (marked == stage)
        Wrapper(checker, stage).wrap(function, name);
    else
        checker.report(findAttribute(function.declaration.attributes, AttributeKind::Shader)->loc,
                       diag::StageContradicted, stageName(marked), stageName(stage));
}

Split* declareIndices(Checker& checker, const Declaration& declaration) {
    using enum spv::BuiltIn;
    const Type* element = declaration.type.type->element;
    Split* split = checker.arena.make<Split>(element);
    if (!element->isScalarOrVector() || element->scalar != Scalar::Uint || element->size > 3) {
        checker.report(declaration.loc, diag::BadSystemValueType, "indices", element);
        return split;
    }
    const spv::BuiltIn builtIn = std::array{PrimitivePointIndicesEXT, PrimitiveLineIndicesEXT,
                                            PrimitiveTriangleIndicesEXT}[element->size - 1];
    split->isPerVertex = true;
    split->variable = addGlobal(checker, declaration.name, declaration.type.type, declaration.loc,
                                {.storage = Storage::Output, .builtIn = builtIn});
    return split;
}

} // namespace

void addEntryPoints(Checker& checker, SourceLoc end) {
    const Options& options = checker.options;
    Name* name = checker.intern(options.entryPoint);
    Name* source = checker.intern(sourceEntryPointOf(options));
    if (options.compilesOnly) {
        for (FunctionInfo* function : checker.definitions)
            function->function->isExported = !function->self && !function->instance;
    } else if (!checker.context.diagnostics.hasErrors()) {
        if (options.hlsl.isLibrary)
            addLibraryEntryPoints(checker, end);
        else if (FunctionInfo* function = findDefinition(checker, source))
            addNamedEntryPoint(checker, *function, name);
        else
            checker.report(end, diag::MissingEntryPoint, source);
    }
    // A library of exported functions gets the stage that needs no capability.
    if (checker.module.entryPoints.empty())
        checker.module.entryPoints.push(checker.arena,
                                        {options.hlsl.isLibrary ? Stage::Compute : options.stage, name});
}

void declareMeshOutputs(Checker& checker, FunctionInfo& function) {
    if (std::ranges::all_of(function.parameters, &Parameter::variable))
        return;
    const bool isUnused = !isEntryPoint(checker, function);
    const uint32_t earlierGlobals = checker.module.globals.size();
    Varyings outputs(checker, Stage::Mesh, Storage::Output);
    for (Parameter& parameter : function.parameters) {
        outputs.beginSignature();
        const Declaration& declaration = parameter.declaration;
        const Type* type = declaration.type.type;
        if (parameter.variable || type->isInvalid())
            continue;
        Placement placement{type->size};
        placement.flags.set(Qualifier::PerPrimitive, declaration.has(Modifier::Primitives));
        Split* split = declaration.has(Modifier::Indices)
                           ? declareIndices(checker, declaration)
                           : outputs.add(declaration, textOf(declaration.name), type->element, placement);
        split->isUnused = isUnused;
        parameter.outputs = split;
    }
    outputs.finish();
    // Every output in the module's list is part of the interface, whether or not anything sets it.
    while (isUnused && checker.module.globals.size() > earlierGlobals)
        checker.module.globals.pop();
}

} // namespace shale::core::hlsl
