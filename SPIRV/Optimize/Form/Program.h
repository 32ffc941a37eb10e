// The SSA form: a module as SPIR-V's own instructions, in arrays that are indexed by id.
//
// Every instruction has an id, also those that have no result. The instructions of a block form a ring
// through its label. Replacing a value costs nothing at the time: it leaves a forwarding address, which
// operands follow when they are next read. So
//
//     %3 = OpLoad %x           after replace(%3, %1):    %3 = Replaced by %1
//     %4 = OpFAdd %3 %2                                  operand(%4, 0) gives %1, and remembers it
//
// The form differs from the words in a few ways, which `lift` and `lower` see to:
// - names and decorations hang on their targets, and lines and debug scopes on each instruction;
// - local variables are listed by their function, and have no initializers;
// - the cases of a switch are constants rather than literals;
// - a merge block or continue target that nothing reaches is a lone OpUnreachable, and no phi names it.
#pragma once

#include "SPIRV/Module/Grammar.h"
#include "glslang/Support/Arena.h"
#include "glslang/Support/Flags.h"
#include "glslang/Support/InternTable.h"
#include "glslang/Support/Source.h"

#include <deque>

namespace shale::core::ssa {

using spirv::Id;
using spirv::imageOperandsAt;
using spirv::LiteralMask;
using spirv::word;
using spirv::WordList;
using spirv::Words;
using spv::Op;

enum class Trait : uint8_t {
    // The decorations that follow a value about.
    Relaxed,
    NonUniform,
    Exact, // NoContraction.

    Decorated,   // It has some other decoration, which a rewrite might not honour.
    Block,       // Of a struct, or an array of them.
    BufferBlock, // The same.
    // Of a variable, or a type with such a member: it may change between two reads.
    Volatile,
    ReadOnly,      // Of a variable: it never changes.
    HoldsResource, // Of a type: it is or has an image, a sampler, a buffer or the like.
    HoldsQuery,    // Of a type: it is or has a ray query, which can only be used where it lies.
    // Of a type whose scalars the module may load, store and convert, and not compute with or spell.
    StorageOnly,

    // For one pass at a time, which clears them again.
    Marked,
    Reached,
    Declared,
};
using Traits = Flags<Trait, uint16_t>;
inline constexpr Traits ValueDecorations{Trait::Relaxed, Trait::NonUniform, Trait::Exact};

struct Inst {
    // Beside SPIR-V's: Inline, whose first operand is the user's opcode; Replaced, whose `type` is its
    // replacement; DebugDeclare and DebugValue, without their set and number; and the refusals of Notes.h.
    Op op = Op::Nop;
    uint16_t count = 0;
    Id id = 0;
    uint32_t* operands = nullptr; // After the result id.
    Id type = 0;
    LiteralMask literals;
    Traits traits;
    Id previous = 0;
    Id next = 0;
    Id block = 0;       // Its label, or 0 outside functions. A label has its index in Function::blocks here.
    Id annotations = 0; // A list through `next`, without their target. Copies share it.
    SourceLoc loc;
    uint32_t origin = 0; // An index into Program::origins.

    bool is(Op other) const { return op == other; }
    bool has(Trait trait) const { return traits.has(trait); }
    std::span<uint32_t> words() const { return {operands, count}; }
};
static_assert(sizeof(Inst) <= 48);

// Where a debugger takes an instruction to be.
struct Origin {
    Id line = 0; // An OpLine or DebugLine, which is in no block.
    Id scope = 0;
    Id inlinedAt = 0;
};

inline constexpr uint32_t NoBlock = UINT32_MAX;

// A block's place in the control flow. Blocks are named by their index in Function::blocks.
struct Block {
    Inst* label = nullptr;
    std::span<uint32_t> predecessors; // Each once, in order.
    std::span<uint32_t> successors;
    uint32_t merge = NoBlock; // These two are set in a header.
    uint32_t continueTarget = NoBlock;
    uint32_t header = NoBlock;    // The header that names this block as one of the two.
    uint32_t construct = NoBlock; // The innermost header around it, not itself.
    uint32_t loop = NoBlock;      // The header of the innermost loop, which may be itself.
    uint32_t depth = 0;           // Of constructs.
    bool isReachable = false;
    bool isInContinue = false; // Of any loop around it.

    bool isHeader() const { return merge != NoBlock; }
    bool isLoopHeader() const { return continueTarget != NoBlock; }
};

struct Function {
    Inst* definition = nullptr; // The OpFunction.
    Inst* entry = nullptr;      // Null for a function of another module.
    Inst* debugDefinition = nullptr;
    std::vector<Inst*> parameters;
    std::vector<Inst*> variables;
    // In structured order: a construct's blocks lie together from its header to just before its merge block,
    // with the continue construct last. A pass that changes branches ends with analyzeControlFlow.
    std::vector<Block> blocks;
    std::vector<uint32_t> edges; // What the blocks' spans point into.
    bool isEntryPoint = false;
    bool isExported = false;
};

struct EntryPoint {
    spv::ExecutionModel model{};
    Id function = 0;
    Words name;
    std::vector<Id> interface;
};

// A side table for one pass. An id that was never set reads as T{}. One past the bound may move the items.
template <class T>
class IdMap {
public:
    explicit IdMap(size_t bound) : items_(bound), size_(bound) {}

    T& operator[](Id id) {
        if (id >= size_) [[unlikely]]
            growPast(id);
        return items_[id];
    }

private:
    SHALE_NOINLINE void growPast(size_t id) { items_.resize(size_ = id + id / 4 + 1); }

    std::vector<T> items_;
    size_t size_;
};

class Program {
public:
    class BlockRange;

    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    // Instructions never move, so references to them stay good.
    Inst& operator[](Id id) const { return *byId_[id]; }
    Id bound() const { return bound_; }
    void reserveIds(Id bound);

    // ---- Operands
    Inst& resolve(Id id) const {
        Inst* inst = &(*this)[id];
        return inst->is(Op::Replaced) ? follow(*inst) : *inst;
    }
    Inst& operand(const Inst& user, size_t position) const {
        assert(position < user.count && !user.literals.has(position));
        Inst* value = &(*this)[user.operands[position]];
        if (value->is(Op::Replaced)) [[unlikely]] {
            value = &follow(*value);
            user.operands[position] = value->id;
        }
        return *value;
    }
    Inst& typeOf(const Inst& value) const { return (*this)[value.type]; }
    // Calls visit(operand, position) for each operand that is an id.
    template <class Visit>
    void forEachOperand(const Inst& user, Visit&& visit) const {
        int literals = user.literals.extended();
        for (size_t i = 0, count = user.count; i < count && literals != -1; ++i, literals >>= 1)
            if ((literals & 1) == 0)
                visit(operand(user, i), i);
    }

    // ---- Making instructions
    // In no block. One that is allocated has nothing but its id.
    Inst& allocate() {
        if (bound_ == byId_.size()) [[unlikely]]
            addBatch();
        return *byId_[bound_++];
    }
    Inst& make(Op op, Id type, Words operands = {});
    Inst& clone(const Inst& original);
    // In front of `position`, whose place in the source it shares. In front of a label is at its block's end.
    Inst& emit(Inst& position, Op op, Id type, Words operands = {});
    // The same value, computed in another way.
    void rewrite(Inst& inst, Op op, Words operands);
    // The one type or constant of this form.
    Inst& declare(Op op, Id type, Words operands = {});
    Inst& addGlobal(Op op, Id type, Words operands);
    // Leaves the module only these, which are among its globals.
    void keepGlobals(std::vector<Inst*> kept);
    void annotate(Inst& target, Op op, Words operands);

    // ---- Blocks
    Inst& makeLabel();
    Inst& addVariable(Function& function, const Inst& type);
    void insert(Inst& position, Inst& inst);
    void unlink(Inst& inst) const;
    void remove(Inst& inst) const;
    // Takes `old` out of its block, and has its users use `value`.
    void replace(Inst& old, Inst& value) const;
    // Moves the instructions from `first` to `last` in front of `position`, and leaves their `block` stale.
    void splice(Inst& position, Inst& first, Inst& last) const;
    // The current instruction may be removed or moved. What is put before or just after it is not visited.
    BlockRange instructionsOf(const Inst& label) const;
    template <class Visit>
    void forEachInstruction(const Function& function, Visit&& visit) const;
    Inst& terminatorOf(const Inst& label) const { return (*this)[label.previous]; }
    // The block's OpSelectionMerge or OpLoopMerge, or null.
    Inst* mergeOf(const Inst& label) const {
        Inst& inst = (*this)[terminatorOf(label).previous];
        return inst.is(Op::SelectionMerge) || inst.is(Op::LoopMerge) ? &inst : nullptr;
    }
    // Where to emit code that is to run last in the block.
    Inst& endOf(const Inst& label) const;
    uint32_t blockIndexOf(const Inst& inst) const { return resolve(inst.block).block; }

    // Null unless the instruction is an OpFunction.
    Function* functionOf(const Inst& definition);
    bool hasCapability(spv::Capability capability) const;

    // ---- The module, section by section
    unsigned spirvMinor = 0;
    std::vector<spv::Capability> capabilities;
    std::vector<Inst*> extensions;
    std::vector<Inst*> imports;
    Inst* memoryModel = nullptr;
    std::vector<EntryPoint> entryPoints;
    std::vector<Inst*> executionModes;
    std::vector<Inst*> sources;
    std::vector<Inst*> processes;
    std::vector<Inst*> globals; // Types, constants, variables and debug information, each after its operands.
    std::deque<Function> functions; // One whose `definition` is null has been removed.

    std::vector<Origin> origins{Origin{}};
    Id standardSet = 0; // GLSL.std.450.
    Id debugSet = 0;    // NonSemantic.Shader.DebugInfo.100.
    // An execution mode says how floats round, or what becomes of denormals, zeros and NaNs.
    bool hasFloatControls = false;
    bool hasStorageOnlyTypes = false;

    std::vector<uint32_t> liftedWords; // Which lifted instructions' operands point into.
    Arena arena;

private:
    void addBatch();
    uint32_t* copyOf(Words operands);
    Inst& follow(Inst& replaced) const;
    void setOperands(Inst& inst, Op op, Words operands);

    SmallVector<Inst*> byId_; // Runs ahead of the bound, because instructions are made in batches.
    Id bound_ = 0;
    InternTable<Inst*> declarations_;
    size_t internedGlobals_ = 0;
};

class Program::BlockRange {
public:
    BlockRange(const Program& program, const Inst& label)
        : program_(&program), label_(&label), current_(&program[label.next]), next_(current_->next) {}

    BlockRange begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    Inst& operator*() const { return *current_; }
    void operator++() {
        current_ = &(*program_)[next_];
        next_ = current_->next;
    }
    bool operator==(std::default_sentinel_t) const { return current_ == label_; }

private:
    const Program* program_;
    const Inst* label_;
    Inst* current_;
    Id next_;
};

inline Program::BlockRange Program::instructionsOf(const Inst& label) const {
    return {*this, label};
}

template <class Visit>
void Program::forEachInstruction(const Function& function, Visit&& visit) const {
    for (const Block& block : function.blocks)
        for (Inst& inst : instructionsOf(*block.label))
            visit(inst);
}

} // namespace shale::core::ssa
