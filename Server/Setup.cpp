// The flags go through the commands' own parsers, with a made-up input after them.
#include "Server/Setup.h"

#include "Library/Plumbing/Commands/CommandLine.h"
#include "Library/Plumbing/Paths.h"

#include <shale/Dxc.h>

namespace shale::lsp {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Command = cli::Personality;

constexpr std::string_view FlagsFile = "compile_flags.txt";
constexpr std::string_view HlslExtensions[] = {"hlsl", "hlsli", "fx", "fxh", "usf", "ush"};
constexpr std::string_view HeaderExtensions[] = {"h", "hpp", "inc", "glslh", "glsli", "hlsli", "fxh", "ush"};
constexpr unsigned DefaultVulkanMinor = 3;

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool hasHlslExtension(std::string_view name) {
    return std::ranges::count(HlslExtensions, cli::extensionOf(name)) != 0;
}

bool hasHeaderExtension(std::string_view name) {
    return std::ranges::count(HeaderExtensions, cli::extensionOf(name)) != 0;
}

std::optional<Stage> stageByName(const std::string& name) {
    return cli::Input{name}.stageByName();
}

bool mentions(const SourceFile& file, std::string_view text) {
    return file.text.find(text) != std::string::npos;
}

bool hasVersion(const SourceFile& file) {
    constexpr std::string_view Directive = "#version";
    for (size_t at = file.text.find(Directive); at != std::string::npos;
         at = file.text.find(Directive, at + 1))
        if (const size_t before = at == 0 ? std::string::npos : file.text.find_last_not_of(" \t", at - 1);
            before == std::string::npos || file.text[before] == '\n' || (file.text[before] & 0x80) != 0)
            return true;
    return false;
}

// Nothing if only the flags can tell.
std::optional<Language> languageOf(const SourceFile& file) {
    if (hasHlslExtension(file.name))
        return Language::Hlsl;
    if (cli::extensionOf(file.name).starts_with("glsl") || hasVersion(file))
        return Language::Glsl;
    return file.languageId == "hlsl" ? std::optional(Language::Hlsl) : std::nullopt;
}

std::optional<Command> commandNamed(std::string_view word) {
    if (isAmong(word, {"glslangValidator", "glslang"}))
        return Command::Validator;
    if (isAmong(word, {"dxc", "shale-dxc"}))
        return Command::Dxc;
    return word == "glslc" ? std::optional(Command::Glslc) : std::nullopt;
}

struct ParsedFlags {
    Command command = Command::Glslc;
    Options options;
    std::optional<Stage> stage;
    std::optional<Language> language;
    Words includeDirectories;
    std::string hlslEntryPoint;
    bool namesTarget = false; // By an option, or by the name of the command, whose default then holds.
};

// Both throw UsageError.
ParsedFlags parseAsDxc(Words words) {
    words.emplace_back("-spirv");
    std::string error;
    std::optional<DxcArguments> dxc = parseDxcArguments(words, error);
    if (!dxc)
        throw cli::UsageError{error};
    if (!dxc->inputs.empty())
        throw cli::UsageError{"'" + dxc->inputs[0] + "' is no option"};
    return {Command::Dxc, std::move(dxc->options), dxc->stage, Language::Hlsl,
            std::move(dxc->includeDirectories)};
}

ParsedFlags parseAs(Command command, const Words& words) {
    if (command == Command::Dxc)
        return parseAsDxc(words);
    cli::Arguments arguments(words.begin(), words.end());
    arguments.emplace_back("shader.frag");
    cli::Invocation invocation =
        command == Command::Glslc ? cli::parseGlslcCommand(arguments) : cli::parseValidatorCommand(arguments);
    if (invocation.jobs.size() != 1 || invocation.jobs[0].inputs.size() != 1)
        throw cli::UsageError{"expected the options of one compile, and no inputs"};
    const cli::Input& input = invocation.jobs[0].inputs[0];
    return {command,
            std::move(invocation.options),
            input.stage,
            input.language,
            std::move(invocation.includeDirectories),
            input.hlslEntryPoint};
}

// Without a command's name before them, the flags are those of the first command that takes them all.
ParsedFlags parseWords(Words words, Language language) {
    std::vector<Command> commands{Command::Glslc, Command::Validator};
    commands.insert(language == Language::Hlsl ? commands.begin() : commands.end(), Command::Dxc);
    const std::optional<Command> named = words.empty() ? std::nullopt : commandNamed(words[0]);
    if (named) {
        commands = {*named};
        words.erase(words.begin());
    }
    std::string firstProblem;
    for (const Command command : commands) {
        try {
            ParsedFlags flags = parseAs(command, words);
            // glslangValidator's -D takes no value.
            for (const MacroDefinition& macro : flags.options.macros)
                if (macro.name.starts_with('-'))
                    throw cli::UsageError{"'" + macro.name + "' is not the name of a macro"};
            flags.namesTarget =
                named || command == Command::Validator || std::ranges::any_of(words, [](auto& word) {
                    return word.find("-target-env") != std::string::npos;
                });
            return flags;
        } catch (const cli::UsageError& error) {
            firstProblem = firstProblem.empty() ? error.message : firstProblem;
        }
    }
    throw cli::UsageError{firstProblem};
}

Words linesOf(std::string_view text) {
    Words lines;
    for (size_t begin = 0; (begin = text.find_first_not_of(" \t\n", begin)) != text.npos;) {
        const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
        if (line[0] != '#')
            lines.emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
        begin += line.size();
    }
    return lines;
}

// Files that the flags name, such as one of limits, are relative to them.
class [[nodiscard]] InFolder {
public:
    explicit InFolder(const fs::path& folder) : previous_(fs::current_path(failure_)) {
        fs::current_path(folder, failure_);
    }
    InFolder(const InFolder&) = delete;
    InFolder& operator=(const InFolder&) = delete;
    ~InFolder() { fs::current_path(previous_, failure_); }

private:
    std::error_code failure_;
    fs::path previous_;
};

// A line is one argument, as for clangd, unless splitting it at its spaces leaves nothing but options.
ParsedFlags readFlags(const std::string& folder, Language language) {
    const std::string text = decodeText(readFile(folder + '/' + std::string(FlagsFile)).value_or(""));
    const InFolder inside(files::toPath(folder));
    ParsedFlags flags;
    try {
        flags = parseWords(cli::splitWords(text).value_or(linesOf(text)), language);
    } catch (const cli::UsageError& error) {
        try {
            flags = parseWords(linesOf(text), language);
        } catch (const cli::UsageError&) {
            throw error;
        }
    }
    for (std::string& directory : flags.includeDirectories)
        directory = files::nameOf(files::toPath(folder) / files::toPath(directory));
    return flags;
}

// They are the editor's, so they do not become errors of a build that has -Werror but not -Wall.
void addLikelyMistakes(Options& options) {
    if (std::exchange(options.warnsOfLikelyMistakes, true))
        return;
    for (const char* id :
         {"uninitialized", "unset-output", "missing-return", "unused-variable", "unreachable-code"})
        options.warningGrades.insert(options.warningGrades.begin(), {id, false});
}

Setup setupFrom(ParsedFlags flags, const SourceFile& file, Language language) {
    Setup setup{std::move(flags.options), language};
    Options& options = setup.options;
    addLikelyMistakes(options);
    const std::optional<Stage> named = stageByName(file.name);
    const bool isHeader = roleOf(file) == Role::Header;
    setup.stage = named.value_or(flags.stage.value_or(Stage::Fragment));
    setup.hasStage = named || (flags.stage && !isHeader);
    setup.includeDirectories = std::move(flags.includeDirectories);
    if (flags.command == Command::Glslc)
        setup.search = FileIncluder::Search::IncludingFile;
    if (!flags.namesTarget)
        options.target.vulkanMinor = DefaultVulkanMinor;
    if (language == Language::Glsl && options.sourceEntryPoint.empty())
        options.entryPoint = "main";
    if (language == Language::Hlsl && !flags.hlslEntryPoint.empty())
        options.entryPoint = flags.hlslEntryPoint;
    if (language == Language::Glsl && isHeader && !options.glsl.forcesVersion) {
        options.glsl.defaultVersion = 460;
        options.glsl.defaultProfile.clear();
        options.glsl.includesNeedNoExtension = true;
        options.relaxedErrors = true; // It takes an extension that is used to be enabled.
    }
    return setup;
}

} // namespace

Role roleOf(const SourceFile& file) {
    if (stageByName(file.name))
        return Role::Shader;
    if (hasHeaderExtension(file.name))
        return Role::Header;
    if (hasVersion(file) || mentions(file, "shader_stage"))
        return Role::Shader;
    const bool hasEntryPoint = mentions(file, "SV_") || mentions(file, "numthreads") ||
                               mentions(file, "[shader") || mentions(file, " main(");
    return hasEntryPoint && languageOf(file) != Language::Glsl ? Role::LikelyShader : Role::Header;
}

const std::vector<std::string_view>& shaderExtensions() {
    static const std::vector<std::string_view> extensions = [] {
        std::vector<std::string_view> all{"glsl", "vs", "fs", "vsh", "fsh"};
        all.insert(all.end(), std::begin(HlslExtensions), std::end(HlslExtensions));
        std::ranges::remove_copy_if(HeaderExtensions, std::back_inserter(all), [](std::string_view one) {
            return std::ranges::count(HlslExtensions, one) != 0;
        });
        for (auto stage = static_cast<int>(Stage::Vertex); stage <= static_cast<int>(Stage::Mesh); ++stage)
            all.push_back(stageExtension(static_cast<Stage>(stage)));
        return all;
    }();
    return extensions;
}

bool hasShaderExtension(std::string_view name) {
    return std::ranges::count(shaderExtensions(), cli::extensionOf(name)) != 0;
}

std::string findFlagsFolder(const std::string& name) {
    std::error_code failure;
    for (fs::path folder = files::toPath(name); folder.is_absolute() && folder.has_relative_path();) {
        folder = folder.parent_path();
        if (fs::is_regular_file(folder / FlagsFile, failure))
            return files::nameOf(folder);
    }
    return {};
}

std::vector<Setup> setupsFor(const SourceFile& file) {
    const std::optional<Language> known = languageOf(file);
    const Language assumed = known.value_or(Language::Glsl);
    const std::string folder = findFlagsFolder(file.name);
    std::string problem;
    ParsedFlags flags = parseWords({}, assumed);
    try {
        if (!folder.empty())
            flags = readFlags(folder, assumed);
    } catch (const cli::UsageError& error) {
        problem = folder + '/' + std::string(FlagsFile) + ": " + error.message;
    }
    const Language language = known.value_or(flags.language.value_or(Language::Glsl));
    // GLSL among HLSL shares only its macros and directories.
    if (language == Language::Glsl && flags.command == Command::Dxc) {
        ParsedFlags own = parseWords({}, language);
        own.options.macros = std::move(flags.options.macros);
        own.includeDirectories = std::move(flags.includeDirectories);
        flags = std::move(own);
    }

    std::vector<Setup> setups{setupFrom(flags, file, language)};
    setups[0].problem = problem;
    if (language == Language::Glsl && !flags.namesTarget) {
        Setup plain = setups[0];
        plain.options.target = {Client::None};
        plain.options.limits.clear();
        setups.push_back(std::move(plain));
    }
    return setups;
}

} // namespace shale::lsp
