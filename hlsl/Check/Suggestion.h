// Finds what an unknown name was most likely meant to be, among the spellings that are offered to it.
#pragma once

#include "hlsl/Check/Checker.h"

namespace shale::core::hlsl {

class Suggestion {
public:
    Suggestion(Checker& checker, const Name* misspelt) : checker_(checker), misspelt_(misspelt) {}

    void offer(std::string_view spelling);
    // What the source has declared in `scope`, or, if that is null, what is visible.
    void offerDeclared(Scope* scope);
    // The functions, or methods, that the checker's environment selects.
    void offerIntrinsics();
    void offerBuiltInTypesAndConstants();
    void offerSystemValues();

    // Adds a note to the last message, if anything comes close.
    void report(SourceLoc loc);

private:
    bool isWanted() const;
    template <class Row>
    void offerAvailable(std::span<const Row> rows);

    Checker& checker_;
    const Name* misspelt_;
    Arena arena_;
    NameTable offers_{arena_};
};

// HLSL's name for one of GLSL's types or functions; empty if `name` is none.
std::string hlslNameOf(std::string_view name);

} // namespace shale::core::hlsl
