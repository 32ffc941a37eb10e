// Declarations, signatures and values in the words of the shader's language.
#pragma once

#include "Library/Index/SymbolTable.h"

namespace shale::indexing {

class Speller {
public:
    explicit Speller(IndexedCompile& compile) : compile_(compile) {}

    // As "vec3 name[2]". An invalid type is left out.
    std::string typed(const core::Type* type, std::string_view name,
                      const core::Name* typeName = nullptr) const;
    // Empty for what only its text describes: a type, a block or a template. A use may know better than the
    // declaration, which is that of a template's first instance.
    std::string declaration(const DeclarationRow& row, const UseRow* use = nullptr) const;
    std::string macro(const core::Name* name, const core::Macro& macro) const;
    std::string constant(const core::Constant& value) const;

    core::SpelledSignature signature(const core::Function& function, const core::Name* resultName) const;
    core::SpelledSignature signature(const core::SourceIndex::BuiltInCall& call) const;
    static EnclosingCall::Signature join(std::string_view name, const core::SpelledSignature& signature);

private:
    std::string_view storageOf(const core::Variable& variable) const;

    IndexedCompile& compile_;
};

} // namespace shale::indexing
