// Declaring functions.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

OverloadSet* declareOverloadSet(Checker& checker, Name* name, SourceLoc loc);
FunctionInfo* declareFunction(Checker& checker, const Declaration& declaration,
                              std::span<Parameter> parameters, bool isDefinition);
FunctionInfo* declareSpecialization(Checker& checker, const Declaration& declaration,
                                    std::span<Parameter> parameters, TemplateArguments arguments,
                                    bool isDefinition);
// A void function of the compiler's own, with an empty body to fill.
Function* addGeneratedFunction(Checker& checker, std::string_view name,
                               std::span<const Type* const> parameters, SourceLoc loc);
void beginBody(Checker& checker, FunctionInfo& function);
void finishBody(Checker& checker, FunctionInfo& function, BlockStmt* body);

} // namespace shale::core::hlsl
