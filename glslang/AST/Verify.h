// The invariants of the tree, which a build with assertions checks: Sema for each node that it makes, and the
// pipeline for each unit that parses without an error.
#pragma once

#include "glslang/AST/Module.h"

namespace shale::core {

// Whether a node's operands are as ExprKind and Op describe them. It does not look further down.
bool isWellFormed(const Expr& node);

// The same for every node and statement, and that no node with side effects has two parents.
bool isWellFormed(const Module& module);

} // namespace shale::core
