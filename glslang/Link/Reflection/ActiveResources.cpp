// Follows each access to a uniform down to the basic types and arrays of them that OpenGL lists.
#include "glslang/Link/Reflection/ActiveResources.h"

#include "glslang/AST/Context.h"
#include "glslang/AST/Layout.h"
#include "glslang/Link/CallGraph.h"
#include "glslang/Link/Merge/Agreement.h"
#include "glslang/Support/Catalogue/Link.h"
#include "glslang/Support/Limits.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace shale::core {
namespace {

using enum ListingRule;
using List = ActiveResources::List;
using Steps = std::span<const Expr* const>;

int clamped(uint64_t value) {
    return static_cast<int>(std::min<uint64_t>(value, INT32_MAX));
}

std::string subscript(uint64_t index) {
    return "[" + std::to_string(index) + "]";
}

bool isListedWhole(const Type* type) {
    return !type->isStruct() && !(type->isArray() && type->element->isAggregate());
}

// The lists of all stages, with each name once.
class Listing {
public:
    ActiveResources resources;

    // Returns the entry of that name, and whether it is new.
    std::pair<ActiveResource&, bool> entry(List& list, const std::string& name) {
        const auto [found, isNew] = indices_[&list].try_emplace(name, list.size());
        if (isNew)
            list.push_back({name});
        return {list[found->second], isNew};
    }

    int indexOf(const List& list, const std::string& name) {
        const auto found = indices_[&list].find(name);
        return found == indices_[&list].end() ? -1 : clamped(found->second);
    }

    // Counts one step of the work, which nested arrays can multiply without bound.
    bool spend() { return ++steps_ <= limits::ListedResources; }
    bool isExhausted() const { return steps_ > limits::ListedResources; }

private:
    std::unordered_map<const List*, std::unordered_map<std::string, size_t>> indices_;
    uint64_t steps_ = 0;
};

class StageLister {
public:
    StageLister(Listing& listing, const LinkedStage& stage, Flags<ListingRule> rules, bool listsInputs,
                bool listsOutputs)
        : listing_(listing), resources_(listing.resources), stage_(stage), rules_(rules),
          layout_(stage.context->arena), stageBit_(1U << static_cast<unsigned>(stage.module->stage())),
          listsInputs_(listsInputs), listsOutputs_(listsOutputs) {}

    void run() {
        forEachReachedExpr(*stage_.context, *stage_.module, Branches::All,
                           [this](Expr& expr) { visit(expr); });
        for (const Variable* variable : stage_.module->globals)
            addDeclared(*variable);
        if (rules_.has(AllIoVariables) && listsInputs_ && stage_.module->stage() == Stage::Vertex)
            addVertexNumbers();
        linkCounters();
        readLocalSize();
        // Unless unused members are listed too, glslang counts every variable so far as this stage's.
        if (!rules_.has(AllBlockVariables))
            for (List* list : {&resources_.uniforms, &resources_.bufferVariables})
                for (ActiveResource& resource : *list)
                    resource.stages |= stageBit_;
    }

private:
    // A part of a uniform, on the way down to what is listed.
    struct UniformPart {
        const Variable* root;
        const Type* type;
        std::string name;
        LayoutRules rules;
        int64_t offset = -1;
        int block = -1;
        int topLevelSize = 0;
        int topLevelStride = 0;
        const Member* member = nullptr;
        bool isActive = true;
        bool isBlockMember = false; // Directly.
        bool omitsSubscripts =
            false; // In a block, glslang does so up to the first index that is no constant.
    };

    void visit(const Expr& expr) {
        std::vector<const Expr*> steps;
        const Expr* root = &expr;
        if (!followed_.empty() && followed_.erase(root) != 0)
            return;
        for (; root->isAccess(); root = root->operand(0)) {
            followed_.insert(root->operand(0));
            if (root->operand(0)->type->isAggregate())
                steps.push_back(root);
        }
        if (!root->is(ExprKind::Variable))
            return;
        std::ranges::reverse(steps);
        const Variable& variable = *root->variable->canonical();
        if (variable.storage() == Storage::Input || variable.storage() == Storage::Output)
            addInterface(variable);
        else if (isUniform(variable))
            addAccess(variable, steps, true);
    }

    static bool isUniform(const Variable& variable) {
        const Storage storage = variable.storage();
        return (storage == Storage::Uniform || storage == Storage::Buffer ||
                storage == Storage::PushConstant) &&
               !variable.is(VariableFlag::Parameter);
    }

    void addDeclared(const Variable& variable) {
        const Type* type = variable.type->withoutArrays();
        if (isUniform(variable) && type->isBlock()) {
            const Packing packing = type->record->qualifiers.packing;
            if (rules_.has(variable.storage() == Storage::Buffer ? SharedStd140Ssbo : SharedStd140Ubo) &&
                (packing == Packing::Shared || packing == Packing::Std140))
                addAccess(variable, {}, false);
        } else if (rules_.has(AllIoVariables)) {
            addInterface(variable);
        }
    }

    // OpenGL leaves these layouts to the implementation; glslang reports them as std430.
    static LayoutRules listedRules(LayoutRules rules) {
        if (rules.packing == Packing::None || rules.packing == Packing::Shared ||
            rules.packing == Packing::Packed)
            rules.packing = Packing::Std430;
        return rules;
    }

    void addAccess(const Variable& variable, Steps steps, bool isActive) {
        const Type* type = variable.type->withoutArrays();
        if (type->is(TypeKind::Buffer))
            type = type->element;
        if (!type->isBlock())
            return descend({&variable, variable.type, std::string(textOf(variable.name)), listedRules({})},
                           steps);
        UniformPart place{&variable, type, variable.name ? std::string(textOf(type->record->name)) : "",
                          listedRules(LayoutRules::of(*type->record)), 0};
        place.block = addBlocks(place, std::string(textOf(type->record->name)), variable.type);
        if (rules_.has(AllBlockVariables) || !isActive) {
            UniformPart unused = place;
            unused.isActive = false;
            if (listedWhole_.insert(&variable).second)
                descend(unused, {});
        }
        while (!steps.empty() && !steps.front()->is(ExprKind::Member))
            steps = steps.subspan(1);
        place.omitsSubscripts = !rules_.has(StrictArraySuffix);
        if (isActive)
            descend(place, steps);
    }

    bool isInBuffer(const UniformPart& place) const { return place.root->storage() == Storage::Buffer; }

    // One entry for each element of an array of blocks. Returns the index of the first.
    int addBlocks(const UniformPart& place, const std::string& name, const Type* shape) {
        if (shape->isArray()) {
            const int first = addBlocks(place, name + subscript(0), shape->element);
            if (expandedBlocks_.insert(name).second)
                for (uint32_t i = 1; i < shape->size && listing_.spend(); ++i)
                    addBlocks(place, name + subscript(i), shape->element);
            return first;
        }
        List& list = rules_.has(SeparateBuffers) && isInBuffer(place) ? resources_.bufferBlocks
                                                                      : resources_.uniformBlocks;
        const auto [block, isNew] = listing_.entry(list, name);
        block.stages |= stageBit_;
        if (isNew) {
            block.type = place.type;
            block.root = place.root;
            block.index = clamped(list.size() - 1);
            block.size = blockSize(*place.type->record, place.rules);
            block.binding = place.root->qualifiers.binding;
            block.memberCount =
                clamped(countMembers(place.type, rules_.has(StrictArraySuffix) && isInBuffer(place)));
        }
        return block.index;
    }

    // An array without a size counts as one element.
    int blockSize(const Struct& block, LayoutRules rules) {
        const uint64_t size = layout_.unpaddedSize(block, rules);
        if (block.members.empty() || !block.members.back().type->isUnsizedArray())
            return clamped(size);
        return clamped(
            size + layout_.layoutOf(block.members.back().type, rules.forMember(block.members.back())).stride);
    }

    uint64_t countMembers(const Type* type, bool countsFirstElementOnly) {
        uint64_t count = 0;
        for (const Member& member : type->record->members) {
            const Type* base = member.type->withoutArrays();
            uint64_t each = base->isStruct() && listing_.spend() ? countMembers(base, false) : 1;
            if (base->isStruct() && !countsFirstElementOnly)
                for (const Type* array = member.type; array->isArray(); array = array->element)
                    each = clamped(each * std::max(array->size, 1U));
            count += each;
        }
        return clamped(count);
    }

    // Follows the steps that are left, and then lists everything below.
    void descend(const UniformPart& place, Steps steps) {
        const Type* type = place.type;
        const Expr* step = steps.empty() ? nullptr : steps.front();
        const Steps rest = steps.subspan(step ? 1 : 0);
        const bool isConstantIndex = step && step->is(ExprKind::Index) && step->operand(1)->isConstant();
        const auto index =
            static_cast<uint32_t>(isConstantIndex ? step->operand(1)->constant->asInteger() : 0);
        if (isListedWhole(type)) {
            addVariable(place, isConstantIndex ? index + 1 : type->isArray() ? type->size : 1);
        } else if (type->isStruct() && step) {
            descend(memberOf(place, step->index), rest);
        } else if (type->isStruct()) {
            for (uint32_t i = 0; i < type->partCount() && listing_.spend(); ++i)
                descend(memberOf(place, i), rest);
        } else if (isConstantIndex && !listsFirstElementOnly(place)) {
            descend(elementOf(place, index, true), rest);
        } else {
            descendIntoElements(place, step != nullptr, rest);
        }
    }

    // OpenGL 4.6, section 7.3.1.1: of a top-level array in a storage block, only the first element is listed.
    bool listsFirstElementOnly(const UniformPart& place) const {
        return rules_.has(StrictArraySuffix) && place.isBlockMember && isInBuffer(place);
    }

    void descendIntoElements(UniformPart place, bool isIndexed, Steps rest) {
        place.omitsSubscripts &= isIndexed;
        const bool firstOnly = place.omitsSubscripts || listsFirstElementOnly(place);
        const uint32_t count = firstOnly ? 1 : std::max(place.type->size, 1U);
        for (uint32_t i = 0; i < count && listing_.spend(); ++i) {
            UniformPart element = elementOf(place, i, isIndexed || place.block >= 0);
            element.omitsSubscripts = false;
            descend(element, rest);
        }
    }

    UniformPart memberOf(const UniformPart& place, uint32_t index) {
        const Member& member = place.type->record->members[index];
        UniformPart part = place;
        part.type = member.type;
        part.member = &member;
        part.name.append(place.name.empty() ? "" : ".").append(textOf(member.name));
        part.rules = place.rules.forMember(member);
        part.isBlockMember = place.type->isBlock();
        if (place.offset >= 0)
            part.offset += clamped(layout_.memberOffsets(*place.type->record, place.rules)[index]);
        return part;
    }

    UniformPart elementOf(const UniformPart& place, uint32_t index, bool setsTopLevel) {
        const int stride = strideOf(place);
        UniformPart part = place;
        part.type = place.type->element;
        part.isBlockMember = false;
        if (setsTopLevel && place.topLevelStride == 0) {
            part.topLevelStride = stride;
            part.topLevelSize = clamped(place.type->size);
        }
        if (!place.omitsSubscripts) {
            part.name += subscript(index);
            if (place.offset >= 0)
                part.offset = clamped(static_cast<uint64_t>(place.offset) + uint64_t{index} * stride);
        }
        return part;
    }

    int strideOf(const UniformPart& place) {
        const bool hasLayout = place.type->isArray() && !place.type->holds.has(Holds::Opaque);
        return hasLayout ? clamped(layout_.layoutOf(place.type, place.rules).stride) : 0;
    }

    void addVariable(const UniformPart& place, uint32_t length) {
        List& list = rules_.has(SeparateBuffers) && isInBuffer(place) ? resources_.bufferVariables
                                                                      : resources_.uniforms;
        const auto [variable, isNew] = listing_.entry(list, withBasicSuffix(place.name, place.type));
        variable.size = isNew ? clamped(length) : std::max(variable.size, clamped(length));
        variable.stages |= place.isActive ? stageBit_ : 0;
        if (!isNew)
            return;
        const Qualifiers& qualifiers = place.root->qualifiers;
        const bool isCounter = place.type->withoutArrays()->is(TypeKind::AtomicCounter);
        variable.offset =
            isCounter ? qualifiers.offset : static_cast<int>(std::min<int64_t>(place.offset, INT32_MAX));
        variable.type = place.type;
        variable.root = place.root;
        variable.member = place.member;
        variable.isRowMajor = place.rules.isRowMajor;
        variable.glType = glTypeOf(place.type);
        variable.index = place.block;
        variable.binding = place.block < 0 ? qualifiers.binding : -1;
        variable.location = place.block < 0 ? qualifiers.location : -1;
        variable.arrayStride = strideOf(place);
        variable.topLevelArrayStride =
            place.topLevelStride != 0 ? place.topLevelStride : variable.arrayStride;
        variable.topLevelArraySize = place.topLevelStride != 0 ? place.topLevelSize : variable.size;
    }

    std::string withBasicSuffix(const std::string& name, const Type* type) const {
        return rules_.has(BasicArraySuffix) && type->isArray() ? name + subscript(0) : name;
    }

    void addInterface(const Variable& variable) {
        const bool isInput = variable.storage() == Storage::Input;
        if (!(isInput ? listsInputs_ : variable.storage() == Storage::Output && listsOutputs_) ||
            !listedWhole_.insert(&variable).second)
            return;
        List& list = isInput ? resources_.inputs : resources_.outputs;
        const Type* base = variable.type->withoutArrays();
        if (!rules_.has(UnwrapIoBlocks))
            addInterfaceEntry(list,
                              std::string(variable.name ? variable.name->text() : displayName(variable)),
                              variable.type, &variable);
        else if (base->isBlock())
            unwrap(list, std::string(variable.name ? displayName(variable) : ""), base, variable);
        else
            unwrap(list, std::string(textOf(variable.name)), variable.type, variable);
    }

    void unwrap(List& list, const std::string& name, const Type* type, const Variable& root) {
        if (isListedWhole(type))
            return addInterfaceEntry(list, withBasicSuffix(name, type), type, &root);
        for (uint32_t i = 0; i < std::max(type->partCount(), type->isArray() ? 1U : 0U) && listing_.spend();
             ++i) {
            const std::string part = type->isArray() ? subscript(i)
                                                     : (name.empty() ? "" : ".") +
                                                           std::string(textOf(type->record->members[i].name));
            unwrap(list, name + part, type->part(i), root);
        }
    }

    void addInterfaceEntry(List& list, const std::string& name, const Type* type, const Variable* root) {
        ActiveResource& entry = listing_.entry(list, name).first;
        entry.offset = entry.index = 0;
        entry.type = type;
        entry.root = root;
        entry.glType = glTypeOf(type);
        entry.size = type->isArray() ? clamped(std::max(type->size, 1U)) : 1;
        entry.location = root ? root->qualifiers.location : Unset;
        entry.stages |= stageBit_;
    }

    // OpenGL's vertex shaders always have these two.
    void addVertexNumbers() {
        const Module& module = *stage_.module;
        const auto hasIndex = [](const Variable* v) {
            return v->qualifiers.builtIn == spv::BuiltIn::VertexIndex;
        };
        if (module.language == spv::SourceLanguage::HLSL || module.version < 140 ||
            std::ranges::any_of(module.globals, hasIndex))
            return;
        for (const char* name : {"gl_VertexID", "gl_InstanceID"})
            addInterfaceEntry(resources_.inputs, name, stage_.context->types.scalar(Scalar::Int), nullptr);
    }

    void linkCounters() {
        for (List* list : {&resources_.uniformBlocks, &resources_.bufferBlocks})
            for (ActiveResource& block : *list)
                block.counterIndex = listing_.indexOf(*list, block.name + "@count");
    }

    void readLocalSize() {
        if (stage_.module->stage() != Stage::Compute)
            return;
        const ExecutionMode* mode = stage_.module->entryPoints[0].findMode(spv::ExecutionMode::LocalSize);
        for (size_t axis = 0; axis < 3; ++axis) {
            const Expr* size = mode && axis < mode->operands.size() ? mode->operands[axis] : nullptr;
            if (size && size->is(ExprKind::Variable))
                size = size->variable->initializer;
            resources_.localSize[axis] =
                size && size->isConstant() ? static_cast<uint32_t>(size->constant->asInteger()) : 1;
        }
    }

    Listing& listing_;
    ActiveResources& resources_;
    const LinkedStage& stage_;
    Flags<ListingRule> rules_;
    LayoutCalculator layout_;
    uint32_t stageBit_;
    bool listsInputs_;
    bool listsOutputs_;
    std::unordered_set<const Expr*> followed_; // The inner nodes of accesses that have been handled.
    std::unordered_set<const Variable*> listedWhole_;
    std::unordered_set<std::string> expandedBlocks_;
};

} // namespace

ActiveResources findActiveResources(std::span<const LinkedStage> stages, Flags<ListingRule> rules) {
    Listing listing;
    for (const LinkedStage& stage : stages) {
        const bool anyStage = rules.has(IntermediateIo);
        const bool listsInputs =
            anyStage ? &stage == &stages.front() : stage.module->stage() == Stage::Vertex;
        const bool listsOutputs =
            anyStage ? &stage == &stages.back() : stage.module->stage() == Stage::Fragment;
        StageLister(listing, stage, rules, listsInputs, listsOutputs).run();
    }
    if (listing.isExhausted())
        stages.front().context->diagnostics.report({}, diag::TooManyResources, limits::ListedResources);
    return std::move(listing.resources);
}

} // namespace shale::core
