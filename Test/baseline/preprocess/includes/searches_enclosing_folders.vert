#version 450
// ARGS: -E
#extension GL_GOOGLE_include_directive : require
#include "nested/reaches_up.h"
// CHECK: int top;
