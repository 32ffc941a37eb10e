#version 450
// ARGS: -V -gV
void main() { const int answer = 6 * 7; }
// CHECK: DebugDeclare %{{\w+}} %answer
// CHECK: OpStore %answer %int_42
