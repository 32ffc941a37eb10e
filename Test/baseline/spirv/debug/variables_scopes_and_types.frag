#version 450
// ARGS: -V -gV
// ARGS: -V -gV --target-env vulkan1.3
struct Light { vec3 direction; mat2 spin; float falloff[2]; };
layout(binding = 0) uniform Scene { Light sun; };
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 result;
float shade(vec3 normal) {
    float facing = dot(normal, sun.direction);
    if (facing > 0.0) {
        float lit = facing * sun.falloff[1];
        return lit;
    }
    return 0.0;
}
void main() { result = texture(albedo, vec2(0)) * shade(vec3(0, 0, 1)); }
// CHECK: OpString "falloff"
// CHECK: OpString "@sampler2D"
// CHECK-COUNT-1: DebugCompilationUnit
// CHECK-COUNT-4: DebugTypeMember
// CHECK-COUNT-3: DebugGlobalVariable
// CHECK-COUNT-2: DebugFunctionDefinition
// CHECK-COUNT-3: DebugDeclare
// CHECK: DebugLocalVariable {{.*}} %uint_8 %uint_18 %{{\w+}} %uint_4 %uint_1
// CHECK: DebugLocalVariable {{.*}} %uint_11 %uint_15
// CHECK: DebugLexicalBlock %{{\w+}} %uint_10
// CHECK: DebugLine %{{\w+}} %uint_12 %uint_12
// CHECK: %lit = OpVariable
// CHECK: DebugEntryPoint
