// Debug information: OpSource and OpLine for '-g', and NonSemantic.Shader.DebugInfo.100 for '-gV'.
#pragma once

#include "SPIRV/GlslangToSpv/ModuleEmitter.h"

#include <unordered_map>

namespace shale::core::spirv {

// The source extensions, and unless the writer below does it with the text, the language.
void writeSourceLanguage(ModuleEmitter& emitter, bool includesLanguage);

class DebugInfoWriter final : PositionListener {
public:
    DebugInfoWriter(ModuleEmitter& emitter, std::span<const std::string> processes);

    // The place that the following instructions come from.
    void moveTo(SourceLoc loc);

    // The rest do nothing for plain '-g'.
    void beginFunction(const Function& function, Id id);
    void beginScope(SourceLoc loc);
    void endScope();
    // `argumentNumber` counts from 1, and is 0 for a local that is no parameter.
    void describeLocal(const Variable& variable, Id pointer, uint32_t argumentNumber = 0);
    void describeGlobal(const Variable& variable, Id id);
    void describeEntryPoint(Id function);

private:
    enum class Instruction : uint8_t;
    struct Position {
        Id source = 0; // An OpString for '-g', and a DebugSource for '-gV'.
        uint32_t line = 0;
        uint32_t column = 0;

        bool operator==(const Position&) const = default;
    };

    void writePosition(bool startsBlock) override;
    Position positionOf(SourceLoc loc);
    Id sourceOf(std::string_view name, const SourceFile* file);
    bool sourceHasText(std::string_view name) const;
    void writeSource(Id name, std::string_view text);
    Id describeSource(Id name, std::string_view text);

    Id describe(Instruction instruction, Words operands, Words more = {});
    void describeHere(Instruction instruction, Words operands);
    Id number(uint64_t value) { return builder_.uintConstant(static_cast<uint32_t>(value)); }
    Id none();

    // DebugTypes.cpp
    Id typeOf(const Type* type, LayoutRules rules = {});
    Id describeType(const Type* type, LayoutRules rules);
    Id describeStruct(const Type* type, LayoutRules rules);
    Id describeOpaque(const Type* type);

    ModuleEmitter& emitter_;
    Builder& builder_;
    TypeEmitter& types_;
    Context& context_;
    std::string commandLine_;
    Id set_ = 0;
    Id unit_ = 0;
    Id none_ = 0;
    Id emptyExpression_ = 0;
    std::unordered_map<std::string, Id> sources_;
    std::unordered_map<uint64_t, Id> typeIds_;
    std::unordered_map<Id, Id> functions_;
    std::vector<Id> scopes_;
    SourceLoc wanted_;
    Position written_;
    Id writtenScope_ = 0;
};

// The instruction numbers of NonSemantic.Shader.DebugInfo.100.
enum class DebugInfoWriter::Instruction : uint8_t {
    InfoNone = 0,
    CompilationUnit = 1,
    TypeBasic = 2,
    TypePointer = 3,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    GlobalVariable = 18,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    LocalVariable = 26,
    Declare = 28,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    EntryPoint = 107,
    TypeMatrix = 108,
};

struct DebugFlags {
    enum : uint32_t { None = 0, Public = 3, Local = 4, Definition = 8 };
};

} // namespace shale::core::spirv
