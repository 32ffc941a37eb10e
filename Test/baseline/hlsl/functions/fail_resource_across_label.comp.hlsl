// ARGS: -V --amb
RWStructuredBuffer<int> pages[4];
[numthreads(1, 1, 1)] void main(uint page : SV_GroupID) {
    switch (page) {
    case 0:
        RWStructuredBuffer<int> chosen = pages[page];
        chosen[1] = 1;
    case 1:
        chosen[0] = 1;
        // EXPECT: error: a label jumps past the initializer of the resource 'chosen'
    }
}
