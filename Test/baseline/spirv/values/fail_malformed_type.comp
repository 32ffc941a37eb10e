#version 450
// ARGS: -V
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 0) void keep(spirv_by_reference spirv_type(id = 23) value);
void main() { spirv_type(id = 23) broken; keep(broken); }
// EXPECT: error: a type in inline SPIR-V has operands that do not fit its opcode
