#version 450
// ARGS: -C
precise;
// EXPECT: error: 'precise' cannot be used on a default layout
// EXPECT: error: a default layout needs 'uniform', 'buffer', 'shared', 'in' or 'out'
