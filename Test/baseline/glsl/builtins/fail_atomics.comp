#version 450
// ARGS: -C -V --target-env vulkan1.1
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
shared int value;
void main() {
    int local;
    atomicAdd(local, 1);
    // EXPECT: error: 'atomicAdd' : the memory must be in a buffer or a shared variable
    atomicStore(value, 1, gl_ScopeDevice, gl_StorageSemanticsShared, gl_SemanticsAcquire);
    // EXPECT: error: 'atomicStore' : the semantics must not acquire in a store
    memoryBarrier(gl_ScopeDevice, 0, gl_SemanticsRelease);
    // EXPECT: error: 'memoryBarrier' : the semantics must name a storage class exactly if they acquire or release
    atomicCompSwap(value, 0, 1, gl_ScopeDevice, 0, 0, gl_StorageSemanticsShared, gl_SemanticsAcquire);
    // EXPECT: error: 'atomicCompSwap' : the semantics for unequal values must be no stronger than those for equal ones, and as volatile
    subgroupClusteredAdd(local, 3);
    // EXPECT: error: 'subgroupClusteredAdd' : the cluster size must be a power of two
    subgroupClusteredAdd(local, local);
    // EXPECT: error: 'subgroupClusteredAdd' : argument 2 must be a constant expression
}
