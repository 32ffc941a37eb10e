#include "glslang/Lint/Findings.h"

#include "glslang/Support/Catalogue/Lint.h"

#include <algorithm>
#include <tuple>

namespace shale::core {

void reportFindings(Context& context, Findings findings) {
    const auto key = [&](const Finding& finding) {
        return std::tuple(context.sources.written(finding.loc).offset, finding.mistake, finding.loc.offset);
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const Finding& left, const Finding& right) { return key(left) < key(right); });
    Diagnostics& diagnostics = context.diagnostics;
    for (size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = findings[i];
        if (i > 0 && key(findings[i - 1]) == key(finding))
            continue;
        switch (finding.mistake) {
        case Mistake::ReadBeforeSet:
            diagnostics.report(finding.loc, diag::ReadBeforeSet, finding.name);
            break;
        case Mistake::OutputUnset:
            diagnostics.report(finding.loc, diag::OutputUnset, finding.name);
            diagnostics.report(finding.exit, diag::ReturnsHere);
            break;
        case Mistake::ResultUnset: diagnostics.report(finding.loc, diag::ResultUnset, finding.name); break;
        case Mistake::VariableUnused:
            diagnostics.report(finding.loc, diag::VariableUnused, finding.name);
            break;
        case Mistake::Unreachable: diagnostics.report(finding.loc, diag::Unreachable); break;
        }
    }
}

} // namespace shale::core
