// Everything that one compile owns. Contexts share nothing, so any number can run at once.
#pragma once

#include "glslang/AST/Decl.h"
#include "glslang/AST/Options.h"
#include "glslang/Support/Diagnostics.h"
#include "glslang/Support/WarningPragmas.h"

namespace shale::core {

class SourceIndex;

// Several units may be parsed into one context, to be linked; call names.resetMeanings() between them.
struct Context {
    Context() { diagnostics.setTypeSpeller(spellTypeAsGlsl); }

    Arena arena;
    NameTable names{arena};
    SourceManager sources{arena};
    Diagnostics diagnostics;
    WarningPragmas warningPragmas;
    TypeTable types{arena};
    ConstantTable constants{arena, types};
    uint32_t variableCount = 0;
    uint32_t functionCount = 0;
    SourceIndex* index = nullptr; // Null in an ordinary compile.

    Variable* newVariable(Name* name, const Type* type, SourceLoc loc, const Qualifiers& qualifiers = {});
    Function* newFunction(Name* name, const Type* returnType, SourceLoc loc);
};

} // namespace shale::core
