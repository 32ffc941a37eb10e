// Writes a SPIR-V module: one buffer of words per section, and no object per instruction.
// It knows SPIR-V and nothing of the tree.
#pragma once

#include "SPIRV/Module/Notes.h"
#include "SPIRV/Module/Requirements.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Diagnostics.h"
#include "glslang/Support/Flags.h"
#include "glslang/Support/InternTable.h"
#include "glslang/Support/Limits.h"

#include <array>

namespace shale::core::spirv {

// In the order of SPIR-V's logical layout.
enum class Section : uint8_t {
    Requirements, // Capabilities and extensions, written last.

    Imports,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    Globals,
    FunctionDeclarations,
    // Each function is a piece of each of these three.
    Headers,
    Locals,
    Code,
};

// Told just before an instruction that follows a new block or a call of Builder::touchPosition.
class PositionListener {
public:
    virtual void writePosition(bool startsBlock) = 0;

protected:
    ~PositionListener() = default;
};

class Builder {
public:
    Builder(Requirements& requirements, Diagnostics& diagnostics, unsigned spirvMinor, bool keepsNames);

    Id newId(Id type = 0) { return newId(type, {}, 0); }
    Id typeOf(Id value) const { return ids_[value].type; }
    bool isConstant(Id id) const { return ids_[id].traits.has(Trait::Constant); }
    bool isSpecConstant(Id id) const { return ids_[id].traits.has(Trait::SpecConstant); }
    // The opcode of a type or constant, and its operands after the result id.
    spv::Op opcodeOf(Id declaration) const;
    uint32_t operandOf(Id declaration, size_t index) const;

    void add(Section section, spv::Op opcode, Words operands, const Words& more = {});
    void addWithText(Section section, spv::Op opcode, Words before, std::string_view text, Words after = {});

    // ---- Declarations. Equal ones share an id, unless `variant` tells them apart.
    Id type(spv::Op opcode, Words operands, uint32_t variant = 0, bool* isNew = nullptr);
    Id constant(spv::Op opcode, Id type, Words operands = {});
    // An OpConstant of one word must be made by this, which has its own table.
    Id wordConstant(Id type, uint32_t value);
    // Always a new one, as for a struct or a specialization constant. `id` may have been reserved.
    Id uniqueDeclaration(spv::Op opcode, Id type, Words operands, Id id = 0);
    Id voidType() { return type(spv::Op::TypeVoid, {}); }
    Id boolType() { return type(spv::Op::TypeBool, {}); }
    Id intType(uint32_t width, bool isSigned) { return type(spv::Op::TypeInt, {width, isSigned ? 1U : 0U}); }
    Id pointerType(spv::StorageClass storage, Id pointee);
    Id uintConstant(uint32_t value);
    Id intConstant(int32_t value);
    Id undefined(Id type) { return constant(spv::Op::Undef, type); }
    Id import(std::string_view instructionSet);
    Id string(std::string_view text);

    void name(Id target, std::string_view text);
    void nameMember(Id structType, uint32_t member, std::string_view text);
    void decorate(Id target, spv::Decoration decoration, Words operands = {});
    void decorateMember(Id structType, uint32_t member, spv::Decoration decoration, Words operands = {});
    // Each is applied once, however often it is asked for.
    void relax(Id value) { decorateOnce(value, Trait::Relaxed, spv::Decoration::RelaxedPrecision); }
    void markNonUniform(Id value) { decorateOnce(value, Trait::NonUniform, spv::Decoration::NonUniform); }
    bool isNonUniform(Id value) const { return ids_[value].traits.has(Trait::NonUniform); }

    // A type with 8- or 16-bit scalars needs their full capability for anything but loads, stores and changes
    // of width. The builder sees to that for instructions and constants; this does it for any other use.
    void useFully(Id type);

    // ---- Functions
    void beginFunction(Id id, Id returnType, Id functionType, uint32_t control);
    Id parameter(Id type);
    void beginBody();
    Id localVariable(Id pointee);
    // The last block has been terminated. A function whose body was not begun is only declared.
    void endFunction();

    Id compute(spv::Op opcode, Id type, Words operands, const Words& more = {});
    // The same operation as a specialization constant.
    Id specConstantOp(spv::Op opcode, Id type, Words operands, Words more = {});
    // A specialization constant if both operands are constant, and otherwise an instruction.
    Id computeEarliest(spv::Op opcode, Id type, Id left, Id right) {
        return isConstant(left) && isConstant(right) ? specConstantOp(opcode, type, {left, right})
                                                     : compute(opcode, type, {left, right});
    }
    void execute(spv::Op opcode, Words operands, Words more = {});

    void beginBlock(Id label);
    // 0 after a terminator. Adding an instruction then opens a block that nothing reaches.
    Id currentBlock() const { return block_; }
    bool isTargeted(Id label) const { return ids_[label].traits.has(Trait::Targeted); }
    void terminate(spv::Op opcode, Words operands = {});
    // Does nothing after a terminator.
    void branch(Id target);
    void branchIf(Id condition, Id ifTrue, Id ifFalse);

    void setPositionListener(PositionListener* listener) { listener_ = listener; }
    void touchPosition() { positionIsStale_ = listener_ != nullptr || takesNotes_; }

    // ---- Notes for the optimizer; see Notes.h.
    void takeNotes() { takesNotes_ = true; }
    bool takesNotes() const { return takesNotes_; }
    // Says that the next instruction of a section is the user's own, with literals at these positions.
    void announceInline(Section section, spv::Op opcode, const std::vector<bool>& isLiteral, bool hasValue);

    std::vector<uint32_t> assemble(spv::AddressingModel addressing, spv::MemoryModel memory);
    SHALE_COLD void reportLimit(std::string_view what, uint32_t limit);

private:
    enum class Trait : uint8_t { Constant, SpecConstant, Relaxed, NonUniform, Targeted, Int8, Int16, Half };
    using Traits = Flags<Trait, uint8_t>;
    static constexpr Traits SmallScalars{Trait::Int8, Trait::Int16, Trait::Half};

    // There is one for every value, so it is small.
    struct IdInfo {
        Id type : 24 = 0;
        Traits traits;
        uint32_t position = 0; // Of a declaration, in the Globals section, counted from 1.
    };
    struct Shared {
        Id id = 0;
        uint32_t variant = 0; // For a text, where its instruction starts in its section.
        bool operator==(const Shared&) const = default;
    };
    struct RecentPointerType {
        spv::StorageClass storage{};
        Id pointee = 0;
        Id id = 0;
    };
    using WordBuffer = SmallVector<uint32_t>;
    // Where a function ends in the sections Headers, Locals and Code.
    using FunctionEnd = std::array<size_t, 3>;

    Id newId(Id type, Traits traits, uint32_t position) {
        const auto id = static_cast<Id>(ids_.size());
        if (id == limits::IdBound) [[unlikely]]
            reportLimit("ids", limits::IdBound);
        ids_.push({type, traits, position});
        return id;
    }
    WordBuffer& wordsOf(Section section) { return sections_[static_cast<size_t>(section)]; }
    const WordBuffer& wordsOf(Section section) const { return sections_[static_cast<size_t>(section)]; }
    uint32_t* beginInstruction(Section section, spv::Op opcode, size_t operandWords);
    Id intern(spv::Op opcode, Id type, Words operands, uint32_t variant, bool* isNew);
    Id internText(Section section, spv::Op opcode, std::string_view text);
    Traits smallScalarsOf(spv::Op opcode, Words operands) const;
    void noteSmallScalarUse(spv::Op opcode, Id type, Words operands);
    void decorateOnce(Id value, Trait trait, spv::Decoration decoration);
    void prepareInstruction(spv::Op opcode);
    void settleSmallScalars();

    Requirements& requirements_;
    Diagnostics& diagnostics_;
    unsigned spirvMinor_;
    bool keepsNames_;
    std::array<WordBuffer, static_cast<size_t>(Section::Code) + 1> sections_;
    std::vector<FunctionEnd> functionEnds_;
    SmallVector<IdInfo> ids_;
    InternTable<Shared> declarations_;
    InternTable<Id> wordConstants_;
    InternTable<Shared> texts_;
    // Shortcuts past those tables, for what nearly every access chain needs. Each saves up to 6 or 8% of the
    // instructions that a large shader full of buffer accesses takes.
    std::array<Id, 2> wordTypes_{}; // uint and int.

    std::array<RecentPointerType, 16> pointerTypes_;
    Traits declaredSmallScalars_;
    Id block_ = 0;
    uint32_t localCount_ = 0;
    PositionListener* listener_ = nullptr;
    bool takesNotes_ = false;
    bool positionIsStale_ = false;
    bool blockIsFresh_ = false;
    bool passedLimit_ = false;
};

} // namespace shale::core::spirv
