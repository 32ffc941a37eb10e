// Sets the C library's allocator up for a short-lived process. Elsewhere than glibc these do nothing.
#pragma once

namespace shale::cli {

// Keeps freed memory for the next allocation, and gives none back.
void keepFreedMemory();
// Puts the rest of the heap on huge pages, the first time that it is called. Asking costs a small compile
// more than it gains.
void prepareForLargeInput();

} // namespace shale::cli
