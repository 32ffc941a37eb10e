// A shader's text and the headers that it included. It is kept because callers free theirs after parsing, and
// a unit is parsed again when it is linked with others or its settings have changed.
#pragma once

#include "glslang/Support/SourceInput.h"

#include <deque>
#include <glslang/Public/ShaderLang.h>
#include <map>
#include <shale/Options.h>

namespace shale {

class RecordedUnit {
public:
    // Asks the caller's includer at each '#include', and records the answers.
    class Recorder final : public core::IncludeResolver {
    public:
        Recorder(RecordedUnit& unit, glslang::TShader::Includer& includer)
            : unit_(unit), includer_(includer) {}
        std::optional<core::SourceText> resolve(const Request& request) override;

    private:
        std::optional<core::SourceText> ask(const Request& request, bool isLocal);

        RecordedUnit& unit_;
        glslang::TShader::Includer& includer_;
    };

    // Gives those answers again, in their order. Any number may read one unit at once.
    class Replayer final : public core::IncludeResolver {
    public:
        explicit Replayer(const RecordedUnit& unit) : unit_(unit) {}
        std::optional<core::SourceText> resolve(const Request& request) override;

    private:
        const RecordedUnit& unit_;
        size_t next_ = 0;
    };

    RecordedUnit(Language language, std::string_view preamble) : language_(language), preamble_(preamble) {}

    void addString(std::string_view name, std::string_view text);

    Language language() const { return language_; }
    std::string_view name() const { return strings_.empty() ? "" : strings_.front().name; }
    core::SourceInput input(core::IncludeResolver& includes) const {
        return {strings_, preamble_, &includes};
    }

private:
    struct Answer {
        std::string header;
        core::SourceText file;
    };

    Language language_;
    std::string preamble_;
    std::deque<std::string> storage_;
    std::vector<core::SourceText> strings_;
    std::vector<Answer> answers_;
    std::map<std::string_view, core::SourceText> latestByName_; // So that a repeated header is stored once.
};

} // namespace shale
