// What tools read in place of the tree, which is lowered and folded. The preprocessor and the front ends
// record it as they resolve names, so it is whole also where an expression has an error further on. An
// ordinary compile has no index, and pays a null test at each of these places.
//
// Recording is all that happens here: it appends plain rows and spells nothing. Library/Index sorts them and
// describes a symbol when it is asked about.
#pragma once

#include "glslang/Support/Name.h"
#include "glslang/Support/Source.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace shale::core {

struct Constant;
struct Function;
struct Type;
struct Variable;
namespace hlsl {
struct Entity;
}

// A function's signature in the words of its language.
struct SpelledSignature {
    std::string result;
    std::vector<std::string> parameters;

    bool operator==(const SpelledSignature&) const = default;
};

// What a front end can tell of its built-ins once it has finished.
class BuiltInGuide {
public:
    virtual ~BuiltInGuide() = default;

    // Of a function, or of a method of `object`.
    virtual std::vector<SpelledSignature> signatures(std::string_view name, const Type* object) const = 0;
    // The versions and extensions that have the name. Empty if all do.
    virtual std::string availability(std::string_view name) const = 0;
};

class SourceIndex {
public:
    // clang-format off
    enum class Kind : uint8_t {
        Macro, Namespace, Type, Enumerator, Block, Member, Global, Local, Parameter, TemplateParameter,
        Function, Method,
        Keyword, Attribute, Semantic, Extension, // These are only ever offered.
    };
    // clang-format on

    // A declaration is known by where its name is written. So each instance of a template, each replay of a
    // body and each reading of a header declares the same symbols, and a use needs no pointer into a front
    // end. Declarations of one `function` are one symbol too.
    struct Declaration {
        Kind kind = Kind::Local;
        const Name* name = nullptr;
        SourceLoc loc;
        SourceLoc owner;      // The name of the struct, block, enum or namespace that it belongs to.
        SourceLoc redeclares; // Another place by which uses know it, such as that of its first declaration.
        const Type* type = nullptr;
        const Name* typeName = nullptr; // What the source calls the type, if the tree has lost that.
        const Variable* variable = nullptr;
        const Function* function = nullptr;
        const Constant* value = nullptr;
        const Macro* macro = nullptr;
        // A name is bound before its meaning is known. The front end reads the fields above off these when it
        // finishes.
        const Symbol* symbol = nullptr;
        const hlsl::Entity* entity = nullptr;
    };

    struct Use {
        SourceLoc loc;
        SourceLoc declaration; // None for a built-in, whose `kind` is then set.
        const Name* name = nullptr;
        Kind kind = Kind::Global;
        // It names a set of overloads. A later row for this place says which one is called, if any fits.
        bool isOverloadSet = false;
        const Type* type = nullptr;         // Of a value. Of a built-in method, that of its object.
        const Function* function = nullptr; // The overload or instance that is called.
    };

    // The overload of a built-in function that a call has chosen.
    struct BuiltInCall {
        SourceLoc loc;
        const Type* result = nullptr;
        std::span<const Type* const> parameters;
    };

    struct Span {
        SourceLoc begin;
        SourceLoc end; // Just after it.
    };

    struct Inclusion {
        Span header;           // The file's name as it is written.
        std::string_view file; // As the includer names it. Empty if it was not found.
    };

    // A name that could stand at the cursor. Each overload of the user's has a row.
    struct Offer {
        Kind kind = Kind::Global; // Of a built-in.
        std::string_view name;
        SourceLoc declaration;
        const Type* type = nullptr; // As for a Use.
    };

    // Where completion is wanted, the text holds a marker word, much as Clang puts a token there. The parser
    // that meets it says what could stand in its place.
    struct Cursor {
        // What the text around the marker settles, without a parser.
        enum class Place : uint8_t { Code, Macro, Extension, Layout, Attribute };

        const Name* marker = nullptr;
        Place place = Place::Code;
        bool isAnswered = false;
        bool takesMacros = true;
        std::vector<Offer> offers;
        std::vector<std::pair<const Name*, const Macro*>> macros; // Those that are defined at the marker.
        bool hasMacros = false;

        // True the first time that a parser meets the marker in code, when it has to make its offers.
        bool claim(const Name* name);
        void noteMacros(const NameTable& names);
    };

    void offer(Kind kind, std::string_view name, SourceLoc declaration = {}, const Type* type = nullptr) {
        cursor.offers.push_back({kind, name, declaration, type});
    }

    Cursor cursor;
    std::vector<Declaration> declarations;
    std::vector<Use> uses; // Macro calls too.
    std::vector<BuiltInCall> builtInCalls;
    std::vector<Span> scopes;  // Bodies and blocks, with their braces.
    std::vector<Span> skipped; // By conditional directives.
    std::vector<Inclusion> inclusions;
    std::unique_ptr<BuiltInGuide> builtIns;
};

} // namespace shale::core
