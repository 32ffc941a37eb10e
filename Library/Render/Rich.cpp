// The form for people: the source line with the token underlined, and the notes.
#include "Library/Render/Renderers.h"

#include <algorithm>

namespace shale::text {
namespace {

constexpr std::string_view Bold = "\x1b[1m";
constexpr std::string_view Green = "\x1b[1;32m";
constexpr std::string_view Plain = "\x1b[0m";

std::string_view colourOf(Severity severity) {
    constexpr std::string_view Colours[] = {"\x1b[1;36m", "\x1b[1;35m", "\x1b[1;31m"};
    return Colours[static_cast<size_t>(severity)];
}

// White space as wide as the text: tabs stay tabs, and a character of several bytes is one space.
std::string blankedOut(std::string_view text) {
    std::string blanks;
    for (const char c : printable(text))
        if ((c & 0xC0) != 0x80)
            blanks += c == '\t' ? '\t' : ' ';
    return blanks;
}

std::string underlined(std::string_view text) {
    std::string marks = blankedOut(text);
    std::ranges::replace(marks, ' ', '~');
    return marks;
}

std::string styledPlace(const Location& location, PlaceStyle style) {
    const std::string name = location.stringNumber < 0 ? "<preamble>" : printable(sourceName(location));
    const std::string line = std::to_string(location.line);
    const std::string column = std::to_string(location.column);
    if (style == PlaceStyle::Msvc)
        return name + "(" + line + "," + column + ") : ";
    return name + (style == PlaceStyle::Vi ? " +" : ":") + line + ":" + column + ": ";
}

class RichPrinter {
public:
    explicit RichPrinter(const RenderOptions& options) : options_(options) {}

    // A note at the place of its error does not show that line again.
    void print(const Diagnostic& diagnostic, const std::optional<Location>& shown = {}) {
        const std::optional<Location>& location = diagnostic.location;
        if (location)
            paint(Bold, styledPlace(*location, options_.placeStyle));
        paint(colourOf(diagnostic.severity), std::string(severityName(diagnostic.severity)) + ": ");
        paint(diagnostic.severity == Severity::Note ? "" : Bold, printable(fullMessage(diagnostic)));
        if (diagnostic.severity == Severity::Warning)
            out_ += " [-W" + diagnostic.id + "]";
        out_ += '\n';
        const bool isShown = location && shown && sourceName(*shown) == sourceName(*location) &&
                             shown->line == location->line && shown->column == location->column;
        if (location && !location->lineText.empty() && !isShown)
            printExcerpt(*location);
        for (const Diagnostic& note : diagnostic.notes)
            print(note, location);
    }

    std::string take() { return std::move(out_); }

private:
    void printExcerpt(const Location& location) {
        constexpr size_t GutterWidth = 5;
        std::string number = std::to_string(location.line);
        number.insert(0, GutterWidth - std::min(GutterWidth, number.size()), ' ');
        const std::string cut = location.lineTextColumn > 1 ? "..." : "";
        const auto offset = static_cast<size_t>(location.column - location.lineTextColumn);
        out_ += number + " | " + cut + printable(location.lineText) + "\n";
        // Of a construct of several lines, only the token is marked.
        const bool isOnOneLine = location.begin.line == location.line && location.end.line == location.line;
        const std::string_view line = location.lineText;
        const auto offsetOf = [&](int column) {
            return std::min(static_cast<size_t>(std::max(column - location.lineTextColumn, 0)), line.size());
        };
        const size_t begin = isOnOneLine ? std::min(offsetOf(location.begin.column), offset) : offset;
        const size_t end =
            std::max(isOnOneLine ? offsetOf(location.end.column) : 0, offset + location.token.size());
        std::string marks = underlined(line.substr(begin, offset - begin)) + "^";
        if (const std::string rest = underlined(line.substr(std::min(offset, line.size()), end - offset));
            !rest.empty())
            marks += rest.substr(1);
        out_ += blankedOut(number) + " | " + blankedOut(cut + location.lineText.substr(0, begin));
        paint(Green, marks);
        out_ += '\n';
    }

    void paint(std::string_view colour, std::string_view text) {
        const bool coloured = options_.usesColour && !colour.empty();
        out_.append(coloured ? colour : "").append(text).append(coloured ? Plain : "");
    }

    std::string out_;
    const RenderOptions& options_;
};

} // namespace

std::string renderRich(Diagnostics diagnostics, const RenderOptions& options) {
    RichPrinter printer(options);
    for (const Diagnostic& diagnostic : diagnostics)
        printer.print(diagnostic);
    return printer.take();
}

} // namespace shale::text
