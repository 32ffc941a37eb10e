// ARGS: -V -C --amb
namespace outer {
static const int value = 1;
namespace inner { static const int value = outer::value + 1; struct Box { int held; }; typedef Box Crate; }
static const int seen = inner::value;
}
namespace outer { static const int reopened = value + seen; }
namespace brief = outer::inner;
static const int value = 10;
using outer::reopened;
struct Settings { int level; };
ConstantBuffer<Settings> Settings;
[numthreads(1, 1, 1)] void main() {
    const int value = 100;
    static_assert(value + ::value + brief::value + reopened == 115);
    using namespace outer::inner;
    Crate crate = {Settings.level};
    Settings copy = Settings;
}
