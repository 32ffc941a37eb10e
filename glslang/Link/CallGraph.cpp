#include "glslang/Link/CallGraph.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Walk.h"
#include "glslang/Support/Catalogue/Link.h"

#include <algorithm>
#include <utility>

namespace shale::core {
namespace {

// Calls visit(node) for the expressions of a chain of statements, in the order that they are written.
template <class Visit>
class BodyWalker {
public:
    explicit BodyWalker(Visit visit) : visit_(visit) {}

    void walk(Stmt* first, Branches branches) {
        walker_.forEachStatement(first, [&](const Stmt& statement, StmtParts& parts) {
            if (branches == Branches::Possible && statement.kind == StmtKind::If &&
                parts.exprs[0]->isConstant())
                ruledOutStatements.push_back(
                    std::exchange(parts.branches[parts.exprs[0]->constant->asBool() ? 1 : 0], nullptr));
            for (Expr* expr : parts.exprs)
                walk(expr, branches);
        });
    }

    void walk(Expr* root, Branches branches) {
        walker_.forEachNode(root, [&](Expr& node) {
            visit_(node);
            if (!node.is(ExprKind::Conditional) || branches == Branches::All ||
                !node.operand(0)->isConstant())
                return !node.flags.has(ExprFlag::Specializable);
            const bool isTrue = node.operand(0)->constant->asBool();
            ruledOutExprs.push_back(node.operand(isTrue ? 2 : 1));
            walk(node.operand(isTrue ? 1 : 2), branches);
            return false;
        });
    }

    // What Branches::Possible has passed over.
    std::vector<Stmt*> ruledOutStatements;
    std::vector<Expr*> ruledOutExprs;

private:
    Visit visit_;
    TreeWalker walker_;
};

struct Call {
    Function* callee;
    SourceLoc loc;
};

// What one function's body mentions, as ranges of the graph's lists. The calls that can run come first.
struct Summary {
    enum class Search : uint8_t { NotBegun, Open, Done };

    uint32_t firstCall = 0, endPossibleCall = 0, endCall = 0;
    uint32_t firstGlobal = 0, endGlobal = 0;
    Search search = Search::NotBegun;
};

class CallGraph {
public:
    CallGraph(Context& context, Module& module, const Options& options)
        : context_(context), module_(module), options_(options), summaries_(context.functionCount) {}

    void run();

private:
    Summary summarize(Stmt* body);
    void note(const Expr& node);
    void checkBody(const Call& call);
    void search(Function& root, bool needsBodies);
    void mark(const Summary& root, Reach reach);

    Context& context_;
    Module& module_;
    const Options& options_;
    std::vector<Summary> summaries_;
    std::vector<Call> calls_;
    std::vector<Variable*> globals_;
};

void CallGraph::note(const Expr& node) {
    switch (node.kind) {
    case ExprKind::Call:
    case ExprKind::FunctionRef:
        if (!node.function->intrinsic)
            calls_.push_back({node.function->canonical(), node.loc});
        break;
    case ExprKind::Variable:
    case ExprKind::Declare:
        module_.mentionsPrecise |= node.variable->qualifiers.has(Qualifier::Precise);
        if (node.variable->storage() != Storage::Local)
            globals_.push_back(node.variable);
        break;
    case ExprKind::Member:
        module_.mentionsPrecise |=
            node.operand(0)->type->record->members[node.index].qualifiers.has(Qualifier::Precise);
        break;
    default: break;
    }
}

Summary CallGraph::summarize(Stmt* body) {
    Summary summary{.firstCall = static_cast<uint32_t>(calls_.size()),
                    .firstGlobal = static_cast<uint32_t>(globals_.size())};
    BodyWalker walker([this](const Expr& node) { note(node); });
    walker.walk(body, Branches::Possible);
    summary.endPossibleCall = static_cast<uint32_t>(calls_.size());
    summary.endGlobal = static_cast<uint32_t>(globals_.size());
    for (Stmt* branch : walker.ruledOutStatements)
        walker.walk(branch, Branches::All);
    for (Expr* arm : walker.ruledOutExprs)
        walker.walk(arm, Branches::All);
    summary.endCall = static_cast<uint32_t>(calls_.size());
    return summary;
}

void CallGraph::checkBody(const Call& call) {
    if (!call.callee->body)
        context_.diagnostics.report(
            call.loc, call.callee->isGenerated ? diag::AttributeNotTraced : diag::FunctionWithoutBody,
            call.callee->name);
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
    if (summaries_[root.id].search == Summary::Search::NotBegun)
        open(root);
    while (!path.empty()) {
        auto& [caller, next] = path.back();
        if (next == summaries_[caller->id].endCall) {
            summaries_[caller->id].search = Summary::Search::Done;
            path.pop_back();
            continue;
        }
        const Call call = calls_[next++];
        const Summary::Search state = summaries_[call.callee->id].search;
        if (state == Summary::Search::Open)
            context_.diagnostics.report(options_.hlsl.dialect.blamesRecursiveFunction ? call.callee->loc
                                                                                      : call.loc,
                                        diag::Recursion, caller->name, call.callee->name);
        if (state != Summary::Search::NotBegun)
            continue;
        if (needsBodies)
            checkBody(call);
        open(*call.callee);
    }
}

void CallGraph::mark(const Summary& root, Reach reach) {
    const bool canRun = reach == Reach::CanRun;
    std::vector<const Summary*> pending{&root};
    while (!pending.empty()) {
        const Summary& summary = *pending.back();
        pending.pop_back();
        for (uint32_t i = summary.firstGlobal; canRun && i < summary.endGlobal; ++i) {
            globals_[i]->flags.add(VariableFlag::Reached);
            globals_[i]->canonical()->flags.add(globals_[i]->flags);
        }
        for (uint32_t i = summary.firstCall; i < (canRun ? summary.endPossibleCall : summary.endCall); ++i)
            if (std::exchange(calls_[i].callee->reach, reach) != reach)
                pending.push_back(&summaries_[calls_[i].callee->id]);
    }
}

void CallGraph::run() {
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
        if (needsBodies)
            checkBody(call);
        search(*call.callee, needsBodies);
    }
    for (Function* root : roots)
        search(*root, needsBodies);
    // GLSL 4.60, section 6.1.1: recursion is an error even where nothing calls it.
    for (Function* function : module_.functions)
        if (function->body && !module_.keepsOnlyWhatIsUsed)
            search(*function, needsBodies && options_.keepsUncalledFunctions);

    for (const Reach reach : {Reach::Named, Reach::CanRun}) {
        mark(initializers, reach);
        for (Function* root : roots)
            if (std::exchange(root->reach, reach) != reach)
                mark(summaries_[root->id], reach);
    }
}

} // namespace

void followCalls(Context& context, Module& module, const Options& options) {
    CallGraph(context, module, options).run();
}

void forEachExpr(Stmt* first, Branches branches, const ExprVisitor& visit) {
    BodyWalker<const ExprVisitor&>(visit).walk(first, branches);
}

void forEachReachedExpr(const Context& context, const Module& module, Branches branches,
                        const ExprVisitor& visit) {
    std::vector<const Function*> functions;
    for (const Function* function : module.functions)
        if (function->body && (function->reach == Reach::CanRun ||
                               (function->reach == Reach::Named && branches == Branches::All)))
            functions.push_back(function);
    std::ranges::stable_sort(functions, {}, [&context](const Function* function) {
        return function->isGenerated ? UINT32_MAX : context.sources.written(function->body->loc).offset;
    });
    forEachExpr(module.initializers.first, branches, visit);
    for (const Function* function : functions)
        forEachExpr(function->body, branches, visit);
}

} // namespace shale::core
