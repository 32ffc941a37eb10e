// ARGS: -V -C --target-env vulkan1.2
struct Vertex { uint id : SV_PrimitiveID; };    // EXPECT: error: belongs in a mesh shader's 'primitives'
struct Face { float4 position : SV_Position; }; // EXPECT: error: belongs in a mesh shader's 'vertices'
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex made[3], out indices uint3 corners[1], out primitives Face faces[1]) {}
