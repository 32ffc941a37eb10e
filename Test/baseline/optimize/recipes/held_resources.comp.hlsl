// ARGS: -V --amb -HV 2021 -T cs_6_0 --target-env vulkan1.1
// ARGS: -V --amb -HV 2021 -T cs_6_0 --target-env vulkan1.1 -gV
RWTexture2D<uint> counts;
Texture2D<float> near, far, layers[4];
SamplerState smooth;
RWStructuredBuffer<float> results[2];
struct Job { RWTexture2D<uint> target; Texture2D<float> source; float weights[4]; };
static Job job;
Job jobFor(uint layer) { Job made = job; made.source = layers[layer]; return made; }
[numthreads(1, 1, 1)] void main(uint id : SV_GroupID) {
    job.target = counts;
    job.weights[id] = 1;
    Job chosen = id > 1 ? jobFor(0) : jobFor(id);
    InterlockedAdd(chosen.target[int2(0, 0)], 1);
    float sum = chosen.source.Load(0) * chosen.weights[id + 1];

    // Unrolling resolves these, also without [unroll].
    Texture2D<float> both[2] = {near, far};
    for (int i = 0; i < 2; ++i) {
        if (sum > 9)
            break;
        sum += both[i].SampleLevel(smooth, 0, 0, int2(i, 0));
    }

    Texture2D<float> copied[4] = layers;
    copied = layers;
    RWStructuredBuffer<float> outputs[2];
    outputs = results;
    outputs[id][0] = sum + copied[2].Load(0);
}
// CHECK-NOT: {{OpVariable .*(image|Job).* (Function|Private)}}
// CHECK: ConstOffset
// CHECK: OpImageTexelPointer %_ptr_Image_uint %counts
