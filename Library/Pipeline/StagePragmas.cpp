// The first pragma decides, and the others must agree with it.
#include "Library/Pipeline/StagePragmas.h"

#include "glslang/Support/Catalogue/Pipeline.h"

#include <shale/Shale.h>

namespace shale::pipeline {

void StagePragmas::onPragma(core::SourceLoc loc, std::string_view text, bool followsCode) {
    constexpr std::string_view Opening = "shader_stage(";
    std::string compact(text);
    std::erase(compact, ' ');
    if (!compact.starts_with(Opening))
        return;
    const std::string name = compact.substr(Opening.size(), compact.find(')') - Opening.size());
    const bool isFirst = !firstName_;
    if (isFirst)
        firstName_ = name;
    if (!diagnostics_)
        return;
    if (isFirst && followsCode)
        diagnostics_->report(loc, core::diag::StagePragmaLate);
    if (isFirst && !stage())
        diagnostics_->report(loc, core::diag::StagePragmaUnknown, name);
    if (name != *firstName_)
        diagnostics_->report(loc, core::diag::StagePragmasDiffer, name, *firstName_);
}

std::optional<Stage> StagePragmas::stage() const {
    return firstName_ ? stageFromName(*firstName_) : std::nullopt;
}

} // namespace shale::pipeline
