// Makes shader text that is too long to keep as files, and compiles it.
#pragma once

#include "shale/Shale.h"

#include <functional>

namespace shale::test {

inline std::string repeated(size_t count, std::string_view text) {
    std::string result;
    for (size_t i = 0; i < count; ++i)
        result += text;
    return result;
}

// `line` gets each number from 1 to `count`, and the number before it.
inline std::string numbered(int count,
                            const std::function<std::string(const std::string&, const std::string&)>& line) {
    std::string text;
    for (int i = 1; i <= count; ++i)
        text += line(std::to_string(i), std::to_string(i - 1));
    return text;
}

inline std::string firstId(const Result& result) {
    return result.diagnostics.empty() ? "" : result.diagnostics[0].id;
}

// Of a GLSL compute shader; empty if it compiles.
inline std::string firstError(const std::string& body) {
    const Result result = compile({Stage::Compute, "#version 450\n" + body});
    return result ? "" : firstId(result);
}

} // namespace shale::test
