// Which decoration each qualifier becomes, and where SPIR-V allows it.
#include "SPIRV/GlslangToSpv/Decorator.h"

#include "SPIRV/GlslangToSpv/ModuleEmitter.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

struct FlagDecoration {
    Qualifier flag;
    spv::Decoration decoration;
};

constexpr FlagDecoration Interpolations[] = {
    {Qualifier::Flat, spv::Decoration::Flat},
    {Qualifier::NoPerspective, spv::Decoration::NoPerspective},
    {Qualifier::ExplicitInterpolation, spv::Decoration::ExplicitInterpAMD},
    {Qualifier::PerVertex, spv::Decoration::PerVertexKHR},
    {Qualifier::Centroid, spv::Decoration::Centroid},
    {Qualifier::Sample, spv::Decoration::Sample},
};

constexpr FlagDecoration Frequencies[] = {
    {Qualifier::Patch, spv::Decoration::Patch},
    {Qualifier::PerPrimitive, spv::Decoration::PerPrimitiveEXT},
    {Qualifier::PerView, spv::Decoration::PerViewNV},
    {Qualifier::PerTask, spv::Decoration::PerTaskNV},
    {Qualifier::Invariant, spv::Decoration::Invariant},
};

constexpr FlagDecoration Accesses[] = {
    {Qualifier::ReadOnly, spv::Decoration::NonWritable},
    {Qualifier::WriteOnly, spv::Decoration::NonReadable},
    {Qualifier::Restrict, spv::Decoration::Restrict},
};

} // namespace

bool isRelaxed(Precision precision, const Type* type) {
    if (precision != Precision::Low && precision != Precision::Medium)
        return false;
    const Scalar scalar = type->withoutArrays()->scalar;
    return scalar != Scalar::Bool && bitWidth(scalar) == 32;
}

void appendLiteral(std::vector<uint32_t>& words, const Expr* literal) {
    if (literal->is(ExprKind::String))
        return appendString(words, literal->text->text());
    // Where SPIR-V wants a literal, a specialization constant counts with its default value.
    while (literal->is(ExprKind::Variable) && literal->variable->initializer)
        literal = literal->variable->initializer;
    assert(literal->isConstant());
    for (const ScalarBits bits : literal->constant->components()) {
        words.push_back(static_cast<uint32_t>(bits));
        if (bitWidth(literal->type->scalar) == 64)
            words.push_back(static_cast<uint32_t>(bits >> 32));
    }
}

// SPIR-V wants to know of every variable and parameter that holds a physical pointer whether it aliases.
void decorateAliasing(Builder& builder, Id id, const Type* type, QualifierSet flags, bool isPointerToIt) {
    if (!type->withoutArrays()->is(TypeKind::Reference))
        return;
    using enum spv::Decoration;
    const bool isRestrict = flags.has(Qualifier::Restrict);
    if (isPointerToIt)
        builder.decorate(id, isRestrict ? RestrictPointer : AliasedPointer);
    else
        builder.decorate(id, isRestrict ? Restrict : Aliased);
}

void Decorator::add(spv::Decoration decoration, Words operands) {
    if (member_ == NoMember)
        emitter_.builder.decorate(target_, decoration, operands);
    else
        emitter_.builder.decorateMember(target_, member_, decoration, operands);
}

void Decorator::addIfSet(spv::Decoration decoration, int32_t value) {
    if (value != Unset)
        add(decoration, {static_cast<uint32_t>(value)});
}

void Decorator::addInterface(const Qualifiers& qualifiers, const Type* type, Storage storage) {
    const bool isInput = storage == Storage::Input;
    const Stage stage = emitter_.stage;
    QualifierSet flags = qualifiers.flags;
    // Vulkan wants Flat on every integer input of a fragment shader, built-ins included.
    if (stage == Stage::Fragment && isInput && !flags.has(Qualifier::PerVertex) &&
        !type->withoutArrays()->isStruct() && type->holds.hasAny({Holds::Integer, Holds::Double}))
        flags.add(Qualifier::Flat);
    const bool isInterpolated = stage != (isInput ? Stage::Vertex : Stage::Fragment);
    for (const auto [flag, decoration] : Interpolations)
        if (isInterpolated && flags.has(flag))
            add(decoration);
    for (const auto [flag, decoration] : Frequencies)
        if (flags.has(flag))
            add(decoration);

    if (qualifiers.builtIn != spv::BuiltIn::Absent) {
        add(spv::Decoration::BuiltIn, {word(qualifiers.builtIn)});
    } else {
        addIfSet(spv::Decoration::Location, qualifiers.location);
        addIfSet(spv::Decoration::Component, qualifiers.component);
    }
    if (member_ == NoMember)
        addIfSet(spv::Decoration::Index, qualifiers.index);
    if (isInput)
        return;
    if (qualifiers.stream > 0)
        addIfSet(spv::Decoration::Stream, qualifiers.stream);
    // In a block the members have the offsets, and the variable has the buffer.
    if (!type->withoutArrays()->isBlock())
        addIfSet(spv::Decoration::Offset, qualifiers.xfbOffset);
}

void Decorator::addMemory(QualifierSet flags) {
    for (const auto [flag, decoration] : Accesses)
        if (flags.has(flag))
            add(decoration);
    // Vulkan's memory model says these on each access instead.
    if (emitter_.module.usesVulkanMemoryModel)
        return;
    if (flags.has(Qualifier::Volatile))
        add(spv::Decoration::Volatile);
    if (flags.hasAny(CoherenceQualifiers | Qualifier::Volatile))
        add(spv::Decoration::Coherent);
}

void Decorator::addExplicit(const Decoration* first) {
    const bool isMember = member_ != NoMember;
    for (const Decoration* item = first; item; item = item->next) {
        std::vector<uint32_t> words{target_};
        if (isMember)
            words.push_back(member_);
        words.push_back(word(item->decoration));
        for (Expr* operand : item->operands) {
            if (item->usesIds)
                words.push_back(emitter_.specConstants.idOf(operand));
            else
                appendLiteral(words, operand);
        }
        spv::Op opcode = isMember ? spv::Op::MemberDecorate : spv::Op::Decorate;
        if (item->usesIds) {
            opcode = isMember ? spv::Op::MemberDecorateIdEXT : spv::Op::DecorateId;
            emitter_.requirements.addExtension("SPV_GOOGLE_hlsl_functionality1", 2);
        } else if (!item->operands.empty() && item->operands[0]->is(ExprKind::String)) {
            opcode = isMember ? spv::Op::MemberDecorateString : spv::Op::DecorateString;
            // Either extension has these instructions.
            if (item->decoration == spv::Decoration::UserTypeGOOGLE)
                emitter_.requirements.addExtension("SPV_GOOGLE_hlsl_functionality1", 4);
            else if (item->decoration != spv::Decoration::UserSemantic)
                emitter_.requirements.addExtension("SPV_GOOGLE_decorate_string", 4);
        }
        emitter_.requirements.addFor(item->decoration);
        emitter_.builder.add(Section::Annotations, opcode, words);
    }
}

} // namespace shale::core::spirv
