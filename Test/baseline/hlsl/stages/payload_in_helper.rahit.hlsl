// ARGS: -V --target-env vulkan1.2
// The helpers end the shader, so they have to store to the payload itself.
struct Shadow { float light; uint hits; };
void stop(inout uint hits) { ++hits; AcceptHitAndEndSearch(); }
void passThrough(inout Shadow shadow, float opacity) {
    if (opacity == 1)
        stop(shadow.hits);
    shadow.light *= 1 - opacity;
    IgnoreHit();
}
void main(inout Shadow shadow, BuiltInTriangleIntersectionAttributes hit) { passThrough(shadow, hit.barycentrics.x); }
// CHECK-COUNT-2: OpStore
// CHECK-NOT: {{OpVariable .* Function}}
