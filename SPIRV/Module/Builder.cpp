// Encodes instructions, shares declarations, and puts the sections together.
#include "SPIRV/Module/Builder.h"

#include "SPIRV/Module/Reader.h"
#include "glslang/Support/Catalogue/Target.h"

#include <algorithm>
#include <utility>

namespace shale::core::spirv {
namespace {

using spv::Capability;

bool isSpecOpcode(spv::Op opcode) {
    return (opcode >= spv::Op::SpecConstantTrue && opcode <= spv::Op::SpecConstantOp) ||
           opcode == spv::Op::SpecConstantCompositeReplicateEXT || opcode == spv::Op::ConstantSizeOfEXT;
}

std::string_view upToNul(std::string_view text) {
    return text.substr(0, text.find('\0'));
}

uint32_t* encodeText(std::string_view text, uint32_t* out) {
    const auto byteAt = [&text](size_t i) {
        return uint32_t{static_cast<unsigned char>(text[i])} << (8 * i);
    };
    for (; text.size() >= 4; text.remove_prefix(4))
        *out++ = byteAt(0) | byteAt(1) | byteAt(2) | byteAt(3);
    uint32_t last = 0;
    for (size_t i = 0; i < text.size(); ++i)
        last |= byteAt(i);
    *out = last;
    return out + 1;
}

} // namespace

void appendString(std::vector<uint32_t>& words, std::string_view text) {
    text = upToNul(text);
    words.resize(words.size() + wordsFor(text));
    encodeText(text, &words[words.size() - wordsFor(text)]);
}

Builder::Builder(Requirements& requirements, Diagnostics& diagnostics, unsigned spirvMinor, bool keepsNames)
    : requirements_(requirements), diagnostics_(diagnostics), spirvMinor_(spirvMinor),
      keepsNames_(keepsNames) {
    ids_.push({});
}

void Builder::reportLimit(std::string_view what, uint32_t limit) {
    if (!std::exchange(passedLimit_, true))
        diagnostics_.report(requirements_.here, diag::SpirvLimitPassed, what, limit);
}

spv::Op Builder::opcodeOf(Id declaration) const {
    const uint32_t position = ids_[declaration].position;
    return position == 0 ? spv::Op::Nop
                         : static_cast<spv::Op>(wordsOf(Section::Globals)[position - 1] & 0xFFFF);
}

uint32_t Builder::operandOf(Id declaration, size_t index) const {
    const IdInfo& info = ids_[declaration];
    return wordsOf(Section::Globals)[info.position + (info.type != 0 ? 2 : 1) + index];
}

// Returns the room for the operands.
inline uint32_t* Builder::beginInstruction(Section section, spv::Op opcode, size_t operandWords) {
    if (operandWords >= limits::InstructionWords) [[unlikely]]
        reportLimit("the words of one instruction", limits::InstructionWords);
    uint32_t* words = wordsOf(section).extend(1 + operandWords);
    *words = firstWord(opcode, 1 + operandWords);
    return words + 1;
}

void Builder::add(Section section, spv::Op opcode, Words operands, const Words& more) {
    copyWords(more, copyWords(operands, beginInstruction(section, opcode, operands.size() + more.size())));
}

void Builder::addWithText(Section section, spv::Op opcode, Words before, std::string_view text, Words after) {
    text = upToNul(text);
    uint32_t* out = beginInstruction(section, opcode, before.size() + wordsFor(text) + after.size());
    copyWords(after, encodeText(text, copyWords(before, out)));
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
    const Shared known = declarations_.find(hash, [&](Shared other) {
        const IdInfo& info = ids_[other.id];
        const uint32_t* words = &wordsOf(Section::Globals)[info.position - 1];
        return words[0] == first && info.type == type && other.variant == variant &&
               std::ranges::mismatch(operands, Words(words + headerWords, operands.size())).in1 ==
                   operands.end();
    });
    if (isNew)
        *isNew = known.id == 0;
    if (known.id != 0)
        return known.id;
    const Id id = uniqueDeclaration(opcode, type, operands);
    declarations_.insert(hash, {id, variant});
    return id;
}

Id Builder::pointerType(spv::StorageClass storage, Id pointee) {
    RecentPointerType& recent = pointerTypes_[(pointee + word(storage)) % pointerTypes_.size()];
    if (recent.id == 0 || recent.pointee != pointee || recent.storage != storage)
        recent = {storage, pointee, type(spv::Op::TypePointer, {word(storage), pointee})};
    return recent.id;
}

Id Builder::type(spv::Op opcode, Words operands, uint32_t variant, bool* isNew) {
    return intern(opcode, 0, operands, variant, isNew);
}

Id Builder::constant(spv::Op opcode, Id type, Words operands) {
    assert(opcode != spv::Op::Constant || operands.size() > 1);
    return intern(opcode, type, operands, 0, nullptr);
}

Id Builder::wordConstant(Id type, uint32_t value) {
    const auto matches = [=, this](Id other) {
        return typeOf(other) == type && operandOf(other, 0) == value;
    };
    return wordConstants_.findOrInsert(hashCombine(type, value), matches, [=, this] {
        const Id id =
            newId(type, Trait::Constant, static_cast<uint32_t>(wordsOf(Section::Globals).size() + 1));
        uint32_t* out = beginInstruction(Section::Globals, spv::Op::Constant, 3);
        out[0] = type;
        out[1] = id;
        out[2] = value;
        if (!declaredSmallScalars_.empty()) [[unlikely]]
            useFully(type);
        return id;
    });
}

Id Builder::uintConstant(uint32_t value) {
    if (wordTypes_[0] == 0)
        wordTypes_[0] = intType(32, false);
    return wordConstant(wordTypes_[0], value);
}

Id Builder::intConstant(int32_t value) {
    if (wordTypes_[1] == 0)
        wordTypes_[1] = intType(32, true);
    return wordConstant(wordTypes_[1], static_cast<uint32_t>(value));
}

// Imports and strings are both an id and a text.
Id Builder::internText(Section section, spv::Op opcode, std::string_view text) {
    std::vector<uint32_t> encoded;
    appendString(encoded, text);
    const WordBuffer& words = wordsOf(section);
    const uint32_t first = firstWord(opcode, 2 + encoded.size());
    const uint32_t hash = hashText(text);
    Shared shared = texts_.find(hash, [&](Shared other) {
        const size_t start = other.variant;
        return start + 2 + encoded.size() <= words.size() && words[start] == first &&
               words[start + 1] == other.id && std::equal(encoded.begin(), encoded.end(), &words[start + 2]);
    });
    if (shared.id == 0) {
        shared = {newId(), static_cast<uint32_t>(words.size())};
        add(section, opcode, {shared.id}, encoded);
        texts_.insert(hash, shared);
    }
    return shared.id;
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
    add(Section::Headers, spv::Op::Function, {returnType, id, control, functionType});
}

Id Builder::parameter(Id type) {
    useFully(type);
    const Id id = newId(type);
    add(Section::Headers, spv::Op::FunctionParameter, {type, id});
    return id;
}

void Builder::beginBody() {
    block_ = newId();
    add(Section::Headers, spv::Op::Label, {block_});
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
    const FunctionEnd start = functionEnds_.empty() ? FunctionEnd{} : functionEnds_.back();
    WordBuffer& headers = wordsOf(Section::Headers);
    if (wordsOf(Section::Code).size() == start[2]) {
        const Words header = Words(headers).subspan(start[0]);
        copyWords(header, wordsOf(Section::FunctionDeclarations).extend(header.size()));
        headers.truncate(start[0]);
        return add(Section::FunctionDeclarations, spv::Op::FunctionEnd, {});
    }
    add(Section::Code, spv::Op::FunctionEnd, {});
    functionEnds_.push_back({headers.size(), wordsOf(Section::Locals).size(), wordsOf(Section::Code).size()});
}

inline void Builder::prepareInstruction(spv::Op opcode) {
    if (block_ == 0) [[unlikely]]
        beginBlock(newId());
    if (positionIsStale_ && opcode != spv::Op::Phi) {
        positionIsStale_ = false;
        if (takesNotes_)
            add(Section::Code, spv::Op::NoteLocation, {requirements_.here.offset});
        if (listener_)
            listener_->writePosition(std::exchange(blockIsFresh_, false));
    }
}

void Builder::announceInline(Section section, spv::Op opcode, const std::vector<bool>& isLiteral,
                             bool hasValue) {
    if (!takesNotes_)
        return;
    // In the form, the opcode takes one of the mask's positions.
    constexpr size_t Last = LiteralMask::Last - 1;
    uint32_t bits = 0;
    for (size_t i = 0; i < isLiteral.size(); ++i) {
        if (i > Last && isLiteral[i] != isLiteral[Last])
            reportLimit("the operands of inline SPIR-V among which literals and ids can alternate", Last + 1);
        bits |= isLiteral[i] ? (i < Last ? 1U : UINT32_MAX) << std::min(i, Last) : 0;
    }
    const bool isType = section == Section::Globals;
    if (!isType)
        prepareInstruction(spv::Op::Nop);
    add(section, spv::Op::NoteInline,
        {word(opcode), InlineForm{LiteralMask(bits), hasValue, hasValue || isType}.encode()});
}

Id Builder::specConstantOp(spv::Op opcode, Id type, Words operands, Words more) {
    if (!declaredSmallScalars_.empty())
        noteSmallScalarUse(opcode, type, operands);
    std::vector<uint32_t> words{word(opcode)};
    words.insert(words.end(), operands.begin(), operands.end());
    words.insert(words.end(), more.begin(), more.end());
    return constant(spv::Op::SpecConstantOp, type, words);
}

Id Builder::compute(spv::Op opcode, Id type, Words operands, const Words& more) {
    if (!declaredSmallScalars_.empty())
        noteSmallScalarUse(opcode, type, operands);
    prepareInstruction(opcode);
    const Id id = newId(type);
    uint32_t* out = beginInstruction(Section::Code, opcode, 2 + operands.size() + more.size());
    out[0] = type;
    out[1] = id;
    copyWords(more, copyWords(operands, out + 2));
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
    for (const Capability capability : requirements_.capabilities())
        add(Section::Requirements, spv::Op::Capability, {word(capability)});
    for (const std::string_view extension : requirements_.extensions())
        addWithText(Section::Requirements, spv::Op::Extension, {}, extension);
    add(Section::Imports, spv::Op::MemoryModel, {word(addressing), word(memory)});

    // The generator word is 0: Shale has no registered id.
    std::vector<uint32_t> module{MagicNumber, 1U << 16 | spirvMinor_ << 8, 0,
                                 static_cast<uint32_t>(ids_.size()), 0};
    size_t total = module.size();
    for (const WordBuffer& section : sections_)
        total += section.size();
    module.reserve(total);
    const auto append = [&module](Words words) { module.insert(module.end(), words.begin(), words.end()); };
    constexpr auto Headers = static_cast<size_t>(Section::Headers);
    for (size_t i = 0; i < Headers; ++i)
        append(sections_[i]);
    FunctionEnd start{};
    for (const FunctionEnd& end : functionEnds_) {
        for (size_t i = 0; i < end.size(); ++i)
            append(Words(sections_[Headers + i]).subspan(start[i], end[i] - start[i]));
        start = end;
    }
    return module;
}

} // namespace shale::core::spirv
