// Prints a module's tree as indented text, for '-i'.
#pragma once

#include <string>

namespace shale::core {

struct Context;
struct Module;

void printTree(std::string& out, const Context& context, const Module& module);

} // namespace shale::core
