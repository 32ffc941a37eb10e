// ARGS: -V -C --amb
float3 corner(float3 colour, uint i) { return GetAttributeAtVertex(colour, i); }
float3 main(nointerpolation float3 colour : C, noperspective float3 weights : SV_Barycentrics, uint view : SV_ViewID,
            uint rate : SV_ShadingRate) : SV_Target {
    return corner(colour, 2) * weights + colour * view * rate;
}
// CHECK: {{OpDecorate %colour\S* PerVertex}}
// CHECK: BuiltIn BaryCoordNoPersp
// CHECK: BuiltIn ViewIndex
// CHECK: BuiltIn ShadingRateKHR
