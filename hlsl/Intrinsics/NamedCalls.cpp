// A function that shares an intrinsic's name overloads it, so the two are ranked together here.
#include "hlsl/Intrinsics/NamedCalls.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Overloads.h"
#include "hlsl/Intrinsics/Intrinsics.h"

namespace shale::core::hlsl {

Expr* checkCall(Checker& checker, const NameRef& callee, Arguments arguments) {
    if (anyInvalid(arguments))
        return checker.sema.makeInvalid();
    const Overloads overloads =
        findOverloads(checker, callee.name, callee.entity, callee.qualifier ? Arguments() : arguments);
    if (overloads.empty())
        return IntrinsicCall(checker, callee, arguments).check();
    std::vector<Candidate> viable = rankOverloads(checker, callee, overloads, arguments);
    if (viable.empty() || viable[0].cost != 0) {
        // A function that shares an intrinsic's name overloads it.
        IntrinsicCall intrinsic(checker, callee, arguments);
        if (intrinsic.resolve() < (viable.empty() ? NoConversion : withoutTieBreaks(viable[0].cost)))
            return intrinsic.make();
    }
    return callBestOverload(checker, callee, overloads, std::move(viable), nullptr, arguments);
}

Expr* checkMethodCall(Checker& checker, Expr* object, const NameRef& method, Arguments arguments) {
    if (object->isInvalid() || anyInvalid(arguments))
        return checker.sema.makeInvalid();
    if (!isUserStruct(object->type))
        return IntrinsicCall(checker, method, object, arguments).check();
    const Entity* entity =
        method.qualifier ? method.entity
                         : checker.lookup.findIn(infoOf(object->type).scope, method.name, Wanted::Callee);
    if (!entity || !entity->is(Entity::Kind::Functions))
        return checkObjectCall(checker, method.loc, checkMember(checker, object, method), arguments);
    return checkMemberCall(checker, method, *entity->overloads, asValue(checker, object), arguments);
}

} // namespace shale::core::hlsl
