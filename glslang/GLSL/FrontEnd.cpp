// The ways into the front end.
#include "glslang/GLSL/FrontEnd.h"

#include "glslang/GLSL/Index/Recording.h"
#include "glslang/GLSL/Parser/Directives.h"
#include "glslang/GLSL/Parser/Parser.h"
#include "glslang/GLSL/Stage/Stage.h"

namespace shale::core::glsl {
namespace {

template <class Row>
void listRows(const Unit& unit, std::span<const Row> rows, Text heading, std::string& out) {
    out.append(heading).append(":\n");
    Text previous;
    for (const Row& row : rows) {
        if (nameOf(row) == previous || !unit.has(row.availability))
            continue;
        previous = nameOf(row);
        out.append("    ").append(previous).append("\n");
    }
}

} // namespace

Module* parse(Context& context, const SourceInput& input, const Options& options) {
    Unit unit(context, options);
    Directives directives(unit, input, Directives::Purpose::Compile);
    Preprocessor preprocessor = directives.makePreprocessor(input);
    Lexer lexer(unit, preprocessor);
    parseUnit(unit, lexer);
    if (!context.diagnostics.shouldStop())
        finishUnit(unit, lexer.lastLocation());
    ifIndexing(unit, finishIndex);
    return &unit.module;
}

void preprocess(Context& context, const SourceInput& input, const Options& options, std::string& out) {
    Unit unit(context, options);
    Directives directives(unit, input, Directives::Purpose::Preprocess);
    directives.makePreprocessor(input).printAll(out);
}

void listBuiltIns(const SourceInput& input, const Options& options, std::string& out) {
    Context context;
    Unit unit(context, options);
    Directives directives(unit, input, Directives::Purpose::Preprocess);
    std::string text;
    directives.makePreprocessor(input).printAll(text); // For its '#extension' directives.

    listRows(unit, functionTables().functions, "Built-in functions", out);
    listRows(unit, allBuiltInVariable(), "Built-in variables", out);
    std::string members;
    for (const BuiltInMember& member : allBuiltInMember())
        if (BlockOwners.has(member.owner) && unit.has(member.availability) &&
            !members.ends_with(std::string(" ").append(nameOf(member)).append("\n")))
            members.append("    ").append(nameOf(member)).append("\n");
    out.append("Members of built-in blocks:\n").append(members);
    listRows(unit, allBuiltInConstant(), "Built-in constants", out);
}

} // namespace shale::core::glsl
