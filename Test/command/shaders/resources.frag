#version 450
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) uniform texture2D albedo;
layout(binding = 3, rgba8) uniform image2D canvas;
layout(binding = 4) uniform Light { float power; vec3 tint; vec4 unused; vec4 rows[2]; } light;
layout(binding = 5) buffer Store { vec4 items[4]; } store;
layout(binding = 6) uniform sampler2D combined;
layout(binding = 7, std140) uniform Idle { vec4 idle; };
layout(binding = 8, std140) buffer Spare { vec4 spare; };
layout(location = 0) in Varyings { vec2 uv; } varyings;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 neverWritten;
float uncalled() { return 1.0; }
vec4 shade() { return texture(sampler2D(albedo, smoothly), varyings.uv) + texture(combined, varyings.uv); }
void main() {
    if (light.power < 0.0)
        discard;
    imageStore(canvas, ivec2(0), store.items[1] + light.rows[1]);
    colour = max(shade(), light.tint.xyzz);
}
