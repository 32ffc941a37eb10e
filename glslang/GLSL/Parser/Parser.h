// Reads a translation unit by the rules of grammar.y, whose actions check it and build its tree.
#pragma once

#include "glslang/GLSL/Parser/Lexer.h"

namespace shale::core::glsl {

void parseUnit(Unit& unit, Lexer& lexer);

} // namespace shale::core::glsl
