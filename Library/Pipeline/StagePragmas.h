// glslc's '#pragma shader_stage(NAME)'.
#pragma once

#include "glslang/Support/Diagnostics.h"
#include "glslang/Support/SourceInput.h"

#include <shale/Options.h>

namespace shale::pipeline {

class StagePragmas final : public core::PragmaListener {
public:
    // Without diagnostics, the pragmas are only noticed.
    explicit StagePragmas(core::Diagnostics* diagnostics = nullptr) : diagnostics_(diagnostics) {}

    void onPragma(core::SourceLoc loc, std::string_view text, bool followsCode) override;

    bool wereMet() const { return firstName_.has_value(); }
    std::optional<Stage> stage() const;

private:
    core::Diagnostics* diagnostics_;
    std::optional<std::string> firstName_;
};

} // namespace shale::pipeline
