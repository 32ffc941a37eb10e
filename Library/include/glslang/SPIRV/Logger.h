// Collects what GlslangToSpv has to say.
#pragma once

#include "../Include/visibility.h"

#include <string>
#include <vector>

namespace spv {

class SpvBuildLogger {
public:
    void error(const std::string& text) { add("error: ", text); }
    void warning(const std::string& text) { add("warning: ", text); }
    void missingFunctionality(const std::string& text) { add("Missing functionality: ", text); }
    void tbdFunctionality(const std::string& text) { add("TBD functionality: ", text); }

    // One message a line; empty if there are none.
    std::string getAllMessages() const { return messages_; }

private:
    void add(const char* kind, const std::string& text) { messages_ += kind + text + "\n"; }

    std::string messages_;
};

} // namespace spv
