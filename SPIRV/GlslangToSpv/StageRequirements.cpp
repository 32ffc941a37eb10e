#include "SPIRV/GlslangToSpv/StageRequirements.h"

namespace shale::core::spirv {

using spv::Capability;

void requireStage(Requirements& requirements, Stage stage) {
    requirements.add(Capability::Shader);
    if (stage == Stage::TessControl || stage == Stage::TessEvaluation)
        requirements.add(Capability::Tessellation);
    else if (stage == Stage::Geometry)
        requirements.add(Capability::Geometry);
    else if (stage == Stage::Task || stage == Stage::Mesh)
        requirements.addForPipeline(Capability::MeshShadingNV);
    else if (isRayTracingStage(stage))
        requirements.addForPipeline(Capability::RayTracingNV);
}

void requireBuiltIn(Requirements& requirements, spv::BuiltIn builtIn, Stage stage, bool isArbSpelling) {
    using enum spv::BuiltIn;
    const bool isTessellation = stage == Stage::TessControl || stage == Stage::TessEvaluation;
    const bool isBeforeGeometry = stage == Stage::Vertex || isTessellation;
    switch (builtIn) {
    case PointSize:
        if (stage == Stage::Geometry || isTessellation)
            requirements.add(isTessellation ? Capability::TessellationPointSize
                                            : Capability::GeometryPointSize);
        return;
    case Layer:
    case ViewportIndex:
        if (isBeforeGeometry && requirements.spirvMinor() < 5)
            requirements.add(Capability::ShaderViewportIndexLayerEXT);
        else if (isBeforeGeometry)
            requirements.add(builtIn == Layer ? Capability::ShaderLayer : Capability::ShaderViewportIndex);
        else if (stage != Stage::Mesh)
            requirements.add(builtIn == Layer ? Capability::Geometry : Capability::MultiViewport);
        return;
    case PrimitiveId:
        return requirements.add(stage == Stage::Fragment ? Capability::Geometry : Capability::Absent);
    case InvocationId: return;
    case SubgroupSize:
    case SubgroupLocalInvocationId:
        return requirements.add(isArbSpelling ? Capability::SubgroupBallotKHR : Capability::GroupNonUniform);
    case PositionPerViewNV:
    case ViewportMaskPerViewNV:
        return requirements.add(stage == Stage::Mesh ? Capability::Absent : Capability::PerViewAttributesNV);
    case ViewportMaskNV:
        return requirements.add(stage == Stage::Mesh ? Capability::Absent : Capability::ShaderViewportMaskNV);
    case SubgroupEqMask:
    case SubgroupGeMask:
    case SubgroupGtMask:
    case SubgroupLeMask:
    case SubgroupLtMask:
        return requirements.add(isArbSpelling ? Capability::SubgroupBallotKHR
                                              : Capability::GroupNonUniformBallot);
    case BaryCoordNoPerspAMD:
    case BaryCoordNoPerspCentroidAMD:
    case BaryCoordNoPerspSampleAMD:
    case BaryCoordSmoothAMD:
    case BaryCoordSmoothCentroidAMD:
    case BaryCoordSmoothSampleAMD:
    case BaryCoordPullModelAMD: return requirements.addExtension("SPV_AMD_shader_explicit_vertex_parameter");
    default: requirements.addFor(builtIn);
    }
}

} // namespace shale::core::spirv
