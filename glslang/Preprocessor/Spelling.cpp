// Spells tokens.
#include "glslang/Preprocessor/Spelling.h"

#include "glslang/Support/Limits.h"

namespace shale::core {

namespace pp {
namespace {

void appendQuoted(std::string& out, std::string_view text, char quote) {
    out += quote;
    for (const char c : text) {
        if (c == quote || c == '\\') {
            out += {'\\', c};
        } else if (c == '\n' || c == '\t') {
            out += c == '\n' ? "\\n" : "\\t";
        } else if (static_cast<unsigned char>(c) < ' ') {
            out += {'\\', '0', static_cast<char>('0' + c / 8), static_cast<char>('0' + c % 8)};
        } else {
            out += c;
        }
    }
    out += quote;
}

} // namespace

bool settleOrdinaryName(Name& name) {
    const std::string_view text = name.text();
    return name.checkedForPredefinition = text.size() <= limits::TokenLength && !text.starts_with("GL_") &&
                                          !text.starts_with("__") && !text.starts_with("VULKAN");
}

void appendSpelling(std::string& out, const Token& token) {
    switch (token.kind) {
    case TokenKind::Identifier:
    case TokenKind::Stray: out += token.name->text(); break;
    case TokenKind::Number: out += token.numberSpelling(); break;
    case TokenKind::String: appendQuoted(out, token.name->text(), '"'); break;
    case TokenKind::Character: appendQuoted(out, token.name->text(), '\''); break;
    default: out += punctuationSpelling(token.kind); break;
    }
}

bool haveSameSpelling(const Token& left, const Token& right) {
    if (left.kind != right.kind)
        return false;
    return left.is(TokenKind::Number) ? left.numberSpelling() == right.numberSpelling()
                                      : left.name == right.name;
}

} // namespace pp
} // namespace shale::core
