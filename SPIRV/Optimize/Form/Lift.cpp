// Reads words into the form. Operands are not copied: they point into the words, which the program keeps.
#include "SPIRV/Optimize/Form/Lift.h"

#include "SPIRV/Module/Notes.h"
#include "SPIRV/Module/Reader.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/DebugOpcodes.h"
#include "SPIRV/Optimize/Form/Types.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

using spirv::InlineForm;

bool isFloatControl(spv::ExecutionMode mode) {
    using enum spv::ExecutionMode;
    return mode == DenormPreserve || mode == DenormFlushToZero || mode == SignedZeroInfNanPreserve ||
           mode == RoundingModeRTE || mode == RoundingModeRTZ || mode == FPFastMathDefault ||
           mode == RoundingModeRTPINTEL || mode == RoundingModeRTNINTEL;
}

// These can change while a shader runs, and need not be decorated to say so.
bool isChangingBuiltIn(spv::BuiltIn builtIn) {
    return builtIn == spv::BuiltIn::HelperInvocation || builtIn == spv::BuiltIn::RayTmaxKHR;
}

Traits traitsOfDecoration(Words operands) {
    using enum spv::Decoration;
    switch (static_cast<spv::Decoration>(operands[0])) {
    case RelaxedPrecision: return Trait::Relaxed;
    case NonUniform: return Trait::NonUniform;
    case NoContraction: return Trait::Exact;
    case Block: return Trait::Block;
    case BufferBlock: return Trait::BufferBlock;
    case Volatile:
    case Coherent: return {Trait::Volatile, Trait::Decorated};
    case BuiltIn:
        if (operands.size() > 1 && isChangingBuiltIn(static_cast<spv::BuiltIn>(operands[1])))
            return {Trait::Volatile, Trait::Decorated};
        return Trait::Decorated;
    default: return Trait::Decorated;
    }
}

class Lifter {
public:
    explicit Lifter(Program& program) : program_(program) {}

    void read(Op op, std::span<uint32_t> operands);
    void finish();

private:
    Inst& place(Op op, std::span<uint32_t> operands, InlineForm form);
    void readInline(Op op, std::span<uint32_t> operands, InlineForm form);
    void annotate(Op op, std::span<uint32_t> operands);
    bool takeDescription(Op op, std::span<uint32_t> operands);
    void addToModule(Inst& inst);
    void addEntryPoint(std::span<uint32_t> operands);
    void addGlobal(Inst& inst);
    void addVariable(Inst& variable);
    void addToFunction(Inst& inst);
    bool takeDebugInstruction(Inst& inst);
    void turnCasesIntoConstants(Inst& branch);
    void setOrigin(Origin origin);

    Program& program_;
    Function* function_ = nullptr;
    Inst* label_ = nullptr;
    SourceLoc loc_;
    uint32_t origin_ = 0;
    // What a note has said of the next instruction. A type that was declared before does not follow its note.
    std::optional<std::pair<Op, InlineForm>> announced_;
};

SHALE_ALWAYS_INLINE inline Inst& Lifter::place(Op op, std::span<uint32_t> operands, InlineForm form) {
    const size_t skipped = word(form.hasType) + word(form.hasResult);
    Inst& inst = form.hasResult ? program_[operands[skipped - 1]] : program_.allocate();
    inst.op = op;
    inst.type = form.hasType ? operands[0] : 0;
    inst.operands = operands.data() + skipped;
    inst.count = static_cast<uint16_t>(operands.size() - skipped);
    inst.literals = form.literals;
    inst.loc = loc_;
    inst.origin = origin_;
    return inst;
}

void Lifter::annotate(Op op, std::span<uint32_t> operands) {
    Inst& target = program_[operands[0]];
    operands = operands.subspan(1);
    if (op == Op::Decorate || op == Op::DecorateId) {
        const Traits traits = traitsOfDecoration(operands);
        target.traits.add(traits);
        if (traits.hasAny(ValueDecorations))
            return;
    } else if (op == Op::MemberDecorate) {
        target.traits.add(traitsOfDecoration(operands.subspan(1)) & Trait::Volatile);
    }
    LiteralMask literals = LiteralMask::from(0);
    if (op == Op::DecorateId || op == Op::MemberDecorateIdEXT)
        literals = LiteralMask(op == Op::DecorateId ? 0b1 : 0b11);
    Inst& annotation = place(op, operands, {literals});
    annotation.next = std::exchange(target.annotations, annotation.id);
}

void Lifter::addEntryPoint(std::span<uint32_t> operands) {
    const Words rest(operands.subspan(2));
    const size_t nameWords = spirv::wordsFor(spirv::decodeString(rest));
    program_.entryPoints.push_back({static_cast<spv::ExecutionModel>(operands[0]),
                                    operands[1],
                                    rest.first(nameWords),
                                    {rest.begin() + static_cast<ptrdiff_t>(nameWords), rest.end()}});
}

void Lifter::addGlobal(Inst& inst) {
    inst.origin = 0;
    program_.globals.push_back(&inst);
    if (inst.type == 0) {
        deriveTypeTraits(program_, inst);
        program_.hasStorageOnlyTypes |= inst.has(Trait::StorageOnly);
    } else if (inst.is(Op::SpecConstantOp)) {
        const spirv::OpcodeShape* shape = spirv::shapeOf(static_cast<Op>(inst.operands[0]));
        inst.literals = (shape ? shape->literals : LiteralMask()).afterLiteral();
    } else if (inst.is(Op::Variable)) {
        using enum spv::StorageClass;
        const spv::StorageClass storage = storageOf(program_, inst);
        const bool isUniform = storage == Uniform && pointeeOf(program_, inst).has(Trait::Block);
        // An image's memory qualifiers are about its texels, not its handle.
        if (storage == UniformConstant ||
            ((isUniform || storage == Input || storage == PushConstant) && !isVolatile(program_, inst)))
            inst.traits.add(Trait::ReadOnly);
    }
}

void Lifter::addVariable(Inst& variable) {
    variable.block = label_->id;
    variable.origin = 0;
    function_->variables.push_back(&variable);
    if (std::exchange(variable.count, 1) > 1)
        program_.emit(*label_, Op::Store, 0, {variable.id, variable.operands[1]});
}

void Lifter::setOrigin(Origin origin) {
    origin_ = static_cast<uint32_t>(program_.origins.size());
    program_.origins.push_back(origin);
}

// Returns false for one that stays in its block.
bool Lifter::takeDebugInstruction(Inst& inst) {
    const Origin current = program_.origins[origin_];
    switch (const DebugOpcode opcode = debugOpcodeOf(program_, inst)) {
    case DebugOpcode::Line: setOrigin({inst.id, current.scope, current.inlinedAt}); return true;
    case DebugOpcode::NoLine: setOrigin({0, current.scope, current.inlinedAt}); return true;
    case DebugOpcode::Scope:
        setOrigin({current.line, inst.operands[2], inst.count > 3 ? inst.operands[3] : 0});
        return true;
    case DebugOpcode::NoScope: setOrigin({current.line}); return true;
    case DebugOpcode::FunctionDefinition: function_->debugDefinition = &inst; return true;
    case DebugOpcode::Declare:
    case DebugOpcode::Value:
        program_.rewrite(inst, opcode == DebugOpcode::Declare ? Op::DebugDeclare : Op::DebugValue,
                         Words(inst.words().subspan(2)));
        return false;
    default: return false;
    }
}

void Lifter::turnCasesIntoConstants(Inst& branch) {
    const Inst& type = program_.typeOf(program_[branch.operands[0]]);
    const size_t literalWords = type.operands[0] > 32 ? 2 : 1;
    WordList operands;
    operands.append(branch.words().first(2));
    for (size_t i = 2; i < branch.count; i += literalWords + 1) {
        operands.push(program_.declare(Op::Constant, type.id, Words(branch.operands + i, literalWords)).id);
        operands.push(branch.operands[i + literalWords]);
    }
    program_.rewrite(branch, Op::Switch, operands);
}

void Lifter::addToFunction(Inst& inst) {
    switch (inst.op) {
    case Op::FunctionParameter: function_->parameters.push_back(&inst); return;
    case Op::FunctionEnd: function_ = nullptr; return;
    case Op::Variable: return addVariable(inst);
    case Op::Line: return setOrigin({inst.id});
    case Op::NoLine: return setOrigin({});
    case Op::Label:
        label_ = &inst;
        inst.previous = inst.next = inst.id;
        inst.origin = origin_ = 0;
        if (!function_->entry)
            function_->entry = &inst;
        return;
    case Op::Switch: turnCasesIntoConstants(inst); break;
    case Op::ExtInst:
        if (takeDebugInstruction(inst))
            return;
        break;
    default: break;
    }
    program_.insert(*label_, inst);
}

void Lifter::addToModule(Inst& inst) {
    switch (inst.op) {
    case Op::Extension: return program_.extensions.push_back(&inst);
    case Op::ExtInstImport:
        if (const std::string name = spirv::decodeString(inst.words()); name == "GLSL.std.450")
            program_.standardSet = inst.id;
        else if (name == "NonSemantic.Shader.DebugInfo.100")
            program_.debugSet = inst.id;
        return program_.imports.push_back(&inst);
    case Op::MemoryModel: program_.memoryModel = &inst; return;
    case Op::ExecutionModeId: inst.literals = LiteralMask(0b10); [[fallthrough]];
    case Op::ExecutionMode:
        program_.hasFloatControls |= isFloatControl(static_cast<spv::ExecutionMode>(inst.operands[1]));
        return program_.executionModes.push_back(&inst);
    case Op::String:
    case Op::Source:
    case Op::SourceContinued:
    case Op::SourceExtension: return program_.sources.push_back(&inst);
    case Op::ModuleProcessed: return program_.processes.push_back(&inst);
    case Op::Line:
    case Op::NoLine: return;
    case Op::Function:
        inst.next = static_cast<Id>(program_.functions.size());
        function_ = &program_.functions.emplace_back(Function{.definition = &inst});
        return;
    default: addGlobal(inst);
    }
}

void Lifter::readInline(Op op, std::span<uint32_t> operands, InlineForm form) {
    Inst& inst = place(op, operands, form);
    if (!function_)
        return addGlobal(inst);
    if (form.hasResult || !spirv::leavesShader(op)) {
        // The word in front of the operands has been read, and makes room for the opcode.
        *--inst.operands = word(op);
        ++inst.count;
        inst.op = Op::Inline;
        inst.literals = form.literals.afterLiteral();
    }
    program_.insert(*label_, inst);
}

// Returns false for one that is an instruction in the form too.
bool Lifter::takeDescription(Op op, std::span<uint32_t> operands) {
    switch (op) {
    case Op::Capability:
        program_.capabilities.push_back(static_cast<spv::Capability>(operands[0]));
        return true;
    case Op::EntryPoint: addEntryPoint(operands); return true;
    case Op::Name:
    case Op::MemberName:
    case Op::Decorate:
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::MemberDecorate:
    case Op::MemberDecorateString:
    case Op::MemberDecorateIdEXT: annotate(op, operands); return true;
    default: return false;
    }
}

void Lifter::read(Op op, std::span<uint32_t> operands) {
    if (announced_) [[unlikely]]
        if (const auto [announced, form] = *std::exchange(announced_, std::nullopt); announced == op)
            return readInline(op, operands, form);
    if (op == Op::NoteLocation) {
        loc_ = {operands[0]};
        return;
    }
    if (op == Op::NoteInline) {
        announced_.emplace(static_cast<Op>(operands[0]), InlineForm::decode(operands[1]));
        return;
    }
    if (!function_ && takeDescription(op, operands))
        return;
    const spirv::OpcodeShape* shape = spirv::shapeOf(op);
    assert(shape);
    Inst& inst = place(op, operands, {{}, shape->hasType, shape->hasResult});
    inst.literals = literalsOf(*shape, inst.words());
    function_ ? addToFunction(inst) : addToModule(inst);
}

void Lifter::finish() {
    for (const EntryPoint& entry : program_.entryPoints)
        program_.functionOf(program_[entry.function])->isEntryPoint = true;
    for (Function& function : program_.functions) {
        if (!function.entry)
            continue;
        function.isExported =
            findDecoration(program_, *function.definition, spv::Decoration::LinkageAttributes).has_value();
        for (Inst* parameter : function.parameters)
            parameter->block = function.entry->id;
        analyzeControlFlow(program_, function);
    }
}

} // namespace

void lift(std::vector<uint32_t> words, Program& program) {
    std::vector<uint32_t>& kept = program.liftedWords = std::move(words);
    program.spirvMinor = kept[spirv::VersionWord] >> 8 & 0xFF;
    program.reserveIds(kept[spirv::BoundWord]);
    Lifter lifter(program);
    const spirv::Reader reader(kept);
    // Reading an instruction may overwrite its first word, so the reader moves on first.
    for (auto at = reader.begin(); at != reader.end();) {
        const auto [op, operands] = *at;
        ++at;
        lifter.read(op, {kept.data() + (operands.data() - kept.data()), operands.size()});
    }
    lifter.finish();
}

} // namespace shale::core::ssa
