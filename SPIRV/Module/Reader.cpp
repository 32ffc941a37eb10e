#include "SPIRV/Module/Reader.h"

namespace shale::core::spirv {

std::string decodeString(Words words) {
    std::string text;
    for (const uint32_t packed : words) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            const auto character = static_cast<char>(packed >> shift);
            if (character == '\0')
                return text;
            text.push_back(character);
        }
    }
    return text;
}

} // namespace shale::core::spirv
