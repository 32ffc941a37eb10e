// One line for each node, indented by its depth.
#include "glslang/AST/TreePrinter.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Instruction.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"

#include <algorithm>
#include <charconv>

namespace shale::core {
namespace {

// clang-format off
constexpr char KindNames[][12] = {
    "invalid", "constant", "string", "function", "variable", "member", "index", "swizzle", "unary", "binary",
    "assign", "conditional", "select", "construct", "call", "instruction", "texture", "declare", "sequence"};
static_assert(std::size(KindNames) == static_cast<size_t>(ExprKind::Sequence) + 1);

constexpr char OpNames[][18] = {
    "", "negate", "not", "complement", "convert", "bitcast", "splat", "dereference", "length", "nonuniform",
    "+", "-", "*", "/", "modulo", "remainder", "<<", ">>", "&", "|", "^", "<", ">", "<=", ">=", "==", "!=",
    "all-equal", "any-not-equal", "&&", "||", "product", "combine-sampler", "comma",
    "sample", "sample-projective", "gather", "texel", "query-size", "query-lod", "query-levels", "query-samples",
    "literal"};
static_assert(std::size(OpNames) == static_cast<size_t>(Op::Literal) + 1);

constexpr char StatementNames[][20] = {
    "block", "expression", "if", "loop", "switch", "case", "return", "break", "continue", "discard", "terminate",
    "demote", "ignore-intersection", "terminate-ray"};
static_assert(std::size(StatementNames) == static_cast<size_t>(StmtKind::TerminateRay) + 1);

constexpr char StorageNames[][24] = {
    "local", "private", "const", "spec-constant", "in", "out", "uniform", "buffer", "push-constant", "shader-record",
    "shared", "task-payload", "ray-payload", "incoming-ray-payload", "callable-data", "incoming-callable-data",
    "hit-attribute", "explicit"};
static_assert(std::size(StorageNames) == static_cast<size_t>(Storage::Explicit) + 1);
// clang-format on

class TreePrinter {
public:
    TreePrinter(std::string& out, const Context& context) : out_(out), context_(context) {}

    void printModule(const Module& module) {
        for (const Variable* global : module.globals) {
            beginLine(global->loc, 0);
            out_.append(StorageNames[static_cast<size_t>(global->storage())]).append(" ");
            printVariable(*global);
            out_ += '\n';
        }
        printTree({nullptr, module.initializers.first, 0});
        for (const Function* function : module.functions) {
            if (!function->body)
                continue;
            beginLine(function->loc, 0);
            out_.append("function ").append(textOf(function->name)).append("(");
            for (const Variable* parameter : function->parameters) {
                out_ += parameter == function->parameters[0] ? "" : ", ";
                printVariable(*parameter);
            }
            out_.append(") : ").append(context_.diagnostics.spell(function->returnType)).append("\n");
            printTree({nullptr, function->body->first, 1});
        }
    }

private:
    struct Item {
        const Expr* expr;
        const Stmt* statement;
        size_t depth;
    };

    void beginLine(SourceLoc loc, size_t depth) {
        constexpr size_t LineColumn = 6;
        constexpr size_t DeepestIndent = 60;
        const std::string line = std::to_string(context_.sources.decode(loc).line);
        out_.append(line).append(
            LineColumn - std::min(line.size(), LineColumn - 1) + 2 * std::min(depth, DeepestIndent), ' ');
    }

    void printName(const Variable& variable) {
        out_ += variable.name ? std::string(variable.name->text()) : "%" + std::to_string(variable.id);
    }

    void printVariable(const Variable& variable) {
        printName(variable);
        out_.append(" : ").append(context_.diagnostics.spell(variable.type));
    }

    void printConstant(const Constant& constant) {
        const Scalar scalar = constant.type->scalar;
        for (uint32_t i = 0; i < constant.components().size(); ++i) {
            char digits[32];
            char* last = std::end(digits);
            const auto printed = isFloat(scalar) ? std::to_chars(digits, last, constant.asDouble(i))
                                 : isSignedInteger(scalar)
                                     ? std::to_chars(digits, last, constant.asInteger(i))
                                     : std::to_chars(digits, last, constant.components()[i]);
            out_.append(" ").append(digits, printed.ptr);
        }
        if (constant.components().empty())
            out_ += constant.isZero ? " zero" : " {...}";
    }

    void printDetail(const Expr& node) {
        if (node.is(ExprKind::Constant))
            return printConstant(*node.constant);
        if (node.is(ExprKind::Variable) || node.is(ExprKind::Declare)) {
            out_ += ' ';
            return printName(*node.variable);
        }
        std::string detail = OpNames[static_cast<size_t>(node.op)];
        if (node.is(ExprKind::String))
            detail = node.text->text();
        else if (node.is(ExprKind::Call) || node.is(ExprKind::FunctionRef))
            detail = textOf(node.function->name);
        else if (node.is(ExprKind::Member))
            detail = textOf(node.operand(0)->type->record->members[node.index].name);
        else if (node.is(ExprKind::Instruction))
            detail = context_.sources.spellingAt(node.loc);
        else if (node.is(ExprKind::Swizzle))
            for (const uint8_t component : std::span(node.swizzle.components, node.swizzle.count))
                detail +=
                    component < 4 ? std::string(1, "xyzw"[component]) : "[" + std::to_string(component) + "]";
        out_.append(detail.empty() ? "" : " ").append(detail);
    }

    void printTree(Item root) {
        std::vector<Item> pending{root};
        while (!pending.empty()) {
            const auto [expr, statement, depth] = pending.back();
            pending.pop_back();
            if (expr) {
                beginLine(expr->loc, depth);
                out_ += KindNames[static_cast<size_t>(expr->kind)];
                printDetail(*expr);
                const Type* type = expr->is(ExprKind::Declare) ? expr->variable->type : expr->type;
                out_.append(" : ").append(context_.diagnostics.spell(type)).append("\n");
                for (size_t i = expr->flags.has(ExprFlag::Specializable) ? 0 : expr->operandCount; i-- > 0;)
                    pending.push_back({expr->operand(i), nullptr, depth + 1});
            } else if (statement) {
                printStatement(*statement, depth, pending);
            }
        }
    }

    void printStatement(const Stmt& statement, size_t depth, std::vector<Item>& pending) {
        pending.push_back({nullptr, statement.next, depth});
        if (statement.kind != StmtKind::Expression) {
            beginLine(statement.loc, depth++);
            out_ += StatementNames[static_cast<size_t>(statement.kind)];
            if (statement.kind == StmtKind::Case && statement.as<CaseStmt>().value)
                printConstant(*statement.as<CaseStmt>().value);
            out_ += '\n';
        }
        const StmtParts parts = partsOf(statement);
        pending.insert(pending.end(), {{nullptr, parts.branches[1], depth},
                                       {nullptr, parts.branches[0], depth},
                                       {nullptr, parts.chain, depth},
                                       {parts.exprs[1], nullptr, depth},
                                       {parts.exprs[0], nullptr, depth}});
    }

    std::string& out_;
    const Context& context_;
};

} // namespace

void printTree(std::string& out, const Context& context, const Module& module) {
    TreePrinter(out, context).printModule(module);
}

} // namespace shale::core
