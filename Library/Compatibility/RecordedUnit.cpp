// Copies of the caller's strings and of its includer's answers.
#include "Library/Compatibility/RecordedUnit.h"

namespace shale {

void RecordedUnit::addString(std::string_view name, std::string_view text) {
    strings_.push_back({storage_.emplace_back(name), storage_.emplace_back(text)});
}

std::optional<core::SourceText> RecordedUnit::Recorder::resolve(const Request& request) {
    std::optional<core::SourceText> file = request.angled ? std::nullopt : ask(request, true);
    if (!file)
        file = ask(request, false);
    if (file)
        unit_.answers_.push_back({std::string(request.header), *file});
    return file;
}

// A result without a name is a refusal, and its text says why.
std::optional<core::SourceText> RecordedUnit::Recorder::ask(const Request& request, bool isLocal) {
    using Includer = glslang::TShader::Includer;
    const std::string header(request.header);
    const std::string includer(request.includer);
    const auto method = isLocal ? &Includer::includeLocal : &Includer::includeSystem;
    const auto release = [this](Includer::IncludeResult* result) { includer_.releaseInclude(result); };
    const std::unique_ptr<Includer::IncludeResult, decltype(release)> result(
        (includer_.*method)(header.c_str(), includer.c_str(), request.depth), release);
    if (!result)
        return std::nullopt;
    const std::string_view text(result->headerData, result->headerData ? result->headerLength : 0);
    if (result->headerName.empty()) {
        if (!text.empty())
            *request.failure = text;
        return std::nullopt;
    }
    const auto known = unit_.latestByName_.find(result->headerName);
    if (known != unit_.latestByName_.end() && known->second.text == text)
        return known->second;
    const core::SourceText file{unit_.storage_.emplace_back(result->headerName),
                                unit_.storage_.emplace_back(text)};
    return unit_.latestByName_[file.name] = file;
}

std::optional<core::SourceText> RecordedUnit::Replayer::resolve(const Request& request) {
    if (next_ == unit_.answers_.size() || unit_.answers_[next_].header != request.header)
        return std::nullopt;
    return unit_.answers_[next_++].file;
}

} // namespace shale
