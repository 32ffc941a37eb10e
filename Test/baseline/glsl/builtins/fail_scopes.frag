#version 450
// ARGS: -V -C --target-env vulkan1.1
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer B { int n; };
void main() {
    atomicLoad(n, 64, 0, 0);
    // EXPECT: error: the scope must be one of the 'gl_Scope' constants
    atomicLoad(n, n, 0, 0);
    // EXPECT: error: the scope must be a constant expression
    atomicLoad(n, gl_ScopeWorkgroup, 0, 0);
    // EXPECT: error: in a stage without workgroups
    atomicLoad(n, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    // EXPECT: error: not be 'gl_ScopeInvocation' to acquire or release
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);
    // EXPECT: error: for execution
}
