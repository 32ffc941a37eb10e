// A template is filed under the items of its pattern that mention none of its parameters. 'Trait<T, 7>' has
// the mask 0b10 and the key of 7, so 'Trait<int, 7>' finds it with one look-up for each mask that is in use.
#include "hlsl/Parse/TemplateIndex.h"

#include "hlsl/Parse/Deduction.h"

namespace shale::core::hlsl {

namespace {

constexpr size_t FewestWorthFiling = 32;
constexpr uint32_t MaskBits = 32;

using ItemKey = std::optional<uint64_t>;

// Only a small value is sure to stay what it is when it is converted to its parameter's type.
ItemKey keyOfArgument(const TemplateArgument& argument) {
    if (!argument.value)
        return argument.type.type->id;
    const ScalarBits bits = argument.value->components()[0];
    return !isFloat(argument.value->type->scalar) && bits <= INT32_MAX ? ItemKey(bits) : std::nullopt;
}

ItemKey keyOfItem(Parser& parser, const Template& pattern, TokenRange item) {
    if (item.empty() || mentionsParameters(parser.tokens, pattern, item))
        return std::nullopt;
    ItemKey key;
    const bool isSound = runTrial(parser, [&] {
        const Replay replay(parser, item.begin, parser.checker.lookup.siteIn(pattern.writtenIn, nullptr));
        if (pattern.kind != Template::Kind::Function) {
            parser.inTemplateArguments = true;
            key = keyOfArgument(parseTemplateArgument(parser));
            return true;
        }
        // A parameter with more than a name after its type may be an array, or have a default.
        Declaration parameter;
        parseSpecifiers(parser, parameter);
        if (parser.tokens.position() + 1 >= item.end && hasKinship(parameter.type.type) &&
            !parameter.type.type->isVoid())
            key = kinshipOf(parameter.type.type);
        return true;
    });
    return isSound ? key : std::nullopt;
}

void fileTemplate(Parser& parser, const ArenaVector<Template*>& list, uint32_t index, FiledTemplates& filed) {
    const Template& pattern = *list[index];
    uint32_t mask = 0;
    uint32_t key = 0;
    uint32_t position = pattern.pattern.begin;
    for (uint32_t i = 0; i < MaskBits && position + 1 < pattern.pattern.end; ++i) {
        const TokenRange item{position + 1, parser.tokens.endOfListItem(position + 1)};
        if (const ItemKey own = keyOfItem(parser, pattern, item)) {
            mask |= 1U << i;
            key = hashCombine(key + 1, *own);
        }
        position = item.end;
    }
    if (std::ranges::find(filed.masks, mask) == filed.masks.end())
        filed.masks.push_back(mask);
    parser.instances.bySpelledArguments.add(list, hashCombine(key, mask), index);
}

// keyOf(i) is the key of argument i, or nothing if no filed item can match it.
template <class KeyOf>
std::vector<Template*> likelyOf(Parser& parser, const ArenaVector<Template*>& list, KeyOf keyOf) {
    if (list.size() < FewestWorthFiling)
        return {list.begin(), list.end()};
    FiledTemplates& filed = parser.instances.filed[&list];
    while (filed.count < list.size())
        fileTemplate(parser, list, filed.count++, filed);

    std::vector<uint32_t> indices;
    for (const uint32_t mask : filed.masks) {
        ItemKey key = 0;
        for (uint32_t rest = mask; rest != 0 && key; rest &= rest - 1) {
            const ItemKey own = keyOf(static_cast<size_t>(std::countr_zero(rest)));
            key = own ? ItemKey(hashCombine(static_cast<uint32_t>(*key) + 1, *own)) : std::nullopt;
        }
        if (key)
            std::ranges::copy(parser.instances.bySpelledArguments.find(
                                  list, hashCombine(static_cast<uint32_t>(*key), mask)),
                              std::back_inserter(indices));
    }
    std::ranges::sort(indices);
    std::vector<Template*> likely;
    for (const uint32_t index : indices)
        likely.push_back(list[index]);
    return likely;
}

} // namespace

std::vector<Template*> likelySpecializations(Parser& parser, const Instance& instance) {
    return likelyOf(parser, instance.pattern->specializations, [&](size_t i) {
        return i < instance.arguments.size() ? keyOfArgument(instance.arguments[i]) : std::nullopt;
    });
}

std::vector<Template*> likelyFunctionTemplates(Parser& parser, const OverloadSet& set, Arguments arguments) {
    return likelyOf(parser, set.templates, [&](size_t i) {
        return i < arguments.size() ? ItemKey(kinshipOf(arguments[i]->type)) : std::nullopt;
    });
}

} // namespace shale::core::hlsl
