// shale-execute: runs modules for run_execution.py, which keeps one process for all of them.
// A request is one line: the number of output words, the number of input words, the input, then the module.
// The answer is one line of output words. All are decimal. The first line written is "ready".
#include "Test/execution/Device.h"

#include <iostream>
#include <iterator>
#include <sstream>

int main() {
    try {
        shale::test::Device device;
        std::cout << "ready\n" << std::flush;
        for (std::string line; std::getline(std::cin, line);) {
            std::istringstream request(line);
            const std::vector<uint32_t> numbers{std::istream_iterator<uint32_t>(request), {}};
            const std::span<const uint32_t> data = std::span(numbers).subspan(2);
            for (const uint32_t word :
                 device.run(data.subspan(numbers[1]), data.first(numbers[1]), numbers[0]))
                std::cout << word << ' ';
            std::cout << '\n' << std::flush;
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "shale-execute: " << error.what() << '\n';
        return 1;
    }
}
