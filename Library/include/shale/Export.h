/* Marks what a shared build of Shale exports. Everything else is hidden. */
#pragma once

#if defined(_WIN32) && defined(SHALE_SHARED)
#ifdef SHALE_BUILDING
#define SHALE_API __declspec(dllexport)
#else
#define SHALE_API __declspec(dllimport)
#endif
#elif defined(__GNUC__) && !defined(_WIN32)
#define SHALE_API __attribute__((visibility("default")))
#else
#define SHALE_API
#endif
