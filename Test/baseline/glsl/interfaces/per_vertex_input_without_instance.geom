#version 450
// ARGS: -V -Wpedantic
layout(points) in;
layout(points, max_vertices = 1) out;
in gl_PerVertex { vec4 gl_Position; }; // EXPECT: warning: this 'gl_PerVertex' is taken as 'out'
void main() {
    gl_Position = gl_in[0].gl_Position * gl_in[0].gl_PointSize;
    EmitVertex();
}
// CHECK: OpAccessChain %_ptr_Output_v4float
