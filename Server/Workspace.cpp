// Decides which shader a document is checked in, and compiles it with the editor's buffers in place of files.
#include "Server/Workspace.h"

#include "Library/Plumbing/Commands/Invocation.h"
#include "Library/Plumbing/Paths.h"
#include "Server/Hosts.h"

#include <algorithm>

namespace shale::lsp {
namespace {

size_t errorsIn(const Index& index) {
    return static_cast<size_t>(
        std::ranges::count(index.diagnostics(), Severity::Error, &Diagnostic::severity));
}

bool reports(const Index& index, std::string_view id) {
    return std::ranges::count(index.diagnostics(), id, &Diagnostic::id) != 0;
}

// Half-typed text has these errors whatever the target, and is not worth a second compile.
bool mayFitOtherTarget(const Index& index) {
    constexpr std::string_view OfTyping[] = {"syntax-error",        "syntax-error-expecting", "undeclared",
                                             "undeclared-function", "unknown-type",           "no-such-field",
                                             "no-overload"};
    return std::ranges::any_of(index.diagnostics(), [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error && std::ranges::count(OfTyping, diagnostic.id) == 0;
    });
}

} // namespace

Unit::Unit(Setup setup, Index index, bool isLoneHeader, Encoding encoding)
    : setup_(std::move(setup)), index_(std::move(index)), isLoneHeader_(isLoneHeader), encoding_(encoding) {
    setup_.stage = index_.stage();
    for (const IndexedFile& file : index_.files())
        paths_.push_back(canonicalPath(std::string(file.name)));
}

std::optional<uint32_t> Unit::fileOf(const std::string& path) const {
    const auto found = std::ranges::find(paths_, path);
    return found == paths_.end() ? std::nullopt
                                 : std::optional(static_cast<uint32_t>(found - paths_.begin()));
}

const LineMap& Unit::lines(uint32_t file) {
    return lines_.try_emplace(file, index_.files()[file].text, encoding_).first->second;
}

void Workspace::open(const std::string& uri, std::string text, std::string languageId, int64_t version) {
    std::string name = nameOfUri(uri);
    const std::string path = canonicalPath(name);
    documents_[path] = {{std::move(name), std::move(text), std::move(languageId)}, uri, path, version};
    noteEdit(path);
    // It may be a header that was missing, and is not saved yet.
    for (auto& [root, unit] : units_)
        unit.isStale |= reports(unit.index(), "include-not-found");
}

void Workspace::close(const std::string& uri) {
    const std::string path = canonicalPath(nameOfUri(uri));
    documents_.erase(path);
    noteEdit(path);
}

Document& Workspace::documentOf(const Json& params) {
    const auto& uri = params.at("textDocument").at("uri").get_ref<const std::string&>();
    for (auto& [path, document] : documents_)
        if (document.uri == uri)
            return document;
    const auto found = documents_.find(canonicalPath(nameOfUri(uri)));
    if (found == documents_.end())
        throw ResponseError{ErrorCode::InvalidParams, "the document is not open: " + uri};
    return found->second;
}

void Workspace::noteEdit(const std::string& path) {
    for (auto& [root, unit] : units_)
        unit.isStale |= unit.fileOf(path).has_value();
}

// The search for a host reads many files, so it is repeated only for a header that the changed file names.
void Workspace::noteChangeOnDisk(const std::string& uri) {
    for (auto& [root, unit] : units_)
        unit.isStale = true;
    const std::string text = decodeText(readRegularFile(nameOfUri(uri)).value_or(""));
    for (auto& [path, document] : documents_)
        if (document.host == "" && text.find(cli::fileNameOf(document.name)) != std::string::npos)
            document.host.reset();
}

std::optional<std::string> Workspace::read(const std::string& name, const Texts& replacements) const {
    const std::string path = canonicalPath(name);
    if (const auto replaced = replacements.find(path); replaced != replacements.end())
        return replaced->second;
    if (const auto open = documents_.find(path); open != documents_.end())
        return open->second.text;
    return readRegularFile(name);
}

Index Workspace::compile(const std::string& name, const Setup& setup, const IndexRequest& request,
                         const Texts& replacements) const {
    FileIncluder includer(setup.includeDirectories, setup.search,
                          [&](const std::string& header) { return read(header, replacements); });
    Options options = setup.options;
    options.includer = &includer;
    const std::string text = read(name, replacements).value_or("");
    return {{setup.stage, text, name, setup.language, StageOrigin::PragmaOrGiven}, options, request};
}

Unit& Workspace::unitOf(const std::string& name) {
    if (const auto known = units_.find(name); known != units_.end() && !known->second.isStale)
        return known->second;
    units_.erase(name);
    const auto open = documents_.find(canonicalPath(name));
    const SourceFile file{name, read(name, {}).value_or(""),
                          open == documents_.end() ? "" : open->second.languageId};
    std::optional<Index> best;
    Setup chosen;
    for (Setup& setup : setupsFor(file)) {
        Index index = compile(name, setup, {.isHeader = !setup.hasStage});
        // The flags are for a whole folder, whose HLSL files may each call their entry points something else.
        if (setup.language == Language::Hlsl && reports(index, "missing-entry-point")) {
            setup.hasStage = false;
            index = compile(name, setup, {.isHeader = true});
        }
        if (!best || errorsIn(index) < errorsIn(*best)) {
            best = std::move(index);
            chosen = std::move(setup);
        }
        if (!mayFitOtherTarget(*best))
            break;
    }
    return units_
        .try_emplace(name, std::move(chosen), std::move(best.value()), roleOf(file) == Role::Header, encoding)
        .first->second;
}

std::string Workspace::findRoot(Document& document) {
    if (roleOf(document) == Role::Shader)
        return document.name;
    const auto includesIt = [&](const std::string& shader) {
        return unitOf(shader).fileOf(document.path) > 0U;
    };
    for (const auto& [path, other] : documents_)
        if (&other != &document && roleOf(other) != Role::Header && includesIt(other.name))
            return other.name;
    if (document.host && !document.host->empty() && !includesIt(*document.host))
        document.host.reset();
    if (!document.host) {
        const std::vector<std::string> candidates = findLikelyHosts(document, folders);
        const auto host = std::ranges::find_if(candidates, includesIt);
        document.host = host == candidates.end() ? "" : *host;
    }
    return document.host->empty() ? document.name : *document.host;
}

View Workspace::viewOf(Document& document) {
    document.root = findRoot(document);
    Unit& unit = unitOf(document.root);
    return {unit, unit.fileOf(document.path).value_or(0)};
}

std::vector<Unit*> Workspace::currentUnits() {
    std::vector<Unit*> current;
    for (auto& [path, document] : documents_)
        if (Unit* unit = &viewOf(document).unit; std::ranges::find(current, unit) == current.end())
            current.push_back(unit);
    std::erase_if(units_, [&](const auto& entry) { return std::ranges::count(current, &entry.second) == 0; });
    return current;
}

std::optional<std::string> Workspace::uriOf(const Unit& unit, uint32_t file) const {
    if (const auto open = documents_.find(unit.pathOf(file)); open != documents_.end())
        return open->second.uri;
    const std::string_view name = unit.index().files()[file].name;
    return files::toPath(name).is_absolute() ? std::optional(uriOfName(name)) : std::nullopt;
}

Json Workspace::locationOf(Unit& unit, TextRange range) const {
    const std::optional<std::string> uri = uriOf(unit, range.file);
    return uri ? Json{{"uri", *uri}, {"range", unit.rangeOf(range)}} : Json();
}

Index Workspace::indexAtCursor(Document& document, const Json& position,
                               IndexRequest::Cursor::Wanted wanted) {
    const auto last = units_.find(document.root);
    const std::optional<uint32_t> file =
        last == units_.end() ? std::nullopt : last->second.fileOf(document.path);
    const View view = file ? View{last->second, *file} : viewOf(document);
    const std::string text = decodeText(document.text);
    const IndexRequest::Cursor cursor{std::string(view.index().files()[view.file].name),
                                      LineMap(text, encoding).offsetOf(position), wanted};
    return compile(document.root, view.unit.setup(), {cursor, !view.unit.setup().hasStage});
}

Index Workspace::indexWith(const Unit& unit, const Texts& replacements) const {
    return compile(std::string(unit.index().files()[0].name), unit.setup(),
                   {.isHeader = !unit.setup().hasStage}, replacements);
}

} // namespace shale::lsp
