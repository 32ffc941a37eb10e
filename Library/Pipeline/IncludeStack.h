// Passes the preprocessor's requests to the user's includer, which is also told what files are open.
#pragma once

#include "glslang/Support/SourceInput.h"

#include <shale/Options.h>

namespace shale::pipeline {

class IncludeStack {
public:
    std::optional<Includer::File> ask(Includer& includer, const core::IncludeResolver::Request& request) {
        openFiles_.resize(request.depth - 1);
        std::optional<Includer::File> file =
            includer.include({request.header, request.includer, request.angled, openFiles_, request.failure});
        openFiles_.push_back(request.includer);
        return file;
    }

private:
    std::vector<std::string_view> openFiles_;
};

} // namespace shale::pipeline
