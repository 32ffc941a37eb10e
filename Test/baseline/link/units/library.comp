#version 450
layout(local_size_x = 4) in;
struct Pair { float a; float b; };
layout(binding = 0) buffer Data { Pair pair; } other;
shared float table[];
float scale = 2.0;
float sum(Pair p) { table[6] = p.a; return (p.a + p.b + other.pair.a) * scale; }
float offset;
