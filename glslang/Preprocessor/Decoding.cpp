// Byte order marks, UTF-16 and line ends.
#include "glslang/Preprocessor/Decoding.h"

#include <iterator>
#include <string>
#include <utf8/unchecked.h>

namespace shale::core::pp {
namespace {

constexpr std::string_view Utf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view LittleEndianMark = "\xFF\xFE";
constexpr std::string_view BigEndianMark = "\xFE\xFF";
constexpr std::string_view Terminator = " \n";

bool isUtf16(std::string_view bytes) {
    return bytes.starts_with(LittleEndianMark) || bytes.starts_with(BigEndianMark);
}

bool endsItsLastLine(std::string_view text) {
    return text.ends_with('\n') && !text.ends_with("\\\n");
}

std::string_view withoutUtf8Mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with(Utf8Mark) ? Utf8Mark.size() : 0);
}

// Half a surrogate pair, which can only stand in a comment or a string, becomes the replacement character.
std::string utf16ToUtf8(std::string_view bytes) {
    const size_t high = bytes.starts_with(BigEndianMark) ? 0 : 1;
    std::u16string units;
    for (size_t at = 2; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<uint8_t>(bytes[at + high]) * 256U +
                                       static_cast<uint8_t>(bytes[at + 1 - high]));
    for (size_t i = 0; i < units.size(); ++i) {
        if ((units[i] & 0xFC00U) == 0xD800 && (units[i + 1] & 0xFC00U) == 0xDC00)
            ++i;
        else if ((units[i] & 0xF800U) == 0xD800)
            units[i] = u'\uFFFD';
    }
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

// Copies pieces of text with their line ends made '\n', even where a piece ends between CR and LF.
class LineEndWriter {
public:
    LineEndWriter(Arena& arena, size_t capacity)
        : start_(static_cast<char*>(arena.allocate(capacity + Terminator.size()))), next_(start_) {}

    size_t size() const { return static_cast<size_t>(next_ - start_); }

    void append(std::string_view text) {
        while (!text.empty()) {
            if (afterReturn_ && text.front() == '\n')
                text.remove_prefix(1);
            const size_t run = text.find('\r');
            next_ += text.copy(next_, run);
            afterReturn_ = run != text.npos;
            if (!afterReturn_)
                return;
            *next_++ = '\n';
            text.remove_prefix(run + 1);
        }
    }

    std::string_view finish() {
        Terminator.copy(next_, Terminator.size());
        return {start_, size()};
    }

private:
    char* start_;
    char* next_;
    bool afterReturn_ = false;
};

std::string_view toUtf8(Arena& arena, std::string_view bytes) {
    return isUtf16(bytes) ? arena.copyText(utf16ToUtf8(bytes)) : withoutUtf8Mark(bytes);
}

} // namespace

std::string_view decodeSource(Arena& arena, std::string_view bytes) {
    const std::string_view text = toUtf8(arena, bytes);
    if (endsItsLastLine(text) && text.find('\r') == text.npos)
        return text;
    LineEndWriter writer(arena, text.size());
    writer.append(text);
    return writer.finish();
}

std::string_view decodeSources(Arena& arena, std::span<const SourceText> strings,
                               std::vector<size_t>& starts) {
    if (strings.size() == 1) {
        starts.push_back(0);
        return decodeSource(arena, strings[0].text);
    }
    std::vector<std::string_view> pieces;
    size_t total = 0;
    for (const SourceText& string : strings)
        total += pieces.emplace_back(toUtf8(arena, string.text)).size();
    LineEndWriter writer(arena, total);
    for (const std::string_view piece : pieces) {
        starts.push_back(writer.size());
        writer.append(piece);
    }
    return writer.finish();
}

const char* scanEnd(std::string_view decoded) {
    return decoded.data() + decoded.size() + (endsItsLastLine(decoded) ? 0 : Terminator.size());
}

} // namespace shale::core::pp
