// Types, as NonSemantic.Shader.DebugInfo.100 describes them.
#include "SPIRV/GlslangToSpv/DebugInfo.h"

namespace shale::core::spirv {
namespace {

enum Encoding : uint8_t { Unspecified = 0, Boolean = 2, Float = 3, Signed = 4, Unsigned = 6 };
constexpr uint32_t StructureTag = 1;
constexpr uint64_t BitsPerByte = 8;

Encoding encodingOf(Scalar scalar) {
    if (isInteger(scalar))
        return isSignedInteger(scalar) ? Signed : Unsigned;
    return isFloat(scalar) ? Float : Boolean;
}

} // namespace

Id DebugInfoWriter::typeOf(const Type* type, LayoutRules rules) {
    if (!type->holds.has(Holds::Struct))
        rules = {};
    const uint64_t key = uint64_t{type->id} << 32 | word(rules.packing) << 1 | word(rules.isRowMajor);
    if (const auto known = typeIds_.find(key); known != typeIds_.end())
        return known->second;
    const Id id = describeType(type, rules);
    return typeIds_[key] = id;
}

Id DebugInfoWriter::describeType(const Type* type, LayoutRules rules) {
    switch (type->kind) {
    case TypeKind::Scalar:
        return describe(Instruction::TypeBasic,
                        {builder_.string(context_.diagnostics.spell(type)), number(bitWidth(type->scalar)),
                         number(encodingOf(type->scalar)), number(DebugFlags::None)});
    case TypeKind::Vector:
    case TypeKind::Matrix: {
        const Id scalar = typeOf(context_.types.scalar(type->scalar));
        if (type->components() == 1)
            return scalar;
        if (hasColumns(type))
            return describe(Instruction::TypeMatrix,
                            {typeOf(type->element), number(type->columns),
                             builder_.constant(spv::Op::ConstantTrue, builder_.boolType())});
        return describe(type->components() <= 4 ? Instruction::TypeVector : Instruction::TypeArray,
                        {scalar, number(type->components())});
    }
    case TypeKind::Array: {
        std::vector<Id> operands{typeOf(type->withoutArrays(), rules)};
        for (; type->isArray(); type = type->element)
            operands.push_back(number(type->size));
        return describe(Instruction::TypeArray, operands);
    }
    case TypeKind::Struct:
        return describeStruct(type, type->isBlock() ? LayoutRules::of(*type->record) : rules);
    case TypeKind::Buffer: return typeOf(type->element);
    // The target is named, not described, because it may lead back here and the format has no forward
    // references.
    case TypeKind::Reference:
        return describe(Instruction::TypePointer,
                        {describeOpaque(type->element),
                         number(word(spv::StorageClass::PhysicalStorageBuffer)), number(DebugFlags::None)});
    default: return describeOpaque(type);
    }
}

Id DebugInfoWriter::describeStruct(const Type* type, LayoutRules rules) {
    const Struct& record = *type->record;
    // Outside a buffer a struct has no layout, and a debugger is told the tightest.
    const LayoutRules shown = rules.packing == Packing::None ? LayoutRules{Packing::Scalar} : rules;
    const std::span<const uint64_t> offsets = types_.layouts.memberOffsets(record, shown);
    std::vector<Id> members;
    for (uint32_t i = 0; i < record.members.size(); ++i) {
        const Member& member = record.members[i];
        const auto [source, line, column] = positionOf(member.loc);
        const uint64_t size = types_.layouts.layoutOf(member.type, shown.forMember(member)).size;
        members.push_back(
            describe(Instruction::TypeMember,
                     {builder_.string(textOf(member.name)), typeOf(member.type, rules.forMember(member)),
                      source, number(line), number(column), number(offsets[i] * BitsPerByte),
                      number(size * BitsPerByte), number(DebugFlags::Public)}));
    }
    const Id name = builder_.string(textOf(record.name));
    const auto [source, line, column] = positionOf(record.loc);
    return describe(Instruction::TypeComposite,
                    {name, number(StructureTag), source, number(line), number(column), unit_, name,
                     number(types_.layouts.layoutOf(type, shown).size * BitsPerByte),
                     number(DebugFlags::Public)},
                    members);
}

// The format marks an opaque type by a linkage name that starts with '@', and no size.
Id DebugInfoWriter::describeOpaque(const Type* type) {
    const std::string name = context_.diagnostics.spell(type);
    const auto [source, line, column] = positionOf({});
    return describe(Instruction::TypeComposite,
                    {builder_.string(name), number(StructureTag), source, number(line), number(column), unit_,
                     builder_.string("@" + name), none(), number(DebugFlags::Public)});
}

} // namespace shale::core::spirv
