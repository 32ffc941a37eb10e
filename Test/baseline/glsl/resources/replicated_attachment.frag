#version 450
// ARGS: -V
#pragma use_replicated_composites
layout(binding = 0, input_attachment_index = 0) uniform subpassInput previous;
layout(location = 0) out vec4 color;
void main() { color = subpassLoad(previous); }
// CHECK: {{OpConstantComposite\b}}
