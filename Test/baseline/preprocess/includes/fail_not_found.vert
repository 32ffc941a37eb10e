#version 450
// ARGS: -E
#include "guarded.h"
// EXPECT: error: '#include' needs '#extension GL_GOOGLE_include_directive : enable'
#extension GL_GOOGLE_include_directive : require
#include <guarded.h>
// EXPECT: error: cannot find or read included file 'guarded.h'
#include "nested"
// EXPECT: error: cannot find or read included file 'nested'
#include guarded
// EXPECT: error: '#include' expects "FILE" or <FILE>
