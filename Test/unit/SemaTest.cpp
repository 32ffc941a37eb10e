// Folding, specializability, scopes and limits in the layer that both languages share.
#include "glslang/Sema/Sema.h"
#include "glslang/AST/Verify.h"

#include "glslang/Sema/Scopes.h"
#include "glslang/Support/Limits.h"

#include "glslang/Sema/Suggestion.h"
#include <gtest/gtest.h>

namespace shale::core {
namespace {

class SemaTest : public testing::Test {
protected:
    int64_t folded(Op op, Scalar scalar, int64_t left, int64_t right) {
        return sema
            .makeBinary({}, op, sema.makeInteger({}, scalar, left), sema.makeInteger({}, scalar, right))
            ->constant->asInteger();
    }

    Expr* variable(Storage storage, Expr* initializer = nullptr) {
        Variable* made =
            context.newVariable(nullptr, context.types.scalar(Scalar::Int), {}, {.storage = storage});
        made->initializer = initializer;
        return sema.makeVariable({}, made);
    }

    Context context;
    Sema sema{context};
};

TEST_F(SemaTest, IntegersFoldInTheirOwnWidth) {
    EXPECT_EQ(folded(Op::Add, Scalar::Int8, 127, 1), -128);
    EXPECT_EQ(folded(Op::Multiply, Scalar::Uint16, 256, 257), 256);
    EXPECT_EQ(folded(Op::ShiftRight, Scalar::Int, -8, 1), -4);
    EXPECT_EQ(folded(Op::ShiftRight, Scalar::Uint, -8, 1), 0x7FFFFFFC);
    EXPECT_EQ(folded(Op::Divide, Scalar::Int64, INT64_MIN, -1), INT64_MIN);
    EXPECT_EQ(folded(Op::Divide, Scalar::Int, 1, 0), INT32_MAX);
    EXPECT_EQ(folded(Op::Modulo, Scalar::Int, -7, 3), 2);
    EXPECT_EQ(folded(Op::Remainder, Scalar::Int, -7, 3), -1);
}

TEST_F(SemaTest, FloatsFoldInTheirOwnWidthAndCompareByValue) {
    const Type* half = context.types.scalar(Scalar::Half);
    EXPECT_EQ(sema.makeBinary({}, Op::Add, sema.makeFilled({}, half, 2048), sema.makeFilled({}, half, 1))
                  ->constant->asDouble(),
              2048);
    EXPECT_TRUE(
        sema.makeBinary({}, Op::AllEqual, sema.makeFilled({}, half, 0.0), sema.makeFilled({}, half, -0.0))
            ->constant->asBool());
}

TEST_F(SemaTest, TheVerifierRefusesOperandsThatDoNotSuit) {
    const auto variable = [&](Scalar scalar) {
        return sema.makeVariable({}, context.newVariable(nullptr, context.types.scalar(scalar), {}));
    };
    Expr* sum = sema.makeBinary({}, Op::Add, variable(Scalar::Float), variable(Scalar::Float));
    Expr* store = sema.makeAssign({}, variable(Scalar::Float), sum);
    Module module;
    module.initializers.append(sema.makeExpressionStmt(store));
    EXPECT_TRUE(isWellFormed(module));
    sum->op = Op::ShiftLeft;
    EXPECT_FALSE(isWellFormed(module));
    sum->op = Op::Add;
    module.initializers.append(sema.makeExpressionStmt(store));
    EXPECT_FALSE(isWellFormed(module));
}

TEST_F(SemaTest, ConstantsWithTheSameBitsAreTheSame) {
    ConstantTable& constants = context.constants;
    const auto number = [&](double value) {
        return constants.filled(context.types.scalar(Scalar::Float), value);
    };
    EXPECT_EQ(number(1.5), sema.makeFloatLiteral({}, 1.5F, 1.5)->constant);
    EXPECT_NE(number(0.0), number(-0.0));
    EXPECT_NE(number(0.0), constants.scalar(Scalar::Int, 0));

    const Type* pair = context.types.array(context.types.scalar(Scalar::Float), 2);
    const auto array = [&](double last) {
        return constants.composite(pair, std::array{number(1), number(last)});
    };
    EXPECT_EQ(array(2), array(2));
    EXPECT_NE(array(2), array(3));
}

TEST_F(SemaTest, ProductsTakeColumnsOnTheRightAndRowsOnTheLeft) {
    std::vector<Expr*> numbers;
    for (int i = 1; i <= 6; ++i)
        numbers.push_back(sema.makeInt({}, i));
    Expr* matrix = sema.makeFromScalars({}, context.types.matrix(Scalar::Float, 3, 2), numbers);
    const auto ones = [this](uint32_t size) {
        return sema.makeFilled({}, context.types.vector(Scalar::Float, size), 1);
    };
    EXPECT_EQ(sema.makeBinary({}, Op::Product, matrix, ones(3))->constant->asDouble(1), 2 + 4 + 6);
    EXPECT_EQ(sema.makeBinary({}, Op::Product, ones(2), matrix)->constant->asDouble(2), 5 + 6);
}

TEST_F(SemaTest, OnlyWhatSpirvCanSpecializeStaysSpecializable) {
    Expr* size = variable(Storage::SpecConstant, sema.makeInt({}, 4));
    EXPECT_TRUE(sema.makeBinary({}, Op::Add, size, sema.makeInt({}, 1))->isConstantOrSpecializable());
    EXPECT_FALSE(sema.makeConvert({}, size, Scalar::Float)->isConstantOrSpecializable());
    EXPECT_FALSE(sema.makeBinary({}, Op::Add, size, variable(Storage::Local))->isConstantOrSpecializable());
}

TEST_F(SemaTest, ALongChainOfConstantsHasADefaultValue) {
    Expr* last = variable(Storage::SpecConstant, sema.makeInt({}, 0));
    for (int i = 0; i < 100000; ++i)
        last = variable(Storage::Const, sema.makeBinary({}, Op::Add, last, sema.makeInt({}, 1)));
    EXPECT_EQ(sema.defaultValue(last)->asInteger(), 100000);
}

TEST_F(SemaTest, ChainsAreFlatButNestingIsBounded) {
    Expr* sum = variable(Storage::Local);
    for (int i = 0; i < 100000; ++i)
        sum = sema.makeBinary({}, Op::Add, sum, sema.makeInt({}, 1));
    EXPECT_FALSE(context.diagnostics.hasErrors());
    for (uint32_t i = 0; i < 2 * limits::TreeNesting; ++i)
        sum = sema.makeUnary({}, Op::Negate, sum);
    ASSERT_EQ(context.diagnostics.errorCount(), 1U);
    EXPECT_EQ(context.diagnostics.all()[0].id, "expression-too-deep");
}

TEST_F(SemaTest, ScopesHideAndRestore) {
    Scopes scopes(context.arena);
    Name* name = context.names.intern("x");
    scopes.push();
    const Symbol* local = scopes.declare(name, Symbol::Kind::Variable, {});
    const Symbol* global = scopes.declareOuter(Scopes::GlobalDepth, name, Symbol::Kind::Variable, {});
    EXPECT_EQ(name->symbol, local);
    EXPECT_EQ(scopes.findInCurrent(name), local);
    scopes.pop();
    EXPECT_EQ(name->symbol, global);
}

TEST_F(SemaTest, SuggestsOnlyCloseNames) {
    Suggestion close("postiion");
    Suggestion far("velocity");
    for (const char* spelling : {"portion", "position", "postiion"}) {
        close.offer(spelling);
        far.offer(spelling);
    }
    EXPECT_EQ(close.closest(), "position");
    EXPECT_EQ(far.closest(), "");
}

} // namespace
} // namespace shale::core
