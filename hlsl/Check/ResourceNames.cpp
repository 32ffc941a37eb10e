// The names of variables and blocks, and the types that '-fspv-reflect' records.
#include "hlsl/Check/ResourceNames.h"

#include "hlsl/Check/Counters.h"
#include "hlsl/Spelling.h"

namespace shale::core::hlsl {

namespace {

std::string spelled(const Type* type) {
    std::string text;
    spellType(text, type);
    return text;
}

std::string withoutArguments(const Type* type) {
    const std::string text = spelled(type);
    return text.substr(0, text.find('<'));
}

// As SPIR-V's assembly spells a number: "v4float", "mat2v3float".
std::string elementName(Checker& checker, const Type* type) {
    if (!type->isPrimitive())
        return type->isStruct() && type->record->name ? withoutArguments(type) : "";
    std::string name;
    if (type->columns > 1 && type->size > 1)
        name = "mat" + std::to_string(type->columns) + 'v' + std::to_string(type->size);
    else if (type->components() > 1)
        name = 'v' + std::to_string(type->components());
    const Scalar scalar = type->scalar;
    if (!isInteger(scalar) || bitWidth(scalar) == 32)
        return name + spelled(checker.types.scalar(scalar));
    return name + (isSignedInteger(scalar) ? "" : "u") + (bitWidth(scalar) == 16 ? "short" : "long");
}

void addUserType(Checker& checker, Variable& variable, std::string_view kind,
                 const std::string& arguments = {}) {
    if (!checker.options.hlsl.emitsUserTypes)
        return;
    Name* text = checker.intern(toLowerCase(kind) + (arguments.empty() ? "" : ":<" + arguments + '>'));
    variable.qualifiers.decorations = checker.arena.make<Decoration>(
        spv::Decoration::UserTypeGOOGLE, false,
        checker.arena.copy(std::array{checker.sema.makeString(variable.loc, text)}),
        variable.qualifiers.decorations);
}

Struct& blockOf(const Variable& variable) {
    const Type* type = variable.type->withoutArrays();
    return *(type->is(TypeKind::Buffer) ? type->element : type)->record;
}

std::string_view kindOfBlock(const Variable& variable, const DeclaredType& declared) {
    if (declared.wrapper != Family::None)
        return declared.wrapper == Family::TextureBuffer ? "TextureBuffer" : "ConstantBuffer";
    return variable.storage() == Storage::PushConstant ? "PushConstant" : "ShaderRecordBufferKHR";
}

} // namespace

void nameBuffer(Checker& checker, Variable& block) {
    if (block.qualifiers.registerClass != 0)
        addUserType(checker, block, block.storage() == Storage::Buffer ? "tbuffer" : "cbuffer");
    if (!checker.dialect().usesDxcNames)
        return;
    Struct& record = blockOf(block);
    block.name = record.name;
    record.name =
        checker.join(block.storage() == Storage::ShaderRecord ? "type.ShaderRecordBufferKHR." : "type.",
                     textOf(block.name));
}

void nameBlockVariable(Checker& checker, Variable& variable, const DeclaredType& declared) {
    const Type* viewed = declared.type->withoutArrays();
    const std::string kind(kindOfBlock(variable, declared));
    if (variable.qualifiers.registerClass != 0)
        addUserType(checker, variable, kind, spelled(viewed));
    if (checker.dialect().usesDxcNames)
        blockOf(variable).name = checker.intern("type." + kind + '.' + elementName(checker, viewed));
}

void nameResource(Checker& checker, Variable& variable, const DeclaredType& declared) {
    const Type* type = variable.type->withoutArrays();
    const Family family = familyOf(type);
    const bool hasElement = type->is(TypeKind::Buffer)
                                ? family != Family::ByteBuffer && family != Family::RWByteBuffer
                                : type->is(TypeKind::Image) && !declared.omitsTexel;
    if (checker.options.hlsl.emitsUserTypes && !type->is(TypeKind::Sampler)) {
        const std::string samples = declared.samples != 0 ? ',' + std::to_string(declared.samples) : "";
        addUserType(checker, variable, withoutArguments(type),
                    hasElement ? spelled(elementOf(type)) + samples : "");
    }
    if (!type->is(TypeKind::Buffer))
        return;

    const bool usesDxcNames = checker.dialect().usesDxcNames;
    Struct& block = blockOf(variable);
    if (!block.name && !usesDxcNames)
        block.name = variable.name;
    else if (!block.name && hasElement)
        block.name =
            checker.intern("type." + withoutArguments(type) + '.' + elementName(checker, elementOf(type)));
    else if (!block.name)
        block.name = checker.intern(family == Family::ByteBuffer ? "type.ByteAddressBuffer"
                                                                 : "type.RWByteAddressBuffer");
    if (Variable* counter = variable.counter) {
        counter->name = usesDxcNames ? checker.join("counter.var.", textOf(variable.name))
                                     : counterName(checker, variable.name);
        if (Struct& shared = blockOf(*counter); !shared.name)
            shared.name = usesDxcNames ? checker.intern("type.ACSBuffer.counter") : counter->name;
    }
}

} // namespace shale::core::hlsl
