// Spells the rows of a built-in function as its signatures, for an editor.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/Builtins/Rows.h"
#include "glslang/Support/SourceIndex.h"

namespace shale::core {

// A size that may vary is written as a letter, as in "vecN", and a pattern by its name.
struct RowSpeller {
    Context& context;
    const Environment& environment;
    FunctionTables tables;
    std::string_view patternNames; // The generated lists.
    std::string_view roleNames;
    size_t hiddenParameters = 0; // A method's first is its object.

    // One for each available row and each of its scalar types. If no row is available, all count.
    std::vector<SpelledSignature> spell(std::span<const FunctionRow> rows) const;
};

// The swizzles that are worth offering: each component, and the runs from the first.
void offerSwizzles(SourceIndex& index, Context& context, const Type* vector,
                   std::initializer_list<std::string_view> letterSets);

} // namespace shale::core
