#version 460
// ARGS: -V
#extension GL_QCOM_tile_shading : require
layout(local_size_x = 8, local_size_y = 4) in;
layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 2, shading_rate_zQCOM = 1) in;
void main() {}
// CHECK: TileShadingRateQCOM 2 2 1
// CHECK: BuiltIn WorkgroupSize
// CHECK-NOT: LocalSize
