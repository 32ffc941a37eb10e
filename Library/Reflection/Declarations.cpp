// One pass over the words, as far as the first function.
#include "Library/Reflection/Declarations.h"

#include "SPIRV/Module/Reader.h"

namespace shale::reflection {

std::string Instruction::stringAt(size_t index) const {
    return core::spirv::decodeString(operands.subspan(std::min(index, operands.size())));
}

Declarations::Declarations(std::span<const uint32_t> words) {
    for (const core::spirv::Encoded encoded : core::spirv::Reader(words)) {
        if (encoded.opcode == spv::Op::Function)
            break;
        index(instructions_.emplace_back(Instruction{encoded.opcode, encoded.operands}));
    }
}

void Declarations::index(const Instruction& in) {
    using enum spv::Op;
    switch (in.op) {
    case TypeBool:
    case TypeInt:
    case TypeFloat:
    case TypeVector:
    case TypeMatrix:
    case TypeImage:
    case TypeSampler:
    case TypeSampledImage:
    case TypeArray:
    case TypeRuntimeArray:
    case TypeStruct:
    case TypePointer:
    case TypeAccelerationStructureKHR:
    case TypeTensorARM: definitions_[in[0]] = in; break;
    case ConstantTrue:
    case ConstantFalse:
    case ConstantNull:
    case Constant:
    case ConstantComposite:
    case SpecConstantTrue:
    case SpecConstantFalse:
    case SpecConstant:
    case SpecConstantComposite:
    case SpecConstantOp:
        definitions_[in[1]] = in;
        defaults_.add(in, *this);
        break;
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
    return defaults_.scalar(id);
}

} // namespace shale::reflection
