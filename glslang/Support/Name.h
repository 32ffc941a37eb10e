// Interned names. A spelling is hashed once, and whatever it currently means hangs off its Name.
#pragma once

#include "glslang/Support/Arena.h"
#include "glslang/Support/Compiler.h"
#include "glslang/Support/InternTable.h"

namespace shale::core {

struct Macro;
struct Symbol;

struct Name {
    static constexpr uint16_t NotLookedUp = 0xFFFF;

    Macro* macro = nullptr;
    Symbol* symbol = nullptr; // The innermost declaration.
    TextDigest digest;
    uint32_t length = 0;
    // Where the front end caches what its word table says about this spelling.
    uint16_t word = NotLookedUp;
    // Whether the preprocessor has asked if this is a predefined macro.
    bool checkedForPredefinition = false;
    // Whether the parser has found that this is none of its keywords.
    bool isNoKeyword = false;

    // The characters follow the object, and a NUL follows them.
    std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), length}; }
    uint32_t hash() const { return digest.hash(); }
};

class NameTable {
public:
    explicit NameTable(Arena& arena) : arena_(arena) {}

    Name* intern(std::string_view text);
    SHALE_ALWAYS_INLINE Name* intern(std::string_view text, TextDigest digest) {
        Name* known = table_.find(digest.hash(), [text, digest](const Name* name) {
            return name->digest == digest && name->length == text.size() &&
                   (text.size() <= TextDigest::ExactLength || name->text() == text);
        });
        return known ? known : add(text, digest);
    }

    // Forgets every macro, declaration and cached word, ready for another translation unit.
    void resetMeanings();

    template <class Visit>
    void forEach(Visit&& visit) const {
        table_.forEach(visit);
    }

private:
    Name* add(std::string_view text, TextDigest digest);

    Arena& arena_;
    InternTable<Name*> table_;
};

inline std::string_view textOf(const Name* name) {
    return name ? name->text() : std::string_view();
}

} // namespace shale::core
