// Sources, lines, scopes, functions and variables.
#include "SPIRV/GlslangToSpv/DebugInfo.h"

#include "glslang/Support/Limits.h"

#include <algorithm>
#include <utility>

namespace shale::core::spirv {
namespace {

// Takes as much text as one instruction holds, without splitting a UTF-8 sequence.
std::string_view takeChunk(std::string_view& text) {
    constexpr size_t OtherWords = 8;
    size_t length = std::min(text.size(), (limits::InstructionWords - OtherWords) * sizeof(uint32_t));
    for (int backed = 0;
         backed < 3 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80;
         ++backed)
        --length;
    const std::string_view chunk = text.substr(0, length);
    text.remove_prefix(length);
    return chunk;
}

// A SPIR-V string is UTF-8 without NUL, and a comment may hold any bytes.
std::string asText(std::string_view bytes) {
    std::string text(bytes);
    for (size_t i = 0; i < text.size();) {
        const auto lead = static_cast<unsigned char>(text[i]);
        const size_t length = lead < 0x80 ? 1 : static_cast<size_t>(std::countl_one(lead));
        const bool isWhole =
            lead != 0 && (lead < 0x80 || (lead >= 0xC2 && lead <= 0xF4)) && i + length <= text.size() &&
            std::ranges::all_of(bytes.substr(i + 1, length - 1),
                                [](char next) { return (static_cast<unsigned char>(next) & 0xC0) == 0x80; });
        if (!isWhole)
            text[i] = '?';
        i += isWhole ? length : 1;
    }
    return text;
}

} // namespace

void writeSourceLanguage(ModuleEmitter& emitter, bool includesLanguage) {
    const Module& module = emitter.module;
    if (includesLanguage)
        emitter.builder.add(Section::Sources, spv::Op::Source, {word(module.language), word(module.version)});
    for (const Name* extension : module.sourceExtensions)
        emitter.builder.addWithText(Section::Sources, spv::Op::SourceExtension, {}, extension->text());
}

DebugInfoWriter::DebugInfoWriter(ModuleEmitter& emitter, std::span<const std::string> processes)
    : emitter_(emitter), builder_(emitter.builder), types_(emitter.types), context_(emitter.context) {
    builder_.setPositionListener(this);
    for (const std::string& process : processes) {
        commandLine_.append(commandLine_.empty() ? "" : " ").append(process);
        if (emitter.spirvMinor() >= 1)
            builder_.addWithText(Section::Processes, spv::Op::ModuleProcessed, {}, asText(process));
    }
    if (isOneOf(emitter.options.debugInfo, {DebugInfo::NonSemantic, DebugInfo::NonSemanticWithSource})) {
        set_ = builder_.import("NonSemantic.Shader.DebugInfo.100");
        builder_.add(Section::Sources, spv::Op::Source,
                     {word(emitter.module.language), word(emitter.module.version)});
    }
    Id main = 0;
    for (const SourceFile* file : context_.sources.files()) {
        if (file->stringNumber >= 0) {
            const Id source = sourceOf(file->name, file);
            main = main != 0 ? main : source;
        }
    }
    if (set_ != 0) {
        constexpr uint32_t FormatVersion = 100;
        constexpr uint32_t DwarfVersion = 4;
        unit_ = describe(Instruction::CompilationUnit,
                         {number(FormatVersion), number(DwarfVersion),
                          main != 0 ? main : sourceOf({}, nullptr), number(word(emitter.module.language))});
    }
}

Id DebugInfoWriter::describe(Instruction instruction, Words operands, Words more) {
    std::vector<uint32_t> words{set_, word(instruction)};
    words.insert(words.end(), operands.begin(), operands.end());
    words.insert(words.end(), more.begin(), more.end());
    return builder_.uniqueDeclaration(spv::Op::ExtInst, builder_.voidType(), words);
}

void DebugInfoWriter::describeHere(Instruction instruction, Words operands) {
    builder_.compute(spv::Op::ExtInst, builder_.voidType(), {set_, word(instruction)}, operands);
}

Id DebugInfoWriter::none() {
    if (none_ == 0)
        none_ = describe(Instruction::InfoNone, {});
    return none_;
}

void DebugInfoWriter::writeSource(Id name, std::string_view text) {
    const Module& module = emitter_.module;
    if (!emitter_.options.embedsSource)
        return builder_.add(Section::Sources, spv::Op::Source,
                            {word(module.language), word(module.version), name});
    builder_.addWithText(Section::Sources, spv::Op::Source,
                         {word(module.language), word(module.version), name}, takeChunk(text));
    while (!text.empty())
        builder_.addWithText(Section::Sources, spv::Op::SourceContinued, {}, takeChunk(text));
}

Id DebugInfoWriter::describeSource(Id name, std::string_view text) {
    if (text.empty() || emitter_.options.debugInfo != DebugInfo::NonSemanticWithSource)
        return describe(Instruction::Source, {name});
    const Id source = describe(Instruction::Source, {name, builder_.string(takeChunk(text))});
    while (!text.empty())
        describe(Instruction::SourceContinued, {builder_.string(takeChunk(text))});
    return source;
}

// `file` is null for a name that only '#line' gives.
Id DebugInfoWriter::sourceOf(std::string_view name, const SourceFile* file) {
    Id& id = sources_[std::string(name)];
    if (id != 0)
        return id;
    const Id nameId = builder_.string(asText(name));
    const std::string text = file ? asText(file->text) : std::string();
    if (set_ != 0)
        return id = describeSource(nameId, text);
    if (file)
        writeSource(nameId, text);
    return id = nameId;
}

DebugInfoWriter::Position DebugInfoWriter::positionOf(SourceLoc loc) {
    loc = loc ? context_.sources.written(loc) : wanted_;
    const SourcePosition position = context_.sources.decode(loc);
    if (!position.file || position.file->stringNumber < 0)
        return {sourceOf(position.name, nullptr), 1, 0};
    // After a '#line' that keeps the name, the numbers no longer index the embedded text; the text wins.
    if (set_ != 0 && emitter_.options.debugInfo == DebugInfo::NonSemanticWithSource &&
        sourceHasText(position.name)) {
        const auto after =
            std::ranges::upper_bound(position.file->lineStarts, loc.offset - position.file->start.offset);
        return {sourceOf(position.file->name, nullptr),
                static_cast<uint32_t>(after - position.file->lineStarts.begin()),
                static_cast<uint32_t>(position.column)};
    }
    return {sourceOf(position.name, nullptr), static_cast<uint32_t>(std::max(position.line, 0)),
            static_cast<uint32_t>(position.column)};
}

bool DebugInfoWriter::sourceHasText(std::string_view name) const {
    return std::ranges::find(context_.sources.files(), name, &SourceFile::name) !=
           context_.sources.files().end();
}

void DebugInfoWriter::moveTo(SourceLoc loc) {
    loc = context_.sources.written(loc);
    if (std::exchange(wanted_, loc) != loc)
        builder_.touchPosition();
}

void DebugInfoWriter::writePosition(bool startsBlock) {
    if (set_ != 0 && !scopes_.empty() &&
        (std::exchange(writtenScope_, scopes_.back()) != scopes_.back() || startsBlock))
        describeHere(Instruction::Scope, {scopes_.back()});
    const Position position = positionOf(wanted_);
    if (!startsBlock && position.source == written_.source && position.line == written_.line)
        return;
    written_ = position;
    if (set_ == 0)
        builder_.execute(spv::Op::Line, {position.source, position.line, position.column});
    else
        describeHere(Instruction::Line, {position.source, number(position.line), number(position.line),
                                         number(position.column), number(position.column)});
}

void DebugInfoWriter::beginFunction(const Function& function, Id id) {
    if (set_ == 0)
        return;
    std::vector<Id> signature{number(DebugFlags::Public), function.returnType->isVoid()
                                                              ? builder_.voidType()
                                                              : typeOf(function.returnType)};
    for (const Variable* parameter : function.parameters)
        signature.push_back(typeOf(parameter->type));
    const Id name = builder_.string(textOf(function.name));
    const auto [source, line, column] = positionOf(function.loc);
    const Id described =
        describe(Instruction::Function,
                 {name, describe(Instruction::TypeFunction, signature), source, number(line), number(column),
                  unit_, name, number(DebugFlags::Public), number(positionOf(function.body->loc).line)});
    functions_[id] = described;
    scopes_ = {described};
    describeHere(Instruction::FunctionDefinition, {described, id});
}

void DebugInfoWriter::beginScope(SourceLoc loc) {
    if (set_ == 0)
        return;
    const auto [source, line, column] = positionOf(loc);
    scopes_.push_back(
        describe(Instruction::LexicalBlock, {source, number(line), number(column), scopes_.back()}));
    builder_.touchPosition();
}

void DebugInfoWriter::endScope() {
    if (set_ == 0)
        return;
    scopes_.pop_back();
    builder_.touchPosition();
}

void DebugInfoWriter::describeLocal(const Variable& variable, Id pointer, uint32_t argumentNumber) {
    if (set_ == 0 || !variable.name)
        return;
    const auto [source, line, column] = positionOf(variable.loc);
    std::vector<Id> operands{builder_.string(variable.name->text()),
                             typeOf(variable.type),
                             source,
                             number(line),
                             number(column),
                             scopes_.back(),
                             number(DebugFlags::Local)};
    if (argumentNumber != 0)
        operands.push_back(number(argumentNumber));
    if (emptyExpression_ == 0)
        emptyExpression_ = describe(Instruction::Expression, {});
    describeHere(Instruction::Declare,
                 {describe(Instruction::LocalVariable, operands), pointer, emptyExpression_});
}

void DebugInfoWriter::describeGlobal(const Variable& variable, Id id) {
    if (set_ == 0)
        return;
    const Id name = builder_.string(textOf(variable.name));
    const auto [source, line, column] = positionOf(variable.loc);
    describe(Instruction::GlobalVariable,
             {name, typeOf(variable.type), source, number(line), number(column), unit_, name,
              builder_.isSpecConstant(id) ? none() : id, number(DebugFlags::Definition)});
}

void DebugInfoWriter::describeEntryPoint(Id function) {
    if (set_ != 0 && functions_.contains(function))
        describe(Instruction::EntryPoint, {functions_[function], unit_, builder_.string("Shale"),
                                           builder_.string(asText(commandLine_))});
}

} // namespace shale::core::spirv
