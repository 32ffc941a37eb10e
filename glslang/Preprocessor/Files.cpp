// The stack of open files: the source strings, the preamble and '#include'.
#include "glslang/Preprocessor/Decoding.h"
#include "glslang/Preprocessor/Reader.h"
#include "glslang/Support/Catalogue/Preprocessor.h"
#include "glslang/Support/Limits.h"
#include "glslang/Support/SourceIndex.h"

namespace shale::core::pp {
namespace {

constexpr int PreambleStringNumber = -1;

bool startsWithVersion(Scanner scanner) {
    if (!scanner.next().is(TokenKind::Hash))
        return false;
    scanner.beginDirective();
    const Token name = scanner.next();
    return name.is(TokenKind::Identifier) && name.name->text() == "version";
}

} // namespace

Reader::Reader(const Environment& environment, const SourceInput& input)
    : env_(environment), input_(input), macros_(environment), expander_(environment, macros_, *this),
      scanner_(scannerSetup(), "\n", SourceLoc{}) {}

Scanner::Setup Reader::scannerSetup() {
    return {&env_.arena, &env_.names, this, env_.dialect.cExtensions};
}

bool Reader::onContinuation(SourceLoc loc, bool inComment) {
    // Printed text has no continuations left, so any version can take it.
    if (env_.client.allows(PreprocessorFeature::LineContinuation) || (printer_ && !inComment))
        return true;
    if (inComment)
        env_.report(loc, diag::ContinuationInComment);
    else if (env_.dialect.relaxedErrors)
        env_.report(loc, diag::ContinuationTolerated);
    else
        env_.report(loc, diag::ContinuationUnavailable);
    return !inComment;
}

void Reader::onUnterminatedComment(SourceLoc loc) {
    env_.fatal(loc, diag::UnterminatedComment);
}

void Reader::start(TextPrinter* printer) {
    printer_ = printer;
    openMainFile();
    if (files_.empty() || input_.preamble.empty())
        return;
    const Scanner::Setup silent{&env_.arena, &env_.names, nullptr, env_.dialect.cExtensions};
    preambleWaits_ =
        !input_.printsPreambleFirst && startsWithVersion(Scanner(silent, files_[0].file->text, SourceLoc{}));
    if (!preambleWaits_)
        openPreamble();
}

// The strings are one text, so that a cut may fall anywhere, but each keeps its own name and line numbers.
void Reader::openMainFile() {
    std::vector<size_t> starts;
    const std::string_view text = decodeSources(env_.arena, input_.strings, starts);
    const std::string_view name = input_.strings.empty() ? "" : input_.strings[0].name;
    Header& header = headers_[env_.names.intern(name)];
    const SourceFile* file = open(name, text, 0, SourceLoc{}, &header);
    for (size_t i = 1; file && i < starts.size(); ++i)
        env_.sources.renumber(file->start + starts[i], 1, input_.strings[i].name, static_cast<int>(i));
}

void Reader::openPreamble() {
    preambleWaits_ = false;
    open("", decodeSource(env_.arena, input_.preamble), PreambleStringNumber, SourceLoc{}, nullptr);
}

const SourceFile* Reader::open(std::string_view name, std::string_view text, int stringNumber, SourceLoc from,
                               Header* header) {
    const SourceFile* file = env_.sources.addFile(name, text, stringNumber, from);
    if (!file) {
        env_.fatal(from, diag::SourceTooLarge);
        return nullptr;
    }
    Scanner probe({&env_.arena, &env_.names, nullptr, env_.dialect.cExtensions}, text, file->start);
    probe.peek();
    files_.push_back({file, header, scanner_, conditionals_.size(), probe.loc()});
    scanner_ = Scanner(scannerSetup(), text, file->start);
    if (printer_)
        printer_->enterFile(*file);
    return file;
}

// Returns whether there is an enclosing file to go on with.
bool Reader::closeFile() {
    if (files_.empty())
        return false;
    const OpenFile& top = files_.back();
    if (conditionals_.size() > top.outerConditionals && !env_.diagnostics.shouldStop()) {
        env_.report(top.file->start + top.file->text.size(), diag::MissingEndif);
        env_.report(conditionals_.back().loc, diag::ConditionalOpenedHere);
    }
    conditionals_.resize(top.outerConditionals);
    if (files_.size() == 1)
        return false;
    const bool wasPreamble = top.file->stringNumber == PreambleStringNumber;
    scanner_ = top.enclosing;
    files_.pop_back();
    if (printer_)
        printer_->leaveFile(scanner_.loc(), !(wasPreamble && input_.printsPreambleFirst));
    return true;
}

void Reader::readInclude(const Token& directive) {
    const bool allowed = env_.client.allows(PreprocessorFeature::Include);
    if (!allowed)
        env_.report(directive.loc, diag::IncludeUnavailable);
    bool angled = false;
    scanner_.peek();
    const SourceLoc begin = scanner_.loc();
    Name* header = readHeaderName(angled);
    const SourceLoc end = scanner_.loc();
    if (!header || header->length == 0) {
        env_.report(directive.loc, diag::BadInclude);
        abandonDirective();
        return;
    }
    finishDirective(directive, expander_.next());
    if (allowed && env_.index)
        env_.index->inclusions.push_back({{begin, end}});
    if (allowed)
        include(directive.loc, header, angled);
}

Name* Reader::readHeaderName(bool& angled) {
    angled = scanner_.peek() == '<';
    if (angled || scanner_.peek() == '"')
        return scanner_.readFileName();
    Token token = expander_.next();
    if (token.is(TokenKind::String))
        return token.name;
    angled = token.is(TokenKind::Less);
    if (!angled)
        return nullptr;
    std::string name;
    for (token = expander_.next(); !token.is(TokenKind::Greater); token = expander_.next()) {
        if (token.is(TokenKind::End))
            return nullptr;
        appendSpelling(name, token);
    }
    return env_.names.intern(name);
}

std::optional<SourceText> Reader::resolve(std::string_view header, bool angled, std::string& failure) const {
    // The preamble includes on behalf of the main file.
    const SourceFile* current = files_.back().file;
    const std::string_view includer =
        current->stringNumber == PreambleStringNumber ? files_[0].file->name : current->name;
    const IncludeResolver::Request request{header, includer, angled, static_cast<unsigned>(files_.size()),
                                           &failure};
    return input_.includes ? input_.includes->resolve(request) : std::nullopt;
}

bool Reader::canInclude(std::string_view header, bool angled) {
    std::string failure;
    return resolve(header, angled, failure).has_value();
}

void Reader::include(SourceLoc loc, Name* header, bool angled) {
    if (files_.size() > limits::IncludeDepth)
        return env_.fatal(loc, diag::IncludeTooDeep, limits::IncludeDepth);
    if (++inclusions_ > limits::Inclusions)
        return env_.fatal(loc, diag::TooManyIncludes, limits::Inclusions);
    std::string failure;
    const std::optional<SourceText> source = resolve(header->text(), angled, failure);
    if (!source && !failure.empty())
        return env_.report(loc, diag::IncludeRefused, header->text(), failure);
    if (!source)
        return env_.report(loc, diag::IncludeNotFound, header->text());
    if (env_.index)
        env_.index->inclusions.back().file = env_.arena.copyText(source->name);
    Header& known = headerFor(*source);
    if (!known.once && !(known.guard && known.guard->macro))
        open(source->name, known.text, 0, loc, &known);
}

// An includer may answer with new text under an old name, so the bytes are compared too.
Reader::Header& Reader::headerFor(const SourceText& source) {
    Header& header = headers_[env_.names.intern(source.identity.empty() ? source.name : source.identity)];
    const bool isKnown = header.text.data() && header.bytes.size() == source.text.size() &&
                         (header.bytes.data() == source.text.data() || header.bytes == source.text);
    if (!isKnown)
        header = {source.text, decodeSource(env_.arena, source.text), nullptr,
                  header.once && !header.text.data()};
    return header;
}

} // namespace shale::core::pp
