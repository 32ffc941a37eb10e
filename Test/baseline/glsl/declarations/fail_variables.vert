#version 450
// ARGS: -C
int twice;
float twice;
// EXPECT: error: 'twice' : redefinition
int gl_Mine;
// EXPECT: error: 'gl_Mine' : names that begin with 'gl_' are reserved
int two__lines;
// EXPECT: warning: 'two__lines' : names that contain '__' are reserved
void nothing;
// EXPECT: error: the variable 'nothing' cannot be 'void'
const int empty;
// EXPECT: error: the constant 'empty' needs an initializer
in int attribute0 = 1;
// EXPECT: error: 'attribute0' cannot have an initializer, because it is part of the shader's interface
const int late = twice;
// EXPECT: error: the initializer of 'late' must be a constant expression
float grown[];
void use() { grown[3] = 1.0; uniform int inner; }
// EXPECT: error: 'uniform' cannot be used on a declaration inside a function
float grown[2];
// EXPECT: error: 'grown' has already been indexed by 3
float negative[-1];
// EXPECT: error: the size of an array must be a positive, constant integer
void voids[2];
// EXPECT: error: there are no arrays of 'void'
float jagged[2][];
// EXPECT: error: 'jagged' needs an array size
sampler2D loose;
// EXPECT: error: 'loose' : the type 'sampler2D' can only be used in uniforms and parameters
buffer int unblocked;
// EXPECT: error: 'buffer' cannot be used on anything but a block
shared int elsewhere;
// EXPECT: error: 'shared' cannot be used in vertex shaders
in out int both;
// EXPECT: error: 'inout' cannot be used on anything but a parameter
flat smooth out int two;
// EXPECT: error: 'smooth' : a declaration takes only one interpolation qualifier
flat int plain;
// EXPECT: error: 'flat' has no effect on anything but an input or an output
invariant undeclared;
// EXPECT: error: 'undeclared' is not a variable that has been declared
precise grown;
// EXPECT: error: 'grown' cannot be given a qualifier after it has been used
layout(std140);
// EXPECT: error: 'std140' cannot be used on an ordinary default
