// ARGS: -V -T lib_6_3
float helper() { return 0; }
// EXPECT: error: a library needs a function with a [shader] attribute or 'export'
