// Matches a call to the tables' rows and converts its arguments.
#include "hlsl/Intrinsics/Intrinsics.h"

#include "glslang/Sema/BuiltinCall.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Names.h"
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Check/Advice.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Calls.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Names.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Check/RayQueries.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Index/Recording.h"
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

std::optional<Switch> switchFor(Family family) {
    switch (family) {
    case Family::Texture:
    case Family::SampledTexture: return Switch::texture;
    case Family::RWTexture: return Switch::rwtexture;
    case Family::SubpassInput: return Switch::subpass;
    case Family::StructuredBuffer: return Switch::structured;
    case Family::RWStructuredBuffer: return Switch::rwstructured;
    case Family::AppendBuffer: return Switch::append;
    case Family::ConsumeBuffer: return Switch::consume;
    case Family::ByteBuffer: return Switch::bytes;
    case Family::RWByteBuffer: return Switch::rwbytes;
    case Family::PointStream:
    case Family::LineStream:
    case Family::TriangleStream: return Switch::stream;
    case Family::RayQuery: return Switch::rayquery;
    case Family::BufferPointer: return Switch::pointer;
    default: return std::nullopt;
    }
}

bool takesSampler(const FunctionRow& row) {
    return row.parameterCount > 1 &&
           functionTables().parameters[row.firstParameter + 1U].role == static_cast<uint8_t>(Role::Sampler);
}

bool hasScalarVariable(TypePattern pattern) {
    using enum TypePattern::Kind;
    return (pattern.kind == Vector || pattern.kind == Matrix || pattern.kind == Shaped) &&
           pattern.scalar >= TypePattern::FirstVariable;
}

bool isTemplate(const FunctionRow& row) {
    const auto lowering = static_cast<Lowering>(row.lowering);
    return lowering == Lowering::RawLoad || lowering == Lowering::RawStore ||
           lowering == Lowering::PointerCast;
}

// Conversions that a user's function would allow, but that make no sense of an intrinsic.
bool isWrongShape(const ParameterRow& parameter, const Type* given, const Type* wanted, bool isMethod) {
    if (parameter.type.kind == TypePattern::Kind::Matrix)
        return !given->isMatrix();
    if (parameter.type.kind != TypePattern::Kind::Vector || !given->isPrimitive())
        return false;
    const bool isFixedScalar = wanted->isScalar() && parameter.type.size < TypePattern::FirstVariable;
    return (given->columns > 1 && given->size > 1) ||
           (!isMethod && isFixedScalar && given->components() > 1 && parameter.passing == Passing::In);
}

} // namespace

bool isIntrinsic(Name* name) {
    return !findFunctions(name).empty();
}

bool isIntrinsicTemplate(Name* name) {
    return std::ranges::any_of(findFunctions(name), isTemplate);
}

IntrinsicCall::IntrinsicCall(Checker& checker, const NameRef& callee, Arguments arguments)
    : checker_(checker), sema_(checker.sema), types_(checker.types), callee_(callee), loc_(callee.loc),
      arguments_(arguments.begin(), arguments.end()), steps_(sema_, loc_) {}

IntrinsicCall::IntrinsicCall(Checker& checker, const NameRef& method, Expr* object, Arguments arguments)
    : IntrinsicCall(checker, method, arguments) {
    object_ = object->type;
    // A combined texture is its own sampler.
    const bool isOwnSampler =
        object_->is(TypeKind::SampledImage) && std::ranges::any_of(findFunctions(method.name), takesSampler);
    hiddenArguments_ = isOwnSampler ? 2 : 1;
    arguments_.insert(arguments_.begin(), hiddenArguments_, object);
}

void selectMethods(Environment& environment, const Type* object, bool isSelected) {
    environment.set(Switch::free, false);
    environment.set(Switch::vk, false);
    if (const std::optional<Switch> kind = switchFor(familyOf(object)))
        environment.set(*kind, isSelected);
    const bool isImage = isSelected && (object->is(TypeKind::Image) || object->is(TypeKind::SampledImage));
    const ImageShape& shape = object->image;
    environment.set(Switch::dim2, isImage && shape.dim == spv::Dim::Dim2D);
    environment.set(Switch::cube, isImage && shape.dim == spv::Dim::Cube);
    environment.set(Switch::texelbuffer, isImage && shape.dim == spv::Dim::Buffer);
    environment.set(Switch::multisampled, isImage && shape.isMultisampled);
}

void IntrinsicCall::selectObject(bool isSelected) {
    if (object_)
        selectMethods(checker_.environment, object_, isSelected);
    else
        selectBuiltIns(checker_, callee_.qualifier);
}

const Type* IntrinsicCall::resolvePattern(uint8_t number, size_t position, std::span<Expr* const> arguments) {
    const auto pattern = static_cast<Pattern>(number);
    const bool isGiven = !callee_.arguments.empty() && !callee_.arguments[0].value;
    const Type* word = types_.scalar(Scalar::Uint);
    switch (pattern) {
    case Pattern::Scene: return types_.simple(TypeKind::AccelerationStructure);
    case Pattern::Ray: return builtInStruct(checker_, Family::RayDesc, checker_.intern("RayDesc"));
    case Pattern::Loaded: return isGiven ? callee_.arguments[0].type.type : word;
    case Pattern::Stored: {
        if (isGiven)
            return callee_.arguments[0].type.type;
        // DXC deduces the type. For glslang, as for FXC, Store takes a uint.
        const Type* type = arguments[position]->type;
        const bool isConverted =
            object_ && !checker_.dialect().deducesStoredType && type->isScalarOf(Scalar::Float);
        return isConverted ? word : type;
    }
    case Pattern::Element: {
        const bool hasElement = object_ && (object_->is(TypeKind::Buffer) ||
                                            object_->is(TypeKind::Reference) || isStream(object_));
        return hasElement ? elementOf(object_) : nullptr;
    }
    default: break;
    }
    if (!object_ || !(object_->is(TypeKind::Image) || object_->is(TypeKind::SampledImage)))
        return nullptr;
    const ImageShape& shape = object_->image;
    const bool isCombined = object_->is(TypeKind::SampledImage);
    switch (pattern) {
    case Pattern::Sampler: return isCombined ? object_ : types_.sampler(false);
    case Pattern::Comparer: return isCombined ? object_ : types_.sampler(true);
    case Pattern::AnySampler:
        return isCombined ? object_
                          : types_.sampler(familyOf(arguments[position]->type) == Family::ComparisonSampler);
    case Pattern::Coordinate: return types_.scalarOrVector(Scalar::Float, coordinateCount(shape));
    case Pattern::Direction: return types_.scalarOrVector(Scalar::Float, shape.dimensions());
    case Pattern::Offset: return types_.scalarOrVector(Scalar::Int, shape.dimensions());
    case Pattern::Position: return types_.scalarOrVector(Scalar::Int, coordinateCount(shape));
    case Pattern::MipPosition:
        return coordinateCount(shape) < 4 ? types_.vector(Scalar::Int, coordinateCount(shape) + 1) : nullptr;
    case Pattern::Gathered: {
        const Type* texel = elementOf(object_);
        return types_.vector(texel->isStruct() ? object_->scalar : texel->scalar, 4);
    }
    default: return elementOf(object_);
    }
}

// The type that an argument counts as, beside the others that share its parameter's scalar variable.
const Type* IntrinsicCall::typeAmongArguments(const Signature& signature, size_t index) const {
    const Type* given = argument(index)->type;
    const ParameterRow& parameter = signature.parameters[index];
    if (!given->isPrimitive() || !hasScalarVariable(parameter.type) || parameter.passing != Passing::In)
        return given;
    const auto sharesVariable = [&](size_t other) {
        const ParameterRow& row = signature.parameters[other];
        return hasScalarVariable(row.type) && row.type.scalar == parameter.type.scalar &&
               row.passing == Passing::In && argument(other)->type->isPrimitive();
    };
    const auto scalarOf = [&](size_t one) {
        const Type* own = argument(one)->type;
        for (size_t other = 0; other < signature.parameters.size() && own == argument(one)->type; ++other)
            if (sharesVariable(other))
                own = typeBeside(checker_, argument(one), argument(other));
        return own->scalar;
    };
    Scalar scalar = scalarOf(index);
    for (size_t other = 0; checker_.dialect().combinesArgumentTypes && other < signature.parameters.size();
         ++other)
        if (sharesVariable(other))
            scalar = commonScalar(scalar, scalarOf(other));
    return types_.withScalar(given, scalar);
}

Cost IntrinsicCall::costOf(const Signature& signature, size_t index) const {
    // An output's type says less about which overload is meant than an input's.
    constexpr unsigned OutputDiscount = 24;
    const ParameterRow& parameter = signature.parameters[index];
    const Type* given = typeAmongArguments(signature, index);
    const Type* wanted = signature.types[index];
    const bool isOutput = parameter.passing == Passing::Out;
    const Cost cost = isOutput ? conversionCost(wanted, given) : conversionCost(given, wanted);
    if (cost == NoConversion && parameter.passing == Passing::In && convertsFlatly(checker_, given, wanted))
        return FlatConversion;
    if (cost == NoConversion || isWrongShape(parameter, given, wanted, object_ != nullptr) ||
        (!isOutput && parameter.passing != Passing::In && given != wanted))
        return NoConversion;
    const auto lowering = static_cast<Lowering>(signature.row->lowering);
    // A clamp would take large unsigned numbers for negative ones.
    if (lowering == Lowering::Pack && signature.row->tag != 0 && isUnsignedInteger(given->scalar) &&
        checker_.dialect().refusesMistakes)
        return NoConversion;
    // A float has a sign, which an atomic minimum or maximum on a byte-address buffer must see.
    const std::string_view name = callee_.name->text();
    if (isFloat(given->scalar) && isUnsignedInteger(wanted->scalar) && hasScalarVariable(parameter.type) &&
        checker_.dialect().combinesArgumentTypes && (name == "InterlockedMin" || name == "InterlockedMax"))
        return cost * 2;
    // A float's nearest integer is a 64-bit one, which would bring a capability that nothing asked for.
    if (!isOutput && isFloat(given->scalar) && isInteger(wanted->scalar) &&
        bitWidth(wanted->scalar) > std::max(bitWidth(given->scalar), 32U))
        return cost * 4;
    return isOutput ? cost >> OutputDiscount : cost;
}

Cost IntrinsicCall::costOf(const Signature& signature) const {
    Cost total = 0;
    for (size_t i = 0; i < signature.parameters.size(); ++i) {
        const Cost cost = costOf(signature, i);
        if (cost == NoConversion)
            return cost;
        total += cost;
    }
    return total;
}

// The available signatures with as many parameters as there are arguments.
std::vector<Signature> IntrinsicCall::listCandidates() {
    const OverloadMatcher matcher(functionTables(), checker_.environment, types_, *this);
    std::vector<Signature> candidates;
    for (const FunctionRow& row : findFunctions(callee_.name))
        if (checker_.environment.holds(row.availability))
            matcher.listCandidates({&row, 1}, arguments_, candidates);
    std::erase_if(candidates, [](const Signature& candidate) { return !candidate.isAvailable(); });
    return candidates;
}

Cost IntrinsicCall::resolve() {
    const std::span<const FunctionRow> rows = findFunctions(callee_.name);
    if (rows.empty())
        return NoConversion;
    selectObject(true);
    const OverloadMatcher matcher(functionTables(), checker_.environment, types_, *this);
    Cost best = 0;
    if (!matcher.findExact(rows, arguments_, signature_)) {
        best = NoConversion;
        for (const Signature& candidate : listCandidates()) {
            if (const Cost cost = costOf(candidate); cost < best) {
                best = cost;
                signature_ = candidate;
            }
        }
    }
    selectObject(false);
    return best;
}

Expr* IntrinsicCall::reportMismatch() {
    selectObject(true);
    if (checker_.available(findFunctions(callee_.name))) {
        checker_.report(loc_, diag::NoMatchingFunction, callee_.name,
                        spellArguments(Arguments(arguments_).subspan(hiddenArguments_)));
        explainMismatch();
    } else if (object_) {
        checker_.report(loc_, diag::NoSuchMember, object_, callee_.name);
        suggestMember(checker_, object_, callee_);
    } else {
        reportUnknown(checker_, callee_, "function");
    }
    selectObject(false);
    return sema_.makeInvalid();
}

// An intrinsic has dozens of overloads, so only the one that fits the most arguments is explained.
void IntrinsicCall::explainMismatch() {
    const std::vector<Signature> candidates = listCandidates();
    if (candidates.empty())
        return explainArgumentCount();
    const auto misfit = [this](const Signature& signature) {
        std::pair<size_t, Cost> total;
        for (size_t i = 0; i < signature.parameters.size(); ++i) {
            const Cost cost = costOf(signature, i);
            total = cost == NoConversion ? std::pair(total.first + 1, total.second)
                                         : std::pair(total.first, total.second + cost);
        }
        return total;
    };
    const Signature& nearest = *std::ranges::min_element(candidates, {}, misfit);
    for (size_t i = hiddenArguments_; i < nearest.parameters.size(); ++i)
        if (costOf(nearest, i) == NoConversion)
            checker_.report(argument(i)->loc, diag::NearestOverload, nearest.types[i],
                            static_cast<int64_t>(i - hiddenArguments_ + 1), argument(i)->type);
}

void IntrinsicCall::explainArgumentCount() {
    size_t least = SIZE_MAX;
    size_t most = 0;
    for (const FunctionRow& row : findFunctions(callee_.name)) {
        if (checker_.environment.holds(row.availability)) {
            least = std::min<size_t>(least, row.parameterCount);
            most = std::max<size_t>(most, row.isVariadic ? SIZE_MAX : row.parameterCount);
        }
    }
    if (arguments_.size() < least || arguments_.size() > most)
        checker_.report(loc_, diag::CandidateArgumentCount, callee_.name,
                        spellArgumentCount(least - hiddenArguments_, most - hiddenArguments_,
                                           arguments_.size() - hiddenArguments_));
}

// A lowering uses its arguments in any order. So if one has effects, each is evaluated beforehand in its
// turn.
void IntrinsicCall::evaluateNow(size_t index) {
    const auto lowering = static_cast<Lowering>(signature_.row->lowering);
    const bool isPlace =
        index >= signature_.parameters.size() || signature_.parameters[index].passing != Passing::In ||
        argument(index)->type->isOpaque() || (lowering == Lowering::Attribute && index == 0) ||
        (lowering == Lowering::DispatchMesh && index == 3);
    arguments_[index] = isPlace ? pinPath(checker_, argument(index), steps_) : steps_.value(argument(index));
}

bool IntrinsicCall::prepareArguments() {
    const bool countsFirst = static_cast<Lowering>(signature_.row->lowering) == Lowering::Count &&
                             checker_.dialect().reservesBeforeAppending;
    const bool isOrderVisible = signature_.row->lowering != 0 && !countsFirst &&
                                std::ranges::any_of(arguments_, &Expr::hasEffects) &&
                                std::ranges::count(arguments_, false, &Expr::isConstant) > 1;
    for (size_t i = 0; i < signature_.parameters.size(); ++i) {
        const ParameterRow& parameter = signature_.parameters[i];
        const Type* type = signature_.types[i];
        Expr*& argument = arguments_[i];
        argument = pinReturnedQuery(checker_, argument, steps_);
        if (parameter.passing == Passing::In)
            argument = convert(checker_, argument, type);
        else if (parameter.passing == Passing::Out || parameter.passing == Passing::InOut)
            argument =
                prepareOutput(checker_, argument, type, parameter.passing == Passing::InOut, steps_, steps_);
        else if (!(type->is(TypeKind::RayQuery) && rootVariable(argument)) &&
                 !checkWritable(checker_, argument))
            return false;
        if (argument->type->isVoid())
            argument = checker_.fail(argument->loc, diag::IncompleteType, argument->type);
        if (parameter.isConstant && !argument->isConstant() && !argument->isInvalid())
            argument = checker_.fail(argument->loc, diag::NotConstant, "this argument");
        if (isOrderVisible && i == 1 && hiddenArguments_ == 2)
            argument = arguments_[0];
        else if (isOrderVisible)
            evaluateNow(i);
    }
    for (size_t i = signature_.parameters.size(); isOrderVisible && i < arguments_.size(); ++i)
        evaluateNow(i);
    return !anyInvalid(arguments_) && !signature_.result->isInvalid();
}

void IntrinsicCall::noteQuadUse() {
    const std::span<const QuadRule> rules = findQuadRule(callee_.name);
    if (!rules.empty() && checker_.site.body && !checker_.site.isUnevaluated)
        checker_.site.body->function->quadUses.add(rules[0].use);
}

Expr* IntrinsicCall::make() {
    ifIndexing(checker_, recordIntrinsicCall, callee_, signature_, object_, hiddenArguments_);
    // The inputs that decide the result's type, before they are converted.
    SmallVector<Expr*, 4> deciding;
    for (size_t i = 0; i < signature_.parameters.size(); ++i)
        if (const ParameterRow& parameter = signature_.parameters[i];
            parameter.passing == Passing::In &&
            (parameter.type.kind == TypePattern::Kind::Any ||
             (signature_.types[i]->scalar == signature_.result->scalar &&
              (hasScalarVariable(parameter.type) || parameter.type.kind == TypePattern::Kind::Shaped))))
            deciding.push(argument(i));
    noteQuadUse();
    checker_.stageUses.testsResidency |= callee_.name->text() == "CheckAccessFullyMapped";
    if (object_)
        noteAccess(checker_, loc_, object_);
    // DXC names NVIDIA's extension, which more drivers have than its successor.
    if (const std::string_view name = callee_.name->text();
        checker_.dialect().usesDxcTables && (name == "WaveMatch" || name.starts_with("WaveMultiPrefix")))
        noteRequirement(checker_, {checker_.intern("SPV_NV_shader_subgroup_partitioned")});
    if (!prepareArguments())
        return sema_.makeInvalid();
    Expr* result =
        signature_.row->lowering == 0 ? makeBuiltinCall(sema_, loc_, signature_, arguments_) : lower();
    if (result->isInvalid())
        return result;
    if (!object_ && !callee_.qualifier && !rootVariable(result))
        withPrecisionOf(checker_, result, deciding);
    result = steps_.finish(result);
    // A RayQuery's methods share their names with the ray-tracing stages' intrinsics.
    if (!object_ || !object_->is(TypeKind::RayQuery))
        checkStage(checker_, {callee_.name, loc_, result});
    if (object_ && familyOf(object_) == Family::SubpassInput && checker_.dialect().checksInterface &&
        checker_.options.stage != Stage::Fragment && !checker_.options.hlsl.isLibrary)
        noteUnsupported(checker_, loc_, "reading a subpass input outside a pixel shader is");
    return result;
}

Expr* IntrinsicCall::lower() {
    const Lowerer call(checker_, *this, callee_, object_, signature_, arguments_, steps_);
    for (const auto family : {lowerArithmetic, lowerTexture, lowerBuffer, lowerBits})
        if (Expr* result = family(call))
            return result;
    return lowerStageOperation(call);
}

} // namespace shale::core::hlsl
