// Attributes on control flow and on functions (GL_EXT_control_flow_attributes and its companions).
#include "glslang/GLSL/Statements/Statements.h"
#include "glslang/Support/Catalogue/Qualifiers.h"

namespace shale::core::glsl {
namespace {

// Null for an attribute that is ignored.
const AttributeName* checkAttribute(Unit& unit, const Attribute& attribute, bool isOnFunction) {
    if (!unit.require(attribute.loc, isOnFunction ? When::FunctionAttributes : When::StatementAttributes,
                      isOnFunction ? "an attribute on a function" : "an attribute on a statement"))
        return nullptr;
    const auto rows = findAttributeName(attribute.name);
    if (rows.empty() || isOnFunction != rows[0].isForFunctions()) {
        unit.report(attribute.loc, diag::MisplacedAttribute, attribute.name);
        return nullptr;
    }
    return unit.require(attribute.loc, rows[0].availability, attribute.name) ? rows.data() : nullptr;
}

void applyHint(Unit& unit, const Attribute& attribute, Hint hint, Stmt* statement) {
    const Arguments arguments = attribute.arguments;
    const bool takesArgument = hint == Hint::WaitQueues
                                   ? !arguments.empty()
                                   : static_cast<unsigned>(hint) >= ControlHints::FirstWithArgument;
    if (anyInvalid(arguments))
        return;
    if (!takesArgument && !arguments.empty())
        return unit.report(attribute.loc, diag::AttributeMalformed, attribute.name, "no arguments");
    if (takesArgument && (arguments.size() != 1 || !arguments[0]->isConstant() ||
                          !arguments[0]->type->isScalar() || !isInteger(arguments[0]->type->scalar)))
        return unit.report(attribute.loc, diag::AttributeMalformed, attribute.name, "an integer constant");
    const int64_t argument = takesArgument ? arguments[0]->constant->asInteger() : 0;
    if ((hint == Hint::DependencyLength && argument < 1) ||
        (hint == Hint::IterationMultiple && argument == 0))
        return unit.report(attribute.loc, diag::BadAttributeArgument, attribute.name, "positive");
    if (argument < 0)
        return unit.report(attribute.loc, diag::AttributeArgumentsIgnored, attribute.name);
    if (!unit.sema.addHint(statement, hint, static_cast<uint32_t>(argument)))
        unit.report(attribute.loc, diag::MisplacedAttribute, attribute.name);
}

} // namespace

void mergeInlining(Unit& unit, SourceLoc loc, Inlining& known, Inlining added) {
    if (known != Inlining::Default && added != Inlining::Default && known != added)
        unit.report(loc, diag::InliningConflict);
    else
        known = std::max(known, added);
}

ArenaVector<Attribute> addAttribute(Unit& unit, ArenaVector<Attribute> list, SourceLoc loc, Name* name,
                                    ExprList arguments) {
    return appended(unit, list, {nullptr, name, loc, unit.arena.copy(arguments)});
}

Stmt* checkStatementAttributes(Unit& unit, std::span<const Attribute> attributes, Stmt* statement) {
    for (const Attribute& attribute : attributes)
        if (const AttributeName* row = checkAttribute(unit, attribute, false))
            applyHint(unit, attribute, row->hint, statement);
    return statement;
}

Prototype* checkFunctionAttributes(Unit& unit, Prototype* prototype, std::span<const Attribute> attributes) {
    for (const Attribute& attribute : attributes) {
        const AttributeName* row = checkAttribute(unit, attribute, true);
        if (row && !attribute.arguments.empty())
            unit.report(attribute.loc, diag::MisplacedAttribute, attribute.name);
        else if (row && row->inlining != Inlining::Default)
            mergeInlining(unit, attribute.loc, prototype->inlining, row->inlining);
        else if (row && !unit.entryPoint().findMode(row->mode))
            unit.entryPoint().modes.push(unit.arena, {row->mode, attribute.loc});
    }
    return prototype;
}

} // namespace shale::core::glsl
