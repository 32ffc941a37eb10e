// Checks attributes against their rows, and applies those that concern statements and variables.
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Qualifiers.h"
#include "hlsl/Check/Checker.h"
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

} // namespace

const KnownAttribute* findAttribute(const Attributes& attributes, AttributeKind kind) {
    for (size_t i = attributes.size(); i-- > 0;)
        if (attributes[i].row->kind == kind)
            return &attributes[i];
    return nullptr;
}

const AttributeRow* Checker::lookUpAttribute(Name* scope, Name* name, SourceLoc loc) {
    const std::string key =
        toLowerCase(scope ? std::string(scope->text()) + '_' : "") + toLowerCase(name->text());
    const auto rows = findAttributeRow(std::string_view(key));
    if (!rows.empty())
        return rows.data();
    // Ignoring an unknown piece of inline SPIR-V would change what the shader means.
    if (key.starts_with("vk_ext_") || key.starts_with("node"))
        report(loc, diag::UnsupportedAttribute, name);
    else
        report(loc, diag::UnknownAttribute, name);
    return nullptr;
}

bool Checker::checkAttributeArgument(const KnownAttribute& attribute, char kind, const Expr* argument) {
    if (argument->isInvalid())
        return false;
    const Type* type = argument->type;
    const bool isWhole = type->isScalar() && !isFloat(type->scalar) &&
                         (kind == 'x' ? argument->isConstantOrSpecializable() : argument->isConstant());
    const bool fits = kind == 's'   ? argument->is(ExprKind::String)
                      : kind == 'c' ? argument->isConstantOrSpecializable() && type->isScalar()
                                    : isWhole;
    if (!fits) {
        report(argument->loc, diag::BadAttributeArgument, attribute.name,
               kind == 's'   ? "a string"
               : kind == 'c' ? "a constant"
                             : "an integer constant");
        return false;
    }
    const AttributeKind use = attribute.row->kind;
    const bool isEnumerant = use >= AttributeKind::Capability && argument == attribute.arguments[0];
    const int64_t most = isEnumerant ? UINT16_MAX - 1 : INT32_MAX / 2;
    if (isWhole && kind != 'c' && argument->isConstant() &&
        (argument->constant->asInteger() < 0 || argument->constant->asInteger() > most)) {
        report(argument->loc, diag::OutOfRange, "this attribute's argument", 0, most);
        return false;
    }
    return true;
}

void Checker::addAttribute(Attributes& attributes, KnownAttribute attribute) {
    const std::string_view kinds = attribute.row->arguments;
    const Arguments arguments = attribute.arguments;
    const size_t required = std::min(kinds.find('|'), kinds.size());
    if (arguments.size() < required || (!arguments.empty() && argumentKind(kinds, arguments.size() - 1) == 0))
        return report(attribute.loc, diag::AttributeArgumentCount, attribute.name);
    for (size_t i = 0; i < arguments.size(); ++i)
        if (!checkAttributeArgument(attribute, argumentKind(kinds, i), arguments[i]))
            return;
    attributes.push(arena, attribute);
}

std::optional<uint16_t> Checker::checkAttributeValue(const KnownAttribute& attribute) {
    const std::string key =
        toLowerCase(std::string(attribute.name->text()) + '_' + std::string(attribute.string(0)->text()));
    if (const AttributeValue* row = available(findAttributeValue(std::string_view(key))))
        return row->value;
    report(attribute.loc, diag::UnknownAttributeValue, attribute.name, attribute.string(0));
    return std::nullopt;
}

void Checker::applyHints(Stmt* statement, const Attributes& attributes) {
    for (const KnownAttribute& attribute : attributes) {
        const AttributeKind kind = attribute.row->kind;
        if (kind != AttributeKind::Ignored &&
            (kind != AttributeKind::Hint ||
             !sema.addHint(statement, static_cast<Hint>(attribute.row->value))))
            report(attribute.loc, diag::MisplacedAttribute, attribute.name);
    }
}

void Checker::applyRequirements(const Attributes& attributes) {
    for (const KnownAttribute& attribute : attributes) {
        if (attribute.row->kind == AttributeKind::Extension) {
            if (std::ranges::find(module.extensions, attribute.string(0)) == module.extensions.end())
                module.extensions.push(arena, attribute.string(0));
        } else if (attribute.row->kind == AttributeKind::Capability) {
            const auto capability = static_cast<spv::Capability>(attribute.integer(0));
            if (std::ranges::find(module.capabilities, capability) == module.capabilities.end())
                module.capabilities.push(arena, capability);
        }
    }
}

const Decoration* Checker::decorationsOf(const Attributes& attributes) {
    const Decoration* list = nullptr;
    for (const KnownAttribute& attribute : attributes)
        if (const AttributeKind kind = attribute.row->kind;
            kind == AttributeKind::Decorate || kind == AttributeKind::DecorateId)
            list = arena.make<Decoration>(static_cast<spv::Decoration>(attribute.integer(0)),
                                          kind == AttributeKind::DecorateId, attribute.arguments.subspan(1),
                                          list);
    return list;
}

Qualifiers Checker::qualifiersOf(const Declaration& declaration) {
    Qualifiers qualifiers{.precision = declaration.type.precision};
    qualifiers.flags.set(Qualifier::Immutable, declaration.type.isConst);
    qualifiers.flags.set(Qualifier::Precise, declaration.has(Modifier::Precise));
    qualifiers.flags.set(Qualifier::Coherent, declaration.has(Modifier::Coherent));
    qualifiers.decorations = decorationsOf(declaration.attributes);
    applyRequirements(declaration.attributes);
    for (const KnownAttribute& attribute : declaration.attributes) {
        switch (attribute.row->kind) {
        case AttributeKind::Qualifier:
            qualifiers.flags.add(static_cast<Qualifier>(attribute.row->value));
            break;
        case AttributeKind::Format:
            qualifiers.format = static_cast<spv::ImageFormat>(attribute.row->value);
            break;
        case AttributeKind::ImageFormat:
            qualifiers.format = static_cast<spv::ImageFormat>(checkAttributeValue(attribute).value_or(0));
            break;
        case AttributeKind::InputAttachment: qualifiers.inputAttachment = attribute.integer(0); break;
        default: break;
        }
    }
    return qualifiers;
}

} // namespace shale::core::hlsl
