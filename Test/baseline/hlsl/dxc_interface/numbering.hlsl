// ARGS: -spirv -T cs_6_6 -O0
// What has no register is numbered in order of declaration, used or not, around what has one.
Texture2D unused;
float loose;
Texture2D named : register(t2);
AppendStructuredBuffer<float> appended;
RWStructuredBuffer<float> counted;
RWStructuredBuffer<float> plain;
struct Material { Texture2D layers[2]; SamplerState filter; };
Material material : register(space1);
[numthreads(1, 1, 1)] void main() {
    RWBuffer<float> heaped = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[0];
    appended.Append(loose + named.SampleLevel(filter, 0, 0).x);
    heaped[0] = counted.IncrementCounter();
    plain[0] = material.layers[1].SampleLevel(material.filter, 0, 0).x;
}
// CHECK: OpDecorate %_Globals Binding 1
// CHECK: OpDecorate %named Binding 2
// CHECK: OpDecorate %appended Binding 3
// CHECK: OpDecorate %counter_var_appended Binding 4
// CHECK: OpDecorate %plain Binding 6
// CHECK: OpDecorate %counter_var_counted Binding 7
// CHECK: OpDecorate %ResourceDescriptorHeap Binding 8
// CHECK: OpDecorate %SamplerDescriptorHeap Binding 9
// CHECK: OpDecorate %material_filter DescriptorSet 1
// CHECK: OpDecorate %material_filter Binding 2
