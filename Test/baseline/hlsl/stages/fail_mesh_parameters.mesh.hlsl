// ARGS: -V --target-env vulkan1.2
struct Payload { uint first; };
struct Face { uint id : SV_PrimitiveID; };
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(in payload Payload one,
          in payload Payload another,      // EXPECT: error: one parameter of each
          out indices uint2 corners[4],    // EXPECT: error: this topology takes 3 indices
          out primitives Face faces[5]) {} // EXPECT: error: must be equally long
