// Supplies the files of hlsl/Headers, such as <vk/spirv.h>, when the application's includer has none of that
// name.
#pragma once

#include "glslang/Support/SourceInput.h"

namespace shale::core::hlsl {

class BuiltInHeaders final : private IncludeResolver {
public:
    explicit BuiltInHeaders(const SourceInput& input) : input_(input), application_(input.includes) {
        input_.includes = this;
    }
    BuiltInHeaders(const BuiltInHeaders&) = delete;
    BuiltInHeaders& operator=(const BuiltInHeaders&) = delete;

    // The same input, with the headers added.
    const SourceInput& input() const { return input_; }

private:
    std::optional<SourceText> resolve(const Request& request) override;

    SourceInput input_;
    IncludeResolver* application_; // May be null.
};

} // namespace shale::core::hlsl
