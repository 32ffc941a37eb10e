// What all parts of one preprocessor share.
#pragma once

#include "glslang/Preprocessor/Preprocessor.h"

namespace shale::core::pp {

struct Environment {
    Arena& arena;
    NameTable& names;
    SourceManager& sources;
    Diagnostics& diagnostics;
    PreprocessorDialect dialect;
    PreprocessorClient& client;
    SourceIndex* index;

    template <Category Level, class... Args>
    void report(SourceLoc loc, const DiagnosticKind<Level, Args...>& kind,
                std::type_identity_t<Args>... args) const {
        diagnostics.report(loc, kind, args...);
    }

    // Reports an error after which the rest of the input means nothing, and makes it the last.
    template <class... Args>
    void fatal(SourceLoc loc, const Error<Args...>& kind, std::type_identity_t<Args>... args) const {
        if (diagnostics.shouldStop())
            return;
        diagnostics.report(loc, kind, args...);
        diagnostics.setErrorLimit(diagnostics.errorCount());
    }
};

} // namespace shale::core::pp
