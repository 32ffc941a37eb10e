// The call graph: recursion, missing bodies, and what the entry points reach.
#include "glslang/Link/Liveness.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Module.h"
#include "glslang/AST/Walk.h"
#include "glslang/Link/LivenessDemand.h"
#include "glslang/Support/Catalogue/Link.h"

#include <utility>

namespace shale::core {

namespace {

struct Call {
    Function* callee;
    SourceLoc loc;
    bool canRun; // Not under a constant condition that rules it out.
};

// What one function's body mentions, as ranges of the analysis's lists.
struct Summary {
    enum class Search : uint8_t { NotReached, Open, Done };

    uint32_t firstCall = 0, endCall = 0;
    uint32_t firstGlobal = 0, endGlobal = 0;
    Search search = Search::NotReached;
};

class CallGraph {
public:
    CallGraph(Context& context, Module& module, const Options& options)
        : context_(context), module_(module), options_(options), summaries_(context.functionCount) {}

    void run();

private:
    Summary summarize(Stmt* body);
    void scan(Stmt* first, bool canRun);
    bool scanNode(Expr& node, bool canRun);
    void search(Function& root, bool needsBodies);
    void mark(const Summary& root);

    Context& context_;
    Module& module_;
    const Options& options_;
    TreeWalker walker_;
    std::vector<Summary> summaries_;
    std::vector<Call> calls_;
    std::vector<Variable*> globals_;
    std::vector<Stmt*> ruledOut_;
    std::vector<const Function*> calleesFirst_;
};

bool CallGraph::scanNode(Expr& node, bool canRun) {
    switch (node.kind) {
    case ExprKind::Call:
    case ExprKind::FunctionRef:
        if (!node.function->intrinsic)
            calls_.push_back({node.function->canonical(), node.loc, canRun});
        break;
    case ExprKind::Variable:
    case ExprKind::Declare:
        module_.mentionsPrecise |= node.variable->qualifiers.has(Qualifier::Precise);
        if (canRun && node.variable->storage() != Storage::Local)
            globals_.push_back(node.variable);
        break;
    case ExprKind::Member:
        module_.mentionsPrecise |=
            node.operand(0)->type->record->members[node.index].qualifiers.has(Qualifier::Precise);
        break;
    default: break;
    }
    return !node.flags.has(ExprFlag::Specializable);
}

void CallGraph::scan(Stmt* first, bool canRun) {
    walker_.forEachStatement(first, [&](const Stmt& statement, StmtParts& parts) {
        if (canRun && statement.kind == StmtKind::If && parts.exprs[0]->isConstant())
            ruledOut_.push_back(
                std::exchange(parts.branches[parts.exprs[0]->constant->asBool() ? 1 : 0], nullptr));
        for (Expr* expr : parts.exprs)
            walker_.forEachNode(expr, [&](Expr& node) { return scanNode(node, canRun); });
    });
}

Summary CallGraph::summarize(Stmt* body) {
    Summary summary{.firstCall = static_cast<uint32_t>(calls_.size()),
                    .firstGlobal = static_cast<uint32_t>(globals_.size())};
    scan(body, true);
    for (Stmt* branch : std::exchange(ruledOut_, {}))
        scan(branch, false);
    summary.endCall = static_cast<uint32_t>(calls_.size());
    summary.endGlobal = static_cast<uint32_t>(globals_.size());
    return summary;
}

// A depth-first search, in which a call to a function that is still open closes a cycle.
void CallGraph::search(Function& root, bool needsBodies) {
    std::vector<std::pair<Function*, uint32_t>> path;
    const auto open = [&](Function& function) {
        module_.mentionsPrecise |= function.returnQualifiers.has(Qualifier::Precise);
        Summary& summary = summaries_[function.id] = summarize(function.body);
        summary.search = Summary::Search::Open;
        path.emplace_back(&function, summary.firstCall);
    };
    if (summaries_[root.id].search == Summary::Search::NotReached)
        open(root);
    while (!path.empty()) {
        auto& [caller, next] = path.back();
        if (next == summaries_[caller->id].endCall) {
            summaries_[caller->id].search = Summary::Search::Done;
            calleesFirst_.push_back(caller);
            path.pop_back();
            continue;
        }
        const Call call = calls_[next++];
        const Summary::Search state = summaries_[call.callee->id].search;
        if (state == Summary::Search::Open)
            context_.diagnostics.report(call.loc, diag::Recursion, caller->name, call.callee->name);
        if (state != Summary::Search::NotReached)
            continue;
        if (!call.callee->body && needsBodies)
            context_.diagnostics.report(
                call.loc, call.callee->isGenerated ? diag::AttributeNotTraced : diag::FunctionWithoutBody,
                call.callee->name);
        open(*call.callee);
    }
}

void CallGraph::mark(const Summary& root) {
    std::vector<const Summary*> pending{&root};
    while (!pending.empty()) {
        const Summary& summary = *pending.back();
        pending.pop_back();
        for (uint32_t i = summary.firstGlobal; i < summary.endGlobal; ++i) {
            globals_[i]->flags.add(VariableFlag::Live);
            globals_[i]->canonical()->flags.add(globals_[i]->flags);
        }
        for (uint32_t i = summary.firstCall; i < summary.endCall; ++i)
            if (calls_[i].canRun && !std::exchange(calls_[i].callee->isLive, true))
                pending.push_back(&summaries_[calls_[i].callee->id]);
    }
}

void CallGraph::run() {
    const uint32_t earlierErrors = context_.diagnostics.errorCount();
    const bool needsBodies = !options_.compilesOnly;
    std::vector<Function*> roots;
    for (const EntryPoint& entry : module_.entryPoints)
        if (entry.function)
            roots.push_back(entry.function->canonical());
    for (Function* function : module_.functions)
        if (function->body && (function->isExported || options_.compilesOnly))
            roots.push_back(function);

    const Summary initializers = summarize(module_.initializers.first);
    for (uint32_t i = initializers.firstCall; i < initializers.endCall; ++i) {
        const Call call = calls_[i];
        if (!call.callee->body && needsBodies)
            context_.diagnostics.report(call.loc, diag::FunctionWithoutBody, call.callee->name);
        search(*call.callee, needsBodies);
    }
    for (Function* root : roots)
        search(*root, needsBodies);

    if (module_.dropsDeadCode) {
        if (context_.diagnostics.errorCount() == earlierErrors)
            markDemanded(context_, module_, {roots, calleesFirst_, options_.target.spirvMinor < 6});
        for (const ForeignUse& use : module_.foreignUses)
            if (use.expr        ? use.expr->flags.has(ExprFlag::Live)
                : use.statement ? use.statement->isLive
                                : use.variable->is(VariableFlag::Live))
                context_.diagnostics.report(use.loc, diag::NotInStage, use.name, stageName(module_.stage()));
        return;
    }
    // GLSL 4.60, section 6.1.1: recursion is an error even where nothing calls it.
    for (Function* function : module_.functions)
        if (function->body)
            search(*function, needsBodies && options_.keepsUncalledFunctions);
    mark(initializers);
    for (Function* root : roots) {
        root->isLive = true;
        mark(summaries_[root->id]);
    }
}

} // namespace

void markLive(Context& context, Module& module, const Options& options) {
    CallGraph(context, module, options).run();
}

} // namespace shale::core
