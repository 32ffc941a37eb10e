// Runs a test's work on several threads at once.
#pragma once

#include <thread>
#include <vector>

namespace shale::test {

// `work` is given the number of its thread. WebAssembly has no threads, and there the calls take turns.
template <class Work>
void onThreads(size_t count, Work work) {
    std::vector<std::thread> threads;
    for (size_t number = 0; number < count; ++number) {
#ifdef __EMSCRIPTEN__
        work(number);
#else
        threads.emplace_back(work, number);
#endif
    }
    for (std::thread& thread : threads)
        thread.join();
}

} // namespace shale::test
