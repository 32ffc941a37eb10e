/* Marks libshaderc's functions. Define SHADERC_SHAREDLIB to import them from the DLL. */
#pragma once

#if defined(_WIN32) && defined(SHADERC_SHAREDLIB) && !defined(SHADERC_IMPLEMENTATION)
#define SHADERC_EXPORT __declspec(dllimport)
#elif defined(_WIN32) && defined(SHADERC_SHAREDLIB)
#define SHADERC_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SHADERC_EXPORT __attribute__((visibility("default")))
#else
#define SHADERC_EXPORT
#endif
