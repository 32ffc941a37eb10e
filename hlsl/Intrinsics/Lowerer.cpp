// What the lowerings share.
#include "hlsl/Intrinsics/Lowerer.h"
#include "glslang/Support/Catalogue/Types.h"
#include "hlsl/Check/Initializers.h"
#include "hlsl/Check/StageUses.h"
#include "hlsl/Check/Structs.h"

namespace shale::core::hlsl {

Expr* makeEffect(Sema& sema, SourceLoc loc, spv::Op opcode, Arguments arguments, spv::Capability capability) {
    Instruction* instruction = sema.context.arena.make<Instruction>();
    instruction->traits = InstructionTrait::HasEffects;
    instruction->opcodes.fill(static_cast<uint16_t>(opcode));
    instruction->capabilities[0] = capability;
    return sema.makeInstruction(loc, instruction, sema.types.voidType(), arguments);
}

Expr* Lowerer::instruction(const Type* result, std::initializer_list<Expr*> operands) {
    return sema_.makeInstruction(loc_, signature_.instruction, result, {operands.begin(), operands.size()});
}

Expr* Lowerer::call(std::string_view intrinsic, std::initializer_list<Expr*> operands) {
    if (anyInvalid(Arguments(operands)))
        return sema_.makeInvalid();
    return IntrinsicCall(checker_, {checker_.intern(intrinsic), loc_}, {operands.begin(), operands.size()})
        .check();
}

Expr* Lowerer::component(Expr* primitive, uint32_t index) {
    const Type* type = primitive->type;
    if (type->isMatrix())
        return part(part(primitive, index / type->size), index % type->size);
    return type->isVector() ? part(primitive, index) : primitive;
}

Expr* Lowerer::refuseIfReached(std::string_view what) {
    noteUnsupported(checker_, loc_, what);
    return steps_.standIn(signature_.result, nullptr);
}

Expr* Lowerer::refuseType(const Type* type) {
    return checker_.fail(loc_, diag::BadElementType, callee_.name, type);
}

bool Lowerer::checkStorable(const Type* type) {
    if (!checkObjectHasSize(checker_, {.loc = loc_, .type = {type}}))
        return false;
    if (type->holds.hasAny({Holds::Opaque, Holds::UnsizedArray}) || type->is(TypeKind::String)) {
        refuseType(type);
        return false;
    }
    noteUse(checker_, type);
    return checkExpandable(checker_, loc_, type);
}

} // namespace shale::core::hlsl
