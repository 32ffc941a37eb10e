#version 450
// ARGS: -l -q --reflect-strict-array-suffix --reflect-basic-array-suffix --reflect-separate-buffers --reflect-all-block-variables --reflect-all-io-variables
struct Light { vec3 direction; float ranges[2]; };
layout(std140, binding = 3) uniform Scene { mat3 turn; Light lights[2]; float unused; } scene;
layout(std430) buffer Items { uint count; Light items[]; };
uniform Light loose[2];
uniform isampler2DArray layers;
in vec4 position;
in int unusedInput;
void main() {
    gl_Position = position * scene.turn[0].x * scene.lights[count].ranges[0] * items[3].direction.x;
    gl_PointSize = loose[1].ranges[1] + float(textureSize(layers, 0).x);
}
