// A call of an intrinsic function or of a built-in type's method: finds its row in the tables, and converts
// its arguments.
#pragma once

#include "glslang/AST/Layout.h"
#include "glslang/Builtins/Overloads.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Whether '<' after this name starts template arguments.
bool isIntrinsicTemplate(Name* name);
// Sets the flags that the rows of methods ask about, or clears them again.
void selectMethods(Environment& environment, const Type* object, bool isSelected);
bool isIntrinsic(Name* name);

class IntrinsicCall final : private PatternResolver {
public:
    IntrinsicCall(Checker& checker, const NameRef& callee, Arguments arguments);
    IntrinsicCall(Checker& checker, const NameRef& method, Expr* object, Arguments arguments);

    // Chooses the best row and gives its cost, or NoConversion.
    Cost resolve();
    Expr* make();
    Expr* reportMismatch();
    Expr* check() { return resolve() != NoConversion ? make() : reportMismatch(); }

private:
    const Type* resolvePattern(uint8_t pattern, size_t position, std::span<Expr* const> arguments) override;
    void selectObject(bool isSelected);
    const Type* typeAmongArguments(const Signature& signature, size_t index) const;
    void noteQuadUse();
    Cost costOf(const Signature& signature) const;
    Cost costOf(const Signature& signature, size_t index) const;
    std::vector<Signature> listCandidates();
    void explainMismatch();
    void explainArgumentCount();
    void evaluateNow(size_t index);
    bool prepareArguments();
    Expr* lower();

    Expr* argument(size_t index) const { return arguments_[index]; }

    Checker& checker_;
    Sema& sema_;
    TypeTable& types_;
    NameRef callee_;
    SourceLoc loc_;
    const Type* object_ = nullptr; // Of a method, which has it as its first argument.
    size_t hiddenArguments_ = 0;   // Those that stand for the object.
    std::vector<Expr*> arguments_;
    Signature signature_;
    Steps steps_;
};

} // namespace shale::core::hlsl
