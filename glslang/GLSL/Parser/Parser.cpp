// The LALR(1) automaton that runs bison's tables, and recovers from syntax errors.
#include "glslang/GLSL/Parser/Parser.h"

#include "glslang/GLSL/Actions.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/Limits.h"

#include <algorithm>

namespace shale::core::glsl {
namespace {

constexpr int NoToken = -1;

// A positive move shifts and is the next state. Any other reduces by the rule with the opposite number.
constexpr int Reject = 0;
constexpr int Accept = -1;
static_assert(std::ranges::count(grammar::CellValues, grammar::Refusal) == 0, "%nonassoc is not supported");

// Bison's tables, rearranged so that what is read together lies together. Rows overlap in one array of cells,
// and each cell names the column that it belongs to.
struct Automaton {
    struct Cell {
        int16_t column = -1;
        int16_t value = 0;
    };
    // A state's columns are tokens and its values moves. A rule's are the states before it and after it.
    struct Row {
        int16_t start;
        int16_t fallback;
    };
    struct alignas(8) Rule {
        Row row;
        int16_t length;
    };

    std::array<Row, std::size(grammar::RowOfState)> states{};
    std::array<Rule, std::size(grammar::LengthOfRule)> rules{};
    // With a margin at each end, so that no row runs off it.
    static constexpr int Margin = -grammar::NeedsNoToken;
    std::array<Cell, Margin + std::size(grammar::CellValues) + std::size(grammar::RowOfState)> cells;

    constexpr Automaton() {
        using namespace grammar;
        for (size_t i = 0; i < states.size(); ++i)
            states[i] = {RowOfState[i], static_cast<int16_t>(-DefaultRule[i])};
        for (size_t i = 1; i < rules.size(); ++i)
            rules[i] = {
                {RowOfNonterminal[SymbolOfRule[i] - TokenCount], DefaultState[SymbolOfRule[i] - TokenCount]},
                LengthOfRule[i]};
        for (size_t i = 0; i < std::size(CellValues); ++i)
            cells[Margin + i] = {CellColumns[i], CellValues[i]};
    }

    int lookUp(const Row& row, int column) const {
        const Cell& cell = cells[static_cast<size_t>(ptrdiff_t{Margin} + row.start + column)];
        return cell.column == static_cast<int16_t>(column) ? cell.value : row.fallback;
    }
};
constexpr Automaton Tables;

// Without the state's fallback.
int listedMove(int state, int token) {
    const int16_t start = Tables.states[state].start;
    return start == grammar::NeedsNoToken ? Reject : Tables.lookUp({start, Reject}, token);
}

Expectation expectationIn(int state) {
    constexpr size_t MostListed = 3;
    const auto expects = [state](int token) { return listedMove(state, token) != Reject; };
    if (expects(TOKEN_NUMBER))
        return {expects(TOKEN_IF) ? "a statement" : "an expression"};
    if (expects(TOKEN_TYPE_NAME))
        return expects(TOKEN_BUILT_IN_TYPE) ? Expectation{"a type"} : Expectation{"a name", true};
    std::string wanted;
    size_t count = 0;
    for (int token = 0; token < grammar::TokenCount; ++token)
        if (token != TOKEN_YYerror && expects(token))
            wanted.append(count++ == 0 ? "" : " or ").append(grammar::SymbolNames[token]);
    if (count > MostListed)
        return {};
    return {.description = wanted, .includesSemicolon = expects(grammar::SymbolOfCharacter[';'])};
}

// The symbols that are short enough to mark as a whole, where a block or a function is not.
bool makesRange(int rule) {
    constexpr std::string_view Marked[] = {"expr",        "expression",  "type",
                                           "layout_item", "declarators", "condition",
                                           "if_head",     "switch_head", "statement"};
    const std::string_view symbol = grammar::SymbolNames[grammar::SymbolOfRule[rule]];
    return std::ranges::find(Marked, symbol) != std::end(Marked);
}

struct Reduce {
    ParserEntry*& top;
    int& state;
    int& lookahead;

    SHALE_ALWAYS_INLINE ParserEntry* operator()(int number) const {
        const Automaton::Rule& rule = Tables.rules[number];
        top += 1 - rule.length;
        const bool hasOneTarget = rule.row.start == grammar::NeedsNoToken;
        top->state = state = hasOneTarget ? rule.row.fallback : Tables.lookUp(rule.row, top[-1].state);
        return top;
    }
};

// The functions that may move the stack take and return its top, which thus stays in a register.
class Parser {
public:
    Parser(Unit& unit, Lexer& lexer)
        : unit_(unit), lexer_(lexer), stack_(unit.arena.makeArray<ParserEntry>(32)) {}

    void run();

private:
    SHALE_COLD void markRange(int rule, SourceLoc first, bool holdsToken);
    // These return null if parsing cannot go on.
    SHALE_COLD ParserEntry* growStack(ParserEntry* top);
    SHALE_COLD ParserEntry* recover(ParserEntry* top, bool holdsToken);
    ParserEntry* abandonAll(ParserEntry* top);
    ParserEntry* abandon(ParserEntry* top);

    Unit& unit_;
    Lexer& lexer_;
    std::span<ParserEntry> stack_;
    ParserEntry* last_ = &stack_.back();
};

void Parser::run() {
    int token = NoToken;
    ParserEntry* top = stack_.data();
    // `state` is the top entry's. Reading it back from there would lengthen every step.
    int state = top->state;
    Lexer& lexer = lexer_; // Likewise kept in a register.
    const Diagnostics& diagnostics = unit_.context.diagnostics;
    for (;;) {
        const Automaton::Row& row = Tables.states[state];
        int move = row.fallback;
        if (row.start != grammar::NeedsNoToken) {
            if (token == NoToken)
                token = lexer.next();
            move = Tables.lookUp(row, token);
        }
        if (move > 0) {
            lexer.shift(token, *++top);
            top->state = state = move;
            token = NoToken;
        } else if (move < Accept) {
            grammar::runAction(-move, Reduce{top, state, token}, unit_, lexer);
            if (diagnostics.awaitsRange()) [[unlikely]]
                markRange(-move, top->loc, token != NoToken);
        } else {
            top = move == Reject ? recover(top, std::exchange(token, NoToken) != NoToken) : nullptr;
            if (!top)
                return;
            state = top->state;
        }
        if (top == last_) [[unlikely]] {
            top = growStack(top);
            if (!top)
                return;
        }
    }
}

void Parser::markRange(int rule, SourceLoc first, bool holdsToken) {
    const SourceRange range =
        makesRange(rule) ? SourceRange{first, lexer_.lastShifted(holdsToken)} : SourceRange{};
    unit_.context.diagnostics.markRange(unit_.context.sources, range);
}

// Each 'else if' takes one entry. True nesting is limited by the checks.
ParserEntry* Parser::growStack(ParserEntry* top) {
    if (stack_.size() > limits::ParserStack) {
        lexer_.reportTooDeep();
        return abandonAll(top);
    }
    const std::span<ParserEntry> full =
        std::exchange(stack_, unit_.arena.makeArray<ParserEntry>(2 * stack_.size()));
    std::ranges::copy(full, stack_.begin());
    last_ = &stack_.back();
    return &stack_[full.size() - 1];
}

// Goes back to the nearest place where the grammar allows 'error', which stands for all that the lexer skips.
ParserEntry* Parser::recover(ParserEntry* top, bool holdsToken) {
    lexer_.reportSyntaxError(expectationIn(top->state));
    while (top != stack_.data() && listedMove(top->state, TOKEN_YYerror) <= 0)
        top = abandon(top);
    const int next = listedMove(top->state, TOKEN_YYerror);
    if (next <= 0 || !lexer_.skipConstruct(holdsToken))
        return abandonAll(top);
    *++top = {.loc = lexer_.lastLocation(), .state = next};
    return top;
}

ParserEntry* Parser::abandonAll(ParserEntry* top) {
    while (top != stack_.data())
        top = abandon(top);
    return nullptr;
}

ParserEntry* Parser::abandon(ParserEntry* top) {
    grammar::runDestructor(grammar::SymbolBeforeState[top->state], unit_);
    return top - 1;
}

} // namespace

void parseUnit(Unit& unit, Lexer& lexer) {
    Parser(unit, lexer).run();
}

} // namespace shale::core::glsl
