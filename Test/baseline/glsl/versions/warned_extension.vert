#version 330
// ARGS: -l
#extension GL_ARB_gpu_shader5 : warn
void main() { precise float f; }
// EXPECT: warning: 'precise' uses an extension whose behaviour is 'warn'
