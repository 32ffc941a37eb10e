// '--invert-y'. The position is negated where it leaves the stage, so that the shader reads back what it
// wrote, and every way to write it counts: a swizzle, a compound assignment or an output argument.
#include "glslang/AST/Walk.h"
#include "glslang/GLSL/Stage/Stage.h"

namespace shale::core::glsl {
namespace {

// Null if the stage does not use 'gl_Position'.
Expr* findPosition(Sema& sema, const Module& module) {
    for (Variable* variable : module.globals) {
        if (variable->storage() != Storage::Output)
            continue;
        if (variable->qualifiers.builtIn == spv::BuiltIn::Position && variable->type->isVector())
            return sema.makeVariable(variable->loc, variable);
        for (uint32_t i = 0; variable->type->isBlock() && i < variable->type->partCount(); ++i) {
            const Member& member = variable->type->record->members[i];
            if (member.qualifiers.builtIn == spv::BuiltIn::Position && member.isUsed)
                return sema.makeMember(variable->loc, sema.makeVariable(variable->loc, variable), i);
        }
    }
    return nullptr;
}

Expr* negateY(Sema& sema, SourceLoc loc, Expr* position) {
    Expr* y = sema.makePart(loc, position, 1);
    return sema.makeAssign(loc, y, sema.makeUnary(loc, Op::Negate, y));
}

Function* addFunction(Sema& sema, Module& module, SourceLoc loc, Name* name, Arguments steps) {
    Function* function = sema.context.newFunction(name, sema.types.voidType(), loc);
    function->isGenerated = true;
    StmtList statements;
    for (Expr* step : steps)
        statements.append(sema.makeExpressionStmt(step));
    function->body = sema.makeBlock(loc, statements, loc);
    module.functions.push(sema.context.arena, function);
    return function;
}

bool emitsVertex(const Expr& node) {
    if (!node.is(ExprKind::Instruction) || node.instruction->set != InstructionSet::Core)
        return false;
    const spv::Op opcode{node.instruction->opcodes[0]};
    return opcode == spv::Op::EmitVertex || opcode == spv::Op::EmitStreamVertex;
}

// The second negation is for shaders that count on outputs keeping their values, as they do on most devices.
void invertEmittedVertices(Sema& sema, Module& module, Expr* position) {
    std::vector<Expr*> emissions;
    TreeWalker walker;
    for (const Function* function : module.functions)
        walker.forEachExpression(function->body, [&](Expr& node) {
            if (emitsVertex(node))
                emissions.push_back(&node);
            return node.hasEffects();
        });
    Name* name = sema.context.names.intern("emitInvertedVertex");
    for (Expr* emission : emissions) {
        const SourceLoc loc = emission->loc;
        const std::array steps{
            negateY(sema, loc, position),
            sema.makeInstruction(loc, emission->instruction, emission->type, emission->operands()),
            negateY(sema, loc, position)};
        *emission = *sema.makeCall(loc, addFunction(sema, module, loc, name, steps), {});
    }
}

} // namespace

void invertY(Context& context, Module& module) {
    EntryPoint& entry = module.entryPoints[0];
    Sema sema(context);
    const bool endsInVertex = entry.stage == Stage::Vertex || entry.stage == Stage::TessEvaluation;
    Expr* position = endsInVertex || entry.stage == Stage::Geometry ? findPosition(sema, module) : nullptr;
    if (!position || !entry.function)
        return;
    if (!endsInVertex)
        return invertEmittedVertices(sema, module, position);
    const SourceLoc loc = entry.function->loc;
    const std::array steps{sema.makeCall(loc, entry.function, {}), negateY(sema, loc, position)};
    entry.function = addFunction(sema, module, loc, entry.function->name, steps);
}

} // namespace shale::core::glsl
