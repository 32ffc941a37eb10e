// Works on tokens and brackets alone. Each edit puts something in the place of another thing of its kind: an
// operator for one with the same operands, a variable for one declared with the same type, a statement for a
// statement.
#include "Test/fuzz/Mutator.h"

#include <algorithm>
#include <vector>

namespace shale::test {
namespace {

// Words and operators that can stand for each other, each with a space on either side.
constexpr std::string_view Families[] = {
    " + - * / ",
    " & | ^ ",
    " << >> ",
    " < <= > >= ",
    " == != ",
    " && || ",
    " ++ -- ",
    " = += -= *= ",
    " &= |= ^= ",
    " true false ",
    " break continue ",
    " min max ",
    " any all ",
    " out inout ",
    " unroll loop ",
    " flatten branch ",
    " abs floor ceil trunc round sqrt sin cos exp2 log2 ",
    " WaveActiveSum WaveActiveMin WavePrefixSum WaveReadLaneFirst ",
    " subgroupAdd subgroupMin subgroupExclusiveAdd subgroupBroadcastFirst ",
    " InterlockedAdd InterlockedMax InterlockedXor ",
    " atomicAdd atomicMax atomicExchange "};
constexpr std::string_view Integers[] = {"0", "1", "2", "3", "31", "32", "255", "65536", "2147483647"};
constexpr std::string_view Floats[] = {"0.0", "1.0", "0.5", "2.0", "1e-40", "1e38", "16777216.0"};
// '@' is the statement, and '?' a condition.
constexpr std::string_view Wrappers[] = {"",
                                         "@ @",
                                         "if (?) { @ }",
                                         "if (?) { } else { @ }",
                                         "if (?) { @ } else { @ }",
                                         "do { @ } while (false);",
                                         "for (int turn = 0; turn < 2; ++turn) { @ }",
                                         "while (?) { @ break; }",
                                         "if (?) return; @",
                                         "if (?) continue; @",
                                         "switch (int(?)) { case 0: { @ } default: { @ } }"};

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isWordPart(char character) {
    return isDigit(character) || character == '_' || ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

size_t tokenLength(std::string_view rest) {
    const bool isNumber = isDigit(rest[0]);
    const auto continues = [isNumber](char next) { return isWordPart(next) || (isNumber && next == '.'); };
    if (isWordPart(rest[0]))
        return static_cast<size_t>(std::ranges::find_if_not(rest, continues) - rest.begin());
    constexpr std::string_view Pairs = " << >> <= >= == != && || ++ -- += -= *= /= &= |= ^= :: ";
    return rest.size() > 1 && Pairs.find(' ' + std::string(rest.substr(0, 2)) + ' ') != Pairs.npos ? 2 : 1;
}

class Mutator {
public:
    Mutator(std::string_view text, std::minstd_rand& random) : text_(text), random_(random) {
        for (std::string_view rest = text; !rest.empty();) {
            const bool skipsLine = rest[0] == '#' || rest.starts_with("//");
            const size_t length = skipsLine ? std::min(rest.find('\n'), rest.size()) : tokenLength(rest);
            if (!skipsLine && rest[0] > ' ')
                tokens_.push_back(rest.substr(0, length));
            rest.remove_prefix(length);
        }
    }

    std::string mutate() {
        using Edit = std::string (Mutator::*)(size_t);
        constexpr Edit Edits[] = {&Mutator::swapInFamily,   &Mutator::changeNumber,  &Mutator::swapVariable,
                                  &Mutator::shuffleSwizzle, &Mutator::wrapStatement, &Mutator::wrapStatement};
        const Edit edit = pick(Edits);
        const std::vector<size_t> places = tokensInFunctions();
        const size_t first = random_();
        for (size_t i = 0; i < places.size(); ++i)
            if (std::string result = (this->*edit)(places[(first + i) % places.size()]); !result.empty())
                return result;
        return std::string(text_);
    }

private:
    template <class Choices>
    auto pick(const Choices& choices) -> std::ranges::range_value_t<Choices> {
        return std::data(choices)[random_() % std::size(choices)];
    }

    std::string_view token(size_t index) const { return index < tokens_.size() ? tokens_[index] : ""; }
    bool isName(size_t index) const {
        return !token(index).empty() && isWordPart(token(index)[0]) && !isDigit(token(index)[0]);
    }
    std::string_view textOf(size_t first, size_t last) const {
        return {tokens_[first].begin(), tokens_[last].end()};
    }

    std::string replaced(std::string_view old, std::string_view replacement) const {
        return std::string(text_).replace(static_cast<size_t>(old.data() - text_.data()), old.size(),
                                          replacement);
    }

    // The token that closes the bracket at `open`, or one past the last.
    size_t closerOf(size_t open) const {
        int depth = 0;
        for (size_t i = open; i < tokens_.size(); ++i) {
            const char first = tokens_[i][0];
            depth += int{first == '(' || first == '{' || first == '['} -
                     int{first == ')' || first == '}' || first == ']'};
            if (depth <= 0)
                return i;
        }
        return tokens_.size();
    }

    std::vector<size_t> tokensInFunctions() const {
        std::vector<size_t> inside;
        for (size_t i = 1; i < tokens_.size(); ++i)
            if (token(i) == "{" && (token(i - 1) == ")" || token(i - 2) == ":"))
                for (const size_t end = closerOf(i); ++i < end;)
                    inside.push_back(i);
        return inside;
    }

    // Calls `visit` with the tokens before `index`, nearest first, apart from those in blocks that have
    // ended.
    template <class Visit>
    void forEachInScope(size_t index, Visit visit) const {
        for (int closed = 0; index-- > 0;) {
            closed = std::max(closed + int{token(index) == "}"} - int{token(index) == "{"}, 0);
            if (closed == 0)
                visit(index);
        }
    }

    // Each edit returns nothing if it does not apply at the token.
    std::string swapInFamily(size_t index) {
        const std::string key = ' ' + std::string(token(index)) + ' ';
        const auto family =
            std::ranges::find_if(Families, [&key](auto one) { return one.find(key) != one.npos; });
        const bool isUnaryOrInitializer = token(index - 1) == "(" || isName(index - 2);
        if (family == std::end(Families) || (isUnaryOrInitializer && !isName(index)))
            return {};
        const size_t start = family->rfind(' ', random_() % (family->size() - 1)) + 1;
        return replaced(token(index), family->substr(start, family->find(' ', start) - start));
    }

    std::string changeNumber(size_t index) {
        const std::string_view number = token(index);
        if (!isDigit(number[0]) || number.find_first_of("xXeE") != number.npos)
            return {};
        const std::string_view digits = number.substr(0, number.find_first_not_of("0123456789."));
        if (token(index - 1) == "[")
            return replaced(digits, "0");
        return replaced(digits, digits.find('.') != digits.npos ? pick(Floats) : pick(Integers));
    }

    bool isDeclared(size_t index) const {
        const std::string_view next = token(index + 1);
        return isName(index) && isName(index - 1) && token(index - 1) != "return" &&
               token(index - 1) != "else" &&
               (next == "=" || next == ";" || next == "," || next == ")" || next == ":");
    }

    std::string swapVariable(size_t index) {
        if (!isName(index) || isDeclared(index) || token(index - 1) == ".")
            return {};
        std::vector<size_t> declared;
        forEachInScope(index, [&](size_t earlier) {
            if (isDeclared(earlier))
                declared.push_back(earlier);
        });
        const auto own = std::ranges::find(declared, token(index), [this](size_t one) { return token(one); });
        if (own == declared.end())
            return {};
        std::erase_if(declared, [this, self = *own](size_t one) {
            return one == self || token(one - 1) != token(self - 1);
        });
        return declared.empty() ? std::string() : replaced(token(index), token(pick(declared)));
    }

    std::string shuffleSwizzle(size_t index) {
        constexpr std::string_view Components = "xyzw";
        std::string letters(token(index));
        if (token(index - 1) != "." || letters.find_first_not_of(Components) != letters.npos)
            return {};
        const size_t highest = Components.find_last_of(letters);
        for (char& letter : letters)
            letter = pick(Components.substr(0, highest + 1));
        return replaced(token(index), letters);
    }

    std::string_view conditionBefore(size_t index) {
        std::vector<std::string_view> conditions{"true", "false"};
        forEachInScope(index, [&](size_t earlier) {
            if (token(earlier) == "if" && closerOf(earlier + 1) < index)
                conditions.insert(conditions.end(), 3, textOf(earlier + 1, closerOf(earlier + 1)));
        });
        return pick(conditions);
    }

    // Only a statement that declares nothing, and does not go on with 'else'.
    std::string wrapStatement(size_t index) {
        const std::string_view before = token(index - 1);
        if ((before != ";" && before != "{" && before != "}") || !isName(index) || isName(index + 1))
            return {};
        size_t last = index;
        for (; last < tokens_.size() && token(last) != ";"; last = closerOf(last) + 1)
            if (token(last) == "{" || token(last) == "}" || token(last) == ")")
                return {};
        if (last >= tokens_.size() || token(last + 1) == "else" || token(index + 1) == "<")
            return {};
        const std::string_view statement = textOf(index, last);
        std::string wrapped;
        for (const char character : pick(Wrappers)) {
            if (character == '@' || character == '?')
                wrapped += character == '@' ? statement : conditionBefore(index);
            else
                wrapped += character;
        }
        return replaced(statement, wrapped);
    }

    std::string_view text_;
    std::minstd_rand& random_;
    std::vector<std::string_view> tokens_;
};

} // namespace

std::string mutateProgram(std::string_view text, std::minstd_rand& random) {
    return Mutator(text, random).mutate();
}

} // namespace shale::test
