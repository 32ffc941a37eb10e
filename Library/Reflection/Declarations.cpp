// One pass over the words, as far as the first function.
#include "Library/Reflection/Declarations.h"

namespace shale::reflection {

std::string Instruction::stringAt(size_t index) const {
    std::string text;
    for (size_t byte = index * 4;; ++byte) {
        const auto c = static_cast<char>((*this)[byte / 4] >> (byte % 4 * 8));
        if (c == '\0')
            return text;
        text += c;
    }
}

Declarations::Declarations(std::span<const uint32_t> words) {
    constexpr size_t HeaderWords = 5;
    for (size_t at = HeaderWords; at < words.size(); at += words[at] >> 16) {
        const Instruction instruction{static_cast<spv::Op>(words[at] & 0xFFFFU),
                                      words.subspan(at + 1, (words[at] >> 16) - 1)};
        if (instruction.op == spv::Op::Function)
            break;
        instructions_.push_back(instruction);
        index(instruction);
    }
}

void Declarations::index(const Instruction& in) {
    using enum spv::Op;
    if (in.op >= TypeVoid && in.op <= TypePointer) {
        definitions_[in[0]] = in;
        return;
    }
    if ((in.op >= ConstantTrue && in.op <= SpecConstantOp) || in.op == Variable) {
        definitions_[in[1]] = in;
        return;
    }
    switch (in.op) {
    case TypeAccelerationStructureKHR:
    case TypeTensorARM: definitions_[in[0]] = in; break;
    case Name: names_[{in[0]}] = in.stringAt(1); break;
    case MemberName: names_[{in[0], in[1]}] = in.stringAt(2); break;
    case Decorate: decorations_[{{in[0]}, static_cast<spv::Decoration>(in[1])}] = in[2]; break;
    case MemberDecorate: decorations_[{{in[0], in[1]}, static_cast<spv::Decoration>(in[2])}] = in[3]; break;
    default: break;
    }
}

Instruction Declarations::definition(uint32_t id) const {
    const auto found = definitions_.find(id);
    return found == definitions_.end() ? Instruction{} : found->second;
}

std::string Declarations::name(Target target) const {
    const auto found = names_.find(target);
    return found == names_.end() ? std::string() : found->second;
}

std::optional<uint32_t> Declarations::decoration(Target target, spv::Decoration kind) const {
    const auto found = decorations_.find({target, kind});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint64_t> Declarations::value(uint32_t id) const {
    using enum spv::Op;
    const Instruction constant = definition(id);
    switch (constant.op) {
    case ConstantTrue:
    case SpecConstantTrue: return 1;
    case ConstantFalse:
    case SpecConstantFalse:
    case ConstantNull: return 0;
    case Constant:
    case SpecConstant: return constant[2] | uint64_t{constant[3]} << 32;
    default: return std::nullopt;
    }
}

} // namespace shale::reflection
