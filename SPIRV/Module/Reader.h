// The one reader of SPIR-V words.
#pragma once

#include "SPIRV/Module/Words.h"

#include <iterator>
#include <string>

namespace shale::core::spirv {

// An instruction where it lies in a module. The result type and id are among its operands.
struct Encoded {
    spv::Op opcode;
    Words operands;
};

// The instructions of a module, as a range. It ends early at one that is empty or cut short.
class Reader {
public:
    class Iterator {
    public:
        explicit Iterator(Words rest) : rest_(rest) {}

        Encoded operator*() const {
            return {static_cast<spv::Op>(rest_[0] & 0xFFFF), rest_.subspan(1, length() - 1)};
        }
        void operator++() { rest_ = rest_.subspan(length()); }
        bool operator==(std::default_sentinel_t) const {
            return rest_.empty() || length() == 0 || length() > rest_.size();
        }

    private:
        size_t length() const { return rest_[0] >> 16; }

        Words rest_;
    };

    explicit Reader(Words module) : body_(module.subspan(std::min(HeaderWords, module.size()))) {}

    Iterator begin() const { return Iterator(body_); }
    std::default_sentinel_t end() const { return {}; }

private:
    Words body_;
};

// The string that the words begin with.
std::string decodeString(Words words);

// How many words a string takes, with its NUL.
constexpr size_t wordsFor(std::string_view text) {
    return text.size() / 4 + 1;
}

} // namespace shale::core::spirv
