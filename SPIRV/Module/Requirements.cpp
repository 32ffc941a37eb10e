// Derives capabilities and extensions from the grammar's tables, and holds the rules that the grammar lacks.
#include "SPIRV/Module/Requirements.h"

#include "SPIRV/Module/Grammar.h"

#include <algorithm>

namespace shale::core::spirv {
namespace {

using spv::Capability;

template <class Enum>
Capability neededBy(Enum enumerant) {
    const std::span<const Enabler> choices = enablersOf(enumerant);
    return choices.empty() ? Capability::Absent : choices.front().capability;
}

// The extension specifications set these floors; the grammar does not record them.
unsigned leastVersionOf(std::string_view extension) {
    constexpr char NeedFour[][44] = {"SPV_KHR_ray_tracing",
                                     "SPV_EXT_mesh_shader",
                                     "SPV_KHR_opacity_micromap",
                                     "SPV_KHR_workgroup_memory_explicit_layout",
                                     "SPV_EXT_shader_invocation_reorder",
                                     "SPV_NV_shader_invocation_reorder",
                                     "SPV_NV_cluster_acceleration_structure",
                                     "SPV_NV_linear_swept_spheres",
                                     "SPV_QCOM_image_processing",
                                     "SPV_QCOM_image_processing2"};
    if (std::ranges::any_of(NeedFour, [=](const char* name) { return extension == name; }))
        return 4;
    return extension == "SPV_KHR_vulkan_memory_model" || extension == "SPV_QCOM_cooperative_matrix_conversion"
               ? 3
               : 0;
}

} // namespace

// GL_NV_fragment_shader_barycentric, for one, selects SPV_NV_fragment_shader_barycentric over the KHR
// extension.
bool Requirements::sourceAsksFor(std::string_view extension) const {
    if (std::ranges::find(setting_.askedExtensions, extension, &Name::text) != setting_.askedExtensions.end())
        return true;
    const std::string_view stem = extension.substr(std::string_view("SPV").size());
    return std::ranges::any_of(setting_.sourceExtensions, [stem](const Name* name) {
        return name->text().substr(std::string_view("GL").size()).starts_with(stem);
    });
}

// What the source names is always allowed, and so is the extension that SPV_GOOGLE_hlsl_functionality1
// repeats.
bool Requirements::allows(std::string_view extension) const {
    const auto isListed = [this](std::string_view name) {
        return std::ranges::find(setting_.allowedExtensions, name) != setting_.allowedExtensions.end();
    };
    return setting_.allowedExtensions.empty() || isListed(extension) ||
           (extension.starts_with("SPV_KHR_") && isListed("KHR")) ||
           extension == "SPV_GOOGLE_decorate_string" ||
           std::ranges::find(setting_.askedExtensions, extension, &Name::text) !=
               setting_.askedExtensions.end();
}

void Requirements::addNew(Capability capability) {
    present_[static_cast<uint16_t>(capability)] = true;
    capabilities_.push_back(capability);
    // Either extension brings it, and that of ray queries asks for no newer SPIR-V.
    if (capability == Capability::RayTraversalPrimitiveCullingKHR)
        return has(Capability::RayTracingKHR) ? void() : addExtension("SPV_KHR_ray_query");
    const auto [name, usual, vendor, coreSince] = factsOf(capability);
    if (!usual.empty())
        addExtension(!vendor.empty() && (sourceAsksFor(vendor) || (!allows(usual) && allows(vendor))) ? vendor
                                                                                                      : usual,
                     coreSince);
    const unsigned least = usual.empty() && coreSince != UINT8_MAX ? coreSince : leastVersionOf(usual);
    if (least > setting_.spirvMinor)
        shortfalls_.versions.push_back({capability, "capability " + std::string(name), least, here});
    if (capability == Capability::AtomicFloat16AddEXT)
        addExtension("SPV_EXT_shader_atomic_float_add");
}

void Requirements::addExtension(std::string_view name, unsigned coreSince) {
    if (setting_.spirvMinor >= coreSince || std::ranges::find(extensions_, name) != extensions_.end())
        return;
    if (!allows(name))
        shortfalls_.extensions.push_back({name, here});
    extensions_.push_back(name);
}

void Requirements::needVersion(unsigned minor, std::string_view feature) {
    if (minor > setting_.spirvMinor)
        shortfalls_.versions.push_back({Capability::Absent, std::string(feature), minor, here});
}

// The grammar lists NVIDIA's capability first for what it shares with the later, common extension.
void Requirements::addForPipeline(Capability capability) {
    if (!setting_.usesNvStages && capability == Capability::RayTracingNV)
        capability = Capability::RayTracingKHR;
    if (!setting_.usesNvStages && capability == Capability::MeshShadingNV)
        capability = Capability::MeshShadingEXT;
    add(capability);
}

void Requirements::addFor(spv::BuiltIn builtIn) {
    addForPipeline(neededBy(builtIn));
}

void Requirements::addFor(spv::Decoration decoration) {
    switch (decoration) {
    case spv::Decoration::ExplicitInterpAMD: return addExtension("SPV_AMD_shader_explicit_vertex_parameter");
    case spv::Decoration::UserSemantic:
    case spv::Decoration::CounterBuffer: return addExtension("SPV_GOOGLE_hlsl_functionality1", 4);
    case spv::Decoration::UserTypeGOOGLE: return addExtension("SPV_GOOGLE_user_type");
    default: addForPipeline(neededBy(decoration));
    }
}

void Requirements::addFor(spv::ExecutionMode mode) {
    using enum spv::ExecutionMode;
    if (mode == SubgroupUniformControlFlowKHR)
        addExtension("SPV_KHR_subgroup_uniform_control_flow");
    else if (mode == MaximallyReconvergesKHR)
        addExtension("SPV_KHR_maximal_reconvergence");
    else if (mode == EarlyAndLateFragmentTestsAMD ||
             (mode >= StencilRefUnchangedFrontAMD && mode <= StencilRefLessBackAMD))
        addExtension("SPV_AMD_shader_early_and_late_fragment_tests");
    // Several stages share modes such as Triangles, and the stage has brought its own capability.
    const Capability capability = neededBy(mode);
    if (capability != Capability::Geometry && capability != Capability::Tessellation)
        addForPipeline(capability);
}

void Requirements::addFor(spv::ImageFormat format) {
    add(neededBy(format));
}

void Requirements::addFor(spv::Op opcode) {
    // Where there is a choice it depends on the operands, and is the author's.
    if (enablersOf(opcode).size() == 1)
        add(neededBy(opcode));
}

void Requirements::addFor(spv::StorageClass storageClass) {
    if (storageClass == spv::StorageClass::StorageBuffer)
        addExtension("SPV_KHR_storage_buffer_storage_class", 3);
    addForPipeline(neededBy(storageClass));
}

} // namespace shale::core::spirv
