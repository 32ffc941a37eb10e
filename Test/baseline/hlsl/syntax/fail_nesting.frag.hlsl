// ARGS: -V
#define FOUR(x) ((((x))))
#define MANY(x) FOUR(FOUR(FOUR(FOUR(FOUR(FOUR(FOUR(FOUR(x))))))))
float4 main() : SV_Target { return MANY(MANY(MANY(MANY(MANY(MANY(MANY(MANY(MANY(1))))))))); }
// EXPECT: error: expressions nest deeper than the limit of 256 levels
