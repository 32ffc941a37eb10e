// The hints that each C++ compiler spells in its own way. None changes what the code does.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define SHALE_ALWAYS_INLINE [[gnu::always_inline]]
#define SHALE_NOINLINE [[gnu::noinline]]
#define SHALE_FLATTEN [[gnu::flatten]]
#define SHALE_COLD [[gnu::cold]]
#define SHALE_UNROLL_TWICE _Pragma("GCC unroll 2")
#elif defined(_MSC_VER)
#define SHALE_ALWAYS_INLINE [[msvc::forceinline]]
#define SHALE_NOINLINE [[msvc::noinline]]
#define SHALE_FLATTEN [[msvc::flatten]]
#define SHALE_COLD [[msvc::noinline]]
#define SHALE_UNROLL_TWICE
#else
#define SHALE_ALWAYS_INLINE
#define SHALE_NOINLINE
#define SHALE_FLATTEN
#define SHALE_COLD
#define SHALE_UNROLL_TWICE
#endif
