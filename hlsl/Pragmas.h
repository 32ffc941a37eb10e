// The pragmas that HLSL obeys, written as '#pragma' or as '_Pragma("...")'. Any other is passed over.
#pragma once

#include "glslang/AST/Context.h"
#include "glslang/AST/Dialect.h"
#include "hlsl/Parse/TokenStream.h"

namespace shale::core::hlsl {

class Pragmas {
public:
    Pragmas(Context& context, const Dialect& dialect, TokenStream& tokens)
        : context_(context), dialect_(dialect), tokens_(tokens) {}

    void applyDirective(SourceLoc loc, std::span<const Token> words);
    // Whether the token belongs to a '_Pragma', wherever a macro has put that, and so is not the parser's.
    bool take(const Token& token) {
        const bool isKeyword = token.is(TokenKind::Identifier) && token.name == keyword_;
        return (taken_ != 0 || isKeyword) && takeOperator(token);
    }

private:
    bool takeOperator(const Token& token);
    void apply(SourceLoc loc, std::string_view written);
    void setMatrixPacking(SourceLoc loc, std::string_view argument);
    void gradeWarnings(SourceLoc loc, std::string_view command);

    Context& context_;
    const Dialect& dialect_;
    TokenStream& tokens_;
    const Name* keyword_ = context_.names.intern("_Pragma");
    size_t taken_ = 0; // Tokens of the present '_Pragma'.
};

} // namespace shale::core::hlsl
