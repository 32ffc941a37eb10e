// The slow paths of the name table.
#include "glslang/Support/Name.h"

namespace shale::core {

Name* NameTable::add(std::string_view text, uint32_t hash) {
    Name* name = new (arena_.allocate(sizeof(Name) + text.size() + 1))
        Name{.hash = hash, .length = static_cast<uint32_t>(text.size())};
    char* characters = reinterpret_cast<char*>(name + 1);
    text.copy(characters, text.size());
    characters[text.size()] = '\0';
    table_.insert(hash, name);
    return name;
}

void NameTable::resetMeanings() {
    table_.forEach([](Name* name) { *name = Name{.hash = name->hash, .length = name->length}; });
}

} // namespace shale::core
