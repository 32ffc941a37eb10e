// Removes the functions, variables, constants and types that nothing names, with their decorations, and lists
// each entry point's interface anew. Outputs always stay, since the next stage may read them.
#include "SPIRV/Optimize/Form/DebugOpcodes.h"
#include "SPIRV/Optimize/Form/Types.h"
#include "SPIRV/Optimize/Passes/Passes.h"

#include <algorithm>

namespace shale::core::ssa {
namespace {

using spv::StorageClass;

bool isVariable(const Inst& global) {
    return global.is(Op::Variable) || global.is(Op::UntypedVariableKHR);
}

StorageClass storageOfVariable(const Inst& variable) {
    return static_cast<StorageClass>(variable.operands[0]);
}

bool isCounterLink(const Inst& annotation) {
    return annotation.is(Op::DecorateId) && annotation.operands[0] == word(spv::Decoration::CounterBuffer);
}

// Such an input makes a fragment shader run for each sample by being in its interface, whether it is read or
// not (Vulkan, "Sample Shading").
bool asksForSampleShading(const Program& program, const Inst& input) {
    const auto asks = [&](const Inst& target) {
        for (Id id = target.annotations; id != 0; id = program[id].next) {
            const Inst& annotation = program[id];
            if (!annotation.is(Op::Decorate) && !annotation.is(Op::MemberDecorate))
                continue;
            const Words operands(annotation.words().subspan(word(annotation.is(Op::MemberDecorate))));
            if (operands[0] == word(spv::Decoration::Sample) ||
                (operands[0] == word(spv::Decoration::BuiltIn) && operands.size() > 1 &&
                 (operands[1] == word(spv::BuiltIn::SampleId) ||
                  operands[1] == word(spv::BuiltIn::SamplePosition))))
                return true;
        }
        return false;
    };
    const Inst* type = &pointeeOf(program, input);
    while (type->is(Op::TypeArray))
        type = &program.operand(*type, 0);
    return asks(input) || asks(*type);
}

class Pruner {
public:
    Pruner(Program& program, const Settings& settings, std::vector<Fault>& faults)
        : program_(program), settings_(settings), faults_(faults), named_(program.functions.size()) {}

    void run();

private:
    // A global variable or function, and the place that names it.
    struct Mention {
        Inst* global;
        SourceLoc loc;
    };

    bool isKeptUnused(const Inst& global) const;
    void keep(Inst& global);
    void keepOperandsOf(const Inst& inst);
    void keepAnnotationsOf(const Inst& inst);
    void keepOrigin(uint32_t origin);
    void scan(const Function& function);
    void listInterface(EntryPoint& entry, uint32_t number);
    void sweep();

    Program& program_;
    const Settings& settings_;
    std::vector<Fault>& faults_;
    SmallVector<Inst*, 64> pending_;
    std::vector<std::vector<Mention>> named_; // By function.
    IdMap<uint32_t> lastNamer_{
        program_.bound()}; // The function, or later the entry point, that has it listed.
    uint32_t namers_ = 0;
};

bool Pruner::isKeptUnused(const Inst& global) const {
    const auto has = [&](spv::Decoration decoration) {
        return findDecoration(program_, global, decoration).has_value();
    };
    if (!isVariable(global))
        return global.is(Op::ExtInst) || (global.has(Trait::Decorated) && global.type != 0 &&
                                          (has(spv::Decoration::BuiltIn) ||
                                           (settings_.preservesBindings && has(spv::Decoration::SpecId))));
    switch (storageOfVariable(global)) {
    case StorageClass::Output: return true;
    case StorageClass::Input:
        return settings_.preservesInterface ||
               (!settings_.dropsAllDeadResources && asksForSampleShading(program_, global));
    // NVIDIA's instructions name these by their locations.
    case StorageClass::RayPayloadKHR:
    case StorageClass::CallableDataKHR:
    case StorageClass::HitObjectAttributeNV: return has(spv::Decoration::Location);
    case StorageClass::PushConstant: return settings_.preservesInterface && !settings_.dropsAllDeadResources;
    default:
        return has(spv::Decoration::LinkageAttributes) ||
               (settings_.preservesBindings && has(spv::Decoration::Binding));
    }
}

void Pruner::keep(Inst& global) {
    if (!global.has(Trait::Marked)) {
        global.traits.add(Trait::Marked);
        pending_.push(&global);
    }
}

void Pruner::keepOperandsOf(const Inst& inst) {
    if (inst.type != 0)
        keep(program_.typeOf(inst));
    const bool describesGlobal = debugOpcodeOf(program_, inst) == DebugOpcode::GlobalVariable;
    program_.forEachOperand(inst, [&](Inst& operand, size_t position) {
        if (!describesGlobal || position != DebugGlobalVariableAt)
            keep(operand);
    });
    keepAnnotationsOf(inst);
}

void Pruner::keepAnnotationsOf(const Inst& inst) {
    for (Id id = inst.has(Trait::Decorated) || inst.is(Op::TypeStruct) ? inst.annotations : 0; id != 0;
         id = program_[id].next)
        if (!isCounterLink(program_[id]))
            program_.forEachOperand(program_[id], [this](Inst& operand, size_t) { keep(operand); });
}

void Pruner::keepOrigin(uint32_t origin) {
    if (const Id line = program_.origins[origin].line)
        keepOperandsOf(program_[line]);
}

void Pruner::scan(const Function& function) {
    const uint32_t number = ++namers_;
    for (const std::vector<Inst*>* values : {&function.parameters, &function.variables})
        for (const Inst* value : *values)
            keepOperandsOf(*value);
    if (function.debugDefinition)
        keepOrigin(function.debugDefinition->origin);
    program_.forEachInstruction(function, [&](const Inst& inst) {
        if (inst.type != 0)
            keep(program_.typeOf(inst));
        if (inst.has(Trait::Decorated))
            keepAnnotationsOf(inst);
        if (inst.origin != 0)
            keepOrigin(inst.origin);
        program_.forEachOperand(inst, [&](Inst& operand, size_t position) {
            // The cases of a switch are written as literals.
            if (operand.block != 0 || operand.is(Op::Label) || (inst.is(Op::Switch) && position != 0))
                return;
            keep(operand);
            if ((isVariable(operand) || operand.is(Op::Function)) &&
                std::exchange(lastNamer_[operand.id], number) != number)
                named_[function.definition->next].push_back({&operand, inst.loc});
        });
    });
}

// Before SPIR-V 1.4 an entry point lists only its inputs and outputs; since then, every global that it uses.
void Pruner::listInterface(EntryPoint& entry, uint32_t number) {
    std::erase_if(entry.interface, [this](Id variable) { return !isKeptUnused(program_[variable]); });
    std::vector<StorageClass> singles;
    std::vector<const Inst*> pending{&program_[entry.function]};
    while (!pending.empty()) {
        const Inst& function = *pending.back();
        pending.pop_back();
        for (const auto& [global, loc] : named_[function.next]) {
            if (std::exchange(lastNamer_[global->id], number) == number)
                continue;
            if (global->is(Op::Function)) {
                pending.push_back(global);
                continue;
            }
            const StorageClass storage = storageOfVariable(*global);
            if (program_.spirvMinor >= 4 || storage == StorageClass::Input || storage == StorageClass::Output)
                entry.interface.push_back(global->id);
            if (!settings_.dropsAllDeadResources || !spirv::allowsOneVariable(storage))
                continue;
            if (std::ranges::count(singles, storage) == 1)
                faults_.push_back({Fault::Kind::SecondVariable, loc, word(storage)});
            singles.push_back(storage);
        }
    }
    // The ids come in a few ascending runs, which a merge sort is quick on.
    std::ranges::stable_sort(entry.interface);
    entry.interface.erase(std::unique(entry.interface.begin(), entry.interface.end()), entry.interface.end());
}

void Pruner::sweep() {
    std::vector<Inst*> kept;
    kept.reserve(program_.globals.size());
    const Inst* none = nullptr;
    for (Inst* global : program_.globals) {
        if (!(global->is(Op::TypeForwardPointer) ? program_.operand(*global, 0) : *global).has(Trait::Marked))
            continue;
        if (debugOpcodeOf(program_, *global) == DebugOpcode::GlobalVariable &&
            !program_.operand(*global, DebugGlobalVariableAt).has(Trait::Marked)) {
            if (!none)
                none = kept.emplace_back(&program_.make(Op::ExtInst, global->type,
                                                        {program_.debugSet, word(DebugOpcode::InfoNone)}));
            global->operands[DebugGlobalVariableAt] = none->id;
        }
        for (Id id = global->is(Op::Variable) ? global->annotations : 0; id != 0; id = program_[id].next)
            if (isCounterLink(program_[id]) && !program_.operand(program_[id], 1).has(Trait::Marked))
                program_[id].op = Op::Nop;
        kept.push_back(global);
    }
    for (Function& function : program_.functions) {
        if (function.definition && !function.definition->has(Trait::Marked))
            function = {};
        else if (function.definition)
            function.definition->traits.remove(Trait::Marked);
    }
    std::erase_if(program_.imports, [](const Inst* import) { return !import->has(Trait::Marked); });
    for (const std::vector<Inst*>* section : {&kept, &program_.imports, &program_.sources})
        for (Inst* global : *section)
            global->traits.remove(Trait::Marked);
    program_.keepGlobals(std::move(kept));
}

void Pruner::run() {
    for (const Function& function : program_.functions)
        if (function.isEntryPoint || function.isExported)
            keep(*function.definition);
    for (const Inst* mode : program_.executionModes)
        keepOperandsOf(*mode);
    for (Inst* global : program_.globals)
        if (isKeptUnused(*global))
            keep(*global);
    while (!pending_.empty()) {
        const Inst& global = *pending_.pop();
        keepOperandsOf(global);
        if (const Function* function = program_.functionOf(global))
            scan(*function);
    }
    for (EntryPoint& entry : program_.entryPoints)
        listInterface(entry, ++namers_);
    sweep();
}

} // namespace

void pruneGlobals(Program& program, const Settings& settings, std::vector<Fault>& faults) {
    Pruner(program, settings, faults).run();
}

} // namespace shale::core::ssa
