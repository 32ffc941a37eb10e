// Only this folder includes nlohmann/json, which is slow to compile.
#pragma once

#define JSON_NO_IO
#include <nlohmann/json.hpp>

namespace shale::text {

using Json = nlohmann::ordered_json;

// Indented, and with U+FFFD for bytes that are not UTF-8.
inline std::string toDocument(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Range, class Convert>
Json toArray(const Range& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

} // namespace shale::text
