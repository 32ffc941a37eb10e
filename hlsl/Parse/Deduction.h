// Deduces a template's arguments by laying the tokens of a pattern, as 'vector<T, N>' or 'T items[N]', over
// an actual type. It only proposes: the caller parses the pattern with the result and checks that it fits.
#pragma once

#include "hlsl/Parse/Parser.h"

namespace shale::core::hlsl {

bool mentionsParameters(const TokenStream& tokens, const Template& pattern, TokenRange range);

class Deduction {
public:
    // `arguments` has an entry for each of the template's parameters. Those already known are kept.
    Deduction(Parser& parser, const Template& pattern, std::vector<TemplateArgument>& arguments)
        : parser_(parser), tokens_(parser.tokens), pattern_(pattern), arguments_(arguments) {}

    // Each is false if the pattern certainly does not fit.
    bool fromCall(const TemplateCall& call);
    bool fromTemplateArguments(TemplateArguments actual);

    // How much of the actual types the pattern spells out: 'float3' more than 'vector<T, 3>', and that more
    // than 'T'. It stands in for C++'s partial ordering.
    int32_t specificity() const { return specificity_; }

private:
    // The name in a pattern's item: 'A::B<...>'.
    struct Path {
        uint32_t first;
        uint32_t last;
    };

    bool matchList(uint32_t position, TemplateArguments actual, uint32_t depth);
    bool match(TokenRange item, TemplateArgument actual, uint32_t depth);
    bool matchArrays(uint32_t position, TemplateArgument& actual, uint32_t depth);
    bool matchTemplateId(Path path, const TemplateArgument& actual, uint32_t depth);
    bool matchAlias(const Template& alias, uint32_t list, const TemplateArgument& actual, uint32_t depth);
    const Template* findTemplate(Path path);
    bool bind(uint32_t position, const TemplateArgument& actual);

    Parser& parser_;
    const TokenStream& tokens_;
    const Template& pattern_;
    std::vector<TemplateArgument>& arguments_;
    // What deduction found, as opposed to what was given.
    std::vector<bool> isDeduced_ = std::vector<bool>(arguments_.size());
    const TemplateCall* call_ = nullptr;
    bool hasConflict_ = false;
    int32_t specificity_ = 0;
};

} // namespace shale::core::hlsl
