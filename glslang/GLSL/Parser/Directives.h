// GLSL's side of the preprocessor: '#version', '#extension', '#pragma' and the predefined macros.
#pragma once

#include "glslang/GLSL/Unit.h"
#include "glslang/Preprocessor/Preprocessor.h"

namespace shale::core::glsl {

class Directives final : public PreprocessorClient {
public:
    enum class Purpose : uint8_t { Compile, Preprocess };

    // Settles the unit's version and profile.
    Directives(Unit& unit, const SourceInput& input, Purpose purpose);

    Preprocessor makePreprocessor(const SourceInput& input);

private:
    void onVersion(SourceLoc loc, int version, Name* profile, bool isFirst) override;
    void onExtension(SourceLoc loc, Name* extension, Name* behaviour) override;
    void onPragma(SourceLoc loc, std::span<const Token> tokens) override;
    bool allows(PreprocessorFeature feature) override;
    std::optional<int> predefinedValue(Name* name) override;

    void settleVersion(int version, Text profile);
    void raiseVersion(int desktop, int es, Text reason);
    void raiseVersionForStageAndTarget();
    void reportVersionProblems(SourceLoc loc);
    void setExtension(Switch extension, bool isOn, bool warns);
    void onSwitchPragma(SourceLoc loc, std::span<const Token> tokens);

    Unit& unit_;
    Purpose purpose_;
    bool hasSeenVersion_ = false;
    // Found before preprocessing starts, and reported once the directive has a location.
    std::vector<std::string> versionProblems_;
};

} // namespace shale::core::glsl
