// '#if' and its family, the skipping of inactive lines, and the recognition of include guards.
#include "glslang/Preprocessor/Expression.h"
#include "glslang/Preprocessor/Reader.h"
#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/SourceIndex.h"

namespace shale::core::pp {
namespace {

enum class Role : uint8_t { None, Open, Branch, Close };

Role roleOf(const Token& directive) {
    const std::string_view name = directive.is(TokenKind::Identifier) ? directive.name->text() : "";
    if (name == "if" || name == "ifdef" || name == "ifndef")
        return Role::Open;
    if (name == "else" || name == "elif")
        return Role::Branch;
    return name == "endif" ? Role::Close : Role::None;
}

// A region grows with each directive that is passed over.
void recordSkipped(SourceIndex& index, SourceLoc begin, SourceLoc end) {
    if (index.skipped.empty() || index.skipped.back().begin != begin)
        index.skipped.push_back({begin});
    index.skipped.back().end = end;
}

} // namespace

// Returns false if the directive is not a conditional.
bool Reader::readConditional(const Token& hash, const Token& directive) {
    switch (roleOf(directive)) {
    case Role::None: return false;
    case Role::Open: {
        Name* guard = nullptr;
        const bool active = readCondition(directive, guard);
        conditionals_.push_back(
            {directive.loc, hash.loc == files_.back().firstToken ? guard : nullptr, active});
        if (!active)
            skipInactiveLines();
        break;
    }
    case Role::Branch:
        if (!enterBranch(directive))
            skipInactiveLines();
        break;
    case Role::Close: readEndif(directive); break;
    }
    return true;
}

// A malformed condition counts as true, so that the lines under it are checked too.
bool Reader::readCondition(const Token& directive, Name*& guard) {
    const std::string_view kind = directive.name->text();
    if (kind == "if" || kind == "elif") {
        ExpressionReader expression(env_, macros_, expander_);
        const std::optional<int64_t> value = expression.read();
        finishDirective(directive, value ? expression.following() : Token{});
        return value != 0;
    }
    const Token name = scanner_.next();
    if (!name.is(TokenKind::Identifier)) {
        env_.report(directive.loc, diag::ExpectedMacroName, kind);
        abandonDirective();
        return true;
    }
    finishDirective(directive, scanner_.next());
    if (kind == "ifndef")
        guard = name.name;
    return (macros_.findMentioned(name) != nullptr) == (kind == "ifdef");
}

Reader::Conditional* Reader::innermostConditional(const Token& directive) {
    if (conditionals_.size() > files_.back().outerConditionals)
        return &conditionals_.back();
    env_.report(directive.loc, diag::WithoutIf, directive.name->text());
    abandonDirective();
    return nullptr;
}

// Reads '#else' or '#elif', and returns whether the lines after it are active.
bool Reader::enterBranch(const Token& directive) {
    Conditional* conditional = innermostConditional(directive);
    if (!conditional)
        return true;
    if (conditional->sawElse) {
        env_.report(directive.loc, diag::AfterElse, directive.name->text());
        env_.report(conditional->loc, diag::ConditionalOpenedHere);
    }
    conditional->guard = nullptr;
    bool active = !conditional->taken;
    if (directive.name->text() == "else") {
        conditional->sawElse = true;
        finishDirective(directive, scanner_.next());
    } else if (active) {
        Name* noGuard = nullptr;
        active = readCondition(directive, noGuard);
    } else {
        abandonDirective();
    }
    conditional->taken |= active;
    return active;
}

void Reader::readEndif(const Token& directive) {
    const Conditional* conditional = innermostConditional(directive);
    if (!conditional)
        return;
    finishDirective(directive, scanner_.next());
    Header* header = files_.back().header;
    if (conditional->guard && header && scanner_.peek() == '\n')
        header->guard = conditional->guard;
    conditionals_.pop_back();
}

// Ends after the directive that makes lines active again, or at the end of the file.
void Reader::skipInactiveLines() {
    const size_t depth = conditionals_.size();
    for (const SourceLoc begin = scanner_.loc(); conditionals_.size() >= depth;) {
        const Token hash = scanner_.skipToDirective();
        if (env_.index) [[unlikely]]
            recordSkipped(*env_.index, begin, hash.is(TokenKind::End) ? scanner_.loc() : hash.loc);
        if (hash.is(TokenKind::End))
            return;
        scanner_.beginDirective();
        const Token directive = scanner_.next();
        const Role role = roleOf(directive);
        if (role == Role::Close) {
            readEndif(directive);
        } else if (role == Role::Branch) {
            if (enterBranch(directive))
                return;
        } else {
            if (role == Role::Open)
                conditionals_.push_back({.loc = directive.loc, .taken = true});
            abandonDirective();
        }
    }
}

} // namespace shale::core::pp
