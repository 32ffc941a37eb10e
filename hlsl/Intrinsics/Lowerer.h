// Builds the nodes for an intrinsic whose row says 'lower': one that is more than a single instruction.
#pragma once

#include "hlsl/Check/Access.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Intrinsics/Intrinsics.h"

namespace shale::core::hlsl {

// One core instruction that must not be dropped, with the arguments as its operands.
Expr* makeEffect(Sema& sema, SourceLoc loc, spv::Op opcode, Arguments arguments,
                 spv::Capability capability = spv::Capability::Absent);

// A matched call, with shorthands for writing expressions. Each file of lowerings derives a class from it.
class Lowerer {
public:
    Lowerer(Checker& checker, IntrinsicCall& call, const NameRef& callee, const Type* object,
            const Signature& signature, std::vector<Expr*>& arguments, Steps& steps)
        : checker_(checker), sema_(checker.sema), types_(checker.types), callee_(callee), loc_(callee.loc),
          object_(object), signature_(signature), arguments_(arguments), steps_(steps), match_(call) {}

protected:
    Expr* argument(size_t index) const { return arguments_[index]; }
    // An argument that can be used any number of times.
    Expr* shared(size_t index) { return arguments_[index] = steps_.value(arguments_[index]); }
    Expr* instruction(const Type* result, std::initializer_list<Expr*> operands);
    Expr* call(std::string_view intrinsic, std::initializer_list<Expr*> operands);
    Expr* binary(Op op, Expr* left, Expr* right) { return sema_.makeBinary(loc_, op, left, right); }
    Expr* part(Expr* whole, uint32_t index) { return partOf(checker_, loc_, whole, index); }
    Expr* as(Scalar scalar, Expr* value) { return sema_.makeConvert(loc_, value, scalar); }
    Expr* filled(const Type* type, double value) { return sema_.makeFilled(loc_, type, value); }
    Expr* unsignedValue(int64_t value) { return sema_.makeUint(loc_, value); }
    Expr* assemble(const Type* type, Arguments scalars) { return sema_.makeFromScalars(loc_, type, scalars); }
    Expr* component(Expr* primitive, uint32_t index);
    void assign(Expr* target, Expr* value) {
        steps_.add(storeTo(checker_, loc_, target, convert(checker_, value, target->type)));
    }
    Expr* done() { return sema_.makeSequence(loc_, {}); }
    // A primitive whose component i is compute(i).
    template <class Compute>
    Expr* perComponent(const Type* type, Compute compute) {
        std::vector<Expr*> scalars;
        for (uint32_t i = 0; i < type->components(); ++i)
            scalars.push_back(compute(i));
        return assemble(type, scalars);
    }

    // For arguments that the row takes as 'any', and that turn out not to fit.
    Expr* reportMismatch() { return match_.reportMismatch(); }
    Expr* refuseType(const Type* type);
    // An error if an entry point reaches the call. Headers that Direct3D shares are full of unused ones.
    Expr* refuseIfReached(std::string_view what);
    // Whether values of the type can be in memory that the application sees.
    bool checkStorable(const Type* type);

    Checker& checker_;
    Sema& sema_;
    TypeTable& types_;
    const NameRef& callee_;
    SourceLoc loc_;
    const Type* object_; // Of a method, which has it as its first argument.
    const Signature& signature_;
    std::vector<Expr*>& arguments_;
    Steps& steps_;

private:
    IntrinsicCall& match_;
};

// Each gives null if the row's lowering is not one of its file's, except for the last.
Expr* lowerArithmetic(const Lowerer& call);
Expr* lowerBits(const Lowerer& call);
Expr* lowerTexture(const Lowerer& call);
Expr* lowerBuffer(const Lowerer& call);
Expr* lowerStageOperation(const Lowerer& call);

} // namespace shale::core::hlsl
