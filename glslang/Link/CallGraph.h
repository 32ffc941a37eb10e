// The one walk of the call graph. It finds static use: what is named by code that the entry points can reach,
// whether or not that has any effect. Bindings, reflection and the checks between stages go by it.
#pragma once

#include "glslang/AST/Module.h"

#include <functional>

namespace shale::core {

struct Context;

// Reports recursion and calls to functions without a body, then sets Function::reach and
// VariableFlag::Reached. Run it once, after merging.
void followCalls(Context& context, Module& module, const Options& options);

// Whether code that a constant condition rules out is walked.
enum class Branches : uint8_t { All, Possible };

using ExprVisitor = std::function<void(Expr&)>;

// Visits the expressions of a chain of statements in the order that they are written, a node before its
// operands. A node with several parents is visited once for each.
void forEachExpr(Stmt* first, Branches branches, const ExprVisitor& visit);

// The same for the global initializers and then for each function that is reached, in order of definition.
void forEachReachedExpr(const Context& context, const Module& module, Branches branches,
                        const ExprVisitor& visit);

} // namespace shale::core
