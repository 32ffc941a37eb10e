// Rebuilds the blocks, and renumbers the expressions that select their members.
#include "glslang/Link/Merge/GatheredBlocks.h"

#include "glslang/AST/Context.h"
#include "glslang/Link/CallGraph.h"

#include <map>
#include <set>

namespace shale::core {
namespace {

bool isGathered(const Variable& variable, const Options& options) {
    if (variable.name || !variable.type->isBlock())
        return false;
    const std::string_view name = textOf(variable.type->record->name);
    return name == (options.globalBlockName.empty() ? "gl_DefaultUniformBlock" : options.globalBlockName) ||
           name.starts_with(options.glsl.atomicCounterBlockName);
}

// Copies types, such as a loose uniform can have, into a context.
class TypeImporter {
public:
    explicit TypeImporter(Context& context) : context_(context) {}

    Member import(const Member& member) {
        Member copy{context_.names.intern(textOf(member.name)), import(member.type)};
        copy.usedLength = member.usedLength;
        copy.qualifiers = member.qualifiers;
        copy.qualifiers.decorations = nullptr;
        return copy;
    }

private:
    const Type* import(const Type* type) {
        TypeTable& types = context_.types;
        switch (type->kind) {
        case TypeKind::Scalar: return types.scalar(type->scalar);
        case TypeKind::Vector:
            return type->staysVector ? types.longVector(type->scalar, 1)
                                     : types.vector(type->scalar, type->size);
        case TypeKind::Matrix: return types.matrix(type->scalar, type->columns, type->size);
        case TypeKind::Array: return types.array(import(type->element), type->size);
        case TypeKind::Struct: return import(*type->record);
        // A reference that the shader never selects is only 64 bits of the layout.
        default: return types.scalar(Scalar::Uint64);
        }
    }

    const Type* import(const Struct& record) {
        const Type*& known = structs_[&record];
        if (!known) {
            Struct* copy = context_.types.declareStruct(context_.names.intern(textOf(record.name)), {});
            for (const Member& member : record.members)
                copy->members.push(context_.arena, import(member));
            known = context_.types.finishStruct(copy);
        }
        return known;
    }

    Context& context_;
    std::map<const Struct*, const Type*> structs_;
};

struct UnitedBlock {
    std::vector<Member> members;
    std::map<std::string_view, uint16_t> indices;
};

void renumberMembers(const Module& module, const Struct* block, const std::vector<uint16_t>& newIndices) {
    std::set<Expr*> selections;
    const ExprVisitor collect = [&](Expr& expr) {
        if (expr.is(ExprKind::Member) && expr.operand(0)->type->record == block)
            selections.insert(&expr);
    };
    forEachExpr(module.initializers.first, Branches::All, collect);
    for (const Function* function : module.functions)
        forEachExpr(function->body, Branches::All, collect);
    for (Expr* selection : selections)
        selection->index = newIndices[selection->index];
}

void adopt(const LinkedStage& shader, Struct* block, const UnitedBlock& united) {
    Context& context = *shader.context;
    std::vector<const Member*> own(united.members.size());
    std::vector<uint16_t> newIndices;
    for (const Member& member : block->members)
        own[newIndices.emplace_back(united.indices.at(member.name->text()))] = &member;
    TypeImporter importer(context);
    ArenaVector<Member> members;
    for (size_t i = 0; i < own.size(); ++i)
        members.push(context.arena, own[i] ? *own[i] : importer.import(united.members[i]));
    block->members = members;
    context.types.finishStruct(block);
    renumberMembers(*shader.module, block, newIndices);
}

} // namespace

void uniteGatheredBlocks(std::span<const LinkedStage> shaders, const Options& options) {
    if (!options.glsl.relaxesVulkanRules)
        return;
    std::map<std::string_view, UnitedBlock> blocks;
    std::vector<std::pair<const LinkedStage*, Struct*>> declarations;
    for (const LinkedStage& shader : shaders) {
        for (const Variable* variable : shader.module->globals) {
            if (!isGathered(*variable, options))
                continue;
            Struct* block = variable->type->record;
            declarations.emplace_back(&shader, block);
            UnitedBlock& united = blocks[block->name->text()];
            for (const Member& member : block->members)
                if (united.indices.emplace(member.name->text(), united.members.size()).second)
                    united.members.push_back(member);
        }
    }
    for (const auto& [shader, block] : declarations)
        adopt(*shader, block, blocks[block->name->text()]);
}

} // namespace shale::core
