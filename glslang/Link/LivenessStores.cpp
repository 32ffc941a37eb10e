// Classic liveness on the structured tree, in one pass: whatever a loop reads is live all through it.
#include "glslang/Link/LivenessStores.h"

#include "glslang/Link/LivenessEffects.h"
#include "glslang/Support/ScopedValue.h"

#include <algorithm>
#include <bit>

namespace shale::core::effects {
namespace {

constexpr uint32_t WordBits = 64;

uint64_t lowBits(uint64_t count) {
    return count >= WordBits ? UINT64_MAX : (uint64_t{1} << count) - 1;
}

uint64_t shiftedUp(uint64_t bits, uint64_t count) {
    return count >= WordBits ? 0 : bits << count;
}

bool canFollow(const Variable& variable) {
    const Type* type = variable.type;
    return variable.is(VariableFlag::Written) && variable.storage() <= Storage::Private &&
           isOwnMemory(variable) && !variable.is(VariableFlag::Alias) && type->scalarCount != 0 &&
           type->scalarCount <= WordBits &&
           !type->holds.hasAny({Holds::Opaque, Holds::SpecSizedArray, Holds::UnsizedArray});
}

uint64_t scalarsBefore(const Expr& access) {
    const Type* whole = access.operand(0)->type;
    if (access.is(ExprKind::Index))
        return static_cast<uint64_t>(access.operand(1)->constant->asInteger()) * access.type->scalarCount;
    uint64_t count = 0;
    for (uint32_t i = 0; i < access.index; ++i)
        count += whole->part(i)->scalarCount;
    return count;
}

} // namespace

void StoreFlow::Scalars::add(const Scalars& other) {
    for (size_t i = 0; i < Words; ++i)
        words[i] |= other.words[i];
}

FieldMask StoreFlow::readAfter(const Expr& store) const {
    const auto known = partlyUnread_.find(&store);
    return known == partlyUnread_.end() ? AllFields : known->second;
}

StoreFlow::Part StoreFlow::partOf(const Variable& variable) {
    Slot& slot = slots_[variable.id];
    if (!std::exchange(slot.isPlaced, true) && canFollow(variable)) {
        const bool isLocal = variable.storage() == Storage::Local;
        uint32_t& next = isLocal ? nextLocal_ : nextStatic_;
        const auto count = static_cast<uint32_t>(variable.type->scalarCount);
        const uint32_t first = next % WordBits + count > WordBits ? (next / WordBits + 1) * WordBits : next;
        if (first / WordBits < (isLocal ? Scalars::Words : Scalars::StaticWords)) {
            slot.word = static_cast<uint8_t>(first / WordBits);
            slot.bits = lowBits(count) << first % WordBits;
            next = first + count;
        }
    }
    return {slot.word, slot.bits, true};
}

StoreFlow::Part StoreFlow::partOf(const Expr* access) {
    if (!access->isAccess())
        return access->is(ExprKind::Variable) ? partOf(*access->variable) : Part();
    Part part = partOf(access->operand(0));
    // As for glslang, a vector is one value: the interface must not depend on which of its components are
    // read.
    if (part.bits == 0 || !part.isExact || access->operand(0)->type->isScalarOrVector() ||
        (access->is(ExprKind::Index) && !access->operand(1)->isConstant()))
        return {part.word, part.bits};
    part.bits &= shiftedUp(lowBits(access->type->scalarCount), scalarsBefore(*access))
                 << std::countr_zero(part.bits);
    return part;
}

// `scalars` counts from the first of a value of that type.
FieldMask StoreFlow::fieldsAmong(const Type* type, uint64_t scalars) {
    scalars &= lowBits(type->scalarCount);
    if (scalars == 0 || scalars == lowBits(type->scalarCount) ||
        (!type->isStruct() && !hasBitPerElement(type)))
        return scalars != 0 ? AllFields : 0;
    FieldMask mask = 0;
    for (uint32_t i = 0; i < type->partCount() && scalars != 0; ++i) {
        const FieldMask part = fieldsAmong(type->part(i), scalars);
        mask |= type->isStruct() ? fields_.widen(part, type, i) : (part & 1) << i;
        scalars = type->part(i)->scalarCount < WordBits ? scalars >> type->part(i)->scalarCount : 0;
    }
    return mask;
}

void StoreFlow::analyse(const Function& function) {
    reads_ = &staticsRead_[function.id];
    nextLocal_ = Scalars::StaticWords * WordBits;
    atReturn_ = {};
    std::fill_n(atReturn_.words.begin(), Scalars::StaticWords, UINT64_MAX);
    for (const Variable* parameter : function.parameters)
        if (const Part part = partOf(*parameter); parameter->qualifiers.has(Qualifier::Out))
            atReturn_.words[part.word] |= part.bits;

    live_ = atReturn_;
    pass(function.body);

    for (const Variable* parameter : function.parameters) {
        if (Slot& slot = slots_[parameter->id]; slot.bits != 0) {
            slot.scalarsOnEntry = (live_.words[slot.word] & slot.bits) >> std::countr_zero(slot.bits);
            slot.fieldsOnEntry = fieldsAmong(parameter->type, slot.scalarsOnEntry);
        }
    }
}

void StoreFlow::passChain(const Stmt* first) {
    const size_t bottom = pending_.size();
    for (; first; first = first->next)
        pending_.push_back(first);
    for (; pending_.size() > bottom; pending_.pop_back())
        pass(pending_.back());
}

void StoreFlow::pass(const Stmt* statement) {
    if (!statement)
        return;
    switch (statement->kind) {
    case StmtKind::Block: return passChain(statement->as<BlockStmt>().first);
    case StmtKind::Expression: return passValue(statement->as<ExpressionStmt>().expr, false);
    case StmtKind::If: return passBranches(statement);
    case StmtKind::Loop: return passLoop(statement->as<LoopStmt>());
    case StmtKind::Switch: return passSwitch(statement->as<SwitchStmt>());
    case StmtKind::Case: return atLabels_->add(live_);
    case StmtKind::Break: live_ = *atBreak_; return;
    case StmtKind::Continue: live_ = *inLoop_; return;
    case StmtKind::Return: live_ = atReturn_; return passValue(statement->as<ReturnStmt>().value, true);
    default: return;
    }
}

// The loop follows a chain of 'else if'.
void StoreFlow::passBranches(const Stmt* statement) {
    const Scalars after = live_;
    Scalars before;
    while (statement && statement->kind == StmtKind::If) {
        const auto& branch = statement->as<IfStmt>();
        if (branch.condition->isConstant()) {
            statement = branch.condition->constant->asBool() ? branch.ifTrue : branch.ifFalse;
            continue;
        }
        pass(branch.ifTrue);
        read(branch.condition);
        before.add(std::exchange(live_, after));
        statement = branch.ifFalse;
    }
    pass(statement);
    live_.add(before);
}

// What holds for the outermost loop holds for those inside it.
void StoreFlow::passLoop(const LoopStmt& loop) {
    if (!inLoop_) {
        live_.add(atReturn_);
        read(loop.condition);
        read(loop.step);
        walker_.forEachStatement(loop.body, [this](const Stmt&, const StmtParts& parts) {
            for (Expr* expr : parts.exprs)
                read(expr);
        });
    }
    const Scalars throughout = inLoop_ ? *inLoop_ : live_;
    const ScopedValue inside(inLoop_, &throughout);
    const ScopedValue breaks(atBreak_, &throughout);
    live_ = throughout;
    pass(loop.body);
    live_ = throughout;
}

void StoreFlow::passSwitch(const SwitchStmt& choice) {
    const Scalars after = live_;
    Scalars before = after;
    for (const Stmt* item = choice.first; item; item = item->next)
        if (item->kind == StmtKind::Case && !item->as<CaseStmt>().value)
            before = {};
    const ScopedValue breaks(atBreak_, &after);
    const ScopedValue labels(atLabels_, &before);
    passChain(choice.first);
    live_ = before;
    read(choice.selector);
}

// For what is certain to be evaluated. A store anywhere else is taken for a read, which only keeps more.
void StoreFlow::passValue(Expr* expr, bool isUsed) {
    if (!expr || !expr->hasEffects())
        return isUsed ? read(expr) : void();
    switch (expr->kind) {
    case ExprKind::Sequence:
        for (uint32_t i = expr->operandCount; i-- > 0;)
            passValue(expr->operand(i), isUsed && i + 1 == expr->operandCount);
        return;
    case ExprKind::Call: return passCall(*expr);
    case ExprKind::Declare:
        if (expr->operandCount == 0 || expr->variable->is(VariableFlag::Alias))
            break;
        return passStore(*expr, partOf(*expr->variable), expr->operand(0), false);
    case ExprKind::Assign: {
        const Part target = partOf(expr->operand(0));
        if (target.bits == 0 || expr->op != Op::None)
            break;
        passStore(*expr, target, expr->operand(1), isUsed);
        return readIndices(expr->operand(0));
    }
    default: break;
    }
    read(expr);
}

void StoreFlow::passStore(const Expr& store, Part target, Expr* value, bool isUsed) {
    uint64_t& live = live_.words[target.word];
    const uint64_t wanted = live & target.bits;
    if (wanted != target.bits && (wanted == 0 || (target.isExact && value->type->isAggregate())))
        partlyUnread_[&store] = fieldsAmong(value->type, wanted >> std::countr_zero(target.bits));
    if (target.isExact)
        live &= ~target.bits;
    passValue(value, isUsed || wanted != 0 || target.bits == 0);
}

// An output is copied back whole, and an input matters only as far as the callee reads it.
void StoreFlow::passCall(Expr& call) {
    const Function& callee = *call.function->canonical();
    if (!callee.body)
        return read(&call);
    for (uint32_t i = 0; i < call.operandCount; ++i)
        if (const Part part = partOf(call.operand(i));
            part.isExact && callee.parameters[i]->qualifiers.has(Qualifier::Out))
            live_.words[part.word] &= ~part.bits;
    readStatics(staticsRead_[callee.id]);

    for (uint32_t i = 0; i < call.operandCount; ++i) {
        const Variable& parameter = *callee.parameters[i];
        const bool isGiven =
            parameter.qualifiers.has(Qualifier::In) || !parameter.qualifiers.has(Qualifier::Out);
        Part part = partOf(call.operand(i));
        if (part.bits == 0 || !part.isExact) {
            read(call.operand(i));
        } else if (isGiven) {
            part.bits &= slots_[parameter.id].scalarsOnEntry << std::countr_zero(part.bits);
            read(part);
        }
    }
}

void StoreFlow::read(Expr* expr) {
    walker_.forEachNode(expr, [this](Expr& node) {
        if (node.is(ExprKind::Call))
            readStatics(staticsRead_[node.function->canonical()->id]);
        if (!node.isAccess() && !node.is(ExprKind::Variable))
            return !node.isConstantOrSpecializable();

        readIndices(&node);
        Expr* root = accessRoot(&node);
        const Variable* variable = variableBehind(root);
        if (!root->is(ExprKind::Variable))
            read(root);
        else if (variable && variable->qualifiers.has(Qualifier::ByReference))
            readStatics(atReturn_); // The reference may be to any of them.
        else if (variable)
            read(variable == root->variable ? partOf(&node) : partOf(*variable));
        return false;
    });
}

void StoreFlow::read(Part part) {
    live_.words[part.word] |= part.bits;
    reads_->words[part.word] |= part.bits;
}

void StoreFlow::readStatics(const Scalars& statics) {
    for (uint8_t word = 0; word < Scalars::StaticWords; ++word)
        read(Part{word, statics.words[word]});
}

void StoreFlow::readIndices(const Expr* access) {
    for (; access->isAccess(); access = access->operand(0))
        if (access->is(ExprKind::Index))
            read(access->operand(1));
}

} // namespace shale::core::effects
