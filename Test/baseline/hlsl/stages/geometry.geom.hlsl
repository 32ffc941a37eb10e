// ARGS: -V -C --amb
struct Vertex { float4 position : SV_Position; float clip : SV_ClipDistance; };
struct Extra { float weight : W; };
void emit(inout PointStream<Vertex> stream, Vertex vertex) { stream.Append(vertex); }
[maxvertexcount(2)] [instance(4)]
void main(line Vertex ends[2], uint i : SV_GSInstanceID, inout PointStream<Vertex> first, inout PointStream<Extra> second) {
    emit(first, ends[i & 1]);
    Extra extra = {ends[0].clip};
    second.Append(extra);
    second.RestartStrip();
}
// CHECK: InputLines
// CHECK: Invocations 4
// CHECK: OpDecorate %second_weight Stream 1
// CHECK: OpEmitStreamVertex %uint_0
// CHECK: OpEndStreamPrimitive %uint_1
