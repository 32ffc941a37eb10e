// Checks attributes against their rows, and applies those that concern statements and variables.
#include "hlsl/Check/Attributes.h"

#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "hlsl/Spelling.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

// The letter that describes argument `index`, or 0 if there can be no such argument.
char argumentKind(std::string_view kinds, size_t index) {
    char last = 0;
    for (const char kind : kinds) {
        if (kind == '*')
            return last;
        if (kind != '|' && index-- == 0)
            return kind;
        last = kind;
    }
    return 0;
}

bool isArgumentOfKind(const Expr* argument, char kind) {
    const Type* type = argument->type;
    switch (kind) {
    case 's': return argument->is(ExprKind::String);
    case 'c': return type->isScalar() && argument->isConstantOrSpecializable();
    case 'x': return type->isScalar() && !isFloat(type->scalar) && argument->isConstantOrSpecializable();
    case 'i': return type->isScalar() && !isFloat(type->scalar) && argument->isConstant();
    default: return false;
    }
}

std::string_view describeArgumentKind(char kind) {
    switch (kind) {
    case 's': return "a string";
    case 'c': return "a constant";
    default: return "an integer constant";
    }
}

bool isInlineSpirv(AttributeKind kind) {
    using enum AttributeKind;
    return Flags<AttributeKind, uint64_t>{Capability,   Extension,     Instruction,
                                          Decorate,     DecorateId,    StorageClass,
                                          BuiltInInput, BuiltInOutput, TypeDefinition}
        .has(kind);
}

bool checkAttributeArgument(Checker& checker, const KnownAttribute& attribute, char kind,
                            const Expr* argument) {
    if (argument->isInvalid())
        return false;
    if (!isArgumentOfKind(argument, kind)) {
        checker.report(argument->loc, diag::BadAttributeArgument, attribute.name, describeArgumentKind(kind));
        return false;
    }
    const size_t enumerantAt = attribute.row->kind == AttributeKind::TypeDefinition ? 1 : 0;
    const bool isEnumerant =
        isInlineSpirv(attribute.row->kind) && argument == attribute.arguments[enumerantAt];
    const int64_t most = isEnumerant ? UINT16_MAX - 1 : INT32_MAX / 2;
    if (kind != 'c' && argument->isConstant() &&
        (argument->constant->asInteger() < 0 || argument->constant->asInteger() > most)) {
        checker.report(argument->loc, diag::OutOfRange, "this attribute's argument", 0, most);
        return false;
    }
    return true;
}

// Both compilers take '[numthreads(8.0, 1, 1)]'.
void convertThreadCounts(Checker& checker, KnownAttribute& attribute) {
    const std::span<Expr*> counts = checker.arena.copy(attribute.arguments);
    for (Expr*& count : counts)
        if (count->isConstant() && count->type->isScalarOf(Scalar::Float))
            count = checker.sema.makeConvert(count->loc, count, Scalar::Int);
    attribute.arguments = counts;
}

// glslang passes over the arguments that it does not need, and over a few attributes that lack theirs. False
// if the attribute is ignored.
bool dropUnfitArguments(Checker& checker, KnownAttribute& attribute, size_t required) {
    const AttributeKind kind = attribute.row->kind;
    const Arguments arguments = attribute.arguments;
    if (isInlineSpirv(kind) || anyInvalid(arguments))
        return true;
    size_t count = 0;
    for (; count < arguments.size(); ++count) {
        const Expr* argument = arguments[count];
        if (!isArgumentOfKind(argument, argumentKind(attribute.row->arguments, count)) ||
            (kind == AttributeKind::Hint && argument->constant->asInteger() < 0))
            break;
    }
    const bool isOptional =
        kind == AttributeKind::BuiltIn || kind == AttributeKind::ConstantId || kind == AttributeKind::Shader;
    if ((count < required && !isOptional) || (count == arguments.size() && count >= required) ||
        kind == AttributeKind::NumThreads)
        return true;
    checker.report(attribute.loc, diag::AttributeArgumentsIgnored, attribute.name);
    attribute.arguments = arguments.first(count);
    return count >= required;
}

// Those of inline SPIR-V add up. Any other that comes twice must say the same.
void checkAgreement(Checker& checker, const Attributes& earlier, const KnownAttribute& attribute) {
    if (attribute.name->text().find("ext_") != std::string_view::npos)
        return;
    const auto isSame = [](const Expr* left, const Expr* right) {
        return left->isConstant() && right->isConstant() ? left->constant == right->constant
                                                         : left->kind == right->kind;
    };
    for (const KnownAttribute& other : earlier)
        if (other.name == attribute.name && !std::ranges::equal(other.arguments, attribute.arguments, isSame))
            return checker.report(other.loc, diag::AttributeContradicted, other.name);
}

} // namespace

const KnownAttribute* findAttribute(const Attributes& attributes, AttributeKind kind) {
    for (size_t i = attributes.size(); i-- > 0;)
        if (attributes[i].row->kind == kind)
            return &attributes[i];
    return nullptr;
}

const AttributeRow* lookUpAttribute(Checker& checker, Name* scope, Name* name, SourceLoc loc) {
    const std::string key =
        toLowerCase(scope ? std::string(scope->text()) + '_' : "") + toLowerCase(name->text());
    const auto rows = findAttributeRow(std::string_view(key));
    if (!rows.empty())
        return rows.data();
    // Ignoring an unknown piece of inline SPIR-V would change what the shader means.
    if (key.starts_with("vk_ext_") || key.starts_with("node"))
        checker.report(loc, diag::UnsupportedAttribute, name);
    else
        checker.report(loc, diag::UnknownAttribute, name);
    return nullptr;
}

void addAttribute(Checker& checker, Attributes& attributes, KnownAttribute attribute) {
    const std::string_view kinds = attribute.row->arguments;
    const size_t required = std::min(kinds.find('|'), kinds.size());
    if (attribute.row->kind == AttributeKind::NumThreads)
        convertThreadCounts(checker, attribute);
    const bool isChecked =
        checker.dialect().checksAttributeArguments && attribute.row->kind != AttributeKind::Hint;
    if (!isChecked && !dropUnfitArguments(checker, attribute, required))
        return;
    const Arguments arguments = attribute.arguments;
    if (arguments.size() < required || (!arguments.empty() && argumentKind(kinds, arguments.size() - 1) == 0))
        return checker.report(attribute.loc, diag::AttributeArgumentCount, attribute.name);
    for (size_t i = 0; i < arguments.size(); ++i)
        if (!checkAttributeArgument(checker, attribute, argumentKind(kinds, i), arguments[i]))
            return;
    if (checker.dialect().refusesMistakes)
        checkAgreement(checker, attributes, attribute);
    attributes.push(checker.arena, attribute);
}

std::optional<uint16_t> checkAttributeValue(Checker& checker, const KnownAttribute& attribute) {
    const std::string key =
        toLowerCase(std::string(attribute.name->text()) + '_' + std::string(attribute.string(0)->text()));
    if (const AttributeValue* row = checker.available(findAttributeValue(std::string_view(key))))
        return row->value;
    checker.report(attribute.loc, diag::UnknownAttributeValue, attribute.name, attribute.string(0));
    return std::nullopt;
}

void applyHints(Checker& checker, Stmt* statement, const Attributes& attributes) {
    for (const KnownAttribute& attribute : attributes) {
        const AttributeKind kind = attribute.row->kind;
        if (kind != AttributeKind::Ignored &&
            (kind != AttributeKind::Hint ||
             !checker.sema.addHint(statement, static_cast<Hint>(attribute.row->value))))
            checker.report(attribute.loc, diag::MisplacedAttribute, attribute.name);
    }
}

const Decoration* decorationsOf(Checker& checker, const Attributes& attributes) {
    const Decoration* list = nullptr;
    for (const KnownAttribute& attribute : attributes) {
        const AttributeKind kind = attribute.row->kind;
        if (kind != AttributeKind::Decorate && kind != AttributeKind::DecorateId)
            continue;
        // A decoration's numbers are single words, whatever type a template computed them in.
        const std::span<Expr*> operands = checker.arena.copy(attribute.arguments.subspan(1));
        for (Expr*& operand : operands)
            if (kind == AttributeKind::Decorate && operand->type->holds.has(Holds::Int64))
                operand = checker.sema.makeConvert(operand->loc, operand, Scalar::Uint);
        list = checker.arena.make<Decoration>(static_cast<spv::Decoration>(attribute.integer(0)),
                                              kind == AttributeKind::DecorateId, operands, list);
    }
    return list;
}

Qualifiers qualifiersOf(Checker& checker, const Declaration& declaration) {
    Qualifiers qualifiers{.precision = declaration.type.precision};
    qualifiers.flags.set(Qualifier::Immutable, declaration.type.isConst);
    qualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    qualifiers.flags.set(Qualifier::Coherent, declaration.type.isCoherent);
    qualifiers.decorations = decorationsOf(checker, declaration.attributes);
    noteRequirements(checker, declaration.attributes);
    for (const KnownAttribute& attribute : declaration.attributes) {
        switch (attribute.row->kind) {
        case AttributeKind::Qualifier:
            qualifiers.flags.add(static_cast<Qualifier>(attribute.row->value));
            break;
        case AttributeKind::Format:
            qualifiers.format = static_cast<spv::ImageFormat>(attribute.row->value);
            break;
        case AttributeKind::ImageFormat:
            qualifiers.format =
                static_cast<spv::ImageFormat>(checkAttributeValue(checker, attribute).value_or(0));
            break;
        case AttributeKind::InputAttachment: qualifiers.inputAttachment = attribute.integer(0); break;
        default: break;
        }
    }
    return qualifiers;
}

} // namespace shale::core::hlsl
