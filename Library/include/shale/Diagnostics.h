// Errors and warnings as data, and the ways to print them.
#pragma once

#include "Export.h"
#include "Options.h"

namespace shale {

enum class Severity : uint8_t { Note, Warning, Error };

struct Position {
    int line = 0;   // After '#line'.
    int column = 0; // From 1, in bytes.
    int utf16Column = 0;
    uint32_t offset = 0; // In the text of Location::trueFile, as decodeText gives it.
};

struct Location {
    std::string file;     // Empty for a source without a name.
    int stringNumber = 0; // GLSL's source string number; -1 in the preamble.
    int line = 0;         // After '#line'.
    int column = 0;       // From 1, in bytes.
    std::string token;    // What is written there.
    std::string lineText; // The line, or of a very long one the part that starts at `lineTextColumn`.
    int lineTextColumn = 1;
    int utf16Column = 0; // As editors and SARIF count.
    // The expression, declaration or statement around the token, or the token alone. `end` is just after it.
    Position begin;
    Position end;
    std::string trueFile; // The file that holds the text, whatever '#line' says.
    uint32_t offset = 0;  // Of the token.
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string id; // Stable, such as "include-not-found".
    std::string message;
    std::vector<std::string> arguments; // What the message was made from.
    std::optional<Location> location;
    std::optional<Stage> linkedStage; // Set if it arose in linking this stage.
    std::vector<Diagnostic> notes;
};

enum class DiagnosticFormat : uint8_t {
    Classic, // glslang's "ERROR: file:line: 'token' : text".
    Glslc,   // "file:line: error: 'token' : text".
    Rich,    // With the source line and the notes.
    Json,
    Sarif,
};

enum class PlaceStyle : uint8_t {
    Clang, // "file:line:column:"
    Msvc,  // "file(line,column) :"
    Vi,    // "file +line:column:"
};

struct RenderOptions {
    DiagnosticFormat format = DiagnosticFormat::Rich;
    bool usesColour = false;   // Rich only.
    bool showsColumns = false; // Classic only; the others always or never do.
    // The next two are for Glslc only.
    std::string_view subject = "glslc"; // Begins a message that has no place.
    bool endsWithCounts = true;
    PlaceStyle placeStyle = PlaceStyle::Clang; // Rich only.
};

SHALE_API std::string render(const std::vector<Diagnostic>& diagnostics, const RenderOptions& options = {});
// Resolves each file name against the current directory.
SHALE_API void makePathsAbsolute(std::vector<Diagnostic>& diagnostics);

} // namespace shale
