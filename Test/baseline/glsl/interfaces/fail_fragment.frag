#version 450
// ARGS: -C
in int index;
// EXPECT: error: 'index' must be 'flat', because 'int' cannot be interpolated
out mat2 matrix;
// EXPECT: error: 'matrix' : a fragment output cannot be a matrix
layout(index = 1) out vec4 second;
// EXPECT: error: 'index' cannot be used on anything but a fragment output with a 'location', as 0 or 1
layout(origin_upper_left) in vec4 position;
// EXPECT: error: 'origin_upper_left' cannot be used on anything but its built-in variable
layout(nonsense) out vec4 a;
// EXPECT: error: 'nonsense' is not a layout qualifier
layout(location) out vec4 b;
// EXPECT: error: the layout qualifier 'location' takes a constant integer
layout(location = 0, component = 4) out float c;
// EXPECT: error: 'component' is 4, but can be at most 3
void early() { gl_FragDepth = 0.0; }
layout(depth_less) out float gl_FragDepth;
// EXPECT: error: 'gl_FragDepth' cannot be redeclared after it has been used
in vec3 gl_FragCoord;
// EXPECT: error: 'gl_FragCoord' cannot be redeclared with another type
in float gl_ClipDistance[9];
// EXPECT: error: 'gl_ClipDistance' can have at most 8 elements
