// Before main, a static glibc asks /proc where the program is, for dlopen to expand $ORIGIN. That costs a
// thirtieth of a small compile, and the command loads nothing, so the link sends the question here.
#ifdef SHALE_WRAPS_ORIGIN

// The answer is glibc's own for a system without /proc.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses the name.
extern "C" const char* __wrap__dl_get_origin() {
    return reinterpret_cast<const char*>(-1);
}

#endif
