// ARGS: -V -C --amb
// What glslang takes as a name stays one.
struct line { float sample; float point; };
float template(float typename, float operator) { return typename * operator; }
float4 main(float enum : A, sample float using : B) : SV_Target {
    line sizeof = {enum, using};
    float auto = sizeof.sample, half = 2, vertices = 3;
    float length = length(float2(auto, half));
    return template(length, vertices) * sizeof.point;
}
// CHECK: OpDecorate %using Sample
