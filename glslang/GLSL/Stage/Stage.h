// The rules that concern a stage as a whole: its layouts, and what is checked once all of it has been read.
#pragma once

#include "glslang/GLSL/Parser/Syntax.h"

namespace shale::core::glsl {

// ---- StageLayouts.cpp
// Records the execution modes of 'layout(...) in;' or 'layout(...) out;', or of a redeclared built-in
// variable.
void applyStageLayouts(Unit& unit, const Specifiers& specifiers);
// The value of 'gl_WorkGroupSize'.
Expr* workgroupSize(Unit& unit, SourceLoc loc);
void recordWorkgroupModes(Unit& unit, SourceLoc end);
// The mode of that group that has been declared, or null.
const ExecutionMode* findModeOfGroup(const EntryPoint& entry, ModeGroup group);

// ---- PerVertexArrays.cpp
// The length that the stage's layouts give a per-vertex or per-primitive array; 0 while they give none.
uint32_t perVertexLength(const EntryPoint& entry, const ResourceLimits& limits, const Qualifiers& qualifiers);
// Sizes the array or checks its size, now or when the layout that decides is declared.
void sizePerVertexArray(Unit& unit, SourceLoc loc, Variable& variable);
void sizeWaitingArrays(Unit& unit, SourceLoc loc);
void fitPerVertexArray(Context& context, SourceLoc loc, Variable& variable, uint32_t length);

// ---- InvertY.cpp
void invertY(Context& context, Module& module);

// ---- Finish.cpp
void finishUnit(Unit& unit, SourceLoc end);

} // namespace shale::core::glsl
