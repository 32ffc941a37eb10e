// Deduces a template's arguments by laying the tokens of a pattern, as 'vector<T, N>' or 'T items[N]', over
// an actual type. It only proposes: the caller parses the pattern with the result and checks that it fits.
#pragma once

#include "hlsl/Check/Checker.h"
#include "hlsl/Parse/TokenStream.h"

namespace shale::core::hlsl {

class Deduction {
public:
    // `arguments` has an entry for each of the template's parameters. Those already known are kept.
    Deduction(const TokenStream& tokens, Checker& checker, const Template& pattern,
              std::vector<TemplateArgument>& arguments)
        : tokens_(tokens), checker_(checker), pattern_(pattern), arguments_(arguments) {}

    void fromCall(Arguments arguments);
    void fromTemplateArguments(TemplateArguments actual);

    // How much of the pattern is spelled out. Of two templates that fit, the more specific is chosen.
    static int32_t specificity(const TokenStream& tokens, const Template& pattern);

private:
    void matchList(uint32_t position, TemplateArguments actual, uint32_t depth);
    void match(TokenRange item, TemplateArgument actual, uint32_t depth);
    void bind(const Token& token, const TemplateArgument& actual);

    const TokenStream& tokens_;
    Checker& checker_;
    const Template& pattern_;
    std::vector<TemplateArgument>& arguments_;
    // What deduction found, as opposed to what was given.
    std::vector<bool> isDeduced_ = std::vector<bool>(arguments_.size());
};

} // namespace shale::core::hlsl
