#version 450
// ARGS: -V
layout(binding = 0) uniform sampler2DRect rectangle;
// EXPECT: warning: Vulkan has no 'sampler2DRect'; it is compiled for a 2D image
layout(binding = 1, r32f) uniform image2DRect image;
// EXPECT: warning: Vulkan has no 'image2DRect'
layout(location = 0) in vec3 uv;
layout(location = 0) out vec4 color;
void main() {
    color = texture(rectangle, uv.xy);
    // CHECK: OpImageQuerySizeLod %v2int
    // CHECK-THEN: OpFDiv %v2float
    // CHECK-THEN: OpImageSampleImplicitLod
    color += textureProjGrad(rectangle, uv, uv.xy, uv.yx);
    // CHECK-THEN: OpFDiv %v3float
    // CHECK-COUNT-4: OpFDiv
    color += texelFetch(rectangle, textureSize(rectangle) - 1) + imageLoad(image, imageSize(image) - 1);
    // CHECK-NOT: Rect
}
