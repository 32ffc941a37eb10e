// Writes the form as words. Ids are numbered as they are first met, and the annotations of each instruction
// are gathered on the side, since their sections come first.
#include "SPIRV/Optimize/Form/Constants.h"
#include "SPIRV/Optimize/Form/ControlFlow.h"
#include "SPIRV/Optimize/Form/DebugOpcodes.h"
#include "SPIRV/Optimize/Form/Lift.h"

namespace shale::core::ssa {
namespace {

using WordBuffer = SmallVector<uint32_t>;

// SPIR-V wants a back edge even from a continue target that nothing reaches, and no way out of a continue
// construct but that edge. Returns NoBlock for a block that can stay an OpUnreachable.
uint32_t requiredTargetOf(const Function& function, uint32_t index) {
    const Block& block = function.blocks[index];
    if (!block.isInContinue)
        return NoBlock;
    const Block& around = function.blocks[block.construct];
    return around.isLoopHeader() && index >= around.continueTarget ? block.construct : around.merge;
}

void closeUnreachableBlocks(Program& program, const Function& function) {
    for (uint32_t index = 0; index < function.blocks.size(); ++index) {
        const Block& block = function.blocks[index];
        const uint32_t target = block.isReachable ? NoBlock : requiredTargetOf(function, index);
        if (target == NoBlock)
            continue;
        const Inst& label = *function.blocks[target].label;
        program.rewrite(program.terminatorOf(*block.label), Op::Branch, {label.id});
        forEachPhi(program, label, [&](Inst& phi) {
            WordList operands;
            operands.append(phi.words());
            operands.append(Words{undefined(program, phi.type).id, block.label->id});
            program.rewrite(phi, Op::Phi, operands);
        });
    }
}

class Lowerer {
public:
    explicit Lowerer(Program& program) : program_(program), numbers_(program.bound()) {}

    std::vector<uint32_t> run();

private:
    Id numberOf(Id id) { return numbers_[id] != 0 ? numbers_[id] : giveNumber(id); }
    Id giveNumber(Id id) {
        Id& number = numbers_[program_.resolve(id).id];
        return number != 0 ? number : number = bound_++;
    }
    void add(WordBuffer& out, Op op, Words operands);
    void copyOperands(const Inst& inst, size_t first, uint32_t* out);
    void write(WordBuffer& out, const Inst& inst);
    void writeSwitch(const Inst& branch);
    void writeAnnotations(const Inst& target);
    void writeDebug(DebugOpcode opcode, Words operands);
    void writeOrigin(const Origin& origin);
    void writeBlock(const Function& function, const Inst& label);
    void writeFunction(const Function& function);
    void writePreamble(WordBuffer& out);

    Program& program_;
    std::vector<Id> numbers_; // By id.
    Id bound_ = 1;
    WordBuffer names_;
    WordBuffer decorations_;
    WordBuffer body_; // Globals and functions.
    Id voidType_ = 0;
    Origin written_;
};

void Lowerer::add(WordBuffer& out, Op op, Words operands) {
    out.push(spirv::firstWord(op, 1 + operands.size()));
    out.append(operands);
}

SHALE_ALWAYS_INLINE inline void Lowerer::copyOperands(const Inst& inst, size_t first, uint32_t* out) {
    int literals = inst.literals.extended() >> first;
    for (const uint32_t operand : inst.words().subspan(first)) {
        *out++ = (literals & 1) != 0 ? operand : numberOf(operand);
        literals >>= 1;
    }
}

void Lowerer::write(WordBuffer& out, const Inst& inst) {
    const size_t first = inst.is(Op::Inline) ? 1 : 0;
    const Op op = first != 0 ? static_cast<Op>(inst.operands[0]) : inst.op;
    bool hasResult = inst.type != 0;
    if (!hasResult && first == 0) {
        // Only a type can have an opcode that the grammar lacks.
        const spirv::OpcodeShape* shape = spirv::shapeOf(op);
        hasResult = !shape || shape->hasResult;
    }
    const size_t length = 1 + word(inst.type != 0) + word(hasResult) + inst.count - first;
    uint32_t* words = out.extend(length);
    *words++ = spirv::firstWord(op, length);
    if (inst.type != 0)
        *words++ = numberOf(inst.type);
    if (hasResult)
        *words++ = numberOf(inst.id);
    copyOperands(inst, first, words);
    if (hasResult && (inst.annotations != 0 || inst.traits.hasAny(ValueDecorations)))
        writeAnnotations(inst);
}

void Lowerer::writeSwitch(const Inst& branch) {
    WordList operands;
    for (size_t i = 0; i < branch.count; ++i) {
        if (i >= 2 && i % 2 == 0)
            operands.append(program_.operand(branch, i).words());
        else
            operands.push(numberOf(branch.operands[i]));
    }
    add(body_, Op::Switch, operands);
}

void Lowerer::writeAnnotations(const Inst& target) {
    const Id number = numberOf(target.id);
    constexpr std::pair<Trait, spv::Decoration> AsDecorations[] = {
        {Trait::Relaxed, spv::Decoration::RelaxedPrecision},
        {Trait::NonUniform, spv::Decoration::NonUniform},
        {Trait::Exact, spv::Decoration::NoContraction}};
    for (const auto& [trait, decoration] : AsDecorations)
        if (target.has(trait))
            add(decorations_, Op::Decorate, {number, word(decoration)});
    WordList newestFirst;
    for (Id id = target.annotations; id != 0; id = program_[id].next)
        newestFirst.push(id);
    while (!newestFirst.empty()) {
        const Inst& annotation = program_[newestFirst.pop()];
        const bool isName = annotation.is(Op::Name) || annotation.is(Op::MemberName);
        if (annotation.is(Op::Nop))
            continue;
        uint32_t* words = (isName ? names_ : decorations_).extend(2 + size_t{annotation.count});
        words[0] = spirv::firstWord(annotation.op, 2 + size_t{annotation.count});
        words[1] = number;
        copyOperands(annotation, 0, words + 2);
    }
}

void Lowerer::writeDebug(DebugOpcode opcode, Words operands) {
    WordList words;
    words.append(Words{numberOf(voidType_), bound_++, numberOf(program_.debugSet), word(opcode)});
    for (const Id operand : operands)
        words.push(numberOf(operand));
    add(body_, Op::ExtInst, words);
}

void Lowerer::writeOrigin(const Origin& origin) {
    if (origin.scope != 0 && (origin.scope != written_.scope || origin.inlinedAt != written_.inlinedAt)) {
        writeDebug(DebugOpcode::Scope,
                   Words{origin.scope, origin.inlinedAt}.first(origin.inlinedAt != 0 ? 2 : 1));
        written_.scope = origin.scope;
        written_.inlinedAt = origin.inlinedAt;
    }
    if (origin.line == 0 || std::exchange(written_.line, origin.line) == origin.line)
        return;
    const Inst& line = program_[origin.line];
    if (line.is(Op::Line))
        write(body_, line);
    else
        writeDebug(DebugOpcode::Line, Words(line.words().subspan(2)));
}

// Nothing may come before the variables or the phis, or between a merge instruction and its branch.
void Lowerer::writeBlock(const Function& function, const Inst& label) {
    write(body_, label);
    written_ = {};
    if (&label == function.entry) {
        for (const Inst* variable : function.variables)
            write(body_, *variable);
        if (function.debugDefinition) {
            writeOrigin(program_.origins[function.debugDefinition->origin]);
            write(body_, *function.debugDefinition);
        }
    }
    bool followsMerge = false;
    for (const Inst& inst : program_.instructionsOf(label)) {
        if (inst.origin != 0 && !inst.is(Op::Phi) && !followsMerge)
            writeOrigin(program_.origins[inst.origin]);
        followsMerge = inst.is(Op::SelectionMerge) || inst.is(Op::LoopMerge);
        if (inst.is(Op::Switch))
            writeSwitch(inst);
        else if (inst.is(Op::DebugDeclare) || inst.is(Op::DebugValue))
            writeDebug(inst.is(Op::DebugDeclare) ? DebugOpcode::Declare : DebugOpcode::Value, inst.words());
        else
            write(body_, inst);
    }
}

void Lowerer::writeFunction(const Function& function) {
    write(body_, *function.definition);
    for (const Inst* parameter : function.parameters)
        write(body_, *parameter);
    for (const Block& block : function.blocks)
        writeBlock(function, *block.label);
    add(body_, Op::FunctionEnd, {});
}

void Lowerer::writePreamble(WordBuffer& out) {
    for (const spv::Capability capability : program_.capabilities)
        add(out, Op::Capability, {word(capability)});
    for (const std::vector<Inst*>* section : {&program_.extensions, &program_.imports})
        for (const Inst* inst : *section)
            write(out, *inst);
    write(out, *program_.memoryModel);
    for (const EntryPoint& entry : program_.entryPoints) {
        WordList operands;
        operands.append(Words{word(entry.model), numberOf(entry.function)});
        operands.append(entry.name);
        for (const Id variable : entry.interface)
            operands.push(numberOf(variable));
        add(out, Op::EntryPoint, operands);
    }
    for (const std::vector<Inst*>* section : {&program_.executionModes, &program_.sources})
        for (const Inst* inst : *section)
            write(out, *inst);
}

std::vector<uint32_t> Lowerer::run() {
    WordBuffer preamble;
    writePreamble(preamble);
    for (const Inst* global : program_.globals) {
        voidType_ = global->is(Op::TypeVoid) ? global->id : voidType_;
        write(body_, *global);
    }
    for (const Function& function : program_.functions)
        if (function.definition)
            writeFunction(function);
    for (const Inst* process : program_.processes)
        write(names_, *process);

    std::vector<uint32_t> words;
    words.reserve(spirv::HeaderWords + preamble.size() + names_.size() + decorations_.size() + body_.size());
    words.assign(program_.liftedWords.begin(), program_.liftedWords.begin() + spirv::HeaderWords);
    words[spirv::BoundWord] = bound_;
    for (const WordBuffer* section : {&preamble, &names_, &decorations_, &body_})
        words.insert(words.end(), section->begin(), section->end());
    return words;
}

} // namespace

std::vector<uint32_t> lower(Program& program) {
    for (const Function& function : program.functions)
        closeUnreachableBlocks(program, function);
    return Lowerer(program).run();
}

} // namespace shale::core::ssa
