// What HLSL says about an expression beyond the shared tree: the part of its type that only the front end
// tells apart, and where a store goes if the node only computes the value, as for a bit field.
#pragma once

#include "hlsl/Entities.h"

#include <unordered_map>

namespace shale::core::hlsl {

// The node itself is what reading yields.
struct ExprNote {
    enum class Kind : uint8_t {
        Plain,
        Place,         // A sequence that stands for the memory which its last step names.
        Rows,          // A flattened array of resources as an array of type `rows`, from element `base` on.
        BitField,      // Bits of `base`.
        MatrixSwizzle, // `cells` of `base`, as row * 4 + column.
        Corner,        // The first rows and columns of the matrix `base`, to which it was cast.
        Split,         // `split`, at vertex `base` if there is one.
        Vertices,      // The array of a mesh shader's outputs, whose elements are `split`.
    };

    Kind kind = Kind::Plain;
    bool isCoherent = false;
    uint16_t rayFlags = 0;
    Scope* enumeration = nullptr;
    Expr* base = nullptr;
    union {
        const Type* rows = nullptr;
        const Field* field;
        Swizzle cells;
        const Split* split;
    };

    // Whether writing goes to other places than the node designates.
    bool isProxy() const { return kind != Kind::Plain && kind != Kind::Place && kind != Kind::Rows; }
};

class ExprNotes {
public:
    // Null for the many expressions that have none.
    const ExprNote* on(const Expr* expr) const {
        return expr->flags.has(ExprFlag::Annotated) ? &notes_.at(expr) : nullptr;
    }
    bool isProxy(const Expr* expr) const {
        const ExprNote* note = on(expr);
        return note && note->isProxy();
    }
    ExprNote& add(Expr* expr, ExprNote::Kind kind);

    DeclaredType typeOf(const Expr* expr) const;
    // Notes what `type` says beyond the node's own type, and returns the node.
    Expr* withType(Expr* expr, const DeclaredType& type);

private:
    std::unordered_map<const Expr*, ExprNote> notes_;
};

} // namespace shale::core::hlsl
