// A forward scan over straight-line code, with a short memory so that it stays linear.
#include "glslang/Link/LivenessStores.h"

namespace shale::core {
namespace {

constexpr size_t RememberedStores = 16;

// Whether the target is the same part of a local or static each time it is evaluated.
bool isFixed(const Expr* target) {
    for (; target->isAccess(); target = target->operand(0))
        if (target->is(ExprKind::Index) && !target->operand(1)->isConstant())
            return false;
    return target->is(ExprKind::Variable) && target->variable->storage() <= Storage::Private &&
           !target->variable->is(VariableFlag::Alias) &&
           !target->variable->qualifiers.has(Qualifier::ByReference);
}

bool isSamePart(const Expr* left, const Expr* right) {
    for (; left->isAccess(); left = left->operand(0), right = right->operand(0)) {
        if (left->kind != right->kind || left->index != right->index || left->is(ExprKind::Swizzle) ||
            (left->is(ExprKind::Index) && left->operand(1)->constant != right->operand(1)->constant))
            return false;
    }
    return right->is(ExprKind::Variable) && left->variable == right->variable;
}

bool covers(const Expr* later, const Expr* earlier) {
    while (!isSamePart(later, earlier)) {
        if (!earlier->isAccess())
            return false;
        earlier = earlier->operand(0);
    }
    return true;
}

} // namespace

void OverwrittenStores::noteReads(Expr* expr) {
    walker_.forEachNode(expr, [this](Expr& node) {
        if (node.is(ExprKind::Variable)) {
            const Variable* read = rootVariable(&node);
            std::erase_if(unread_,
                          [read](const Expr* store) { return rootVariable(store->operand(0)) == read; });
        }
        if (node.is(ExprKind::Call))
            std::erase_if(unread_, [](const Expr* store) {
                return rootVariable(store->operand(0))->storage() == Storage::Private;
            });
        return !unread_.empty() && !node.isConstantOrSpecializable();
    });
}

void OverwrittenStores::noteStore(Expr* assignment) {
    std::erase_if(unread_, [&](const Expr* earlier) {
        return covers(assignment->operand(0), earlier->operand(0)) && overwritten_.insert(earlier).second;
    });
    if (unread_.size() == RememberedStores)
        unread_.erase(unread_.begin());
    unread_.push_back(assignment);
}

void OverwrittenStores::find(Stmt* first) {
    unread_.clear();
    scan(first);
}

void OverwrittenStores::scan(const Stmt* first) {
    for (; first; first = first->next) {
        if (first->kind == StmtKind::Block && !first->as<BlockStmt>().opensScope)
            scan(first->as<BlockStmt>().first);
        else if (first->kind == StmtKind::Expression)
            noteStatement(first->as<ExpressionStmt>().expr);
        else
            unread_.clear();
    }
}

void OverwrittenStores::noteStatement(Expr* expr) {
    const bool isPlainStore = expr->is(ExprKind::Assign) && expr->op == Op::None && isFixed(expr->operand(0));
    noteReads(isPlainStore ? expr->operand(1) : expr);
    if (isPlainStore)
        noteStore(expr);
}

} // namespace shale::core
