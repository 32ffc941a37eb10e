#version 450
// ARGS: -C
// Each mistake is reported once, and parsing goes on after it.
struct Light { vec3 position; float; float radius; };
// EXPECT: error: syntax error, unexpected ';', expected a name
Ligth lamp;
// EXPECT: error: 'Ligth' is not a type
void broken(int a,) { a = 1; }
// EXPECT: error: syntax error, unexpected ')', expected a type
uniform Scene { mat4 view } ;
// EXPECT: error: syntax error, unexpected '}', expected ';' or ','
void main() {
    int count = 1 +;
    // EXPECT: error: syntax error, unexpected ';', expected an expression
    count++;
    for (int i = 0; i < ; ++i) { count += i; }
    // EXPECT: error: syntax error, unexpected ';', expected an expression
    if (count > 1 { count = 0; } else { count = 1; }
    // EXPECT: error: syntax error, unexpected '{', expected ')' or ','
    vec2 pair = vec2(1, 2;
    // EXPECT: error: syntax error, unexpected ';', expected ')' or ','
    pair.x = lamp.radius + missing + missing;
    // EXPECT: error: 'missing' : undeclared identifier
    float goto;
    // EXPECT: error: 'goto' is a reserved word
    count = 1 1;
    // EXPECT: error: syntax error, unexpected '1', expected ';'
}
}
// EXPECT: error: syntax error, unexpected '}', expected a type
