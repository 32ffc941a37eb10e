// ARGS: -V --amb --target-env vulkan1.2
Texture2D pictures[];
SamplerState samplers[];
cbuffer Frame { uint samplerIndex; }
static const SamplerState smooth = samplers[samplerIndex];
struct Slot {
    int index;
    Texture2D get() {
        if (index < 0)
            return pictures[0];
        return pictures[NonUniformResourceIndex(index)];
    }
};
float4 main(float2 uv : UV, Slot slot : S) : SV_Target {
    Texture2D picture = slot.get();
    return picture.Sample(smooth, uv) + slot.get().Load(0);
}
// CHECK: OpPhi %uint
// CHECK: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-NOT: Private
