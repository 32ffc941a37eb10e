// The methods of structured and byte-address buffers, atomics, and memory reached by address.
#include "glslang/AST/Layout.h"
#include "glslang/Support/Catalogue/Calls.h"
#include "glslang/Support/Catalogue/Expressions.h"
#include "glslang/Support/Catalogue/Syntax.h"
#include "hlsl/Check/Access.h"
#include "hlsl/Check/Assignments.h"
#include "hlsl/Check/BuiltInTypes.h"
#include "hlsl/Check/Calls.h"
#include "hlsl/Check/Conversions.h"
#include "hlsl/Check/Counters.h"
#include "hlsl/Intrinsics/Lowerer.h"
#include "hlsl/Tables.h"

namespace shale::core::hlsl {

namespace {

class BufferLowerer : Lowerer {
public:
    explicit BufferLowerer(const Lowerer& call) : Lowerer(call) {}

    Expr* lower();

private:
    class Words;
    Expr* lowerCount();
    Expr* lowerBufferDimensions();
    Expr* lowerAtomic();
    Expr* atomic(Scalar scalar, const std::vector<Expr*>& operands);
    bool checkAtomicTarget(Expr* target);
    Expr* atomicTarget(const Type* type);
    Expr* integerAt(Expr* buffer, Expr* address, Scalar scalar);
    Expr* byteAddressOf(Expr* access, LayoutRules& rules, Expr*& buffer);
    Expr* lowerPointerCast();
    Expr* rawPlace(const Type* type, size_t alignmentIndex);
    void noteStatus();
};

// A byte-address buffer is an array of words. Values go in and out a scalar at a time, by their bits.
class BufferLowerer::Words {
public:
    explicit Words(BufferLowerer& call)
        : call_(call), sema_(call.sema_), loc_(call.loc_),
          buffer_(call.argument(0)->hasEffects() ? call.shared(0) : call.argument(0)),
          address_(call.shared(1)) {}

    Expr* word(uint64_t offset);
    Expr* load(const Type* type, uint64_t offset);
    void store(Expr* value) {
        stored_ = value->type;
        store(value, 0);
    }

private:
    void store(Expr* value, uint64_t offset);
    // Calls visit(index, offset) for each part of a vector, matrix, array or struct.
    template <class Visit>
    void forEachPart(const Type* type, uint64_t offset, Visit visit);
    Expr* addressOf(uint64_t offset) {
        return offset == 0 ? address_ : call_.binary(Op::Add, address_, number(offset));
    }
    Expr* number(uint64_t value) { return call_.unsignedValue(static_cast<int64_t>(value)); }
    Expr* halfWordShift(uint64_t offset);
    Expr* loadScalar(const Type* type, uint64_t offset);
    void storeScalar(Expr* value, uint64_t offset);
    void storeHalfWord(Expr* value, uint64_t offset);
    bool isColumnMajor() const {
        const HlslOptions& options = call_.checker_.options.hlsl;
        return !(options.packsRowMajor && options.dialect.ordersRawMatrices) &&
               !options.usesLegacyBufferMatrixOrder;
    }

    BufferLowerer& call_;
    Sema& sema_;
    SourceLoc loc_;
    Expr* buffer_;
    Expr* address_;
    const Type* stored_ = nullptr;
};

Expr* BufferLowerer::Words::word(uint64_t offset) {
    const bool isAligned = offset % 4 == 0;
    Expr* index = call_.binary(Op::ShiftRight, isAligned ? address_ : addressOf(offset), number(2));
    if (isAligned && offset != 0)
        index = call_.binary(Op::Add, index, number(offset / 4));
    return sema_.makeIndex(loc_, makeBufferData(call_.checker_, loc_, buffer_), index);
}

Expr* BufferLowerer::Words::halfWordShift(uint64_t offset) {
    return call_.binary(Op::ShiftLeft, call_.binary(Op::BitAnd, addressOf(offset), number(2)), number(3));
}

template <class Visit>
void BufferLowerer::Words::forEachPart(const Type* type, uint64_t offset, Visit visit) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->partCount(); ++i) {
        end = packedOffset(end, type->part(i));
        visit(i, offset + end);
        end += packedSize(type->part(i));
    }
}

Expr* BufferLowerer::Words::loadScalar(const Type* type, uint64_t offset) {
    TypeTable& types = sema_.types;
    if (type->is(TypeKind::Reference))
        return sema_.makeCast(loc_, loadScalar(types.scalar(Scalar::Uint64), offset), type);
    if (type->is(TypeKind::Intrinsic))
        return call_.refuseType(type);
    Expr* bits = word(offset);
    if (bitWidth(type->scalar) == 16)
        bits = call_.as(Scalar::Uint16, call_.binary(Op::ShiftRight, bits, halfWordShift(offset)));
    else if (bitWidth(type->scalar) == 64)
        bits = call_.assemble(types.vector(Scalar::Uint, 2), std::array{bits, word(offset + 4)});
    return type->scalar == Scalar::Bool ? call_.as(Scalar::Bool, bits) : sema_.makeBitcast(loc_, bits, type);
}

Expr* BufferLowerer::Words::load(const Type* type, uint64_t offset) {
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix())
        return loadScalar(type, offset);
    if (type->isMatrix() && isColumnMajor()) {
        const Type* scalar = type->element->element;
        return call_.perComponent(type, [&](uint32_t i) {
            return loadScalar(scalar, offset + (i % type->size * type->columns + i / type->size) *
                                                   packedSize(scalar));
        });
    }
    std::vector<Expr*> parts;
    forEachPart(type, offset, [&](uint32_t i, uint64_t at) { parts.push_back(load(type->part(i), at)); });
    return sema_.makeComposite(loc_, type, parts);
}

// At either end of what is stored, the other half of the word may be another invocation's to write.
void BufferLowerer::Words::storeHalfWord(Expr* value, uint64_t offset) {
    Expr* half = call_.as(Scalar::Uint, sema_.makeBitcast(loc_, value, sema_.types.scalar(Scalar::Uint16)));
    Expr* bits = call_.binary(Op::ShiftLeft, half, halfWordShift(offset));
    Expr* kept = sema_.makeUnary(loc_, Op::BitNot,
                                 call_.binary(Op::ShiftLeft, number(UINT16_MAX), halfWordShift(offset)));
    if (packedAlignment(stored_) >= 4 || (offset != 0 && offset + 2 != packedSize(stored_)))
        return call_.assign(word(offset),
                            call_.binary(Op::BitOr, call_.binary(Op::BitAnd, word(offset), kept), bits));
    call_.steps_.add(call_.call("InterlockedAnd", {word(offset), kept}));
    call_.steps_.add(call_.call("InterlockedOr", {word(offset), bits}));
}

void BufferLowerer::Words::storeScalar(Expr* value, uint64_t offset) {
    TypeTable& types = sema_.types;
    if (value->type->is(TypeKind::Reference))
        value = sema_.makeCast(loc_, value, types.scalar(Scalar::Uint64));
    if (value->type->is(TypeKind::Intrinsic))
        return call_.steps_.add(call_.refuseType(value->type));
    const unsigned width = bitWidth(value->type->scalar);
    if (width == 64) {
        Expr* words = call_.steps_.value(sema_.makeBitcast(loc_, value, types.vector(Scalar::Uint, 2)));
        call_.assign(word(offset), call_.part(words, 0));
        call_.assign(word(offset + 4), call_.part(words, 1));
    } else if (width == 16) {
        storeHalfWord(value, offset);
    } else {
        call_.assign(word(offset), value->type->scalar == Scalar::Bool
                                       ? value
                                       : sema_.makeBitcast(loc_, value, types.scalar(Scalar::Uint)));
    }
}

void BufferLowerer::Words::store(Expr* value, uint64_t offset) {
    const Type* type = value->type;
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix())
        return storeScalar(value, offset);
    if (!type->isMatrix() || !isColumnMajor())
        return forEachPart(type, offset, [&](uint32_t i, uint64_t at) { store(call_.part(value, i), at); });
    for (uint32_t i = 0; i < type->components(); ++i)
        storeScalar(call_.component(value, i % type->columns * type->size + i / type->columns),
                    offset + i * packedSize(type->element->element));
}

Expr* BufferLowerer::lower() {
    switch (static_cast<Lowering>(signature_.row->lowering)) {
    case Lowering::Count: return lowerCount();
    case Lowering::BufferDimensions: return lowerBufferDimensions();
    case Lowering::Atomic: return lowerAtomic();
    case Lowering::PointerCast: return lowerPointerCast();
    case Lowering::Pointee: return makeBufferData(checker_, loc_, argument(0));
    case Lowering::LoadElement: noteStatus(); return checkSubscript(checker_, loc_, argument(0), argument(1));
    case Lowering::LoadBytes:
        noteStatus();
        return checkStorable(signature_.result) ? Words(*this).load(signature_.result, 0)
                                                : sema_.makeInvalid();
    case Lowering::StoreBytes: {
        if (!checkStorable(argument(2)->type))
            return sema_.makeInvalid();
        Words words(*this);
        words.store(shared(2));
        return done();
    }
    case Lowering::RawLoad: return rawPlace(signature_.result, 1);
    case Lowering::RawStore: assign(rawPlace(argument(1)->type, 2), argument(1)); return done();
    default: return nullptr;
    }
}

void BufferLowerer::noteStatus() {
    if (arguments_.size() > 2)
        noteBufferStatus(checker_, argument(2)->loc);
}

// The tag is 1 to count up. The index is that of the element that is added or removed.
Expr* BufferLowerer::lowerCount() {
    // The buffer and its counter are reached by the same path, whose effects must happen once.
    if (argument(0)->hasEffects())
        arguments_[0] = pinPath(checker_, argument(0), steps_);
    Expr* counter = counterOf(checker_, argument(0));
    if (!counter)
        return checker_.fail(loc_, diag::CounterNotFound);
    const bool countsUp = signature_.row->tag == 1;
    Expr* step = unsignedValue(countsUp ? 1 : UINT32_MAX);
    Expr* element = nullptr;
    if (arguments_.size() > 1)
        element = checker_.dialect().reservesBeforeAppending ? argument(1) : shared(1);
    Expr* index = atomic(Scalar::Uint, {makeBufferData(checker_, loc_, counter), step});
    if (!countsUp)
        index = binary(Op::Add, index, step);
    if (familyOf(object_) == Family::RWStructuredBuffer)
        return index;
    Expr* slot = sema_.makeIndex(loc_, makeBufferData(checker_, loc_, argument(0)), steps_.value(index));
    if (!element)
        return slot;
    assign(slot, element);
    return done();
}

Expr* BufferLowerer::lowerBufferDimensions() {
    Expr* data = makeBufferData(checker_, loc_, argument(0));
    Expr* length = sema_.makeLength(loc_, data, Scalar::Uint);
    if (arguments_.size() == 2) {
        assign(argument(1), binary(Op::Multiply, length, unsignedValue(4)));
        return done();
    }
    const Struct& block = *object_->element->record;
    const LayoutRules rules = LayoutRules::of(block).forMember(block.members[0]);
    assign(argument(1), length);
    assign(argument(2), unsignedValue(static_cast<int64_t>(
                            LayoutCalculator(checker_.arena).layoutOf(data->type, rules).stride)));
    return done();
}

// The row's instruction on the memory that is its first operand, with the opcode for `scalar`.
Expr* BufferLowerer::atomic(Scalar scalar, const std::vector<Expr*>& operands) {
    Instruction* instruction = checker_.arena.make<Instruction>(*signature_.instruction);
    const uint16_t opcode = instruction->opcodeFor(scalar);
    instruction->opcodes.fill(opcode);
    instruction->pointerArguments = instruction->writtenArguments = 1;
    instruction->traits.add(InstructionTrait::HasEffects);
    const Variable* root = rootVariable(operands[0]);
    if (checker_.dialect().narrowsAtomicScopes && root && root->storage() == Storage::Workgroup)
        for (InstructionOperand& operand : instruction->operands)
            if (operand.kind == InstructionOperand::Kind::DeviceScope)
                operand = {InstructionOperand::Kind::Uint, static_cast<uint16_t>(spv::Scope::Workgroup)};
    return sema_.makeInstruction(loc_, instruction, operands[0]->type, operands);
}

bool BufferLowerer::checkAtomicTarget(Expr* target) {
    const Expr* root = accessRoot(target);
    const Variable* variable = rootVariable(target);
    bindToCallersMemory(target);
    const bool isShared =
        root->op == Op::Dereference || (root->op == Op::Texel && root->type->scalarCount == 1) ||
        (variable && (variable->qualifiers.has(Qualifier::ByReference) ||
                      (variable->storage() != Storage::Local && variable->storage() != Storage::Private)));
    if (!isShared)
        checker_.report(target->loc, diag::BadAtomicTarget);
    return isShared;
}

// The integer at a byte address of any buffer.
Expr* BufferLowerer::integerAt(Expr* buffer, Expr* address, Scalar scalar) {
    Expr* view = sema_.makeBitcast(loc_, buffer, integerBuffer(checker_, scalar, loc_));
    return sema_.makeIndex(loc_, makeBufferData(checker_, loc_, view),
                           binary(Op::ShiftRight, address, unsignedValue(bitWidth(scalar) == 64 ? 3 : 2)));
}

// Where a part of a buffer lies. `rules` and `buffer` are set to those in force there.
Expr* BufferLowerer::byteAddressOf(Expr* access, LayoutRules& rules, Expr*& buffer) {
    if (!access->isAccess()) {
        rules = LayoutRules::of(*access->type->record);
        buffer = access->operand(0);
        return unsignedValue(0);
    }
    Expr* start = byteAddressOf(access->operand(0), rules, buffer);
    const Type* whole = access->operand(0)->type;
    LayoutCalculator layouts(checker_.arena);
    if (access->is(ExprKind::Member)) {
        const uint64_t offset = layouts.memberOffsets(*whole->record, rules)[access->index];
        rules = rules.forMember(whole->record->members[access->index]);
        return binary(Op::Add, start, unsignedValue(static_cast<int64_t>(offset)));
    }
    const uint64_t stride =
        whole->isArray() ? layouts.layoutOf(whole, rules).stride : packedSize(access->type);
    Expr* index = access->is(ExprKind::Swizzle) ? unsignedValue(access->swizzle.components[0])
                                                : as(Scalar::Uint, access->operand(1));
    return binary(Op::Add, start, binary(Op::Multiply, index, unsignedValue(static_cast<int64_t>(stride))));
}

// SPIR-V compares only integers, so a float that is compared (the tag 1) is reached as the word that holds
// it.
Expr* BufferLowerer::atomicTarget(const Type* type) {
    if (object_)
        return bitWidth(type->scalar) == 64 ? integerAt(argument(0), argument(1), Scalar::Uint64)
                                            : Words(*this).word(0);
    if (signature_.row->tag != 1)
        return argument(0);
    const Expr* root = argument(0);
    while (root->isAccess() && !root->type->isMatrix() &&
           (!root->is(ExprKind::Swizzle) || root->swizzle.count == 1))
        root = root->operand(0);
    if (root->op != Op::Dereference || !root->operand(0)->type->is(TypeKind::Buffer))
        return checker_.fail(loc_, diag::Unsupported,
                             "comparing the bits of a float outside a buffer, or in a matrix, is");
    LayoutRules rules;
    Expr* buffer = nullptr;
    Expr* address = byteAddressOf(argument(0), rules, buffer);
    return integerAt(buffer, address, Scalar::Uint);
}

Expr* BufferLowerer::lowerAtomic() {
    const size_t first = object_ ? 2 : 1;
    const bool hasOriginal = signature_.parameters.back().passing == Passing::Out;
    const Type* type = argument(first)->type;

    if (!object_ && !checkAtomicTarget(argument(0)))
        return sema_.makeInvalid();
    std::vector<Expr*> operands{atomicTarget(type)};
    if (operands[0]->isInvalid())
        return operands[0];
    for (size_t i = first; i < arguments_.size() - (hasOriginal ? 1 : 0); ++i)
        operands.push_back(sema_.makeBitcast(loc_, argument(i), operands[0]->type));
    Expr* original = atomic(type->scalar, operands);
    if (hasOriginal)
        assign(arguments_.back(), sema_.makeBitcast(loc_, original, type));
    else
        steps_.add(original);
    return done();
}

// The memory at the address that is the first argument.
Expr* BufferLowerer::rawPlace(const Type* type, size_t alignmentIndex) {
    const int64_t alignment =
        alignmentIndex < arguments_.size() ? argument(alignmentIndex)->constant->asInteger() : 4;
    if (!std::has_single_bit(static_cast<uint64_t>(alignment)))
        return checker_.fail(loc_, diag::BadAlignment);
    if (!checkStorable(type))
        return sema_.makeInvalid();
    const Type* pointer =
        pointerTo(checker_, {type}, std::max(static_cast<uint32_t>(alignment), packedAlignment(type)));
    return makeBufferData(checker_, loc_, sema_.makeCast(loc_, argument(0), pointer));
}

// static_pointer_cast, with the tag 1, goes only to a base.
Expr* BufferLowerer::lowerPointerCast() {
    const TemplateArguments given = callee_.arguments;
    const Type* from = argument(0)->type;
    const bool hasAlignment = given.size() == 2 && given[1].value && given[1].value->type->isScalar();
    if (!from->is(TypeKind::Reference) || given.size() != (hasAlignment ? 2U : 1U) || given[0].value)
        return reportMismatch();
    const Type* target = given[0].type.type;
    if (!checkStorable(target))
        return sema_.makeInvalid();
    const Type* to = pointerTo(checker_, given[0].type,
                               hasAlignment ? static_cast<uint32_t>(given[1].value->asInteger()) : 0);
    const Type* source = elementOf(from);
    const bool isToBase = source == target || (source->isStruct() && distanceToBase(source, target) != Unset);
    if (signature_.row->tag == 1 && !isToBase)
        return checker_.fail(loc_, diag::CannotCast, from, to);
    return checkCast(checker_, loc_, {to}, argument(0));
}

} // namespace

Expr* lowerBuffer(const Lowerer& call) {
    return BufferLowerer(call).lower();
}

} // namespace shale::core::hlsl
