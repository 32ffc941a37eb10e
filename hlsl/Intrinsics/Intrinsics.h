// A call of an intrinsic function or of a built-in type's method: finds its row in the tables, and builds the
// nodes of the rows that are more than one instruction.
#pragma once

#include "glslang/AST/Layout.h"
#include "glslang/Builtins/Overloads.h"
#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

// Whether '<' after this name starts template arguments.
bool isIntrinsicTemplate(Name* name);

// One core instruction that must not be dropped, with the arguments as its operands.
Expr* makeEffect(Sema& sema, SourceLoc loc, spv::Op opcode, Arguments arguments,
                 spv::Capability capability = spv::Capability::Absent);

class IntrinsicCall final : private PatternResolver {
public:
    IntrinsicCall(Checker& checker, const NameRef& callee, Arguments arguments);
    IntrinsicCall(Checker& checker, const NameRef& method, Expr* object, Arguments arguments);

    // Chooses the best row and gives its cost, or NoConversion.
    Cost resolve();
    Expr* make();
    Expr* reportMismatch();

private:
    // ---- Intrinsics.cpp
    const Type* resolvePattern(uint8_t pattern, size_t position, std::span<Expr* const> arguments) override;
    void selectObject(bool isSelected);
    Cost costOf(const Signature& signature) const;
    Cost costOf(const Signature& signature, size_t index) const;
    std::vector<Signature> listCandidates();
    void explainMismatch();
    void explainArgumentCount();
    void evaluateNow(size_t index);
    bool prepareArguments();
    Expr* lower();

    // Shorthands for lowerings.
    Expr* argument(size_t index) const { return arguments_[index]; }
    // An argument that can be used any number of times.
    Expr* shared(size_t index) { return arguments_[index] = steps_.value(arguments_[index]); }
    Expr* instruction(const Type* result, std::initializer_list<Expr*> operands);
    Expr* call(std::string_view intrinsic, std::initializer_list<Expr*> operands);
    Expr* binary(Op op, Expr* left, Expr* right) { return sema_.makeBinary(loc_, op, left, right); }
    Expr* part(Expr* whole, uint32_t index) { return checker_.makePart(loc_, whole, index); }
    Expr* as(Scalar scalar, Expr* value) { return sema_.makeConvert(loc_, value, scalar); }
    Expr* filled(const Type* type, double value) { return sema_.makeFilled(loc_, type, value); }
    Expr* unsignedValue(int64_t value) { return sema_.makeUint(loc_, value); }
    Expr* assemble(const Type* type, Arguments scalars) { return sema_.makeFromScalars(loc_, type, scalars); }
    Expr* component(Expr* primitive, uint32_t index);
    void assign(Expr* target, Expr* value) {
        steps_.add(checker_.store(loc_, target, checker_.convert(value, target->type)));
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

    // ---- Arithmetic.cpp
    // Null if the row's lowering is not one of this file's. Likewise for the next three files.
    Expr* lowerArithmetic();
    Expr* lowerMultiply();
    Expr* lowerReduce();
    Expr* lowerFrexp();
    Expr* lowerIsNormal();
    Expr* lowerLighting();
    Expr* lowerColorToBytes();
    Expr* transposed(Expr* matrix);

    // ---- Bits.cpp
    Expr* lowerBits();
    Expr* lowerOtherWidth();
    Expr* lowerMaskedDifferences();
    Expr* lowerPack();
    Expr* lowerAddPairs();
    Expr* unpackBytes(Expr* word, Scalar scalar);

    // ---- Textures.cpp
    Expr* lowerTexture();
    TextureAccess collectOperands(Op op);
    Expr* lowerGather();
    Expr* lowerLoad();
    Expr* lowerTextureDimensions();
    Expr* lowerSamplePosition();
    Expr* lowerCombinedSample();

    // ---- Buffers.cpp
    class Words;
    Expr* lowerBuffer();
    Expr* lowerCount();
    Expr* lowerBufferDimensions();
    Expr* lowerAtomic();
    Expr* atomic(Scalar scalar, const std::vector<Expr*>& operands);
    bool checkAtomicTarget(Expr* target);
    Expr* atomicTarget(const Type* type);
    Expr* integerAt(Expr* buffer, Expr* address, Scalar scalar);
    Expr* byteAddressOf(Expr* access, LayoutRules& rules, Expr*& buffer);
    Expr* lowerPointerCast();
    Expr* rawPlace(const Type* type, size_t alignmentIndex);
    bool checkStorable(const Type* type);
    Expr* refuseStatus();
    Expr* refuseType(const Type* type);

    // ---- Stages.cpp
    Expr* lowerStageOperation();
    Expr* lowerBuiltInInput();
    Expr* lowerTraceRay();
    Expr* lowerEmitVertex();
    Expr* lowerDispatchMesh();
    Expr* lowerQuadLane();
    Expr* lowerBarrier();
    Expr* lowerAttribute();
    Expr* callWithPayload(Storage storage, std::vector<Expr*> operands, Expr* payload);
    Expr* jumpIf(StmtKind kind, Expr* condition);
    Expr* withPointerArgument(const std::vector<Expr*>& operands);
    Function* addFunction(std::span<const Type* const> parameters);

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
