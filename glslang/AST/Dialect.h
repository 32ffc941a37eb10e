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
    bool expandsMatrixPacking = false; // The order in '#pragma pack_matrix' may be a macro.

    // ---- The language
    bool checksAttributeArguments = false; // Otherwise those that are not needed may be wrong or too many.
    int languageVersion = 0;      // Without '-HV'. 0 is glslang's mixture of the versions before 2021.
    bool refusesMistakes = false; // Such as a string without a value, which glslang passes over.
    bool declaresBeforeInitializer = false; // 'float x = x = 1' assigns the new x, not an outer one.
    bool blamesRecursiveFunction = false;   // Recursion is reported at the function, not at the call.
    bool methodsIgnoreConst = false;        // A member function may write a const object or argument.
    bool hasFlatConversions = false; // Between aggregates of as many scalars; in HLSL 2021, not structs.
    bool toleratesOverruns =
        false; // An array of size 0, and a constant row past the end of an array of arrays.
    bool toleratesUnassignedResources = false; // Using one is undefined, like any unset variable.

    // ---- Values
    bool literalsAdapt = false;         // An unsuffixed number takes the type of what it meets.
    bool masksShiftCounts = false;      // To the width of the shifted type, as Direct3D does.
    bool clampsToUnsigned = false;      // A negative float constant becomes 0, as it does in Direct3D.
    bool deducesStoredType = false;     // A byte buffer's Store(offset, 1.0) stores a float, not a uint.
    bool hasDistinctMinTypes = false;   // 'min16float' is a type in casts and overloads, not only a hint.
    bool combinesArgumentTypes = false; // An intrinsic's arguments meet as an operator's do.
    bool narrowsAtomicScopes = false;   // To the workgroup, on groupshared memory.
    bool samplesInQuads = false;       // A compute shader's Sample and quad reads ask for a derivative group.
    bool choosesInterlock = false;     // Per sample or per shading rate, as the pixel shader runs.
    bool gathersAcrossOffsets = false; // The Nth of four run-time offsets gives its Nth texel.
    bool usesDxcTables = false;        // The table rows under the condition `dxc`.

    // ---- The interface
    bool usesVulkanLayout = false;       // Relaxed std140 and std430 by default, in structs and $Globals too.
    bool aliasesKeepPacking = false;     // A typedef of a matrix keeps the '#pragma pack_matrix' above it.
    bool ordersRawMatrices = true;       // -Zpr also holds for matrices in byte-address buffers.
    bool constGlobalsAreUniform = false; // Also with an initializer, unless they are 'static'.
    bool impliesNarrowFormats = false;   // A 16-bit format for half texels, and none for three components.
    bool numbersAllResources = false;   // Used or not, in order of declaration, with counters and heaps last.
    bool followsRegisterLetter = false; // A shift goes by the letter in 'register', not by the type.
    bool takesFirstRegister = false;    // Of several, whatever their profiles; otherwise the last.
    bool joinsCombinedSamplers = false; // vk::combinedImageSampler makes one variable of the two.
    bool usesDxcNames = false;       // in.var.SEMANTIC, type.ConstantBuffer.T, counter.var.NAME and the like.
    bool keepsVaryingArrays = false; // An array is one input or output, not one for each element.
    bool outerSemanticWins = false;  // A struct's semantic overrides those of its members.
    bool uniformParametersVary = false;  // 'uniform' on an entry point's parameter means nothing.
    bool sortsPatchLocations = false;    // A hull shader's outputs and a domain shader's inputs, by semantic.
    bool packsDistancesTightly = false;  // Clip and cull distances may straddle a multiple of four.
    bool marksVertexOutputsFlat = false; // Those of integer types.
    bool readsAllFlatInputsPerVertex = false; // Once GetAttributeAtVertex reads one of them.
    bool derivesThirdBarycentric = false;     // As one less the other two.
    bool keepsGroupSharedInBuffer = false;    // 'groupshared' means nothing inside a cbuffer.
    bool trimsAskedCapabilities = false; // A common one goes if nothing needs it, though the source names it.
    bool reservesBeforeAppending = false; // Append takes its slot before its argument is evaluated.
    bool assignsRightFirst = false; // An assignment evaluates its value before the indices of its target.
    bool sharesConstantIds = false; // Several specialization constants may have one id.

    bool checksInterface = false; // Missing and repeated semantics and misplaced attributes are errors.

    static constexpr Dialect glslang() { return {}; }
    static constexpr Dialect dxc() {
        Dialect dialect;
        dialect.definesDxcMacros = true;
        dialect.expandsBeforePasting = false;
        dialect.expandsMatrixPacking = true;
        dialect.checksAttributeArguments = true;
        dialect.languageVersion = 2021;
        dialect.refusesMistakes = true;
        dialect.declaresBeforeInitializer = true;
        dialect.blamesRecursiveFunction = true;
        dialect.methodsIgnoreConst = true;
        dialect.hasFlatConversions = true;
        dialect.toleratesOverruns = true;
        dialect.toleratesUnassignedResources = true;
        dialect.literalsAdapt = true;
        dialect.masksShiftCounts = true;
        dialect.clampsToUnsigned = true;
        dialect.deducesStoredType = true;
        dialect.hasDistinctMinTypes = true;
        dialect.combinesArgumentTypes = true;
        dialect.narrowsAtomicScopes = true;
        dialect.samplesInQuads = true;
        dialect.choosesInterlock = true;
        dialect.gathersAcrossOffsets = true;
        dialect.usesDxcTables = true;
        dialect.usesVulkanLayout = true;
        dialect.aliasesKeepPacking = true;
        dialect.ordersRawMatrices = false;
        dialect.constGlobalsAreUniform = true;
        dialect.impliesNarrowFormats = true;
        dialect.numbersAllResources = true;
        dialect.followsRegisterLetter = true;
        dialect.takesFirstRegister = true;
        dialect.joinsCombinedSamplers = true;
        dialect.usesDxcNames = true;
        dialect.keepsVaryingArrays = true;
        dialect.outerSemanticWins = true;
        dialect.uniformParametersVary = true;
        dialect.sortsPatchLocations = true;
        dialect.packsDistancesTightly = true;
        dialect.marksVertexOutputsFlat = true;
        dialect.readsAllFlatInputsPerVertex = true;
        dialect.derivesThirdBarycentric = true;
        dialect.keepsGroupSharedInBuffer = true;
        dialect.trimsAskedCapabilities = true;
        dialect.reservesBeforeAppending = true;
        dialect.assignsRightFirst = true;
        dialect.sharesConstantIds = true;

        dialect.checksInterface = true;
        return dialect;
    }
};

} // namespace shale::core
