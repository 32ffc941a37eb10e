// Turns the qualifiers of a variable or block member into decorations.
#pragma once

#include "SPIRV/Module/Builder.h"
#include "glslang/AST/Module.h"

namespace shale::core::spirv {

struct ModuleEmitter;

// Whether RelaxedPrecision applies to a declaration or result.
bool isRelaxed(Precision precision, const Type* type);

inline bool isImageProcessing(spv::Decoration decoration) {
    using enum spv::Decoration;
    return decoration == WeightTextureQCOM || decoration == BlockMatchTextureQCOM ||
           decoration == BlockMatchSamplerQCOM;
}

// Appends a constant scalar or a string as literal words.
void appendLiteral(std::vector<uint32_t>& words, const Expr* literal);

void decorateAliasing(Builder& builder, Id id, const Type* type, QualifierSet flags, bool isPointerToIt);

class Decorator {
public:
    static constexpr uint32_t NoMember = UINT32_MAX;

    Decorator(ModuleEmitter& emitter, Id target, uint32_t member = NoMember)
        : emitter_(emitter), target_(target), member_(member) {}

    void add(spv::Decoration decoration, Words operands = {});
    void addIfSet(spv::Decoration decoration, int32_t value);

    // Locations, interpolation, built-ins and transform feedback. `storage` is Input or Output.
    void addInterface(const Qualifiers& qualifiers, const Type* type, Storage storage);
    void addMemory(QualifierSet flags);
    void addExplicit(const Decoration* first);

private:
    ModuleEmitter& emitter_;
    Id target_;
    uint32_t member_;
};

} // namespace shale::core::spirv
