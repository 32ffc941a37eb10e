// The table of DXC's options.
#include "Library/Dxc/DxcLine.h"
#include "Library/Plumbing/OptionValues.h"
#include "glslang/Support/WarningPragmas.h"

namespace shale::cli {
namespace {

using enum OptionValue;
using C = DxcLine&;
using Action = DxcArguments::Action;

void disableWarnings(C c) {
    c.options.suppressesWarnings |= c.value == "everything";
    for (std::string& id : core::warningIdsOf(c.value))
        c.options.disabledWarnings.push_back(std::move(id));
}

void enableWarnings(C c) {
    c.options.warnsOfLikelyMistakes |= c.value == "all" || c.value == "everything";
    for (const std::string& id : core::warningIdsOf(c.value))
        std::erase(c.options.disabledWarnings, id);
}

template <bool IsError>
void gradeWarnings(C c) {
    if (IsError)
        enableWarnings(c);
    for (std::string& id : core::warningIdsOf(c.value))
        c.options.warningGrades.push_back({std::move(id), IsError});
}

void setTarget(C c) {
    Target& target = c.options.target = Target();
    if (const std::optional<unsigned> vulkan = minorVersion(c.value, "vulkan1.", 4))
        target.vulkanMinor = *vulkan;
    else if (c.value == "vulkan1.1spirv1.4")
        target = {.vulkanMinor = 1, .spirvMinor = 4};
    else if (c.value == "universal1.5")
        target = {.vulkanMinor = 2, .isUniversal = true};
    else
        c.fail("expected vulkan1.0 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5");
}

void addDebugCategory(C c) {
    c.choose({"file", "tool", "source", "line", "vulkan", "vulkan-with-source", "rich", "rich-with-source"});
    DebugInfo level = DebugInfo::Lines;
    if (c.value.ends_with("-with-source"))
        level = DebugInfo::NonSemanticWithSource;
    else if (c.value == "vulkan" || c.value == "rich")
        level = DebugInfo::NonSemantic;
    c.chosenDebugInfo = std::max(c.chosenDebugInfo.value_or(level), level);
    c.choseSourceText |= c.value.ends_with("source") || c.value == "line";
}

void setPlaceStyle(C c) {
    constexpr PlaceStyle Styles[] = {PlaceStyle::Clang, PlaceStyle::Msvc, PlaceStyle::Msvc, PlaceStyle::Vi};
    c.placeStyle = Styles[c.choose({"clang", "msvc", "msvc-fallback", "vi"})];
}

void setPasses(C c) {
    c.options.optimization = Optimization::Default;
    for (std::string_view rest = c.value; !rest.empty();) {
        const std::string_view flag = rest.substr(0, rest.find(','));
        c.options.spirvToolsPasses.emplace_back(flag);
        rest.remove_prefix(std::min(flag.size() + 1, rest.size()));
    }
}

// REGISTER SPACE BINDING SET.
void bindRegister(C c) {
    const std::string_view name = c.take();
    if (name.size() < 2 || std::string_view("bstu").find(name[0]) == name.npos)
        c.fail("expected a register such as t3");
    Mapping::RegisterBinding entry{name[0] + std::to_string(c.number(name.substr(1)))};
    entry.space = c.takeNumber();
    entry.binding = c.takeNumber();
    entry.set = c.takeNumber();
    c.options.mapping.registerBindings.push_back(std::move(entry));
    c.options.mapping.requiresRegisterBindings = true;
}

void bindGlobals(C c) {
    c.options.globalBlockBinding = c.takeNumber();
    c.options.globalBlockSet = c.takeNumber();
}

template <std::optional<HlslOptions::HeapBinding> HlslOptions::* Heap>
void bindHeap(C c) {
    const uint32_t binding = c.takeNumber();
    c.options.hlsl.*Heap = HlslOptions::HeapBinding{c.takeNumber(), binding};
}

template <bool HlslOptions::* Flag>
void enable(C c) {
    c.options.hlsl.*Flag = true;
}

void ignore(C) {}

void refuseDxilWork(C c) {
    c.fail("this works on DXIL, which Shale does not write");
}

void refuseUnsupported(C c) {
    c.fail("Shale does not support this option");
}

constexpr Option<DxcLine> Sources[] = {
    {"-spirv", None, "", "generate SPIR-V, which is all that Shale writes",
     [](C c) { c.targetsSpirv = true; }},
    {"-T", Required, "PROFILE", "the stage and shader model, as in ps_6_0 or lib_6_3",
     [](C c) { c.stage = readProfile(c, c.options.hlsl); }},
    {"-E", Required, "NAME", "the entry point; main by default", [](C c) { c.options.entryPoint = c.value; }},
    {"-D", Required, "NAME[=VALUE]", "define a macro; without a value it is 1",
     [](C c) { c.options.macros.push_back(parseMacro(c.value, "1")); }},
    {"-I", Required, "DIR", "search DIR for includes",
     [](C c) { c.includeDirectories.emplace_back(c.value); }},
    {"-HV", Required, "YEAR", "the language version: 2016, 2017, 2018, 2021 (the default) or 202x",
     [](C c) { readHlslVersion(c, c.options.hlsl); }},
    {"-enable-16bit-types", None, "", "half and the min16 types have 16 bits",
     enable<&HlslOptions::enables16BitTypes>},
    {"-Zpr", None, "", "matrices are row-major by default", enable<&HlslOptions::packsRowMajor>},
    {"-Zpc", None, "", "matrices are column-major by default",
     [](C c) { c.options.hlsl.packsRowMajor = false; }},
    {"-flegacy-macro-expansion", None, "", "expand the operands of ## before pasting them, as FXC does",
     enable<&HlslOptions::expandsBeforePasting>},
    {"-ignore-line-directives", None, "", "name places as if there were no #line",
     enable<&HlslOptions::ignoresLineDirectives>},
    {"-encoding", Required, "utf8", "text is UTF-8; sources with a byte order mark may also be UTF-16",
     [](C c) { c.choose({"utf8"}); }},
};

constexpr Option<DxcLine> Outputs[] = {
    {"-Fo", Required, "FILE", "write the module; with no output file, its disassembly is printed",
     [](C c) { c.objectFile = c.path(); }},
    {"-Fh", Required, "FILE", "write it as an array of bytes in a C header",
     [](C c) { c.headerFile = c.path(); }},
    {"-Vn", Required, "NAME", "the name of that array; g_ENTRY by default",
     [](C c) { c.variableName = c.value; }},
    {"-Fc", Required, "FILE", "write its disassembly", [](C c) { c.assemblyFile = c.path(); }},
    {"-Cc", None, "", "colour the disassembly", [](C c) { c.coloursAssembly = true; }},
    {"-No", None, "", "add byte offsets to the disassembly", [](C c) { c.showsOffsets = true; }},
    {"-Fe", Required, "FILE", "write the warnings and errors", [](C c) { c.errorFile = c.path(); }},
    {"-fdiagnostics-format", Required, "FORMAT",
     "name their places as clang (the default), msvc or vi does; msvc-fallback means msvc", setPlaceStyle},
    {"-P", None, "", "only preprocess, to the input's name with the extension .i",
     [](C c) { c.action = Action::Preprocess; }},
    {"-Fi", Required, "FILE", "where -P writes", [](C c) { c.preprocessedFile = c.path(); }},
    {"-M", None, "", "only print the dependencies", [](C c) { c.action = Action::ListDependencies; }},
    {"-MD", None, "", "also write the dependencies, to the input's name with the extension .d",
     [](C c) { c.writesDepfile = true; }},
    {"-MF", Required, "FILE", "also write the dependencies, to FILE",
     [](C c) {
         c.depfile = c.path();
         c.writesDepfile = true;
     }},
    {"-H -Vi", None, "", "name each included file on the standard error",
     [](C c) { c.listsIncludes = true; }},
    {"-help -h -?", None, "", "print this text", [](C c) { c.action = Action::Help; }},
    {"-version", None, "", "print the version", [](C c) { c.action = Action::Version; }},
};

constexpr Option<DxcLine> Code[] = {
    {"-fspv-target-env", Required, "TARGET",
     "vulkan1.0 (the default) to vulkan1.4, vulkan1.1spirv1.4 or universal1.5", setTarget},
    {"-fspv-extension", Required, "NAME", "allow only the extensions so named; KHR names all of Khronos's",
     [](C c) { c.options.allowedExtensions.emplace_back(c.value); }},
    {"-fspv-entrypoint-name", Required, "NAME", "the entry point's name in the module",
     [](C c) { c.moduleEntryPoint = c.value; }},
    {"-O3 -O2 -O1 -O", None, "", "optimize; the default",
     [](C c) { c.options.optimization = Optimization::Performance; }},
    {"-O0 -Od", None, "", "only legalize", [](C c) { c.options.optimization = Optimization::Default; }},
    {"-Oconfig", Required, "FLAG,...", "legalize, and then run these passes of spirv-opt", setPasses},
    {"-fcgl", None, "", "do not even legalize, which may leave the module illegal",
     [](C c) { c.options.optimization = Optimization::Off; }},
    {"-fspv-preserve-bindings", None, "", "keep resources that nothing uses",
     [](C c) { c.options.preservesBindings = true; }},
    {"-fspv-preserve-interface", None, "", "keep inputs that nothing uses",
     [](C c) { c.options.preservesInterface = true; }},
    {"-fspv-max-id", Required, "N", "the greatest bound on ids",
     [](C c) { c.options.maxIdBound = c.number(c.value); }},
    {"-Zi", None, "", "add source text and line numbers", [](C c) { c.asksForDebugInfo = true; }},
    {"-fspv-debug", Required, "KIND",
     "file or tool for lines alone; source or line for the text too; vulkan or vulkan-with-source for "
     "non-semantic debug information",
     addDebugCategory},
    {"-fspv-reflect", None, "", "record semantics, counters and the types of resources",
     [](C c) { c.options.hlsl.emitsReflectionDecorations = c.options.hlsl.emitsUserTypes = true; }},
    {"-Gis", None, "", "keep floating-point operations as they are written",
     enable<&HlslOptions::isIeeeStrict>},
    {"-ffinite-math-only", None, "", "min, max and clamp may assume that there is no NaN",
     enable<&HlslOptions::assumesFiniteMath>},
    {"-fno-finite-math-only", None, "", "they may not; the default",
     [](C c) { c.options.hlsl.assumesFiniteMath = false; }},
    {"-denorm", Required, "MODE", "any (the default), preserve or ftz, for 32-bit denormals",
     [](C c) {
         c.options.hlsl.denormals = static_cast<HlslOptions::Denormals>(c.choose({"any", "preserve", "ftz"}));
     }},
    {"-fspv-enable-maximal-reconvergence", None, "", "ask for maximal reconvergence",
     enable<&HlslOptions::reconvergesMaximally>},
    {"-fspv-use-vulkan-memory-model", None, "", "use the Vulkan memory model",
     enable<&HlslOptions::usesVulkanMemoryModel>},
    {"-fspv-use-unknown-image-format", None, "",
     "storage images have the format Unknown unless they name one",
     [](C c) { c.options.omitsStorageFormats = true; }},
};

constexpr Option<DxcLine> Interface[] = {
    {"-fvk-use-dx-layout", None, "", "lay out buffers as DirectX does",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::DirectX; }},
    {"-fvk-use-gl-layout", None, "", "by std140 and std430",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::OpenGL; }},
    {"-fvk-use-scalar-layout", None, "", "by scalar alignment",
     [](C c) { c.options.hlsl.layout = HlslOptions::Layout::Scalar; }},
    {"-fspv-use-legacy-buffer-matrix-order", None, "", "matrices in byte-address buffers are row-major",
     enable<&HlslOptions::usesLegacyBufferMatrixOrder>},
    {"-fvk-b-shift -fvk-s-shift -fvk-t-shift -fvk-u-shift", None, "N SPACE",
     "add N to the registers of a class, in SPACE or in all",
     [](C c) { readRegisterShift(c, c.options.mapping); }},
    {"-fvk-auto-shift-bindings", None, "", "shift resources that have no register too",
     [](C c) { c.options.mapping.shiftsUnnumberedResources = true; }},
    {"-fvk-bind-register -vkbr", None, "REGISTER SPACE BINDING SET",
     "move one register; then every resource needs this", bindRegister},
    {"-fvk-bind-globals", None, "BINDING SET", "place $Globals", bindGlobals},
    {"-fvk-bind-resource-heap", None, "BINDING SET", "place ResourceDescriptorHeap",
     bindHeap<&HlslOptions::resourceHeap>},
    {"-fvk-bind-sampler-heap", None, "BINDING SET", "place SamplerDescriptorHeap",
     bindHeap<&HlslOptions::samplerHeap>},
    {"-fvk-bind-counter-heap", None, "BINDING SET", "place the counters of the resource heap",
     bindHeap<&HlslOptions::counterHeap>},
    {"-auto-binding-space", Required, "N", "the set of resources that name no space",
     [](C c) { c.options.mapping.defaultSets.push_back({c.number(c.value)}); }},
    {"-fspv-flatten-resource-arrays", None, "", "give each element of a resource array a binding",
     enable<&HlslOptions::flattensUniformArrays>},
    {"-fvk-stage-io-order", Required, "ORDER",
     "number locations by declaration (decl) or by semantic (alpha)",
     [](C c) { c.options.hlsl.ordersLocationsBySemantic = c.choose({"decl", "alpha"}) == 1; }},
    {"-pack-optimized", None, "", "let inputs and outputs share locations",
     enable<&HlslOptions::packsSignatures>},
    {"-pack-prefix-stable", None, "", "do not; the default",
     [](C c) { c.options.hlsl.packsSignatures = false; }},
    {"-fvk-invert-y", None, "", "negate the y of the position that is written",
     [](C c) { c.options.invertsY = true; }},
    {"-fvk-use-dx-position-w", None, "", "a pixel shader's SV_Position.w is w and not 1/w",
     enable<&HlslOptions::usesDxPositionW>},
    {"-fvk-support-nonzero-base-vertex", None, "", "SV_VertexID leaves out the draw's first vertex",
     enable<&HlslOptions::subtractsBaseVertex>},
    {"-fvk-support-nonzero-base-instance", None, "", "SV_InstanceID leaves out the draw's first instance",
     enable<&HlslOptions::subtractsBaseInstance>},
};

constexpr Option<DxcLine> Warnings[] = {
    {"-WX -Werror", None, "", "treat warnings as errors", [](C c) { c.options.warningsAreErrors = true; }},
    {"-no-warnings", None, "", "print no warnings", [](C c) { c.options.suppressesWarnings = true; }},
    {"-Wno-", Joined, "NAME", "turn off warnings, by DXC's name or Shale's", disableWarnings},
    {"-W", Joined, "NAME", "turn them on again; -Wall adds those of likely mistakes", enableWarnings},
    {"-Werror=", Joined, "NAME", "treat them as errors", gradeWarnings<true>},
    {"-Wno-error=", Joined, "NAME", "do not, even under -WX", gradeWarnings<false>},
};

constexpr Option<DxcLine> Inert[] = {
    {"-Vd", None, "", "Shale validates only when --spirv-val asks it to", ignore},
    {"-nologo -Qunused-arguments -fdiagnostics-show-option -fno-diagnostics-show-option -fcolor-diagnostics "
     "-fno-color-diagnostics -Ni -Lx",
     None, "", "these shape DXC's own messages and listings", ignore},
    {"-fspv-reduce-load-size -fspv-fix-func-call-arguments -fspv-use-emulated-heap", None, "",
     "these steer DXC's own passes, or name its default", ignore},
    {"-all-resources-bound -res-may-alias -Ges -Gfa -Gfp -Zs -Zss -Zsb -Qembed_debug -Qstrip_debug "
     "-Qstrip_priv "
     "-Qstrip_reflect -Qstrip_rootsignature -Qsource_in_debug_module -Qkeep_reflect_in_dxil "
     "-export-shaders-only "
     "-enable-payload-qualifiers -disable-payload-qualifiers -enable-lifetime-markers "
     "-disable-lifetime-markers "
     "-force-zero-store-lifetimes -fnew-inlining-behavior "
     "-flegacy-resource-reservation -no-legacy-cbuf-layout -not_use_legacy_cbuf_load -fdisable-loc-tracking",
     None, "", "these concern only DXIL", ignore},
    {"-default-linkage -exports -force-rootsig-ver -rootsig-define -validator-version -select-validator "
     "-precise-output -opt-enable -opt-disable",
     Required, "VALUE", "so do these", ignore},
};

constexpr Option<DxcLine> Refused[] = {
    {"-Fd -Fre -Frs -Fsh -dumpbin -link -recompile -extractrootsignature -setrootsignature "
     "-verifyrootsignature "
     "-getprivate -setprivate -Odump",
     Joined, "", "these read or write parts of DXIL", refuseDxilWork},
    {"-Gec -fspv-print-all -fspv-use-descriptor-heap -ftime-report -ftime-trace", Joined, "",
     "these are not supported", refuseUnsupported},
};

constexpr OptionGroup<DxcLine> Groups[] = {
    {"Input", Sources},     {"Output", Outputs},
    {"Code", Code},         {"Layouts, bindings and locations", Interface},
    {"Warnings", Warnings}, {"Accepted, since they cannot matter", Inert},
    {"Refused", Refused},
};

} // namespace

OptionTable<DxcLine> dxcOptions() {
    return {Groups, OptionSyntax::Dxc};
}

} // namespace shale::cli
