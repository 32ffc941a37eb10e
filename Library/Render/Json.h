// Writes indented JSON. Strings are escaped, and bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shale::text {

// The length of the UTF-8 sequence that starts the text; 0 if it is malformed.
size_t utf8Length(std::string_view text);

class JsonWriter {
public:
    // A key is for a member of an object; an element of an array, and the outermost value, have none.
    void beginObject(std::string_view key = {}) { open(key, '{'); }
    void endObject() { close('}'); }
    void beginArray(std::string_view key = {}) { open(key, '['); }
    void endArray() { close(']'); }
    void string(std::string_view key, std::string_view value);
    void number(std::string_view key, int64_t value) { literal(key, std::to_string(value)); }
    void boolean(std::string_view key, bool value) { literal(key, value ? "true" : "false"); }
    void literal(std::string_view key, std::string_view value);

    template <class Range, class Write>
    void array(std::string_view key, const Range& items, Write write) {
        beginArray(key);
        for (const auto& item : items)
            write(*this, item);
        endArray();
    }

    std::string finish() { return std::move(out_ += '\n'); }

private:
    void startValue(std::string_view key);
    void startLine();
    void open(std::string_view key, char bracket);
    void close(char bracket);
    void appendQuoted(std::string_view value);

    std::string out_;
    size_t depth_ = 0;
    bool isFirst_ = true;
};

} // namespace shale::text
