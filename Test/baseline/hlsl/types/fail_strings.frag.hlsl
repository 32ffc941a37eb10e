// ARGS: -V
string names[2];          // EXPECT: error: there can be no array of 'string'
void print(string text) {} // EXPECT: error: this parameter cannot have the type 'string'
string name();            // EXPECT: error: a function cannot return
float main(bool choice : C) : SV_Target {
    string empty;
    printf(choice ? empty : "other"); // EXPECT: error: '?:' does not apply
    return 0;
}
