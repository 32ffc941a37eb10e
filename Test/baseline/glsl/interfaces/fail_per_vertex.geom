#version 450
// ARGS: -C
in float single;
// EXPECT: error: 'single' must be an array, with an element for each vertex
in float pair[2];
layout(triangles) in;
// EXPECT: error: 'pair' needs 2 elements, but the stage gives it 3
layout(lines) in;
// EXPECT: error: 'lines' contradicts an earlier layout qualifier
out gl_PerVertex { vec4 gl_Position; };
void main() {
    gl_in[3];
    // EXPECT: error: index 3 is out of range for 'gl_PerVertex[3]'
    gl_PointSize = 1.0;
    // EXPECT: error: 'gl_PointSize' was left out when 'gl_PerVertex' was redeclared
    EmitStreamVertex(4);
    // EXPECT: error: 'EmitStreamVertex' : the stream must be from 0 to 3
}
