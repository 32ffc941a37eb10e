// Whether two declarations, from different units or even different contexts, declare the same thing.
#pragma once

#include "glslang/AST/Module.h"

#include <optional>
#include <set>

namespace shale::core {

// What identifies a global across units: its name, or for a block its interface and the block's name.
std::string linkName(const Variable& variable);
// The name that a message shows.
std::string_view displayName(const Variable& variable);

// GLSL 4.60, sections 4.2 and 4.3.9: structs agree in name, and their members in order, name and type.
class Agreement {
public:
    // An implicitly sized array agrees with any size.
    bool typesAgree(const Type* left, const Type* right);
    // The first thing that differs, in words such as "the type of member 'a'". Nothing if all agrees.
    std::optional<std::string> findDifference(const Variable& left, const Type* leftType,
                                              const Variable& right, const Type* rightType);

    // Every pair of distinct structs that has been found to agree.
    const std::set<std::pair<Struct*, Struct*>>& equalStructs() const { return equalStructs_; }

private:
    bool structsAgree(Struct* left, Struct* right);
    bool operandsAgree(std::span<const TypeOperand> left, std::span<const TypeOperand> right);
    std::optional<std::string> findMemberDifference(const Struct& left, const Struct& right);

    std::set<std::pair<Struct*, Struct*>> equalStructs_;
};

// Gives the implicitly sized arrays of two matching declarations, and of their members, the same length.
// Returns false if one is indexed past the size that the other declares.
bool shareImplicitSizes(Variable& left, Variable& right, bool includesOutermost = true);

} // namespace shale::core
