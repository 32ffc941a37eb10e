// Walks the tree once and writes its SPIR-V. One class, with a source file for each kind of construct.
#pragma once

#include "SPIRV/GlslangToSpv/Emit.h"
#include "SPIRV/GlslangToSpv/HeapLayout.h"
#include "SPIRV/GlslangToSpv/Place.h"
#include "glslang/AST/Context.h"
#include "glslang/AST/Instruction.h"
#include "glslang/Support/ScopedValue.h"

#include <memory>

namespace shale::core::spirv {

class DebugInfoWriter;

// Whether a type has a handle in it that Vulkan allows only in a global of its own.
bool holdsResource(const Type* type);
bool isInHeap(const Variable& variable);

// How one argument reaches a function.
struct ParameterBinding {
    enum class Mode : uint8_t {
        Omitted, // Nothing that matters depends on it.
        Value,
        Copy,  // A pointer to a variable of the caller's, which is copied back.
        Place, // The caller's own place. Its base, unless global, and its variable indices are passed.
    };
    Mode mode = Mode::Value;
    Place place;
};

// A function as it is emitted. SPIR-V cannot pass most resources, so there is one for each way of binding
// them.
struct FunctionInstance {
    const Function* function = nullptr;
    Id id = 0;
    Stage stage = Stage::Vertex;
    std::span<const ParameterBinding> bindings;
    std::span<const uint32_t> key;
    ArenaVector<Id> globals;
    ArenaVector<FunctionInstance*> callees;
    uint32_t visitedBy = 0; // The last entry point that collected its globals.
};

class Walker final : ConstantSource {
public:
    Walker(Context& context, const Module& module, const Options& options);
    Walker(const Walker&) = delete;
    Walker& operator=(const Walker&) = delete;
    ~Walker();

    EmittedModule run(std::span<const std::string> processes);

private:
    // ---- EmitModule.cpp
    void writeEntryPoint(const EntryPoint& entry, FunctionInstance& instance, uint32_t number);
    std::vector<Id> interfaceOf(FunctionInstance& instance, uint32_t number);
    void writeExecutionMode(const EntryPoint& entry, const ExecutionMode& mode, Id function);
    void writeImpliedModes(const EntryPoint& entry, Id function, std::span<const Id> interface);
    void writeLocalSize(const ExecutionMode& mode, Id function);
    std::vector<Id> workgroupSizes(const ExecutionMode& mode);
    void declareWorkgroupSize(const ExecutionMode& mode);
    void emitUncalledFunctions();
    void locate(SourceLoc loc);
    void reportInexpressible(std::string_view what);
    void holdResource();

    // ---- EmitVariables.cpp
    struct Global {
        Id id = 0;
        spv::StorageClass storage{};
        const Variable* variable = nullptr; // Null for a table of constants.
        const FunctionInstance* lastUser = nullptr;
        uint32_t listedBy = 0;
    };
    Place placeOfVariable(Variable& variable);
    const Place& declareGlobal(Variable& variable);
    Place viewOf(Place buffer, const Type* type);
    Id addGlobal(spv::StorageClass storage, Id pointee, Id initializer, const Variable* variable);
    void useGlobal(Id id);
    spv::StorageClass storageClassOf(const Variable& variable) const;
    Form formOf(const Variable& variable) const;
    void decorateGlobal(const Variable& variable, const Place& place);
    void decorateTransformFeedback(const Variable& variable, Id id);
    void decorateResource(const Variable& variable, const Place& place);
    void decorateAliasing(Id id, const Type* type, QualifierSet flags, bool isPointerToIt);
    void declareLocal(const Expr& declaration);
    Place newLocal(const Variable& variable);
    Place newTemporary(const Type* type);
    void bindLocal(const Variable& variable, const Place& place);
    bool needsMemory(const Variable& variable) const;
    Id constantOf(Expr* expr) override;
    Id declareSpecConstant(const Variable& variable);
    Id rememberedSpecConstant(const void* key) const;

    // ---- EmitPlaces.cpp
    Place place(Expr* expr);
    Place placeOfNode(Expr* expr);
    Place part(Place base, uint32_t index) {
        narrowToPart(base, index);
        return base;
    }
    Place element(Place base, Id index) {
        narrowToElement(base, index);
        return base;
    }
    Place selected(const Expr& node);
    // These work in place: a Place is large, and copying one that has just been changed stalls.
    void narrowToPart(Place& base, uint32_t index);
    void narrowToElement(Place& base, Id index);
    void narrowByIndex(Place& base, Expr* index);
    void narrowBySwizzle(Place& base, Swizzle swizzle);
    Place dereference(Expr* handle);
    Place spill(const Place& value);
    void addStep(Place& place, Id index);
    void requireDynamicIndexing(const Type* resource);
    void requireNonUniformIndexing(const Place& array);
    Id pointerTo(const Place& place);
    WordList stepsOf(const Place& place) const;
    Id arrayLength(const Expr& node);

    // ---- EmitDescriptorArrays.cpp
    bool hasNestedDescriptors(const Variable& variable) const;
    const Type* flattened(const Type* array);
    WordList flattenedSteps(const Place& place);

    // ---- EmitHeaps.cpp
    Id untypedPointer(spv::StorageClass storage);
    Id heapVariable(spv::BuiltIn which);
    Place placeInHeap(const Variable& variable);
    Place heapMember(Place base, uint32_t index);
    Place heapElement(Place base, Id index);
    Id pointerIntoHeap(const Place& place);
    Id loadFromHeap(const Place& place);

    // ---- EmitMemory.cpp
    Id load(const Place& place);
    Id loadWhole(const Place& place);
    void store(const Place& place, Id value);
    void storeWhole(const Place& place, Id value);
    void storeSwizzled(const Place& place, Id value);
    Place copyOfTexel(const Place& place);
    bool needsCopyLoop(const Place& place);
    void copyByParts(const Place& target, const Place& source);
    Id changeForm(Id value, const Type* type, Form from, Form to);
    std::vector<uint32_t> memoryOperands(const Place& place, bool writes);
    Id scopeOf(QualifierSet memory);
    Id scope(spv::Scope scope);

    // ---- EmitExpressions.cpp
    bool isDead(const Expr* expr) const { return module_.dropsDeadCode && !expr->flags.has(ExprFlag::Live); }
    Id value(Expr* expr);
    Id evaluate(Expr* expr);
    void discardValue(Expr* expr);
    WordList values(std::span<Expr* const> exprs);
    Expr* runSteps(const Expr& sequence);
    Id read(Expr* expr);
    Id unaryNode(const Expr& node);
    Id binaryChain(Expr* expr);
    Id shortCircuit(const Expr& node, Id left);
    Id conditional(const Expr& node);
    Id assign(const Expr& node);
    Id assignedValue(const Place& target, Expr* source);
    Id construct(const Expr& node);
    void beginOperation(const Expr& node);

    // ---- EmitOperators.cpp
    struct Operand {
        Id id;
        const Type* type;
    };
    Id compute(spv::Op opcode, const Type* type, Words operands, const Words& more = {});
    Id extract(Id whole, const Type* type, uint32_t index);
    Operand extract(Operand whole, uint32_t index) {
        return {extract(whole.id, whole.type, index), whole.type->part(index)};
    }
    Id compose(const Type* type, Words parts);
    std::vector<Id> scalarsOf(Operand whole);
    Id composeScalars(const Type* type, Words scalars);
    Id splat(Id scalar, const Type* type);
    Id shuffle(Operand vector, Swizzle swizzle);
    template <class Compute>
    Id perColumn(const Type* type, Compute column) {
        std::array<Id, 4> columns{};
        for (uint32_t i = 0; i < type->columns; ++i)
            columns[i] = column(i);
        return compose(type, Words(columns.data(), type->columns));
    }
    Id unary(Op op, const Type* type, Operand operand);
    Id binary(Op op, const Type* type, Operand left, Operand right);
    Id componentWise(Op op, const Type* type, Operand left, Operand right);
    Id product(const Type* type, Operand left, Operand right);
    Id compareWhole(bool wantsEqual, Operand left, Operand right);
    Id reduce(bool wantsAll, Operand bools);
    Id select(const Type* type, Operand condition, Id ifTrue, Id ifFalse);

    // ---- EmitConversions.cpp
    Id convert(Operand operand, const Type* to);
    Id convertNumbers(Operand operand, const Type* to);
    Id convertIntegers(Operand operand, const Type* to);
    Id convertAddress(Operand operand, const Type* to);
    Id convertCooperative(Operand operand, const Type* to);
    Id changeUse(Operand operand, const Type* to);
    Id transposeCooperative(const Expr& node);
    bool isStorageOnly(Scalar scalar) const;

    // ---- EmitTextures.cpp
    struct ImageOperands;
    Id samplerOf(const Expr& combination);
    Id combine(Id image, Id sampler);
    Id texture(const Expr& node);
    const TexelAddress* addressOf(const Expr& node);
    Id imageOf(const Place& place);
    void normalizeCoordinates(TexelAddress& address);
    Id sample(const TexelAddress& address);
    Id gatherEachOffset(const TexelAddress& address);
    Id query(const TexelAddress& address);
    Id readTexel(const TexelAddress& address);
    void writeTexel(const TexelAddress& address, Id texel);
    Id texelPointer(const TexelAddress& address);
    ImageOperands imageOperands(const TexelAddress& address);
    void addTexelMemoryOperands(ImageOperands& operands, const Place& image, bool writes);
    Id access(const TexelAddress& address, spv::Op opcode, spv::Op sparseOpcode, const Type* raw,
              Words operands, const ImageOperands& optional);
    Id texelAs(const Type* type, Operand raw);
    bool hasFormat(Id image) const;
    bool hasDerivatives() const;

    // ---- EmitInstructions.cpp
    struct Argument {
        const Expr* node = nullptr;
        Id id = 0;
        Place place;
        bool isCopied = false;
    };
    Id instruction(const Expr& node);
    using ArgumentList = SmallVector<Argument, 3>;
    ArgumentList instructionArguments(const Expr& node);
    WordList instructionOperands(const Instruction& instruction, std::span<const Argument> arguments);
    void appendOperand(WordList& words, const Instruction& instruction, InstructionOperand operand,
                       std::span<const Argument> arguments);
    Id issue(const Instruction& instruction, uint32_t opcode, const Type* type,
             std::span<const Argument> arguments);
    Id issuePair(const Instruction& instruction, uint32_t opcode, const Type* type,
                 std::span<const Argument> arguments);
    Id issueOnOddShape(const Instruction& instruction, uint32_t opcode, const Type* type,
                       std::span<const Argument> arguments);
    Id write(InstructionSet set, uint32_t opcode, Id type, Words operands);
    void prepareSynchronization(spv::Op opcode, std::span<uint32_t> operands,
                                std::span<const Argument> arguments);
    void requireAtomic(spv::Op opcode, const Type* type);
    Id abort(const Expr& node);
    Id intrinsicCall(const Expr& node);

    // ---- EmitBitFields.cpp
    Id countOrReverseBits(spv::Op opcode, const Type* type, Operand base);
    Id accessBitField(spv::Op opcode, const Type* type, std::span<const Argument> arguments);

    // ---- EmitFunctions.cpp
    Id call(const Expr& node);
    ParameterBinding::Mode modeOf(const Variable& parameter) const;
    ParameterBinding bindArgument(const Variable& parameter, Expr* argument, WordList& passed);
    FunctionInstance& instanceOf(Function& function, std::span<const ParameterBinding> bindings);
    FunctionInstance* generalInstanceOf(Function& function);
    Id functionId(Function& function);
    void emitPendingFunctions();
    void emitFunction(FunctionInstance& instance);
    std::vector<Id> parameterTypesOf(const FunctionInstance& instance);
    void bindParameter(const Variable& parameter, const ParameterBinding& binding, std::span<const Id>& ids,
                       uint32_t number);
    void decorateLinkage(const FunctionInstance& instance);
    const Type* resultTypeOf(const Function& function);

    // ---- EmitStatements.cpp
    void statements(const Stmt* first);
    void statement(const Stmt* node);
    void showDeadDeclarations(const Stmt& node);
    void block(const BlockStmt& node);
    void branch(const IfStmt& node);
    void loop(const LoopStmt& node);
    void choose(const SwitchStmt& node);
    void jump(const Stmt& node);
    void leave(const ReturnStmt& node);
    void enterConstruct();
    void resumeAt(Id merge);

    Context& context_;
    const Module& module_;
    const Options& options_;
    Arena arena_;
    Requirements requirements_;
    Builder builder_;
    Services services_;
    TypeEmitter types_;
    HeapLayout heapLayout_{builder_, types_};
    std::array<Id, 2> heaps_{};
    std::array<Id, word(InstructionSet::AmdGcnShader) + 1> instructionSets_{};
    std::unique_ptr<DebugInfoWriter> debug_;
    SourceLoc needsLegalizationAt_;

    std::vector<const Place*> places_; // By variable id.
    std::vector<uint32_t> boundLocals_;
    std::vector<Global> globals_; // In order of id.
    struct Remembered {
        const void* key;
        Id id;
    };
    InternTable<const Remembered*> specConstants_; // By node or variable.
    std::vector<Id> constantTables_;               // By the constant's id.
    struct View {
        Id buffer;
        Id type;
        Id variable;
    };
    std::vector<View> views_;
    bool hasWorkgroupSizeConstant_ = false;

    std::vector<FunctionInstance*> instances_; // In order of emission.
    size_t emittedInstances_ = 0;
    InternTable<FunctionInstance*> instanceIndex_;
    std::vector<bool> isInstantiated_; // By function id.
    FunctionInstance* current_ = nullptr;

    Id breakTarget_ = 0;
    Id continueTarget_ = 0;
    uint32_t constructDepth_ = 0;
    std::vector<const Expr*> chain_; // The left spines that binaryChain is working through.
    bool isPrecise_ = false;         // Of the operation that is being written.
    Precision precision_ = Precision::None;
};

} // namespace shale::core::spirv
