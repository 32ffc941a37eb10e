#version 460
// ARGS: -V -C --target-env vulkan1.3
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_tile_image : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_null_initializer : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> matrix;
// EXPECT: error: must be 'gl_ScopeSubgroup' in a stage without workgroups
layout(constant_id = 0) const int Length = 5;
struct Wide { vector<float, 5> numbers; };
layout(location = 0) in Wide wide;
// EXPECT: error: 'Wide' cannot be kept in what one stage passes to another
layout(binding = 0) buffer B { vector<float, Length> open; };
// EXPECT: error: cannot be kept in memory whose layout needs its length
tileImageEXT Tile { vec4 color; } tile;
// EXPECT: error: the block 'Tile' needs 'uniform', 'buffer', 'in' or 'out'
layout(buffer_reference) buffer Node { int value; };
Node first = {};
// EXPECT: error: 'Node' cannot be initialized by a list
void main() {}
