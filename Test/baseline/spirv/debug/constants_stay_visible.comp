#version 450
// ARGS: -V -gV
void main() { const int answer = 6 * 7; }
// CHECK: DebugDeclare %{{\d+}} %answer
// CHECK: OpStore %answer %int_42
