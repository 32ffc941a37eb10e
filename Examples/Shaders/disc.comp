#version 450
// A white disc on a gradient: red grows to the right, and green downwards.

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Settings {
    float radius;
    uint side;
};

layout(set = 0, binding = 3) writeonly buffer Image {
    uint pixels[];
};

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= side || pixel.y >= side)
        return;
    vec2 place = vec2(pixel) / float(side - 1);
    vec3 colour = distance(place, vec2(0.5)) < radius ? vec3(1.0) : vec3(place, 0.0);
    pixels[pixel.y * side + pixel.x] = packUnorm4x8(vec4(colour, 1.0));
}
