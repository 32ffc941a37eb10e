#version 450
// ARGS: -C -V
layout(constant_id = 0) const vec2 wide = vec2(1);
// EXPECT: error: a specialization constant is a scalar, not 'vec2'
layout(constant_id = 1) const int first = 1;
layout(constant_id = 1) const int second = 2;
// EXPECT: error: the constant id 1 is already in use
layout(constant_id = 2) int variable;
// EXPECT: error: 'constant_id' cannot be used on an ordinary variable
