// Walks the code that a module's entry points can reach. Unlike markLive, this asks only what is named and
// not what matters, which is how bindings are counted and how OpenGL defines "active".
#pragma once

#include "glslang/AST/Module.h"

#include <functional>

namespace shale::core {

struct Context;

// Whether code that a constant condition rules out is walked.
enum class Branches : uint8_t { All, Possible };

using ExprVisitor = std::function<void(Expr&)>;

// Visits the expressions of a chain of statements in the order that they are written, a node before its
// operands. A node with several parents is visited once for each.
void forEachExpr(Stmt* first, Branches branches, const ExprVisitor& visit);

// The same for the global initializers and then for each function that is reached, in order of definition.
void forEachReachedExpr(const Context& context, const Module& module, Branches branches,
                        const ExprVisitor& visit);

// By Variable::id: whether reached code that is not ruled out names the variable.
std::vector<bool> findReachedVariables(const Context& context, const Module& module);

} // namespace shale::core
