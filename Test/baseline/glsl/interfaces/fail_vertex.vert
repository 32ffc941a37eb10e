#version 450
// ARGS: -C -V
struct S { int i; };
layout(location = 0) in bool flag;
// EXPECT: error: 'flag' : a vertex input cannot be or contain a 'bool'
layout(location = 1) in S record;
// EXPECT: error: 'record' : a vertex input cannot be a struct
layout(location = 2) flat in int index;
// EXPECT: error: 'flat' cannot be used on a vertex input
in Block { vec4 v; };
// EXPECT: error: vertex shaders cannot declare input blocks
out vec4 unplaced;
// EXPECT: error: 'unplaced' needs the layout qualifier 'location'
layout(location = 0) out mat2 matrix;
layout(location = 1) out vec4 overlapping;
// EXPECT: error: 'overlapping' overlaps another variable at location 1
layout(location = 2) out float first;
layout(location = 2, component = 1) out int second;
// EXPECT: error: 'second' shares location 2 with a variable of another type or interpolation
layout(location = 3, component = 2) out vec3 spilling;
// EXPECT: error: the 'component' of 'spilling' leaves too little room in its location
layout(location = 4) out vec4 vast[70000];
// EXPECT: error: 'vast' takes more locations than there are
out Mixed { layout(location = 8) vec4 a; vec4 b; };
// EXPECT: error: 'Mixed' : without a 'location' on the block, all of its members need one or none
