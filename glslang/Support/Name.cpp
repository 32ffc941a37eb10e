// The slow paths of the name table.
#include "glslang/Support/Name.h"

namespace shale::core {

Name* NameTable::intern(std::string_view text) {
    return intern(text, TextDigest::of(text));
}

Name* NameTable::add(std::string_view text, TextDigest digest) {
    Name* name = new (arena_.allocate(sizeof(Name) + text.size() + 1))
        Name{.digest = digest, .length = static_cast<uint32_t>(text.size())};
    char* characters = reinterpret_cast<char*>(name + 1);
    text.copy(characters, text.size());
    characters[text.size()] = '\0';
    table_.insert(digest.hash(), name);
    return name;
}

void NameTable::resetMeanings() {
    table_.forEach([](Name* name) { *name = Name{.digest = name->digest, .length = name->length}; });
}

} // namespace shale::core
