// The state of one HLSL unit while it is checked. The rules are free functions that take it, with a header
// for each topic. Each check* or declare* function takes what the parser has read, reports what is wrong with
// it, and has Sema make the nodes. An invalid operand gives an invalid result in silence.
#pragma once

#include "glslang/Builtins/Availability.h"
#include "glslang/Preprocessor/Token.h"
#include "glslang/Sema/Scopes.h"
#include "glslang/Sema/Sema.h"
#include "glslang/Support/ScopedValue.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/ExprNotes.h"
#include "hlsl/Check/Lookup.h"
#include "hlsl/Check/OverloadTable.h"
#include "hlsl/Check/Resources.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/TypeRules.h"

#include <algorithm>
#include <optional>

namespace shale::core::hlsl {

inline int languageVersionOf(const HlslOptions& options) {
    return options.languageVersion != 0 ? options.languageVersion : options.dialect.languageVersion;
}

struct TemplateCall {
    TemplateArguments given;
    Arguments arguments;
    SourceLoc loc;
    // Lets 'f(x, 1)' deduce one type from two, as for an intrinsic.
    bool isLenient = false;
    std::string* whyNot = nullptr; // If it is not null, it is told why there is no instance.
};

struct Deduced {
    // Null if the template's arguments cannot be deduced from the call's, or do not fit its declaration.
    FunctionInfo* function = nullptr;
    // How much of the arguments' types the template spells out. Of two that fit, the more specific is chosen.
    int32_t specificity = 0;
};

// The parser, as the Checker calls back into it.
class Replayer {
public:
    // Those of the set's templates that the arguments may fit.
    virtual std::vector<Template*> likelyTemplates(const OverloadSet& set, Arguments arguments) = 0;
    virtual Deduced instantiateFunction(Template& pattern, const TemplateCall& call) = 0;
    // Gives an instance of a struct template its members.
    virtual void completeStruct(Instance& instance) = 0;
    virtual Expr* replayDefaultArgument(const FunctionInfo& function, const Parameter& parameter) = 0;
    // Whether a limit on instances has been met, which will be reported.
    virtual bool hasGivenUp() const = 0;

protected:
    ~Replayer() = default;
};

struct Checker {
    Checker(Context& context, const Options& options);

    Context& context;
    const Options& options;
    Arena& arena;
    TypeTable& types;
    Sema sema;
    Module& module;
    Environment environment;
    Replayer* replayer = nullptr;
    int languageVersion;
    // A template is being tried with some arguments. An error will be taken back, and only rules them out.
    bool isInTrial = false;

    Site site;
    Lookup lookup;
    OverloadTable overloadTable;
    InternTable<BuiltInType*> builtInTypes;
    std::unordered_map<const Type*, TemplateArguments> spirvTypeArguments; // For deduction.
    std::unordered_map<int64_t, const Type*> numberedTypes;                // From vk::ext_type_def.
    std::unordered_map<const Name*, Scope*> distinctNumbers;               // As DeclaredType::enumeration.
    ExprNotes notes;
    Resources resources;
    StageUses stageUses;
    std::vector<FunctionInfo*> definitions;
    // Functions of templates that have been called and whose bodies have not been parsed.
    std::vector<FunctionInfo*> wantedBodies;
    // What gives the statics of templates their computed values, until orderInitializers places it.
    std::vector<std::pair<const Variable*, Stmt*>> instanceInitializers;

    template <Category Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) {
        context.diagnostics.report(loc, kind, args...);
        if (Level == Category::Error && site.instance && !isInTrial)
            noteInstantiations();
    }
    template <class... Args>
    Expr* fail(SourceLoc loc, const Error<Args...>& kind, std::type_identity_t<Args>... args) {
        report(loc, kind, args...);
        return sema.makeInvalid();
    }
    Name* intern(std::string_view text) { return context.names.intern(text); }
    Name* join(std::string_view first, std::string_view second);
    const Dialect& dialect() const { return options.hlsl.dialect; }
    bool isHlsl2021() const { return languageVersion >= 2021; }
    // HLSL 202x gives literals the types that they have in C.
    bool hasAdaptingLiterals() const { return dialect().literalsAdapt && languageVersion <= 2021; }
    // The first of the rows that is available, or null.
    template <class Row>
    const Row* available(std::span<const Row> rows) const {
        for (const Row& row : rows)
            if (environment.holds(row.availability))
                return &row;
        return nullptr;
    }

private:
    void noteInstantiations();
};

} // namespace shale::core::hlsl
