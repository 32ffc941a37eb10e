#version 450
// ARGS: -E
#define BASE 100
#line BASE + 20 4
a __LINE__ __FILE__
// CHECK: #line 120 4
// CHECK-THEN: a 120 4
