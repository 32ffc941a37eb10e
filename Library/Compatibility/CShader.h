// What the C interface's shader handle holds.
#pragma once

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/ShaderLang.h>
#include <new>
#include <optional>

// Callers always preprocess and then parse. So preprocessing parses at once and keeps the outcome, and the
// preprocessed text is made only if it is asked for, or to tell which of the two steps a failure belongs to.
struct glslang_shader_s {
    explicit glslang_shader_s(EShLanguage stage) : shader(stage) {}

    glslang::TShader shader;
    std::string code;
    const char* codePointer = nullptr;
    std::string preamble;
    std::optional<glslang_input_t> preprocessedWith;
    TBuiltInResource limits{};
    std::optional<bool> parsed; // The outcome, while no setting has changed.
    std::optional<std::string> preprocessed;
    bool codeIsReplaced = false;
    bool lostASetting = false; // Memory ran out in a setter.
};

namespace shale {

// No exception may reach C.
template <class Action>
bool withoutThrowing(Action action) noexcept {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

} // namespace shale
