#version 450
// ARGS: -V --target-env vulkan1.2 -O
struct Light { vec4 colour; float weights[4]; };
layout(binding = 0) uniform Scene { Light lights[8]; };
layout(binding = 1) buffer Data { Light copy; int index; float picked; float listed; };
Light pass(Light light) { light.colour = light.colour; return light; }
void main() {
    copy = pass(lights[2]);
    Light all[8] = lights;
    picked = all[index].weights[index];
    float table[3] = float[](1, 2, 4);
    listed = table[index];
}
// CHECK: OpCopyLogical
// CHECK-NOT: OpCompositeConstruct
// CHECK-NOT: {{OpVariable .* Function}}
