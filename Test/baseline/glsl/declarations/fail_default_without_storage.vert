#version 450
// ARGS: -C
precise;
// EXPECT: error: 'precise' has no effect on a default layout
// EXPECT: error: a default layout needs 'uniform', 'buffer', 'shared', 'in' or 'out'
