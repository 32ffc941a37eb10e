#version 110
// ARGS: -l
float scale;
float scale(float x) { return x * scale; }
void main() {
    float sin = 1.0;
    gl_Position = ftransform() * scale(sin(sin)) * gl_LightSource[0].spotCutoff;
    gl_TexCoord[0] = gl_MultiTexCoord0;
}
