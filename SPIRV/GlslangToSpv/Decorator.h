// Turns the qualifiers of a variable or block member into decorations.
#pragma once

#include "SPIRV/Module/Builder.h"

namespace shale::core::spirv {

// Gives the id of a constant or of a specialization constant expression.
class ConstantSource {
public:
    virtual Id constantOf(Expr* expr) = 0;

protected:
    ~ConstantSource() = default;
};

// What every part of the emitter works with.
struct Services {
    const Module& module;
    const Options& options;
    Arena& arena;
    Diagnostics& diagnostics;
    Requirements& requirements;
    Builder& builder;
    ConstantSource& constants;
    // Of the entry point that is being emitted.
    Stage stage = Stage::Vertex;

    unsigned spirvMinor() const { return options.target.spirvMinor; }
};

// Whether RelaxedPrecision applies to a declaration or result.
bool isRelaxed(Precision precision, const Type* type);

// Appends a constant scalar or a string as literal words.
void appendLiteral(std::vector<uint32_t>& words, const Expr* literal);

class Decorator {
public:
    static constexpr uint32_t NoMember = UINT32_MAX;

    Decorator(Services& services, Id target, uint32_t member = NoMember)
        : services_(services), target_(target), member_(member) {}

    void add(spv::Decoration decoration, Words operands = {});
    void addIfSet(spv::Decoration decoration, int32_t value);

    // Locations, interpolation, built-ins and transform feedback. `storage` is Input or Output.
    void addInterface(const Qualifiers& qualifiers, const Type* type, Storage storage);
    void addMemory(QualifierSet flags);
    void addExplicit(const Decoration* first);

private:
    Services& services_;
    Id target_;
    uint32_t member_;
};

} // namespace shale::core::spirv
