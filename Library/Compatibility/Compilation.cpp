// Recording of sources, and the steps that shaders and programs share.
#include "Library/Compatibility/Compilation.h"

#include "glslang/Support/Catalogue/Pipeline.h"

namespace shale {

void RecordedUnit::addString(std::string_view name, std::string_view text) {
    strings_.push_back({storage_.emplace_back(name), storage_.emplace_back(text)});
}

std::optional<core::SourceText> RecordedUnit::resolve(const Request& request) {
    const std::tuple<std::string, std::string, bool> key{request.header, request.includer, request.angled};
    if (const auto known = headers_.find(key); known != headers_.end())
        return known->second;
    std::optional<core::SourceText> header = request.angled ? std::nullopt : ask(request, true);
    if (!header)
        header = ask(request, false);
    if (header)
        headers_.emplace(key, *header);
    return header;
}

std::optional<core::SourceText> RecordedUnit::ask(const Request& request, bool isLocal) {
    using Includer = glslang::TShader::Includer;
    if (!includer_)
        return std::nullopt;
    const std::string header(request.header);
    const std::string includer(request.includer);
    const auto method = isLocal ? &Includer::includeLocal : &Includer::includeSystem;
    const auto release = [this](Includer::IncludeResult* result) { includer_->releaseInclude(result); };
    const std::unique_ptr<Includer::IncludeResult, decltype(release)> result(
        (includer_->*method)(header.c_str(), includer.c_str(), request.depth), release);
    if (!result || result->headerName.empty())
        return std::nullopt;
    return core::SourceText{storage_.emplace_back(result->headerName),
                            storage_.emplace_back(std::string_view(
                                result->headerData, result->headerData ? result->headerLength : 0))};
}

bool Compilation::preprocess(RecordedUnit& unit, std::string& text, pipeline::Log& log) const {
    return pipeline::StageBuild(stage, options, limits).preprocess(unit.language(), unit.input(), text, log);
}

bool Compilation::parse(pipeline::Log& log) {
    progress = Progress::Nothing;
    build = std::make_unique<pipeline::StageBuild>(stage, options, limits);
    for (const std::shared_ptr<RecordedUnit>& unit : units)
        if (!build->parse(unit->language(), unit->input(), log))
            return false;
    progress = Progress::Parsed;
    return true;
}

bool Compilation::generate(const pipeline::Generation& settings, std::vector<uint32_t>& words,
                           pipeline::Log& log) {
    pipeline::StageBuild* const stages[] = {build.get()};
    if (progress == Progress::Nothing)
        log.push_back({Severity::Error, pipeline::diag::NotCompiled.id, pipeline::diag::NotCompiled.format});
    if (progress == Progress::Parsed) {
        progress = Progress::Nothing;
        progress = pipeline::linkStages(stages, options, log) ? Progress::Linked : Progress::Nothing;
    }
    if (progress == Progress::Linked) {
        progress = Progress::Nothing;
        progress = pipeline::mapStages(stages, log) ? Progress::Mapped : Progress::Nothing;
    }
    if (progress != Progress::Mapped)
        return false;
    core::SourceManager& sources = build->context().sources;
    if (!sourceFile.empty())
        sources.rename(*sources.files().front(), sourceFile);
    return build->generate(settings, words, log);
}

std::string renderLog(pipeline::Log log, EShMessages messages) {
    if ((messages & EShMsgAbsolutePath) != 0)
        makePathsAbsolute(log);
    return render(log, {.format = DiagnosticFormat::Classic,
                        .showsColumns = (messages & EShMsgDisplayErrorColumn) != 0});
}

} // namespace shale

namespace glslang {

EShLanguage TIntermediate::getStage() const {
    return static_cast<EShLanguage>(shale::Compilation::of(*this).stage);
}

void TIntermediate::setSourceFile(const char* file) {
    shale::Compilation::of(*this).sourceFile = file ? file : "";
}

} // namespace glslang
