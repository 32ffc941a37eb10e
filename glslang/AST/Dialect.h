// HLSL has one parser and two dialects. Both accept all the syntax; they differ where glslang and
// `dxc -spirv` give one program two meanings or two interfaces. Each such difference is one field here, and
// code asks for the field, never for the compiler. There are two presets and no third mixture.
#pragma once

namespace shale::core {

// A field's default is glslang's answer.
struct Dialect {
    // ---- The preprocessor
    bool definesDxcMacros = false; // Shaders test them to tell the compilers apart.
    bool expandsBeforePasting = true;

    // ---- The language
    bool checksAttributeArguments = false; // Otherwise those that are not needed may be wrong or too many.

    // ---- Values
    bool literalsAdapt = false;     // An unsuffixed number takes the type of what it meets.
    bool masksShiftCounts = false;  // To the width of the shifted type, as Direct3D does.
    bool deducesStoredType = false; // A byte buffer's Store(offset, 1.0) stores a float, not a uint.
    bool usesDxcTables = false;     // The table rows under the condition `dxc`.

    // ---- The interface

    static constexpr Dialect glslang() { return {}; }
    static constexpr Dialect dxc() {
        Dialect dialect;
        dialect.definesDxcMacros = true;
        dialect.expandsBeforePasting = false;
        dialect.checksAttributeArguments = true;
        dialect.literalsAdapt = true;
        dialect.masksShiftCounts = true;
        dialect.deducesStoredType = true;
        dialect.usesDxcTables = true;
        return dialect;
    }
};

} // namespace shale::core
