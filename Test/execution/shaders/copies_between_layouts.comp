#version 450
// A struct with a bool, a row-major matrix and a long array goes from std140 to std430.
// INPUT: 5 0 0 0  1.0 2.0 0 0  3.0 4.0 0 0  7 0 0 0  8 0 0 0
// OUTPUT: 1 0  1.0 3.0 2.0 4.0  7 8
layout(constant_id = 0) const int Count = 2;
struct Item { bool on; mat2 spin; int tail[Count]; };
layout(binding = 0, std140, row_major) buffer Input { Item source; };
layout(binding = 1, std430) buffer Output { Item target; };

void main() { target = source; }
