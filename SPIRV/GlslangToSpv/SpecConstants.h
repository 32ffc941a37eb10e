// The ids of constant expressions, also of those that the application can still change.
#pragma once

#include "SPIRV/GlslangToSpv/Decorator.h"

namespace shale::core::spirv {

class SpecConstants {
public:
    explicit SpecConstants(ModuleEmitter& emitter);

    // Of a constant, or of an expression over specialization constants.
    Id idOf(Expr* expr);
    Id declare(const Variable& variable);

private:
    struct Entry {
        const void* key; // A node or a variable.
        Id id;
    };

    Id knownId(const Expr* node);
    Id evaluate(const Expr& node);
    Id remembered(const void* key) const;
    void remember(const void* key, Id id);

    ModuleEmitter& emitter_;
    Builder& builder_;
    InternTable<const Entry*> entries_;
};

} // namespace shale::core::spirv
