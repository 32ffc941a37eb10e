// ARGS: -V
void main(out float nearer : SV_DepthLessEqual, // EXPECT: error: contradict each other
          out float farther : SV_DepthGreaterEqual) {
    nearer = farther = 0;
}
