// Tunes the process's allocator for a short life. Only the command does this; the library leaves it alone.
#pragma once

namespace shale::cli {

void tuneHeap();

} // namespace shale::cli
