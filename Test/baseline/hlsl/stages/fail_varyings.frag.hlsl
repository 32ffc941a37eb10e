// ARGS: -V -C --amb
struct Holder { Texture2D picture; };
float4 main([[vk::location(1)]] float2x2 a : A,
            [[vk::location(2)]] float b : B,
            // EXPECT: error: 'b' uses location 2, which 'a' already has
            Holder holder : H,
            // EXPECT: error: 'Holder' cannot be an input or output of this stage
            float4x4 position : SV_Position,
            // EXPECT: error: 'SV_POSITION' cannot have the type 'float4x4'
            [[vk::builtin("Sparkle")]] int sparkle : S) : SV_Target { return 0; }
            // EXPECT: error: 'builtin' does not take "Sparkle"
