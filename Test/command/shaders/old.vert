attribute vec4 position;
void main() { gl_Position = position * float(__VERSION__); }
