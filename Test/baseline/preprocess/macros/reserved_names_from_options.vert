#version 450
// ARGS: -V -Werror -D__ENGINE__=1 -DGL_OWN=2
#if __ENGINE__ + GL_OWN != 3
#error the options' macros are lost
#endif
void main() {}
