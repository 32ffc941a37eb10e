#version 450
layout(local_size_x = 4) in;
layout(binding = 1) buffer Output { uint outputs[]; };
layout(binding = 5, r32ui) coherent uniform uimage2D integers;
layout(binding = 6, rgba32f) writeonly uniform image2D colors;
void paint(writeonly image2D target, int x) { imageStore(target, ivec2(x, 0), vec4(x, 1, 2, imageSize(target).y)); }
void main() {
    const int lane = int(gl_LocalInvocationIndex);
    imageStore(integers, ivec2(lane, 0), uvec4(lane + 10));
    imageAtomicAdd(integers, ivec2(0, 1), lane);
    imageAtomicMax(integers, ivec2(1, 1), lane);
    memoryBarrierImage();
    barrier();
    outputs[lane] = imageLoad(integers, ivec2(3 - lane, 0)).x;
    if (lane == 1)
        outputs[4] = imageAtomicCompSwap(integers, ivec2(1, 1), 3u, 9u);
    if (lane < 2)
        paint(colors, lane);
}
// OUTPUT: 13 12 11 10 3
// INTEGERS: 10 11 12 13  6 9 0
// COLORS: 0. 1. 2. 4.  1. 1. 2. 4.  0. 0. 0. 0.
