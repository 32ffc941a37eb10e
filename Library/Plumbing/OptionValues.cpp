// Macros, versions, profiles and shifts.
#include "Library/Plumbing/OptionValues.h"

#include <charconv>

namespace shale::cli {

MacroDefinition parseMacro(std::string_view text, std::string_view defaultValue) {
    const size_t equals = text.find('=');
    return {std::string(text.substr(0, equals)),
            std::string(equals == text.npos ? defaultValue : text.substr(equals + 1))};
}

std::optional<unsigned> minorVersion(std::string_view name, std::string_view prefix, unsigned newest) {
    if (!name.starts_with(prefix) || name.size() != prefix.size() + 1)
        return std::nullopt;
    const auto minor = static_cast<unsigned>(name.back() - '0');
    return minor <= newest ? std::optional(minor) : std::nullopt;
}

uint32_t leadingNumber(std::string_view text) {
    uint32_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::optional<GlslVersion> parseGlslVersion(std::string_view text) {
    constexpr uint32_t Numbers[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                    330, 400, 410, 420, 430, 440, 450, 460};
    constexpr std::string_view Profiles[] = {"", "es", "core", "compatibility"};
    constexpr size_t Digits = 3;
    const uint32_t number = leadingNumber(text);
    if (std::ranges::count(Numbers, number) == 0 || std::ranges::count(Profiles, text.substr(Digits)) == 0)
        return std::nullopt;
    return GlslVersion{static_cast<int>(number), text.substr(Digits)};
}

Stage readProfile(const ArgumentReader& reader, HlslOptions& hlsl) {
    constexpr std::pair<std::string_view, Stage> Profiles[] = {
        {"vs", Stage::Vertex},   {"hs", Stage::TessControl}, {"ds", Stage::TessEvaluation},
        {"gs", Stage::Geometry}, {"ps", Stage::Fragment},    {"cs", Stage::Compute},
        {"as", Stage::Task},     {"ms", Stage::Mesh},        {"lib", Stage::RayGeneration}};
    const std::string_view profile = reader.value == "lib_6_x" ? "lib_6_9" : reader.value;
    const std::string_view kind = profile.substr(0, profile.find('_'));
    const std::string_view model = profile.substr(kind.size());
    const auto found = std::ranges::find(Profiles, kind, [](const auto& entry) { return entry.first; });
    const bool hasTwoDigits = model.size() == 5 && model.starts_with("_6_1");
    if (found == std::end(Profiles) || (model.size() != 4 && !hasTwoDigits) || model[2] != '_' ||
        model[1] < '1' || model[1] > '6' || !isNumber(model.substr(3)))
        reader.fail("expected a profile such as ps_6_0 or lib_6_3");
    hlsl.isLibrary = kind == "lib";
    hlsl.shaderModel = (model[1] - '0') * 10 + static_cast<int>(leadingNumber(model.substr(3)));
    return found->second;
}

void readHlslVersion(const ArgumentReader& reader, HlslOptions& hlsl) {
    constexpr int Years[] = {2016, 2017, 2018, 2021, HlslOptions::Version202x};
    hlsl.languageVersion = Years[reader.choose({"2016", "2017", "2018", "2021", "202x"})];
}

void readRegisterShift(ArgumentReader& reader, Mapping& mapping) {
    const char registerClass = reader.flag[std::string_view("-fvk-").size()];
    const uint32_t amount = reader.takeNumber();
    const std::string_view space = reader.take();
    mapping.registerShifts.push_back(
        {registerClass, amount, space == "all" ? std::nullopt : std::optional(reader.number(space))});
}

} // namespace shale::cli
