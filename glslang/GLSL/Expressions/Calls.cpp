// Calls: choosing among user and built-in overloads, and passing arguments (GLSL 4.60, section 6.1).
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/GLSL/Advice.h"
#include "glslang/GLSL/BuiltIns/BuiltIns.h"
#include "glslang/GLSL/Declarations/Declarations.h"
#include "glslang/GLSL/Expressions/Expressions.h"
#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Names.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

// A failed call is held against no more overloads than this.
constexpr size_t MostCompared = 64;

// A user function or an instance of a built-in one.
struct Candidate {
    Function* function = nullptr;
    const Signature* signature = nullptr;

    size_t count() const { return function ? function->parameters.size() : signature->parameters.size(); }
    const Type* type(size_t i) const {
        return function ? function->parameters[i]->type : signature->types[i];
    }
    Passing passing(size_t i) const {
        if (!function)
            return signature->parameters[i].passing;
        const Qualifiers& qualifiers = function->parameters[i]->qualifiers;
        if (qualifiers.has(Qualifier::ByReference))
            return Passing::Reference;
        if (!qualifiers.has(Qualifier::Out))
            return Passing::In;
        return qualifiers.has(Qualifier::In) ? Passing::InOut : Passing::Out;
    }
};

template <class TypeAt>
std::string listTypes(Unit& unit, size_t count, TypeAt typeAt) {
    std::string text;
    for (size_t i = 0; i < count; ++i)
        text.append(i == 0 ? "" : ", ").append(unit.context.diagnostics.spell(typeAt(i)));
    return text;
}

bool takes(const Unit& unit, Candidate candidate, size_t position, const Type* argument) {
    const Type* parameter = candidate.type(position);
    switch (candidate.passing(position)) {
    case Passing::In: return convertsImplicitly(unit, argument, parameter);
    case Passing::Out: return convertsImplicitly(unit, parameter, argument);
    default: return argument == parameter;
    }
}

bool fits(const Unit& unit, Candidate candidate, Arguments arguments) {
    const bool isVariadic =
        candidate.function ? candidate.function->isVariadic : candidate.signature->row->isVariadic;
    if (isVariadic ? arguments.size() < candidate.count() : arguments.size() != candidate.count())
        return false;
    for (size_t i = 0; i < candidate.count(); ++i) {
        const Type* type = arguments[i]->type;
        // GL_EXT_long_vector: the built-in functions convert no long vector.
        const bool mustBeExact =
            candidate.signature && type->isVector() && (type->size > 4 || type->sizeExpr);
        if (mustBeExact ? type != candidate.type(i) : !takes(unit, candidate, i, type))
            return false;
    }
    return true;
}

// Better for some argument and worse for none. Of two that are alike, the user's hides the built-in one.
bool isBetter(Candidate first, Candidate second, Arguments arguments) {
    bool isAhead = false;
    bool isAlike = true;
    for (size_t i = 0; i < std::min(first.count(), second.count()); ++i) {
        if (isBetterConversion(arguments[i]->type, second.type(i), first.type(i)))
            return false;
        isAhead |= isBetterConversion(arguments[i]->type, first.type(i), second.type(i));
        isAlike &= first.type(i) == second.type(i);
    }
    return isAhead || (isAlike && !second.function && (first.function || first.signature < second.signature));
}

// Null if no candidate beats all the others.
const Candidate* chooseBest(const Unit& unit, std::span<const Candidate> viable, Arguments arguments) {
    const bool hasUserFunction = viable[0].function != nullptr;
    if (viable.size() > 1 && hasUserFunction && !unit.has(When::RankedOverloads))
        return nullptr;
    const Candidate* best = viable.data();
    for (const Candidate& candidate : viable)
        if (isBetter(candidate, *best, arguments))
            best = &candidate;
    const auto isBeaten = [&](const Candidate& other) {
        return &other == best || isBetter(*best, other, arguments);
    };
    return std::ranges::all_of(viable, isBeaten) ? best : nullptr;
}

bool isSamplerConstructor(const Expr* argument) {
    return (argument->op == Op::NonUniform ? argument->operand(0) : argument)->op == Op::CombineSampler;
}

void checkImageArgument(Unit& unit, SourceLoc loc, int64_t position, Expr* argument,
                        const Qualifiers& parameter) {
    const Qualifiers passed = accessQualifiers(argument);
    QualifierSet lost = passed.flags & MemoryQualifiers;
    lost.remove(parameter.flags | Qualifier::Restrict);
    if (parameter.flags.hasAny(CoherenceQualifiers))
        lost.remove(CoherenceQualifiers);
    if (!lost.empty())
        unit.report(loc, diag::ArgumentDrops, position, quoted(spellQualifier(lost)));
}

Expr* callFunction(Unit& unit, SourceLoc loc, Function* function, Arguments arguments) {
    ifIndexing(unit, recordCall, loc, *function);
    const std::span<Expr*> passed = unit.arena.copy(arguments);
    const Candidate candidate{function};
    for (size_t i = 0; i < candidate.count(); ++i) {
        const Qualifiers& parameter = function->parameters[i]->qualifiers;
        const Type* type = candidate.type(i);
        const auto position = static_cast<int64_t>(i + 1);
        if (parameter.has(Qualifier::Out)) {
            checkLoopIndexWrite(unit, loc, passed[i]);
            if (!type->holds.has(Holds::Opaque) || unit.has(When::Bindless))
                checkAssignable(unit, loc, passed[i]);
        }
        if (candidate.passing(i) != Passing::Out)
            passed[i] = checkReadable(unit, loc, passed[i]);
        if (candidate.passing(i) == Passing::In)
            passed[i] = unit.sema.makeCast(loc, passed[i], type);
        if (type->withoutArrays()->is(TypeKind::Image) && !passed[i]->isInvalid())
            checkImageArgument(unit, loc, position, passed[i], parameter);
        if (isSamplerConstructor(passed[i]) && !function->intrinsic)
            return unit.fail(loc, diag::SamplerPassed, position);
        if (parameter.has(Qualifier::Literal) && !passed[i]->isConstant() && !passed[i]->isInvalid())
            return unit.fail(loc, diag::ArgumentNotLiteral, position);
    }
    return unit.sema.makeCall(loc, withArgumentCount(unit, function, passed), passed);
}

// Why a candidate does not fit, and how far it is from fitting.
struct Mismatch {
    Candidate candidate;
    size_t distance = 0;
    std::string reason;
};

Mismatch findMismatch(Unit& unit, Candidate candidate, Arguments arguments) {
    const size_t count = candidate.count();
    if (count != arguments.size())
        return {candidate, SIZE_MAX,
                ", which takes " + std::to_string(count) + (count == 1 ? " argument" : " arguments")};
    Mismatch mismatch{candidate};
    for (size_t i = count; i-- > 0;) {
        const Type* given = arguments[i]->type;
        mismatch.distance += given->scalar != candidate.type(i)->scalar ? 1 : 0;
        if (takes(unit, candidate, i, given))
            continue;
        mismatch.distance += count;
        mismatch.reason = ", but argument " + std::to_string(i + 1) + " is " +
                          quoted(unit.context.diagnostics.spell(given));
    }
    return mismatch;
}

// Lists the nearest candidates first.
void noteCandidates(Unit& unit, SourceLoc loc, Name* name, Arguments arguments,
                    std::span<const Candidate> candidates) {
    constexpr size_t MostShown = 4;
    std::vector<Mismatch> mismatches;
    for (const Candidate& candidate : candidates.first(std::min(candidates.size(), MostCompared)))
        mismatches.push_back(findMismatch(unit, candidate, arguments));
    std::ranges::stable_sort(mismatches, {}, &Mismatch::distance);
    mismatches.resize(std::min(mismatches.size(), MostShown));
    for (const Mismatch& mismatch : mismatches) {
        const Candidate candidate = mismatch.candidate;
        unit.report(candidate.function ? candidate.function->loc : loc, diag::CandidateOverload, name,
                    listTypes(unit, candidate.count(), [&](size_t i) { return candidate.type(i); }),
                    mismatch.reason);
    }
}

void noteArgumentCounts(Unit& unit, SourceLoc loc, Name* name, size_t given) {
    size_t least = SIZE_MAX;
    size_t most = 0;
    for (const FunctionRow& row : findFunctions(name)) {
        least = std::min<size_t>(least, row.parameterCount);
        most = std::max<size_t>(most, row.parameterCount);
    }
    if (least <= most && (given < least || given > most))
        advise(unit, loc,
               quoted(name->text()) + " takes " + std::to_string(least) +
                   (least == most ? "" : " to " + std::to_string(most)) +
                   (most == 1 ? " argument" : " arguments"));
}

Expr* reportNoOverload(Unit& unit, SourceLoc loc, Name* name, Arguments arguments,
                       std::span<const Candidate> candidates, bool isAmbiguous) {
    const std::string types = listTypes(unit, arguments.size(), [&](size_t i) { return arguments[i]->type; });
    unit.report(loc, isAmbiguous ? diag::AmbiguousCall : diag::NoMatchingFunction, name, types);
    if (candidates.empty())
        noteArgumentCounts(unit, loc, name, arguments.size());
    noteCandidates(unit, loc, name, arguments, candidates);
    return unit.sema.makeInvalid();
}

Expr* reportUnknownFunction(Unit& unit, SourceLoc loc, Name* name) {
    if (const auto types = findTypeName(name); !types.empty()) {
        unit.requireRow(loc, types, name);
    } else if (const auto keywords = findKeyword(name);
               !keywords.empty() && keywords[0].meaning.word == Word::NonUniform) {
        unit.requireRow(loc, keywords, name);
    } else {
        unit.report(loc, diag::UndeclaredFunction, name);
        if (!adviseReplacement(unit, loc, name->text()) && !suggestName(unit, loc, name, NameKind::Function))
            advise(unit, loc, "a function must be declared above its first call");
    }
    return unit.sema.makeInvalid();
}

// The slow path, for a call that needs conversions or is in error.
Expr* resolveWithConversions(Unit& unit, SourceLoc loc, Name* name, const ArenaVector<Function*>& functions,
                             std::span<const FunctionRow> rows, Arguments arguments) {
    const std::vector<Signature> instances = listBuiltInOverloads(unit, rows, arguments);
    std::vector<Candidate> all;
    for (Function* function : likelyOverloads(unit, functions, arguments))
        all.push_back({function});
    const Signature* unavailable = nullptr;
    for (const Signature& instance : instances) {
        if (instance.isAvailable())
            all.push_back({nullptr, &instance});
        else if (fits(unit, {nullptr, &instance}, arguments) &&
                 (!unavailable || unit.environment.remedies(unavailable->unmet).empty() ||
                  isBetter({nullptr, &instance}, {nullptr, unavailable}, arguments)))
            unavailable = &instance;
    }
    std::vector<Candidate> viable;
    std::ranges::copy_if(all, std::back_inserter(viable),
                         [&](Candidate one) { return fits(unit, one, arguments); });
    // A sized type is not converted to get around the extension that its own overload needs.
    const auto isSized = [](const Expr* argument) {
        return argument->type->isPrimitive() && bitWidth(argument->type->scalar) != 32;
    };
    if (unavailable && functions.empty() && std::ranges::any_of(arguments, isSized) &&
        arguments.size() == unavailable->parameters.size() && unavailable->fitsExactly(arguments))
        viable.clear();
    if (!viable.empty()) {
        const Candidate* best = chooseBest(unit, viable, arguments);
        if (!best)
            return reportNoOverload(unit, loc, name, arguments, viable, true);
        return best->function ? callFunction(unit, loc, best->function, arguments)
                              : callBuiltIn(unit, loc, *best->signature, arguments);
    }
    if (unavailable)
        return unit.require(loc, unavailable->unmet,
                            all.empty() ? quoted(name->text()) : "this overload of " + quoted(name->text()))
                   ? callBuiltIn(unit, loc, *unavailable, arguments)
                   : unit.sema.makeInvalid();
    const auto hasInvalidParameter = [](const Function* function) {
        return std::ranges::any_of(function->parameters,
                                   [](const Variable* one) { return one->type->isInvalid(); });
    };
    if (std::ranges::any_of(functions, hasInvalidParameter))
        return unit.sema.makeInvalid();
    if (all.empty())
        for (Function* function :
             std::span(functions).first(std::min<size_t>(functions.size(), MostCompared)))
            all.push_back({function});
    return reportNoOverload(unit, loc, name, arguments, all, false);
}

} // namespace

Expr* checkSubroutineCall(Unit& unit, SourceLoc loc, Expr* subroutine, Arguments arguments) {
    if (subroutine->isInvalid() || anyInvalid(arguments))
        return unit.sema.makeInvalid();
    Function* shape = subroutineShape(subroutine->type);
    if (!shape)
        return unit.fail(loc, diag::NotCallable, subroutine->type);
    ArenaVector<Function*> only;
    only.push(unit.arena, shape);
    return resolveWithConversions(unit, loc, shape->name, only, {}, arguments);
}

Expr* checkCall(Unit& unit, SourceLoc loc, Name* name, Arguments arguments) {
    ifIndexing(unit, recordCallee, loc, name);
    const Symbol* symbol = name->symbol;
    // GLSL 1.10 keeps functions apart from variables.
    while (unit.version() == 110 && symbol && symbol->kind == Symbol::Kind::Variable)
        symbol = symbol->shadowed;
    const bool isPlaceholder =
        symbol && symbol->kind == Symbol::Kind::Variable && symbol->variable->type->isInvalid();
    if (isPlaceholder || anyInvalid(arguments))
        return unit.sema.makeInvalid();
    if (symbol && symbol->kind == Symbol::Kind::Variable && subroutineShape(symbol->variable->type))
        return checkSubroutineCall(unit, loc, unit.sema.makeVariable(loc, symbol->variable), arguments);
    if (symbol && symbol->kind != Symbol::Kind::Functions) {
        unit.report(loc, diag::NotFunction, name);
        noteDeclaration(unit, symbol->loc, name);
        return unit.sema.makeInvalid();
    }
    if (Function* exact = symbol ? findExactOverload(unit, *symbol->functions, arguments) : nullptr)
        return callFunction(unit, loc, exact, arguments);

    // Before GLSL 1.30, a function of the user's hides every built-in one of its name.
    const bool hidesBuiltIns = symbol && !unit.isEs() && unit.version() < 130;
    const auto rows = hidesBuiltIns ? std::span<const FunctionRow>() : findFunctions(name);
    if (!rows.empty() && unit.isOn(Switch::AMD_gpu_shader_half_float_fetch))
        arguments = mergeHalfShadowCoordinate(unit, loc, rows[0], arguments);
    if (const Signature* signature = findBuiltInOverload(unit, rows, arguments))
        return callBuiltIn(unit, loc, *signature, arguments);
    if (!symbol && rows.empty())
        return reportUnknownFunction(unit, loc, name);
    const ArenaVector<Function*> none;
    return resolveWithConversions(unit, loc, name, symbol ? *symbol->functions : none, rows, arguments);
}

} // namespace shale::core::glsl
