#version 450
// ARGS: -E -Inested
#extension GL_GOOGLE_include_directive : require
#include "nested/once.h"
#include "nested\once.h"
#include "nested/../nested/once.h"
#include <once.h>
#define NAME "guarded.h"
#include NAME
int after = __LINE__;
// CHECK-COUNT-1: int once;
// CHECK-COUNT-1: int guarded;
// CHECK: int after = 10;
