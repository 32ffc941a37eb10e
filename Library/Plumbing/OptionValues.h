// Readings of values that the options of several commands share.
#pragma once

#include "Library/Plumbing/OptionTable.h"

#include <shale/Options.h>

namespace shale::cli {

// "NAME", which gets the default value, or "NAME=VALUE".
MacroDefinition parseMacro(std::string_view text, std::string_view defaultValue);
// The digit after `prefix` in a name such as "vulkan1.2", if the name is that and the digit is in range.
std::optional<unsigned> minorVersion(std::string_view name, std::string_view prefix, unsigned newest);

// 0 if the text starts with no digit.
uint32_t leadingNumber(std::string_view text);

struct GlslVersion {
    int number = 0;
    std::string_view profile;
};
// As "450", "310es" or "450core". The profile need not be one that the version has.
std::optional<GlslVersion> parseGlslVersion(std::string_view text);

// DXC's -T, as "ps_6_6". A library's entry points name their own stages.
Stage readProfile(const ArgumentReader& reader, HlslOptions& hlsl);
// DXC's -HV.
void readHlslVersion(const ArgumentReader& reader, HlslOptions& hlsl);
// DXC's -fvk-b-shift and its siblings.
void readRegisterShift(ArgumentReader& reader, Mapping& mapping);

} // namespace shale::cli
