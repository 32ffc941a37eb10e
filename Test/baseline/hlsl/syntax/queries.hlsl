// ARGS: -spirv -T ps_6_0
#if !defined(__has_include) || !__has_include("queries.hlsl") || __has_include(<absent/header.h>)
#error files
#endif
#if __has_feature(cxx_rtti) || __has_extension(no_such_thing)
#error features
#endif
float4 main() : SV_Target { return 0; }
