#define JOIN(a, b) a##b
#define DIGIT 7
#define DIGITDIGIT 3
#line 900
#include "lib/scale.h"
Texture2D albedo : register(t2, space1);
float4 main(uint2 at : AT) : SV_Target { return albedo[at] * JOIN(DIGIT, DIGIT) + __LINE__ * Scale; }
