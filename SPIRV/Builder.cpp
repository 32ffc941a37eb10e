// Encodes instructions, shares declarations, and puts the sections together.
#include "SPIRV/Builder.h"

#include "SPIRV/Catalogue.h"
#include "glslang/Support/Limits.h"

#include <algorithm>
#include <utility>

namespace shale::core::spirv {
namespace {

using spv::Capability;

constexpr uint32_t MagicNumber = 0x07230203;
constexpr unsigned WordCountShift = 16;

uint32_t firstWord(spv::Op opcode, size_t wordCount) {
    return static_cast<uint32_t>(wordCount) << WordCountShift | word(opcode);
}

bool isSpecOpcode(spv::Op opcode) {
    return (opcode >= spv::Op::SpecConstantTrue && opcode <= spv::Op::SpecConstantOp) ||
           opcode == spv::Op::SpecConstantCompositeReplicateEXT || opcode == spv::Op::ConstantSizeOfEXT;
}

} // namespace

void appendString(std::vector<uint32_t>& words, std::string_view text) {
    text = text.substr(0, text.find('\0'));
    const size_t start = words.size();
    words.resize(start + text.size() / 4 + 1);
    for (size_t i = 0; i < text.size(); ++i)
        words[start + i / 4] |= uint32_t{static_cast<unsigned char>(text[i])} << (i % 4 * 8);
}

Builder::Builder(Requirements& requirements, Diagnostics& diagnostics, unsigned spirvMinor, bool keepsNames)
    : requirements_(requirements), diagnostics_(diagnostics), spirvMinor_(spirvMinor),
      keepsNames_(keepsNames) {
    constexpr size_t TypicalIds = 256;
    ids_.reserve(TypicalIds);
    ids_.emplace_back();
    for (const Section section : {Section::Names, Section::Annotations, Section::Globals, Section::Code})
        wordsOf(section).reserve(2 * TypicalIds);
}

void Builder::reportLimit(std::string_view what, uint32_t limit) {
    if (!std::exchange(passedLimit_, true))
        diagnostics_.report(requirements_.here, diag::SpirvLimitPassed, what, limit);
}

Id Builder::newId(Id type) {
    if (ids_.size() == limits::IdBound)
        reportLimit("ids", limits::IdBound);
    ids_.push_back({.type = type});
    return static_cast<Id>(ids_.size() - 1);
}

spv::Op Builder::opcodeOf(Id declaration) const {
    const uint32_t position = ids_[declaration].position;
    return position == 0 ? spv::Op::Nop
                         : static_cast<spv::Op>(
                               sections_[static_cast<size_t>(Section::Globals)][position - 1] & 0xFFFF);
}

uint32_t Builder::operandOf(Id declaration, size_t index) const {
    const IdInfo& info = ids_[declaration];
    return sections_[static_cast<size_t>(Section::Globals)][info.position + (info.type != 0 ? 2 : 1) + index];
}

void Builder::add(Section section, spv::Op opcode, Words operands, Words more) {
    const size_t count = 1 + operands.size() + more.size();
    if (count > limits::InstructionWords)
        reportLimit("the words of one instruction", limits::InstructionWords);
    std::vector<uint32_t>& words = wordsOf(section);
    words.push_back(firstWord(opcode, count));
    for (const uint32_t operand : operands)
        words.push_back(operand);
    for (const uint32_t operand : more)
        words.push_back(operand);
}

void Builder::addWithText(Section section, spv::Op opcode, Words before, std::string_view text, Words after) {
    std::vector<uint32_t>& words = wordsOf(section);
    const size_t start = words.size();
    add(section, opcode, before);
    appendString(words, text);
    words.insert(words.end(), after.begin(), after.end());
    words[start] = firstWord(opcode, words.size() - start);
    if (words.size() - start > limits::InstructionWords)
        reportLimit("the words of one instruction", limits::InstructionWords);
}

Builder::Traits Builder::smallScalarsOf(spv::Op opcode, Words operands) const {
    Traits traits;
    switch (opcode) {
    case spv::Op::TypeInt: return operands[0] == 8 ? Trait::Int8 : operands[0] == 16 ? Trait::Int16 : traits;
    case spv::Op::TypeFloat: return operands.size() == 1 && operands[0] == 16 ? Trait::Half : traits;
    case spv::Op::TypeStruct:
        for (const Id member : operands)
            traits.add(ids_[member].traits);
        return traits & SmallScalars;
    case spv::Op::TypeVector:
    case spv::Op::TypeMatrix:
    case spv::Op::TypeArray:
    case spv::Op::TypeRuntimeArray: return ids_[operands[0]].traits & SmallScalars;
    default: return traits;
    }
}

Id Builder::uniqueDeclaration(spv::Op opcode, Id type, Words operands, Id id) {
    if (id == 0)
        id = newId(type);
    IdInfo& info = ids_[id];
    info.position = static_cast<uint32_t>(wordsOf(Section::Globals).size() + 1);
    if (type == 0) {
        info.traits = smallScalarsOf(opcode, operands);
        declaredSmallScalars_.add(info.traits);
        add(Section::Globals, opcode, {id}, operands);
        return id;
    }
    if (opcode != spv::Op::Variable && opcode != spv::Op::UntypedVariableKHR && opcode != spv::Op::Undef &&
        opcode != spv::Op::ExtInst)
        info.traits.add(isSpecOpcode(opcode) ? Traits{Trait::Constant, Trait::SpecConstant}
                                             : Trait::Constant);
    useFully(type);
    add(Section::Globals, opcode, {type, id}, operands);
    return id;
}

Id Builder::intern(spv::Op opcode, Id type, Words operands, uint32_t variant, bool* isNew) {
    uint32_t hash = hashCombine(word(opcode) + variant, type);
    for (const uint32_t operand : operands)
        hash = hashCombine(hash, operand);
    const size_t headerWords = type != 0 ? 3 : 2;
    const uint32_t first = firstWord(opcode, headerWords + operands.size());
    const Id known = declarations_.find(hash, [&](Id other) {
        const IdInfo& info = ids_[other];
        const uint32_t* words = &wordsOf(Section::Globals)[info.position - 1];
        return words[0] == first && info.type == type && info.variant == variant &&
               std::equal(operands.begin(), operands.end(), words + headerWords);
    });
    if (isNew)
        *isNew = known == 0;
    if (known != 0)
        return known;
    const Id id = uniqueDeclaration(opcode, type, operands);
    ids_[id].variant = variant;
    declarations_.insert(hash, id);
    return id;
}

Id Builder::type(spv::Op opcode, Words operands, uint32_t variant, bool* isNew) {
    return intern(opcode, 0, operands, variant, isNew);
}

Id Builder::constant(spv::Op opcode, Id type, Words operands) {
    return intern(opcode, type, operands, 0, nullptr);
}

Id Builder::uintConstant(uint32_t value) {
    if (wordTypes_[0] == 0)
        wordTypes_[0] = intType(32, false);
    return constant(spv::Op::Constant, wordTypes_[0], {value});
}

Id Builder::intConstant(int32_t value) {
    if (wordTypes_[1] == 0)
        wordTypes_[1] = intType(32, true);
    return constant(spv::Op::Constant, wordTypes_[1], {static_cast<uint32_t>(value)});
}

// Imports and strings are both an id and a text. `variant` holds where the instruction starts in its section.
Id Builder::internText(Section section, spv::Op opcode, std::string_view text) {
    std::vector<uint32_t> encoded;
    appendString(encoded, text);
    const std::vector<uint32_t>& words = wordsOf(section);
    const uint32_t first = firstWord(opcode, 2 + encoded.size());
    const uint32_t hash = hashText(text);
    Id id = texts_.find(hash, [&](Id other) {
        const size_t start = ids_[other].variant;
        return start + 2 + encoded.size() <= words.size() && words[start] == first &&
               words[start + 1] == other && std::equal(encoded.begin(), encoded.end(), &words[start + 2]);
    });
    if (id == 0) {
        id = newId();
        ids_[id].variant = static_cast<uint32_t>(words.size());
        add(section, opcode, {id}, encoded);
        texts_.insert(hash, id);
    }
    return id;
}

Id Builder::import(std::string_view instructionSet) {
    if (instructionSet.starts_with("NonSemantic."))
        requirements_.addExtension("SPV_KHR_non_semantic_info", 6);
    return internText(Section::Imports, spv::Op::ExtInstImport, instructionSet);
}

Id Builder::string(std::string_view text) {
    return internText(Section::Sources, spv::Op::String, text);
}

void Builder::name(Id target, std::string_view text) {
    if (keepsNames_)
        addWithText(Section::Names, spv::Op::Name, {target}, text);
}

void Builder::nameMember(Id structType, uint32_t member, std::string_view text) {
    if (keepsNames_)
        addWithText(Section::Names, spv::Op::MemberName, {structType, member}, text);
}

void Builder::decorate(Id target, spv::Decoration decoration, Words operands) {
    requirements_.addFor(decoration);
    add(Section::Annotations, spv::Op::Decorate, {target, word(decoration)}, operands);
}

void Builder::decorateMember(Id structType, uint32_t member, spv::Decoration decoration, Words operands) {
    requirements_.addFor(decoration);
    add(Section::Annotations, spv::Op::MemberDecorate, {structType, member, word(decoration)}, operands);
}

void Builder::decorateOnce(Id value, Trait trait, spv::Decoration decoration) {
    // A constant is shared with every other use of its value.
    if (ids_[value].traits.hasAny({trait, Trait::Constant}))
        return;
    ids_[value].traits.add(trait);
    decorate(value, decoration);
}

void Builder::useFully(Id type) {
    const Traits traits = ids_[type].traits;
    if (traits.has(Trait::Int8))
        requirements_.add(Capability::Int8);
    if (traits.has(Trait::Int16))
        requirements_.add(Capability::Int16);
    if (traits.has(Trait::Half))
        requirements_.add(Capability::Float16);
}

void Builder::noteSmallScalarUse(spv::Op opcode, Id type, Words operands) {
    switch (opcode) {
    case spv::Op::FConvert:
    case spv::Op::SConvert:
    case spv::Op::UConvert:
    case spv::Op::CopyObject: return;
    case spv::Op::Load:
        if (opcodeOf(type) != spv::Op::TypeStruct && opcodeOf(type) != spv::Op::TypeArray)
            return;
        break;
    case spv::Op::GroupNonUniformAllEqual: return useFully(typeOf(operands[1]));
    default:
        // Where the result is wider, as in a comparison, the first operand tells.
        if (!operands.empty() && operands[0] < ids_.size())
            useFully(typeOf(operands[0]));
    }
    useFully(type);
}

// Merely declaring a small scalar type takes its full capability or one for storage.
void Builder::settleSmallScalars() {
    const auto hasAny = [this](std::initializer_list<Capability> capabilities) {
        return std::ranges::any_of(capabilities, [this](Capability one) { return requirements_.has(one); });
    };
    const bool stores16 =
        hasAny({Capability::StorageBuffer16BitAccess, Capability::UniformAndStorageBuffer16BitAccess,
                Capability::StoragePushConstant16, Capability::StorageInputOutput16});
    const bool stores8 =
        hasAny({Capability::StorageBuffer8BitAccess, Capability::UniformAndStorageBuffer8BitAccess,
                Capability::StoragePushConstant8});
    if (declaredSmallScalars_.has(Trait::Int8) && !stores8)
        requirements_.add(Capability::Int8);
    if (declaredSmallScalars_.has(Trait::Int16) && !stores16)
        requirements_.add(Capability::Int16);
    if (declaredSmallScalars_.has(Trait::Half) && !stores16)
        requirements_.add(Capability::Float16);
}

void Builder::beginFunction(Id id, Id returnType, Id functionType, uint32_t control) {
    useFully(returnType);
    add(Section::Header, spv::Op::Function, {returnType, id, control, functionType});
}

Id Builder::parameter(Id type) {
    useFully(type);
    const Id id = newId(type);
    add(Section::Header, spv::Op::FunctionParameter, {type, id});
    return id;
}

void Builder::beginBody() {
    block_ = newId();
    add(Section::Header, spv::Op::Label, {block_});
    localCount_ = 0;
    blockIsFresh_ = true;
    touchPosition();
}

Id Builder::localVariable(Id pointee) {
    if (++localCount_ > limits::LocalVariables)
        reportLimit("local variables", limits::LocalVariables);
    useFully(pointee);
    const Id pointer = pointerType(spv::StorageClass::Function, pointee);
    const Id id = newId(pointer);
    add(Section::Locals, spv::Op::Variable, {pointer, id, word(spv::StorageClass::Function)});
    return id;
}

void Builder::endFunction() {
    assert(block_ == 0);
    const Section home = wordsOf(Section::Code).empty() ? Section::FunctionDeclarations : Section::Functions;
    for (const Section part : {Section::Header, Section::Locals, Section::Code}) {
        wordsOf(home).insert(wordsOf(home).end(), wordsOf(part).begin(), wordsOf(part).end());
        wordsOf(part).clear();
    }
    add(home, spv::Op::FunctionEnd, {});
}

void Builder::prepareInstruction(spv::Op opcode) {
    if (block_ == 0)
        beginBlock(newId());
    if (positionIsStale_ && opcode != spv::Op::Phi) {
        positionIsStale_ = false;
        listener_->writePosition(std::exchange(blockIsFresh_, false));
    }
}

Id Builder::compute(spv::Op opcode, Id type, Words operands, Words more) {
    if (!declaredSmallScalars_.empty())
        noteSmallScalarUse(opcode, type, operands);
    if (isSpecializing) {
        std::vector<uint32_t> words{word(opcode)};
        words.insert(words.end(), operands.begin(), operands.end());
        words.insert(words.end(), more.begin(), more.end());
        return constant(spv::Op::SpecConstantOp, type, words);
    }
    prepareInstruction(opcode);
    const Id id = newId(type);
    std::vector<uint32_t>& code = wordsOf(Section::Code);
    const size_t start = code.size();
    add(Section::Code, opcode, {type, id}, operands);
    if (!more.empty()) {
        code.insert(code.end(), more.begin(), more.end());
        code[start] = firstWord(opcode, code.size() - start);
        if (code.size() - start > limits::InstructionWords)
            reportLimit("the words of one instruction", limits::InstructionWords);
    }
    return id;
}

void Builder::execute(spv::Op opcode, Words operands, Words more) {
    prepareInstruction(opcode);
    add(Section::Code, opcode, operands, more);
}

void Builder::beginBlock(Id label) {
    assert(block_ == 0);
    block_ = label;
    add(Section::Code, spv::Op::Label, {label});
    blockIsFresh_ = true;
    touchPosition();
}

void Builder::terminate(spv::Op opcode, Words operands) {
    execute(opcode, operands);
    block_ = 0;
}

void Builder::branch(Id target) {
    if (block_ == 0)
        return;
    ids_[target].traits.add(Trait::Targeted);
    terminate(spv::Op::Branch, {target});
}

void Builder::branchIf(Id condition, Id ifTrue, Id ifFalse) {
    ids_[ifTrue].traits.add(Trait::Targeted);
    ids_[ifFalse].traits.add(Trait::Targeted);
    terminate(spv::Op::BranchConditional, {condition, ifTrue, ifFalse});
}

std::vector<uint32_t> Builder::assemble(spv::AddressingModel addressing, spv::MemoryModel memory) {
    settleSmallScalars();
    // The generator word is 0: Shale has no registered id.
    wordsOf(Section::Header) = {MagicNumber, 1U << 16 | spirvMinor_ << 8, 0,
                                static_cast<uint32_t>(ids_.size()), 0};
    for (const Capability capability : requirements_.capabilities())
        add(Section::Header, spv::Op::Capability, {word(capability)});
    for (const std::string_view extension : requirements_.extensions())
        addWithText(Section::Header, spv::Op::Extension, {}, extension);
    add(Section::Imports, spv::Op::MemoryModel, {word(addressing), word(memory)});

    size_t total = 0;
    for (const std::vector<uint32_t>& section : sections_)
        total += section.size();
    std::vector<uint32_t> module = std::move(wordsOf(Section::Header));
    module.reserve(total);
    for (size_t i = 0; i <= static_cast<size_t>(Section::Functions); ++i)
        module.insert(module.end(), sections_[i].begin(), sections_[i].end());
    return module;
}

} // namespace shale::core::spirv
