// OriginUpperLeft, which only a pixel shader may have.
[numthreads(1, 1, 1)] void main() { vk::ext_execution_mode(7); }
