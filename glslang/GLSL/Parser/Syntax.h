// What the parser holds on its stack between one check* call and the next.
#pragma once

#include "glslang/GLSL/Unit.h"
#include "glslang/Preprocessor/Token.h"

namespace shale::core::glsl {

using ExprList = ArenaVector<Expr*>;
using ArraySizes = ExprList; // Outermost first; null for '[]'.

union WordMeaning {
    const Meaning* keyword;
    const Type* type;
    const TypeName* typeName; // Of a type that takes arguments.
};

struct WordToken {
    Name* name;
    WordMeaning meaning;
};

// An entry in the parentheses of 'layout', 'subroutine' or a spirv_* word, or between a type's angle
// brackets: 'name', 'name = value', 'name = [values]', 'value' or 'type'.
struct Item {
    SourceLoc loc;
    Name* name = nullptr;
    Expr* value = nullptr;
    const Type* type = nullptr;
    ExprList values;
    bool isId = false; // Written after 'spirv_id'.
};
using ItemList = ArenaVector<Item>;

struct WrittenQualifier {
    SourceLoc loc;
    WordToken keyword;
    ItemList items;
};

struct WrittenLayout {
    SourceLoc loc;
    Name* name;
    const LayoutName* row;
    int32_t value;
};

struct TypeSpecifier {
    const Type* type;
    bool definesStruct;
};

// The qualifiers and the type with which a declaration begins.
struct Specifiers {
    SourceLoc loc;
    const Type* type = nullptr;
    bool definesStruct = false;

    Qualifiers qualifiers; // As written. Its storage is settled by the kind of declaration.
    StorageWord storage = StorageWord::None;
    bool isConst = false; // Also beside 'in', on a parameter.
    Name* storageName = nullptr;
    SourceLoc storageLoc;
    ArenaVector<WrittenLayout> layouts;
    uint8_t orderReached = 0;
    const WrittenQualifier* subroutine = nullptr;
    const IntrinsicInstruction* instruction = nullptr;
    bool setsExecutionMode = false;

    StmtList statements; // What the declarators so far have to run.

    const WrittenLayout* findLayout(LayoutKind kind) const {
        const WrittenLayout* last = nullptr;
        for (const WrittenLayout& layout : layouts)
            last = layout.row->kind == kind ? &layout : last;
        return last;
    }
};

// An expression, or a list in braces.
struct Initializer {
    SourceLoc loc;
    Expr* value = nullptr;
    ArenaVector<const Initializer*> items;
};

struct Declarator {
    SourceLoc loc;
    Name* name = nullptr;
    ArraySizes sizes;
};

struct MemberDeclaration {
    Specifiers* specifiers;
    Declarator declarator;
};

// A struct or block whose members are being read.
struct MemberList {
    SourceLoc loc;
    Name* name = nullptr;
    Specifiers* block = nullptr; // Null for a struct.
    ArenaVector<MemberDeclaration> members;
};

struct Prototype {
    SourceLoc loc;
    Name* name = nullptr;
    Specifiers* result = nullptr;
    ArenaVector<Variable*> parameters;
    bool hasVoidParameter = false;
    bool isVariadic = false;
    Inlining inlining = Inlining::Default;
};

struct LoopHeader {
    SourceLoc loc;
    Stmt* initializer = nullptr;
    Expr* condition = nullptr;
    Expr* step = nullptr;
};

union ParserValue {
    ParserValue() : expr(nullptr) {}

    Token token;
    Name* name;
    WordToken word;
    TypeSpecifier specifier;
    Expr* expr;
    ExprList exprs;
    Item* item;
    ItemList items;
    WrittenQualifier* qualifier;
    Specifiers* specifiers;
    Declarator* declarator;
    Initializer* initializer;
    MemberList* members;
    Prototype* prototype;
    Function* function;
    Stmt* statement;
    StmtList statements;
    IfStmt* branch;
    LoopHeader* loop;
    ArenaVector<Attribute> attributes;
};

struct ParserEntry {
    ParserValue value;
    SourceLoc loc;
    int state = 0; // The one that the automaton is in once it has this entry.
};

template <class T>
ArenaVector<T> appended(Unit& unit, ArenaVector<T> list, std::type_identity_t<T> item) {
    list.push(unit.arena, item);
    return list;
}

} // namespace shale::core::glsl
