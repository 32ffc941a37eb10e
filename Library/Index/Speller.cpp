// Types are spelled by the front end's own speller, as in diagnostics.
#include "Library/Index/Speller.h"

#include "glslang/Preprocessor/Macros.h"

#include <charconv>

namespace shale::indexing {
namespace {

constexpr size_t LongestValue = 200;

std::string spellComponent(const core::Constant& value, uint32_t index) {
    const core::Scalar scalar = value.type->scalar;
    if (scalar == core::Scalar::Bool)
        return value.asBool(index) ? "true" : "false";
    if (!core::isFloat(scalar))
        return core::isSignedInteger(scalar) ? std::to_string(value.asInteger(index))
                                             : std::to_string(value.components()[index]);
    // The shortest digits that give the same float are far fewer than those that give the same double.
    char digits[32];
    const double number = value.asDouble(index);
    const auto printed = scalar == core::Scalar::Double
                             ? std::to_chars(digits, std::end(digits), number)
                             : std::to_chars(digits, std::end(digits), static_cast<float>(number));
    const std::string text(digits, printed.ptr);
    return text.find_first_not_of("-0123456789") == text.npos ? text + ".0" : text;
}

} // namespace

std::string Speller::typed(const core::Type* type, std::string_view name, const core::Name* typeName) const {
    if (!type || type->isInvalid())
        return std::string(name);
    const core::Diagnostics& speller = compile_.context().diagnostics;
    std::string text = typeName ? std::string(typeName->text()) : speller.spell(type->withoutArrays());
    if (!name.empty())
        text.append(" ").append(name);
    for (; type->isArray(); type = type->element)
        text += type->isUnsizedArray() ? "[]" : '[' + std::to_string(type->size) + ']';
    return text;
}

std::string_view Speller::storageOf(const core::Variable& variable) const {
    using core::Qualifier;
    using core::Storage;
    const bool isHlsl = compile_.language() == Language::Hlsl;
    if (variable.qualifiers.has(Qualifier::Out))
        return variable.qualifiers.has(Qualifier::In) ? "inout " : "out ";
    switch (variable.storage()) {
    case Storage::Const:
    case Storage::SpecConstant: return "const ";
    case Storage::Private: return isHlsl ? "static " : "";
    case Storage::Workgroup: return isHlsl ? "groupshared " : "shared ";
    case Storage::Input: return isHlsl ? "" : "in ";
    case Storage::Output: return isHlsl ? "" : "out ";
    case Storage::Uniform:
    case Storage::PushConstant: return isHlsl ? "" : "uniform ";
    case Storage::Buffer: return isHlsl ? "" : "buffer ";
    default: return "";
    }
}

std::string Speller::declaration(const DeclarationRow& row, const UseRow* use) const {
    using enum core::SourceIndex::Kind;
    const std::string name(row.name->text());
    if (const core::Function* function = use && use->function ? use->function : row.function)
        return join(name, signature(*function, row.typeName)).text;
    const core::Type* type = use && use->type ? use->type : row.type;
    switch (row.kind) {
    case Macro: return macro(row.name, *row.macro);
    case Namespace: return "namespace " + name;
    case TemplateParameter: return "template <" + name + '>';
    case Type:
    case Block:
    case Function:
    case Method: return {};
    default: break;
    }
    std::string_view storage = row.value && row.kind != Enumerator ? "const " : "";
    if (row.variable)
        storage = storageOf(*row.variable);
    return std::string(storage) + typed(type, name, type == row.type ? row.typeName : nullptr);
}

std::string Speller::macro(const core::Name* name, const core::Macro& macro) const {
    std::string text = "#define " + std::string(name->text());
    if (macro.kind == core::Macro::Kind::Function) {
        text += '(';
        for (const core::Name* const& parameter : macro.parameters) {
            const bool isRest = macro.isVariadic && parameter == macro.parameters.back();
            text.append(parameter == macro.parameters.front() ? "" : ", ")
                .append(isRest ? "..." : parameter->text());
        }
        text += ')';
    }
    for (const core::Token& token : macro.body) {
        if (text.size() > 2 * LongestValue)
            return text + " ...";
        text += &token == macro.body.data() || (token.flags & core::pp::AfterSpace) != 0 ? " " : "";
        text += (token.flags & core::pp::Stringified) != 0 ? "#" : "";
        core::pp::appendSpelling(text, token);
        text += (token.flags & core::pp::PastedToNext) != 0 ? "##" : "";
    }
    return text;
}

std::string Speller::constant(const core::Constant& value) const {
    const core::Type* type = value.type;
    if (type->isScalar())
        return spellComponent(value, 0);
    const size_t count = type->isAggregate() ? type->partCount() : value.components().size();
    std::string text = type->isAggregate() ? "{" : typed(type, "") + '(';
    for (uint32_t i = 0; i < count; ++i) {
        text += i == 0 ? "" : ", ";
        if (text.size() > LongestValue) {
            text += "...";
            break;
        }
        text += type->isAggregate() ? constant(*compile_.context().constants.part(&value, i))
                                    : spellComponent(value, i);
    }
    return text + (type->isAggregate() ? '}' : ')');
}

core::SpelledSignature Speller::signature(const core::Function& function,
                                          const core::Name* resultName) const {
    core::SpelledSignature spelled{typed(function.returnType, "", resultName)};
    const core::Variable* counter = nullptr;
    for (const core::Variable* parameter : function.parameters) {
        // HLSL passes a method's object and a buffer's counter as parameters that the source does not have.
        const std::string_view name = core::textOf(parameter->name);
        if (parameter != counter && name != "this" && name.find('@') == name.npos)
            spelled.parameters.push_back(std::string(storageOf(*parameter)) + typed(parameter->type, name));
        counter = parameter->counter;
    }
    return spelled;
}

core::SpelledSignature Speller::signature(const core::SourceIndex::BuiltInCall& call) const {
    core::SpelledSignature spelled{typed(call.result, "")};
    for (const core::Type* parameter : call.parameters)
        spelled.parameters.push_back(typed(parameter, ""));
    return spelled;
}

EnclosingCall::Signature Speller::join(std::string_view name, const core::SpelledSignature& signature) {
    EnclosingCall::Signature joined{signature.result};
    std::string& text = joined.text;
    text.append(text.empty() ? "" : " ").append(name).append("(");
    for (const std::string& parameter : signature.parameters) {
        text += joined.parameters.empty() ? "" : ", ";
        const auto begin = static_cast<uint32_t>(text.size());
        text += parameter;
        joined.parameters.emplace_back(begin, static_cast<uint32_t>(text.size()));
    }
    text += ')';
    return joined;
}

} // namespace shale::indexing
