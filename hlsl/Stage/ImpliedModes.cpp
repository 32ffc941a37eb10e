// Shader Model 6.6 arranges a workgroup in quads by its shape. Vulkan does so only when a mode asks for it.
#include "hlsl/Stage/ImpliedModes.h"

#include "hlsl/Check/Attributes.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Stage/ExecutionModes.h"

namespace shale::core::hlsl {

namespace {

// Absent if the workgroup cannot be divided into quads.
spv::ExecutionMode derivativeGroupOf(Checker& checker, const EntryPoint& entry) {
    const ExecutionMode* size = entry.findMode(spv::ExecutionMode::LocalSize);
    std::array<int64_t, 3> threads{1, 1, 1};
    for (size_t i = 0; size && i < size->operands.size(); ++i)
        if (const Constant* count = checker.sema.defaultValue(size->operands[i]))
            threads[i] = count->asInteger();
    if (threads[0] % 2 == 0 && threads[1] % 2 == 0)
        return spv::ExecutionMode::DerivativeGroupQuadsKHR;
    return threads[0] % 4 * (threads[1] % 4) * (threads[2] % 4) % 4 == 0
               ? spv::ExecutionMode::DerivativeGroupLinearKHR
               : spv::ExecutionMode::Absent;
}

void addDerivativeGroup(Checker& checker, EntryPoint& entry, FunctionInfo& function) {
    Flags<QuadUse, uint8_t> uses;
    for (const FunctionInfo* reached : reachedFrom(checker, std::array{&function}))
        uses.add(reached->quadUses);
    if (!uses.has(QuadUse::Derivative) && (uses.empty() || !checker.dialect().samplesInQuads))
        return;
    const spv::ExecutionMode group = derivativeGroupOf(checker, entry);
    if (group == spv::ExecutionMode::Absent)
        return;
    addMode(checker, entry, group, function.declaration.loc);
    constexpr std::string_view Vendors = "SPV_NV_compute_shader_derivatives";
    const bool isVendorsListed = std::ranges::count(checker.options.allowedExtensions, Vendors) != 0;
    noteRequirement(checker,
                    {checker.intern(isVendorsListed ? Vendors : "SPV_KHR_compute_shader_derivatives")});
}

} // namespace

void addImpliedModes(Checker& checker, EntryPoint& entry, FunctionInfo& function) {
    if (hasWorkgroups(entry.stage))
        addDerivativeGroup(checker, entry, function);
    const KnownAttribute* helpers =
        findAttribute(function.declaration.attributes, AttributeKind::HelperLanes);
    if (helpers && entry.stage == Stage::Fragment) {
        addMode(checker, entry, spv::ExecutionMode::MaximallyReconvergesKHR, helpers->loc);
        addMode(checker, entry, spv::ExecutionMode::RequireFullQuadsKHR, helpers->loc);
    }
}

spv::ExecutionMode interlockModeOf(const Checker& checker) {
    const auto hasInput = [&checker](auto matches) {
        return checker.dialect().choosesInterlock &&
               std::ranges::any_of(checker.module.globals, [&](const Variable* variable) {
                   return variable->storage() == Storage::Input && matches(variable->qualifiers);
               });
    };
    if (hasInput([](const Qualifiers& input) {
            return input.builtIn == spv::BuiltIn::SampleId || input.has(Qualifier::Sample);
        }))
        return spv::ExecutionMode::SampleInterlockOrderedEXT;
    if (hasInput([](const Qualifiers& input) { return input.builtIn == spv::BuiltIn::ShadingRateKHR; }))
        return spv::ExecutionMode::ShadingRateInterlockOrderedEXT;
    return spv::ExecutionMode::PixelInterlockOrderedEXT;
}

} // namespace shale::core::hlsl
